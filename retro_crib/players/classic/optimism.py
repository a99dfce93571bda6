"""The chance of winning that Expert states, which near the line is less than its search finds.

The search picks what does best against its model of the other side. A side that searches too is caught less often.
"""

import numpy as np

from retro_crib.players.classic.board import NEAR, Board
from retro_crib.players.classic.tables import Array
from retro_crib.rules.views import ClassicView

# The excess over what Expert wins against itself, as a share of p(1 - p). `tools.bench.odds` measures what is left.
_PLAY, _PONES_TOSS, _DEALERS_TOSS = 0.43, 0.2, 0.08
_IN_FULL = 7  # while either side needs no more than this; it fades to nothing at `NEAR`


def stated(view: ClassicView, found: Array) -> Array:
    """It keeps the moves in their order, and a certainty certain."""
    share = _PLAY if view.cut else _DEALERS_TOSS if view.dealer else _PONES_TOSS
    nearness = np.interp(min(Board.of(view).needs), (_IN_FULL, NEAR), (1, 0))
    chances: Array = found - share * nearness * found * (1 - found)
    return chances
