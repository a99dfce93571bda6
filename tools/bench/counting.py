"""Time our counters against cribbage-scorer, on the same hands in one run, and check that the totals agree.

pip install -e .[peers]
python -m tools.bench.counting [--hands 20000] [--seed 1]
"""

import argparse
import time
from collections.abc import Callable
from random import Random

import numpy as np
from cribbage_scorer.cribbage_scorer import show_calc_score  # type: ignore[import-untyped]
from numpy.typing import ArrayLike

from retro_crib.players.classic.counting import bulk_points, hand_points
from retro_crib.rules.cards import DECK, SUITS
from retro_crib.rules.counting import count_hand, total

PEER = "cribbage-scorer"
ROUNDS = 5


def counters(count: int, seed: int) -> dict[str, Callable[[], ArrayLike]]:
    """Return the counters by name. Each counts the same hands, which it is given ready in its own form."""
    random = Random(seed)
    fives = [random.sample(DECK, 5) for _ in range(count)]
    ours = [(tuple(five[:4]), five[4]) for five in fives]
    array = np.array(fives, np.int8)
    named = [[(card.rank, SUITS[card.suit]) for card in five] for five in fives]
    theirs = [(five[:4], five[4]) for five in named]
    return {
        PEER: lambda: [show_calc_score(starter, hand)[0] for hand, starter in theirs],
        "count_hand": lambda: [total(count_hand(hand, starter)) for hand, starter in ours],
        "hand_points": lambda: [hand_points(hand, starter) for hand, starter in ours],
        "bulk_points": lambda: bulk_points(array[:, :4], array[:, 4]),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description="Time the counters against cribbage-scorer.")
    parser.add_argument("--hands", type=int, default=20_000)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    runs = counters(args.hands, args.seed)
    totals = {name: np.array(run()) for name, run in runs.items()}  # this also loads the tables
    seconds: dict[str, list[float]] = {name: [] for name in runs}
    for _ in range(ROUNDS):  # in turn, so that a busy moment does not fall on one counter alone
        for name, run in runs.items():
            began = time.process_time()
            run()
            seconds[name].append(time.process_time() - began)
    print(f"{args.hands:,} hands; the median of {ROUNDS} rounds")
    for name in runs:
        each = np.median(seconds[name]) / args.hands
        speed = np.median(seconds[PEER]) / np.median(seconds[name])
        differ = (totals[name] != totals["count_hand"]).sum()
        print(f"{name:16}{each * 1e6:8.3f} µs a hand {speed:8.1f} times as fast; {differ} totals differ from the rules")


if __name__ == "__main__":
    main()
