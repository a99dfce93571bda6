"""Draws each line's score, on a tab in its owner's colour beyond its last card, and the die."""

from functools import cache

from retro_crib.c64 import art, lettering
from retro_crib.c64.art import Picture
from retro_crib.c64.geometry import Box, Rect
from retro_crib.c64.palette import PURPLE, WHITE
from retro_crib.scenes.grid.layout import DIE, GridLine, tab_box
from retro_crib.scenes.ui import theme
from retro_crib.scenes.ui.page import Page

DOUBLED = PURPLE  # The colour of the tags that the die puts on scores.


@cache
def _figures(size: str, points: int) -> Picture:
    digits = [art.pictures()[f"{size}-{digit}"] for digit in str(points)]
    return tuple("..".join(rows) for rows in zip(*digits, strict=True))


def _centred(page: Page, room: Rect, picture: Picture, text: str, ink: int) -> None:
    x, y = room.middle
    left = x - len(picture[0]) // 2
    page.lettered(left, y - len(picture) // 2, picture, text, ink)


def _small(page: Page, room: Rect, text: str, ink: int) -> None:
    _centred(page, room, lettering.plain(page.font, text), text, ink)


def draw_doubled(page: Page, box: Box) -> None:
    page.fill(box, DOUBLED)
    _small(page, box.rect, "×2", WHITE)


def draw_tab(page: Page, line: GridLine, colour: int) -> None:
    """Draw the bare tab, which is tucked under its line's last card. The cells round it hold its round corners."""
    box = tab_box(line)
    picture = art.pictures()["tab-column" if line[0] else "tab-row"]
    x, y = (box.rect.x - 2, box.rect.y) if line[0] else (box.rect.x, box.rect.y)
    page.paint(x, y, picture, colour)


def draw_score(page: Page, line: GridLine, points: int | None, *, gain: int, is_doubled: bool, ink: int) -> None:
    """Write a line's score, or an arrow along it. Tags on the tab have the previewed card's gain, and a ×2."""
    box = tab_box(line)
    is_column = line[0] == 1
    has_tag = bool(gain) or is_doubled
    room = box._replace(height=box.height - 1).rect if has_tag else box.rect
    if not is_column:
        room = Rect(room.x + 6, room.y, room.width - 6, room.height)
    if gain:
        tag = tag_box(line, f"+{gain}")
        page.fill(tag, theme.FOCUS)
        _small(page, tag.rect, f"+{gain}", theme.TEXT_IN_FOCUS)
    elif is_doubled:
        draw_doubled(page, tag_box(line, "×2"))
    if points is None:
        _small(page, room, "▲" if is_column else "◄", ink)
    elif is_column and has_tag:
        _centred(page, room, _figures("low", points), str(points), ink)
    else:
        _centred(page, room, _figures("tab", points), str(points), ink)


def tag_box(line: GridLine, text: str) -> Box:
    """A tag covers its tab's lowest row. A row's keeps out of the cell that holds the card's edge."""
    box = tab_box(line)
    return Box(box.x, box.bottom - 1, 3, 1) if line[0] else Box(box.x + 1, box.bottom - 1, len(text), 1)


def draw_die(page: Page, face: int) -> None:
    """It lies where the rows' tabs and the columns' meet."""
    rect = DIE.rect
    page.paint(rect.x + 3, rect.y + 2, art.pictures()[f"grid-die-{face}"], WHITE)
    page.read_as(rect.x, rect.y, f"d{face}")
