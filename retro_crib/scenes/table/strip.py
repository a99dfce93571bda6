"""The strip under every table. Its next step is always at the same spot, and so is Hint."""

from retro_crib.c64.geometry import COLUMNS, Box
from retro_crib.scenes.ui import theme
from retro_crib.scenes.ui.controls import Button
from retro_crib.scenes.ui.page import FOOT_ROW, Page
from retro_crib.scenes.ui.text import wrapped

STRIP = Box(0, FOOT_ROW, COLUMNS, 2)
CORNER = 32  # The columns from here on never hold the next step, so that Hint does not appear under a finger.
BESIDE_CORNER = CORNER - 1  # This many letters fit to its left.
_HIGH_SIGNS = "♣♠"
_WITHOUT_HIGH_SIGNS = str.maketrans(dict.fromkeys(_HIGH_SIGNS, " "))
_MIDDLE = STRIP.rect.y + 4  # A single line begins here.


def clear(page: Page) -> None:
    page.uncover(STRIP)
    page.fill(STRIP, theme.FRAME)


def tell(page: Page, text: str, width: int = BESIDE_CORNER, ink: int = theme.TEXT) -> None:
    """Write one line in the middle of the strip, or two as far apart as it allows."""
    first, *others = wrapped(text, width)
    if others:
        _write_two_lines(page, first, others[0], (ink, ink))
    else:
        page.write(0, _MIDDLE, first, ink)


def tell_and_ask(page: Page, news: str, prompt: str, width: int = COLUMNS) -> None:
    """Write the news, and then what the player is to do: on the same line if they fit, and otherwise under it."""
    before = f"{news} " if news else ""
    if prompt and len(before + prompt) > width:
        _write_two_lines(page, news, prompt, (theme.TEXT, theme.HEADING))
        return
    page.write(0, _MIDDLE, before)
    page.write(8 * len(before), _MIDDLE, prompt, theme.HEADING)


def _write_two_lines(page: Page, first: str, second: str, inks: tuple[int, int]) -> None:
    # A club or a spade fills its cell from top to bottom, and so cannot rise with the rest of its line.
    page.write_high(0, STRIP.rect.y, first.translate(_WITHOUT_HIGH_SIGNS), inks[0])
    for column, char in enumerate(first):
        if char in _HIGH_SIGNS:
            page.write(8 * column, STRIP.rect.y, char, inks[0])
    page.write(0, STRIP.rect.y + 8, second, inks[1])


def step(page: Page, button: Button) -> int:
    """Draw the button for the next step, and return how many letters fit to its left."""
    page.buttons(FOOT_ROW, button, right=CORNER - 1)
    return CORNER - 2 - button.width


def corner(page: Page, button: Button) -> None:
    page.button(CORNER, FOOT_ROW, button, COLUMNS - CORNER)


def buttons(page: Page, *row: Button) -> None:
    """Draw buttons from the left."""
    page.buttons(FOOT_ROW, *row, left=0)
