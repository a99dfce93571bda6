"""A model of how a sound player pegs when the score does not matter. tools/train/classic.py learns its tables."""

import numpy as np

from retro_crib.players.classic import pegging
from retro_crib.players.classic.board import Race
from retro_crib.players.classic.hands import HAND_SIZES, PARTIAL_HANDS, SIZE
from retro_crib.players.classic.pegging import Candidates, Positions
from retro_crib.players.classic.tables import TABLES, Array

UNIT = 1 / 20  # the share of a point that 1 stands for in the model's tables

_TEMPERATURE = 0.3  # in points: a card that is this much worse is played e times less often
_RARE = 0.04  # a card less likely than this is not played, which keeps the search small
_PRESSURES = 3  # `table_indices` tells so many degrees of pressure apart.
_GREATEST_EXPONENT = 80  # A greater one would overflow a 32-bit float.


def table_indices(positions: Positions, cards: Candidates) -> tuple[Array, Array]:
    """Return each card's index in the table "pile_worth", and its index in "held_worth"."""
    cards_against = (SIZE.take(positions.other_hand) * ~positions.other_said_go).take(cards.row)
    # This is 0 if the other side cannot reply, 2 if it holds more cards than the mover has left, and otherwise 1.
    pressure = (cards_against > 0).astype(np.int32) + (cards_against > SIZE.take(cards.hand_left))
    shape = TABLES["pile_shape"].take(cards.pile).astype(np.int32)
    pile_index = cards.pile * HAND_SIZES + cards_against
    held_index = (shape * _PRESSURES + pressure) * PARTIAL_HANDS + cards.hand_left
    return pile_index, held_index


def card_worths(positions: Positions, cards: Candidates) -> Array:
    """Return the points that each card should gain over the other side, from now to the end of the play."""
    pile_index, held_index = table_indices(positions, cards)
    later = TABLES["pile_worth"].take(pile_index).astype(np.float32) + TABLES["held_worth"].take(held_index)
    worths: Array = cards.points + later * np.float32(UNIT)
    return worths


def card_chances(positions: Positions, cards: Candidates) -> Array:
    """Return how often the model lays each card. The chances in each position add up to 1."""
    if len(cards.row) == len(positions.pile):  # no position has a choice
        return np.ones(len(cards.row))
    return chances_from_worths(card_worths(positions, cards), cards)


def chances_from_worths(worths: Array, cards: Candidates) -> Array:
    """Return how often each card is laid, given what it is worth in points."""
    weights = np.exp((worths / _TEMPERATURE).clip(-_GREATEST_EXPONENT, _GREATEST_EXPONENT))
    chances = share_of_group(weights, cards.row)
    return share_of_group(chances * (chances >= _RARE), cards.row)


def share_of_group(weights: Array, group: Array) -> Array:
    """Return each weight's share of its group."""
    shares: Array = weights / np.bincount(group, weights).take(group)
    return shares


def pick(chances: Array, rolls: Array) -> Array:
    """Return the index of one card for each position, given a number between 0 and 1 for each position."""
    picked: Array = np.searchsorted(np.cumsum(chances), np.arange(len(rolls)) + rolls)
    return picked


def chance_of_pegging_out_first(race: Race, hands: Array) -> Array:
    """Return how often each of our hands pegs out first, in the deals where both sides would peg their needs."""
    table = TABLES["first"][int(race.dealer)]  # [hand, our need less 1, their need less 1], out of 255
    our_need = min(race.our_need, table.shape[1])
    their_need = min(race.their_need, table.shape[2])
    chances: Array = table[hands, our_need - 1, their_need - 1] / 255
    return chances


def play_out(positions: Positions, needs: tuple[int, int]) -> tuple[Positions, Array]:
    """Return every way in which the model finishes the play from a single position, and the chance of each."""
    chances: Array = np.ones(1)
    while positions.hand[0]:
        cards = pegging.candidates(positions)
        chances = chances[cards.row] * card_chances(positions, cards)
        possible = np.flatnonzero(chances)
        positions = pegging.advance(positions, cards.take(possible), needs)
        chances = chances[possible]
    return positions, chances
