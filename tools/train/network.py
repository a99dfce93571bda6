"""The grid's network learns by playing itself: each forecast is drawn towards the best of those one card later."""

from collections import deque
from collections.abc import Iterator

import numpy as np
from tqdm import tqdm

from retro_crib.players.grid.lines import EMPTY, OPEN_STATES, Array, Boards, Lines
from retro_crib.players.grid.network import (
    DOUBT,
    EXCHANGES,
    MARGIN,
    POOL,
    TURNED,
    UNITS,
    Network,
    Sketch,
    activations,
    forecast,
    hearing,
    sketch,
)
from retro_crib.rules.moves import SIDE
from retro_crib.rules.views import CENTRE, TOSSES

CELLS = SIDE * SIDE
VECTOR, WIDTH, HEAD = 16, 48, 64
DEALS, CELLS_TRIED, WILD = 192, 4, 0.15  # in a round; for each card; the share of cards that are placed carelessly
LESSON, LESSONS_KEPT, LESSONS_A_STEP, STEPS = 48, 1000, 4, 60  # a lesson is so many boards; a round, so many steps
RATE, DECAY = 0.003, 0.02
STRESS = np.array([1, 0.04, 0.04], np.float32)  # on the error in each output

Lesson = tuple[Sketch, Array]


def draw(boards: Boards, count: int, rng: np.random.Generator) -> Array:
    """[board, count]: different cards from those unseen."""
    return np.argsort(rng.random(boards.unseen.shape) - boards.unseen, 1)[:, :count]


def empty_boards(count: int, rng: np.random.Generator, cribs: float = 0) -> Boards:
    """Grids that hold only the cut. One in three has a doubled line, and some share of them have a crib."""
    grids = np.full((count, CELLS), EMPTY, np.int8)
    grids[:, CENTRE] = rng.integers(EMPTY, size=count)
    die = rng.integers(3 * SIDE, size=(count, 1))
    weights = 1 + (np.arange(2 * SIDE) % SIDE == die)
    tosses = rng.choice([0, 1, TOSSES], (count, 2), p=[0.04, 0.1, 0.86]) * (rng.random((count, 1)) < cribs)
    shares = rng.choice([-1, 1], count) * (1 + (die[:, 0] >= 3 * SIDE - 2))
    unseen = np.arange(EMPTY) != grids[:, CENTRE, None]
    return Boards(grids, unseen, weights.astype(np.float32), tosses, shares.astype(np.float32))


def one_card(boards: Boards, network: Network, rng: np.random.Generator) -> tuple[Lesson, Boards]:
    """What the network should have said of these boards, and the boards after the card."""
    seen, lines, each = sketch(boards), Lines.of(boards), np.arange(len(boards.grids))
    now = seen.rough + UNITS * activations(network, seen, hearing(seen.cells))[-1][1]
    cards, crossed = draw(boards, 1, rng)[:, 0], lines.crossed(seen.cells)
    gains = crossed[:, each, cards].T
    tried = seen.cells[each[:, None], np.argsort(-rng.gumbel(gains, 0.05), 1)[:, :CELLS_TRIED]]
    after = TURNED * forecast(boards.placed(each[:, None], cards[:, None], tried), network).reshape(*tried.shape, -1)
    best = after[..., MARGIN].argmax(1)
    wanted, by_card, tosses = after[each, best], crossed.max(0), boards.tosses.copy()
    if (able := np.flatnonzero(tosses[:, 0])).size:
        tossing, to_crib = forecast(boards.take(able).tossing(), network), boards.take(able).toss_gains()
        fresh = tossing[:, MARGIN] - now[able, MARGIN] + (by_card * lines.odds).sum(1)[able]
        by_card[able] = np.maximum(by_card[able], to_crib + fresh[:, None])
        tossing[:, MARGIN] += to_crib[np.arange(len(able)), cards[able]]
        better = tossing[:, MARGIN] > wanted[able, MARGIN]
        wanted[able[better]] = tossing[better]
        tosses[able[better], 0] -= 1  # the card is placed all the same, which keeps the boards in step
    wanted[:, DOUBT] += (wanted[:, MARGIN] - now[:, MARGIN]) ** 2
    # One card is a lucky or an unlucky sample, by an amount that the line means can mostly tell.
    wanted[:, MARGIN] += (by_card * lines.odds).sum(1) - by_card[each, cards]
    careless = seen.cells[each, rng.gumbel(gains, 0.6).argmax(1)]
    cells = np.where(rng.random(len(each)) < WILD, careless, tried[each, best])
    return (seen, (wanted - seen.rough) / UNITS), boards._replace(tosses=tosses).placed(each, cards, cells)


def self_play(network: Network, rng: np.random.Generator) -> Iterator[Lesson]:
    boards = empty_boards(DEALS, rng, cribs=0.5)
    for _ in range(CELLS - 1):
        (seen, wanted), boards = one_card(boards, network, rng)
        for part in np.split(np.arange(DEALS), DEALS // LESSON):
            yield Sketch(*(field[part] for field in seen)), wanted[part]


def gradients(network: Network, seen: Sketch, wanted: Array) -> list[Array]:
    (vectors, *layers), heard, (boards, empty) = network, hearing(seen.cells), seen.cells.shape
    signals, found = activations(network, seen, heard), []
    error = (signals[-1][1] - wanted) * STRESS / boards
    for index in reversed(range(len(layers))):
        found.append(np.vstack([signals[index][0].T @ error, error.sum(0)]))
        error = error @ layers[index][: -1 if index else seen.keys.shape[2] * VECTOR].T
        if index in EXCHANGES:
            error = (heard.transpose(0, 2, 1) @ error.reshape(boards, -1, WIDTH)).reshape(-1, WIDTH)
        elif index == POOL:
            error = np.repeat(error / np.float32(empty**0.5), empty, 0)
        if index:
            error *= signals[index - 1][1] > 0
    places = seen.keys[..., None] * VECTOR + np.arange(VECTOR)
    by_key = np.bincount(places.ravel(), error.ravel(), vectors.size).astype(np.float32)
    return [by_key.reshape(vectors.shape), *reversed(found)]


def untrained(rng: np.random.Generator) -> Network:
    seen = sketch(empty_boards(1, rng))
    inputs = seen.keys.shape[2] * VECTOR + seen.features.shape[2]
    shapes = ((inputs, WIDTH), (4 * WIDTH, WIDTH), (4 * WIDTH, WIDTH), (WIDTH, HEAD), (HEAD, len(UNITS)))
    layers = [rng.normal(0, wide**-0.5, (wide + 1, high)) for wide, high in shapes]
    layers[-1] *= 0
    return [part.astype(np.float32) for part in (rng.normal(0, 0.05, (OPEN_STATES + CELLS, VECTOR)), *layers)]


def train_network(rounds: int, rng: np.random.Generator) -> Network:
    """Adam, at a rate that falls to nothing."""
    network, lessons = untrained(rng), deque[Lesson](maxlen=LESSONS_KEPT)
    drifts, squares = [0 * part for part in network], [0 * part for part in network]
    for step in tqdm(range(rounds * STEPS), "network", leave=False, mininterval=30):
        if step % STEPS == 0:
            lessons.extend(self_play(network, rng))
        rate = RATE * min((step + 1) / 300, 1 - step / (rounds * STEPS))
        found = [gradients(network, *lessons[index]) for index in rng.integers(len(lessons), size=LESSONS_A_STEP)]
        for part, drift, square, *slopes in zip(network, drifts, squares, *found, strict=True):
            slope = sum(slopes)
            drift += 0.1 * (slope - drift) + 1e-20  # too small a number would slow the processor
            square += 0.002 * (slope**2 - square) + 1e-20
            part -= rate * (drift / (np.sqrt(square) + 1e-6) + DECAY * part)
    return network
