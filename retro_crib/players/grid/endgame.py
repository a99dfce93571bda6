"""The last few cells, solved by trying every way of filling them."""

from collections.abc import Callable, Sequence
from functools import reduce
from itertools import combinations

import numpy as np

from retro_crib.players.grid.lines import EMPTY, LINES, MIDDLE, NO_RANKS, NO_SUITS, POINTS, Array, knobs_for, tables
from retro_crib.rules.views import CENTRE

SOLVED = 4  # empty cells


def solve(grid: Array, unseen: Array, held: Sequence[int], value: Callable[[list[Array]], Array]) -> float:
    """What a grid is worth to the rows when the columns are to move.

    `held` is the card that the rows will place next, if they know it. `value` judges the points of the ten lines.
    Every array here has an axis for each empty cell, along which lie the cards that it may hold.
    """
    cells = np.flatnonzero(grid == EMPTY).tolist()
    pool = np.array([*np.flatnonzero(unseen), *held])
    cards = list(grid)
    for cell, along in zip(cells, np.ix_(*[pool] * len(cells)), strict=True):
        cards[cell] = along
    worth = value([_points([cards[cell] for cell in line], grid, index) for index, line in enumerate(LINES)])
    worth = np.broadcast_to(worth, (len(pool),) * len(cells))
    for first, second in combinations(cells, 2):
        worth = worth * (cards[first] != cards[second])  # so that a card used twice adds nothing to any sum

    # By the cells that are filled, from all of them back to none.
    worths = {frozenset(range(len(cells))): worth}
    for filled in reversed(range(len(cells))):
        known = bool(held) and filled == 1
        drawn = slice(-1, None) if known else slice(len(pool) - len(held))
        seen = filled - 1 if held and filled > 1 else filled  # the card held was never among the unseen
        count = 1 if known else unseen.sum() - seen
        choose = np.maximum if filled % 2 else np.minimum
        for axes in map(frozenset, combinations(range(len(cells)), filled)):
            ways = (
                worths[axes | {axis}][..., None].swapaxes(axis, -1) for axis in range(len(cells)) if axis not in axes
            )
            worths[axes] = reduce(choose, ways)[..., drawn].sum(-1) / count
    return float(worths[frozenset()].item())


def _points(cards: list[Array], grid: Array, line: int) -> Array:
    after, facts = tables().after, tables().facts[:, POINTS]
    ranks, suits, knobs = np.array(NO_RANKS), np.array(NO_SUITS), np.array(False)
    jack = knobs_for(grid[CENTRE]) if line in MIDDLE else -1
    for card in sorted(cards, key=np.size):
        ranks, suits, knobs = after[ranks, card], after[suits, card], knobs | (card == jack)
    points: Array = (facts[ranks] + facts[suits] + knobs).astype(np.int16)
    return points
