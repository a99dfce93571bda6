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
    """Draw the bare tab. A column's points at its cards."""
    face = tab_box(line).rect
    if line[0]:
        page.paint(face.x - 3, face.y, art.pictures()["tab-upright"], colour)
    else:
        page.rect(face._replace(width=face.width + 4), colour)


def draw_score(
    page: Page, line: GridLine, colour: int, points: int | None, *, gain: int, is_doubled: bool, is_lit: bool
) -> None:
    """Write a line's score, or an arrow along it. A tag beside that has the previewed card's gain, or else a ×2."""
    box = tab_box(line)
    is_column = line[0] == 1
    tag = box._replace(y=box.bottom - 1, height=1)
    has_tag = bool(gain) or (is_doubled and not is_column)
    room = tag if is_column else box
    if has_tag:
        room = box._replace(height=box.height - 1)
    page.fill(room, theme.FOCUS if is_lit else colour)
    if gain:
        page.fill(tag, theme.FOCUS)
        _small(page, tag.rect, f"+{gain}", theme.TEXT_IN_FOCUS)
    elif has_tag:
        draw_doubled(page, tag)
    elif is_doubled:
        # A column's score has only one row, so its tag stands beside it.
        room = room._replace(width=room.width - 1)
        _draw_narrow_doubled(page, Box(room.right, room.y))
    ink = theme.TEXT_IN_FOCUS if is_lit else theme.TEXT
    if points is None:
        _small(page, room.rect, "▲" if is_column else "◄", ink)
    elif len(_figures("low", points)[0]) > room.rect.width:
        _small(page, room.rect, str(points), ink)
    elif is_column:
        _centred(page, room.rect.moved(0, 0 if gain else -1), _figures("low", points), str(points), ink)
    else:
        _centred(page, room.rect, _figures("tab", points), str(points), ink)


def _draw_narrow_doubled(page: Page, box: Box) -> None:
    page.fill(box, DOUBLED)
    page.paint(box.rect.x, box.rect.y + 1, art.pictures()["twice"])
    page.read_as(box.rect.x, box.rect.y, "×2")


def draw_die(page: Page, face: int, *, doubles: bool) -> None:
    """It lies where the rows' tabs and the columns' meet."""
    rect = DIE.rect
    page.paint(rect.x + 2, rect.y + 2, art.pictures()[f"grid-die-{face}"], WHITE)
    page.read_as(rect.x, rect.y, f"d{face}")
    if doubles:
        page.paint(rect.right + 1, rect.y + 6, art.pictures()["twice"], WHITE)
        page.read_as(rect.right, rect.y + 8, "×2")
