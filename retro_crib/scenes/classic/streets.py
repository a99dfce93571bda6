"""Runs of holes, straight and curved, of which a pegboard's tracks are made."""

from collections.abc import Iterable
from math import cos, hypot, radians, sin
from typing import NamedTuple

PITCH = 4  # Holes in a group are this many pixels apart, which a 1351 mouse can tell apart with ease.

Point = tuple[int, int]
Heading = tuple[float, float]  # It is one pixel long.
UP: Heading = (0, -1)
DOWN: Heading = (0, 1)
LEFT: Heading = (-1, 0)
RIGHT: Heading = (1, 0)


class Place(NamedTuple):
    """A point on a track, and the way that the track runs there."""

    x: float
    y: float
    heading: Heading

    @property
    def point(self) -> Point:
        return round(self.x), round(self.y)

    def moved(self, forward: float = 0, right: float = 0) -> "Place":
        """Return the place that is so many pixels ahead, and so many to a traveller's right."""
        dx, dy = self.heading
        return Place(self.x + forward * dx - right * dy, self.y + forward * dy + right * dx, self.heading)


def straight(x: int, y: int, heading: Heading, groups: int, period: int = 22) -> list[Place]:
    """Return groups of five holes that begin `period` pixels apart, from the first hole."""
    first = Place(x, y, heading)
    return [first.moved(group * period + hole * PITCH) for group in range(groups) for hole in range(5)]


def bend(centre: Point, radii: Point, middles: Iterable[float], step: float) -> list[Place]:
    """Return groups of five holes on an ellipse.

    Angles are in degrees, clockwise from three o'clock. Each group lies about one of the `middles`, with its holes
    `step` apart, and a negative step runs anticlockwise.
    """
    wide, high = radii
    places = []
    for middle in middles:
        for hole in range(-2, 3):
            angle = radians(middle + hole * step)
            dx = -step * wide * sin(angle)
            dy = step * high * cos(angle)
            heading = (dx / hypot(dx, dy), dy / hypot(dx, dy))
            places.append(Place(centre[0] + wide * cos(angle), centre[1] + high * sin(angle), heading))
    return places


def between(first: Place, second: Place) -> Place:
    """Return the place half way from one hole to the next."""
    dx = second.x - first.x
    dy = second.y - first.y
    return Place(first.x + dx / 2, first.y + dy / 2, (dx / hypot(dx, dy), dy / hypot(dx, dy)))


def arc(centre: Point, radii: Point, first: int, last: int) -> list[tuple[float, float]]:
    """Return points along an ellipse, from one angle to another."""
    step = 10 if last > first else -10
    angles = [radians(degrees) for degrees in range(first, last + step, step)]
    return [(centre[0] + radii[0] * cos(angle), centre[1] + radii[1] * sin(angle)) for angle in angles]
