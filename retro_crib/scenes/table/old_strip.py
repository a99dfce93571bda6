"""The two lines under every table: what has just happened, and what to do now."""

from retro_crib.c64.geometry import COLUMNS, Box
from retro_crib.c64.palette import BLACK
from retro_crib.scenes.ui.controls import Button
from retro_crib.scenes.ui.page import Page
from retro_crib.scenes.ui.text import wrapped

STRIP = Box(0, 23, COLUMNS, 2)
LAST = Box(0, 24, COLUMNS)
NEWS = COLUMNS - 2  # letters
_CORNER = 32  # from here on is Hint's alone, so that it never appears under a finger
SHORT = _CORNER - 2  # the letters that fit beside it


def clear(page: Page, news: str = "") -> None:
    page.old_fill(STRIP, BLACK)
    page.old_label(1, STRIP.y, news, BLACK)


def tell(page: Page, text: str, width: int = NEWS) -> None:
    """On the last line, if it fits there."""
    lines = wrapped(text, width)
    page.old_fill(STRIP if len(lines) > 1 else LAST, BLACK)
    page.old_prose(Box(1, STRIP.bottom - len(lines), width, STRIP.height), text, reverse=True)


def ask(page: Page, prompt: str = "", step: Button | None = None) -> None:
    """A prompt, and the button for the next step. Where both do not fit, the button speaks for itself."""
    left = _CORNER - 1 - step.width if step else _CORNER
    if len(prompt) + 2 <= left or not step:
        page.old_label(1, STRIP.y + 1, prompt, BLACK)
    if step:
        page.old_button(left, STRIP.y + 1, step)


def corner(page: Page, button: Button) -> None:
    page.old_button(_CORNER, STRIP.y + 1, button, COLUMNS - _CORNER)


def buttons(page: Page, *row: Button) -> None:
    """At the left."""
    page.old_buttons(STRIP.y + 1, *row, x=0)
