"""Pictures cut into cells, so that the screen can take them a cell at a time."""

from functools import lru_cache
from math import sqrt
from typing import NamedTuple

from retro_crib.c64.art import Glyph, Picture

_COLOUR_MARKS = "0123456789abcdef"


class StampCell(NamedTuple):
    dx: int
    dy: int
    layers: tuple[tuple[Glyph, int], ...]  # The pixels of each colour, the commonest colour first.
    covered: Glyph  # All those pixels together.


Stamp = tuple[StampCell, ...]


@lru_cache(maxsize=2048)
def _layers(pixels: str, ink: int, paper: int | None) -> tuple[tuple[tuple[Glyph, int], ...], Glyph]:
    """Take the 64 marks of one cell apart by colour."""
    masks: dict[int, Glyph] = {}
    covered = 0
    for mark in sorted(set(pixels) - {"-"}):
        colour = {"#": ink, ".": paper}[mark] if mark in "#." else _COLOUR_MARKS.index(mark)
        if colour is not None:
            mask = int("".join(["1" if each == mark else "0" for each in pixels]), 2)
            masks[colour] = masks.get(colour, 0) | mask
            covered |= mask
    by_size = sorted(masks.items(), key=lambda layer: -layer[1].bit_count())
    return tuple((mask, colour) for colour, mask in by_size), covered


@lru_cache(maxsize=384)
def stamp(picture: Picture, left: int, top: int, ink: int, paper: int | None) -> Stamp:
    """Cut up a picture that begins so many pixels into its first cell.

    In a picture, # is the ink, a dot is the paper, a hexadecimal digit is that colour, and - is left as it was.
    """
    columns = (left + len(picture[0]) + 7) // 8
    blank = "-" * 8 * columns
    rows = [blank] * top + [("-" * left + row).ljust(8 * columns, "-") for row in picture]
    rows += [blank] * (-len(rows) % 8)  # This fills up the last row of cells.
    cells = []
    for dy in range(len(rows) // 8):
        band = rows[8 * dy : 8 * dy + 8]
        for dx in range(columns):
            layers, covered = _layers("".join([row[8 * dx : 8 * dx + 8] for row in band]), ink, paper)
            if covered:
                cells.append(StampCell(dx, dy, layers, covered))
    return tuple(cells)


@lru_cache(maxsize=256)
def rounded(width: int, height: int, radius: int) -> Picture:
    """Return a filled rectangle with round corners."""
    rows = []
    for y in range(height):
        from_centre = radius - min(y, height - 1 - y) - 0.5
        inset = round(radius - sqrt(radius**2 - from_centre**2)) if from_centre > 0 else 0
        rows.append("-" * inset + "#" * (width - 2 * inset) + "-" * inset)
    return tuple(rows)


@lru_cache(maxsize=256)
def outline(width: int, height: int, radius: int, thickness: int = 1) -> Picture:
    """Return the edge of a rectangle with round corners."""
    inside = rounded(width - 2 * thickness, height - 2 * thickness, max(radius - thickness, 0))
    hole = tuple(row.replace("#", "_") for row in inside)
    return overlaid(rounded(width, height, radius), hole, thickness, thickness)


def overlaid(below: Picture, above: Picture, x: int, y: int) -> Picture:
    """Lay one picture over another, inside it. A dot or a - lets the lower one show, and a _ cuts a hole in it."""
    rows = list(below)
    for down, row in enumerate(above, y):
        under = rows[down]
        marks = [under[x + across] if mark in ".-" else mark for across, mark in enumerate(row)]
        rows[down] = under[:x] + "".join(marks).replace("_", "-") + under[x + len(row) :]
    return tuple(rows)


def coloured(picture: Picture, ink: int) -> Picture:
    """Fix a picture's ink at one colour."""
    return tuple(row.replace("#", _COLOUR_MARKS[ink]) for row in picture)
