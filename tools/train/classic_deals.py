"""Batches of classic deals between the tables' sound players. A role is 0 for the pone and 1 for the dealer."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from tqdm import tqdm

from retro_crib.players.classic import pegging, pegging_model
from retro_crib.players.classic.hands import KEPT, TOSSED
from retro_crib.players.classic.pegging import CARDS_IN_PLAY, Candidates, Positions
from retro_crib.players.classic.tables import Array
from retro_crib.players.classic.toss import toss_worths

BATCH = 20_000  # deals; this is small enough for the processor's cache


class DealtCards(NamedTuple):
    pone: Array  # [deal, card]
    dealer: Array  # [deal, card]
    starters: Array  # [deal]


def rounds(count: float, label: str) -> Iterator[int]:
    """Count up with a progress bar. There is always at least one round."""
    return iter(tqdm(range(max(round(count), 1)), label, leave=False, mininterval=5))


def deal(random: Generator) -> DealtCards:
    decks = np.tile(np.arange(52, dtype=np.int8), (BATCH, 1))
    rows = np.arange(BATCH)
    for place in range(13):  # Only the cards that are dealt need to be shuffled.
        drawn = random.integers(place, 52, BATCH)
        decks[rows, place], decks[rows, drawn] = decks[rows, drawn], decks[rows, place]
    return DealtCards(decks[:, :6], decks[:, 6:12], decks[:, 12])


def sound_toss(sixes: Array, dealer: bool, noise: Array | float = 0.0) -> tuple[Array, Array]:
    """Return the cards kept and the cards tossed. The noise is added to the worths of the tosses."""
    sixes = np.sort(sixes)  # so that a tie does not go by the order of the deal
    best = (toss_worths(sixes, dealer) + noise).argmax(-1)
    return np.take_along_axis(sixes, KEPT[best], -1), np.take_along_axis(sixes, TOSSED[best], -1)


def pick(random: Generator, cards: Candidates, chances: Array) -> Array:
    """Return the index among `cards` of one card for each position."""
    return pegging_model.pick(chances, random.uniform(1e-6, 1 - 1e-6, cards.row[-1] + 1))


def with_exploration(chances: Array, cards: Candidates, share: float) -> Array:
    """Return the chances of the cards when this share of them is laid at random."""
    mixed: Array = (1 - share) * chances + share / np.bincount(cards.row)[cards.row]
    return mixed


def peg(random: Generator, pone_hands: Array | int, dealer_hands: Array | int) -> Array:
    """Return [card, role, deal]: the points pegged after each card, when the model plays itself."""
    positions = Positions.of(pone_hands, dealer_hands, our_turn=True)
    pegged = []
    for _ in range(CARDS_IN_PLAY):
        cards = pegging.candidates(positions)
        picked = pick(random, cards, pegging_model.card_chances(positions, cards))
        positions = pegging.advance(positions, cards.take(picked))
        pegged.append((positions.we_pegged, positions.they_pegged))
    return np.array(pegged)
