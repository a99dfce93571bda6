"""Three simple players to measure against. They toss only when they must, and then blindly."""

from collections.abc import Callable
from random import Random

import numpy as np

from retro_crib.players.grid.lines import SIGNS, Array, Boards, Lines, placements
from retro_crib.rules.moves import Move
from retro_crib.rules.views import CENTRE, GridView


def seeded_chance(view: GridView) -> Random:
    """Chance that depends on the cards in view and on nothing else, whichever way the grid is turned."""
    return Random(f"{sorted(view.hand)} {sorted(card for card in view.grid if card)}")


def best(view: GridView, worths: Array) -> int:
    tied: list[int] = np.flatnonzero(worths > worths.max() - 1e-4).tolist()
    return seeded_chance(view).choice(tied)


def random(view: GridView) -> Move:
    return seeded_chance(view).choice(view.moves())


def greedy(view: GridView) -> Move:
    """The most points gained now, less those given."""
    return _best_placing(view, lambda lines: lines.points)


def average(view: GridView) -> Move:
    """The best margin if the rest of the grid were filled at random."""
    return _best_placing(view, lambda lines: lines.means)


def _best_placing(view: GridView, worth: Callable[[Lines], Array]) -> Move:
    if view.grid[CENTRE] is None:
        return random(view)
    theirs = SIGNS @ worth(Lines.of(Boards.of(view).placed(0, *placements(view))))
    return view.moves()[best(view, -theirs)]
