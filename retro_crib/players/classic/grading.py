"""How the coach marks a loss in classic cribbage."""

from retro_crib.rules.views import ClassicView

HALF_MARKS = 1 / 3  # the mean loss that is rated 50


def thresholds(view: ClassicView) -> tuple[float, float, float]:
    """The least loss of each grade."""
    return 0.3, 1.0, 2.0
