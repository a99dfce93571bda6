"""How a sound player pegs at the finish of a race. A small network, learned by tools/train/finish.py, judges each card.

A mover's "shortfall" is what it will still need once its hand is counted.
"""

from functools import cache

import numpy as np

from retro_crib.players.classic import pegging_model
from retro_crib.players.classic.board import Race
from retro_crib.players.classic.hands import HAND_SIZES, PARTIAL_HANDS, SIZE
from retro_crib.players.classic.pegging import PEG_LIMIT, Candidates, Positions
from retro_crib.players.classic.tables import TABLES, Array

# The network sees needs and shortfalls in bands. These give the band of each number of points.
_NEED_BAND = np.searchsorted([0, 1, 2, 3, 4, 5, 6, 7, 9, 12, 16, 22], np.arange(24))
_SHORTFALL_BAND = np.searchsorted([0, 1, 2, 3, 5, 8], np.arange(10))
NEED_BANDS = _NEED_BAND[-1] + 1
SHORTFALL_BANDS = _SHORTFALL_BAND[-1] + 1

KEY_TABLES = ("by_needs", "by_stage", "by_rest", "by_shape")  # the tables in which the network looks up its keys

# The network's features of a card.
_POINTS = 0
_LATER = 1  # what the usual model expects it to gain later
_PEGS_OUT = 2
_COVERS_SHORTFALL = 3
_WINNING_REPLY = 4  # in tenths: the share of ranks with which the other side would peg out in reply
_FUTURE = slice(5, 8)  # the three columns of the tables "pile_later" and "held_later"
FEATURES = 8

_BATCH = 2048  # cards at a time, which keeps the network in the processor's cache
_TRUST = 0.45  # how much of the difference between two cards the other side is trusted to act on
_RARE_REPLY = 8  # a reply that pegs this many is too rare to fear

# The weights that make a card's worth, on the scale of points.
_PER_NETWORK_UNIT = 4
_PER_POINT = 0.4
_FOR_PEGGING_OUT = 8


@cache
def _winning_replies() -> Array:
    """Return [pile, need]: the share of the ranks that would peg so many."""
    shares: Array = (TABLES["pile_points"][..., None] >= np.arange(_RARE_REPLY + 1)).mean(1, dtype=np.float32)
    shares[:, _RARE_REPLY] = 0
    return shares


def table_indices(positions: Positions, cards: Candidates) -> tuple[Array, Array]:
    """Return each card's index in the table "pile_later", and its index in "held_later"."""
    pile_index, _ = pegging_model.table_indices(positions, cards)
    return pile_index, TABLES["pile_shape"].take(cards.pile).astype(np.int32) * PARTIAL_HANDS + cards.hand_left


def network_inputs(positions: Positions, cards: Candidates, race: Race, show_points: Array) -> tuple[Array, Array]:
    """Return the keys [key, card] and the features [card, feature]. `show_points` is each mover's count in the show."""
    our_need = race.our_need - positions.we_pegged
    their_need = race.their_need - positions.they_pegged
    need = np.where(positions.our_turn, our_need, their_need)
    other_need = our_need + their_need - need
    shortfall = need - show_points
    mover_deals = positions.our_turn == race.dealer
    other_may_reply = ~positions.other_said_go & (positions.other_hand > 0)

    needs_key = mover_deals * NEED_BANDS + _NEED_BAND.take(need, mode="clip")
    needs_key = needs_key * NEED_BANDS + _NEED_BAND.take(other_need, mode="clip")
    stage_key = (mover_deals * 2 + other_may_reply) * HAND_SIZES + SIZE.take(positions.hand)
    stage_key = stage_key * SHORTFALL_BANDS + _SHORTFALL_BAND.take(shortfall, mode="clip")
    shape_key = TABLES["pile_shape"].take(cards.pile)
    keys = np.array([needs_key.take(cards.row), stage_key.take(cards.row), cards.hand_left, shape_key])

    pile_index, held_index = table_indices(positions, cards)
    shortfall = shortfall.take(cards.row)
    reply_index = cards.pile * (_RARE_REPLY + 1) + other_need.clip(0, _RARE_REPLY).take(cards.row)
    features = np.empty((FEATURES, len(cards.row)), np.float32)
    features[_POINTS] = cards.points
    features[_LATER] = pegging_model.card_worths(positions, cards) - cards.points
    features[_PEGS_OUT] = cards.points >= np.where(need > 0, need, PEG_LIMIT).take(cards.row)
    features[_COVERS_SHORTFALL] = (cards.points >= shortfall) & (shortfall > 0)
    features[_WINNING_REPLY] = 10 * _winning_replies().take(reply_index) * other_may_reply.take(cards.row)
    features[_FUTURE] = TABLES["pile_later"].take(pile_index, 0).T
    features[_FUTURE] += TABLES["held_later"].take(held_index, 0).T
    features[_FUTURE] *= pegging_model.UNIT
    return keys, features.T


def hidden_layer(keys: Array, features: Array) -> Array:
    """Return [card, unit]: the output of the network's one hidden layer."""
    sums: Array = features @ TABLES["by_feature"]
    for name, key in zip(KEY_TABLES, keys, strict=True):
        sums += TABLES[name].take(key, 0)
    return np.maximum(sums, 0, out=sums)


def network_output(keys: Array, features: Array) -> Array:
    """Return what each card does for the mover's chance, in tenths, compared with the others in its hand."""
    output = np.empty(len(features), np.float32)
    for start in range(0, len(output), _BATCH):
        batch = slice(start, start + _BATCH)
        units = hidden_layer(keys[:, batch], features[batch])
        output[batch] = np.einsum("cu,cu->c", units, TABLES["by_unit"].take(keys[0, batch], 0))
    return output


def card_worths(output: Array, features: Array) -> Array:
    """Return each card's worth on the scale of points. Points still count a little, and the winning card a lot."""
    usual_worth = features[:, _POINTS] + features[:, _LATER]
    worths: Array = _PER_NETWORK_UNIT * output + _PER_POINT * usual_worth + _FOR_PEGGING_OUT * features[:, _PEGS_OUT]
    return worths


def card_chances(
    positions: Positions, cards: Candidates, race: Race | None, show_points: Array, *, guessing: bool = False
) -> Array:
    """Return how often a sound player lays each card. With no race at its finish, the usual model answers.

    With `guessing`, only the other side's cards are judged, and less firmly, because a player who looks ahead avoids
    the traps that a fixed habit falls into.
    """
    if race is None:
        return pegging_model.card_chances(positions, cards)
    chances = np.ones(len(cards.row))
    has_choice = np.bincount(cards.row, minlength=len(positions.pile)) > 1
    is_wanted = ~(positions.our_turn & guessing)
    judged = np.flatnonzero((has_choice & is_wanted).take(cards.row))
    if judged.size:
        cards = cards.take(judged)
        keys, features = network_inputs(positions, cards, race, show_points)
        worths = card_worths(network_output(keys, features), features) * (_TRUST if guessing else 1)
        chances[judged] = pegging_model.chances_from_worths(worths, cards)
    return chances
