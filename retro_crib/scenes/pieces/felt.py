"""The table's cloth, in each of its colours and shadings."""

from typing import NamedTuple

from retro_crib.c64 import art
from retro_crib.c64.art import SOLID
from retro_crib.c64.geometry import Box
from retro_crib.c64.palette import (
    BLACK,
    BROWN,
    CYAN,
    DARK_GREY,
    GREEN,
    GREY,
    LIGHT_BLUE,
    LIGHT_GREEN,
    LIGHT_GREY,
    LIGHT_RED,
    ORANGE,
    PURPLE,
    WHITE,
)
from retro_crib.rules.settings import Settings
from retro_crib.scenes.ui import theme
from retro_crib.scenes.ui.page import Page


class Cloth(NamedTuple):
    colour: int
    weave: int  # The second colour, for a shading that is not solid.
    marking: int  # For the lines that are printed on it.
    ink: int  # For words.


CLOTHS = {
    "green": Cloth(GREEN, GREY, LIGHT_GREEN, BLACK),
    "blue": Cloth(LIGHT_BLUE, GREY, CYAN, WHITE),
    "red": Cloth(LIGHT_RED, GREY, BROWN, BLACK),
    "purple": Cloth(PURPLE, DARK_GREY, LIGHT_RED, WHITE),
    "brown": Cloth(ORANGE, DARK_GREY, LIGHT_RED, WHITE),
    "grey": Cloth(GREY, DARK_GREY, LIGHT_GREY, WHITE),
    "cyan": Cloth(CYAN, LIGHT_GREY, LIGHT_BLUE, BLACK),
}


def cloth(settings: Settings) -> Cloth:
    return CLOTHS[settings.table]


def baize(page: Page, box: Box, settings: Settings) -> None:
    """Cover these cells with the cloth."""
    colours = cloth(settings)
    page.fill(box, colours.colour, SOLID ^ art.glyph(f"shade-{settings.shading}"), colours.weave)


def table(page: Page, box: Box, settings: Settings) -> None:
    """Draw the cloth in these cells, with a wooden rail in the cells all round them."""
    outside = box.grown(1).rect
    page.rect(outside.grown(-2), theme.WOOD, 6)
    baize(page, box, settings)
