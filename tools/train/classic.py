"""Rebuild retro_crib/players/classic/tables.npz from the rules and from seeded self-play.

    python -m tools.train.classic [--effort 1.0] [--seed 1] [--out FILE]

A role is 0 for the pone and 1 for the dealer; hands are numbered as in hands.py.

rank_points [hand, starter's rank]      fifteens, pairs and runs
pile_after, pile_points [pile, rank]    the pile that a card makes, and what it pegs
pile_count, pile_shape [pile]           its count; and a number for its count and last two cards
pile_worth, held_worth                  the model of the play; see pegging.cells
keeps, tosses [role, hand]              how often each four cards are kept, and each two tossed
flushes [cards seen]                    how often a hand is a flush when that many of its cards are of one suit
keep_worth, crib_worth [role, hand]     the mean hand with its gain in the play; the mean crib for a toss
pegged [role, hand, ours, theirs]       how many of the trials of a hand pegged these points
first [role, hand, ours, theirs]        when both sides peg at least this many plus one, how often of 255 ours did first
wins, margin [dealer needs, pone needs] before a deal, the dealer's chance of winning and mean final margin
"""

import argparse
from collections.abc import Iterator
from math import comb
from pathlib import Path

import numpy as np
from tqdm import tqdm

from retro_crib.players.classic import pegging
from retro_crib.players.classic.counting import FIRST_JACK, bulk_points
from retro_crib.players.classic.finish import WHIM
from retro_crib.players.classic.hands import (
    COPIES,
    FOURS,
    HANDS,
    KEPT,
    MEMBERS,
    PIPS,
    PLUS,
    RANKS,
    TOSSED,
    TWOS,
    numbers,
    rank_of,
    still_there,
    suit_of,
)
from retro_crib.players.classic.pegging import Lays, Plays
from retro_crib.players.classic.tables import FILE, TABLES, Array
from retro_crib.players.classic.toss import toss_worths
from retro_crib.rules.cards import DECK, Cards
from retro_crib.rules.counting import LIMIT, count_line, count_play, total
from retro_crib.rules.settings import LONGEST

Tail = tuple[int, ...]
Random = np.random.Generator

BATCH = 20_000  # deals; small enough for the processor's cache
PEGS = 16  # the table of pegging counts anything more as 15
RACE = 6  # the most points for which it is kept who pegs them first
MOST = 96  # more than a side can make in a deal
EXPLORING = 0.06  # the share of cards laid at random while the model learns
WAYS = np.array([comb(4, copies) for copies in range(5)])[COPIES].prod(1)  # the sets of cards that each hand stands for


def cards_of(ranks: Tail) -> Cards:
    return tuple(DECK[4 * rank + ranks[:place].count(rank)] for place, rank in enumerate(ranks))


def points_for(ranks: Tail, *, play: bool) -> int:
    """Without flushes, and in the play without what depends on the count."""
    if max(map(ranks.count, ranks)) > 4:
        return 0
    kinds = ("pair", "run") if play else ("pair", "run", "fifteen")
    return total(item for item in (count_play if play else count_line)(cards_of(ranks)) if item.kind in kinds)


def build_counts() -> None:
    table = np.zeros((len(HANDS), RANKS), np.int8)
    table[FOURS] = [[points_for((*HANDS[hand], rank), play=False) for rank in range(RANKS)] for hand in FOURS]
    TABLES["rank_points"] = table


def live_tail(ranks: Tail, room: int) -> Tail:
    """The last cards of a count that can still be part of a pair or a run."""
    gaps = set(range(min(ranks), max(ranks))) - set(ranks)
    different = len(set(ranks))
    if different == 1 or (different == len(ranks) and sum(min(rank + 1, 10) for rank in gaps) <= room):
        return ranks[-4:] if different == 1 else ranks
    return live_tail(ranks[1:], room)


def build_piles() -> None:
    piles: list[tuple[int, Tail]] = [(0, ())]
    known, steps = {piles[0]: 0}, []
    for count, tail in piles:
        for rank in range(RANKS):
            new = count + int(PIPS[rank])
            if new > LIMIT:
                steps.append((0, 0))
                continue
            pile = new, live_tail((*tail, rank), LIMIT - new)
            if known.setdefault(pile, len(piles)) == len(piles):
                piles.append(pile)
            steps.append((known[pile], points_for((*tail, rank), play=True) + 2 * (new in (15, LIMIT))))
    after, points = np.array(steps).reshape(-1, RANKS, 2).transpose(2, 0, 1)
    shapes = kinds_of(np.array([shape_of(count, tail) for count, tail in piles]))
    # Piles that no further cards can tell apart become one.
    kinds = kinds_of(np.column_stack([shapes, points]))
    while (finer := kinds_of(np.column_stack([kinds, kinds[after]]))).max() > kinds.max():
        kinds = finer
    examples = np.unique(kinds, return_index=True)[1]
    TABLES["pile_after"] = kinds[after[examples]].astype(np.uint16)
    TABLES["pile_points"] = points[examples].astype(np.int8)
    TABLES["pile_count"] = np.array([piles[pile][0] for pile in examples], np.int8)
    TABLES["pile_shape"] = shapes[examples].astype(np.int16)


def shape_of(count: int, tail: Tail) -> tuple[int, int, int]:
    step = tail[-1] - tail[-2] if len(tail) > 1 else RANKS
    return count, tail[-1] if tail else 0, step if abs(step) <= 2 else RANKS


def kinds_of(rows: Array) -> Array:
    return np.unique(rows, axis=0, return_inverse=True)[1].ravel()


def deal(random: Random) -> tuple[Array, Array, Array]:
    """The pone's cards, the dealer's and the starter, for a batch of deals."""
    decks, rows = np.tile(np.arange(52, dtype=np.int8), (BATCH, 1)), np.arange(BATCH)
    for place in range(13):
        drawn = random.integers(place, 52, BATCH)
        decks[rows, place], decks[rows, drawn] = decks[rows, drawn], decks[rows, place]
    return decks[:, :6], decks[:, 6:12], decks[:, 12]


def sound_toss(sixes: Array, dealer: bool, whims: Array | float = 0.0) -> tuple[Array, Array]:
    """The cards kept and the cards tossed. The whims are added to the worths."""
    sixes = np.sort(sixes)  # so that a tie does not go by the order of the deal
    best = (toss_worths(sixes, dealer) + whims).argmax(-1)
    return np.take_along_axis(sixes, KEPT[best], -1), np.take_along_axis(sixes, TOSSED[best], -1)


def rounds(count: float, what: str) -> Iterator[int]:
    return iter(tqdm(range(max(round(count), 1)), what, leave=False, mininterval=5))


def build_worths() -> None:
    """The means that the sound toss adds up, as the other tables now stand."""
    means = (TABLES["rank_points"] * (4 - COPIES)).sum(1) / 48 + COPIES[:, rank_of(FIRST_JACK)] / 4
    gain = np.subtract.outer(np.arange(PEGS), np.arange(PEGS))
    pegged = TABLES["pegged"]
    TABLES["keep_worth"] = (means + (pegged * gain).sum((2, 3)) / pegged.sum((2, 3)).clip(1)).astype(np.float32)
    cribs = np.zeros((2, len(HANDS)), np.float32)
    for toss in TWOS.tolist():
        chances = TABLES["tosses"][::-1, TWOS] * still_there(TWOS, cards_of(HANDS[toss]))
        cribs[:, toss] = chances @ means[numbers(4 * MEMBERS[TWOS, :2], toss)] / chances.sum(1)
    TABLES["crib_worth"] = cribs


def learn_tosses(random: Random, batches: float) -> list[Array]:
    """Count what is kept and tossed, and return the hands kept: for each batch, the pone's and the dealer's."""
    kept, seen, suited = [], np.zeros((2, 2, len(HANDS))), np.zeros(5)
    for _ in rounds(batches, "tosses"):
        hands = []
        for role, sixes in enumerate(deal(random)[:2]):
            fours, twos = sound_toss(sixes, bool(role), random.gumbel(0, WHIM, (BATCH, 15)))
            hands.append(numbers(fours).astype(np.int16))
            seen[:, role] += [np.bincount(numbers(cards), minlength=len(HANDS)) for cards in (fours, twos)]
            suits = random.permuted(suit_of(fours), axis=1)
            suited += [(suits[:, :shown] == suits[:, :1]).all(1).sum() for shown in range(5)]
        kept.append(np.array(hands))
    for name, counts, hands_of_size in zip(("keeps", "tosses"), seen, (FOURS, TWOS), strict=True):
        shares = counts / counts.sum(1, keepdims=True)
        shares[:, hands_of_size] += 0.02 * WAYS[hands_of_size] / WAYS[hands_of_size].sum()  # nothing is ruled out
        TABLES[name] = (shares / shares.sum(1, keepdims=True)).astype(np.float32)
    TABLES["flushes"] = suited[4] / suited
    return kept


def pick(random: Random, laid: Lays, chances: Array) -> Array:
    """One card for each row, by its index in `laid`."""
    return pegging.pick(chances, random.uniform(1e-6, 1 - 1e-6, laid.row[-1] + 1))


def peg(random: Random, pones: Array | int, dealers: Array | int) -> Array:
    """The model against itself: the points of each role after each card, by card, role and deal."""
    plays, trail = Plays.of(pones, dealers, True), []
    for _ in range(8):
        laid = pegging.lays(plays)
        plays = pegging.advance(plays, laid.only(pick(random, laid, pegging.habits(plays, laid))))
        trail.append((plays.ours, plays.theirs))
    return np.array(trail)


def examples_of_play(random: Random, pones: Array, dealers: Array) -> tuple[Array, Array, Array]:
    """For each card laid but the last: its two cells of the model, and what its side went on to gain."""
    plays, steps = Plays.of(pones, dealers, True), []
    for _ in range(8):
        laid = pegging.lays(plays)
        habits, worth = pegging.habits(plays, laid), pegging.worth(plays, laid)
        picked = pick(random, laid, (1 - EXPLORING) * habits + EXPLORING / np.bincount(laid.row)[laid.row])
        slip = np.bincount(laid.row, habits * worth) - worth[picked]  # given back, so that exploring misleads no one
        laid, sign = laid.only(picked), np.where(plays.our_turn, 1, -1)
        steps.append((pegging.cells(plays, laid), sign, plays.ours - plays.theirs + sign * laid.points, sign * slip))
        plays = pegging.advance(plays, laid)
    final, taught = (plays.ours - plays.theirs).astype(float), []
    for (pile, held), sign, so_far, slip in reversed(steps[:-1]):
        taught.append((pile, held, sign * (final - so_far)))
        final = final + slip
    piles, helds, gains = (np.concatenate(part) for part in zip(*taught, strict=True))
    return piles, helds, gains


def learn_pegging(random: Random, kept: list[Array], lengths: list[int]) -> None:
    """Policy iteration: play some batches, fit the model to what came of each card, and play again."""
    sums, counts = (np.zeros((2, max(TABLES["held_worth"].size, TABLES["pile_worth"].size))) for _ in range(2))
    pile_size, held_size = TABLES["pile_worth"].size, TABLES["held_worth"].size
    for length in tqdm(lengths, "the play", leave=False):
        sums, counts = 0.6 * sums, 0.6 * counts  # older play was worse
        for _ in range(length):
            piles, helds, gains = examples_of_play(random, *kept[random.integers(len(kept))])
            gains /= pegging.UNIT
            for table, cells, values in ((0, piles, gains), (1, helds, gains - TABLES["pile_worth"][piles])):
                np.add.at(sums[table], cells, values)
                np.add.at(counts[table], cells, 1.0)
        # A cell that has seldom been seen stays near nothing.
        means = (sums / (counts + [[3], [20]])).round().clip(-127, 127).astype(np.int8)
        TABLES["pile_worth"], TABLES["held_worth"] = means[0, :pile_size], means[1, :held_size]


def try_hands(random: Random, trials: int) -> None:
    """Peg every hand in both roles against the hands that the other side keeps."""
    pegged = np.zeros((2, len(HANDS), PEGS, PEGS), np.uint16)
    first = np.zeros((2, len(HANDS), RACE, RACE), np.uint8)
    for hand in tqdm(FOURS.tolist(), "hands", leave=False, mininterval=5):
        for role in (0, 1):
            shares = np.cumsum(TABLES["keeps"][1 - role, FOURS] * still_there(FOURS, cards_of(HANDS[hand])))
            others = FOURS[np.searchsorted(shares, shares[-1] * (np.arange(trials) + 0.5) / trials)]
            trail = peg(random, others, hand)[:, ::-1] if role else peg(random, hand, others)
            ours, theirs = trail[-1].clip(0, PEGS - 1).astype(int)
            pegged[role, hand] = np.bincount(ours * PEGS + theirs, minlength=PEGS**2).reshape(PEGS, PEGS)
            cards_until = (trail[:, :, None] <= np.arange(RACE)[:, None]).sum(0, dtype=np.int8)
            we, they = cards_until[0][:, None], cards_until[1][None]
            both = (we < 8) & (they < 8)
            first[role, hand] = np.round(255 * ((both & (we < they)).sum(2) + 1) / (both.sum(2) + 2))
    TABLES["pegged"], TABLES["first"] = pegged, first


def whole_deals(random: Random, batches: float) -> tuple[Array, Array]:
    """How deals go between sound players.

    First, the chance of each pair of totals, [dealer, pone]. Second, by [role, n, m], the chance that a role
    reaches n points in the deal, and that the other has m at that moment.
    """
    totals, passes = np.zeros(MOST * MOST), np.zeros((2, MOST * MOST))
    for _ in rounds(batches, "deals"):
        *sixes, starters = deal(random)
        (pone, given), (dealer, own) = sound_toss(sixes[0], False), sound_toss(sixes[1], True)
        none, heels = np.zeros(BATCH, int), 2 * (rank_of(starters) == rank_of(FIRST_JACK))
        trail = [np.array([none, none]), np.array([none, heels])]
        trail += list(trail[-1] + peg(random, numbers(pone), numbers(dealer)))
        trail.append(trail[-1] + [bulk_points(pone, starters), none])
        crib = bulk_points(np.hstack([given, own]), starters, crib=True)
        trail.append(trail[-1] + [none, bulk_points(dealer, starters) + crib])
        totals += np.bincount(trail[-1][1] * MOST + trail[-1][0], minlength=MOST**2)
        for role in (0, 1):
            own_points, others = np.array(trail)[:, role], np.array(trail)[1:, 1 - role]
            for sign, points in ((1, own_points[:-1]), (-1, own_points[1:])):
                passes[role] += sign * np.bincount(((points + 1) * MOST + others).ravel(), minlength=MOST**2)
    return totals.reshape(MOST, MOST) / totals.sum(), passes.reshape(2, MOST, MOST).cumsum(1) / totals.sum()


def work_back(values: Array, totals: Array) -> None:
    """To what comes to the dealer of this deal, by its need and the pone's, add what comes of the deals after it."""
    ahead = np.zeros((MOST + LONGEST + 1, MOST + LONGEST + 1))  # for the next deal's pone; 0 past the end
    for both in range(2, 2 * LONGEST + 1):
        for dealer in range(max(1, both - LONGEST), min(both, LONGEST + 1)):
            pone = both - dealer
            later = ahead[dealer + 1 : dealer + 1 + MOST, pone + 1 : pone + 1 + MOST]
            values[dealer, pone] += np.einsum("ij,ij", later, totals[::-1, ::-1])
            ahead[MOST + pone, MOST + dealer] = -values[dealer, pone]


def solve_board(totals: Array, passes: Array) -> None:
    needs = np.arange(LONGEST + 1)
    short = (needs - np.arange(MOST)[:, None]).clip(0)  # by the loser's points in the deal, and its need before
    ends = np.pad(passes, ((0, 0), (0, LONGEST + 1 - MOST), (0, 0)))
    for name, prize in (("wins", short > 0), ("margin", short)):
        values = ends[1] @ prize - (ends[0] @ prize).T
        work_back(values, totals)
        TABLES[name] = ((values + 1) / 2 if name == "wins" else values).astype(np.float32)


def train(seed: int, effort: float) -> None:
    random = np.random.default_rng(seed)
    build_counts()
    build_piles()
    TABLES["pile_worth"] = np.zeros(5 * len(TABLES["pile_count"]), np.int8)
    TABLES["held_worth"] = np.zeros(3 * len(PLUS) * (int(TABLES["pile_shape"].max()) + 1), np.int8)
    TABLES["pegged"] = np.zeros((2, len(HANDS), PEGS, PEGS), np.uint16)
    TABLES["tosses"] = np.array([WAYS, WAYS])
    # Tosses depend on the play and the play on tosses, so a rough round comes before the fine one.
    for share in (0.15 * effort, effort):
        for batches in (10, 150):
            build_worths()
            kept = learn_tosses(random, batches * share)
        learn_pegging(random, kept, [max(round(length * share), 1) for length in range(20, 140, 10)])
        try_hands(random, min(max(round(5000 * share), 10), 60_000))
    build_worths()
    solve_board(*whole_deals(random, 400 * effort))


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
