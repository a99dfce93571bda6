"""The strip under every table. Its next step is always at the same spot, and so is Hint."""

from retro_crib.c64.geometry import COLUMNS, Box
from retro_crib.scenes.ui import theme
from retro_crib.scenes.ui.controls import Button
from retro_crib.scenes.ui.page import FOOT_ROW, Page
from retro_crib.scenes.ui.text import wrapped

STRIP = Box(0, FOOT_ROW, COLUMNS, 2)
CORNER = 32  # The columns from here on never hold the next step, so that Hint does not appear under a finger.
BESIDE_CORNER = CORNER - 1  # This many letters fit to its left.


def clear(page: Page) -> None:
    page.uncover(STRIP)
    page.fill(STRIP, theme.FRAME)


def tell(page: Page, text: str, width: int = BESIDE_CORNER, ink: int = theme.TEXT) -> None:
    """Write one line in the middle of the strip, or two that fill it."""
    lines = wrapped(text, width)
    tops = (188,) if len(lines) == 1 else (184, 192)
    for y, line in zip(tops, lines, strict=False):
        page.write(0, y, line, ink)


def step(page: Page, button: Button) -> int:
    """Draw the button for the next step, and return how many letters fit to its left."""
    page.buttons(FOOT_ROW, button, right=CORNER - 1)
    return CORNER - 2 - button.width


def corner(page: Page, button: Button) -> None:
    page.button(CORNER, FOOT_ROW, button, COLUMNS - CORNER)


def buttons(page: Page, *row: Button) -> None:
    """Draw buttons from the left."""
    page.buttons(FOOT_ROW, *row, left=0)
