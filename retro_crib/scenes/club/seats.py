"""Who sits at a table."""

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass
from typing import NamedTuple

from retro_crib.rules.moves import Move
from retro_crib.rules.views import View

YOU = "You"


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
    def order(self) -> tuple[int, int]:
        """The viewer's seat first."""
        return self.viewer, self.other
