"""What a run of duplicate pairs shows."""

from array import array
from collections.abc import Sequence
from math import ceil, fsum, sqrt
from statistics import NormalDist
from typing import NamedTuple

from retro_crib.players.arena.contest import Pair

_Z = NormalDist().inv_cdf(0.975)
_SMALL_T = (12.706, 4.303, 3.182, 2.776)  # Student's t for 1 to 4 degrees of freedom, where the series is poor


class Estimate(NamedTuple):
    mean: float
    error: float | None  # half the 95% interval; one pair gives none


class Thinking(NamedTuple):
    mean_ms: float
    p99_ms: float


def estimate(sums: Sequence[float], counts: Sequence[float]) -> Estimate:
    """Estimate the total of the sums over that of the counts. A pair is one sample, as its games share their cards."""
    mean = fsum(sums) / fsum(counts)
    freedom = len(sums) - 1
    if not freedom:
        return Estimate(mean, None)
    variance = fsum((total - mean * count) ** 2 for total, count in zip(sums, counts, strict=True)) / freedom
    return Estimate(mean, _students_t(freedom) * sqrt(variance * len(sums)) / fsum(counts))


def _students_t(freedom: int) -> float:
    """Return Student's t for a 95% interval, with so many degrees of freedom."""
    if freedom <= len(_SMALL_T):
        return _SMALL_T[freedom - 1]
    return _Z + (_Z**3 + _Z) / (4 * freedom) + (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / (96 * freedom**2)


class Standings:
    """The first-named player's results."""

    def __init__(self) -> None:
        self._wins: list[float] = []
        self._games: list[float] = []
        self._margins: list[float] = []
        self._deals: list[int] = []
        self._seconds = (array("f"), array("f"))  # by player

    def add(self, pair: Pair) -> None:
        self._wins.append(sum(game.win for game in pair.games))
        self._games.append(sum(game.games for game in pair.games))
        self._margins.append(sum(game.margin for game in pair.games))
        self._deals.append(sum(game.deals for game in pair.games))
        for kept, seconds in zip(self._seconds, pair.seconds, strict=True):
            kept.extend(seconds)

    def wins(self) -> Estimate:
        return estimate(self._wins, [2] * len(self._wins))

    def games(self) -> Estimate:
        """Estimate the games won less those lost, with lurches, for each game played."""
        return estimate(self._games, [2] * len(self._games))

    def points(self) -> Estimate:
        return estimate(self._margins, self._deals)

    def thinking(self, side: int) -> Thinking:
        seconds = sorted(self._seconds[side]) or [0.0]
        return Thinking(1000 * fsum(seconds) / len(seconds), 1000 * seconds[ceil(0.99 * len(seconds)) - 1])
