"""The chance of winning that Expert states, which near the line is less than its search finds.

The search picks what does best against its model of the other side. A side that searches too is caught less often.
"""

import numpy as np

from retro_crib.players.classic.board import FINISH_LEADER_NEEDS, Board
from retro_crib.players.classic.tables import Array
from retro_crib.rules.views import ClassicView

# The excess over what Expert wins against itself, as a share of p(1 - p). `tools.bench.odds` measures what is left.
_EXCESS_IN_PLAY = 0.43
_EXCESS_AT_PONES_TOSS = 0.2
_EXCESS_AT_DEALERS_TOSS = 0.08
_FULL_EXCESS_NEED = 7  # It applies in full once a side needs no more than this, and fades out where the finish begins.


def stated(view: ClassicView, found: Array) -> Array:
    """Correct the chances that the search found. The moves stay in their order, and a certainty stays certain."""
    if view.cut:
        excess = _EXCESS_IN_PLAY
    elif view.dealer:
        excess = _EXCESS_AT_DEALERS_TOSS
    else:
        excess = _EXCESS_AT_PONES_TOSS
    nearness = np.interp(min(Board.of(view).needs), (_FULL_EXCESS_NEED, FINISH_LEADER_NEEDS), (1, 0))
    chances: Array = found - excess * nearness * found * (1 - found)
    return chances
