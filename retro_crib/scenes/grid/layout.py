"""Where everything lies on the table of +CRIB+.

The grid is at the left of the cloth. At the right, the other side's plate is at the top and the viewer's at the foot.
Between them lie the other side's cards, the race or a plaque, the crib, and the viewer's cards.
"""

from functools import cache
from typing import NamedTuple

from retro_crib.c64.geometry import Box, Rect
from retro_crib.rules.moves import SIDE
from retro_crib.rules.table_views import GridTableView
from retro_crib.rules.views import COLUMN_CELLS, ROW_CELLS
from retro_crib.scenes.pieces import cards

GridLine = tuple[int, int]  # A seat, and which of its lines.

LINES = tuple((seat, index) for seat in (0, 1) for index in range(SIDE))
CLOTH = Box(0, 1, 40, 22)
GRID = Box(0, 1, 24, 22)
PANEL = Box(24, 1, 16, 22)
THEIR_PLATE = Box(24, 1, 16, 4)
MY_PLATE = Box(24, 19, 16, 4)
THEIR_CARDS = Box(25, 5, 14, 2)
THEIR_PILE = Box(30, 4, 3, 3)  # Their cards fly to and from here.
TRAY = Box(24, 13, 16, 6)  # It holds a whole hand, or what is said when no cards are left.
RESULT = Box(25, 13, 14, 5)
BESIDE_CARD = Box(30, 12, 10, 3)  # Where there is no crib, this says whose card is turned up.
UNDER_CRIB = Box(30, 16, 10, 2)  # It holds Toss, or says what the die doubles.
DIE = Box(21, 21, 2, 2)
OVER_THE_TAGS = Rect(0, 152, 168, 16)  # From here, an upright pointer would cover a column's gain.
GUIDE_NOTE = Box(24, 5, 16, 14)
TUTOR_NOTE = Box(24, 3, 16, 18)
NOTICE = Box(1, 16, 22, 5)  # It lies under a hand that is spread on the cloth.
TURNED_UP = cards.LARGE.at(25, 12)
_SPREAD_ACROSS = 7  # A hand that is spread on the cloth has so many cards in a row.
_MOST_APART = 5  # So many tiny cards fit across the tray without overlapping.


class Layout(NamedTuple):
    middle: Box  # The race, or a plaque.
    crib: Box  # The faces of its four cards.
    crib_label: Box
    crib_tag: Box  # For the ×2 that a six gives it.


_BESIDE_A_CARD = Layout(Box(25, 7, 14, 3), Box(31, 13, 8, 2), Box(31, 11, 8, 1), Box(34, 15, 2, 1))
_OVER_THE_TRAY = Layout(Box(25, 7, 14, 2), Box(31, 10, 8, 2), Box(24, 10, 4, 2), Box(28, 11, 2, 1))


@cache
def cell_box(cell: int) -> Box:
    row, column = divmod(cell, SIDE)
    return cards.MEDIUM.at(1 + 4 * column, 2 + 4 * row)


@cache
def cell_target(cell: int) -> Rect:
    """Return where the pointer chooses a cell. It stops short of the tabs, so that the arrow clears their gains."""
    face = cell_box(cell).rect
    row, column = divmod(cell, SIDE)
    width = face.width + (0 if column == SIDE - 1 else 6)
    height = face.height + (1 if row == SIDE - 1 else 5)
    return Rect(face.x - 3, face.y - 5, width, height)


def is_column(line: GridLine) -> bool:
    seat, _ = line
    return seat == 1


def line_cells(line: GridLine) -> tuple[int, ...]:
    _, index = line
    return COLUMN_CELLS[index] if is_column(line) else ROW_CELLS[index]


@cache
def tab_box(line: GridLine) -> Box:
    """Return the cells that hold a line's score, just beyond its last card."""
    last = cell_box(line_cells(line)[-1])
    return Box(last.x, last.bottom, 3, 2) if is_column(line) else Box(last.right + 1, last.y, 3, 3)


def layout_of(view: GridTableView) -> Layout:
    """The crib lies beside a turned-up card, and moves up when the tray is needed."""
    if view.crib and (view.look_ahead or view.turn is None):
        return _OVER_THE_TRAY
    return _BESIDE_A_CARD


def crib_place(layout: Layout, index: int) -> Box:
    return cards.TINY.at(layout.crib.x + 2 * index, layout.crib.y)


def my_pile(view: GridTableView) -> Box:
    """Return where the viewer's cards fly to and from."""
    return TURNED_UP.moved(5, 2) if view.look_ahead else TURNED_UP


def hand_places(view: GridTableView) -> list[Box]:
    """Return what shows of each card of a whole hand. Until the cut, the hand is spread on the empty cloth."""
    count = len(view.hand)
    if view.cut is None:
        places = [divmod(index, _SPREAD_ACROSS) for index in range(count)]
        return [Box(1 + 3 * column, 3 + 7 * row, 3, cards.LARGE.rows) for row, column in places]
    # The cards lie in two rows. They overlap until they are few enough to lie apart.
    if count <= 2 * _MOST_APART:
        across = _MOST_APART
        pitch = 3
        left = TRAY.x + 1
    else:
        across = (count + 1) // 2
        pitch = 2
        left = TRAY.x + 2
    places = [divmod(index, across) for index in range(count)]
    return [cards.TINY.at(left + pitch * column, TRAY.y + 3 * row) for row, column in places]
