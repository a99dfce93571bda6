"""What fills the wall at both sides of an ending's figures. Each kind moves as its step counts up."""

from collections.abc import Callable
from zlib import crc32

from retro_crib.c64 import art
from retro_crib.c64.geometry import COLUMNS, Box
from retro_crib.c64.palette import BLACK, CYAN, LIGHT_BLUE, LIGHT_GREEN, LIGHT_RED, WHITE, YELLOW
from retro_crib.scenes.pieces import room
from retro_crib.scenes.ui.page import Page

Weather = Callable[[Page, Box, int], None]  # It is given the cells that the figures take, and the step.

_CONFETTI = (YELLOW, CYAN, LIGHT_RED, LIGHT_GREEN, WHITE, LIGHT_BLUE)
_FIREWORK_STEPS = 3
_CLOUD_COLUMNS = 5


def _sides(taken: Box) -> tuple[Box, Box]:
    return taken._replace(x=0, width=taken.x), taken._replace(x=taken.right, width=COLUMNS - taken.right)


def _spread(taken: Box, width: int) -> list[int]:
    """Return the first columns of as many things of this width as fit at the sides, with a column between them."""
    columns = []
    for side in _sides(taken):
        count = (side.width - 1) // (width + 1)
        first = side.x + (side.width - count * (width + 1) + 1) // 2
        columns += [first + (width + 1) * place for place in range(count)]
    return columns


def confetti(page: Page, taken: Box, step: int) -> None:
    """Confetti falls, and fireworks burst among it."""
    for side in _sides(taken):
        for x in range(side.x, side.right):
            for y in range(side.y, side.bottom):
                # A checksum scatters the flakes, and gives the same picture every time.
                luck = crc32(f"{x} falls to {y - step // 2}".encode()) % 997
                if luck % 4 == 0:
                    flake = art.glyph(f"confetti-{(luck + step) % 3}")
                    page.fill(Box(x, y), BLACK, flake, _CONFETTI[luck // 4 % len(_CONFETTI)])
    for number, column in enumerate(_spread(taken, 4)[:6]):
        size = (step // 2 + number + 2) % _FIREWORK_STEPS
        top = taken.rect.y + (4, 26, 14)[number % 3]
        page.sprite(f"firework-{size}", 8 * column + 5, top, _CONFETTI[number])


def rain(page: Page, taken: Box, step: int) -> None:
    for number, column in enumerate(_spread(taken, _CLOUD_COLUMNS)):
        top = taken.y + 1 - number % 2
        page.paint(8 * column, 8 * top, art.pictures()["ending-cloud"])
        for across in range(_CLOUD_COLUMNS):
            shower = Box(column + across, top + 2, 1, taken.bottom - top - 2)
            page.fill(shower, BLACK, art.glyph(f"rain-{(step + across) % 2}"), LIGHT_BLUE)


def lamplight(page: Page, taken: Box, _step: int) -> None:
    for side in _sides(taken):
        column = side.x + (side.width - room.columns_of(room.lamp())) // 2
        page.paint(8 * column, side.rect.y, room.lamp())
