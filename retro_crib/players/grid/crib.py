"""What a deal scores besides its lines: his knees and the crib."""

import numpy as np

from retro_crib.players.grid.lines import EMPTY, MEAN, NO_RANKS, VARIANCE, Array, Boards, knobs_for, states, tables
from retro_crib.rules.cards import JACK, Cards
from retro_crib.rules.grid_lines import CRIB_FACE
from retro_crib.rules.moves import SIDE
from retro_crib.rules.views import CENTRE, TOSSES, GridView

_RANKS = np.arange(0, EMPTY, 4)  # a card of each
# For each point that a card adds to the crib, the log of how much likelier the pone is to toss it, and the dealer.
_TASTE = -1.4, 0.8
_TIME_TO_TOSS = 8  # empty cells; with fewer, a toss that is still in hand may never be made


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


def company(view: GridView, tossed: Cards) -> float:
    """What it adds to the mean of a crib with our tosses that the other seat picks its own: fives, if it deals."""
    table, boards = tables(), Boards.of(view)
    cut = table.after[NO_RANKS, boards.grids[0, CENTRE]]
    left = boards.unseen.reshape(-1, 4).sum(1)
    liked = left * np.exp(_TASTE[not view.dealer] * table.gains[cut, _RANKS])
    pairs = table.after[table.after[states(np.array([view.grid[CENTRE], *tossed]), NO_RANKS), _RANKS][:, None], _RANKS]
    means, any_card = table.facts[pairs, MEAN], left / left.sum()
    picked = 1 - (1 - view.their_tosses / TOSSES) * max(1 - view.grid.count(None) / _TIME_TO_TOSS, 0)
    theirs = picked * liked / liked.sum() + (1 - picked) * any_card
    return float(theirs @ means @ theirs - any_card @ means @ any_card)


def besides(view: GridView, boards: Boards, tossed: Array) -> Array:
    """[board, 3]: a forecast of his knees and the crib."""
    knees = 2.0 * (boards.grids[:, CENTRE] // 4 + 1 == JACK)
    mean, variance = cribs(boards, tossed) if view.crib else np.zeros((2, len(knees)))
    weight = share(view)
    return np.stack([np.sign(weight) * knees + weight * mean, knees + abs(weight) * mean, weight**2 * variance], 1)
