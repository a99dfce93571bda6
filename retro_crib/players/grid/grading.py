"""How the coach marks a loss in the grid game."""

from retro_crib.players.interface import Thresholds
from retro_crib.rules.views import GridView

HALF_MARKS = 0.75  # the mean loss that is rated 50


def thresholds(view: GridView) -> Thresholds:
    """Return the least loss of each grade. The coach is less sure of a plan than of one card."""
    if view.look_ahead:
        return Thresholds(doubtful=0.75, mistake=2.25, blunder=4.5)
    return Thresholds(doubtful=0.5, mistake=1.5, blunder=3.0)
