"""Every hand of up to four ranks has a number, so that tables can be indexed by it.

Suits are ignored, and ranks run from 0 to 12 here. The empty hand is number 0.
"""

from collections.abc import Iterable
from itertools import combinations, combinations_with_replacement
from typing import TypeVar

import numpy as np

from retro_crib.players.classic.tables import Array
from retro_crib.rules.cards import Card

Cardish = TypeVar("Cardish", int, Array)  # one card's number, or an array of them

RANKS = 13
CARDS_KEPT = 4
HAND_SIZES = CARDS_KEPT + 1  # A hand holds from 0 to 4 cards.
NO_RANK = RANKS  # fills the unused places of a hand
PIPS = np.array([*(min(rank + 1, 10) for rank in range(RANKS)), 99], np.int8)  # [rank]; NO_RANK never fits a count

HANDS = [hand for size in range(HAND_SIZES) for hand in combinations_with_replacement(range(RANKS), size)]
_NUMBERS = {hand: number for number, hand in enumerate(HANDS)}
SIZE = np.array([len(hand) for hand in HANDS], np.int8)  # [hand]
TWOS = np.flatnonzero(SIZE == 2)  # the hands of two cards
FOURS = np.flatnonzero(SIZE == 4)  # the hands of four cards
PARTIAL_HANDS = int(FOURS[0])  # how many hands have fewer than four cards; they are numbered first

# [hand, rank]: the hand with one more card of that rank, and the hand with one fewer.
WITH_RANK = np.array(
    [[_NUMBERS[tuple(sorted((*hand, rank)))] for rank in range(RANKS)] for hand in HANDS[:PARTIAL_HANDS]]
)
WITHOUT_RANK = np.zeros((len(HANDS), RANKS), np.int16)
WITHOUT_RANK[WITH_RANK, np.arange(RANKS)] = np.arange(PARTIAL_HANDS)[:, None]

# [hand, place]: its ranks from the lowest, and the same with each rank listed only once.
HAND_RANKS = np.array([(*hand, *[NO_RANK] * 4)[:4] for hand in HANDS], np.int8)
_IS_REPEAT = np.diff(HAND_RANKS, prepend=-1) == 0
DISTINCT_RANKS = np.sort(np.where(_IS_REPEAT, NO_RANK, HAND_RANKS)).astype(np.int8)

# [hand, rank]: how many cards of that rank it holds.
COPIES = (HAND_RANKS[:, :, None] == np.arange(RANKS)).sum(1, dtype=np.int8)

# [hand, place]: how many cards of the same rank come before that place.
_EARLIER_COPIES = np.tril(HAND_RANKS[:, :, None] == HAND_RANKS[:, None, :], -1).sum(2)

# [toss, card]: for each of the 15 tosses, the places among six cards of those tossed and of those kept.
TOSSED = np.array(list(combinations(range(6), 2)))
KEPT = np.array([[place for place in range(6) if place not in toss] for toss in TOSSED])


def rank_of(card: Cardish) -> Cardish:
    """Return a card's rank. Its number is 4 * rank + suit, and on arrays a shift is much faster than a division."""
    return card >> 2


def suit_of(card: Cardish) -> Cardish:
    return card & 3


def left_of_each_rank(gone: Iterable[int]) -> Array:
    """Return [rank]: how many cards of it are left in a pack that lacks the cards `gone`."""
    return 4 - np.bincount([rank_of(card) for card in gone], minlength=RANKS)


def hand_number(cards: Iterable[Card]) -> int:
    return _NUMBERS[tuple(sorted(rank_of(card) for card in cards))]


def hand_numbers(cards: Array, start: Array | int = 0) -> Array:
    """Return the number of each hand whose cards lie along the last axis, once they are added to the hand `start`."""
    hand = np.asarray(start)
    for place in range(cards.shape[-1]):
        hand = WITH_RANK.take(hand * RANKS + rank_of(cards[..., place]))
    return hand


def share_still_possible(hands: Array, gone: Iterable[int]) -> Array:
    """Return, for each hand, the share of the ways to deal it that use none of the cards `gone`."""
    left = np.append(left_of_each_rank(gone), 4)  # the last is for NO_RANK
    earlier = _EARLIER_COPIES[hands]
    available = np.maximum(left[HAND_RANKS[hands]] - earlier, 0)  # [hand, place]
    shares: Array = (available / (4 - earlier)).prod(-1)
    return shares
