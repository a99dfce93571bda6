"""A pegboard without its pegs and its writing: the wood, the holes, the lines across the road and the finish."""

from collections.abc import Iterable
from functools import cache, lru_cache
from math import dist

from retro_crib.c64 import art
from retro_crib.c64.font import face
from retro_crib.c64.geometry import COLUMNS, Box, Rect
from retro_crib.c64.palette import BLACK, WHITE
from retro_crib.c64.screen import Screen
from retro_crib.scenes.classic.board_parts import AREA, BRASS, DARK_WOOD, PALE_WOOD, Board
from retro_crib.scenes.classic.streets import Point

LINE_INK = WHITE
_ROAD_WIDTH = 16
_WIDEST_GAP = 12  # Holes that are farther apart than this are in different streets.
_WIDEST_PARTED = 8  # Fives that are farther apart than this need no line between them.
_PAST_THE_END = 5  # A line after a street's last hole is so many pixels past it.

Cell = tuple[int, int]


def cells_of(rect: Rect) -> set[Cell]:
    columns = range(rect.x // 8, (rect.right + 7) // 8)
    rows = range(rect.y // 8, (rect.bottom + 7) // 8)
    return {(column, row) for column in columns for row in rows}


@cache
def gutters(shape: Board) -> frozenset[Cell]:
    """Return the cells that are nothing but gutter and its inlay, and so can be written in."""
    colours = {f"{shape.ground:x}", f"{BRASS:x}"}
    cells = cells_of(Box(0, 0, AREA.width, AREA.height).rect)
    return frozenset(
        (x, y)
        for x, y in cells
        if all(colours.issuperset(row[8 * x : 8 * x + 8]) for row in shape.timber[8 * y : 8 * y + 8])
    )


def _edge_of_road(middle: int) -> int:
    """A road lies in the two rows or columns of cells that are nearest to its middle."""
    return (middle - 4) // 8 * 8


def line_after(shape: Board, score: int, thickness: int = 2) -> Rect:
    """Return a line across the road, just past a score's hole."""
    hole = (score - 1) % len(shape.road) + 1
    if hole in shape.bends:
        return shape.bends[hole]
    here = shape.road[hole - 1]
    following = shape.road[hole % len(shape.road)]
    gap = round(dist(here.point, following.point))
    is_same_street = here.heading == following.heading and gap <= _WIDEST_GAP
    x, y = here.moved(forward=gap if is_same_street else 2 * _PAST_THE_END).point
    if here.x == x:
        return Rect(_edge_of_road(x), (here.y + y - thickness) // 2, _ROAD_WIDTH, thickness)
    return Rect((here.x + x - thickness) // 2, _edge_of_road(y), thickness, _ROAD_WIDTH)


def _hole_at(point: Point) -> Rect:
    return Rect(point[0] - 1, point[1] - 1, 2, 2)


def _drill(screen: Screen, shape: Board, target: int) -> None:
    """A game that is shorter than a lap has only the holes that it needs."""
    for track in shape.tracks:
        for point in (*track.starts, *(place.point for place in track.places[:target])):
            screen.rect(_hole_at(point), BLACK)


def _part_the_fives(screen: Screen, shape: Board, target: int) -> None:
    """Cut a line between each five holes and the next, if they follow closely."""
    road = shape.road[:target]
    for hole in range(5, len(road), 5):
        last = road[hole - 1]
        first = road[hole]
        if last.heading == first.heading and dist(last.point, first.point) <= _WIDEST_PARTED:
            screen.rect(line_after(shape, hole, 1), BLACK)


def _stain(screen: Screen, cells: Iterable[Cell], colour: int) -> None:
    """Give the road another colour in these cells."""
    colours = bytes(colour if each == PALE_WOOD else each for each in range(16))
    for cell in cells:
        screen.recolour(Box(*cell), colours)


def _rule_off(screen: Screen, shape: Board, score: int) -> None:
    """Draw a white line past a score's hole. Where the cells have no colour to spare for it, it is a white band."""
    line = line_after(shape, score)
    cells = cells_of(line) - gutters(shape)
    if line in shape.bends.values() or any(screen.glyphs[row * COLUMNS + column] for column, row in cells):
        _stain(screen, cells, LINE_INK)
    else:
        screen.rect(line, LINE_INK)


def _join_holes(screen: Screen, shape: Board, score: int, target: int) -> None:
    """Cut a slot from one lane's hole to the other's. That is how a par hole is marked."""
    (left, top), (right, bottom) = sorted(track.point(score, target) for track in shape.tracks)
    screen.rect(Rect(left - 1, top - 1, right - left + 2, bottom - top + 2), BLACK)


@lru_cache(maxsize=16)
def woodwork(shape: Board, target: int, lines: tuple[int, ...], par: tuple[int, ...]) -> Screen:
    """Make a game's board, at the top left of a screen. There is a white line past each of the scores in `lines`."""
    screen = Screen(face(), BLACK)
    screen.paint(0, 0, shape.timber)
    _drill(screen, shape, target)
    _part_the_fives(screen, shape, target)
    for score in lines:
        _rule_off(screen, shape, score)
    for score in par:
        _join_holes(screen, shape, score, target)
    if shape.tracks[0].ends_in_game_hole(target):
        screen.paint(shape.finish.x, shape.finish.y, art.pictures()[shape.finish.picture])
    return screen


def copy_board(wood: Screen, screen: Screen) -> None:
    screen.fill(AREA, DARK_WOOD)
    for row in range(AREA.height):
        source = slice(row * COLUMNS, row * COLUMNS + AREA.width)
        start = (AREA.y + row) * COLUMNS + AREA.x
        cells = slice(start, start + AREA.width)
        screen.glyphs[cells] = wood.glyphs[source]
        screen.inks[cells] = wood.inks[source]
        screen.papers[cells] = wood.papers[source]
