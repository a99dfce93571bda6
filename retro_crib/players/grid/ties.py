"""Choosing among equal moves, so that the same position always gets the same one."""

from random import Random

import numpy as np

from retro_crib.players.grid.tables import Array
from retro_crib.rules.views import GridView


def random_for(view: GridView) -> Random:
    """Return a generator that is seeded by the cards in view and nothing else, whichever way the grid is turned."""
    return Random(f"{sorted(view.hand)} {sorted(card for card in view.grid if card)}")


def best_index(view: GridView, values: Array) -> int:
    tied: list[int] = np.flatnonzero(values > values.max() - 1e-4).tolist()
    return random_for(view).choice(tied)
