"""What fills the wall at both sides of an ending's figures. Each kind moves as its step counts up."""

from collections.abc import Callable
from math import hypot
from zlib import crc32

from retro_crib.c64 import art
from retro_crib.c64.geometry import COLUMNS, Box
from retro_crib.c64.palette import BLACK, CYAN, LIGHT_BLUE, LIGHT_GREEN, LIGHT_RED, PURPLE, WHITE, YELLOW
from retro_crib.scenes.pieces import room
from retro_crib.scenes.ui.page import Page

Weather = Callable[[Page, Box, int], None]  # It is given the cells that the figures take, and the step.

_CONFETTI = (YELLOW, CYAN, LIGHT_RED, LIGHT_GREEN, WHITE, LIGHT_BLUE)
_FLAKE_SHAPES = 3
_CELLS_TO_A_FLAKE = 4
_PRIME = 997  # A checksum's low bits fall into patterns, but its remainder by a prime does not.
_FIREWORK_STEPS = 3
_MOST_FIREWORKS = 6  # The pointer needs the other two sprites.
_RINGS_TO_THE_EDGE = 2.6  # A burst's third ring is narrower than the other two.
_CLOUD_COLUMNS = 5
_BURSTS = {"large": 7, "medium": 5, "small": 3}  # Each is so many cells wide and high.
_BURST_COLOURS = ((YELLOW, LIGHT_RED), (LIGHT_GREEN, YELLOW), (LIGHT_RED, PURPLE), (CYAN, LIGHT_BLUE))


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
                roll = crc32(f"{x} falls to {y - step // 2}".encode()) % _PRIME
                if roll % _CELLS_TO_A_FLAKE == 0:
                    flake = art.glyph(f"confetti-{(roll + step) % _FLAKE_SHAPES}")
                    colour = _CONFETTI[roll // _CELLS_TO_A_FLAKE % len(_CONFETTI)]
                    page.fill(Box(x, y), BLACK, flake, colour)
    for number, column in enumerate(_spread(taken, 4)[:_MOST_FIREWORKS]):
        size = (step // 2 + number + 2) % _FIREWORK_STEPS
        top = taken.rect.y + (4, 26, 14)[number % 3]
        page.sprite(f"firework-{size}", 8 * column + 5, top, _CONFETTI[number])


def bursts(page: Page, box: Box, step: int, is_scattered: bool = False) -> None:
    """Fill a box with the largest firework that fits, or with two lesser ones. Their colours change."""
    if is_scattered and box.width > _BURSTS["medium"]:
        spare = max(box.width - _BURSTS["medium"] - _BURSTS["small"], 0) // 2
        _burst(page, "medium", box.x + spare, box.y, step // 2)
        _burst(page, "small", box.right - spare - _BURSTS["small"], box.bottom - _BURSTS["small"], step // 2 + 2)
    elif size := next((size for size in _BURSTS if _BURSTS[size] <= box.width), None):
        _burst(page, size, box.x + (box.width - _BURSTS[size]) // 2, box.y, step // 2)


def _burst(page: Page, size: str, column: int, row: int, turn: int) -> None:
    """Draw a burst that is white at its heart, and has a colour for each ring of cells round that."""
    middle = _BURSTS[size] // 2
    rings = (WHITE, *_BURST_COLOURS[turn % len(_BURST_COLOURS)])
    for y, glyphs in enumerate(art.cells(f"burst-{size}")):
        for x, glyph in enumerate(glyphs):
            distance = hypot(x - middle, y - middle)
            ring = min(int(distance * _RINGS_TO_THE_EDGE / (middle + 0.5)), len(rings) - 1)
            page.fill(Box(column + x, row + y), BLACK, glyph, rings[ring])


def fireworks(page: Page, taken: Box, step: int) -> None:
    for number, side in enumerate(_sides(taken)):
        bursts(page, side, step + 6 * number, is_scattered=number > 0)


def shower(page: Page, column: int, row: int, end_row: int, step: int) -> None:
    """Draw a cloud, with rain in the empty cells under it, down to a row."""
    page.paint(8 * column, 8 * row + 1, art.pictures()["ending-cloud"][:-1])
    for x in range(column, column + _CLOUD_COLUMNS):
        for y in range(row + 2, end_row):
            if page.inks[y * COLUMNS + x] == page.papers[y * COLUMNS + x] == BLACK:
                page.fill(Box(x, y), BLACK, art.glyph(f"rain-{(step + x) % 2}"), LIGHT_BLUE)


def lamplight(page: Page, taken: Box, _step: int) -> None:
    for side in _sides(taken):
        column = side.x + (side.width - room.columns_of(room.lamp())) // 2
        page.paint(8 * column, side.rect.y, room.lamp())
