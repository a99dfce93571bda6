"""How the two seats are named and coloured on one screen."""

import unicodedata
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from retro_crib.c64.font import face, nearest
from retro_crib.c64.palette import BLUE, CYAN, LIGHT_RED, RED
from retro_crib.matches.cursor import Cursor
from retro_crib.matches.seats import Occupant, Occupants
from retro_crib.scenes.context.opponents import OPPONENTS
from retro_crib.scenes.ui.text import cut

YOU = "You"
LONGEST = 8  # A plate holds this many letters of a name.


def _spelled(name: str) -> str:
    return "".join(nearest(face(), char) for char in unicodedata.normalize("NFC", name))


def drawn(name: str, otherwise: str) -> str:
    """Spell a name in the nearest letters that the font has. If it has none of them, return `otherwise`.

    A name that is too long loses its last words. Only a first word that is too long by itself is cut.
    """
    letters = _spelled(name)
    if not letters.strip("? "):
        return otherwise
    words = letters.split()
    while len(words) > 1 and len(" ".join(words)) > LONGEST:
        words.pop()
    return cut(" ".join(words), LONGEST)


def player_name(names: tuple[str, str], seat: int) -> str:
    """Return what one of two people is called. If shortening would make the two alike, each gains an initial."""
    first, second = (drawn(name, f"Player {number}") for number, name in enumerate(names, 1))
    words = _spelled(names[seat]).split()
    if first == second and len(words) > 1:
        return f"{words[0][: LONGEST - 2]} {words[-1][0]}"
    return (first, second)[seat]


def possessive(name: str) -> str:
    """A name that has been cut drops its ellipsis here."""
    return f"{name.removesuffix('…')}'s"


class Seat(NamedTuple):
    name: str
    colour: int
    occupant: Occupant
    level: int = 0  # The computer's, which says who it is.

    @property
    def ink(self) -> int:
        """The light form of its colour, for its pegs and for its figures on a dark ground."""
        return CYAN if self.colour == BLUE else LIGHT_RED

    @property
    def is_local(self) -> bool:
        return self.occupant is Occupant.LOCAL

    @property
    def is_computer(self) -> bool:
        return self.occupant is Occupant.COMPUTER

    @property
    def whose(self) -> str:
        """The possessive, for the start of a sentence."""
        return "Your" if self.name == YOU else possessive(self.name)

    @property
    def owns(self) -> str:
        """The possessive, for the middle of a sentence."""
        return "your" if self.name == YOU else self.whose

    @property
    def called(self) -> str:
        """The name for a sentence, where the ellipsis of one that has been cut would read as a pause."""
        return self.name.removesuffix("…")

    @property
    def whom(self) -> str:
        return "you" if self.name == YOU else self.called

    def conjugated(self, verb: str) -> str:
        if self.name == YOU:
            return verb
        return f"{verb}es" if verb.endswith("s") else f"{verb}s"

    def does(self, verb: str) -> str:
        """Return the name with the verb, as in "You peg" and "Jo pegs"."""
        return f"{self.called} {self.conjugated(verb)}"


@dataclass(frozen=True)
class Seats:
    both: tuple[Seat, Seat]
    viewer: int  # The seat that the screen is drawn for.

    def __getitem__(self, seat: int) -> Seat:
        return self.both[seat]

    @property
    def other(self) -> int:
        return 1 - self.viewer

    @property
    def order(self) -> tuple[int, int]:
        """The viewer's seat comes first."""
        return self.viewer, self.other

    @property
    def sides(self) -> tuple[int, int]:
        """The blue seat comes first. Unlike `order`, it stays as it is when two people take turns at the screen."""
        return (0, 1) if self.both[0].colour == BLUE else (1, 0)

    @property
    def share_screen(self) -> bool:
        return all(seat.is_local for seat in self.both)


def seats_at(cursor: Cursor) -> Seats:
    return _seats(cursor.occupants, cursor.settings.names, cursor.settings.level, cursor.seat)


@lru_cache(maxsize=16)
def _seats(occupants: Occupants, names: tuple[str, str], level: int, viewer: int) -> Seats:
    def seat_of(seat: int) -> Seat:
        occupant = occupants[seat]
        opponent = occupants[1 - seat]
        name = names[seat]
        if occupant is Occupant.COMPUTER:
            return Seat(drawn(name, OPPONENTS[level].name), RED, occupant, level)
        if opponent is Occupant.COMPUTER:
            return Seat(drawn(name, YOU), BLUE, occupant)
        colour = RED if seat else BLUE
        if opponent is Occupant.REMOTE:
            return Seat(drawn(name, YOU), colour, occupant)
        return Seat(player_name(names, seat), colour, occupant)

    return Seats((seat_of(0), seat_of(1)), viewer)
