"""The picture of two screens, at the top of a sheet."""

from retro_crib.c64 import art
from retro_crib.c64.geometry import Box, Rect
from retro_crib.c64.palette import BLACK, DARK_GREY
from retro_crib.scenes.ui import theme
from retro_crib.scenes.ui.page import Page

_TOP = 3
_LEFTS = (5, 27)


def draw_monitors(page: Page, *, both_show: bool, is_connected: bool) -> None:
    """It fills rows 3 to 9. The right screen may be dark, and the line between the two may be broken."""
    for column in _LEFTS:
        page.paint(8 * column, 8 * _TOP, art.pictures()["monitor"])
    if not both_show:
        page.fill(Box(_LEFTS[1] + 1, _TOP + 1, 6, 4), BLACK, art.glyph("▒"), DARK_GREY)
    y = 8 * _TOP + 27
    for column in range(_LEFTS[0] + 8, _LEFTS[1]):
        if is_connected:
            page.rect(Rect(8 * column, y, 8, 2), theme.VALUE)
        else:
            page.rect(Rect(8 * column + 3, y, 2, 2), theme.NOTE)
