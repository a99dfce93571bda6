"""Expert's opinion of the grid game's moves, for the coach."""

from functools import lru_cache

import numpy as np

from retro_crib.players.advice import Option, is_converted, option_for
from retro_crib.players.grid import reasons, winning
from retro_crib.players.grid.baselines import best
from retro_crib.players.grid.network import MARGIN
from retro_crib.players.grid.search import EXPERT, outlook, values
from retro_crib.players.wording import Wordings
from retro_crib.rules.moves import Move
from retro_crib.rules.views import GridView


@lru_cache(maxsize=4)
def rank(view: GridView) -> tuple[Option, ...]:
    """Every legal move, best first."""
    moves = view.moves()
    if not moves:
        return ()
    forecasts = outlook(view, EXPERT)
    worths, wins = values(view, EXPERT, forecasts), values(view, EXPERT, forecasts, winning.win).clip(0, 1)
    first = best(view, worths)
    losses = winning.losses(view, worths, forecasts, first).round(3)
    order = sorted(range(len(moves)), key=lambda index: (index != first, losses[index], -worths[index]))
    points = forecasts[first, MARGIN] - forecasts[:, MARGIN] if winning.is_near(view) else losses
    columns = np.transpose([losses, wins, points])[order].tolist()
    return tuple(
        Option(moves[index], loss, win, is_converted(loss, given))
        for index, (loss, win, given) in zip(order, columns, strict=True)
    )


def reason(view: GridView, move: Move) -> Wordings:
    """Why the best move is good, or why another is worse."""
    options = rank(view)
    loss = option_for(move, options).loss
    if loss > reasons.TRIFLE:
        return reasons.against(view, move, options[0].move, loss)
    rival = next((option.move for option in options if option.loss > reasons.TRIFLE), None)
    return reasons.in_favour(view, move, rival)
