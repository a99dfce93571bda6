"""The grid game's players, by name."""

from collections.abc import Callable
from functools import partial

from retro_crib.players.grid.baselines import average, greedy, random
from retro_crib.players.grid.search import EXPERT, Mind, play
from retro_crib.rules.moves import Move
from retro_crib.rules.views import GridView

MINDS = {
    "1": Mind(overlooks=1, plans=False),
    "2": Mind(overlooks=0.62, plans=False),
    "3": Mind(overlooks=0.26),
    "4": EXPERT,
}

LEVELS: dict[str, Callable[[GridView], Move]] = {
    **{level: partial(play, mind) for level, mind in MINDS.items()},
    "random": random,
    "greedy": greedy,
    "average": average,
}
