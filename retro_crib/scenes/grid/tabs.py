"""Draws each line's score, on a tab in its owner's colour beyond its last card, and the die."""

from retro_crib.c64 import art, lettering
from retro_crib.c64.art import Picture
from retro_crib.c64.geometry import Box, Rect
from retro_crib.c64.palette import BLACK, PURPLE, WHITE
from retro_crib.scenes.grid.layout import DIE, GridLine, is_column, tab_box
from retro_crib.scenes.ui import theme
from retro_crib.scenes.ui.page import Page

DOUBLED = PURPLE  # The colour of the tags that the die puts on scores.
_ROW_TAB_WIDTH = 19


def _centred(page: Page, room: Rect, picture: Picture, text: str, ink: int) -> None:
    x, y = room.middle
    left = x - len(picture[0]) // 2
    page.lettered(left, y - len(picture) // 2, picture, text, ink)


def _draw_tag(page: Page, rect: Rect, text: str, colour: int, ink: int) -> None:
    """Draw a tag. A cell that shows some cloth has no colour left for figures, so a long tag grows to whole cells."""
    picture = lettering.figures("print", text)
    width = len(picture[0])
    if width > rect.width // 8 * 8:
        rect = rect._replace(width=24)
    page.rect(rect, colour)
    page.paint(min(rect.middle[0] - width // 2, rect.right // 8 * 8 - width), rect.y + 1, picture, ink)
    page.read_as(rect.x, rect.y, text)


def draw_doubled(page: Page, box: Box) -> None:
    _draw_tag(page, box.rect, "×2", DOUBLED, WHITE)


def draw_tab(page: Page, line: GridLine, colour: int, *, has_tag: bool) -> None:
    """Draw the bare tab, clear of its line's last card. Its round corners lie outside the cells of its figures."""
    rect = tab_box(line).rect
    if is_column(line):
        picture = art.pictures()["tab-column"]
        shown = picture[-8:] if has_tag else picture
        page.paint(rect.x - 2, rect.bottom - len(shown), shown, colour)
        return
    page.rect(Rect(rect.x, rect.y - 3, _ROW_TAB_WIDTH, 19 if has_tag else 22), colour, 3)
    page.rect(Rect(rect.x, rect.y, _ROW_TAB_WIDTH, 16), colour)


def draw_score(page: Page, line: GridLine, points: int | None, *, gain: int, is_doubled: bool, ink: int) -> None:
    """Write a line's score, or an arrow along it. A tag on the tab has the previewed card's gain, or else a ×2."""
    rect = tab_box(line).rect
    room = Rect(rect.x, rect.y, _ROW_TAB_WIDTH - 1, 16)
    if is_column(line):
        room = rect._replace(y=rect.y + 8, height=8 if gain or is_doubled or points is None else 6)
    if gain:
        _draw_tag(page, tag_rect(line), f"+{gain}", theme.FOCUS, theme.TEXT_IN_FOCUS)
    elif is_doubled:
        _draw_tag(page, tag_rect(line), "×2", DOUBLED, WHITE)
    if points is None:
        arrow = "▲" if is_column(line) else "◄"
        _centred(page, room, lettering.plain(page.font, arrow), arrow, ink)
    else:
        size = "low" if is_column(line) else "tab"
        _centred(page, room, lettering.figures(size, str(points)), str(points), ink)


def tag_rect(line: GridLine) -> Rect:
    """A column's tag is over its score, and a row's is under it."""
    rect = tab_box(line).rect
    return rect._replace(height=8) if is_column(line) else Rect(rect.x, rect.bottom - 8, _ROW_TAB_WIDTH, 8)


def draw_die(page: Page, face: int) -> None:
    """Draw the die where the rows' tabs and the columns' meet."""
    rect = Rect(DIE.rect.x + 2, DIE.rect.y, 15, 15)
    page.rect(rect, WHITE, 3)
    page.sprite(f"grid-die-{face}", rect.x, rect.y, BLACK)
    page.read_as(rect.x, rect.y, f"d{face}")
