"""What a pegboard is made of, and which hole stands for which score.

A board is laid out in pixels from its own top left corner. A cell has two colours, so a hole shows the dark wood under
the paint, and each lane keeps to cells of its own.
"""

from dataclasses import dataclass
from math import dist
from typing import NamedTuple

from retro_crib.c64.geometry import Box, Rect
from retro_crib.scenes.classic.engraving import Pixels
from retro_crib.scenes.classic.streets import Place, Point

AREA = Box(30, 1, 10, 22)
BLUE_SIDE = 0
RED_SIDE = 1


@dataclass(frozen=True, eq=False)
class Track:
    """One player's lane."""

    places: tuple[Place, ...]  # The holes of one lap, from hole 1.
    starts: tuple[Place, Place]  # The back peg's and the front peg's.
    game_hole: Place
    lane: Pixels  # It is painted, and the holes lie in it.

    def lap(self, score: int, target: int) -> int:
        """Count from 0. The game hole ends the last lap."""
        return max(min(score, target - 1) - 1, 0) // len(self.places)

    def ends_in_game_hole(self, target: int) -> bool:
        """A game that is not whole laps and one point more ends in an ordinary hole."""
        return (target - 1) % len(self.places) == 0

    def place(self, score: int, target: int) -> Place:
        """Return where on the board a peg stands. The back peg begins on -1."""
        if score <= 0:
            return self.starts[score + 1]
        if score >= target and self.ends_in_game_hole(target):
            return self.game_hole
        return self.places[(min(score, target) - 1) % len(self.places)]

    def hole(self, score: int, target: int) -> Point:
        """Return the pixel of the screen at the middle of a score's hole."""
        x, y = self.place(score, target).point
        return AREA.rect.x + x, AREA.rect.y + y

    def nearest(self, x: float, y: float, score: int, target: int) -> int:
        """Return the score that a click means for a peg on this score: the nearest hole, in the nearest lap."""
        return min(range(target + 1), key=lambda to: (dist(self.hole(to, target), (x, y)), abs(to - score), -to))


class Number(NamedTuple):
    """Where a hole's number is written."""

    hole: int
    x: int
    y: int
    align: str = "^"  # As in `Page.write`.
    side: int | None = None  # It counts this side's laps, or else the viewer's.
    band: Box | None = None  # If it stands in the road, it has these cells. If not, it is underlined from its street.


class Ornament(NamedTuple):
    picture: str
    x: int
    y: int


class LapSign(NamedTuple):
    x: int
    y: int
    side: int | None = None  # It counts this side's laps, or else the viewer's.


@dataclass(frozen=True, eq=False)
class Board:
    tracks: tuple[Track, Track]  # The blue side's comes first.
    grooves: Pixels  # They are cut through the paint, as between the groups of five.
    panels: tuple[Rect, ...]  # These are inlaid with a paler wood.
    numbers: tuple[Number, ...]
    ornaments: tuple[Ornament, ...]
    finish: Ornament  # It marks the game hole.
    lap_signs: tuple[LapSign, ...]
    skin: int | None = None  # A road of this one colour has no lanes of the sides' own.
    gauge: Box | None = None  # Sides that have tracks of their own race up its two columns as well.
    skunk_sign: str = "board-skunk-sign"  # It stands by a skunk line where a whole skunk has no room.

    @property
    def roadway(self) -> Pixels:
        return self.tracks[BLUE_SIDE].lane | self.tracks[RED_SIDE].lane

    def laps_shown(self, scores: tuple[int, int], target: int, viewer: int) -> tuple[int, int]:
        """Return the lap that each side's lane is marked for. Lanes that share their numbers show the viewer's."""
        lap = self.tracks[0].lap
        if len(self.lap_signs) == 1:
            return lap(scores[viewer], target), lap(scores[viewer], target)
        return lap(scores[BLUE_SIDE], target), lap(scores[RED_SIDE], target)
