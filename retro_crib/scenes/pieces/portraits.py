"""Each seat's picture: an opponent's face, or a person's initial."""

from retro_crib.c64.geometry import Box
from retro_crib.c64.palette import BLACK
from retro_crib.matches.cursor import Cursor
from retro_crib.scenes.context.seats import seats_at
from retro_crib.scenes.ui.page import Page

SIZE = 4  # A portrait is this many cells wide and high.


def draw_portrait(page: Page, column: int, row: int, cursor: Cursor, seat: int) -> None:
    """It covers its cells, and touches no others."""
    who = seats_at(cursor)[seat]
    box = Box(column, row, SIZE, SIZE)
    page.rect(box.rect, BLACK, 5)
    page.tall(box.rect.x + 8, box.rect.y + 8, who.name[0], who.ink)
