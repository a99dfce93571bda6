"""The lines that are cut into a pegboard, as sets of pixels."""

from collections.abc import Sequence
from itertools import pairwise
from math import ceil, dist, floor

from retro_crib.scenes.classic.streets import Place, Point, between

Pixels = frozenset[Point]
Spot = tuple[float, float]

_ROOM_FOR_A_NUMBER = 9  # Groups that are this far apart have a number between them, and want no line.


def band(spine: Sequence[Spot], reach: float) -> Pixels:
    """Return the pixels within reach of a line that joins these points."""
    pixels = set()
    for (x1, y1), (x2, y2) in pairwise(spine):
        dx = x2 - x1
        dy = y2 - y1
        for x in range(floor(min(x1, x2) - reach), ceil(max(x1, x2) + reach)):
            for y in range(floor(min(y1, y2) - reach), ceil(max(y1, y2) + reach)):
                share = ((x + 0.5 - x1) * dx + (y + 0.5 - y1) * dy) / (dx * dx + dy * dy)
                share = min(max(share, 0), 1)
                if dist((x + 0.5, y + 0.5), (x1 + share * dx, y1 + share * dy)) <= reach:
                    pixels.add((x, y))
    return frozenset(pixels)


def edge(area: Pixels) -> Pixels:
    return frozenset((x, y) for x, y in area if not {(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)} <= area)


def across(place: Place, left: float, right: float) -> Pixels:
    """Return a line at right angles to the track, that reaches so far to each side."""
    longer = max(abs(part) for part in place.heading)
    # One step moves one pixel along the line's longer axis, which keeps the line thin.
    spots = [place.moved(right=(step + 0.5) / longer) for step in range(-round(left * longer), round(right * longer))]
    return frozenset((floor(spot.x), floor(spot.y)) for spot in spots)


def dividers(road: Sequence[Place], reach: float) -> Pixels:
    """Return a line across the road after each group of five holes."""
    pixels: set[Point] = set()
    for last, first in zip(road[4::5], road[5::5], strict=False):
        if dist(last.point, first.point) < _ROOM_FOR_A_NUMBER:
            pixels |= across(between(last, first), reach, reach)
    return frozenset(pixels)
