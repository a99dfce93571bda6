"""What a deal scores besides its lines: his knees and the crib."""

import numpy as np

from retro_crib.players.grid.boards import Boards
from retro_crib.players.grid.tables import EMPTY, MEAN, NO_RANKS, VARIANCE, Array, knobs_for, states, tables
from retro_crib.rules.cards import JACK, Cards
from retro_crib.rules.grid_lines import CRIB_FACE
from retro_crib.rules.moves import SIDE
from retro_crib.rules.views import CENTRE, TOSSES, GridView

KNEES = 2  # The dealer scores this many when the cut is a jack.

_ONE_OF_EACH_RANK = np.arange(0, EMPTY, 4)
# For each point that a card adds to the crib, the log of how much likelier a seat is to toss it.
_PONES_PREFERENCE = -1.4
_DEALERS_PREFERENCE = 0.8
_TIME_TO_TOSS = 8  # With fewer empty cells than this, a toss that is still in hand may never be made by choice.


def die_to_come(view: GridView) -> bool:
    return view.cube != "off" and view.die is None


def die_factor(view: GridView) -> float:
    """Return what a point is worth on average, when a die that is still to be rolled may double it."""
    return 1 + 1 / CRIB_FACE if die_to_come(view) else 1


def crib_weight(view: GridView) -> float:
    """Return what a point in the crib is worth to this seat."""
    weight = 2 if view.die == CRIB_FACE else die_factor(view)
    return weight if view.dealer else -weight


def crib_mean_and_variance(boards: Boards, tossed: Array) -> tuple[Array, Array]:
    """Return the mean and the variance of each board's crib, given the known tosses [board, card].

    Unseen cards make up the rest of the crib. A flush, which adds 0.01 on average, is left out.
    """
    cuts = boards.grids[:, CENTRE]
    missing = SIDE - 1 - tossed.shape[1]
    rank_states = states(np.vstack([cuts, tossed.T]), NO_RANKS)
    jacks = knobs_for(cuts)
    card_odds = boards.unseen / boards.unseen.sum(1, keepdims=True)
    chance_of_knobs = card_odds[np.arange(len(jacks)), jacks] * (jacks >= 0)
    drift = (tables().gains[rank_states] * card_odds).sum(1) + chance_of_knobs  # as in `Lines.of`
    has_knobs = (tossed == jacks[:, None]).any(1)
    facts = tables().facts[rank_states]
    return facts[:, MEAN] + has_knobs + missing * drift, facts[:, VARIANCE]


def their_toss_bias(view: GridView, tossed: Cards) -> float:
    """Return how much the mean of a crib with our tosses changes because the other seat does not toss at random.

    A dealer tosses fives more often than chance would, and a pone less often.
    """
    table = tables()
    boards = Boards.of(view)
    left = boards.unseen.reshape(-1, 4).sum(1)  # [rank], as are the odds below
    random_odds = left / left.sum()
    cut_state = table.after[NO_RANKS, boards.grids[0, CENTRE]]
    preference = _PONES_PREFERENCE if view.dealer else _DEALERS_PREFERENCE
    liking = left * np.exp(preference * table.gains[cut_state, _ONE_OF_EACH_RANK])

    share_not_tossed = 1 - view.their_tosses / TOSSES
    lateness = max(1 - view.grid.count(None) / _TIME_TO_TOSS, 0)
    share_chosen = 1 - share_not_tossed * lateness
    their_odds = share_chosen * liking / liking.sum() + (1 - share_chosen) * random_odds

    with_ours = states(np.array([view.grid[CENTRE], *tossed]), NO_RANKS)
    with_one_more = table.after[with_ours, _ONE_OF_EACH_RANK]
    means = table.facts[table.after[with_one_more[:, None], _ONE_OF_EACH_RANK], MEAN]  # [their first, their second]
    return float(their_odds @ means @ their_odds - random_odds @ means @ random_odds)


def knees_and_crib(view: GridView, boards: Boards, tossed: Array) -> Array:
    """Return [board, 3]: a forecast of his knees and the crib."""
    cut_ranks = boards.grids[:, CENTRE] // 4 + 1
    knees = float(KNEES) * (cut_ranks == JACK)
    mean, variance = crib_mean_and_variance(boards, tossed) if view.crib else np.zeros((2, len(knees)))
    weight = crib_weight(view)
    margin = np.sign(weight) * knees + weight * mean
    total = knees + abs(weight) * mean
    return np.stack([margin, total, weight**2 * variance], 1)
