"""What a score is worth. A side's need is the number of points that it lacks.

A lurch is a race like the game itself: the winner must reach the target before the loser reaches the mark. So one
table of chances serves every target and every mark, and the games won or lost are a sum over five races.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from retro_crib.players.classic.tables import TABLES, Array
from retro_crib.rules.views import ClassicView

# The columns of a move's figures. The first five are our chances in each race.
GAME, LURCH, DOUBLE_LURCH, ESCAPE, DOUBLE_ESCAPE, MARGIN, WE_PEG, THEY_PEG, WE_PEG_OUT, THEY_PEG_OUT = range(10)
RACES = 5
STAKES = np.array([2, 1, 1, 1, 1])  # the games between winning each race and losing it

POINT = 2e-4  # in games: what a point is worth for its own sake, so that a settled game is still played well
REACH = 6  # points either way, over which the worth of one point is taken
NEAR, WITHIN = 16, 32  # a race is at its finish once one side needs no more than the first, and the other the second


@cache
def wins() -> Array:
    """Before a deal, the dealer's chance by its need and the pone's."""
    table: Array = (TABLES["wins"].astype(float) + TABLES["edge"]).clip(0, 1)
    return table


def _looked_up(table: Array | None, dealers: Array, pones: Array) -> Array:
    """By the dealer's need and the pone's."""
    chances: Array = (wins() if table is None else table).take(dealers, 0, mode="clip").take(pones, -1, mode="clip")
    return chances


class Race(NamedTuple):
    ours: int
    theirs: int
    dealer: bool  # whether we deal

    def turned(self) -> "Race":
        return Race(self.theirs, self.ours, not self.dealer)

    def after(self, ours: int, theirs: int) -> "Race":
        return Race(self.ours - ours, self.theirs - theirs, self.dealer)

    def chance(self, table: Array | None = None) -> float:
        """Before the cards are dealt. The table, here and below, stands in for `wins`."""
        if not self.dealer:
            return 1 - self.turned().chance(table)
        return float(_looked_up(table, np.array(self.ours), np.array(self.theirs)))

    def at_show(self, size: int, table: Array | None = None) -> Array:
        """Our chance by our points and theirs from now to the end of the deal, if the play does not settle it."""
        if self.dealer:
            return 1 - self.turned().at_show(size, table).T
        chances = _looked_up(table, self.ours - np.arange(size), self.theirs - np.arange(size)).astype(float)
        chances[:, max(self.theirs, 0) :] = 0
        chances[max(self.ours, 0) :] = 1  # the pone counts first
        return chances


class Board(NamedTuple):
    """The races, in the order of the figures."""

    races: tuple[Race, ...]

    @staticmethod
    def of(view: ClassicView) -> "Board":
        game = Race(view.target - view.scores[0], view.target - view.scores[1], view.dealer)
        gaps = sorted(max(view.target - mark, 0) for mark in view.lurch)
        return Board((game, *(game.after(0, gap) for gap in gaps), *(game.after(gap, 0) for gap in gaps)))

    @property
    def needs(self) -> tuple[int, int]:
        return self.races[GAME][:2]

    def after(self, ours: int, theirs: int) -> "Board":
        return Board(tuple(race.after(ours, theirs) for race in self.races))

    def finish(self) -> int | None:
        """The race that is most in doubt before the deal, if it is at its finish."""
        doubts = [abs(race.chance() - 0.5) if min(race[:2]) > 0 else 1 for race in self.races]
        closest = doubts.index(min(doubts))
        lower, higher = sorted(self.races[closest][:2])
        return closest if 0 < lower <= NEAR and higher <= WITHIN else None

    def at_show(self, size: int, table: Array | None = None) -> Array:
        return np.array([race.at_show(size, table) for race in self.races])

    def settled(self, at_show: Array, we_peg: Array | int, they_peg: Array | int) -> Array:
        """These chances in each race, but for those that the play has settled. Pegging stops when the game is won."""
        found = np.empty((RACES, *np.broadcast(at_show[0], we_peg, they_peg).shape))
        for index, race in enumerate(self.races):
            won, lost = np.greater_equal(we_peg, race.ours), np.greater_equal(they_peg, race.theirs)
            found[index] = at_show[index]
            if (settled := won | lost).any():
                np.copyto(found[index, ...], won if index >= ESCAPE else ~lost, where=settled)
        return found

    def figures(self, chances: Array, we_peg: Array, they_peg: Array, shown: Array | float) -> Array:
        """[figure, ...], from the chances in each race, the points pegged, and our lead in the show."""
        rest = we_peg - they_peg + shown, we_peg, they_peg, we_peg >= self.needs[0], they_peg >= self.needs[1]
        return np.array(np.broadcast_arrays(*chances, *rest))


def games(figures: Array) -> Array:
    """The mean of the games won, less those lost, from figures along the last axis."""
    mean: Array = (figures[..., :RACES] - 0.5) @ STAKES
    return mean


def prospects(figures: Array) -> Array:
    """What Expert plays for."""
    worth: Array = games(figures) + POINT * figures[..., MARGIN]
    return worth


class Pegging(NamedTuple):
    """By the points that we have still to peg in this deal, and those that they have."""

    odds: Array  # [move, ours, theirs]
    worths: Array  # [ours, theirs]: the prospect, give or take a constant


class Outlook(NamedTuple):
    """What Expert makes of a view."""

    figures: Array  # [move, figure]
    gain: float  # what a point of ours adds to the prospect
    harm: float  # and what one of theirs takes from it
    pegging: Pegging | None = None  # in the play

    @staticmethod
    def of(figures: Array, level: Array, ahead: Array, behind: Array) -> "Outlook":
        """From the chances in each race as they stand, with `REACH` more points for us, and with as many for them."""
        gain, harm = (max(float(STAKES @ more), 0) / REACH + POINT for more in (ahead - level, level - behind))
        return Outlook(figures, gain, harm)
