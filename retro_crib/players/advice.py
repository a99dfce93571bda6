"""The options that a game's judge gives to the coach."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from retro_crib.rules.errors import Illegal
from retro_crib.rules.moves import Move
from retro_crib.rules.stakes import OPEN_STAKES, Stakes

_LEAST_ROUGH = 0.05  # A chance that is in doubt is never rounded nearer than this to a certainty.
# A player notices a gap between a loss and its points if it is more than this many points, and this share of the loss.
_NOTICED_POINTS = 0.25
_NOTICED_SHARE = 1 / 4
# A lurch is worth showing if it has the first chance after the best move, or the second after any move.
_LIKELY_AFTER_BEST = 0.2
_LIKELY_AFTER_ANY = 0.5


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
    is_lurching_rough: bool = False
    is_lurched_rough: bool = False

    @property
    def shown_win(self) -> float:
        """The chance of winning, only as finely as it is known."""
        return _roughly(self.win) if self.is_rough else self.win

    def win_text(self, decimals: int = 0) -> str:
        """Return the chance of winning as a percentage, such as "62%", or "~60%" if it is rough."""
        return _chance_text(self.win, self.is_rough, decimals)

    def lurch_text(self, decimals: int = 0, *, against: bool) -> str:
        """Return in the same way the chance of lurching the other side or, if `against`, that of being lurched."""
        if against:
            return _chance_text(self.lurched, self.is_lurched_rough, decimals)
        return _chance_text(self.lurching, self.is_lurching_rough, decimals)


def _roughly(chance: float) -> float:
    """Return the nearest tenth, since a chance in a close finish has been found to be as much as 7 points out.

    >>> [_roughly(chance) for chance in (0.04, 0.06, 0.64, 0.96)]
    [0.05, 0.1, 0.6, 0.95]
    """
    return min(max(round(chance, 1), _LEAST_ROUGH), 1 - _LEAST_ROUGH)


def _chance_text(chance: float, is_rough: bool, decimals: int) -> str:
    return f"~{_roughly(chance):.0%}" if is_rough else f"{chance:.{decimals}%}"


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
    return abs(loss - points) > max(_NOTICED_POINTS, _NOTICED_SHARE * loss)


def lurch_at_stake(options: Sequence[Option]) -> Lurch | None:
    """Return the chance of a lurch after the best move, if it is likely enough to matter after that or another.

    A lurch does not matter to a side that a plain win would give the match.
    """
    for against in (True, False):
        chances = [option.lurched if against else option.lurching for option in options]
        if chances and (chances[0] >= _LIKELY_AFTER_BEST or max(chances) >= _LIKELY_AFTER_ANY):
            plain, by_lurch, _ = options[0].stakes.losses if against else options[0].stakes.wins
            if by_lurch > plain:
                return Lurch(against, chances[0])
    return None


def option_for(move: Move, options: Sequence[Option]) -> Option:
    for option in options:
        if move.among([option.move]):
            return option
    raise Illegal(f"'{move}' is not a legal move here")
