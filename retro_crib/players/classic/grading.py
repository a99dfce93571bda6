"""How the coach marks a loss in classic cribbage."""

from retro_crib.players.classic import judge
from retro_crib.players.classic.board import RACES, Board
from retro_crib.players.classic.evaluation import utility
from retro_crib.players.classic.inference import race_at_toss
from retro_crib.players.interface import Thresholds
from retro_crib.rules.views import ClassicView

HALF_MARKS = 0.3  # the mean loss that is rated 50
_EVEN_RACE_ERROR = 0.06  # how far out the coach's chance may be at the finish of an even race
_USUAL = Thresholds(doubtful=0.3, mistake=1.0, blunder=2.0)


def thresholds(view: ClassicView) -> Thresholds:
    """Return the least loss of each grade. At the finish of a race, no grade is given within the coach's own error."""
    if not view.moves() or race_at_toss(view) is None:
        return _USUAL
    evaluation = judge.evaluate(view)
    best = utility(evaluation.figures).argmax()
    chances = evaluation.figures[best, :RACES].clip(0, 1)
    evenness = 2 * (chances * (1 - chances)) ** 0.5  # [race]: 1 if it is even, and 0 if it is decided
    error = _EVEN_RACE_ERROR * float((Board.of(view).weights * evenness).max()) / judge.utility_of_point(evaluation)
    return Thresholds(max(_USUAL.doubtful, error), _USUAL.mistake + error, _USUAL.blunder + error)
