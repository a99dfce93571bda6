"""Rebuild the grid players' tables in place. Each is learned from those before it, and from a seed."""

import argparse
from itertools import combinations_with_replacement
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from retro_crib.players.grid import plan
from retro_crib.players.grid.boards import Boards
from retro_crib.players.grid.features import MARGIN
from retro_crib.players.grid.lines import Lines
from retro_crib.players.grid.network import CELLS, forecast
from retro_crib.players.grid.tables import EMPTY, FOLDER, MEAN, NO_RANKS, NO_SUITS, OPEN_STATES, POINTS, Array
from retro_crib.rules.cards import DECK
from retro_crib.rules.counting import count_line, total
from retro_crib.rules.moves import SIDE
from tools.train.network import draw, empty_boards, train_network

NETWORK_ROUNDS = 1000
PLAN_DEALS = 1000
PLAN_ROUNDS = 2
MOVES_TRIED = 16  # at each turn with look-ahead
RIDGE = 40  # how strongly the plans' weights are drawn towards those of the next turn

State = tuple[str, tuple[int, ...]]  # "rank" or "suit", and those of the line's cards in order


def points_of(state: State) -> int:
    kind, held = state
    if kind == "suit":
        items = count_line([DECK[4 * place + suit] for place, suit in enumerate(held)])
        return total(item for item in items if item.kind == "flush")
    items = count_line([DECK[4 * (rank - 1) + place % 4] for place, rank in enumerate(held)])
    return total(item for item in items if item.kind != "flush")


def all_states() -> list[State]:
    """Return every state of a line, the shortest first."""
    states: list[State] = []
    for size in range(SIDE + 1):
        for ranks in combinations_with_replacement(range(1, 14), size):
            is_five_of_a_kind = size == SIDE and len(set(ranks)) == 1
            if not is_five_of_a_kind:
                states.append(("rank", ranks))
        states += [("suit", suits) for suits in combinations_with_replacement(range(4), size)]
    return states


def build_lines() -> tuple[Array, Array]:
    """Return [state, card], the state that each card leads to, and [state, fact], what each state is worth."""
    states = all_states()
    numbers = {state: index for index, state in enumerate(states)}
    assert numbers["rank", ()] == NO_RANKS
    assert numbers["suit", ()] == NO_SUITS
    assert numbers["rank", (1, 1, 1, 1, 2)] == OPEN_STATES
    after = np.repeat(np.arange(len(states), dtype=np.int16)[:, None], EMPTY + 1, 1)
    facts = np.zeros((len(states), 5))
    for index, (kind, held) in reversed(list(enumerate(states))):
        points = points_of((kind, held))
        if len(held) == SIDE:
            facts[index, [POINTS, MEAN]] = points
            continue
        values = [card.rank if kind == "rank" else card.suit for card in DECK]
        after[index, :EMPTY] = [numbers.get((kind, tuple(sorted((*held, value)))), index) for value in values]
        odds = np.array([1 - held.count(value) / values.count(value) for value in values]) / (EMPTY - len(held))
        _, means, variances, upsides, downsides = facts[after[index, :EMPTY]].T  # each by the next card
        mean = odds @ means
        variance = odds @ (variances + (means - mean) ** 2)
        upside = odds @ np.maximum.outer(means + upsides, means + upsides) @ odds - mean
        downside = mean - odds @ np.minimum.outer(means - downsides, means - downsides) @ odds
        facts[index] = [points, mean, variance, upside, downside]
    return after, facts.astype(np.float32)


class Turn(NamedTuple):
    """A batch of deals with look-ahead, at one turn."""

    boards: Boards
    movers_hands: Array  # [board, card]
    other_hands: Array


def as_seen_with(boards: Boards, hands: Array) -> Boards:
    """Return the boards as the seat with these hands sees them."""
    unseen = boards.unseen.copy()
    unseen[np.arange(len(hands))[:, None], hands] = False
    return boards._replace(unseen=unseen)


def play_turn(turn: Turn, weights: Array, rng: Generator) -> tuple[Turn, Array]:
    """Make the best of some promising moves. Return the next turn, and the margin that each mover forecasts."""
    hands = turn.movers_hands
    board_count, hand_size = hands.shape
    seen = as_seen_with(turn.boards, hands)
    empty_cells = turn.boards.empty_cells
    each = np.arange(board_count)[:, None]
    gains = Lines.of(seen).cell_gains(empty_cells)[:, each, hands].transpose(1, 2, 0)  # [board, card, cell]
    gains = gains - gains.max(2, keepdims=True) / 2  # Otherwise the best card would crowd out the rest.
    tried = np.argsort(-rng.gumbel(gains, 0.2).reshape(board_count, -1), 1)[:, :MOVES_TRIED]
    card_index, cell_index = np.divmod(tried, empty_cells.shape[1])  # [board, move], as are the next two
    cards = hands[each, card_index]
    cells = empty_cells[each, cell_index]
    other_places = np.array([np.delete(np.arange(hand_size), place) for place in range(hand_size)])
    hands_left = hands[each[..., None], other_places[card_index]]  # [board, move, card]

    after = seen.after_placing(each, cards, cells)
    margins = plan.hand_values(after, hands_left.reshape(cards.size, -1), weights) - forecast(after)[:, MARGIN]
    margins = margins.reshape(cards.shape)
    best = (each[:, 0], margins.argmax(1))
    boards = turn.boards.after_placing(each[:, 0], cards[best], cells[best])
    return Turn(boards, turn.other_hands, hands_left[best]), margins[best]


def fit_turn(turn: Turn, weights: Array, rng: Generator) -> None:
    """Fit the weights for this many empty cells to what the waiting seat forecasts at its next move."""
    next_turn, _ = play_turn(turn, weights, rng)
    _, margins = play_turn(next_turn, weights, rng)
    seen = as_seen_with(turn.boards, turn.other_hands)
    features = plan.features(seen, turn.other_hands)
    targets = margins + forecast(seen)[:, MARGIN]
    empty = turn.boards.empty_cells.shape[1]
    # The margins are noisy, so the weights are drawn a little towards those of the same seat's next turn.
    prior = weights[empty - 2]
    ridge = RIDGE * np.diag(features.var(0) + 1e-3)
    weights[empty] = prior + np.linalg.solve(features.T @ features + ridge, features.T @ (targets - features @ prior))
    print(f"{empty} empty: spread {targets.std():.2f}, error {(targets - features @ weights[empty]).std():.2f}")


def train_plans(count: int, rng: Generator) -> Array:
    """Fit by least squares, from the last cells back, on deals that are played with the weights of the round before."""
    sample = empty_boards(count, rng).take(slice(1))
    feature_count = plan.features(sample, np.array([[0]])).shape[1]
    weights = np.zeros((CELLS, feature_count))
    for _ in range(PLAN_ROUNDS):
        boards = empty_boards(count, rng)
        turns = [Turn(boards, *np.hsplit(draw(boards, CELLS - 1, rng), 2))]
        while len(turns) < CELLS - 2:
            next_turn, _ = play_turn(turns[-1], weights, rng)
            turns.append(next_turn)
        for turn in reversed(turns):
            fit_turn(turn, weights, rng)
    return weights.astype(np.float32)


def main() -> None:
    parts = ("lines", "network", "plans")
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=parts, nargs="+", default=parts, help="the tables to rebuild (all)")
    parser.add_argument("--rounds", type=int, default=NETWORK_ROUNDS, help="of self-play, for the network")
    parser.add_argument("--deals", type=int, default=PLAN_DEALS, help="for the plans to learn from")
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
