"""A cribbage board with a hole for each day of the last four weeks, and a peg for each day of practice."""

from collections.abc import Collection
from datetime import date, timedelta

from retro_crib.c64.geometry import Box, Rect
from retro_crib.c64.palette import BLACK, CYAN
from retro_crib.scenes.ui import theme
from retro_crib.scenes.ui.page import Page

_WEEK = 7
_WEEKS = 4
_PEG = ("-####-", "######", "######", "######", "-####-", "--##--", "--##--", "--##--", "--##--", "--##--")
_HOLE = ("-##-", "####", "####", "-##-")


def draw_day_board(page: Page, column: int, row: int, days: Collection[date], today: date) -> None:
    """Fill 36 columns of two rows. Today's hole is the last, and an arrow points at it."""
    board = Box(column, row, 36, 2).rect
    page.rect(board, theme.WOOD, 3)
    page.rect(Rect(board.x + 3, board.bottom, board.width - 6, 2), theme.SHADOW)
    for place in range(_WEEKS * _WEEK):
        x = board.x + 8 * (2 + place + place // _WEEK)
        if today - timedelta(_WEEKS * _WEEK - 1 - place) in days:
            page.paint(x + 1, board.y + 3, _PEG, CYAN)
            page.read_as(x, board.y + 4, "●")
        else:
            page.paint(x + 2, board.y + 9, _HOLE, BLACK)
    page.write(board.right - 24, board.y + 4, "◂")
