"""Measure what the arena does not: the classic Expert's memory, its crib values, and the time that a hint takes.

python -m tools.bench.classic [--games 10] [--hands 300] [--seed 1]
"""

import argparse
import time
import tracemalloc
from collections.abc import Iterator
from statistics import fmean

import numpy as np
from numpy.random import Generator

from retro_crib.players import choose
from retro_crib.players.classic import judge
from retro_crib.players.classic.analysis import by_points
from retro_crib.players.classic.tables import FILE, FINISH_FILE, TABLES, Array
from retro_crib.players.classic.toss import toss_worths
from retro_crib.record.record import Record
from retro_crib.rules.cards import DECK
from retro_crib.rules.settings import Settings
from retro_crib.rules.views import ClassicView

# Michael Schell's mean crib for a toss, by its ranks: one's own crib, and the other side's.
SCHELL = {(5, 5): (8.79, 9.37), (2, 3): (7.0, 7.33), (7, 8): (6.53, 7.63), (1, 1): (5.38, 6.02), (10, 13): (2.84, 3.88)}


def choices(games: int, seed: int) -> Iterator[ClassicView]:
    """Yield the views that have a choice, in games between two players of level 3."""
    for number in range(games):
        record = Record.new(Settings.of("classic").set("seed", f"bench{seed}-{number}"))
        while not record.match.game or record.match.open_game:
            record.deal()
            while (seat := record.match.deal.turn) is not None:
                view = record.match.deal.view(seat)
                if isinstance(view, ClassicView) and len(view.moves()) > 1:
                    yield view
                record.play(seat, choose(view, 3))
                record.settle()


def sixes_with(ranks: tuple[int, int], count: int, random: Generator) -> Array:
    """Return random hands whose first two cards have these ranks."""
    keys = random.random((count, 52))  # Sorting by these shuffles a pack, and a negative one comes first.
    suits = random.integers(4, size=(2, count))
    if ranks[0] == ranks[1]:
        suits[1] = (suits[0] + random.integers(1, 4, count)) % 4
    for place, rank in enumerate(ranks):
        keys[np.arange(count), 4 * (rank - 1) + suits[place]] = place - 2
    return keys.argsort(1)[:, :6]


def mean_crib(ranks: tuple[int, int], dealer: bool, hands: int, random: Generator, *, best: bool) -> float:
    """Return what `retro-crib advise` gives for a toss, from any hand that holds it or from those where it is best."""
    sixes = sixes_with(ranks, hands * (500 if best else 1), random)
    if best:
        sixes = sixes[toss_worths(sixes, dealer).argmax(1) == 0][:hands]
    views = (ClassicView(dealer=dealer, hand=tuple(DECK[card] for card in six)) for six in sixes)
    return fmean(toss.crib for view in views for toss in by_points(view) if toss.cards == view.hand[:2])


def report_cribs(hands: int, seed: int, *, best: bool) -> None:
    print("mean cribs,", "where the toss is best:" if best else "with any four cards kept:")
    random = np.random.default_rng(seed)
    gaps = []
    for ranks, published in SCHELL.items():
        own, other = (mean_crib(ranks, dealer, hands, random, best=best) for dealer in (True, False))
        gaps += [abs(own - published[0]), abs(other - published[1])]
        print(f"  {ranks}: own {own:.2f} (Schell {published[0]}), theirs {other:.2f} (Schell {published[1]})")
    print(f"  gap from Schell: mean {fmean(gaps):.3f}, largest {max(gaps):.2f}")


def hint(view: ClassicView) -> float:
    """Return the milliseconds that it takes to rank the moves and give the reason for the best."""
    judge.evaluate.cache_clear()
    judge.rank.cache_clear()
    began = time.process_time()
    judge.reason(view, judge.rank(view)[0].move)
    return 1000 * (time.process_time() - began)


def report_hints(views: list[ClassicView]) -> None:
    times = np.array([hint(view) for view in views])
    slow = np.percentile(times, 99)
    print(f"{len(times)} hints: mean {times.mean():.0f} ms, 99th percentile {slow:.0f} ms, most {times.max():.0f} ms")
    tracemalloc.start()
    for index in times.argsort()[-10:]:
        hint(views[index])
    print(f"the ten slowest need at most {tracemalloc.get_traced_memory()[1] / 1e6:.1f} MB while they last")
    tracemalloc.stop()


def report_tables() -> None:
    for path in (FILE, FINISH_FILE):
        with np.load(path) as file:
            loaded = sum(TABLES[name].nbytes for name in file)
        print(f"{path.name}: {path.stat().st_size / 1e6:.2f} MB on disk, {loaded / 1e6:.1f} MB loaded")


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the classic Expert's memory, crib values and hints.")
    parser.add_argument("--games", type=int, default=10, help="whose moves are hinted")
    parser.add_argument("--hands", type=int, default=300, help="for each crib value")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    report_tables()
    report_cribs(args.hands, args.seed, best=False)
    report_cribs(args.hands, args.seed, best=True)
    report_hints(list(choices(args.games, args.seed)))


if __name__ == "__main__":
    main()
