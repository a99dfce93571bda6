"""The runs of holes of which a pegboard's tracks are made."""

from typing import NamedTuple

PITCH = 4  # Holes in a group are this many pixels apart, which a 1351 mouse can tell apart with ease.

Point = tuple[int, int]
Heading = tuple[int, int]  # It is one pixel long.
UP: Heading = (0, -1)
DOWN: Heading = (0, 1)
LEFT: Heading = (-1, 0)
RIGHT: Heading = (1, 0)


class Place(NamedTuple):
    """A point on a track, and the way that the track runs there."""

    x: int
    y: int
    heading: Heading

    @property
    def point(self) -> Point:
        return self.x, self.y

    def moved(self, forward: int = 0, right: int = 0) -> "Place":
        """Return the place that is so many pixels ahead, and so many to a traveller's right."""
        dx, dy = self.heading
        return Place(self.x + forward * dx - right * dy, self.y + forward * dy + right * dx, self.heading)


def straight(x: int, y: int, heading: Heading, groups: int = 1, period: int = 22) -> list[Place]:
    """Return groups of five holes that begin `period` pixels apart, from the first hole."""
    first = Place(x, y, heading)
    return [first.moved(group * period + hole * PITCH) for group in range(groups) for hole in range(5)]
