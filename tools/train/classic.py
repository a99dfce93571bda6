"""Rebuild retro_crib/players/classic/tables.npz from the rules and from seeded self-play.

    python -m tools.train.classic [--effort 1.0] [--seed 1] [--out FILE]

A role is 0 for the pone and 1 for the dealer; hands are numbered as in hands.py.

rank_points [hand, starter's rank]      fifteens, pairs and runs
pile_after, pile_points [pile, rank]    the pile that a card makes, and what it pegs
pile_count, pile_shape [pile]           its count; and a number for its count and last two cards
pile_worth, held_worth                  the model of the play; see pegging_model.table_indices
keeps, tosses [role, hand]              how often each four cards are kept, and each two tossed
flushes [cards seen]                    how often a hand is a flush when that many of its cards are of one suit
keep_worth, crib_worth [role, hand]     the mean hand with its gain in the play; the mean crib for a toss
pegged [role, hand, ours, theirs]       how many of the trials of a hand pegged these points
first [role, hand, ours, theirs]        when both sides peg at least this many plus one, how often of 255 ours did first
wins, margin [dealer needs, pone needs] before a deal, the dealer's chance of winning and mean final margin
"""

import argparse
from math import comb
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from tqdm import tqdm

from retro_crib.players.classic import pegging, pegging_model
from retro_crib.players.classic.counting import JACK_RANK
from retro_crib.players.classic.finish_toss import TOSS_NOISE
from retro_crib.players.classic.hands import (
    COPIES,
    FOURS,
    HAND_RANKS,
    HANDS,
    PARTIAL_HANDS,
    TWOS,
    hand_numbers,
    share_still_possible,
    suit_of,
)
from retro_crib.players.classic.pegging import CARDS_IN_PLAY, Positions
from retro_crib.players.classic.tables import FILE, TABLES, Array
from tools.train.classic_board import deal_odds, solve_board
from tools.train.classic_counts import build_counts, build_piles, cards_of
from tools.train.classic_deals import BATCH, deal, peg, pick, rounds, sound_toss, with_exploration

PEGS = 16  # The table of pegging counts anything more as 15.
LONGEST_RACE = 6  # the most points for which it is kept who pegs them first
EXPLORING = 0.06  # the share of cards laid at random while the model learns
WAYS = np.array([comb(4, copies) for copies in range(5)])[COPIES].prod(1)  # [hand]: the sets of cards that it covers


def build_worths() -> None:
    """Work out the means that the sound toss adds up, from the other tables as they stand."""
    mean_points = (TABLES["rank_points"] * (4 - COPIES)).sum(1) / 48 + COPIES[:, JACK_RANK] / 4  # [hand]
    pegged = TABLES["pegged"]
    leads = np.subtract.outer(np.arange(PEGS), np.arange(PEGS))
    mean_lead = (pegged * leads).sum((2, 3)) / pegged.sum((2, 3)).clip(1)  # [role, hand]
    TABLES["keep_worth"] = (mean_points + mean_lead).astype(np.float32)
    crib_worth = np.zeros((2, len(HANDS)), np.float32)
    for toss in TWOS.tolist():
        # [role, the other role's toss]
        weights = TABLES["tosses"][::-1, TWOS] * share_still_possible(TWOS, cards_of(HANDS[toss]))
        cribs = hand_numbers(4 * HAND_RANKS[TWOS, :2], toss)
        crib_worth[:, toss] = weights @ mean_points[cribs] / weights.sum(1)
    TABLES["crib_worth"] = crib_worth


def shares_of(counts: Array, hands: Array) -> Array:
    """Turn the counts [role, hand] into shares, with a little added so that none of these hands is ruled out."""
    shares = counts / counts.sum(1, keepdims=True)
    shares[:, hands] += 0.02 * WAYS[hands] / WAYS[hands].sum()
    normalised: Array = (shares / shares.sum(1, keepdims=True)).astype(np.float32)
    return normalised


def learn_tosses(random: Generator, batches: float) -> list[Array]:
    """Count what is kept and tossed. Return the hands that were kept, as [role, deal] for each batch."""
    kept_batches = []
    keeps = np.zeros((2, len(HANDS)))
    tosses = np.zeros((2, len(HANDS)))
    one_suit = np.zeros(5)  # by the cards seen: in how many hands they were all of one suit
    for _ in rounds(batches, "tosses"):
        cards = deal(random)
        hands = []
        for role, sixes in enumerate((cards.pone, cards.dealer)):
            kept, tossed = sound_toss(sixes, bool(role), random.gumbel(0, TOSS_NOISE, (BATCH, 15)))
            hands.append(hand_numbers(kept).astype(np.int16))
            keeps[role] += np.bincount(hand_numbers(kept), minlength=len(HANDS))
            tosses[role] += np.bincount(hand_numbers(tossed), minlength=len(HANDS))
            suits = random.permuted(suit_of(kept), axis=1)
            one_suit += [(suits[:, :seen] == suits[:, :1]).all(1).sum() for seen in range(5)]
        kept_batches.append(np.array(hands))
    TABLES["keeps"] = shares_of(keeps, FOURS)
    TABLES["tosses"] = shares_of(tosses, TWOS)
    TABLES["flushes"] = one_suit[4] / one_suit
    return kept_batches


class Step(NamedTuple):
    """One card of each deal in a batch. A lead is the pone's."""

    pile_index: Array
    held_index: Array
    sign: Array  # 1 where the pone laid it, and -1 where the dealer did
    lead: Array  # with this card's points
    lead_given_up: Array  # by laying this card in place of the model's usual ones


def examples_of_play(random: Generator, pone_hands: Array, dealer_hands: Array) -> tuple[Array, Array, Array]:
    """Return, for each card laid but the last, its two indices in the model and what its side went on to gain."""
    positions = Positions.of(pone_hands, dealer_hands, our_turn=True)
    steps = []
    for _ in range(CARDS_IN_PLAY):
        cards = pegging.candidates(positions)
        chances = pegging_model.card_chances(positions, cards)
        worths = pegging_model.card_worths(positions, cards)
        picked = pick(random, cards, with_exploration(chances, cards, EXPLORING))
        given_up = np.bincount(cards.row, chances * worths) - worths[picked]
        laid = cards.take(picked)
        sign = np.where(positions.our_turn, 1, -1)
        lead = positions.we_pegged - positions.they_pegged + sign * laid.points
        steps.append(Step(*pegging_model.table_indices(positions, laid), sign, lead, sign * given_up))
        positions = pegging.advance(positions, laid)

    final_lead = (positions.we_pegged - positions.they_pegged).astype(float)
    examples = []
    for step in reversed(steps[:-1]):
        examples.append((step.pile_index, step.held_index, step.sign * (final_lead - step.lead)))
        final_lead = final_lead + step.lead_given_up  # so that exploring does not count against the earlier cards
    pile_indices, held_indices, gains = (np.concatenate(field) for field in zip(*examples, strict=True))
    return pile_indices, held_indices, gains


class RunningMeans:
    """The mean of each entry of a table. An entry that has seldom been seen stays near 0."""

    def __init__(self, size: int, caution: int) -> None:
        self.sums = np.zeros(size)
        self.counts = np.zeros(size)
        self.caution = caution

    def fade(self, factor: float) -> None:
        self.sums *= factor
        self.counts *= factor

    def add(self, indices: Array, values: Array) -> None:
        np.add.at(self.sums, indices, values)
        np.add.at(self.counts, indices, 1.0)

    def table(self) -> Array:
        return (self.sums / (self.counts + self.caution)).round().clip(-127, 127).astype(np.int8)


def learn_pegging(random: Generator, kept_batches: list[Array], round_lengths: list[int]) -> None:
    """Improve the model by policy iteration: play some batches, fit it to what came of each card, and play again."""
    piles = RunningMeans(TABLES["pile_worth"].size, caution=3)
    held = RunningMeans(TABLES["held_worth"].size, caution=20)
    for batches in tqdm(round_lengths, "the play", leave=False):
        piles.fade(0.6)  # Older play was worse.
        held.fade(0.6)
        for _ in range(batches):
            hands = kept_batches[random.integers(len(kept_batches))]
            pile_indices, held_indices, gains = examples_of_play(random, *hands)
            gains /= pegging_model.UNIT
            piles.add(pile_indices, gains)
            held.add(held_indices, gains - TABLES["pile_worth"][pile_indices])
        TABLES["pile_worth"] = piles.table()
        TABLES["held_worth"] = held.table()


def first_to_peg(pegged: Array) -> Array:
    """Return a hand's part of the table "first", given its running points [card, ours or theirs, deal]."""
    cards_before = (pegged[:, :, None] <= np.arange(LONGEST_RACE)[:, None]).sum(0, dtype=np.int8)  # [side, need, deal]
    ours = cards_before[0][:, None]
    theirs = cards_before[1][None]
    both_reach = (ours < CARDS_IN_PLAY) & (theirs < CARDS_IN_PLAY)
    we_are_first = both_reach & (ours < theirs)
    out_of_255: Array = np.round(255 * (we_are_first.sum(2) + 1) / (both_reach.sum(2) + 2))
    return out_of_255


def try_hands(random: Generator, trials: int) -> None:
    """Peg every hand in both roles against the hands that the other side keeps."""
    results = np.zeros((2, len(HANDS), PEGS, PEGS), np.uint16)
    first = np.zeros((2, len(HANDS), LONGEST_RACE, LONGEST_RACE), np.uint8)
    for hand in tqdm(FOURS.tolist(), "hands", leave=False, mininterval=5):
        for role in (0, 1):
            weights = TABLES["keeps"][1 - role, FOURS] * share_still_possible(FOURS, cards_of(HANDS[hand]))
            cumulative = np.cumsum(weights)
            others = FOURS[np.searchsorted(cumulative, cumulative[-1] * (np.arange(trials) + 0.5) / trials)]
            pegged = peg(random, others, hand)[:, ::-1] if role else peg(random, hand, others)
            ours, theirs = pegged[-1].clip(0, PEGS - 1).astype(int)
            results[role, hand] = np.bincount(ours * PEGS + theirs, minlength=PEGS**2).reshape(PEGS, PEGS)
            first[role, hand] = first_to_peg(pegged)
    TABLES["pegged"] = results
    TABLES["first"] = first


def train(seed: int, effort: float) -> None:
    random = np.random.default_rng(seed)
    build_counts()
    build_piles()
    TABLES["pile_worth"] = np.zeros(5 * len(TABLES["pile_count"]), np.int8)
    TABLES["held_worth"] = np.zeros(3 * PARTIAL_HANDS * (int(TABLES["pile_shape"].max()) + 1), np.int8)
    TABLES["pegged"] = np.zeros((2, len(HANDS), PEGS, PEGS), np.uint16)
    TABLES["tosses"] = np.array([WAYS, WAYS])
    # Tosses depend on the play and the play on tosses, so a rough round comes before the fine one.
    for share in (0.15 * effort, effort):
        for batches in (10, 150):
            build_worths()
            kept_batches = learn_tosses(random, batches * share)
        learn_pegging(random, kept_batches, [max(round(length * share), 1) for length in range(20, 140, 10)])
        try_hands(random, min(max(round(5000 * share), 10), 60_000))
    build_worths()
    solve_board(deal_odds(random, 400 * effort))


def main() -> None:
    parser = argparse.ArgumentParser(description="Rebuild the classic players' tables.")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--effort", type=float, default=1.0, help="how much to play, against the shipped tables")
    parser.add_argument("--out", type=Path, default=FILE)
    args = parser.parse_args()
    train(args.seed, args.effort)
    np.savez_compressed(args.out, **TABLES)  # type: ignore[arg-type]  # no table is named allow_pickle


if __name__ == "__main__":
    main()
