"""Where everything lies on the table of +CRIB+.

The grid is at the left. At the right, the other side's plate hangs from the top and the viewer's stands at the foot.
The crib lies on its dealer's plate, and what the options leave between the plates holds the race or a plaque.
"""

from functools import cache
from typing import NamedTuple

from retro_crib.c64.geometry import Box, Rect
from retro_crib.rules.moves import SIDE
from retro_crib.rules.table_views import GridTableView
from retro_crib.scenes.pieces import cards

GridLine = tuple[int, int]  # A seat, and which of its lines.

LINES = tuple((seat, index) for seat in (0, 1) for index in range(SIDE))
CLOTH = Box(0, 1, 25, 22)
PANEL = Box(25, 1, 15, 22)
THEIR_HEAD = Box(25, 1, 15, 4)
MY_HEAD = Box(25, 19, 15, 4)
THEIR_PILE = Box(30, 2, 3, 3)
DIE = Box(21, 21, 2, 2)
GUIDE_NOTE = Box(24, 5, 16, 14)
TUTOR_NOTE = Box(24, 3, 16, 18)
NOTICE = Box(1, 16, 22, 5)  # It lies under a hand that is spread on the cloth.
_BETWEEN_HEADS = MY_HEAD.y - THEIR_HEAD.bottom
_CRIB_ROWS = 3  # The cards' upper edge, and their faces.


class Layout(NamedTuple):
    theirs: Box
    middle: Box
    mine: Box
    crib: Box  # The faces of its four cards.
    tray: Box  # The viewer's cards, with a free row above them and one below.
    size: cards.Size  # That of the cards in the tray.


@cache
def cell_box(cell: int) -> Box:
    row, column = divmod(cell, SIDE)
    return cards.MEDIUM.at(1 + 4 * column, 2 + 4 * row)


@cache
def cell_target(cell: int) -> Rect:
    """Return where the pointer chooses a cell. It stops short of the tabs, so that the arrow clears their gains."""
    face = cell_box(cell).rect
    row, column = divmod(cell, SIDE)
    width = face.width + (3 if column == SIDE - 1 else 6)
    height = face.height + (1 if row == SIDE - 1 else 5)
    return Rect(face.x - 3, face.y - 5, width, height)


def line_cells(line: GridLine) -> range:
    seat, index = line
    return range(index, SIDE * SIDE, SIDE) if seat else range(SIDE * index, SIDE * (index + 1))


@cache
def tab_box(line: GridLine) -> Box:
    """Return the cells that hold a line's score, just beyond its last card."""
    last = cell_box(line_cells(line)[-1])
    return Box(last.x, last.bottom, 3, 2) if line[0] else Box(last.right + 1, last.y, 3, 3)


def _stacked(their_rows: int, middle_rows: int) -> tuple[Box, Box, Box]:
    theirs = PANEL._replace(height=THEIR_HEAD.height + their_rows)
    middle = PANEL._replace(y=theirs.bottom, height=middle_rows)
    mine = PANEL._replace(y=middle.bottom, height=PANEL.bottom - middle.bottom)
    return theirs, middle, mine


def _crib_box(top: int) -> Box:
    return Box(28, top, 11, 2)


def _tray_size(view: GridTableView) -> cards.Size:
    if view.look_ahead:
        return cards.TINY
    return cards.MEDIUM if view.crib else cards.LARGE


def in_play(view: GridTableView) -> Layout:
    """Each plate has a line for its sum. With both a crib and a whole hand, there is no row to spare."""
    size = _tray_size(view)
    tray_rows = 2 * size.rows + 3 if view.look_ahead else size.rows + 2
    is_full = view.crib and view.look_ahead
    tray_bottom = MY_HEAD.y - (1 if is_full else 2)
    tray = PANEL._replace(y=tray_bottom - tray_rows, height=tray_rows)
    is_my_crib = view.dealer == view.seat
    my_top = tray.y - (_CRIB_ROWS if view.crib and is_my_crib else 0)
    middle_rows = 2 if view.crib else 3
    theirs, middle, mine = _stacked(my_top - middle_rows - THEIR_HEAD.bottom, middle_rows)
    crib = _crib_box(mine.y + 1 if is_my_crib else THEIR_HEAD.bottom + 2)
    return Layout(theirs, middle, mine, crib, tray, size)


def at_the_end(view: GridTableView, their_parts: int, my_parts: int) -> Layout:
    """The plates have room to list the parts of their totals, since no one holds any cards."""
    is_my_crib = view.dealer == view.seat
    crib_rows = _CRIB_ROWS + 1 if view.crib else 0
    their_rows = their_parts + 1 + (0 if is_my_crib else crib_rows)
    my_rows = my_parts + 1 + (crib_rows if is_my_crib else 0)
    left = _BETWEEN_HEADS - their_rows - my_rows
    middle_rows = min(left, 3) if view.target else 6
    theirs, middle, mine = _stacked(their_rows + (left - middle_rows) // 2, middle_rows)
    crib = _crib_box(mine.y + 1 if is_my_crib else theirs.bottom - _CRIB_ROWS)
    return Layout(theirs, middle, mine, crib, mine._replace(height=0), _tray_size(view))


def crib_place(layout: Layout, index: int) -> Box:
    return cards.TINY.at(layout.crib.x + 3 * index, layout.crib.y)


def turned_up(layout: Layout) -> Box:
    return layout.size.at(layout.tray.x + 1, layout.tray.y + 1)


def hand_places(view: GridTableView) -> list[Box]:
    """Return what shows of each card of a whole hand. Until the cut, the hand is spread on the empty cloth."""
    count = len(view.hand)
    if view.cut is None:
        return [Box(1 + 3 * (index % 7), 3 + 7 * (index // 7), 3, cards.LARGE.rows) for index in range(count)]
    top = in_play(view).tray.y + 1
    across = max((count + 1) // 2, min(count, 6))
    return [cards.TINY.at(26 + 2 * (index % across), top + 3 * (index // across)) for index in range(count)]
