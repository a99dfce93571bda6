"""A hand's points by table. These are the totals of rules.counting, without its combinations and its checks."""

from collections.abc import Sequence

import numpy as np

from retro_crib.players.classic.hands import RANKS, WITH_RANK, rank_of, suit_of
from retro_crib.players.classic.tables import TABLES, Array
from retro_crib.rules.cards import JACK, Card

FIRST_JACK = 4 * (JACK - 1)  # add a suit for that suit's jack
JACK_RANK = rank_of(FIRST_JACK)
HEELS = 2  # the dealer's points when the starter is a jack
BEST_HAND = 29
SCORES = BEST_HAND + 1  # how many scores a hand may have

# [rank, rank, rank, rank]: the number of the hand with those ranks, in any order.
_HAND_OF_RANKS = WITH_RANK[WITH_RANK[WITH_RANK[WITH_RANK[0]]]]


def hand_points(hand: Sequence[Card], starter: Card, *, crib: bool = False) -> int:
    """Count one hand.

    >>> from retro_crib.rules.cards import parse_cards
    >>> *hand, starter = parse_cards("5C 5D 5H JS 5S")
    >>> hand_points(hand, starter)
    29
    """
    a, b, c, d = hand
    number = _HAND_OF_RANKS.item(a.rank - 1, b.rank - 1, c.rank - 1, d.rank - 1)
    points: int = TABLES["rank_points"].item(number, starter.rank - 1)
    if a.suit == b.suit == c.suit == d.suit:
        if a.suit == starter.suit:
            points += 5
        elif not crib:
            points += 4
    if FIRST_JACK + starter.suit in hand:
        points += 1
    return points


def is_flush(hands: Array) -> Array:
    """Return whether the four cards along the last axis are of one suit."""
    a, b, c, d = (suit_of(hands[..., place]) for place in range(4))
    flush: Array = (a == b) & (a == c) & (a == d)
    return flush


def bulk_points(hands: Array, starters: Array, *, crib: bool = False) -> Array:
    """Count many hands. Each one's four cards lie along the last axis, and the rest broadcasts with the starters."""
    a, b, c, d = (hands[..., place].astype(np.int16) for place in range(4))
    number = _HAND_OF_RANKS.take(((rank_of(a) * RANKS + rank_of(b)) * RANKS + rank_of(c)) * RANKS + rank_of(d))
    jack = FIRST_JACK + suit_of(starters)
    nobs = (a == jack) | (b == jack) | (c == jack) | (d == jack)
    flush = is_flush(hands) * np.where(suit_of(a) == suit_of(starters), np.int8(5), np.int8(0 if crib else 4))
    points: Array = TABLES["rank_points"].take(number * RANKS + rank_of(starters)) + flush + nobs
    return points
