"""The things that the player has done in practice. None ever changes, and all but `DealBegun` are kept for good."""

from datetime import date
from typing import NamedTuple

from retro_crib.rules.cards import Cards


class Counted(NamedTuple):
    """A whole round of counting."""

    day: date
    right: int
    wrong: int
    missed: tuple[str, ...] = ()


class Tossed(NamedTuple):
    day: date
    is_good: bool
    loss: float


class DaysHand(NamedTuple):
    day: date
    is_good: bool
    loss: float
    toss: Cards


class DealBegun(NamedTuple):
    """The day's deal, as far as it has gone. A longer one takes its place."""

    day: date
    cells: tuple[int, ...]


class DaysDeal(NamedTuple):
    """The scores are the rows' and then the columns'."""

    day: date
    scores: tuple[int, int]
    cells: tuple[int, ...]
    experts_scores: tuple[int, int]
    experts_cells: tuple[int, ...]

    @property
    def against_expert(self) -> int:
        """By how much the player's lead is greater than Expert's."""
        return (self.scores[0] - self.scores[1]) - (self.experts_scores[0] - self.experts_scores[1])


class Retried(NamedTuple):
    """A new try at a mistake from a match."""

    day: date
    mistake: str  # Its key.
    is_right: bool


Result = Counted | Tossed | DaysHand | DealBegun | DaysDeal | Retried
