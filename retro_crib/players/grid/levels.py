"""The grid game's players, by name."""

from collections.abc import Callable
from functools import partial

from retro_crib.players.grid.baselines import at_random, average, greedy
from retro_crib.players.grid.search import EXPERT, Level, play
from retro_crib.rules.moves import Move
from retro_crib.rules.views import GridView

NUMBERED_LEVELS = {
    "1": Level(overlooks=1, plans=False),
    "2": Level(overlooks=0.62, plans=False),
    "3": Level(overlooks=0.26),
    "4": EXPERT,
}

LEVELS: dict[str, Callable[[GridView], Move]] = {
    **{name: partial(play, level) for name, level in NUMBERED_LEVELS.items()},
    "random": at_random,
    "greedy": greedy,
    "average": average,
}
