"""Why a move is good or bad: the largest difference between it and another, in a player's words."""

from retro_crib.players.advice import Option
from retro_crib.players.classic.board import Outlook
from retro_crib.players.classic.reasons import play, toss
from retro_crib.players.classic.reasons.stakes import Comparison
from retro_crib.players.wording import Wordings
from retro_crib.rules.moves import GO
from retro_crib.rules.views import ClassicView

_SAME = 0.05  # in points: a smaller difference would not show in a figure with one decimal
_CLEAR = 0.2  # and a smaller one says little for the best move


def explain(view: ClassicView, outlook: Outlook, option: Option, options: tuple[Option, ...]) -> Wordings:
    """For the best option why it is better than the next; for any other, why it is worse than the best."""
    move, best, kind = option.move, options[0].move, play if view.cut else toss
    if len(options) == 1:
        return ("no card fits under 31" if move == GO else "the only card that you can play",)
    if view.cut and play.wins_game(view, move):
        return ("pegs out, and wins the game",)
    wordings: Wordings = ("as good as the best",)
    if move == best:
        rival = next((other.move for least in (_CLEAR, _SAME) for other in options if other.loss >= least), None)
        wordings = kind.good(Comparison(view, outlook, best, rival)) if rival else ("any choice is as good here",)
    elif option.loss >= _SAME:
        wordings = kind.worse(Comparison(view, outlook, best, move))
    return wordings
