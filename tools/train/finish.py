"""Rebuild retro_crib/players/classic/finish.npz: how play changes at the finish of a race. It builds on tables.npz.

    python -m tools.train.finish [--effort 1.0] [--seed 1]

pile_later, held_later [cell, 3]    after a card: what its side pegs, whether the other pegs two, and who does so first
by_needs, by_stage, by_rest, by_shape, by_feature, by_unit     the network that judges a card; see finish.py
edge [dealer needs, pone needs]     what it adds to the dealer's chance that both sides play to the score
"""

import argparse
from collections.abc import Iterator
from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np

from retro_crib.players.classic import board, finish, pegging
from retro_crib.players.classic.board import NEAR, WITHIN, Race
from retro_crib.players.classic.counting import JACKS, bulk_points, suited
from retro_crib.players.classic.hands import KEPT, PLUS, TOSSED, numbers, rank_of
from retro_crib.players.classic.odds import HEELS
from retro_crib.players.classic.pegging import Plays
from retro_crib.players.classic.tables import FINISH_FILE, TABLES, Array
from tools.train.classic import BATCH, MOST, Random, deal, pick, rounds, sound_toss, whole_deals, work_back

NETWORK = (*finish.VECTORS, "by_feature", "by_unit")
NAMES = ("pile_later", "held_later", *NETWORK, "edge")
EXPLORING = 0.1  # the share of cards laid at random while the model learns
STEPS, DEALS, UNITS, RATE = 5000, 2500, 32, 0.02  # each step is one race, with so many deals
SELDOM = 0.15  # the share that is learned from, of the choices that seem to have made no difference

toss_worths = cache(finish.toss_worths)


def explored(habits: Array, rows: Array) -> Array:
    chances: Array = (1 - EXPLORING) * habits + EXPLORING / np.bincount(rows)[rows]
    return chances


def futures(random: Random) -> Iterator[tuple[Array, Array, Array]]:
    """For each card that can be a choice, in a batch of deals: its two cells, and the three things that came after."""
    pones, dealers, _ = deal(random)
    plays = Plays.of(numbers(sound_toss(pones, False)[0]), numbers(sound_toss(dealers, True)[0]), True)
    steps, trail = [], []
    for _ in range(8):
        laid = pegging.lays(plays)
        laid = laid.only(pick(random, laid, explored(pegging.habits(plays, laid), laid.row)))
        steps.append((finish.cells(plays, laid), plays.our_turn, laid.points))
        trail.append((plays.ours, plays.theirs))
        plays = pegging.advance(plays, laid)
    pegged = np.array([*trail, (plays.ours, plays.theirs)])
    for index, (cells, pone, points) in enumerate(steps[:-1]):
        since = pegged[index + 1 :] - pegged[index]
        own, other = np.where(pone, since[:, 0], since[:, 1]) - points, np.where(pone, since[:, 1], since[:, 0])
        first = np.sign((other < 2).sum(0) - (own < 2).sum(0))
        yield *cells, np.array([own[-1], 3 * (other[-1] >= 2), 2 * first]) / pegging.UNIT


def learn_futures(random: Random, batches: float) -> None:
    """The piles first, and then what the cards held add to them. A cell that is seldom seen stays near nothing."""
    sizes = len(TABLES["pile_worth"]), len(PLUS) * (int(TABLES["pile_shape"].max()) + 1)
    TABLES["pile_later"] = np.zeros((sizes[0], 3), np.int8)
    for part, (name, share, caution, step) in enumerate((("pile_later", 0.4, 1, 1), ("held_later", 0.6, 15, 2))):
        sums, counts = np.zeros((3, sizes[part])), np.zeros(sizes[part])
        for _ in rounds(batches * share, name):
            *cells, came = (np.concatenate(field, -1) for field in zip(*futures(random), strict=True))
            np.add.at(counts, cells[part], 1.0)
            for row, figure in zip(sums, came - TABLES["pile_later"][cells[0]].T, strict=True):
                np.add.at(row, cells[part], figure)
        TABLES[name] = (step * (sums / (counts + caution) / step).round()).clip(-127, 127).T.astype(np.int8, order="C")


class Dealt(NamedTuple):
    """A batch of deals. The first five arrays are [role, deal, toss]."""

    kept: Array
    tossed: Array
    shows: Array
    whims: Array  # with what a flush adds
    cards: Array  # those tossed
    starters: Array

    @staticmethod
    def of(random: Random, cards: tuple[Array, Array, Array] | None = None) -> "Dealt":
        *sixes, starters = cards or deal(random)
        kept, tossed = np.array(sixes)[..., KEPT], np.array(sixes)[..., TOSSED]
        whims = random.gumbel(0, finish.WHIM, kept.shape[:-1]) + 2 * suited(kept)
        return Dealt(numbers(kept), numbers(tossed), bulk_points(kept, starters[:, None]), whims, tossed, starters)

    def take(self, which: Array) -> "Dealt":
        return Dealt(*(field[:, which] for field in self[:-1]), self.starters[which])

    def after_tosses(self, race: Race | None) -> tuple[Plays, Array, Array]:
        """The start of the play, in which we are the pone; each role's hand; and the crib."""
        chosen = []
        for role in (0, 1):
            keeping, tossing = TABLES["keep_worth"][role], TABLES["crib_worth"][role] * (1 if role else -1)
            if race:
                keeping, tossing = toss_worths(race.turned() if role else race)
            chosen.append(
                (keeping.take(self.kept[role]) + tossing.take(self.tossed[role]) + self.whims[role]).argmax(1)
            )
        places = np.arange(2)[:, None], np.arange(len(self.starters)), np.array(chosen)
        heels = (HEELS * (rank_of(self.starters) == JACKS)).astype(np.int8)
        crib = bulk_points(np.hstack(self.cards[places]), self.starters, crib=True)
        return Plays.of(*self.kept[places], True)._replace(theirs=heels), self.shows[places], crib


def pone_wins(race: Race, plays: Plays, shows: Array, crib: Array) -> Array:
    at_show = race.at_show(MOST)[plays.ours + shows[0], plays.theirs + shows[1] + crib]
    return np.where(plays.ours >= race.ours, 1, np.where(plays.theirs >= race.theirs, 0, at_show))


def races() -> list[Race]:
    """Those that are at their finish, and not as good as settled."""
    every = (Race(pone, dealer, False) for pone, dealer in product(range(1, WITHIN + 1), repeat=2))
    return [race for race in every if min(race[:2]) <= NEAR and 0.004 < race.chance() < 0.996]


class Lesson(NamedTuple):
    """Each card of some choices."""

    keys: Array
    features: Array
    errors: Array  # the slope of the squared error, by the network's figure for the card


def lesson(random: Random, dealt: Dealt, race: Race) -> Lesson:
    """The network learns how much better a deal goes with one card than with the usual choice.

    Each deal is played twice, and each result is measured against the other, which takes out the luck of the cards.
    """
    plays, shows, crib = dealt.after_tosses(race)
    plays, shows, crib = Plays(*(np.tile(field, 2) for field in plays)), np.tile(shows, 2), np.tile(crib, 2)
    steps = []
    for _ in range(8):
        laid = pegging.lays(plays)
        counts = np.bincount(laid.row)
        choosing = (counts > 1) & (plays.ours < race.ours) & (plays.theirs < race.theirs)
        cards, chances = np.flatnonzero(choosing[laid.row]), 1 / counts[laid.row]
        if cards.size:
            choices = laid.only(cards)
            keys, features = finish.describe(plays, choices, race, np.where(plays.our_turn, *shows))
            gains = finish.gains(keys, features)
            chances[cards] = explored(pegging.by_worth(finish.worth(gains, features), choices), choices.row)
        picked = pick(random, laid, chances)
        if cards.size:
            surprise = (np.bincount(picked, minlength=len(chances)) - chances)[cards]
            foreseen = np.bincount(choices.row, surprise * gains, len(counts))
            steps.append((keys, features, choices.row, surprise, foreseen, 2 * plays.our_turn - 1))
        plays = pegging.advance(plays, laid.only(picked), race[:2])
    won = pone_wins(race, plays, shows, crib)
    better, parts = 10 * (won - np.roll(won, len(won) // 2)), []
    weights = np.where(abs(better) > 1, 1, (random.random(len(won)) < SELDOM) / SELDOM)
    for keys, features, rows, surprise, foreseen, sign in steps:
        errors = ((foreseen - sign * better) * weights)[rows] * surprise
        taught = np.flatnonzero(errors)
        parts.append((keys[:, taught].T, features[taught], errors[taught].astype(np.float32)))
    keys, features, errors = (np.concatenate(field) for field in zip(*parts, strict=True))
    return Lesson(keys.T, features, errors / len(won))


def slopes(keys: Array, features: Array, errors: Array) -> Iterator[Array]:
    """For each table of the network."""

    def summed(name: str, key: Array, rows: Array) -> Array:
        places = key[:, None] * UNITS + np.arange(UNITS)
        return np.bincount(places.ravel(), rows.ravel(), TABLES[name].size).reshape(-1, UNITS)

    units = finish.hidden(keys, features)
    back = (errors[:, None] * TABLES["by_unit"][keys[0]] * (units > 0)).astype(float)
    yield from (summed(name, key, back) for name, key in zip(finish.VECTORS, keys, strict=True))
    yield features.T @ back
    yield summed("by_unit", keys[0], errors[:, None] * units)


def learn_network(random: Random, steps: int) -> None:
    """Self-play, with Adam at a rate that falls to nothing. The shorter races, which are the sharper, come oftener."""
    needs, shapes = 2 * finish.NEEDS**2, int(TABLES["pile_shape"].max()) + 1
    sizes = needs, 2 * 2 * 5 * finish.LACKS, len(PLUS), shapes, len(finish.FEATURES), needs
    for name, size, spread in zip(NETWORK, sizes, (0.1, 0.1, 0.1, 0.1, 0.4, 0), strict=True):
        TABLES[name] = random.normal(0, spread, (size, UNITS)).astype(np.float32)
    drifts, squares = ({name: 0 * TABLES[name] for name in NETWORK} for _ in range(2))
    every, batches = races(), [Dealt.of(random) for _ in range(10)]
    odds = np.array([(race.ours * race.theirs) ** -0.7 for race in every])
    for step in rounds(steps, "network"):
        dealt = batches[step % len(batches)].take(random.integers(BATCH, size=DEALS))
        race, rate = every[random.choice(len(every), p=odds / odds.sum())], RATE * min(step / 200, 1 - step / steps)
        for name, slope in zip(NETWORK, slopes(*lesson(random, dealt, race)), strict=True):
            drifts[name] += 0.1 * (slope - drifts[name]) + 1e-20  # too small a number would slow the processor
            squares[name] += 0.003 * (slope**2 - squares[name]) + 1e-20
            pace = 0.2 * rate if name == "by_unit" else rate
            TABLES[name] -= pace * (drifts[name] / (np.sqrt(squares[name]) + 1e-5) + 0.03 * TABLES[name])


def played(random: Random, start: tuple[Plays, Array, Array], race: Race | None) -> Iterator[Plays]:
    """Each moment of the play, with no end to the pegging."""
    plays, shows, _ = start
    yield plays
    for _ in range(8):
        laid = pegging.lays(plays)
        habits = finish.habits(plays, laid, race, np.where(plays.our_turn, *shows))
        plays = pegging.advance(plays, laid.only(pick(random, laid, habits)))
        yield plays


def results(race: Race, moments: list[Plays], shows: Array, crib: Array) -> Array:
    """The pone's chance, with the pegging stopped where either side has what it needs."""
    ours, theirs = np.array([(plays.ours, plays.theirs) for plays in moments]).transpose(1, 0, 2)
    last = ((ours < race.ours) & (theirs < race.theirs))[:-1].sum(0), np.arange(len(crib))
    return pone_wins(race, moments[0]._replace(ours=ours[last], theirs=theirs[last]), shows, crib)


def learn_edge(random: Random, effort: float) -> None:
    """Every race meets the same deals and the same dice, so that the table is smooth."""
    dealt, seed = Dealt.of(random).take(np.arange(min(round(BATCH * 0.6 * effort), BATCH))), random.integers(1 << 30)
    blind = dealt.after_tosses(None)
    usual, edge = list(played(np.random.default_rng(seed), blind, None)), np.zeros(TABLES["wins"].shape)
    every = races()
    for index in rounds(len(every), "edge"):
        race = every[index]
        start = dealt.after_tosses(race)
        moments = list(played(np.random.default_rng(seed), start, race))
        edge[race.theirs, race.ours] = (results(race, usual, *blind[1:]) - results(race, moments, *start[1:])).mean()
    work_back(edge, whole_deals(random, 10)[0])
    TABLES["edge"] = edge.astype(np.float16)


def train(seed: int, effort: float) -> None:
    random = np.random.default_rng(seed)
    TABLES["edge"] = np.zeros(TABLES["wins"].shape)
    board.wins.cache_clear()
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
