"""How a deal will end if both seats play well from here.

The line means tell how it would end if both played at random. A small network adds what choice is worth, that of
tossing included. It looks at each empty cell, where a row meets a column, mixes what it found among the cells of each
line, and sums the result.
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from retro_crib.players.grid.boards import Boards
from retro_crib.players.grid.features import MARGIN, NetworkInput, network_input
from retro_crib.players.grid.lines import Lines
from retro_crib.players.grid.tables import FOLDER, Array
from retro_crib.rules.moves import SIDE

CELLS = SIDE * SIDE
OUTPUT_SCALES = np.array([1, 3, 20], np.float32)  # They turn the network's outputs into a forecast's units.
FOR_OTHER_SEAT = np.array([-1, 1, 1], np.float32)  # A forecast times this is the other seat's.
MIXING_LAYERS = (1, 2)  # Before these layers, the cells are mixed.
POOLING_LAYER = 3  # Before this layer, the cells are summed.
_BATCH = 768  # cells at a time, which keeps each call short and in the processor's cache

Network = Sequence[Array]  # a vector for each key, and then each layer's weights with its biases as the last row


class LayerSignals(NamedTuple):
    input: Array
    output: Array


@cache
def shipped() -> Network:
    with np.load(FOLDER / "network.npz") as file:
        return [file[name].astype(np.float32) for name in file.files]


@cache
def _mixing_weights() -> Array:
    """Return [pair of cells, channel]. The channels carry a cell itself, its row, its column and the whole grid."""
    rows, columns = np.divmod(np.arange(CELLS), SIDE)
    itself = np.eye(CELLS)
    rest_of_row = (np.equal.outer(rows, rows) - itself) / 2
    rest_of_column = (np.equal.outer(columns, columns) - itself) / 2
    whole_grid = np.full_like(itself, 0.1)
    return np.stack([itself, rest_of_row, rest_of_column, whole_grid], 2).reshape(CELLS * CELLS, -1).astype(np.float32)


def mixing_matrices(cells: Array) -> Array:
    """Return [board, receiving cell and channel, sending cell], given the empty cells [board, cell]."""
    weights: Array = _mixing_weights().take(cells[:, :, None] * CELLS + cells[:, None], 0)
    return weights.reshape(*cells.shape, -1).transpose(0, 2, 1)


def run_layers(network: Network, inputs: NetworkInput, mixing: Array) -> list[LayerSignals]:
    vectors, *layers = network
    board_count, empty_count = inputs.cells.shape
    signal = np.concatenate([vectors[inputs.keys].reshape(board_count, empty_count, -1), inputs.features], 2)
    signals = []
    for index, layer in enumerate(layers):
        if index in MIXING_LAYERS:
            signal = mixing @ signal.reshape(board_count, empty_count, -1)
        elif index == POOLING_LAYER:
            signal = signal.reshape(board_count, empty_count, -1).sum(1) / np.float32(empty_count**0.5)
        layer_input = signal.reshape(-1, len(layer) - 1)
        signal = layer_input @ layer[:-1]
        signal += layer[-1]
        if index < len(layers) - 1:
            np.maximum(signal, 0, out=signal)
        signals.append(LayerSignals(layer_input, signal))
    return signals


def forecast_from(network: Network, inputs: NetworkInput) -> Array:
    """Return [board, 3]: the rough forecast with the network's correction. A full grid needs none."""
    correction: Array | int = 0
    if inputs.cells.size:
        correction = run_layers(network, inputs, mixing_matrices(inputs.cells))[-1].output
    corrected: Array = inputs.rough_forecast + OUTPUT_SCALES * correction
    return corrected


def forecast(boards: Boards, network: Network | None = None) -> Array:
    """Return [board, 3]: the forecast of the lines and the tosses to come, for a mover that has yet to see its card."""
    empty_count = boards.take(slice(1)).empty_cells.size
    step = _BATCH // max(empty_count, 4)
    batches = (boards.take(slice(start, start + step)) for start in range(0, len(boards.grids), step))
    return np.concatenate([forecast_from(network or shipped(), network_input(batch)) for batch in batches])


def forecasts_after(boards: Boards, cards: Array, cells_tried: int) -> Array:
    """Return [board, card, move, 3]: the mover's forecast after each promising move with each of `cards[board]`.

    The moves are the card's best few cells and then, if one is left, the toss. The boards must have equally many.
    """
    cells = boards.empty_cells
    each_board = np.arange(len(cards))[:, None]
    gains = Lines.of(boards).cell_gains(cells)[:, each_board, cards].transpose(1, 2, 0)  # [board, card, cell]
    best_first = np.argsort(-gains.round(3), 2, kind="stable")
    tried = cells[each_board[..., None], best_first[..., :cells_tried]]
    after = boards.after_placing(each_board[..., None], cards[..., None], tried)
    placing: Array = FOR_OTHER_SEAT * forecast(after).reshape(*tried.shape, -1)
    if not boards.tosses_left[0, 0]:
        return placing
    tossing = np.repeat(forecast(boards.after_tossing())[:, None], cards.shape[1], 1)  # [board, card, 3]
    tossing[..., MARGIN] += boards.toss_gains()[each_board, cards]
    return np.concatenate([placing, tossing[:, :, None]], 2)
