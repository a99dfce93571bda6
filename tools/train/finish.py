"""Rebuild retro_crib/players/classic/finish.npz: how play changes at the finish of a race. It builds on tables.npz.

    python -m tools.train.finish [--effort 1.0] [--seed 1]

pile_later, held_later [index, 3]   after a card: what its side pegs, whether the other pegs two, and who does so first
by_needs, by_stage, by_rest, by_shape, by_feature, by_unit     the network that judges a card; see finish_play.py
edge [dealer needs, pone needs]     what it adds to the dealer's chance that both sides play to the score
"""

import argparse
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from retro_crib.players.classic import board, finish_play, pegging, pegging_model
from retro_crib.players.classic.board import FINISH_LEADER_NEEDS, FINISH_TRAILER_NEEDS, Race
from retro_crib.players.classic.hands import PARTIAL_HANDS, hand_numbers
from retro_crib.players.classic.pegging import CARDS_IN_PLAY, Positions
from retro_crib.players.classic.tables import FINISH_FILE, TABLES, Array
from tools.train.classic_board import add_later_deals, deal_odds
from tools.train.classic_deals import BATCH, deal, pick, rounds, sound_toss, with_exploration
from tools.train.finish_deals import Deals, play_to_end, pone_results, pone_wins

NETWORK = (*finish_play.KEY_TABLES, "by_feature", "by_unit")
NAMES = ("pile_later", "held_later", *NETWORK, "edge")
EXPLORING = 0.1  # the share of cards laid at random while the model learns
STEPS = 5000  # Each step of the network's training is one race.
DEALS_A_STEP = 2500
UNITS = 32  # in the hidden layer
LEARNING_RATE = 0.02
QUIET_SHARE = 0.15  # Of the deals in which the choices seem to have made no difference, this share is learned from.


def futures(random: Generator) -> Iterator[tuple[Array, Array, Array]]:
    """Yield, for each card but the last of a batch of deals, its two table indices and what followed as [3, deal]."""
    dealt = deal(random)
    pone_kept, _ = sound_toss(dealt.pone, dealer=False)
    dealer_kept, _ = sound_toss(dealt.dealer, dealer=True)
    positions = Positions.of(hand_numbers(pone_kept), hand_numbers(dealer_kept), our_turn=True)
    steps = []
    scores = [(positions.we_pegged, positions.they_pegged)]
    for _ in range(CARDS_IN_PLAY):
        cards = pegging.candidates(positions)
        chances = with_exploration(pegging_model.card_chances(positions, cards), cards, EXPLORING)
        laid = cards.take(pick(random, cards, chances))
        steps.append((finish_play.table_indices(positions, laid), positions.our_turn, laid.points))
        positions = pegging.advance(positions, laid)
        scores.append((positions.we_pegged, positions.they_pegged))

    pegged = np.array(scores)  # [moment, role, deal]
    for moment, ((pile_index, held_index), pone_laid, points) in enumerate(steps[:-1]):
        since = pegged[moment + 1 :] - pegged[moment]
        own = np.where(pone_laid, since[:, 0], since[:, 1]) - points  # [later moment, deal]
        other = np.where(pone_laid, since[:, 1], since[:, 0])
        first_to_two = np.sign((other < 2).sum(0) - (own < 2).sum(0))
        yield pile_index, held_index, np.array([own[-1], 3 * (other[-1] >= 2), 2 * first_to_two]) / pegging_model.UNIT


def learn_future(random: Generator, name: str, size: int, batches: float, caution: int, precision: int) -> None:
    """Fit a table to what "pile_later" leaves unexplained. An entry that is seldom seen stays near 0."""
    sums = np.zeros((3, size))
    counts = np.zeros(size)
    for _ in rounds(batches, name):
        pile_index, held_index, followed = (np.concatenate(field, -1) for field in zip(*futures(random), strict=True))
        index = pile_index if name == "pile_later" else held_index
        np.add.at(counts, index, 1.0)
        for column_sums, unexplained in zip(sums, followed - TABLES["pile_later"][pile_index].T, strict=True):
            np.add.at(column_sums, index, unexplained)
    rounded = precision * (sums / (counts + caution) / precision).round()
    TABLES[name] = rounded.clip(-127, 127).T.astype(np.int8, order="C")


def learn_futures(random: Generator, batches: float) -> None:
    """Learn the piles first, and then what the cards held add to them."""
    pile_count = len(TABLES["pile_worth"])
    held_count = PARTIAL_HANDS * (int(TABLES["pile_shape"].max()) + 1)
    TABLES["pile_later"] = np.zeros((pile_count, 3), np.int8)
    learn_future(random, "pile_later", pile_count, batches * 0.4, caution=1, precision=1)
    learn_future(random, "held_later", held_count, batches * 0.6, caution=15, precision=2)


def finishing_races() -> list[Race]:
    """Return the pone's races that are at their finish, and not as good as decided."""
    needs = range(1, FINISH_TRAILER_NEEDS + 1)
    races = (Race(pone_need, dealer_need, dealer=False) for pone_need, dealer_need in product(needs, repeat=2))
    return [race for race in races if min(race.needs) <= FINISH_LEADER_NEEDS and 0.004 < race.chance() < 0.996]


class Choices(NamedTuple):
    """The choices of one turn in a batch of deals."""

    keys: Array  # [key, card]
    features: Array  # [card, feature]
    deal: Array  # [card]
    surprise: Array  # [card]: 1 if it was laid and otherwise 0, less the chance that it would be
    predicted: Array  # [deal]: how much better the network thought the card laid than the usual choice
    sign: Array  # [deal]: 1 where the pone chose, and -1 where the dealer did


class Examples(NamedTuple):
    keys: Array  # [key, card]
    features: Array  # [card, feature]
    errors: Array  # [card]: the slope of the squared error, by the network's output for the card


def explore(random: Generator, positions: Positions, race: Race, show_points: Array) -> tuple[Positions, list[Choices]]:
    """Play by the network, with some cards laid at random. Return the last positions and the choices on the way."""
    turns = []
    for _ in range(CARDS_IN_PLAY):
        cards = pegging.candidates(positions)
        counts = np.bincount(cards.row)
        has_choice = (counts > 1) & (positions.we_pegged < race.our_need) & (positions.they_pegged < race.their_need)
        judged = np.flatnonzero(has_choice[cards.row])
        chances = 1 / counts[cards.row]
        if not judged.size:
            positions = pegging.advance(positions, cards.take(pick(random, cards, chances)), race.needs)
            continue
        choices = cards.take(judged)
        keys, features = finish_play.network_inputs(
            positions, choices, race, np.where(positions.our_turn, *show_points)
        )
        output = finish_play.network_output(keys, features)
        by_network = pegging_model.chances_from_worths(finish_play.card_worths(output, features), choices)
        chances[judged] = with_exploration(by_network, choices, EXPLORING)
        picked = pick(random, cards, chances)
        surprise = (np.bincount(picked, minlength=len(chances)) - chances)[judged]
        predicted = np.bincount(choices.row, surprise * output, len(counts))
        turns.append(Choices(keys, features, choices.row, surprise, predicted, 2 * positions.our_turn - 1))
        positions = pegging.advance(positions, cards.take(picked), race.needs)
    return positions, turns


def examples_from(random: Generator, deals: Deals, race: Race) -> Examples:
    """Find how much better a deal goes with one card than with the usual choice.

    Each deal is played twice, and each result is measured against the other, which takes out the luck of the cards.
    """
    start = deals.after_tosses(race).twice()
    ends, turns = explore(random, start.positions, race, start.show_points)
    wins = pone_wins(race, start, ends.we_pegged, ends.they_pegged)
    advantage = 10 * (wins - np.roll(wins, len(wins) // 2))  # in tenths, as the network's output is
    weights = np.where(abs(advantage) > 1, 1, (random.random(len(wins)) < QUIET_SHARE) / QUIET_SHARE)
    parts = []
    for turn in turns:
        errors = ((turn.predicted - turn.sign * advantage) * weights)[turn.deal] * turn.surprise
        used = np.flatnonzero(errors)
        parts.append((turn.keys[:, used].T, turn.features[used], errors[used].astype(np.float32)))
    keys, features, errors = (np.concatenate(field) for field in zip(*parts, strict=True))
    return Examples(keys.T, features, errors / len(wins))


def gradients(examples: Examples) -> Iterator[Array]:
    """Yield the gradient of each table in `NETWORK`."""
    keys, features, errors = examples

    def summed_by_key(name: str, key: Array, by_card: Array) -> Array:
        places = key[:, None] * UNITS + np.arange(UNITS)
        return np.bincount(places.ravel(), by_card.ravel(), TABLES[name].size).reshape(-1, UNITS)

    units = finish_play.hidden_layer(keys, features)
    unit_errors = (errors[:, None] * TABLES["by_unit"][keys[0]] * (units > 0)).astype(float)
    for name, key in zip(finish_play.KEY_TABLES, keys, strict=True):
        yield summed_by_key(name, key, unit_errors)
    yield features.T @ unit_errors
    yield summed_by_key("by_unit", keys[0], errors[:, None] * units)


def initialise_network(random: Generator) -> None:
    needs_keys = 2 * finish_play.NEED_BANDS**2
    sizes_and_spreads = {
        "by_needs": (needs_keys, 0.1),
        "by_stage": (2 * 2 * 5 * finish_play.SHORTFALL_BANDS, 0.1),
        "by_rest": (PARTIAL_HANDS, 0.1),
        "by_shape": (int(TABLES["pile_shape"].max()) + 1, 0.1),
        "by_feature": (finish_play.FEATURES, 0.4),
        "by_unit": (needs_keys, 0),
    }
    for name, (size, spread) in sizes_and_spreads.items():
        TABLES[name] = random.normal(0, spread, (size, UNITS)).astype(np.float32)


def learn_network(random: Generator, steps: int) -> None:
    """Learn by self-play, with Adam at a rate that falls to 0. The shorter races are sharper, so they come oftener."""
    initialise_network(random)
    momenta = {name: 0 * TABLES[name] for name in NETWORK}
    squares = {name: 0 * TABLES[name] for name in NETWORK}
    races = finishing_races()
    batches = [Deals.of(random) for _ in range(10)]
    weights = np.array([(race.our_need * race.their_need) ** -0.7 for race in races])
    for step in rounds(steps, "network"):
        deals = batches[step % len(batches)].take(random.integers(BATCH, size=DEALS_A_STEP))
        race = races[random.choice(len(races), p=weights / weights.sum())]
        rate = LEARNING_RATE * min(step / 200, 1 - step / steps)
        for name, gradient in zip(NETWORK, gradients(examples_from(random, deals, race)), strict=True):
            momenta[name] += 0.1 * (gradient - momenta[name]) + 1e-20  # Too small a number would slow the processor.
            squares[name] += 0.003 * (gradient**2 - squares[name]) + 1e-20
            table_rate = 0.2 * rate if name == "by_unit" else rate
            TABLES[name] -= table_rate * (momenta[name] / (np.sqrt(squares[name]) + 1e-5) + 0.03 * TABLES[name])


def learn_edge(random: Generator, effort: float) -> None:
    """Every race meets the same deals and the same random numbers, so that the table is smooth."""
    deals = Deals.of(random).take(np.arange(min(round(BATCH * 0.6 * effort), BATCH)))
    seed = random.integers(1 << 30)
    usual_start = deals.after_tosses(None)
    usual_play = play_to_end(np.random.default_rng(seed), usual_start, None)
    edge = np.zeros(TABLES["wins"].shape)
    races = finishing_races()
    for index in rounds(len(races), "edge"):
        race = races[index]
        start = deals.after_tosses(race)
        play = play_to_end(np.random.default_rng(seed), start, race)
        pones_loss = pone_results(race, usual_start, usual_play) - pone_results(race, start, play)
        edge[race.their_need, race.our_need] = pones_loss.mean()
    add_later_deals(edge, deal_odds(random, 10).totals)
    TABLES["edge"] = edge.astype(np.float16)


def train(seed: int, effort: float) -> None:
    random = np.random.default_rng(seed)
    TABLES["edge"] = np.zeros(TABLES["wins"].shape)
    board.dealers_chances.cache_clear()
    learn_futures(random, 500 * effort)
    learn_network(random, max(round(STEPS * effort), 1))
    learn_edge(random, effort)


def main() -> None:
    parser = argparse.ArgumentParser(description="Rebuild the classic players' tables for the finish of a race.")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--effort", type=float, default=1.0, help="how much to play, against the shipped tables")
    args = parser.parse_args()
    train(args.seed, args.effort)
    np.savez_compressed(FINISH_FILE, **{name: TABLES[name] for name in NAMES})  # type: ignore[arg-type]


if __name__ == "__main__":
    main()
