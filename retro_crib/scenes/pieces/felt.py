"""The table's cloth, in each of its colours and shadings."""

from typing import NamedTuple

from retro_crib.c64 import art
from retro_crib.c64.geometry import Box
from retro_crib.c64.palette import (
    BLACK,
    BLUE,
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
    RED,
    WHITE,
)
from retro_crib.rules.settings import Settings
from retro_crib.scenes.ui import theme
from retro_crib.scenes.ui.page import Page


class Cloth(NamedTuple):
    colour: int
    weave: int  # The colour of a shading's dots.
    marking: int  # For the lines that are printed on it.
    ink: int  # For words.


CLOTHS = {
    "green": Cloth(GREEN, DARK_GREY, LIGHT_GREEN, BLACK),
    "blue": Cloth(LIGHT_BLUE, BLUE, CYAN, WHITE),
    "red": Cloth(LIGHT_RED, RED, BROWN, BLACK),
    "purple": Cloth(PURPLE, BLUE, LIGHT_GREY, WHITE),
    "brown": Cloth(ORANGE, BROWN, LIGHT_GREY, WHITE),
    "grey": Cloth(GREY, DARK_GREY, LIGHT_GREY, WHITE),
    "cyan": Cloth(CYAN, LIGHT_BLUE, BLUE, BLACK),
}


def cloth(settings: Settings) -> Cloth:
    return CLOTHS[settings.table]


def baize(page: Page, box: Box, settings: Settings) -> None:
    """Cover these cells with the cloth."""
    colours = cloth(settings)
    page.texture(box, colours.colour, art.glyph(f"shade-{settings.shading}"), colours.weave)


def table(page: Page, box: Box, settings: Settings) -> None:
    """Draw the cloth in these cells, with a wooden rail in the cells all round them."""
    outside = box.grown(1).rect
    page.rect(outside.grown(-2), theme.WOOD, 6)
    baize(page, box, settings)
