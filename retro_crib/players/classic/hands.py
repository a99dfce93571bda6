"""Every hand of up to four ranks has a number, so that tables can be indexed by it. Ranks run from 0 to 12 here."""

from collections.abc import Iterable
from itertools import combinations, combinations_with_replacement
from typing import TypeVar

import numpy as np

from retro_crib.players.classic.tables import Array
from retro_crib.rules.cards import Card

N = TypeVar("N", int, Array)

RANKS = 13
NO_RANK = RANKS  # fills the places of a hand with fewer than four different ranks
PIPS = np.array([*(min(rank + 1, 10) for rank in range(RANKS)), 99], np.int8)

HANDS = [hand for size in range(5) for hand in combinations_with_replacement(range(RANKS), size)]
_NUMBERS = {hand: number for number, hand in enumerate(HANDS)}
SIZE = np.array([len(hand) for hand in HANDS], np.int8)
TWOS, FOURS = np.flatnonzero(SIZE == 2), np.flatnonzero(SIZE == 4)

# By hand and rank: the hand with one more card of that rank, or one fewer.
PLUS = np.array([[_NUMBERS[tuple(sorted((*hand, rank)))] for rank in range(RANKS)] for hand in HANDS[: FOURS[0]]])
MINUS = np.zeros((len(HANDS), RANKS), np.int16)
MINUS[PLUS, np.arange(RANKS)] = np.arange(len(PLUS))[:, None]

# By hand and place: its ranks, and its different ranks, from the lowest.
MEMBERS = np.array([(*hand, *[NO_RANK] * 4)[:4] for hand in HANDS], np.int8)
DIFFERENT = np.sort(np.where(np.diff(MEMBERS, prepend=-1) == 0, NO_RANK, MEMBERS)).astype(np.int8)
COPIES = (MEMBERS[:, :, None] == np.arange(RANKS)).sum(1, dtype=np.int8)

# The places in six cards of each toss, and of the cards that it keeps.
TOSSED = np.array(list(combinations(range(6), 2)))
KEPT = np.array([[place for place in range(6) if place not in toss] for toss in TOSSED])

_EARLIER = np.tril(MEMBERS[:, :, None] == MEMBERS[:, None, :], -1).sum(2)  # like cards before each in its hand


def rank_of(card: N) -> N:
    """A card's number is 4 * rank + suit. On arrays, bits are several times as fast as division."""
    return card >> 2


def suit_of(card: N) -> N:
    return card & 3


def left_of_each_rank(gone: Iterable[int]) -> Array:
    return 4 - np.bincount([rank_of(card) for card in gone], minlength=RANKS)


def number(cards: Iterable[Card]) -> int:
    return _NUMBERS[tuple(sorted(rank_of(card) for card in cards))]


def numbers(cards: Array, start: Array | int = 0) -> Array:
    """The number of each hand along the last axis, when its cards are added to the hand `start`."""
    hand = np.asarray(start)
    for place in range(cards.shape[-1]):
        hand = PLUS.take(hand * RANKS + rank_of(cards[..., place]))
    return hand


def still_there(hands: Array, gone: Iterable[int]) -> Array:
    """For each hand, the share of its sets of cards that hold none of the cards that are gone."""
    left = np.append(left_of_each_rank(gone), 4)  # the last is for NO_RANK
    earlier = _EARLIER[hands]
    shares: Array = (np.maximum(left[MEMBERS[hands]] - earlier, 0) / (4 - earlier)).prod(-1)
    return shares
