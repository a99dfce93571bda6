"""The table of the states that a line can be in. tools/train/grid.py builds it from the plain counter.

A line is held as two states, one for its ranks and one for its suits, and its worth is the sum of theirs.
"""

from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from retro_crib.rules.cards import DECK, JACK

Array = NDArray[Any]

FOLDER = Path(__file__).parent
EMPTY = len(DECK)  # stands in place of a card
NO_RANKS = 0  # the rank state of an empty line
NO_SUITS = 1  # its suit state
OPEN_STATES = 2450  # how many states have a cell to fill; they are numbered first

# The columns of `Tables.facts`.
POINTS = 0  # made so far
MEAN = 1  # of the points when the line is filled at random
VARIANCE = 2
UPSIDE = 3  # what the mean would gain if the line took the better of each two cards
DOWNSIDE = 4  # what it would lose by the worse of each two


class Tables(NamedTuple):
    after: Array  # [state, card]: the state with that card added
    facts: Array  # [state, fact]
    gains: Array  # [state, card]: what that card adds to the mean


@cache
def tables() -> Tables:
    with np.load(FOLDER / "lines.npz") as file:
        after = file["after"]
        facts = file["facts"]
    gains = facts[:, MEAN][after[:, :EMPTY]]
    gains -= facts[:, MEAN, None]
    return Tables(after, facts, gains)


def states(cards: Array, start: int) -> Array:
    """Return the state of each line whose cards lie along the first axis. `start` is NO_RANKS or NO_SUITS."""
    state = np.full(cards.shape[1:], start)
    for card in cards:
        state = tables().after[state, card]
    return state


def knobs_for(cuts: Array) -> Array:
    """Return the jack of each cut's suit. Where that is the cut itself, return -1, which is no card."""
    jack = 4 * (JACK - 1) + cuts % 4
    return np.where(jack == cuts, -1, jack)
