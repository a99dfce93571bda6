"""The four pegboards' shapes, and which hole stands for which score."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from math import dist

Cell = tuple[int, int]
Hole = tuple[int, int]  # the pixel at its centre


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
    laps: tuple[Cell, Cell, Cell]  # room for the word "lap", and for each seat's


def _path(*corners: Cell) -> tuple[Cell, ...]:
    return tuple(
        (x, y)
        for (x1, y1), (x2, y2) in pairwise(corners)
        for x in range(min(x1, x2), max(x1, x2) + 1)
        for y in range(min(y1, y2), max(y1, y2) + 1)
    )


def _centre(x: int, y: int) -> Hole:
    return 8 * x + 4, 8 * y + 4


def _streets(rows: Sequence[int], left: int, groups: int, pitch: int) -> tuple[Hole, ...]:
    """Streets across the board, by turns to the right and to the left, in groups of five holes."""
    along = [
        8 * left + 8 * (pitch - 1) * group + pitch * hole + pitch + 1 for group in range(groups) for hole in range(5)
    ]
    return tuple((x, 8 * row + 4) for turn, row in enumerate(rows) for x in along[:: -1 if turn % 2 else 1])


def _standard(seat: int) -> Track:
    rows, right, left = (1 + seat, 5 - seat, 7 + seat), 38 - seat, 2 - seat
    cells = _path((1, rows[0]), (right, rows[0]), (right, rows[1]), (left, rows[1]), (left, rows[2]), (38, rows[2]))
    return Track(cells, _streets(rows, 4, 8, 5), (_centre(1, rows[0]), _centre(2, rows[0])), _centre(37, rows[2]))


def _spiral(seat: int) -> Track:
    """Round the outside, and in by ever shorter streets to a game hole in the middle."""
    rows, right, left = (1 + seat, 8 - seat, 4 + seat), 38 - seat, 5 + seat
    cells = _path((1, rows[0]), (right, rows[0]), (right, rows[1]), (left, rows[1]), (left, rows[2]), (24, rows[2]))
    holes = _streets(rows[:1], 5, 10, 4) + _streets(rows[1:2], 8, 9, 4)[::-1] + _streets(rows[2:], 8, 5, 4)
    return Track(cells, holes, (_centre(1, rows[0]), _centre(2, rows[0])), _centre(24, rows[2]))


def _traditional(seat: int) -> Track:
    """Each side has its own two streets of thirty, up the outside and down the inside."""
    outer, inner = ((8, 6), (1, 3))[seat]
    cells = _path((2, outer), (36, outer), (36, inner), (3, inner))
    return Track(cells, _streets((outer, inner), 5, 6, 6), (_centre(2, outer), _centre(3, outer)), _centre(3, inner))


def _snake(seat: int) -> Track:
    """Twelve short streets of ten, down and up."""
    corners, holes = [(0, 1 + seat)], list[Hole]()
    along = [18 + 4 * hole + 4 * (hole >= 5) + 2 for hole in range(10)]
    for street in range(12):
        down = street % 2 == 0
        x = 3 + 3 * street + (1 - seat if down else seat)
        ends = [(x, 1 + seat), (x, 7 + seat)]
        corners += ends if down else ends[::-1]
        holes += [(8 * x + 4, y) for y in (along if down else along[::-1])]
    return Track(
        _path(*corners, (39, 1 + seat)),
        tuple(holes),
        (_centre(0, 1 + seat), _centre(1, 1 + seat)),
        _centre(39, 1 + seat),
    )


@cache
def board(name: str) -> Board:
    track, laps = {
        "standard": (_standard, ((1, 3), (5, 3), (7, 3))),
        "traditional": (_traditional, ((37, 4), (38, 7), (38, 2))),
        "snake": (_snake, ((0, 5), (0, 6), (1, 6))),
        "spiral": (_spiral, ((1, 5), (1, 6), (3, 6))),
    }[name]
    return Board((track(0), track(1)), laps)
