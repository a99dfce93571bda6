"""With look-ahead: what the cards kept in hand will add to the forecast.

It weighs what one, two or three of them could make together in each row, and how well they could spoil each column.
"""

from functools import cache
from itertools import combinations
from pathlib import Path

import numpy as np

from retro_crib.players.grid.lines import FEAR, HOPE, MEAN, NO_RANKS, NO_SUITS, Array, Boards, Lines, states, tables
from retro_crib.rules.moves import SIDE
from retro_crib.rules.views import COLUMN_CELLS

_BATCH = 64  # boards at a time


@cache
def weights() -> Array:
    """[empty cells, feature]"""
    table: Array = np.load(Path(__file__).with_name("plans.npy"))
    return table


def _together(boards: Boards, hands: Array, size: int) -> Array:
    """[line, board]: the most that so many cards of the hand would add to each of my lines."""
    groups = hands[:, np.array(list(combinations(range(hands.shape[1]), size)), int).reshape(-1, size)]
    cards, table = boards.grids.T[np.transpose(COLUMN_CELLS)], tables()
    gains = np.zeros((SIDE, *groups.shape[:2]), np.float32)
    for start in (NO_RANKS, NO_SUITS):
        state = before = states(cards, start)[..., None]
        for place in range(size):
            state = table.after[state, groups[..., place]]
        gains += table.facts[:, MEAN][state] - table.facts[:, MEAN][before]
    best: Array = gains.max(2, initial=0) * boards.weights.T[SIDE:]
    return best


def features(boards: Boards, hands: Array) -> Array:
    """[board, feature] for the seat that holds these hands and has just moved. Its lines are the columns."""
    lines, each = Lines.of(boards), np.arange(len(hands))[:, None]
    mine, theirs = slice(SIDE, None), slice(SIDE)
    gains, missing = lines.gains[:, each, hands], lines.missing
    crossed = -lines.crossed(boards.cells)
    held, found = crossed[:, each, hands], [np.ones(len(hands))]
    for size in (1, 2, 3):
        best = _together(boards, hands, size) * (missing[mine] >= size)
        found += [*np.sort(best, 0)[-2:], best.sum(0), (best * (missing[mine] == size)).sum(0)]
    found += [*np.sort(held.max(0), 1)[:, [-1, 0]].T, held.max(0).mean(1), held.max(2).mean(0), held.max(2).min(0)]
    found += [(crossed.max(0) * lines.odds).sum(1), (crossed.min(0) * lines.odds).sum(1)]
    facts = (lines.rank_facts + lines.suit_facts) * boards.weights.T[..., None]
    for side in (mine, theirs):
        by_line = (
            gains.mean(2) * missing,
            gains.min(2),
            facts[..., HOPE],
            facts[..., FEAR],
            lines.means - lines.points,
        )
        found += [figure[side].sum(0) for figure in by_line]
    return np.stack(found, 1)


def kept(boards: Boards, hands: Array, trained: Array | None = None) -> Array:
    """[board]: the points that each hand adds, for the seat that has just moved."""
    if not (hands.size and boards.cells.size):
        return np.zeros(len(hands))
    parts = [slice(start, start + _BATCH) for start in range(0, len(hands), _BATCH)]
    found = np.concatenate([features(boards.take(part), hands[part]) for part in parts])
    points: Array = found @ (weights() if trained is None else trained)[boards.cells.shape[1]]
    return points
