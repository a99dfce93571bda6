"""The odds of what unseen cards will score. An array of "odds" has the chance of 0 to 29 points along its last axis."""

from collections.abc import Sequence

import numpy as np

from retro_crib.players.classic.counting import FIRST_JACK, JACK_RANK, SCORES
from retro_crib.players.classic.hands import (
    COPIES,
    HAND_RANKS,
    TWOS,
    hand_numbers,
    left_of_each_rank,
    rank_of,
    share_still_possible,
    suit_of,
)
from retro_crib.players.classic.tables import TABLES, Array
from retro_crib.rules.cards import DECK, Card, Cards, without

NO_POINTS = np.ones(1)  # the odds of a score that is sure to be 0


def mean_points(odds: Array) -> float:
    return float(odds @ np.arange(len(odds)))


def shifted_odds(odds: Array, size: int) -> Array:
    """Return [points added, total]: the odds of the total, when so many points are added to a score with these odds."""
    padded = np.concatenate([np.zeros(size), odds, np.zeros(size)])
    shifted: Array = padded.take(size + np.arange(size) - np.arange(size)[:, None])
    return shifted


def with_bonus(odds: Array, points: int, chance: Array | float) -> Array:
    """Return the odds once there is this chance of some more points, such as those of a flush."""
    raised = np.zeros_like(odds)
    raised[..., points:] = odds[..., :-points]
    raised[..., -1] += odds[..., -points:].sum(-1)
    mixed: Array = odds + (raised - odds) * np.asarray(chance)[..., None]
    return mixed


def nobs_chances(hands: Array, starter: Card, gone: Cards) -> Array:
    """Return how often each hand of unseen cards holds the jack of the starter's suit."""
    jacks_left = without(DECK[FIRST_JACK : FIRST_JACK + 4], (*gone, starter))
    if FIRST_JACK + starter.suit not in jacks_left:
        return np.zeros(len(hands))
    chances: Array = COPIES[hands, JACK_RANK] / len(jacks_left)
    return chances


def mean_nobs(hands: Array, starter_ranks: Array) -> Array:
    """Return how often hands hold the jack of the starter's suit, when no suit is known."""
    chances: Array = COPIES[hands, JACK_RANK] / 4 * (starter_ranks != JACK_RANK)
    return chances


def score_odds(points: Array, weights: Array, nobs: Array) -> Array:
    """Return the odds of one hand drawn from those along the last axis, given each one's chance of 1 more for nobs."""
    points, weights, nobs = np.broadcast_arrays(points, weights, nobs)
    shape = points.shape[:-1]
    # One bincount does them all, with a block of bins for each set of hands.
    first_bins = SCORES * np.arange(np.prod(shape, dtype=int)).reshape(*shape, 1)
    bins = (first_bins + points).ravel()
    size = SCORES * first_bins.size
    totals = np.bincount(bins, (weights * (1 - nobs)).ravel(), size)
    totals[1:] += np.bincount(bins, (weights * nobs).ravel(), size)[:-1]
    totals = totals.reshape(*shape, SCORES)
    odds: Array = totals / totals.sum(-1, keepdims=True)
    return odds


def weights_by_starter(usual_shares: Array, hands: Array, gone: Cards) -> Array:
    """Return [starter's rank, hand]: how likely these hands are once the cards `gone` and the starter are out."""
    without_starter = (1 - COPIES[hands] / left_of_each_rank(gone).clip(1)).clip(0).T
    weights: Array = usual_shares[hands] * share_still_possible(hands, gone) * without_starter
    return weights


def crib_odds(tosses: Sequence[Cards], starters: Cards, gone: Cards, their_tosses: Array, suits: bool = True) -> Array:
    """Return [our toss, starter, points], given how often the other side tosses each two ranks."""
    our_cards = np.array(tosses)  # [toss, card]
    starter_ranks = rank_of(np.array(starters))
    starter_suits = suit_of(np.array(starters))
    weights = weights_by_starter(their_tosses, TWOS, gone)[starter_ranks]  # [starter, their toss]
    cribs = hand_numbers(4 * HAND_RANKS[TWOS, :2], hand_numbers(our_cards)[:, None])  # [our toss, their toss]
    points = TABLES["rank_points"][cribs[:, None], starter_ranks[:, None]]  # [our toss, starter, their toss]
    if not suits:
        return score_odds(points, weights, mean_nobs(cribs[:, None], starter_ranks[:, None]))

    their_nobs = np.array([nobs_chances(TWOS, starter, gone) for starter in starters])
    our_nobs = (our_cards[..., None] == FIRST_JACK + starter_suits).any(1)
    odds = with_bonus(score_odds(points, weights, their_nobs), 1, our_nobs)

    unseen = len(DECK) - len(gone)
    left_in_suit = 12 - np.bincount([card.suit for card in gone], minlength=4)[starter_suits]
    ours_match_starter = (suit_of(our_cards[..., None]) == starter_suits).all(1)
    flush = ours_match_starter * left_in_suit * (left_in_suit - 1) / ((unseen - 1) * (unseen - 2))
    return with_bonus(odds, 5, flush)
