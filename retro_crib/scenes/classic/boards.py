"""The four pegboards' shapes, and which hole stands for which score.

A board is laid out in pixels from its own top left corner. A cell has two colours, so the holes, which are black, keep
to other cells than the numbers and the ornaments.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from math import dist
from typing import NamedTuple

from retro_crib.c64.geometry import Box
from retro_crib.scenes.classic.engraving import Pixels, Spot, band, dividers
from retro_crib.scenes.classic.streets import DOWN, LEFT, RIGHT, UP, Place, Point, arc, bend, straight

AREA = Box(30, 1, 10, 22)
BLUE_SIDE = 0
RED_SIDE = 1


@dataclass(frozen=True, eq=False)
class Track:
    """One player's lane."""

    places: tuple[Place, ...]  # The holes of one lap, from hole 1.
    starts: tuple[Place, Place]  # The back peg's and the front peg's.
    game_hole: Place
    outward: int  # It is 1 if the lane's free side is on a traveller's right, and -1 if it is on the left.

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
    form: str = "{}"  # It may add a pointer to the figures.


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
    roadway: Pixels  # The holes lie in it, and its edge is engraved.
    dividers: Pixels  # They are engraved between the groups of five.
    numbers: tuple[Number, ...]
    ornaments: tuple[Ornament, ...]
    finish: Ornament  # It marks the game hole.
    lap_signs: tuple[LapSign, ...]

    def laps_shown(self, scores: tuple[int, int], target: int, viewer: int) -> tuple[int, int]:
        """Return the lap that each side's lane is marked for. Lanes that share their numbers show the viewer's."""
        lap = self.tracks[0].lap
        if len(self.lap_signs) == 1:
            return lap(scores[viewer], target), lap(scores[viewer], target)
        return lap(scores[BLUE_SIDE], target), lap(scores[RED_SIDE], target)


def _side_by_side(road: Sequence[Place], starts: Sequence[Place], game_hole: Place, apart: int) -> tuple[Track, Track]:
    """Lay a lane on each side of a road. The start holes are far enough apart for all four pegs."""

    def lane(outward: int) -> Track:
        back, front = (start.moved(right=4 * outward) for start in starts)
        places = tuple(place.moved(right=outward * apart / 2) for place in road)
        return Track(places, (back, front), game_hole, outward)

    return lane(-1), lane(1)


def _standard() -> Board:
    """Three streets of forty run up, down and up again."""
    road = [*straight(11, 169, UP, 8, 21), *straight(35, 6, DOWN, 8, 21), *straight(59, 169, UP, 8, 21)]
    spine = [(24, 168), (11, 168), (11, 7), (35, 7), (35, 168), (59, 168), (59, 7), (50, 7)]
    # Each turn is wide enough to hold a number.
    turns = band([(11, 13), (35, 13)], 5) | band([(35, 163), (59, 163)], 5)
    starts = Place(28, 167, LEFT), Place(20, 167, LEFT)
    numbers = [Number(40, 24, 8, form="{}▸"), Number(80, 48, 162, form="{}▸"), Number(120, 65, 8, "<")]
    for ten, (going_up, going_down) in enumerate([(131, 40), (89, 81), (48, 123)], 1):
        numbers.append(Number(10 * ten, 17, going_up, "<"))
        numbers.append(Number(40 + 10 * ten, 41, going_down, "<"))
        numbers.append(Number(80 + 10 * ten, 65, going_up, "<"))
    return Board(
        _side_by_side(road, starts, Place(44, 8, LEFT), 4),
        band(spine, 5) | turns,
        dividers(road, 5),
        tuple(numbers),
        (Ornament("board-start", 16, 160), Ornament("board-start-word", 18, 139), Ornament("board-arrow-up", 65, 153)),
        Ornament("board-finish-upright", 48, 0),
        (LapSign(64, 64),),
    )


def _traditional() -> Board:
    """Each side has its own two streets of thirty, up the outside and down the inside."""

    def track(outer: int, inner: int, outward: int) -> Track:
        places = (*straight(outer, 156, UP, 6, 24), *straight(inner, 20, DOWN, 6, 24))
        starts = Place(outer + outward, 171, UP), Place(outer + outward, 164, UP)
        return Track(places, starts, Place(40, 171, DOWN), outward)

    numbers = []
    for ten in (1, 2, 3):
        numbers.append(Number(10 * ten, 15, 163 - 48 * ten, ">", BLUE_SIDE))
        numbers.append(Number(10 * ten, 65, 163 - 48 * ten, "<", RED_SIDE))
        numbers.append(Number(30 + 10 * ten, 40, 9 + 48 * ten))
    blocks = [(x, 17 + 24 * group) for x in (17, 49) for group in range(6)]
    roadway = frozenset((x + dx, y + dy) for x, y in blocks for dx in range(14) for dy in range(22))
    ornaments = (
        Ornament("board-start-narrow", 16, 160),
        Ornament("board-start-narrow", 56, 160),
        Ornament("board-loop-blue", 19, 7),
        Ornament("board-loop-red", 45, 7),
        Ornament("board-start-word", 9, 147),
        Ornament("board-start-word", 66, 147),
        Ornament("board-arrow-down", 37, 41),
    )
    return Board(
        (track(21, 27, -1), track(59, 53, 1)),
        roadway,
        frozenset(),
        tuple(numbers),
        ornaments,
        Ornament("board-finish", 32, 160),
        (LapSign(32, 64, BLUE_SIDE), LapSign(32, 80, RED_SIDE)),
    )


def _snake() -> Board:
    """It winds up the board, with ten holes in each straight and five in each bend. The game hole is its eye."""
    road = []
    spine: list[Spot] = [(10, 165)]
    numbers = []
    for coil in range(4):
        y = 165 - 40 * coil
        # The last bend is lower than the others, to leave room for the head.
        rise, step = (9, 33) if coil == 3 else (10, 32)
        road += straight(22, y, RIGHT, 2)
        road += bend((63, y - 10), (10, 10), [0], -32)
        road += straight(60, y - 20, LEFT, 2)
        road += bend((19, y - 20 - rise), (10, rise), [180], step)
        spine += arc((63, y - 10), (10, 10), 90, -90)
        spine += arc((19, y - 20 - rise), (10, rise), 90, 270)
        numbers.append(Number(30 * coil + 10, 64, y - 12, ">", form="{}▾"))
        numbers.append(Number(30 * coil + 20, 43, y - 13, ">", form="{}▴"))
        numbers.append(Number(30 * coil + 30, 17, y - 35, "<", form="▴{}"))
    head = band([(30, 9), (36, 9)], 7) | band([(36, 9), (43, 9)], 4.5)
    starts = Place(5, 167, RIGHT), Place(12, 167, RIGHT)
    return Board(
        _side_by_side(road, starts, Place(35, 7, RIGHT), 4),
        band([*spine, (30, 8)], 5) | head,
        dividers(road, 5),
        tuple(numbers[:-1]),
        (Ornament("board-start", 0, 160), Ornament("board-start-tab", 0, 152), Ornament("board-tongue", 48, 7)),
        Ornament("board-chequers", 56, 8),
        (LapSign(64, 0),),
    )


def _spiral() -> Board:
    """It goes twice round, inwards to the game hole. The numbers stand in the road, after each tenth hole."""
    road = [
        *straight(12, 151, UP, 2),
        *straight(12, 103, UP, 2),
        *straight(12, 55, UP, 1),
        *bend((40, 34), (28, 25), [209, 267, 325], 10.75),
        *straight(68, 41, DOWN, 2),
        *straight(68, 89, DOWN, 2),
        *straight(68, 137, DOWN, 1),
        *bend((48, 151), (20, 17), [52, 128], 14.5),
        *straight(28, 153, UP, 1),
        *straight(28, 127, UP, 2),
        *straight(28, 79, UP, 2),
        *bend((40, 34), (12, 11), [270], 26),
        *straight(52, 39, DOWN, 1),
        *straight(52, 65, DOWN, 2),
    ]
    spine = [
        (12, 164),
        *arc((40, 34), (28, 25), 180, 360),
        *arc((48, 151), (20, 17), 0, 180),
        *arc((40, 34), (12, 11), 180, 360),
        (52, 124),
    ]
    # Each number has the middle of its street, and its row of cells.
    stops = {10: (12, 13), 20: (12, 7), 40: (68, 4), 50: (68, 10), 60: (68, 16)}
    stops |= {80: (28, 16), 90: (28, 10), 100: (28, 4), 110: (52, 7), 120: (52, 13)}
    starts = Place(12, 171, UP), Place(12, 164, UP)
    return Board(
        _side_by_side(road, starts, Place(52, 124, DOWN), 4),
        band(spine, 6),
        dividers(road, 6),
        tuple(Number(hole, x - 4, 8 * row + 2, "<") for hole, (x, row) in stops.items()),
        (Ornament("board-start-wide", 0, 160), Ornament("board-start-tab", 0, 152), Ornament("board-sweep", 64, 2)),
        Ornament("board-chequers", 48, 112),
        (LapSign(40, 144),),
    )


@cache
def board(name: str) -> Board:
    return {"standard": _standard, "traditional": _traditional, "snake": _snake, "spiral": _spiral}[name]()
