"""How the coach marks a loss in classic cribbage."""

from retro_crib.players.classic import judge
from retro_crib.players.classic.board import RACES, STAKES, prospects
from retro_crib.players.classic.odds import race_at_toss
from retro_crib.players.interface import Thresholds
from retro_crib.rules.views import ClassicView

HALF_MARKS = 0.3  # the mean loss that is rated 50
ERROR = 0.06  # at the finish of an even race: how far out the coach's chance may be
_LEAST = Thresholds(0.3, 1.0, 2.0)


def thresholds(view: ClassicView) -> Thresholds:
    """The least loss of each grade. At the finish of a race, none is given within the coach's own error."""
    if not view.moves() or race_at_toss(view) is None:
        return _LEAST
    found = judge.outlook(view)
    chances = found.figures[prospects(found.figures).argmax(), :RACES].clip(0, 1)
    error = ERROR * float((STAKES * 2 * (chances * (1 - chances)) ** 0.5).max()) / judge.point(found)
    return Thresholds(max(_LEAST.doubtful, error), _LEAST.mistake + error, _LEAST.blunder + error)
