"""The rules of the play, for thousands of deals at once.

A "pile" is a number that stands for all that can still matter about the cards of one count. Hands are numbered as in
hands.py. This is the inner loop of the search, so it uses `take` and products where indexing or `np.where` is slower.
"""

from typing import NamedTuple

import numpy as np

from retro_crib.players.classic.counting import SCORES
from retro_crib.players.classic.hands import DISTINCT_RANKS, PIPS, RANKS, WITHOUT_RANK, rank_of
from retro_crib.players.classic.tables import TABLES, Array
from retro_crib.rules.cards import Cards
from retro_crib.rules.counting import LIMIT

NEW_PILE = 0
CARDS_IN_PLAY = 8
PEG_LIMIT = 34  # more than a side can peg in a deal, his heels included
DEAL_LIMIT = PEG_LIMIT + 3 * SCORES  # more than it can make in the play and the show together
NO_FINISH = (PEG_LIMIT, PEG_LIMIT)  # needs that neither side can peg

_DISTINCT_PIPS = PIPS[DISTINCT_RANKS]  # [hand, place]
LOWEST_PIPS = _DISTINCT_PIPS[:, 0].copy()  # [hand]


class Positions(NamedTuple):
    """Moments of the play. Each array has a row for each moment, in which the mover has a card that it can lay."""

    pile: Array
    hand: Array  # the mover's
    other_hand: Array
    our_turn: Array
    other_said_go: Array
    we_pegged: Array
    they_pegged: Array

    @staticmethod
    def of(
        hand: Array | int, other_hand: Array | int, *, our_turn: bool, pile: int = NEW_PILE, other_said_go: bool = False
    ) -> "Positions":
        """Return positions in which nothing has been pegged. A single hand is repeated for every row."""
        fields = np.broadcast_arrays(np.atleast_1d(pile), hand, other_hand, our_turn, other_said_go, 0, 0)
        types = (np.int32, np.int16, np.int16, bool, bool, np.int8, np.int8)
        return Positions(*(field.astype(type_) for field, type_ in zip(fields, types, strict=True)))

    def take(self, rows: Array) -> "Positions":
        return Positions(*(field.take(rows) for field in self))


class Candidates(NamedTuple):
    """Cards that can be laid in some positions. Each array has an entry for each card, in the order of the rows."""

    row: Array  # the position in which it can be laid
    rank: Array
    points: Array
    pile: Array  # the pile that it makes
    hand_left: Array

    def take(self, indices: Array) -> "Candidates":
        return Candidates(*(field.take(indices) for field in self))


def pile_of(cards: Cards) -> int:
    pile = NEW_PILE
    for card in cards:
        pile = TABLES["pile_after"].item(pile, rank_of(card))
    return pile


def candidates(positions: Positions) -> Candidates:
    """Return each different rank that the mover can lay in each position."""
    room = LIMIT - TABLES["pile_count"].take(positions.pile)
    fitting = np.flatnonzero(_DISTINCT_PIPS.take(positions.hand, axis=0) <= room[:, None])
    row = fitting >> 2  # these two are divmod(fitting, 4), which is several times slower
    place = fitting & 3
    hand = positions.hand.take(row)
    return _cards(positions, row, hand, DISTINCT_RANKS.take(hand * 4 + place))


def cards_of(positions: Positions, ranks: Array) -> Candidates:
    """Return one card for each position. Its mover must be able to lay that rank."""
    return _cards(positions, np.arange(len(ranks)), positions.hand, ranks)


def _cards(positions: Positions, row: Array, hand: Array, rank: Array) -> Candidates:
    pile_and_rank = positions.pile.take(row) * RANKS + rank
    return Candidates(
        row=row,
        rank=rank,
        points=TABLES["pile_points"].take(pile_and_rank),
        pile=TABLES["pile_after"].take(pile_and_rank).astype(np.int32),
        hand_left=WITHOUT_RANK.take(hand * RANKS + rank),
    )


def advance(positions: Positions, cards: Candidates, needs: tuple[int, int] = NO_FINISH) -> Positions:
    """Return the position after each card, with any go said. Pegging stops once a side has reached its need."""
    other_hand = positions.other_hand.take(cards.row)
    our_turn = positions.our_turn.take(cards.row)
    we_pegged = positions.we_pegged.take(cards.row)
    they_pegged = positions.they_pegged.take(cards.row)

    room = LIMIT - TABLES["pile_count"].take(cards.pile)
    other_is_stuck = LOWEST_PIPS.take(other_hand) > room
    count_ends = other_is_stuck & (LOWEST_PIPS.take(cards.hand_left) > room)
    other_says_go = other_is_stuck & ~count_ends
    go_point = count_ends & (room > 0)
    game_is_open = (we_pegged < needs[0]) & (they_pegged < needs[1])
    points = (cards.points + go_point) * game_is_open

    moves_again = other_says_go | (other_hand == 0)
    # This is the mover's own hand where it moves again, and otherwise the other's.
    next_hand = other_hand + (cards.hand_left - other_hand) * moves_again
    return Positions(
        pile=cards.pile * ~count_ends,
        hand=next_hand,
        other_hand=other_hand + cards.hand_left - next_hand,
        our_turn=our_turn == moves_again,
        other_said_go=other_says_go,
        we_pegged=we_pegged + points * our_turn,
        they_pegged=they_pegged + points * ~our_turn,
    )


def after_go(our_hand: int, their_hands: Array, pile: int, *, we_laid_last: bool) -> Positions:
    """Return the positions after the last card of a pile, with any go said and pegged.

    If the pile is new, the side that did not lay last leads.
    """
    if we_laid_last:
        positions = Positions.of(our_hand, their_hands, our_turn=True, pile=pile)
    else:
        positions = Positions.of(their_hands, our_hand, our_turn=False, pile=pile)
    zeros = np.zeros_like(positions.we_pegged)
    no_card = Candidates(np.arange(len(zeros)), rank=zeros, points=zeros, pile=positions.pile, hand_left=positions.hand)
    after = advance(positions, no_card)
    return after._replace(we_pegged=zeros, they_pegged=zeros) if pile == NEW_PILE else after
