"""The grid's network learns by playing itself: each forecast is drawn towards the best of those one card later."""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from tqdm import tqdm

from retro_crib.players.grid.boards import Boards
from retro_crib.players.grid.features import MARGIN, MARGIN_VARIANCE, NetworkInput, network_input
from retro_crib.players.grid.lines import Lines
from retro_crib.players.grid.network import (
    CELLS,
    FOR_OTHER_SEAT,
    MIXING_LAYERS,
    OUTPUT_SCALES,
    POOLING_LAYER,
    Network,
    forecast,
    forecast_from,
    mixing_matrices,
    run_layers,
)
from retro_crib.players.grid.tables import EMPTY, OPEN_STATES, Array
from retro_crib.rules.moves import SIDE
from retro_crib.rules.views import CENTRE, TOSSES

# The network's shape.
VECTOR_SIZE = 16  # for each key
CELL_WIDTH = 48  # the units for each cell
HEAD_WIDTH = 64  # the units after the cells are summed

# Self-play.
DEALS = 192  # in a round
CELLS_TRIED = 4  # for each card
CARELESS_SHARE = 0.15  # of the cards, which are placed with much noise

# Learning.
BATCH = 48  # boards
BATCHES_KEPT = 1000
BATCHES_A_STEP = 4
STEPS = 60  # in a round
LEARNING_RATE = 0.003
WEIGHT_DECAY = 0.02
ERROR_WEIGHTS = np.array([1, 0.04, 0.04], np.float32)  # for each output


class Examples(NamedTuple):
    inputs: NetworkInput
    targets: Array  # [board, 3]: what the network's outputs should have been


def draw(boards: Boards, count: int, rng: Generator) -> Array:
    """Return [board, count]: different cards from those unseen."""
    return np.argsort(rng.random(boards.unseen.shape) - boards.unseen, 1)[:, :count]


def empty_boards(count: int, rng: Generator, crib_share: float = 0) -> Boards:
    """Return grids that hold only the cut. One in three has a doubled line, and some share of them have a crib."""
    grids = np.full((count, CELLS), EMPTY, np.int8)
    grids[:, CENTRE] = rng.integers(EMPTY, size=count)
    die = rng.integers(3 * SIDE, size=(count, 1))  # The first five faces double a line, and the last two the crib.
    line_weights = 1 + (np.arange(2 * SIDE) % SIDE == die)
    tosses_left = rng.choice([0, 1, TOSSES], (count, 2), p=[0.04, 0.1, 0.86]) * (rng.random((count, 1)) < crib_share)
    crib_weights = rng.choice([-1, 1], count) * (1 + (die[:, 0] >= 3 * SIDE - 2))
    unseen = np.arange(EMPTY) != grids[:, CENTRE, None]
    return Boards(grids, unseen, line_weights.astype(np.float32), tosses_left, crib_weights.astype(np.float32))


def one_card(boards: Boards, network: Network, rng: Generator) -> tuple[Examples, Boards]:
    """Return what the network should have said of these boards, and the boards after one more card."""
    inputs = network_input(boards)
    lines = Lines.of(boards)
    each = np.arange(len(boards.grids))
    before = forecast_from(network, inputs)
    cards = draw(boards, 1, rng)[:, 0]
    cell_gains = lines.cell_gains(inputs.cells)  # [cell, board, card]
    drawn_gains = cell_gains[:, each, cards].T  # [board, cell]
    tried = inputs.cells[each[:, None], np.argsort(-rng.gumbel(drawn_gains, 0.05), 1)[:, :CELLS_TRIED]]
    placed = boards.after_placing(each[:, None], cards[:, None], tried)
    after = FOR_OTHER_SEAT * forecast(placed, network).reshape(*tried.shape, -1)  # [board, cell tried, 3]
    best = after[..., MARGIN].argmax(1)
    targets = after[each, best]

    card_gains = cell_gains.max(0)  # [board, card]: what each card would gain by its best move
    tosses_left = boards.tosses_left.copy()
    may_toss = np.flatnonzero(tosses_left[:, 0])
    if may_toss.size:
        tossing = forecast(boards.take(may_toss).after_tossing(), network)
        crib_gains = boards.take(may_toss).toss_gains()
        new_card = tossing[:, MARGIN] - before[may_toss, MARGIN] + (card_gains * lines.card_odds).sum(1)[may_toss]
        card_gains[may_toss] = np.maximum(card_gains[may_toss], crib_gains + new_card[:, None])
        tossing[:, MARGIN] += crib_gains[np.arange(len(may_toss)), cards[may_toss]]
        toss_is_better = tossing[:, MARGIN] > targets[may_toss, MARGIN]
        targets[may_toss[toss_is_better]] = tossing[toss_is_better]
        tosses_left[may_toss[toss_is_better], 0] -= 1  # The card is placed all the same, to keep the boards in step.

    targets[:, MARGIN_VARIANCE] += (targets[:, MARGIN] - before[:, MARGIN]) ** 2
    # One card is a lucky or an unlucky sample, by an amount that the line means can mostly tell.
    targets[:, MARGIN] += (card_gains * lines.card_odds).sum(1) - card_gains[each, cards]
    examples = Examples(inputs, (targets - inputs.rough_forecast) / OUTPUT_SCALES)

    careless_cells = inputs.cells[each, rng.gumbel(drawn_gains, 0.6).argmax(1)]
    cells = np.where(rng.random(len(each)) < CARELESS_SHARE, careless_cells, tried[each, best])
    return examples, boards._replace(tosses_left=tosses_left).after_placing(each, cards, cells)


def self_play(network: Network, rng: Generator) -> Iterator[Examples]:
    boards = empty_boards(DEALS, rng, crib_share=0.5)
    for _ in range(CELLS - 1):
        examples, boards = one_card(boards, network, rng)
        for batch in np.split(np.arange(DEALS), DEALS // BATCH):
            yield Examples(NetworkInput(*(field[batch] for field in examples.inputs)), examples.targets[batch])


def gradients(network: Network, examples: Examples) -> list[Array]:
    """Return the gradient of the squared error for each part of the network, by back-propagation."""
    vectors, *layers = network
    inputs = examples.inputs
    board_count, empty_count = inputs.cells.shape
    mixing = mixing_matrices(inputs.cells)
    signals = run_layers(network, inputs, mixing)
    error = (signals[-1].output - examples.targets) * ERROR_WEIGHTS / board_count
    by_layer = []
    for index in reversed(range(len(layers))):
        by_layer.append(np.vstack([signals[index].input.T @ error, error.sum(0)]))
        if index == 0:
            break
        error = error @ layers[index][:-1].T
        if index in MIXING_LAYERS:
            error = (mixing.transpose(0, 2, 1) @ error.reshape(board_count, -1, CELL_WIDTH)).reshape(-1, CELL_WIDTH)
        elif index == POOLING_LAYER:
            error = np.repeat(error / np.float32(empty_count**0.5), empty_count, 0)
        error *= signals[index - 1].output > 0

    vector_errors = error @ layers[0][: inputs.keys.shape[2] * VECTOR_SIZE].T
    places = inputs.keys[..., None] * VECTOR_SIZE + np.arange(VECTOR_SIZE)
    by_key = np.bincount(places.ravel(), vector_errors.ravel(), vectors.size).astype(np.float32)
    return [by_key.reshape(vectors.shape), *reversed(by_layer)]


def untrained(rng: Generator) -> Network:
    sample = network_input(empty_boards(1, rng))
    input_size = sample.keys.shape[2] * VECTOR_SIZE + sample.features.shape[2]
    shapes = (
        (input_size, CELL_WIDTH),
        (4 * CELL_WIDTH, CELL_WIDTH),
        (4 * CELL_WIDTH, CELL_WIDTH),
        (CELL_WIDTH, HEAD_WIDTH),
        (HEAD_WIDTH, len(OUTPUT_SCALES)),
    )
    layers = [rng.normal(0, inputs**-0.5, (inputs + 1, outputs)) for inputs, outputs in shapes]
    layers[-1] *= 0
    vectors = rng.normal(0, 0.05, (OPEN_STATES + CELLS, VECTOR_SIZE))
    return [part.astype(np.float32) for part in (vectors, *layers)]


def train_network(rounds: int, rng: Generator) -> Network:
    """Learn with Adam, at a rate that falls to 0."""
    network = untrained(rng)
    batches = deque[Examples](maxlen=BATCHES_KEPT)
    momenta = [0 * part for part in network]
    squares = [0 * part for part in network]
    for step in tqdm(range(rounds * STEPS), "network", leave=False, mininterval=30):
        if step % STEPS == 0:
            batches.extend(self_play(network, rng))
        rate = LEARNING_RATE * min((step + 1) / 300, 1 - step / (rounds * STEPS))
        by_batch = [gradients(network, batches[index]) for index in rng.integers(len(batches), size=BATCHES_A_STEP)]
        for index, (part, momentum, square) in enumerate(zip(network, momenta, squares, strict=True)):
            gradient = sum(of_batch[index] for of_batch in by_batch)
            momentum += 0.1 * (gradient - momentum) + 1e-20  # Too small a number would slow the processor.
            square += 0.002 * (gradient**2 - square) + 1e-20
            part -= rate * (momentum / (np.sqrt(square) + 1e-6) + WEIGHT_DECAY * part)
    return network
