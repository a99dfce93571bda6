"""Three simple players to measure against. They toss only when they must, and then blindly."""

from collections.abc import Callable

from retro_crib.players.grid.boards import Boards, placements
from retro_crib.players.grid.lines import SIGNS, Lines
from retro_crib.players.grid.tables import Array
from retro_crib.players.grid.ties import best_index, random_for
from retro_crib.rules.moves import Move
from retro_crib.rules.views import CENTRE, GridView


def at_random(view: GridView) -> Move:
    return random_for(view).choice(view.moves())


def greedy(view: GridView) -> Move:
    """Play for the most points now, less those given to the other seat."""
    return _best_placement(view, lambda lines: lines.points)


def average(view: GridView) -> Move:
    """Play for the best margin if the rest of the grid were filled at random."""
    return _best_placement(view, lambda lines: lines.means)


def _best_placement(view: GridView, measure: Callable[[Lines], Array]) -> Move:
    if view.grid[CENTRE] is None:
        return at_random(view)
    after = Boards.of(view).after_placing(0, *placements(view))
    their_margins = SIGNS @ measure(Lines.of(after))
    return view.moves()[best_index(view, -their_margins)]
