"""Rebuild the grid players' tables in place. Each is learned from those before it, and from a seed."""

import argparse
from itertools import combinations_with_replacement

import numpy as np

from retro_crib.players.grid import plan
from retro_crib.players.grid.lines import EMPTY, FOLDER, NO_RANKS, NO_SUITS, OPEN_STATES, Array, Boards, Lines
from retro_crib.players.grid.network import MARGIN, forecast
from retro_crib.rules.cards import DECK
from retro_crib.rules.counting import count_line, total
from retro_crib.rules.moves import SIDE
from tools.train.network import CELLS, draw, empty_boards, train_network

MOVES_TRIED, ROUNDS, RIDGE = 16, 2, 40  # for the plans
NETWORK_ROUNDS, DEALS = 1000, 1000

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
    assert number["rank", (1, 1, 1, 1, 2)] == OPEN_STATES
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
    parts = ("lines", "network", "plans")
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=parts, nargs="+", default=parts, help="the tables to rebuild (all)")
    parser.add_argument("--rounds", type=int, default=NETWORK_ROUNDS, help="of self-play, for the network")
    parser.add_argument("--deals", type=int, default=DEALS, help="for the plans to learn from")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    rngs = dict(zip(parts, np.random.default_rng(args.seed).spawn(len(parts)), strict=True))
    if "lines" in args.only:
        after, facts = build_lines()
        np.savez_compressed(FOLDER / "lines.npz", after=after, facts=facts)
    if "network" in args.only:
        network = train_network(args.rounds, rngs["network"])
        np.savez_compressed(FOLDER / "network.npz", *(part.astype(np.float16) for part in network))
    if "plans" in args.only:
        np.save(FOLDER / "plans.npy", train_plans(args.deals, rngs["plans"]))


if __name__ == "__main__":
    main()
