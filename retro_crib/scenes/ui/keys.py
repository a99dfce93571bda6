"""A keyboard on the screen, for a stick or a mouse, and the field that it writes in."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from retro_crib.c64.geometry import COLUMNS, Box, Rect
from retro_crib.c64.palette import LIGHT_GREY
from retro_crib.scenes.ui import theme
from retro_crib.scenes.ui.controls import Act, Control
from retro_crib.scenes.ui.page import Page


class Cap(NamedTuple):
    """One key."""

    id: str
    label: str
    press: Act
    width: int = 3


def draw_keys(page: Page, top: int, lines: Sequence[Sequence[Cap]]) -> None:
    """Draw lines of keys in the middle. The gaps are as black as the letters, so that a cell needs two colours."""
    width = sum(cap.width for cap in lines[0])
    bed = Box(COLUMNS // 2 - (width + 1) // 2, top, width, 2 * len(lines))
    page.rect(bed.rect.grown(3), theme.WELL, 4)
    for number, line in enumerate(lines):
        column = bed.x
        for cap in line:
            _draw_cap(page, Box(column, top + 2 * number, cap.width, 2), cap)
            column += cap.width


def _draw_cap(page: Page, box: Box, cap: Cap) -> None:
    has_focus = page.offer(Control(cap.id, box, cap.press, label=cap.label))
    page.rect(box.rect.grown(-1), theme.FOCUS if has_focus else LIGHT_GREY, 3)
    y = box.rect.y + 4
    page.write(box.rect.middle[0], y, cap.label, theme.WELL, "^")
    if has_focus:
        page.read_as(box.rect.x, y, "▸")
        page.read_as(box.rect.right - 8, y, "◂")


def draw_keypad(page: Page, top: int, enter: Callable[[str], object]) -> None:
    """Draw the ten digits and Delete, in six rows."""
    lines = [[Cap(digit, digit, partial(enter, digit)) for digit in digits] for digits in ("12345", "67890")]
    draw_keys(page, top, [*lines, [Cap("delete", "Delete", partial(enter, "backspace"), 15)]])


def draw_field(page: Page, box: Box) -> Rect:
    """Sink a field into a panel, and return it."""
    page.rect(box.rect, theme.WELL, 4)
    return box.rect
