"""What a move does to its two lines and to the crib, and the phrases that reasons for and against it share."""

from typing import NamedTuple

import numpy as np

from retro_crib.players.grid.boards import Boards
from retro_crib.players.grid.crib import crib_mean_and_variance
from retro_crib.players.grid.lines import Lines
from retro_crib.players.wording import Wordings, a_rank, rank_list, rank_name, the_rank
from retro_crib.rules.cards import DECK, Card, Cards, without
from retro_crib.rules.counting import count_line, total
from retro_crib.rules.moves import SIDE, Move
from retro_crib.rules.views import CENTRE, COLUMN_CELLS, ROW_CELLS, GridView

NOTABLE = 0.25  # This many points are worth a remark.
SLIGHT = 0.08  # This many can decide between two quiet moves.
_SUITS = ("club", "diamond", "heart", "spade")


class Effect(NamedTuple):
    """What a card does to one line."""

    name: str  # such as "row 2"
    held: Cards  # what the line held before
    card: Card
    points: int  # what it adds to the line's points
    mean: float  # what it adds to the line's mean

    @property
    def cards(self) -> Cards:
        return (*self.held, self.card)


def line_effects(view: GridView, move: Move) -> tuple[Effect, Effect]:
    """Return what a placement does to the mover's line, and to the other seat's."""
    row, column = divmod(move.cell, SIDE)
    my_line, their_line = (row, column) if view.rows else (column, row)
    card = move.cards[0]
    boards = Boards.of(view)
    old = Lines.of(boards)
    new = Lines.of(boards.after_placing(0, card, my_line * SIDE + their_line))
    points = np.roll(new.points, SIDE) - old.points  # The roll turns the new board back to this seat.
    means = np.roll(new.means, SIDE) - old.means

    def effect(line: int, *, is_row: bool) -> Effect:
        name = f"row {row + 1}" if is_row else f"column {column + 1}"
        cells = ROW_CELLS[row] if is_row else COLUMN_CELLS[column]
        held = tuple(filter(None, (view.grid[cell] for cell in cells)))
        return Effect(name, held, card, int(points[line, 0]), float(means[line, 0]))

    return effect(my_line, is_row=view.rows), effect(SIDE + their_line, is_row=not view.rows)


def crib_gain(view: GridView, toss: Move) -> float:
    """Return what a toss adds to the crib's mean, whoever's crib it is."""
    boards = Boards.of(view)
    if view.grid[CENTRE] is None:
        boards = boards.after_placing(0, np.flatnonzero(boards.unseen[0]), CENTRE)
    tossed = np.tile(view.tossed + toss.cards, (len(boards.grids), 1))
    after, _ = crib_mean_and_variance(boards, tossed)
    before, _ = crib_mean_and_variance(boards, tossed[:, : len(view.tossed)])
    return float((after - before).mean())


def own_crib_gain(view: GridView, toss: Move) -> float:
    """Return what a toss gains the mover by way of the crib."""
    return crib_gain(view, toss) if view.dealer else -crib_gain(view, toss)


def cards_name(cards: Cards) -> str:
    return rank_name(cards[0].rank) if len(cards) == 1 else rank_list(cards)


def card_apart_from(move: Move, other: Move) -> str:
    """Name a move's card, with its suit if the other move's card has the same rank."""
    card = move.cards[0]
    return f"the {card}" if card.rank == other.cards[0].rank else the_rank(card.rank)


def spoils(whose: str, line: Effect) -> Wordings:
    verb = "spoils" if len(line.held) > 1 else "does not fit"
    return f"{verb} {whose} {cards_name(line.held)} in {line.name}", f"spoils {whose} {line.name}"


def draws_to(view: GridView, line: Effect) -> str:
    """Name the cards to come that would score more in a line because this card is there, if any are worth naming."""
    if len(line.cards) == SIDE:
        return ""
    if sum(card.suit == line.card.suit for card in line.cards) == 3:
        return f"a {_SUITS[line.card.suit]} flush"

    def points_for(card: Card, held: Cards) -> int:
        return total(count_line((*held, card))) - total(count_line(held))

    gone = (*filter(None, view.grid), *view.tossed, line.card)
    gains = np.zeros(14)  # by rank, from 1
    for card in without(DECK, gone):
        if card.rank != line.card.rank:  # Any card draws to a pair, so that is not worth naming.
            gains[card.rank] += points_for(card, line.cards) - points_for(card, line.held)
    if gains[10:].min() > 0 and gains[10:].sum() >= gains[:10].max():
        return "any ten"
    best_two = np.argsort(-gains, kind="stable")[:2].tolist()
    ranks = sorted(rank for rank in best_two if gains[rank] > 0.7 * gains.max())
    if not (ranks and line.held):
        return ""
    return " or ".join([a_rank(ranks[0]), *map(rank_name, ranks[1:])])
