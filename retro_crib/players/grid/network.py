"""How a deal will end if both seats play well from here.

The line means tell how it would end if both played at random. A small network adds what choice is worth, that of
tossing included. It looks at each empty cell, where a row meets a column, lets the cells of each line tell one
another what they found, and sums the result.
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from retro_crib.players.grid.lines import FOLDER, OPEN_STATES, SIGNS, VARIANCE, Array, Boards, Lines
from retro_crib.rules.moves import SIDE
from retro_crib.rules.views import TOSSES

MARGIN, TOTAL, DOUBT = range(3)  # the columns of a forecast: the final margin and total, and the margin's variance
UNITS = np.array([1, 3, 20], np.float32)  # of the network's outputs
TURNED = np.array([-1, 1, 1], np.float32)  # a forecast as the other seat sees it
BATCH = 768  # cells at a time, which keeps each call short and in the processor's cache
EXCHANGES, POOL = (1, 2), 3  # the layers before which the cells hear one another, and before which they are summed

_MISSING = np.eye(SIDE + 1, dtype=np.float32)[:, 1:]
_FACT_UNITS = np.array([8, 1, 1], np.float32)
_ROWS, _COLUMNS = np.divmod(np.arange(SIDE * SIDE), SIDE)
_SAME = np.eye(SIDE * SIDE)
# [two cells, channel]: how loudly a cell hears itself, the rest of its row, the rest of its column, and all the cells.
_CHANNELS = [_SAME, *((np.equal.outer(line, line) - _SAME) / 2 for line in (_ROWS, _COLUMNS)), np.full_like(_SAME, 0.1)]
_HEARD = np.stack(_CHANNELS, 2).reshape(_SAME.size, -1).astype(np.float32)

Network = Sequence[Array]  # a vector for each key, and then each layer's weights with its biases as the last row


class Sketch(NamedTuple):
    rough: Array  # [board, 3]: the forecast without the network
    features: Array  # [board, empty cell, feature]
    keys: Array  # [board, empty cell, 3]: the ranks in its row, those in its column, and the number of empty cells
    cells: Array


@cache
def shipped() -> Network:
    with np.load(FOLDER / "network.npz") as file:
        return [file[name].astype(np.float32) for name in file.files]


def _second_chances(placed: Array, tossed: Array, odds: Array, left: Array) -> Array:
    """[board, toss]: what each toss that is left would add to this turn's card, given [board, card] what each gains."""
    means = [(placed * odds).sum(1)]
    for _ in range(TOSSES):
        means.append((np.maximum(placed, tossed + means[-1][:, None]) * odds).sum(1))
    added: Array = np.diff(means, axis=0).T * (left[:, None] > np.arange(TOSSES))
    return added


def sketch(boards: Boards) -> Sketch:
    lines, cells, weights = Lines.of(boards), boards.cells, boards.weights.T
    variance = (lines.rank_facts[..., VARIANCE] + lines.suit_facts[..., VARIANCE]) * weights**2
    rough = np.stack([SIGNS @ lines.means, lines.means.sum(0), variance.sum(0)], 1)
    if not cells.size:
        return Sketch(rough, cells, cells, cells)

    def mean(by_card: Array) -> Array:
        means: Array = np.einsum("ibc,bc->ib", by_card, lines.odds)
        return means[..., None]

    crossed = lines.crossed(cells)
    best, worst, size = crossed.max(0)[None], crossed.min(0)[None], np.abs(crossed)
    of_line = [
        _MISSING[lines.missing],
        weights[..., None] - 1,
        lines.rank_facts[..., VARIANCE:] / _FACT_UNITS * weights[..., None],
        lines.suit_facts[..., VARIANCE:] * weights[..., None],
        (lines.means - lines.points)[..., None] / 3,
        np.sqrt(mean(lines.gains**2)),
        mean(np.abs(lines.gains)),
    ]
    by_line, each = np.concatenate(of_line, 2), np.arange(len(cells))
    rows, columns = (cells.T // SIDE, each), (SIDE + cells.T % SIDE, each)
    of_cell = [
        by_line[rows],
        by_line[columns],
        mean(size),
        np.sqrt(mean(size * size)),
        mean(crossed * size) / 4,
        # How often this cell would be at or near the best for the card that comes, for either seat.
        4 * mean(np.maximum(crossed - (best - 1), 0)),
        4 * mean(np.maximum((worst + 1) - crossed, 0)),
    ]
    of_board = np.concatenate([mean(best), -mean(worst), mean(size).mean(0)[None]], 2)[0]
    rough[:, MARGIN] += of_board[:, 0]
    of_tosses = np.zeros((len(cells), 6 * TOSSES), np.float32)
    if boards.tosses.any():
        tossed, (mine, theirs) = boards.toss_gains(), boards.tosses.T
        chances = _second_chances(best[0], tossed, lines.odds, mine)
        rough[:, MARGIN] += chances.sum(1)
        left, shares = (boards.tosses[..., None] > np.arange(TOSSES)).reshape(len(cells), -1), boards.shares[:, None]
        later = _second_chances(-worst[0], -tossed, lines.odds, theirs)
        stakes = [boards.tosses * figure / 2 for figure in (np.sign(shares), abs(shares) - 1)]
        of_tosses[:] = np.hstack([chances, later, left, *stakes])
    shared = np.repeat(np.hstack([of_board - 1, of_tosses])[None], len(crossed), 0)
    keys = [lines.ranks[rows].T, lines.ranks[columns].T, np.full_like(cells, OPEN_STATES + len(crossed))]
    return Sketch(rough, np.concatenate([*of_cell, shared], 2).transpose(1, 0, 2), np.stack(keys, 2), cells)


def hearing(cells: Array) -> Array:
    """[board, cell and channel, cell]"""
    heard: Array = _HEARD.take(cells[:, :, None] * len(_SAME) + cells[:, None], 0)
    return heard.reshape(*cells.shape, -1).transpose(0, 2, 1)


def activations(network: Network, seen: Sketch, heard: Array) -> list[tuple[Array, Array]]:
    """The input and the output of each layer."""
    vectors, *layers = network
    boards, empty = seen.cells.shape
    signal = np.concatenate([vectors[seen.keys].reshape(boards, empty, -1), seen.features], 2)
    found = []
    for index, layer in enumerate(layers):
        if index in EXCHANGES:
            signal = heard @ signal.reshape(boards, empty, -1)
        elif index == POOL:
            signal = signal.reshape(boards, empty, -1).sum(1) / np.float32(empty**0.5)
        given = signal.reshape(-1, len(layer) - 1)
        signal = given @ layer[:-1]
        signal += layer[-1]
        found.append((given, signal if layer is layers[-1] else np.maximum(signal, 0, out=signal)))
    return found


def forecast(boards: Boards, trained: Network | None = None) -> Array:
    """[board, 3]: how the lines will end, and the tosses to come add, for a seat that has yet to see its card."""
    empty = boards.take(slice(1)).cells.size
    step, parts = BATCH // max(empty, 4), []
    for start in range(0, len(boards.grids), step):
        seen = sketch(boards.take(slice(start, start + step)))
        added = activations(trained or shipped(), seen, hearing(seen.cells))[-1][1] if empty else 0
        parts.append(seen.rough + UNITS * added)
    return np.concatenate(parts)


def replies(boards: Boards, cards: Array, width: int) -> Array:
    """[board, card, move, 3]: the forecast once each of `cards[board]` is put in a promising cell, or is tossed.

    The boards must have equally many tosses left.
    """
    cells, each = boards.cells, np.arange(len(cards))[:, None, None]
    gains = Lines.of(boards).crossed(cells)[:, each[..., 0], cards].transpose(1, 2, 0)
    tried = cells[each, np.argsort(-gains.round(3), 2, kind="stable")[..., :width]]
    after: Array = TURNED * forecast(boards.placed(each, cards[..., None], tried)).reshape(*tried.shape, -1)
    if not boards.tosses[0, 0]:
        return after
    tossing = np.repeat(forecast(boards.tossing())[:, None], cards.shape[1], 1)
    tossing[..., MARGIN] += boards.toss_gains()[each[..., 0], cards]
    return np.concatenate([after, tossing[:, :, None]], 2)
