"""Expert's opinion of the grid game's moves, for the coach."""

from functools import lru_cache

from retro_crib.players.advice import Option, is_converted, option_for
from retro_crib.players.grid import winning
from retro_crib.players.grid.features import MARGIN
from retro_crib.players.grid.reasons.better import why_better
from retro_crib.players.grid.reasons.worse import why_worse
from retro_crib.players.grid.search import EXPERT, move_forecasts, move_values
from retro_crib.players.grid.ties import best_index
from retro_crib.players.wording import Wordings
from retro_crib.rules.moves import Move
from retro_crib.rules.views import GridView

_SAME = 0.02  # A move that loses no more points than this is as good as the best.


@lru_cache(maxsize=4)
def rank(view: GridView) -> tuple[Option, ...]:
    """Return every legal move, best first."""
    moves = view.moves()
    if not moves:
        return ()
    forecasts = move_forecasts(view, EXPERT)
    utilities = move_values(view, EXPERT, forecasts)
    wins = move_values(view, EXPERT, forecasts, winning.win_chance).clip(0, 1)
    best = best_index(view, utilities)
    losses = winning.losses(view, utilities, forecasts, best).round(3)
    points_lost = forecasts[best, MARGIN] - forecasts[:, MARGIN] if winning.is_near_end(view) else losses
    best_first = sorted(range(len(moves)), key=lambda index: (index != best, losses[index], -utilities[index]))
    return tuple(
        Option(
            move=moves[index],
            loss=float(losses[index]),
            win=float(wins[index]),
            converted=is_converted(float(losses[index]), float(points_lost[index])),
        )
        for index in best_first
    )


def reason(view: GridView, move: Move) -> Wordings:
    """Say why the best move is good, or why another is worse."""
    options = rank(view)
    option = option_for(move, options)
    if option.loss > _SAME:
        return why_worse(view, option, options[0])
    rival = next((other for other in options if other.loss > _SAME), None)
    return why_better(view, option, rival)
