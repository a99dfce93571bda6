"""The last few cells, solved by trying every way of filling them."""

from collections.abc import Callable, Sequence
from functools import reduce
from itertools import combinations

import numpy as np

from retro_crib.players.grid.lines import LINE_CELLS, MIDDLE_LINES
from retro_crib.players.grid.tables import EMPTY, NO_RANKS, NO_SUITS, POINTS, Array, knobs_for, tables
from retro_crib.rules.views import CENTRE

SOLVED_CELLS = 4  # A grid with no more empty cells than this is solved exactly.


def solve(grid: Array, unseen: Array, held: Sequence[int], value_of: Callable[[list[Array]], Array]) -> float:
    """Return what a grid is worth to the rows when the columns are to move.

    `held` is the card that the rows will place next, if they know it. `value_of` judges the points of the ten lines.
    Every array here has an axis for each filled cell, along which lie the cards that it may hold.
    """
    cells = np.flatnonzero(grid == EMPTY).tolist()
    axes = range(len(cells))
    pool = np.array([*np.flatnonzero(unseen), *held])
    cards = list(grid)
    for cell, along_axis in zip(cells, np.ix_(*[pool] * len(cells)), strict=True):
        cards[cell] = along_axis
    points = [_line_points([cards[cell] for cell in line], grid, index) for index, line in enumerate(LINE_CELLS)]
    when_full = np.broadcast_to(value_of(points), (len(pool),) * len(cells))
    for first, second in combinations(cells, 2):
        when_full = when_full * (cards[first] != cards[second])  # so that a card used twice adds nothing to any sum

    # Work back from the full grid. The key is the set of those cells that have been filled.
    values = {frozenset(axes): when_full}
    for placed in reversed(axes):
        if held and placed == 1:  # This is the rows' next turn, and their card is the last in the pool.
            next_cards = slice(-1, None)
            card_count = 1
        else:
            next_cards = slice(len(pool) - len(held))
            drawn = placed - 1 if held and placed > 1 else placed  # The card held was never among the unseen.
            card_count = unseen.sum() - drawn
        is_rows_turn = placed % 2 == 1
        better = np.maximum if is_rows_turn else np.minimum
        for filled in map(frozenset, combinations(axes, placed)):
            # Each way of placing the next card, with that card moved to the last axis.
            ways = (values[filled | {axis}][..., None].swapaxes(axis, -1) for axis in axes if axis not in filled)
            values[filled] = reduce(better, ways)[..., next_cards].sum(-1) / card_count
    return float(values[frozenset()].item())


def _line_points(cards: list[Array], grid: Array, line: int) -> Array:
    table = tables()
    jack = knobs_for(grid[CENTRE]) if line in MIDDLE_LINES else -1
    rank_state = np.array(NO_RANKS)
    suit_state = np.array(NO_SUITS)
    has_knobs = np.array(False)
    for card in sorted(cards, key=np.size):  # the known cards first, which keeps the arrays small for longer
        rank_state = table.after[rank_state, card]
        suit_state = table.after[suit_state, card]
        has_knobs = has_knobs | (card == jack)
    points_of = table.facts[:, POINTS]
    points: Array = (points_of[rank_state] + points_of[suit_state] + has_knobs).astype(np.int16)
    return points
