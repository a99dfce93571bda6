"""What the network is told about a board. The shipped network depends on the order and the scale of these features."""

from typing import NamedTuple

import numpy as np

from retro_crib.players.grid.boards import Boards
from retro_crib.players.grid.lines import SIGNS, Lines
from retro_crib.players.grid.tables import OPEN_STATES, VARIANCE, Array
from retro_crib.rules.moves import SIDE
from retro_crib.rules.views import TOSSES

# The columns of a forecast.
MARGIN = 0
TOTAL = 1
MARGIN_VARIANCE = 2

_MISSING_FLAGS = np.eye(SIDE + 1, dtype=np.float32)[:, 1:]  # [cells missing, flag]
_FACT_SCALES = np.array([8, 1, 1], np.float32)  # for a line's variance, upside and downside


class NetworkInput(NamedTuple):
    rough_forecast: Array  # [board, 3]: the forecast without the network
    features: Array  # [board, empty cell, feature]
    keys: Array  # [board, empty cell, 3]: the rank states of its row and its column, and the number of empty cells
    cells: Array  # [board, empty cell]


def network_input(boards: Boards) -> NetworkInput:
    lines = Lines.of(boards)
    cells = boards.empty_cells
    weights = boards.line_weights.T
    variance = (lines.rank_facts[..., VARIANCE] + lines.suit_facts[..., VARIANCE]) * weights**2
    rough = np.stack([SIGNS @ lines.means, lines.means.sum(0), variance.sum(0)], 1)
    if not cells.size:
        return NetworkInput(rough, cells, cells, cells)

    gains = lines.cell_gains(cells)  # [cell, board, card]
    sizes = np.abs(gains)
    best_gain = gains.max(0)[None]
    worst_gain = gains.min(0)[None]  # which is the other seat's best
    each_board = np.arange(len(cells))
    row_of_cell = (cells.T // SIDE, each_board)
    column_of_cell = (SIDE + cells.T % SIDE, each_board)
    line_features = _line_features(lines, weights)
    mean_size = _mean_over_cards(sizes, lines)
    cell_features = [
        line_features[row_of_cell],
        line_features[column_of_cell],
        mean_size,
        np.sqrt(_mean_over_cards(sizes * sizes, lines)),
        _mean_over_cards(gains * sizes, lines) / 4,
        # These tell how often the cell would be at or near the best for the card that comes, for each seat.
        4 * _mean_over_cards(np.maximum(gains - (best_gain - 1), 0), lines),
        4 * _mean_over_cards(np.maximum((worst_gain + 1) - gains, 0), lines),
    ]

    our_choice = _mean_over_cards(best_gain, lines)[0]  # [board, 1]: what choosing the cell for one card is worth
    their_choice = -_mean_over_cards(worst_gain, lines)[0]
    choice_features = np.hstack([our_choice, their_choice, mean_size.mean(0)]) - 1
    rough[:, MARGIN] += our_choice[:, 0]

    toss_features = np.zeros((len(cells), 6 * TOSSES), np.float32)
    if boards.tosses_left.any():
        toss_gains = boards.toss_gains()
        our_tosses = _toss_values(best_gain[0], toss_gains, lines.card_odds, boards.tosses_left[:, 0])
        their_tosses = _toss_values(-worst_gain[0], -toss_gains, lines.card_odds, boards.tosses_left[:, 1])
        rough[:, MARGIN] += our_tosses.sum(1)
        toss_features[:] = np.hstack([our_tosses, their_tosses, *_crib_features(boards)])

    empty_count = cells.shape[1]
    board_features = np.repeat(np.hstack([choice_features, toss_features])[None], empty_count, 0)
    features = np.concatenate([*cell_features, board_features], 2).transpose(1, 0, 2)
    keys = [
        lines.rank_states[row_of_cell].T,
        lines.rank_states[column_of_cell].T,
        np.full_like(cells, OPEN_STATES + empty_count),
    ]
    return NetworkInput(rough, features, np.stack(keys, 2), cells)


def _mean_over_cards(by_card: Array, lines: Lines) -> Array:
    """Turn [anything, board, card] into [anything, board, 1], which is its mean over the card that comes next."""
    means: Array = np.einsum("ibc,bc->ib", by_card, lines.card_odds)
    return means[..., None]


def _line_features(lines: Lines, weights: Array) -> Array:
    """Return [line, board, feature]."""
    features = [
        _MISSING_FLAGS[lines.missing],
        weights[..., None] - 1,
        lines.rank_facts[..., VARIANCE:] / _FACT_SCALES * weights[..., None],
        lines.suit_facts[..., VARIANCE:] * weights[..., None],
        (lines.means - lines.points)[..., None] / 3,
        np.sqrt(_mean_over_cards(lines.gains**2, lines)),
        _mean_over_cards(np.abs(lines.gains), lines),
    ]
    return np.concatenate(features, 2)


def _crib_features(boards: Boards) -> list[Array]:
    """Return some arrays of [board, feature]: which tosses are left, whose crib it is, and whether it is doubled."""
    is_left = (boards.tosses_left[..., None] > np.arange(TOSSES)).reshape(len(boards.grids), -1)
    whose = np.sign(boards.crib_weights[:, None])
    is_doubled = abs(boards.crib_weights[:, None]) - 1
    return [is_left, boards.tosses_left * whose / 2, boards.tosses_left * is_doubled / 2]


def _toss_values(placing: Array, tossing: Array, card_odds: Array, tosses_left: Array) -> Array:
    """Return [board, toss]: what each toss that is left adds to this turn, since it brings a new card.

    `placing` and `tossing` are [board, card]: what each card would gain in its best cell, and in the crib.
    """
    turn_values = [(placing * card_odds).sum(1)]  # with no toss, then with one, then with two
    for _ in range(TOSSES):
        turn_values.append((np.maximum(placing, tossing + turn_values[-1][:, None]) * card_odds).sum(1))
    added: Array = np.diff(turn_values, axis=0).T * (tosses_left[:, None] > np.arange(TOSSES))
    return added
