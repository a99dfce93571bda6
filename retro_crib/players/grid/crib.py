"""What a deal scores besides its lines: his knees, the crib, and the right to toss."""

from functools import cache

import numpy as np

from retro_crib.players.grid.lines import FOLDER, MEAN, NO_RANKS, VARIANCE, Array, Boards, knobs_for, states, tables
from retro_crib.rules.cards import JACK
from retro_crib.rules.grid import CRIB_FACE
from retro_crib.rules.moves import SIDE
from retro_crib.rules.views import CENTRE, TOSSES, GridView

SHARES = (-2, -1, 1, 2)  # what a point in the crib can be to a seat


@cache
def patience() -> Array:
    """[share, tosses left, empty cells]: the points that those tosses will gain a seat that is about to turn a card."""
    table: Array = np.load(FOLDER / "patience.npy")
    return table


def unrolled(view: GridView) -> bool:
    return view.cube != "off" and view.die is None


def stretch(view: GridView) -> float:
    """What a point is on average, when a die still to be rolled may double it."""
    return 1 + 1 / CRIB_FACE if unrolled(view) else 1


def share(view: GridView) -> float:
    """What a point in the crib is to this seat."""
    return (1 if view.dealer else -1) * (2 if view.die == CRIB_FACE else stretch(view))


def cribs(boards: Boards, tossed: Array) -> tuple[Array, Array]:
    """The mean and variance of each board's crib, given `tossed[board]` and unseen cards for the rest.

    A flush, which adds 0.01 on average, is left out.
    """
    cuts, missing = boards.grids[:, CENTRE], SIDE - 1 - tossed.shape[1]
    ranks, jack = states(np.vstack([cuts, tossed.T]), NO_RANKS), knobs_for(cuts)
    odds = boards.unseen / boards.unseen.sum(1, keepdims=True)
    drift = (tables().gains[ranks] * odds).sum(1) + odds[np.arange(len(jack)), jack] * (jack >= 0)
    facts = tables().facts[ranks]
    return facts[:, MEAN] + (tossed == jack[:, None]).any(1) + missing * drift, facts[:, VARIANCE]


def besides(view: GridView, boards: Boards, tossed: Array) -> Array:
    """[board, 3]: a forecast of his knees and the crib."""
    knees = 2.0 * (boards.grids[:, CENTRE] // 4 + 1 == JACK)
    mean, variance = cribs(boards, tossed) if view.crib else np.zeros((2, len(knees)))
    weight = share(view)
    return np.stack([np.sign(weight) * knees + weight * mean, knees + abs(weight) * mean, weight**2 * variance], 1)


def tosses_left(view: GridView, *, tossing: bool) -> float:
    """What both seats' unused tosses are worth to this one, once it has tossed its card or placed it."""
    if not view.crib or view.look_ahead:
        return 0
    ours, theirs = (patience()[SHARES.index(sign * round(share(view)))] for sign in (1, -1))
    left, empty = TOSSES - len(view.tossed), view.grid.count(None)
    kept = ours[left - 1, empty] if tossing else ours[left, max(empty - 2, 0)]
    return float(kept - theirs[TOSSES - view.their_tosses, empty - 1])
