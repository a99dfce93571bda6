"""The roads that are painted on a pegboard and the lines that are cut into it, as sets of pixels."""

from collections.abc import Sequence
from itertools import pairwise, product
from math import ceil, cos, dist, floor, radians, sin

from retro_crib.c64.geometry import Rect
from retro_crib.scenes.classic.streets import Place, Point

Pixels = frozenset[Point]
Spot = tuple[float, float]

_WIDEST_GROOVED_GAP = 8  # Groups that are farther apart than this want no line between them.


def block(rect: Rect) -> Pixels:
    return frozenset(product(range(rect.x, rect.right), range(rect.y, rect.bottom)))


def band(spine: Sequence[Spot], reach: float) -> Pixels:
    """Return the pixels within reach of a line that joins these points."""
    pixels = set()
    for (x1, y1), (x2, y2) in pairwise(spine):
        dx = x2 - x1
        dy = y2 - y1
        for x in range(floor(min(x1, x2) - reach), ceil(max(x1, x2) + reach)):
            for y in range(floor(min(y1, y2) - reach), ceil(max(y1, y2) + reach)):
                share = ((x + 0.5 - x1) * dx + (y + 0.5 - y1) * dy) / (dx * dx + dy * dy or 1)
                share = min(max(share, 0), 1)
                if dist((x + 0.5, y + 0.5), (x1 + share * dx, y1 + share * dy)) <= reach:
                    pixels.add((x, y))
    return frozenset(pixels)


def _heading(start: Point, end: Point) -> Point:
    length = round(dist(start, end))
    return (end[0] - start[0]) // length, (end[1] - start[1]) // length


def curved(corners: Sequence[Point], radius: int, right: int = 0) -> list[Spot]:
    """Round the right angles of a line, and return a line that runs so many pixels to a traveller's right of it."""
    headings = [_heading(start, end) for start, end in pairwise(corners)]
    spots: list[Spot] = [Place(*corners[0], headings[0]).moved(right=right).point]
    for (x, y), (before, after) in zip(corners[1:], pairwise(headings), strict=False):
        turn = before[0] * after[1] - before[1] * after[0]  # It is 1 to the right, and -1 to the left.
        centre_x, centre_y = Place(x, y, before).moved(-radius, turn * radius).point
        reach = radius - turn * right
        for angle in map(radians, (0, 22.5, 45, 67.5, 90)):
            dx = before[0] * sin(angle) - after[0] * cos(angle)
            dy = before[1] * sin(angle) - after[1] * cos(angle)
            spots.append((centre_x + reach * dx, centre_y + reach * dy))
    return [*spots, Place(*corners[-1], headings[-1]).moved(right=right).point]


def dividers(road: Sequence[Place], reach: int) -> Pixels:
    """Return a line across the road between each two groups of five holes that follow closely in one street."""
    pixels: set[Point] = set()
    for last, first in zip(road[4::5], road[5::5], strict=False):
        if last.heading == first.heading and dist(last.point, first.point) <= _WIDEST_GROOVED_GAP:
            # A gap of an even number of pixels has a line two thick, so that the line is in its middle.
            x = (last.x + first.x - 1) // 2
            y = (last.y + first.y - 1) // 2
            thickness = 2 - round(dist(last.point, first.point)) % 2
            if last.x == first.x:
                pixels |= block(Rect(last.x - reach, y, 2 * reach, thickness))
            else:
                pixels |= block(Rect(x, last.y - reach, thickness, 2 * reach))
    return frozenset(pixels)
