"""Expert's opinion of classic cribbage's moves, for the coach."""

from functools import lru_cache

import numpy as np

from retro_crib.players.advice import Option, is_converted, option_for
from retro_crib.players.classic import optimism, playouts, toss
from retro_crib.players.classic.board import ESCAPE, GAME, LURCH, MARGIN, Board, Outlook, games, prospects
from retro_crib.players.classic.counting import BEST_HAND
from retro_crib.players.classic.reasons import explain
from retro_crib.players.classic.search import play_outlook
from retro_crib.players.wording import Wordings
from retro_crib.rules.moves import Move
from retro_crib.rules.views import ClassicView

_PLACES = 11  # of a prospect; beyond them, machines differ in their rounding
_CHEAPEST = 0.02  # in games: the least that a point of converted loss may stand for


@lru_cache(maxsize=64)  # the coach asks about one view several times
def outlook(view: ClassicView, suits: bool = True) -> Outlook:
    """Without `suits`, a toss is judged as if only the ranks of the cards were known."""
    if view.cut:
        return play_outlook(view)
    tosses, board = toss.Tosses.of(view, suits), Board.of(view)
    closest = board.finish()
    if closest is None or min(board.races[closest][:2]) > playouts.NEAR:
        return toss.outlook(tosses, board)
    return toss.outlook(tosses, board, playouts.figures(tosses, board, board.races[closest]))


def point(found: Outlook) -> float:
    """The prospect that stands for a point of loss."""
    # Where only a long shot can change the result, a point is worth next to nothing, and a loss would have no bound.
    return max((found.gain + found.harm) / 2, float(np.ptp(prospects(found.figures))) / BEST_HAND)


def ranked(view: ClassicView, found: Outlook) -> tuple[Option, ...]:
    """Best first. Moves that are worth the same stay in the view's order."""
    worths, margins, chances = (
        prospects(found.figures).round(_PLACES),
        found.figures[:, MARGIN],
        found.figures.round(_PLACES).clip(0, 1),
    )
    chances[:, GAME] = optimism.stated(view, chances[:, GAME])
    order, behind = np.argsort(-worths, kind="stable"), worths.max() - worths
    given = margins[order[0]] - margins
    # In a game that is all but settled, a sliver of a chance must not pass for many points.
    losses = np.minimum(behind / point(found), np.maximum(given, behind / _CHEAPEST))
    losses[order[::-1]] = np.minimum.accumulate(losses[order[::-1]])  # none loses more than a move ranked below it
    columns = losses, given, games(chances), *chances[:, [GAME, LURCH, ESCAPE]].T
    options = [
        Option(move, loss, win, is_converted(loss, points), worth, lurching, 1 - escape)
        for move, (loss, points, worth, win, lurching, escape) in zip(
            view.moves(), np.transpose(columns).tolist(), strict=True
        )
    ]
    return tuple(options[index] for index in order)


def rank(view: ClassicView) -> tuple[Option, ...]:
    """Every legal move, best first."""
    return ranked(view, outlook(view)) if view.moves() else ()


def reason(view: ClassicView, move: Move) -> Wordings:
    options = rank(view)
    return explain(view, outlook(view), option_for(move, options), options)
