"""What a score is worth. A side's "need" is the number of points that it lacks.

A lurch is a race like the game itself: the winner must reach the target before the loser reaches the mark. So one
table of chances serves every target and every mark, and the games won or lost are a sum over five races.

Where a function takes a `table`, that stands in for `dealers_chances()`.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from retro_crib.players.classic.tables import TABLES, Array
from retro_crib.rules.stakes import Stakes
from retro_crib.rules.views import ClassicView

# The five races: we win the game, we lurch them once or twice over, and we escape each lurch ourselves.
GAME, LURCH, DOUBLE_LURCH, ESCAPE, DOUBLE_ESCAPE = range(5)
RACES = 5

# A race is at its finish once the leader and the other side need no more than these.
FINISH_LEADER_NEEDS = 16
FINISH_TRAILER_NEEDS = 32


@cache
def dealers_chances() -> Array:
    """Return [dealer's need, pone's need]: the dealer's chance of winning, before the cards are dealt."""
    table: Array = (TABLES["wins"].astype(float) + TABLES["edge"]).clip(0, 1)
    return table


def _look_up(table: Array | None, dealer_needs: Array, pone_needs: Array) -> Array:
    if table is None:
        table = dealers_chances()
    chances: Array = table.take(dealer_needs, 0, mode="clip").take(pone_needs, -1, mode="clip")
    return chances


class Race(NamedTuple):
    our_need: int
    their_need: int
    dealer: bool  # whether we deal

    @property
    def needs(self) -> tuple[int, int]:
        return self.our_need, self.their_need

    def for_other_side(self) -> "Race":
        return Race(self.their_need, self.our_need, not self.dealer)

    def after(self, our_points: int, their_points: int) -> "Race":
        return Race(self.our_need - our_points, self.their_need - their_points, self.dealer)

    def chance(self, table: Array | None = None) -> float:
        """Return our chance before the cards are dealt."""
        if not self.dealer:
            return 1 - self.for_other_side().chance(table)
        return float(_look_up(table, np.array(self.our_need), np.array(self.their_need)))

    def at_show(self, size: int, table: Array | None = None) -> Array:
        """Return [our points, their points]: our chance if each side makes so many more in this deal.

        It supposes that nobody pegs out. Each axis has `size` entries.
        """
        if self.dealer:
            return 1 - self.for_other_side().at_show(size, table).T
        points = np.arange(size)
        chances = _look_up(table, self.our_need - points, self.their_need - points).astype(float)  # we deal next
        chances[:, max(self.their_need, 0) :] = 0
        chances[max(self.our_need, 0) :] = 1  # the pone counts first
        return chances


class Board(NamedTuple):
    """All five races, as one seat sees them."""

    races: tuple[Race, ...]
    stakes: Stakes

    @staticmethod
    def of(view: ClassicView) -> "Board":
        game = Race(view.target - view.scores[0], view.target - view.scores[1], view.dealer)
        gaps = sorted(max(view.target - mark, 0) for mark in view.lurch)
        lurches = [game.after(0, gap) for gap in gaps]
        escapes = [game.after(gap, 0) for gap in gaps]
        return Board((game, *lurches, *escapes), view.stakes)

    @property
    def needs(self) -> tuple[int, int]:
        return self.races[GAME].needs

    @property
    def weights(self) -> Array:
        """Return [race]: the games between winning it and losing it, as this match values them."""
        wins, losses = self.stakes
        return np.array(
            [wins[0] + losses[0], wins[1] - wins[0], wins[2] - wins[1], losses[1] - losses[0], losses[2] - losses[1]]
        )

    def mean_games(self, chances: Array) -> Array:
        """Return the mean of the games won less those lost, given our chances [race, ...]."""
        games: Array = np.tensordot(self.weights, chances, 1) - self.stakes.losses[-1]
        return games

    def after(self, our_points: int, their_points: int) -> "Board":
        return Board(tuple(race.after(our_points, their_points) for race in self.races), self.stakes)

    def race_at_finish(self) -> Race | None:
        """Return the race that is most in doubt before the deal, if that race is at its finish."""

        def distance_from_even(race: Race) -> float:
            return abs(race.chance() - 0.5) if min(race.needs) > 0 else 1

        at_stake = [race for race, weight in zip(self.races, self.weights, strict=True) if weight]
        closest = min(at_stake, key=distance_from_even)
        if 0 < min(closest.needs) <= FINISH_LEADER_NEEDS and max(closest.needs) <= FINISH_TRAILER_NEEDS:
            return closest
        return None

    def at_show(self, size: int, table: Array | None = None) -> Array:
        """Return [race, our points, their points], as `Race.at_show` does for one race."""
        return np.array([race.at_show(size, table) for race in self.races])

    def after_pegging(self, at_show: Array, we_peg: Array | int, they_peg: Array | int) -> Array:
        """Return [race, ...]: the chances `at_show`, with 0 or 1 wherever the pegging alone has decided a race.

        Pegging stops when the game is won. So if both sides have reached their lines, the loser got to the mark first.
        """
        chances = np.empty((RACES, *np.broadcast(at_show[0], we_peg, they_peg).shape))
        for index, race in enumerate(self.races):
            we_reach = np.greater_equal(we_peg, race.our_need)
            they_reach = np.greater_equal(they_peg, race.their_need)
            decided = we_reach | they_reach
            chances[index] = at_show[index]
            if decided.any():
                np.copyto(chances[index, ...], we_reach if index >= ESCAPE else ~they_reach, where=decided)
        return chances
