"""Draws each side's plate, with its total and the parts of that total, and the plaque between the two."""

from collections.abc import Sequence

from retro_crib.c64 import art, lettering
from retro_crib.c64.geometry import Box, Rect
from retro_crib.scenes.context.seats import Seat
from retro_crib.scenes.grid.layout import MY_HEAD, THEIR_HEAD
from retro_crib.scenes.grid.tally import LINE_NAMES, Tally
from retro_crib.scenes.ui import theme
from retro_crib.scenes.ui.page import LINE, Page
from retro_crib.scenes.ui.text import fitting

LETTERS = 13  # So many fit across a plate.
_SHORT_NAME = 5
_LEFT = THEIR_HEAD.rect.x + 8
_RIGHT = THEIR_HEAD.rect.right - 8
_BESIDE_PORTRAIT = THEIR_HEAD.rect.x + 40


def draw_head(page: Page, head: Box, who: Seat, total: int) -> None:
    """Write a side's name and its total beside its portrait."""
    page.write(_BESIDE_PORTRAIT, head.rect.y + 4, who.name)
    page.figure(head.rect.right - 4, head.rect.y + 16, total, theme.HEADING)


def draw_slim_head(page: Page, box: Box, who: Seat, total: int) -> None:
    """Keep a side's name and its total in view, in two rows."""
    page.fill(box, who.colour)
    page.write(_LEFT, box.rect.y + 4, who.name)
    page.write(_RIGHT, box.rect.y + 4, str(total), theme.HEADING, ">")


def draw_cards_left(page: Page, head: Box, count: int) -> None:
    top = head.rect.y + 20
    figures = str(count)
    page.write(_BESIDE_PORTRAIT, top, figures)
    left = _BESIDE_PORTRAIT + 8 * len(figures)
    page.paint(left + 2, top + 2, art.pictures()["word-left"])
    page.read_as(left, top, "[]")


def draw_result(page: Page, head: Box, *, has_won: bool) -> None:
    """Mark the side that has won the game, or each side of a drawn one."""
    page.write(_BESIDE_PORTRAIT, head.rect.y + 20, "★Won" if has_won else "Draw", theme.HEADING)


def draw_sum(page: Page, head: Box, who: Seat, tally: Tally, seat: int, *, is_tight: bool) -> None:
    """Write the parts of a total next to it. What was carried stands over it, if the name leaves room."""
    gap = 0 if is_tight else 2
    y = head.rect.y - 8 - 2 * gap if head == MY_HEAD else head.rect.bottom + gap
    lines = tally.lines(seat)
    parts = [*([] if lines is None else [lines]), *tally.extras(seat).values()]
    this_deal = "+".join(map(str, parts))
    name = LINE_NAMES[seat]
    if any(tally.carried):
        this_deal = f"+{this_deal}" if parts else ""
        if len(who.name) <= _SHORT_NAME:
            _draw_carried(page, head, tally.carried[seat])
            name = fitting(LETTERS - len(this_deal), name, name[:3])
        else:
            name = f"Was {tally.carried[seat]}"
    page.write(_LEFT, y, name)
    page.write(_RIGHT, y, this_deal, align=">")


def _draw_carried(page: Page, head: Box, points: int) -> None:
    word = art.pictures()["word-was"]
    figures = lettering.figures("tally", str(points))
    left = head.rect.right - 4 - len(figures[0])
    top = head.rect.y + 8
    page.paint(left, top, figures, theme.TEXT)
    page.paint(left - 3 - len(word[0]), top, word, theme.TEXT)
    page.read_as(head.rect.right - 64, head.rect.y + 8, f"Was {points}")


def draw_parts(page: Page, head: Box, parts: dict[str, int], lines: int) -> None:
    """List the parts of a total next to it, in room that is kept for so many lines."""
    room = 8 * (lines + 1)
    pitch = min(LINE, (room - 12) // max(lines - 1, 1))
    top = head.rect.y - room + 2 if head == MY_HEAD else head.rect.bottom + 2
    for number, (name, points) in enumerate(parts.items()):
        page.write(_LEFT, top + pitch * number, name)
        page.write(_RIGHT, top + pitch * number, str(points), align=">")


def draw_plaque(page: Page, box: Box, lines: Sequence[str]) -> None:
    """Draw a wooden plaque with a nail at each side. A high one has tall letters."""
    rect = box.rect
    x, y = rect.middle
    page.fill(box, theme.WOOD)
    for left in (rect.x + 2, rect.right - 4):
        page.rect(Rect(left, y - 1, 2, 2), theme.SHADOW)
    is_high = box.height > 3
    pitch = 16 if is_high else 10
    top = y - pitch * len(lines) // 2
    for number, line in enumerate(lines):
        if is_high:
            page.tall(x, top + pitch * number, line, theme.HEADING, "^")
        else:
            page.write(x, top + 1 + pitch * number, line, theme.TEXT, "^")


def draw_warning(page: Page, box: Box, text: str) -> None:
    x, y = box.rect.middle
    page.uncover(box)
    page.fill(box, theme.WELL)
    page.write(x, y - 4, text, theme.WARNING, "^")
