"""Why a move is good or bad. A reason is what differs between its outcomes and another move's, in a player's words."""

from retro_crib.players.advice import Option
from retro_crib.players.classic.evaluation import Evaluation
from retro_crib.players.classic.reasons import finish, play, toss
from retro_crib.players.classic.reasons.comparison import Comparison
from retro_crib.players.wording import Wordings, rank_name
from retro_crib.rules.moves import GO
from retro_crib.rules.views import ClassicView

_SAME = 0.05  # in points: a smaller difference would not show in a figure with one decimal
_CLEAR = 0.2  # in points: a smaller difference says little for the best move


def explain(view: ClassicView, evaluation: Evaluation, option: Option, options: tuple[Option, ...]) -> Wordings:
    """Say why the best option is better than the next, or why any other is worse than the best."""
    best = options[0]
    if len(options) == 1:
        return ("none of your cards fits under 31" if option.move == GO else "it is the only card that you can play",)
    if view.cut and finish.wins_game(view, option.move):
        return ("it pegs out, and wins the game",)
    is_best = option.move == best.move
    pair = Comparison(view, evaluation, best, _rival(options) if is_best else option, for_better=is_best)
    if pair.worse.loss >= _SAME:
        return play.why(pair) if view.cut else toss.why(pair)
    ranks = {card.rank for each in (pair.better, pair.worse) for card in each.move.cards}
    if view.cut and len(ranks) == 1:
        return (f"it makes no difference which {rank_name(ranks.pop())} you play",)
    last_card = finish.last_card_reason(pair) if view.cut else ()
    if is_best:
        return (*last_card, "your choices are about equally good")
    return (*last_card, "it is about as good as the best")


def _rival(options: tuple[Option, ...]) -> Option:
    """Return the best move that is clearly worse than the first, or failing that, the best that is worse at all."""
    for least_loss in (_CLEAR, _SAME):
        for option in options:
            if option.loss >= least_loss:
                return option
    return options[-1]
