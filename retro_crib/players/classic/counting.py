"""A hand's points by table: the totals of rules.counting, without the combinations and without its checks."""

from collections.abc import Sequence

import numpy as np

from retro_crib.players.classic.hands import PLUS, RANKS, rank_of, suit_of
from retro_crib.players.classic.tables import TABLES, Array
from retro_crib.rules.cards import JACK, Card

FIRST_JACK = 4 * (JACK - 1)  # add a suit for that suit's jack
JACKS = rank_of(FIRST_JACK)
BEST_HAND = 29
SCORES = BEST_HAND + 1

_FOUR = PLUS[PLUS[PLUS[PLUS[0]]]]  # a hand's number, by its ranks in any order


def hand_points(hand: Sequence[Card], starter: Card, *, crib: bool = False) -> int:
    """
    >>> from retro_crib.rules.cards import parse_cards
    >>> *hand, starter = parse_cards("5C 5D 5H JS 5S")
    >>> hand_points(hand, starter)
    29
    """
    a, b, c, d = hand
    four = _FOUR.item(a.rank - 1, b.rank - 1, c.rank - 1, d.rank - 1)
    points: int = TABLES["rank_points"].item(four, starter.rank - 1)
    if a.suit == b.suit == c.suit == d.suit:
        points += 5 if a.suit == starter.suit else 0 if crib else 4
    return points + 1 if FIRST_JACK + starter.suit in hand else points


def suited(hands: Array) -> Array:
    """Whether the four cards along the last axis are of one suit."""
    a, b, c, d = (suit_of(hands[..., place]) for place in range(4))
    alike: Array = (a == b) & (a == c) & (a == d)
    return alike


def bulk_points(hands: Array, starters: Array, *, crib: bool = False) -> Array:
    """Count many at once. Each hand's four cards lie along the last axis; the rest broadcasts with the starters."""
    a, b, c, d = (hands[..., place].astype(np.int16) for place in range(4))
    four = _FOUR.take(((rank_of(a) * RANKS + rank_of(b)) * RANKS + rank_of(c)) * RANKS + rank_of(d))
    jack = FIRST_JACK + suit_of(starters)
    nobs = (a == jack) | (b == jack) | (c == jack) | (d == jack)
    flush = suited(hands) * np.where(suit_of(a) == suit_of(starters), np.int8(5), np.int8(0 if crib else 4))
    points: Array = TABLES["rank_points"].take(four * RANKS + rank_of(starters)) + flush + nobs
    return points


def shifts(odds: Array, size: int) -> Array:
    """Row n holds the odds of n more points than these."""
    padded = np.concatenate([np.zeros(size), odds, np.zeros(size)])
    found: Array = padded.take(size + np.arange(size) - np.arange(size)[:, None])
    return found
