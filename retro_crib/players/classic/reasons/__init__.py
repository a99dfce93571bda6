"""Why a move is good or bad. A reason gives the largest difference between it and another, in a player's words."""

from retro_crib.players.advice import Option
from retro_crib.players.classic.evaluation import Evaluation
from retro_crib.players.classic.reasons import play, toss
from retro_crib.players.classic.reasons.comparison import Comparison
from retro_crib.players.wording import Wordings
from retro_crib.rules.moves import GO, Move
from retro_crib.rules.views import ClassicView

_SAME = 0.05  # in points: a smaller difference would not show in a figure with one decimal
_CLEAR = 0.2  # in points: a smaller difference says little for the best move


def explain(view: ClassicView, evaluation: Evaluation, option: Option, options: tuple[Option, ...]) -> Wordings:
    """Say why the best option is better than the next, or why any other is worse than the best."""
    move = option.move
    best = options[0].move
    if len(options) == 1:
        return ("no card fits under 31" if move == GO else "the only card that you can play",)
    if view.cut and play.wins_game(view, move):
        return ("pegs out, and wins the game",)
    if move == best:
        rival = _rival(options)
        if rival is None:
            return ("any choice is as good here",)
        why_better = play.why_better if view.cut else toss.why_better
        return why_better(Comparison(view, evaluation, best, rival))
    if option.loss < _SAME:
        return ("as good as the best",)
    why_worse = play.why_worse if view.cut else toss.why_worse
    return why_worse(Comparison(view, evaluation, best, move))


def _rival(options: tuple[Option, ...]) -> Move | None:
    """Return the best move that is clearly worse than the first, or failing that, the best that is worse at all."""
    for least_loss in (_CLEAR, _SAME):
        for option in options:
            if option.loss >= least_loss:
                return option.move
    return None
