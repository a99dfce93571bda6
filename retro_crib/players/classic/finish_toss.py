"""How a sound player tosses at the finish of a race, where the score counts for more than the points."""

from functools import cache, lru_cache
from itertools import combinations_with_replacement
from math import comb
from typing import NamedTuple

import numpy as np

from retro_crib.players.classic.board import Race
from retro_crib.players.classic.counting import SCORES
from retro_crib.players.classic.evaluation import POINT_UTILITY
from retro_crib.players.classic.hands import COPIES, FOURS, HANDS, KEPT, RANKS, TOSSED, hand_numbers
from retro_crib.players.classic.odds import NO_POINTS, mean_nobs, shifted_odds
from retro_crib.players.classic.pegging_model import chance_of_pegging_out_first
from retro_crib.players.classic.tables import TABLES, Array

TOSS_NOISE = 0.25  # in points: how far other players' tosses stray from the sound one
_IGNORING_SCORE = 0.1  # the share of tosses that are made as they would be at any other score
USUAL_CRIB_ODDS = np.array([19, 1, 23, 2, 22, 2, 9, 4, 9, 1, 2, 0, 3, 0, 2, 0, 1]) / 100  # [points], rounded


class TossHabits(NamedTuple):
    keeps: Array  # [hand]: how often each four ranks are kept
    tosses: Array  # [hand]: how often each two ranks are tossed


class TossWorths(NamedTuple):
    keeping: Array  # [hand]: what it is worth to keep each four cards, on the scale of points
    tossing: Array  # [hand]: the same for tossing each two
    one_point: float  # the chance that a point of this scale stands for


@cache
def _hand_odds() -> Array:
    """Return [hand of four, points]: its odds over all the starters, leaving out flushes."""
    points = TABLES["rank_points"][FOURS]  # [hand, starter's rank], as are the next two
    chances = (4 - COPIES[FOURS]) / 48
    nobs = mean_nobs(FOURS[:, None], np.arange(RANKS))
    odds = np.zeros((len(FOURS), SCORES + 1))
    each_hand = np.arange(len(FOURS))[:, None]
    np.add.at(odds, (each_hand, points), chances * (1 - nobs))
    np.add.at(odds, (each_hand, points + 1), chances * nobs)
    return odds[:, :SCORES].astype(np.float32)


def _chances_at_show(race: Race, pegs: int) -> Array:
    """Return [our pegging and hand, their pegging]: our chance, with the usual odds for their hand and the crib."""
    their_hand = TABLES["keeps"][int(not race.dealer), FOURS] @ _hand_odds()
    ours = USUAL_CRIB_ODDS if race.dealer else NO_POINTS
    theirs = their_hand if race.dealer else np.convolve(their_hand, USUAL_CRIB_ODDS)
    size = pegs + 3 * SCORES
    chances: Array = shifted_odds(ours, size) @ race.at_show(size) @ shifted_odds(theirs, size)[: pegs + 2].T
    return chances


def toss_worths(race: Race) -> TossWorths:
    """Return what the tables make of the tosses of the side whose race this is."""
    role = int(race.dealer)
    pegged = TABLES["pegged"][role, FOURS].astype(np.float32)  # [hand, our pegging, their pegging]
    pegged /= pegged[0].sum()
    at_show = _chances_at_show(race, pegged.shape[1])
    nobody_out = pegged[:, : race.our_need, : race.their_need]
    we_peg, they_peg = (axis.ravel()[:, None] for axis in np.indices(nobody_out.shape[1:]))

    def wins_after_play(our_extra: int, their_extra: int) -> Array:
        """Return [hand]: the chance that nobody pegs out and we go on to win, if each side had these extra points."""
        by_hand_score = at_show[we_peg + np.arange(SCORES) + our_extra, they_peg + their_extra].astype(np.float32)
        chances: Array = (nobody_out.reshape(len(FOURS), -1) @ by_hand_score * _hand_odds()).sum(1)
        return chances

    after_play = wins_after_play(0, 0)
    with_richer_crib = wins_after_play(2, 0) if race.dealer else wins_after_play(0, 2)
    crib_point = TABLES["keeps"][role, FOURS] @ (with_richer_crib - after_play) / 2
    crib_point = crib_point + (POINT_UTILITY if race.dealer else -POINT_UTILITY)

    we_reach = pegged[:, race.our_need :]
    wins = after_play + we_reach[..., : race.their_need].sum((1, 2))
    wins += we_reach[..., race.their_need :].sum((1, 2)) * chance_of_pegging_out_first(race, FOURS)

    # The chances are scaled so that they vary from hand to hand as much as the usual worths do.
    usual_worths = TABLES["keep_worth"][role, FOURS]
    keeping = np.zeros(len(HANDS), np.float32)
    keeping[FOURS] = wins + POINT_UTILITY * usual_worths
    one_point = keeping[FOURS].std() / usual_worths.std()
    tossing = np.float32(crib_point / one_point) * TABLES["crib_worth"][role]
    return TossWorths(keeping / one_point, tossing, float(one_point))


@cache
def _all_sixes() -> tuple[Array, Array, Array]:
    """Return, for every six ranks, [toss, six] the hand kept, [toss, six] the hand tossed, and [six] their chance."""
    ranks = np.array(list(combinations_with_replacement(range(RANKS), 6)), np.int8)
    copies = (ranks[..., None] == np.arange(RANKS)).sum(1)  # [six, rank]
    ways_to_deal = np.array([comb(4, count) for count in range(7)])[copies].prod(1)
    kept = hand_numbers(4 * ranks[:, KEPT]).T.astype(np.int16, order="C")
    tossed = hand_numbers(4 * ranks[:, TOSSED]).T.astype(np.int16, order="C")
    return kept, tossed, (ways_to_deal / ways_to_deal.sum()).astype(np.float32)


@lru_cache(maxsize=8)
def toss_habits(race: Race) -> TossHabits:
    """Return how the side whose race this is will toss, over all that it may be dealt."""
    return habits_from(toss_worths(race), race.dealer, TOSS_NOISE, _IGNORING_SCORE)


def habits_from(worths: TossWorths, dealer: bool, noise: float, ignoring_score: float) -> TossHabits:
    """Return how a side tosses that goes by these worths, give or take `noise` points."""
    kept, tossed, chance_of_six = _all_sixes()
    totals = worths.keeping.take(kept) + worths.tossing.take(tossed)  # [toss, six]
    chances = np.exp(np.maximum((totals - totals.max(0)) / np.float32(noise), -30))
    chances *= (1 - ignoring_score) * chance_of_six / chances.sum(0)

    def by_hand(hands: Array, usual: Array) -> Array:
        shares: Array = np.bincount(hands.ravel(), chances.ravel(), len(HANDS)) + ignoring_score * usual
        return shares

    role = int(dealer)
    return TossHabits(by_hand(kept, TABLES["keeps"][role]), by_hand(tossed, TABLES["tosses"][role]))
