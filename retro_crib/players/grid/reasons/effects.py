"""What a move does to its two lines and to the crib."""

from typing import NamedTuple

import numpy as np

from retro_crib.players.grid.boards import Boards
from retro_crib.players.grid.crib import crib_mean_and_variance, crib_weight
from retro_crib.players.grid.lines import Lines
from retro_crib.rules.cards import Card, Cards
from retro_crib.rules.moves import SIDE, Move
from retro_crib.rules.views import CENTRE, COLUMN_CELLS, ROW_CELLS, GridView

NOTABLE = 0.25  # This many points are worth a remark.
PLAIN = 0.5  # This many are worth a second remark, or a strong word.
SLIGHT = 0.08  # This many can decide between two quiet moves.


class Effect(NamedTuple):
    """What a card does to one line."""

    name: str  # such as "row 2"
    held: Cards  # what the line held before
    card: Card
    points: int  # what it adds to the line's points
    mean: float  # what it adds to the line's mean
    promise: float  # what the cell is worth to the line's owner, who would put only a helpful card there

    @property
    def cards(self) -> Cards:
        return (*self.held, self.card)

    @property
    def if_open(self) -> float:
        """What the cell was worth to the line before this card took it."""
        return self.points - self.mean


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
        number = (row if is_row else column) + 1
        name = f"{'doubled ' if view.die == number else ''}{'row' if is_row else 'column'} {number}"
        cells = ROW_CELLS[row] if is_row else COLUMN_CELLS[column]
        held = tuple(filter(None, (view.grid[cell] for cell in cells)))
        promise = float(old.gains[line, 0].clip(0) @ old.card_odds[0])
        return Effect(name, held, card, int(points[line, 0]), float(means[line, 0]), promise)

    return effect(my_line, is_row=view.rows), effect(SIDE + their_line, is_row=not view.rows)


def crib_gain(view: GridView, toss: Move) -> float:
    """Return what a toss adds to the crib's mean, over cards drawn at random, whoever's crib it is."""
    boards = Boards.of(view)
    if view.grid[CENTRE] is None:
        boards = boards.after_placing(0, np.flatnonzero(boards.unseen[0]), CENTRE)
    tossed = np.tile(view.tossed + toss.cards, (len(boards.grids), 1))
    after, _ = crib_mean_and_variance(boards, tossed)
    before, _ = crib_mean_and_variance(boards, tossed[:, : len(view.tossed)])
    return float((after - before).mean())


def own_crib_gain(view: GridView, toss: Move) -> float:
    """Return what a toss gains the mover by way of the crib, with any doubling."""
    return crib_gain(view, toss) * crib_weight(view)
