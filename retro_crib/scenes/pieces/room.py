"""The card room of the title and the endings: a lit sign, lamps, and a table with the players behind it."""

from typing import NamedTuple

from retro_crib.c64 import art, lettering
from retro_crib.c64.art import Picture
from retro_crib.c64.geometry import COLUMNS, WHOLE, Box, Rect
from retro_crib.c64.palette import BLACK, BLUE, CYAN, GREEN, LIGHT_BLUE, LIGHT_RED, RED, WHITE, YELLOW
from retro_crib.scenes.context.opponents import OPPONENTS, Mood
from retro_crib.scenes.ui import theme
from retro_crib.scenes.ui.page import Page

SIGN = Box(1, 0, COLUMNS - 2, 5)
_WORD_COLUMNS = SIGN.width - 4
_LIP = 3  # The cloth reaches this many pixels into the cells of the rail.


class SignColours(NamedTuple):
    board: int
    letters: tuple[int, int, int]  # From the top down.
    lit_bulb: int
    dark_bulb: int


GOLD = SignColours(RED, (WHITE, YELLOW, YELLOW), YELLOW, LIGHT_RED)
SILVER = SignColours(BLUE, (WHITE, CYAN, CYAN), CYAN, LIGHT_BLUE)


def _bulbs() -> list[Box]:
    """List the cells of the sign's bulbs, clockwise. Its round corners have none."""
    across = range(SIGN.x + 1, SIGN.right - 1)
    down = range(SIGN.y + 1, SIGN.bottom - 1)
    return [
        *(Box(x, SIGN.y) for x in across),
        *(Box(SIGN.right - 1, y) for y in down),
        *(Box(x, SIGN.bottom - 1) for x in reversed(across)),
        *(Box(SIGN.x, y) for y in reversed(down)),
    ]


_BULBS = _bulbs()


def draw_room(page: Page, felt: Box) -> None:
    """Darken the whole screen, and draw a table with its cloth in these cells and its rail in those all round."""
    page.border = BLACK
    page.fill(WHOLE, BLACK)
    table = felt.grown(1)
    page.fill(table, theme.WOOD)
    page.fill(felt, GREEN)
    cloth = felt.rect
    page.rect(Rect(cloth.x, cloth.y - _LIP, cloth.width, _LIP), GREEN)
    page.rect(Rect(cloth.x - _LIP, cloth.y, _LIP, cloth.height), GREEN)
    page.rect(Rect(cloth.right, cloth.y, _LIP, cloth.height), GREEN)
    # The near rail stops short, to leave room for whatever stands in the row below it.
    outside = table.rect._replace(height=table.rect.height - _LIP)
    page.rect(Rect(outside.x, outside.bottom, outside.width, _LIP), BLACK)
    _round_corners(page, outside)


def _round_corners(page: Page, rect: Rect) -> None:
    """Black out a rectangle's corners. This costs much less than painting the whole of a large round one."""
    corner = art.pictures()["room-corner"]
    for y, rows in ((rect.y, corner), (rect.bottom - len(corner), corner[::-1])):
        page.paint(rect.x, y, rows, BLACK)
        page.paint(rect.right - len(corner), y, tuple(row[::-1] for row in rows), BLACK)


def draw_sign(page: Page, words: str, colours: SignColours, step: int = 0) -> None:
    """Spell words in the display alphabet across the top of the room. The bulbs chase round as `step` counts up."""
    page.fill(SIGN, colours.board)
    _round_corners(page, SIGN.rect)
    bulb = art.glyph("room-bulb")
    for number, cell in enumerate(_BULBS):
        is_dark = (number - step) % 3 == 0
        page.fill(cell, colours.board, bulb, colours.dark_bulb if is_dark else colours.lit_bulb)
    letters = lettering.display(words.upper(), colours.letters)
    page.paint(8 * ((COLUMNS - columns_of(letters)) // 2), SIGN.rect.y + 8, letters)
    page.read_as(8 * ((COLUMNS - len(words)) // 2), SIGN.rect.y + 16, words)


def fits_sign(words: str) -> bool:
    return lettering.has_display(words) and columns_of(lettering.display(words, GOLD.letters)) <= _WORD_COLUMNS


def seated(level: int, mood: Mood) -> Picture:
    return art.pictures()[f"seated-{OPPONENTS[level].animal}-{mood.value}"]


def lamp() -> Picture:
    return art.pictures()["room-lamp"]


def columns_of(picture: Picture) -> int:
    return len(picture[0]) // 8
