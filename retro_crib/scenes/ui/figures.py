"""What the screens of figures share."""

from collections.abc import Callable, Sequence
from functools import partial

from retro_crib.c64.geometry import COLUMNS, Box
from retro_crib.scenes.ui import theme
from retro_crib.scenes.ui.controls import Button
from retro_crib.scenes.ui.graphs import Inks
from retro_crib.scenes.ui.page import Page


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"1 {noun}" if number == 1 else f"{number:,} {plural or noun + 's'}"


def facing(
    page: Page, span: Box, y: int, label: str, pair: Sequence[object], inks: Inks, ink: int = theme.TEXT
) -> None:
    """Write two sides' figures at the two ends of some columns, with their label between them."""
    rect = span.rect
    page.write(rect.x, y, str(pair[0]), inks[0])
    page.write(rect.middle[0], y, label, ink, "^")
    page.write(rect.right, y, str(pair[1]), inks[1], ">")


def draw_turning(page: Page, turn: Callable[[int], None]) -> None:
    """Draw the buttons that turn the pages, at the two sides of a sheet's heading. They leave it 22 letters."""
    page.buttons(0, Button("back", "Back", partial(turn, -1), "b"), left=0)
    page.buttons(0, Button("next", "Next", partial(turn, 1), "n"), right=COLUMNS)
