"""Who sits at a table."""

import unicodedata
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass
from typing import NamedTuple

from retro_crib.c64.font import face, nearest
from retro_crib.c64.palette import BLUE
from retro_crib.rules.moves import Move
from retro_crib.rules.views import View
from retro_crib.scenes.ui.page import cut

YOU = "You"
LONGEST = 8  # the letters of a name that a plate holds


def drawn(name: str, otherwise: str) -> str:
    """A name in the nearest letters that the font has, unless it has none of them."""
    letters = "".join(nearest(face(), char) for char in unicodedata.normalize("NFC", name))
    return cut(letters, LONGEST) if letters.strip("? ") else otherwise


class Seat(NamedTuple):
    name: str
    colour: int
    mover: Callable[[View], "Future[Move]"] | None = None  # None is this screen's player
    face: str = ""  # a picture

    @property
    def whose(self) -> str:
        """At the start of a sentence; `owns` is for the middle."""
        return "Your" if self.name == YOU else f"{self.name}'s"

    @property
    def owns(self) -> str:
        return "your" if self.name == YOU else self.whose

    @property
    def whom(self) -> str:
        return "you" if self.name == YOU else self.name

    def does(self, verb: str) -> str:
        """As in "You peg" and "C64 pegs"."""
        return f"{YOU} {verb}" if self.name == YOU else f"{self.name} {verb}{'es' if verb.endswith('s') else 's'}"


@dataclass(frozen=True)
class Seats:
    both: tuple[Seat, Seat]
    viewer: int  # the seat that the screen is drawn for

    def __getitem__(self, seat: int) -> Seat:
        return self.both[seat]

    @property
    def other(self) -> int:
        return 1 - self.viewer

    @property
    def sides(self) -> tuple[int, int]:
        """The blue seat first. Unlike `order`, it stays as it is when two people take turns at the screen."""
        return (0, 1) if self.both[0].colour == BLUE else (1, 0)

    @property
    def two_people(self) -> bool:
        return not any(seat.mover for seat in self.both)

    @property
    def order(self) -> tuple[int, int]:
        """The viewer's seat first."""
        return self.viewer, self.other
