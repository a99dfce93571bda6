"""Rebuild the grid players' tables in place. Each is learned from those before it, and from a seed."""

import argparse
from itertools import combinations_with_replacement

import numpy as np

from retro_crib.players.grid import plan
from retro_crib.players.grid.crib import SHARES, cribs
from retro_crib.players.grid.lines import EMPTY, FOLDER, NO_RANKS, NO_SUITS, Array, Boards, Lines
from retro_crib.players.grid.network import DOUBT, MARGIN, UNITS, activations, forecast, replies, sketch
from retro_crib.rules.cards import DECK
from retro_crib.rules.counting import count_line, total
from retro_crib.rules.moves import SIDE
from retro_crib.rules.views import CENTRE

CELLS = SIDE * SIDE
WIDTHS = (64, 32, 32, len(UNITS))
CARDS_TRIED, CELLS_TRIED = 4, 5  # for each board that a network learns from
EPOCHS, BATCH, RATE = 10, 128, 0.004
STRESS = np.array([1, 0.1, 0.1], np.float32)  # on the error in each output
MOVES_TRIED, ROUNDS, RIDGE = 16, 2, 40  # for the plans
BOARDS, DEALS, CHUNK = 50_000, 2000, 200

State = tuple[str, tuple[int, ...]]  # "rank" or "suit", and those of the line's cards in order


def points_of(state: State) -> int:
    kind, held = state
    if kind == "suit":
        items = count_line([DECK[4 * place + suit] for place, suit in enumerate(held)])
        return total(item for item in items if item.kind == "flush")
    items = count_line([DECK[4 * (rank - 1) + place % 4] for place, rank in enumerate(held)])
    return total(item for item in items if item.kind != "flush")


def build_lines() -> tuple[Array, Array]:
    """Every state of a line, the state that each card leads to, and what each is worth."""
    states: list[State] = [
        (kind, held)
        for size in range(SIDE + 1)
        for kind, values in (("rank", range(1, 14)), ("suit", range(4)))
        for held in combinations_with_replacement(values, size)
        if kind == "suit" or len(set(held)) > 1 or size < SIDE
    ]
    number = {state: index for index, state in enumerate(states)}
    assert (number["rank", ()], number["suit", ()]) == (NO_RANKS, NO_SUITS)
    after = np.repeat(np.arange(len(states), dtype=np.int16)[:, None], EMPTY + 1, 1)
    facts = np.zeros((len(states), 5))
    for index, (kind, held) in reversed(list(enumerate(states))):
        points = points_of((kind, held))
        if len(held) == SIDE:
            facts[index, :2] = points
            continue
        values = [getattr(card, kind) for card in DECK]
        after[index, :EMPTY] = [number.get((kind, tuple(sorted((*held, value)))), index) for value in values]
        odds = np.array([1 - held.count(value) / values.count(value) for value in values]) / (EMPTY - len(held))
        _, means, variances, hopes, fears = facts[after[index, :EMPTY]].T
        mean = odds @ means
        # Hope is what the line would gain by the better of each two cards; fear is what the worse would cost.
        hope = odds @ np.maximum.outer(means + hopes, means + hopes) @ odds - mean
        fear = mean - odds @ np.minimum.outer(means - fears, means - fears) @ odds
        facts[index] = points, mean, odds @ (variances + (means - mean) ** 2), hope, fear
    return after, facts.astype(np.float32)


def chunks(count: int) -> list[slice]:
    return [slice(start, start + CHUNK) for start in range(0, count, CHUNK)]


def draw(boards: Boards, count: int, rng: np.random.Generator) -> Array:
    """[board, count]: different cards from those unseen."""
    return np.argsort(rng.random(boards.unseen.shape) - boards.unseen, 1)[:, :count]


def empty_boards(count: int, rng: np.random.Generator) -> Boards:
    """Grids that hold only the cut. One in four has a doubled line."""
    grids = np.full((count, CELLS), EMPTY, np.int8)
    grids[:, CENTRE] = rng.integers(EMPTY, size=count)
    weights = 1 + (np.arange(2 * SIDE) % SIDE == rng.integers(4 * SIDE, size=(count, 1)))
    return Boards(grids, np.arange(EMPTY) != grids[:, CENTRE, None], weights.astype(np.float32))


def sample_boards(count: int, rng: np.random.Generator) -> dict[int, Boards]:
    """Each moment of many deals, by its number of empty cells. The play runs from sound to wild."""
    each, boards = np.arange(count), empty_boards(count, rng)
    wildness = np.exp(rng.normal(-1.2, 0.8, (count, 1)))
    moments = {}
    for empty in range(CELLS - 1, 0, -1):
        moments[empty], cards, cells = boards, draw(boards, 1, rng)[:, 0], boards.cells
        gains = np.concatenate(
            [
                Lines.of(boards.take(part)).crossed(cells[part])[:, each[: len(cards[part])], cards[part]].T
                for part in chunks(count)
            ]
        )
        boards = boards.placed(each, cards, cells[each, (gains + wildness * rng.gumbel(size=gains.shape)).argmax(1)])
    return moments


def look_one_move_on(boards: Boards, trained: dict[int, list[Array]], rng: np.random.Generator) -> Array:
    """The forecast of each board, from the best placing of a few cards as the network before judges it."""
    lines, cards, each = Lines.of(boards), draw(boards, CARDS_TRIED, rng), np.arange(len(boards.grids))[:, None]
    after = replies(boards, cards, CELLS_TRIED, trained)
    best = after[each, np.arange(CARDS_TRIED), after[..., MARGIN].argmax(2)]
    found: Array = best.mean(1)
    found[:, DOUBT] += best[..., MARGIN].var(1, ddof=1)
    # So few cards are a lucky or an unlucky sample, by an amount that the line means can tell.
    gains = lines.crossed(boards.cells).max(0)
    found[:, MARGIN] += (gains * lines.odds).sum(1) - gains[each, cards].mean(1)
    return found


def gradients(network: list[Array], features: Array, wanted: Array) -> list[Array]:
    *inputs, output = activations(network, features)
    by_cell = inputs.pop(2)
    error, found = (output - wanted) * STRESS / len(wanted), []
    for index in reversed(range(len(network))):
        found.append(np.vstack([inputs[index].T @ error, error.sum(0)]))
        if index == 2:
            error = np.tile(error @ network[index][:-1].T / len(features), (len(features), 1)) * (by_cell > 0)
        elif index:
            error = error @ network[index][:-1].T * (inputs[index] > 0)
    return found[::-1]


def fit(network: list[Array], features: Array, wanted: Array, epochs: int, rng: np.random.Generator) -> None:
    """Adam, at a rate that falls to nothing."""
    drifts, squares = [0 * layer for layer in network], [0 * layer for layer in network]
    steps = epochs * len(wanted) // BATCH
    for step in range(1, steps + 1):
        batch, rate = rng.integers(len(wanted), size=BATCH), RATE * min(step / 100, 1 - step / steps)
        slopes = gradients(network, features[batch].transpose(1, 0, 2).copy(), wanted[batch])
        for layer, slope, drift, square in zip(network, slopes, drifts, squares, strict=True):
            drift += 0.1 * (slope - drift) + 1e-20  # too small a number would slow the processor
            square += 0.01 * (slope**2 - square) + 1e-20
            layer -= rate * (drift / (np.sqrt(square) + 1e-8) + 0.02 * layer)


def train_networks(count: int, rng: np.random.Generator) -> list[Array]:
    """One network for each number of empty cells, from the last cell back, each taught by the one before."""
    trained: dict[int, list[Array]] = {}
    for empty, boards in sorted(sample_boards(count, rng).items()):
        sketches = [sketch(boards.take(part)) for part in chunks(count)]
        features = np.concatenate([found.features.transpose(1, 0, 2) for found in sketches])
        deeper = np.concatenate([look_one_move_on(boards.take(part), trained, rng) for part in chunks(count)])
        wanted = (deeper - np.concatenate([found.rough for found in sketches])) / UNITS
        if empty > 2:  # the same seat has the last cell as two cells later
            network = [layer.copy() for layer in trained[empty - 2]]
        else:
            shapes = zip((features.shape[-1], *WIDTHS), WIDTHS, strict=False)
            network = [rng.normal(0, wide**-0.5, (wide + 1, high)).astype(np.float32) for wide, high in shapes]
        held = count // 50
        fit(network, features[held:], wanted[held:], EPOCHS, rng)
        trained[empty] = network
        error = activations(network, features[:held].transpose(1, 0, 2))[-1] - wanted[:held]
        print(f"{empty} empty: spread {wanted.std(0).round(3)}, held-out error {error.std(0).round(3)}", flush=True)
    return [np.array(layers, np.float16) for layers in zip(*trained.values(), strict=True)]


def train_patience(count: int, rng: np.random.Generator) -> Array:
    """When to stop waiting: a toss is made if it gains more than it would by being kept for a later card."""
    table = np.zeros((len(SHARES), 3, CELLS))
    for empty, boards in sorted(sample_boards(count, rng).items()):
        card, earlier = np.hsplit(draw(boards, 2, rng), 2)
        placed = replies(boards, card, CELLS_TRIED)[:, 0, :, MARGIN].max(1)
        fresh = forecast(boards)[:, MARGIN] - placed
        fresh -= fresh.mean()  # the next card is no better on average
        for left, tossed in ((1, earlier), (2, earlier[:, :0])):
            to_crib = cribs(boards, np.hstack([tossed, card]))[0] - cribs(boards, tossed)[0]
            for shares, share in zip(table, SHARES, strict=True):
                tossing = fresh + share * to_crib + shares[left - 1, empty]
                shares[left, empty] = np.maximum(tossing, shares[left, max(empty - 2, 0)]).mean()
    return table.astype(np.float32)


def holding(boards: Boards, hands: Array) -> Boards:
    """These boards as the seat with these hands sees them."""
    unseen = boards.unseen.copy()
    unseen[np.arange(len(hands))[:, None], hands] = False
    return boards._replace(unseen=unseen)


def planned(boards: Boards, hands: Array, weights: Array, rng: np.random.Generator) -> tuple[Boards, Array, Array]:
    """The boards and the hands after the best of some promising moves with look-ahead, and the margins forecast."""
    seen, cells, each = holding(boards, hands), boards.cells, np.arange(len(hands))[:, None]
    gains = Lines.of(seen).crossed(cells)[:, each, hands].transpose(1, 2, 0)
    gains = gains - gains.max(2, keepdims=True) / 2  # or the best card would crowd out the rest
    tried = np.argsort(-rng.gumbel(gains, 0.2).reshape(len(hands), -1), 1)
    which, where = np.divmod(tried[:, :MOVES_TRIED], cells.shape[1])
    others = np.array([np.delete(np.arange(hands.shape[1]), index) for index in range(hands.shape[1])])
    cards, places, left = hands[each, which], cells[each, where], hands[each[..., None], others[which]]
    after = seen.placed(each, cards, places)
    margins = plan.kept(after, left.reshape(which.size, -1), weights) - forecast(after)[:, MARGIN]
    chosen = each[:, 0], margins.reshape(which.shape).argmax(1)
    return boards.placed(each[:, 0], cards[chosen], places[chosen]), left[chosen], margins.reshape(which.shape)[chosen]


def train_plans(count: int, rng: np.random.Generator) -> Array:
    """Least squares, from the last cells back, on deals that are played with the weights of the round before."""
    boards = empty_boards(count, rng)
    weights = np.zeros((CELLS, plan.features(boards.take(slice(1)), np.array([[0]])).shape[1]))
    for _ in range(ROUNDS):
        boards = empty_boards(count, rng)
        movers, waiting = np.hsplit(draw(boards, CELLS - 1, rng), 2)
        moments = [(boards, movers, waiting)]
        while len(moments) < CELLS - 2:
            boards, movers, waiting = moments[-1]
            after, left, _ = planned(boards, movers, weights, rng)
            moments.append((after, waiting, left))
        for boards, movers, waiting in reversed(moments):
            margins = planned(planned(boards, movers, weights, rng)[0], waiting, weights, rng)[2]
            seen = holding(boards, waiting)
            found, wanted = plan.features(seen, waiting), margins + forecast(seen)[:, MARGIN]
            empty = boards.cells.shape[1]
            # Drawn a little towards the weights of the same seat's next turn, since the margins are noisy.
            near, ridge = weights[empty - 2], RIDGE * np.diag(found.var(0) + 1e-3)
            weights[empty] = near + np.linalg.solve(found.T @ found + ridge, found.T @ (wanted - found @ near))
            print(f"{empty} empty: spread {wanted.std():.2f}, error {(wanted - found @ weights[empty]).std():.2f}")
    return weights.astype(np.float32)


def main() -> None:
    parts = ("lines", "networks", "patience", "plans")
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=parts, nargs="+", default=parts, help="the tables to rebuild (all)")
    parser.add_argument("--boards", type=int, default=BOARDS, help="for each network to learn from")
    parser.add_argument("--deals", type=int, default=DEALS, help="for the tosses and the plans to learn from")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    rngs = dict(zip(parts, np.random.default_rng(args.seed).spawn(len(parts)), strict=True))
    if "lines" in args.only:
        after, facts = build_lines()
        np.savez_compressed(FOLDER / "lines.npz", after=after, facts=facts)
    if "networks" in args.only:
        np.savez_compressed(FOLDER / "networks.npz", *train_networks(args.boards, rngs["networks"]))
    if "patience" in args.only:
        np.save(FOLDER / "patience.npy", train_patience(args.deals, rngs["patience"]))
    if "plans" in args.only:
        np.save(FOLDER / "plans.npy", train_plans(args.deals, rngs["plans"]))


if __name__ == "__main__":
    main()
