"""The play, for thousands of deals at once, and a model of how a sound player goes about it.

The two sides are "ours" and "theirs". A pile is a number that stands for all that can still matter about one count.
"""

from typing import NamedTuple

import numpy as np

from retro_crib.players.classic.board import Race
from retro_crib.players.classic.hands import DIFFERENT, MINUS, PIPS, PLUS, RANKS, SIZE, rank_of
from retro_crib.players.classic.tables import TABLES, Array
from retro_crib.rules.cards import Cards
from retro_crib.rules.counting import LIMIT

NEW_PILE = 0
PEGS = 34  # more than a side can peg in a deal, his heels included
FAR = (PEGS, PEGS)
UNIT = 1 / 20  # of a point, in the model's tables

_TEMPERATURE = 0.3  # in points: a card that is this much worse is played e times less often
_RARE = 0.04  # a card less likely than this is not played, which keeps the search small
_PLACE_PIPS = PIPS[DIFFERENT]
LOWEST = _PLACE_PIPS[:, 0].copy()


class Plays(NamedTuple):
    """Moments of the play, one in each row of these arrays. The side to move has a card that it can lay."""

    pile: Array
    hand: Array  # of the side to move
    other: Array
    our_turn: Array
    alone: Array  # whether the other side has said go
    ours: Array  # points pegged
    theirs: Array

    @staticmethod
    def of(hand: Array | int, other: Array | int, our_turn: bool, pile: int = NEW_PILE, alone: bool = False) -> "Plays":
        fields = np.broadcast_arrays(np.atleast_1d(pile), hand, other, our_turn, alone, 0, 0)
        kinds = (np.int32, np.int16, np.int16, bool, bool, np.int8, np.int8)
        return Plays(*(field.astype(kind) for field, kind in zip(fields, kinds, strict=True)))


class Lays(NamedTuple):
    """Cards that can be laid, in the order of their rows, with what each does."""

    row: Array
    rank: Array
    points: Array
    pile: Array  # afterwards
    rest: Array  # the hand afterwards

    def only(self, chosen: Array) -> "Lays":
        return Lays(*(field.take(chosen) for field in self))


def pile_of(cards: Cards) -> int:
    pile = NEW_PILE
    for card in cards:
        pile = TABLES["pile_after"].item(pile, rank_of(card))
    return pile


def lays(plays: Plays) -> Lays:
    room = LIMIT - TABLES["pile_count"].take(plays.pile)
    places = np.flatnonzero(_PLACE_PIPS.take(plays.hand, axis=0) <= room[:, None])
    row, place = places >> 2, places & 3  # divmod(places, 4), which is several times slower
    hand = plays.hand.take(row)
    rank = DIFFERENT.take(hand * 4 + place)
    step = plays.pile.take(row) * RANKS + rank
    after = TABLES["pile_after"].take(step).astype(np.int32)
    return Lays(row, rank, TABLES["pile_points"].take(step), after, MINUS.take(hand * RANKS + rank))


def advance(plays: Plays, laid: Lays, needs: tuple[int, int] = FAR) -> Plays:
    """The moment after each card, with any go said. Once a side has pegged what it needs, nothing more is pegged."""
    other, our_turn, ours, theirs = (
        field.take(laid.row) for field in (plays.other, plays.our_turn, plays.ours, plays.theirs)
    )
    room = LIMIT - TABLES["pile_count"].take(laid.pile)
    stuck = LOWEST.take(other) > room
    closed = stuck & (LOWEST.take(laid.rest) > room)
    alone = stuck & ~closed
    points = (laid.points + (closed & (room > 0))) * ((ours < needs[0]) & (theirs < needs[1]))
    again = alone | (other == 0)
    hand = other + (laid.rest - other) * again  # products, here and below, since np.where is slower
    return Plays(
        laid.pile * ~closed,
        hand,
        other + laid.rest - hand,
        our_turn == again,
        alone,
        ours + points * our_turn,
        theirs + points * ~our_turn,
    )


def after_go(ours: int, theirs: Array, pile: int, *, we_laid_last: bool) -> Plays:
    """The moment after the last card of a pile, with any go said and pegged. Of a new pile, the other side leads."""
    plays = Plays.of(ours, theirs, True, pile) if we_laid_last else Plays.of(theirs, ours, False, pile)
    nothing = np.zeros_like(plays.ours)
    after = advance(plays, Lays(np.arange(len(nothing)), nothing, nothing, plays.pile, plays.hand))
    return after._replace(ours=nothing, theirs=nothing) if pile == NEW_PILE else after


def cells(plays: Plays, laid: Lays) -> tuple[Array, Array]:
    """Where the model keeps the worth of the pile that a card leaves, and that of the cards held back for it."""
    facing = (SIZE.take(plays.other) * ~plays.alone).take(laid.row)
    stance = (facing > 0).astype(np.int32) + (facing > SIZE.take(laid.rest))
    shape = TABLES["pile_shape"].take(laid.pile).astype(np.int32)
    return laid.pile * 5 + facing, (shape * 3 + stance) * len(PLUS) + laid.rest


def worth(plays: Plays, laid: Lays) -> Array:
    """The model's estimate of what each card gains over the other side, from now to the end of the play."""
    pile, held = cells(plays, laid)
    later = TABLES["pile_worth"].take(pile).astype(np.float32) + TABLES["held_worth"].take(held)
    estimate: Array = laid.points + later * np.float32(UNIT)
    return estimate


def habits(plays: Plays, laid: Lays) -> Array:
    """How often the model lays each card."""
    if len(laid.row) == len(plays.pile):
        return np.ones(len(laid.row))
    return by_worth(worth(plays, laid), laid)


def by_worth(worths: Array, laid: Lays) -> Array:
    """How often each card is laid, given what it is worth in points."""
    chances = _shares(np.exp((worths / _TEMPERATURE).clip(-80, 80)), laid.row)
    return _shares(chances * (chances >= _RARE), laid.row)


def pick(chances: Array, dice: Array) -> Array:
    """One card for each row, by its index among those laid, given a number between 0 and 1 for each row."""
    picked: Array = np.searchsorted(np.cumsum(chances), np.arange(len(dice)) + dice)
    return picked


def first_out(race: Race, hands: Array) -> Array:
    """How often each of our hands pegs out first, when both sides would peg what they need."""
    first = TABLES["first"][int(race.dealer)]
    shares: Array = first[hands, min(race.ours, first.shape[1]) - 1, min(race.theirs, first.shape[2]) - 1] / 255
    return shares


def play_out(plays: Plays, needs: tuple[int, int]) -> tuple[Plays, Array]:
    """Every way in which the model finishes the play of one deal, and the chance of each."""
    chances: Array = np.ones(1)
    while plays.hand[0]:
        laid = lays(plays)
        chances = chances[laid.row] * habits(plays, laid)
        likely = np.flatnonzero(chances)
        plays, chances = advance(plays, laid.only(likely), needs), chances[likely]
    return plays, chances


def _shares(weights: Array, row: Array) -> Array:
    shares: Array = weights / np.bincount(row, weights).take(row)
    return shares
