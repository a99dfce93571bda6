"""What the cards kept in hand will add to the forecast, when the game has look-ahead.

A linear model weighs what one, two or three of them could make together in each of the holder's lines, and how well
they could spoil the other seat's. The holder has just moved, so its lines are the boards' columns.
"""

from functools import cache
from itertools import combinations

import numpy as np

from retro_crib.players.grid.boards import Boards
from retro_crib.players.grid.lines import Lines
from retro_crib.players.grid.tables import DOWNSIDE, FOLDER, MEAN, NO_RANKS, NO_SUITS, UPSIDE, Array, states, tables
from retro_crib.rules.moves import SIDE
from retro_crib.rules.views import COLUMN_CELLS

_BATCH = 64  # boards at a time
_OWN_LINES = slice(SIDE, None)
_OTHER_LINES = slice(SIDE)


@cache
def shipped_weights() -> Array:
    """Return [empty cells, feature]."""
    weights: Array = np.load(FOLDER / "plans.npy")
    return weights


def _best_group(boards: Boards, hands: Array, size: int) -> Array:
    """Return [own line, board]: the most that so many cards of the hand would add to its mean."""
    table = tables()
    places = np.array(list(combinations(range(hands.shape[1]), size)), int).reshape(-1, size)
    groups = hands[:, places]  # [board, group, card]
    line_cards = boards.grids.T[np.transpose(COLUMN_CELLS)]  # [place, own line, board]
    gains = np.zeros((SIDE, *groups.shape[:2]), np.float32)  # [own line, board, group]
    for start in (NO_RANKS, NO_SUITS):
        before = states(line_cards, start)[..., None]
        after = before
        for place in range(size):
            after = table.after[after, groups[..., place]]
        gains += table.facts[:, MEAN][after] - table.facts[:, MEAN][before]
    best: Array = gains.max(2, initial=0) * boards.line_weights.T[_OWN_LINES]
    return best


def features(boards: Boards, hands: Array) -> Array:
    """Return [board, feature], given the hands [board, card]. The shipped weights depend on their order."""
    lines = Lines.of(boards)
    each_board = np.arange(len(hands))[:, None]
    columns = [np.ones(len(hands))]

    room = lines.missing[_OWN_LINES]
    for size in (1, 2, 3):
        by_line = _best_group(boards, hands, size) * (room >= size)
        second_best, best = np.sort(by_line, 0)[-2:]
        in_lines_that_it_fills = (by_line * (room == size)).sum(0)
        columns += [second_best, best, by_line.sum(0), in_lines_that_it_fills]

    cell_gains = -lines.cell_gains(boards.empty_cells)  # [cell, board, card], for the holder
    held_gains = cell_gains[:, each_board, hands]  # [cell, board, card held]
    by_card = held_gains.max(0)  # each card in its best cell
    by_cell = held_gains.max(2)  # each cell with its best card
    columns += [by_card.max(1), by_card.min(1), by_card.mean(1), by_cell.mean(0), by_cell.min(0)]
    columns += [(cell_gains.max(0) * lines.card_odds).sum(1), (cell_gains.min(0) * lines.card_odds).sum(1)]

    line_gains = lines.gains[:, each_board, hands]  # [line, board, card held]
    facts = (lines.rank_facts + lines.suit_facts) * boards.line_weights.T[..., None]
    line_figures = (
        line_gains.mean(2) * lines.missing,
        line_gains.min(2),
        facts[..., UPSIDE],
        facts[..., DOWNSIDE],
        lines.means - lines.points,
    )
    for side in (_OWN_LINES, _OTHER_LINES):
        columns += [figure[side].sum(0) for figure in line_figures]
    return np.stack(columns, 1)


def hand_values(boards: Boards, hands: Array, weights: Array | None = None) -> Array:
    """Return [board]: the points that each hand adds for its holder."""
    if not (hands.size and boards.empty_cells.size):
        return np.zeros(len(hands))
    if weights is None:
        weights = shipped_weights()
    batches = [slice(start, start + _BATCH) for start in range(0, len(hands), _BATCH)]
    all_features = np.concatenate([features(boards.take(batch), hands[batch]) for batch in batches])
    points: Array = all_features @ weights[boards.empty_cells.shape[1]]
    return points
