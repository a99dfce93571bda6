"""The options that a game's judge gives to the coach."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from retro_crib.rules.errors import Illegal
from retro_crib.rules.moves import Move
from retro_crib.rules.stakes import OPEN_STAKES, Stakes

_ROUGH_STEP = 0.05


@dataclass(frozen=True)
class Option:
    """One legal move, judged from the view of the seat that makes it."""

    move: Move
    loss: float  # points, or their worth in games, given up against the best move; 0 for the best
    win: float  # the chance of winning the game after it
    converted: bool = False  # whether the loss stands for a chance, and is not what the move costs in points
    games: float | None = None  # the mean of the games won less those lost, in a game that has lurches
    lurching: float = 0  # the chance of winning by a lurch
    lurched: float = 0  # the chance of losing by a lurch
    stakes: Stakes = OPEN_STAKES  # what the match makes each result worth
    is_rough: bool = False  # whether the chance of winning may be several points out, as it is in a close finish

    @property
    def shown_win(self) -> float:
        """The chance of winning, only as finely as it is known."""
        return round(self.win / _ROUGH_STEP) * _ROUGH_STEP if self.is_rough else self.win

    def win_text(self, decimals: int = 0) -> str:
        """Return the chance of winning as a percentage, such as "62%", or "~60%" if it is rough."""
        return f"~{self.shown_win:.0%}" if self.is_rough else f"{self.win:.{decimals}%}"


class BoardPosition(NamedTuple):
    """How a seat stands in the race, as a club player would put it."""

    tactic: str  # "Play on", "Play off" or "Balanced"
    advice: str  # what that means here, and what the two sides' points are worth
    standings: tuple[str, ...]  # a sentence about where each side is heading
    par_holes: tuple[int, ...]


class Lurch(NamedTuple):
    against: bool  # whether it is the mover who may be lurched
    chance: float


def is_converted(loss: float, points: float) -> bool:
    """Return whether a loss is far enough from the mean points given up that a player would notice."""
    return abs(loss - points) > max(0.25, loss / 4)


def lurch_at_stake(options: Sequence[Option]) -> Lurch | None:
    """Return the chance of a lurch after the best move, if it is likely enough to matter after that or another.

    A lurch does not matter to a side that a plain win would give the match.
    """
    for against in (True, False):
        chances = [option.lurched if against else option.lurching for option in options]
        if chances and (chances[0] >= 0.2 or max(chances) >= 0.5):
            plain, by_lurch, _ = options[0].stakes.losses if against else options[0].stakes.wins
            if by_lurch > plain:
                return Lurch(against, chances[0])
    return None


def option_for(move: Move, options: Sequence[Option]) -> Option:
    for option in options:
        if move.among([option.move]):
            return option
    raise Illegal(f"'{move}' is not a legal move here")
