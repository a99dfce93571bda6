"""Expert's opinion of classic cribbage's moves, for the coach."""

from functools import lru_cache

import numpy as np

from retro_crib.players.advice import Option, is_converted, option_for
from retro_crib.players.classic import forecast, playouts
from retro_crib.players.classic.board import ESCAPE, GAME, LURCH, RACES, Board
from retro_crib.players.classic.counting import BEST_HAND
from retro_crib.players.classic.evaluation import MARGIN, Evaluation, utility
from retro_crib.players.classic.reasons import explain
from retro_crib.players.classic.search import evaluate_play
from retro_crib.players.classic.tables import Array
from retro_crib.players.classic.toss import Tosses, evaluate_tosses
from retro_crib.players.wording import Wordings
from retro_crib.rules.moves import Move
from retro_crib.rules.views import ClassicView

_DECIMALS = 11  # Beyond these, machines differ in their rounding.
_CHEAPEST_POINT = 0.02  # in games: the least that a point of converted loss may stand for


@lru_cache(maxsize=64)  # the coach asks about one view several times
def evaluate(view: ClassicView) -> Evaluation:
    """Judge every move."""
    if view.cut:
        return evaluate_play(view)
    tosses = Tosses.of(view)
    board = Board.of(view)
    race = board.race_at_finish()
    if race is None or min(race.needs) > playouts.GREATEST_NEED:
        return evaluate_tosses(tosses, board)
    return evaluate_tosses(tosses, board, playouts.figures(tosses, board, race))


def utility_of_point(evaluation: Evaluation) -> float:
    """Return the utility that one point of loss stands for."""
    # Where only a long shot can change the result, a point is worth next to nothing, and a loss would have no bound.
    least = float(np.ptp(utility(evaluation.figures))) / BEST_HAND
    return max((evaluation.our_point + evaluation.their_point) / 2, least)


def _best_first(evaluation: Evaluation) -> Array:
    """Return the indices of the moves. Those that are worth the same stay in the view's order."""
    return np.argsort(-utility(evaluation.figures).round(_DECIMALS), kind="stable")


def _losses(evaluation: Evaluation) -> tuple[Array, Array]:
    """Return each move's loss, and the mean points that each gives up."""
    utilities = utility(evaluation.figures).round(_DECIMALS)
    best_first = _best_first(evaluation)
    utility_lost = utilities.max() - utilities
    margins = evaluation.figures[:, MARGIN]
    points_lost = margins[best_first[0]] - margins

    # In a game that is all but decided, a sliver of a chance must not pass for many points.
    greatest_losses = np.maximum(points_lost, utility_lost / _CHEAPEST_POINT)
    losses = np.minimum(utility_lost / utility_of_point(evaluation), greatest_losses)
    # No move loses more than one that is ranked below it.
    worst_first = best_first[::-1]
    losses[worst_first] = np.minimum.accumulate(losses[worst_first])
    return losses, points_lost


def best_move(view: ClassicView) -> Move:
    """Return the move that `rank` puts first, without the time that its chances take."""
    return view.moves()[int(_best_first(evaluate(view))[0])]


def loss(view: ClassicView, move: Move) -> float:
    """Return the loss that `rank` gives a move, without the time that its chances take."""
    losses, _ = _losses(evaluate(view))
    options = [Option(each, float(lost), win=0) for each, lost in zip(view.moves(), losses, strict=True)]
    return option_for(move, options).loss


@lru_cache(maxsize=64)
def rank(view: ClassicView) -> tuple[Option, ...]:
    """Return every legal move, best first."""
    moves = view.moves()
    if not moves:
        return ()
    evaluation = evaluate(view)
    best_first = _best_first(evaluation)
    losses, points_lost = _losses(evaluation)
    found = evaluation.figures[:, :RACES].round(_DECIMALS).clip(0, 1)
    chances, is_rough = forecast.stated(view, found, best_first)
    games = Board.of(view).mean_games(chances.T)
    return tuple(
        Option(
            move=moves[index],
            loss=float(losses[index]),
            win=float(chances[index, GAME]),
            converted=is_converted(float(losses[index]), float(points_lost[index])),
            games=float(games[index]),
            lurching=float(chances[index, LURCH]),
            lurched=1 - float(chances[index, ESCAPE]),
            stakes=view.stakes,
            is_rough=bool(is_rough[index, GAME]),
            is_lurching_rough=bool(is_rough[index, LURCH]),
            is_lurched_rough=bool(is_rough[index, ESCAPE]),
        )
        for index in best_first
    )


def reason(view: ClassicView, move: Move) -> Wordings:
    options = rank(view)
    return explain(view, evaluate(view), option_for(move, options), options)
