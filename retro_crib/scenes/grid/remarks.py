"""Draws what a review says of a move, beside the grid."""

from typing import NamedTuple

from retro_crib.rules.settings import Settings
from retro_crib.scenes.context.context import Remarks
from retro_crib.scenes.context.seats import Seat
from retro_crib.scenes.grid import board
from retro_crib.scenes.grid.layout import PANEL
from retro_crib.scenes.pieces import cards
from retro_crib.scenes.table import strip
from retro_crib.scenes.ui import theme
from retro_crib.scenes.ui.page import LINE, Page
from retro_crib.scenes.ui.text import fitting, wrapped

_SHEET = PANEL
_LETTERS = _SHEET.width - 2
_ROOMY_ROWS = 13


class _Row(NamedTuple):
    left: str = ""
    right: str = ""
    ink: int = theme.TEXT  # That of the words at the left.


def draw_remarks(page: Page, remarks: Remarks, mover: Seat, settings: Settings) -> None:
    page.uncover(_SHEET)
    page.fill(_SHEET, theme.WELL)
    page.fill(_SHEET._replace(height=2), mover.colour)
    room = _SHEET.rect.grown(-8, -4)
    page.write(room.x, room.y, fitting(_LETTERS, f"{mover.whose} move", mover.name))
    rows = _rows(remarks)
    is_roomy = len(rows) <= _ROOMY_ROWS
    pitch = LINE if is_roomy else min(10, (room.height - 24) // (len(rows) - 1))
    for number, row in enumerate(rows):
        y = room.y + 16 + pitch * number
        # Lines that are closer together share cells, and so have to be of one colour.
        page.write(room.x, y, row.left, row.ink if is_roomy else theme.TEXT)
        page.write(room.right, y, row.right, theme.VALUE if is_roomy else theme.TEXT, ">")
    if remarks.best and remarks.best.verb == "place" and remarks.best.cell != remarks.move.cell:
        board.draw_advice(page, remarks.best.cell, None)
    if remarks.move.verb == "place":
        board.draw_tried(page, remarks.move.cell, remarks.move.cards[0], settings)
    strip.clear(page)
    strip.buttons(page, *remarks.buttons)


def _rows(remarks: Remarks) -> list[_Row]:
    """Return the facts, the mover's hand, and the reason."""
    rows = []
    for name, value in remarks.facts.items():
        if len(name) + len(value) < _LETTERS:
            rows.append(_Row(name, value))
        else:
            rows += [_Row(name), _Row(right=value)]
    if len(remarks.hand) > 1:
        names = " ".join(cards.short_name(card) for card in sorted(remarks.hand))
        rows += [_Row(line, ink=theme.NOTE) for line in wrapped(names, _LETTERS)]
    return rows + [_Row(line, ink=theme.HEADING) for line in wrapped(remarks.reason, _LETTERS)]
