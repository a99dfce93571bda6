"""The four pegboards' shapes, and which hole stands for which score. Cells count from the board's top left corner."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from math import dist

from retro_crib.c64.geometry import Box

AREA = Box(30, 0, 10, 23)
Cell = tuple[int, int]
Hole = tuple[int, int]  # the pixel at its centre, on the screen


@dataclass(frozen=True)
class Track:
    cells: tuple[Cell, ...]
    holes: tuple[Hole, ...]  # one lap, from hole 1
    starts: tuple[Hole, Hole]  # the back peg's and the front peg's
    game_hole: Hole

    def lap(self, score: int, target: int) -> int:
        """From 0. The game hole ends the last lap."""
        return max(min(score, target - 1) - 1, 0) // len(self.holes)

    def hole(self, score: int, target: int) -> Hole:
        """Where a peg stands. The back peg begins on -1. A game shorter than a lap ends in one of its holes."""
        if score <= 0:
            return self.starts[score + 1]
        if score >= target > len(self.holes):
            return self.game_hole
        return self.holes[(min(score, target) - 1) % len(self.holes)]

    def nearest(self, x: float, y: float, score: int, target: int) -> int:
        """The score that a click means, for a peg on this score: the nearest hole, in the nearest lap."""
        return min(range(target + 1), key=lambda to: (dist(self.hole(to, target), (x, y)), abs(to - score), -to))


@dataclass(frozen=True)
class Board:
    tracks: tuple[Track, Track]
    margins: tuple[tuple[int, int], ...]  # for each hole, the pixel at the middle of its number


def _path(*corners: Cell) -> tuple[Cell, ...]:
    return tuple(
        (AREA.x + x, AREA.y + y)
        for (x1, y1), (x2, y2) in pairwise(corners)
        for x in range(min(x1, x2), max(x1, x2) + 1)
        for y in range(min(y1, y2), max(y1, y2) + 1)
    )


def _pixel(x: int, y: int) -> Hole:
    return 8 * AREA.x + x, 8 * AREA.y + y


def _along(first: int, groups: int, pitch: int = 4, gap: int = 6) -> list[int]:
    """The places of so many groups of five holes."""
    return [first + group * (4 * pitch + gap) + hole * pitch for group in range(groups) for hole in range(5)]


def _upright(x: int, along: Sequence[int], up: bool) -> list[Hole]:
    return [_pixel(x, y) for y in (along[::-1] if up else along)]


def _level(y: int, along: Sequence[int], left: bool) -> list[Hole]:
    return [_pixel(x, y) for x in (along[::-1] if left else along)]


def _standard() -> Board:
    """Up, down and up again."""
    along = _along(10, 8, gap=5)

    def streets(first: int, second: int, third: int) -> tuple[Hole, ...]:
        return (*_upright(first, along, True), *_upright(second, along, False), *_upright(third, along, True))

    def track(side: int) -> Track:
        one, two, three = 1 + side, 5 - side, 7 + side
        cells = _path((one, 22), (one, side), (two, side), (two, 21 + side), (three, 21 + side), (three, 0))
        starts = _pixel(8 * one + 4, 182), _pixel(8 * one + 4, 178)
        return Track(cells, streets(8 * one + 4, 8 * two + 4, 8 * three + 4), starts, _pixel(8 * three + 4, 4))

    return Board((track(0), track(1)), streets(4, 28, 76))


def _traditional() -> Board:
    """Each side has its own two streets of thirty, up the outside and down the inside."""
    along = _along(12, 6, 5, 7)

    def track(outer: int, inner: int) -> Track:
        out, back = 8 * outer + 4, 8 * inner + 4
        holes = (*_upright(out, along, True), *_upright(back, along, False))
        cells = _path((outer, 22), (outer, 0), (inner, 0), (inner, 22))
        return Track(cells, holes, (_pixel(out, 181), _pixel(out, 175)), _pixel(back, 178))

    return Board((track(1, 3), track(8, 6)), (*_upright(4, along, True), *_upright(40, along, False)))


def _snake() -> Board:
    """Eight streets of fifteen, from side to side, up the board."""
    along = _along(10, 3)
    rows = [21 - 3 * street for street in range(8)]

    def track(side: int) -> Track:
        corners, holes = [(0, 22 - side)], list[Hole]()
        for street, top in enumerate(rows):
            leftward = street % 2 == 1
            row, turn = top + (side if leftward else 1 - side), 1 - side if leftward else 9 - side
            corners += [(corners[-1][0], row), (0 if street == 7 else turn, row)]
            holes += _level(8 * row + 4, along, leftward)
        start = 8 * (22 - side) + 4
        return Track(_path(*corners), tuple(holes), (_pixel(2, start), _pixel(6, start)), _pixel(4, 8 * side + 4))

    margins = [
        hole for street, top in enumerate(rows) for hole in _level(8 * top - 4 if top else 20, along, street % 2 == 1)
    ]
    return Board((track(0), track(1)), tuple(margins))


def _spiral() -> Board:
    """Round the outside, and up the middle to the game hole."""
    side_street, middle_street = _along(20, 7), _along(19, 7, gap=5)

    def round_(left: int, top: int, right: int, bottom: int, middle: int) -> tuple[Hole, ...]:
        return (
            *_upright(left, side_street, True),
            *_level(top, _along(21, 2), False),
            *_upright(right, side_street, False),
            *_level(bottom, _along(48, 1), True),
            *_upright(middle, [y + 8 for y in middle_street], True),
        )

    def track(side: int) -> Track:
        left, top, right, bottom, middle = side, side, 9 - side, 22 - side, 4 + side
        cells = _path((left, 22), (left, top), (right, top), (right, bottom), (middle, bottom), (middle, 2))
        holes = round_(*(8 * place + 4 for place in (left, top, right, bottom, middle)))
        starts = _pixel(8 * left + 4, 180), _pixel(8 * left + 4, 175)
        return Track(cells, holes, starts, _pixel(8 * middle + 4, 21))

    return Board((track(0), track(1)), round_(20, 20, 60, 164, 27))


@cache
def board(name: str) -> Board:
    return {"standard": _standard, "traditional": _traditional, "snake": _snake, "spiral": _spiral}[name]()
