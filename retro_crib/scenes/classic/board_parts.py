"""What a pegboard is made of, and which hole stands for which score.

A board is laid out in pixels from its own top left corner. A cell has two colours, so the holes keep to the cells of
the road, and whatever is written keeps to the dark gutters between its streets, or to a gap in the holes.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from math import dist
from typing import NamedTuple

from retro_crib.c64.art import Picture
from retro_crib.c64.geometry import Box, Rect
from retro_crib.c64.palette import BROWN, ORANGE, YELLOW
from retro_crib.scenes.classic.streets import Place, Point

AREA = Box(30, 1, 10, 22)
DARK_WOOD = BROWN
PALE_WOOD = ORANGE
BRASS = YELLOW


@dataclass(frozen=True, eq=False)
class Track:
    """One player's lane."""

    places: tuple[Place, ...]  # The holes of one lap, from hole 1.
    starts: tuple[Point, Point]  # The back peg's and the front peg's.
    game_hole: Point

    def lap(self, score: int, target: int) -> int:
        """Return which lap a score is in, counting from 0. The game hole ends the last lap."""
        return max(min(score, target - 1) - 1, 0) // len(self.places)

    def ends_in_game_hole(self, target: int) -> bool:
        """A game that is not whole laps and one point more ends in an ordinary hole."""
        return (target - 1) % len(self.places) == 0

    def point(self, score: int, target: int) -> Point:
        """Return where on the board a peg stands. The back peg begins on -1."""
        if score <= 0:
            return self.starts[score + 1]
        if score >= target and self.ends_in_game_hole(target):
            return self.game_hole
        return self.places[(min(score, target) - 1) % len(self.places)].point

    def hole(self, score: int, target: int) -> Point:
        """Return the pixel of the screen at the middle of a score's hole."""
        x, y = self.point(score, target)
        return AREA.rect.x + x, AREA.rect.y + y

    def nearest(self, x: float, y: float, score: int, target: int) -> int:
        """Return the score that a click means for a peg on this score: the nearest hole, in the nearest lap."""

        def remoteness(other: int) -> tuple[float, int, int]:
            # Of two laps that are equally near, the later is meant.
            return dist(self.hole(other, target), (x, y)), abs(other - score), -other

        return min(range(target + 1), key=remoteness)


class Number(NamedTuple):
    """Where a hole's number is written."""

    hole: int
    x: int
    y: int
    align: str  # With "<" or ">" it has a dash on that side, towards its street. With "^" it is on a brass plate.


class Ornament(NamedTuple):
    picture: str
    x: int
    y: int


@dataclass(frozen=True, eq=False)
class Board:
    timber: Picture  # The board before anything is drilled or written.
    road: tuple[Place, ...]  # A lap's holes lie in pairs, one on each side of these places.
    tracks: tuple[Track, Track]  # The blue side's comes first.
    numbers: tuple[Number, ...]
    ornaments: tuple[Ornament, ...]  # They lie in the gutters, and give way to whatever needs their room.
    finish: Ornament  # It marks the game hole.
    lap_signs: tuple[Rect, ...]  # There is one for the viewer, or one for each side.
    banners: Mapping[int, Rect]  # A skunk line after one of these holes is a banner here, which bears its name.
    ground: int = DARK_WOOD  # The colour of the gutters.
    bends: Mapping[int, Rect] = field(default_factory=dict)  # A line after one of these holes crosses the road here.

    def scores_shown(self, score: int, target: int) -> range:
        """Return the scores that the board is marked for, when the viewer has this one."""
        first = self.tracks[0].lap(score, target) * len(self.road) + 1
        return range(first, first + len(self.road))
