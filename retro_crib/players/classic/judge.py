"""Expert's opinion of classic cribbage's moves, for the coach."""

from functools import lru_cache

from retro_crib.players.advice import Option, option_for
from retro_crib.players.classic import reasons
from retro_crib.players.classic.counting import BEST_HAND
from retro_crib.players.classic.search import play_prospects
from retro_crib.players.classic.toss import toss_prospects
from retro_crib.rules.moves import Move
from retro_crib.rules.views import ClassicView

_PLACES = 11  # of a prospect; beyond them, machines differ in their rounding


@lru_cache(maxsize=64)  # the coach asks about one view several times
def rank(view: ClassicView) -> tuple[Option, ...]:
    """Every legal move, best first. Moves that are worth the same stay in the view's order."""
    moves = view.moves()
    if not moves:
        return ()
    prospects, point = play_prospects(view) if view.cut else toss_prospects(view)
    prospects = prospects.round(_PLACES)
    losses = prospects.max() - prospects
    # Where only a long shot can change the result, a point is worth next to nothing, and a loss would have no bound.
    losses /= max(point, losses.max() / BEST_HAND, 10.0**-_PLACES)
    options = map(Option, moves, losses.tolist(), prospects.clip(0, 1).tolist())
    return tuple(sorted(options, key=lambda option: option.loss))


def reason(view: ClassicView, move: Move) -> str:
    options = rank(view)
    return reasons.explain(view, option_for(move, options), options)
