"""What Expert finds out about each move, and the one number by which it compares them.

A move has eleven "figures". The first five are our chances in the races of board.py, and the rest are named here.
"""

from typing import NamedTuple

import numpy as np

from retro_crib.players.classic.board import RACES, Board
from retro_crib.players.classic.tables import Array

MARGIN = RACES  # our mean points in the rest of the deal less theirs, give or take what no move can change
WE_PEG = RACES + 1  # our mean points in the rest of the play
THEY_PEG = RACES + 2
WE_PEG_OUT = RACES + 3  # the chance that we win the game in the play
THEY_PEG_OUT = RACES + 4
GAMES = RACES + 5  # the mean of the games won less those lost, with each lurch valued as the match values it

POINT_UTILITY = 2e-4  # in games: what a point is worth for its own sake, so that a decided game is still played well
SLOPE_POINTS = 6  # the worth of one point is taken as the mean over this many


def make_figures(board: Board, chances: Array, we_peg: Array, they_peg: Array, show_lead: Array | float) -> Array:
    """Return [figure, ...], from the chances [race, ...], the points pegged, and our lead in the show."""
    our_need, their_need = board.needs
    margin = we_peg - they_peg + show_lead
    pegging_out = (we_peg >= our_need, they_peg >= their_need)
    return np.array(np.broadcast_arrays(*chances, margin, we_peg, they_peg, *pegging_out, board.mean_games(chances)))


def mean_games(figures: Array) -> Array:
    """Return the mean of the games won less those lost. The figures lie along the last axis."""
    games: Array = figures[..., GAMES]
    return games


def utility(figures: Array) -> Array:
    """Return what Expert plays for: games, and a very little for points. The figures lie along the last axis."""
    total: Array = mean_games(figures) + POINT_UTILITY * figures[..., MARGIN]
    return total


class PeggingOdds(NamedTuple):
    """How the rest of the play may go, by the points that each side has still to peg."""

    odds: Array  # [move, our points, their points]
    utilities: Array  # [our points, their points], give or take a constant
    their_cards: Array  # [their hand]: the number of what it has not yet laid
    their_chances: Array  # [their hand]
    by_hand: Array  # [move, their hand]: the move's utility if they hold that hand


class Evaluation(NamedTuple):
    """What Expert makes of a view."""

    figures: Array  # [move, figure], in the order of the view's moves
    our_point: float  # what a point of ours adds to the utility
    their_point: float  # what a point of theirs takes from it
    mean_shows: tuple[float, float]  # what we and they should count in the show, after the best move
    pegging: PeggingOdds | None = None  # only in the play

    @staticmethod
    def of(
        figures: Array, mean_shows: tuple[float, float], now: float, if_ahead: float, if_behind: float
    ) -> "Evaluation":
        """Make one from the mean games as things stand, if we had `SLOPE_POINTS` more, and if they had."""
        return Evaluation(figures, _one_point(if_ahead - now), _one_point(now - if_behind), mean_shows)


def _one_point(added_games: float) -> float:
    return max(float(added_games), 0) / SLOPE_POINTS + POINT_UTILITY
