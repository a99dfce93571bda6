"""Which cards Expert keeps at the finish of a race, over all that it may be dealt.

The tables behind finish_toss.py come from pegging that ignores the score. So they underrate an ace, for example, in the
hand of a dealer that must peg out. Expert finds such things out by playing its tosses out, but there is no time to do
so for every six cards. Here many hands are played out once each, and a regression finds what each rank adds.
"""

from functools import lru_cache
from math import comb

import numpy as np

from retro_crib.players.classic import finish_toss, playouts, rehearsal
from retro_crib.players.classic.board import Race
from retro_crib.players.classic.finish_toss import USUAL_CRIB_ODDS, TossWorths
from retro_crib.players.classic.hands import COPIES, FOURS, HANDS, RANKS
from retro_crib.players.classic.odds import NO_POINTS, mean_nobs
from retro_crib.players.classic.playouts import Deals
from retro_crib.players.classic.rehearsal import Finish
from retro_crib.players.classic.tables import TABLES, Array
from retro_crib.players.classic.toss import TABLES_SHARE

_DEALS = 20_000
_RIDGE_PENALTY = 100  # in deals: how strongly the regression draws what a rank adds towards zero
_NOISE = 0.1  # in points; Expert strays less than people do
_IGNORING_SCORE = 0.01  # Expert never does, but this keeps every hand possible for a person in its seat.
_WAYS = np.array([[comb(left, wanted) for wanted in range(5)] for left in range(5)])  # [cards left, cards wanted]


@lru_cache(maxsize=8)
def experts_keeps(race: Race) -> Array:
    """Return [hand]: how often Expert keeps each four ranks, when this race is its own."""
    worths = finish_toss.toss_worths(race)
    if min(race.needs) <= playouts.GREATEST_NEED:
        worths = _played_out(race, worths)
    return finish_toss.habits_from(worths, race.dealer, _NOISE, _IGNORING_SCORE).keeps


def _played_out(race: Race, worths: TossWorths) -> TossWorths:
    """Return the worths as play-outs revise them. The tables keep the same weight as in Expert's own toss."""
    deals, weights = _deals(race)
    cribs = (USUAL_CRIB_ODDS, NO_POINTS) if race.dealer else (NO_POINTS, USUAL_CRIB_ODDS)
    results = rehearsal.by_model(Finish.of(race, *cribs), deals)
    errors = results / worths.one_point - worths.keeping[deals.our_hand]  # in points
    gains = _regression(worths.keeping, deals.our_hand, errors, weights)
    return worths._replace(keeping=(worths.keeping + (1 - TABLES_SHARE) * gains).astype(np.float32))


def _deals(race: Race) -> tuple[Deals, Array]:
    """Return deals in which both sides keep as the model does, and weights for the cards that each denies the other."""
    their_roll, starter_roll, our_nobs_roll, their_nobs_roll, *_ = playouts.even_rolls(_DEALS)
    ours = _hands_kept(race, np.arange(0.5, _DEALS) / _DEALS)
    theirs = _hands_kept(race.for_other_side(), their_roll)
    starter_rank = (RANKS * starter_roll).astype(int)

    def shows(hands: Array, nobs_roll: Array) -> Array:
        points: Array = TABLES["rank_points"][hands, starter_rank] + (nobs_roll < mean_nobs(hands, starter_rank))
        return points

    deals = Deals(ours, theirs, starter_rank, shows(ours, our_nobs_roll), shows(theirs, their_nobs_roll))
    weights = (_WAYS[4 - COPIES[ours], COPIES[theirs]] / _WAYS[4, COPIES[theirs]]).prod(1)
    weights *= (4 - COPIES[ours, starter_rank] - COPIES[theirs, starter_rank]).clip(0)
    possible = np.flatnonzero(weights)
    return deals.take(possible), weights[possible] / weights.mean()


def _hands_kept(race: Race, rolls: Array) -> Array:
    cumulative = finish_toss.toss_habits(race).keeps[FOURS].cumsum()
    hands: Array = FOURS[cumulative.searchsorted(rolls * cumulative[-1])]
    return hands


def _regression(table_worths: Array, hands: Array, errors: Array, weights: Array) -> Array:
    """Return [hand]: the tables' likely error, from its worth by the tables, its ranks, and those that it repeats."""
    is_held = COPIES > 0
    terms = np.column_stack([table_worths, is_held, COPIES - is_held]).astype(float)  # [hand, term]
    by_hand = np.bincount(hands, weights, len(HANDS))
    terms -= np.average(terms, 0, by_hand)
    squares = (terms.T * by_hand) @ terms + _RIDGE_PENALTY * np.eye(terms.shape[1])
    errors_by_hand = np.bincount(hands, weights * errors, len(HANDS))
    expected: Array = terms @ np.linalg.solve(squares, terms.T @ errors_by_hand)
    return expected
