"""How the coach marks a loss in the grid game."""

from retro_crib.players.interface import Thresholds
from retro_crib.rules.views import GridView

HALF_MARKS = 0.75  # the mean loss that is rated 50


def thresholds(view: GridView) -> Thresholds:
    """The least loss of each grade. The coach is less sure of a plan than of one card."""
    return Thresholds(0.75, 2.25, 4.5) if view.look_ahead else Thresholds(0.5, 1.5, 3.0)
