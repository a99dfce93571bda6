"""A pegboard without its pegs: the wood, the lanes, the holes, the numbers, the skunk lines and the finish."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from math import dist
from typing import NamedTuple

from retro_crib.c64 import art, lettering, stamps
from retro_crib.c64.art import Glyph, Picture
from retro_crib.c64.font import face
from retro_crib.c64.geometry import COLUMNS, Box, Rect
from retro_crib.c64.palette import BLACK, BROWN, LIGHT_GREEN, WHITE, YELLOW
from retro_crib.c64.screen import Screen
from retro_crib.scenes.classic.board_parts import AREA, RED_SIDE, Board, Number, Track
from retro_crib.scenes.classic.streets import Place, Point
from retro_crib.scenes.pieces.pegs import LANE_PAINTS
from retro_crib.scenes.ui import theme

WHOLE_BOARD = Box(0, 0, AREA.width, AREA.height)
DARK_WOOD = BROWN
NUMBER_INK = YELLOW
SKUNK_INK = WHITE
PAR_INK = LIGHT_GREEN
_NEAR = 28  # A skunk or a finishing flag is within so many pixels of its line.
_BESIDE = 20  # A panel this near to a street lies alongside it.
_PAR_REACH = 56  # The tag of a par hole has its number, so it may lie farther off.
_ON_THE_ROAD = 3  # A sign would rather go so many pixels farther than hide a cell of the road.


Cell = tuple[int, int]


def cells_of(rect: Rect) -> set[Cell]:
    columns = range(rect.x // 8, (rect.right + 7) // 8)
    rows = range(rect.y // 8, (rect.bottom + 7) // 8)
    return {(column, row) for column in columns for row in rows}


_ALL_CELLS = cells_of(WHOLE_BOARD.rect)


def _hole_at(place: Place) -> Rect:
    return Rect(place.x - 1, place.y - 1, 2, 2)


def _glyphs(pixels: Iterable[Point]) -> dict[Cell, Glyph]:
    glyphs: dict[Cell, Glyph] = {}
    for x, y in pixels:
        cell = x // 8, y // 8
        if cell in _ALL_CELLS:
            glyphs[cell] = glyphs.get(cell, 0) | 1 << 63 - 8 * (y % 8) - x % 8
    return glyphs


def _tag(number: int, paper: int) -> Picture:
    """Return a tag two cells wide, with black figures."""
    figures = lettering.figures("tiny", str(number))
    rows = [row.center(16, ".") for row in ("", *figures, "", "")]
    colours = str.maketrans("#.", f"{BLACK:x}{paper:x}")
    return tuple(row.translate(colours) for row in rows)


class RoadCell(NamedTuple):
    glyph: Glyph
    side: int  # Whose lane it is in.
    hole: int  # The first hole of the lap that a peg must reach to have come to this cell.


def _holes_by_cell(track: Track, cells: set[Cell]) -> dict[Cell, int]:
    """Return the first hole in each cell of a lane. A stretch with no holes counts as the hole that follows it."""
    drilled = {(place.x // 8, place.y // 8): hole for hole, place in reversed(list(enumerate(track.places, 1)))}
    holes = {cell: drilled.get(cell, 0) for cell in cells}
    waiting = sorted(cells & drilled.keys(), key=holes.__getitem__)
    while waiting:
        x, y = waiting.pop()
        for neighbour in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)):
            if holes.get(neighbour) == 0:
                holes[neighbour] = holes[x, y]
                waiting.append(neighbour)
    return holes


@cache
def road_cells(shape: Board) -> Mapping[Cell, RoadCell]:
    """A cell that both lanes come into goes to the one that has more of it."""
    blue, red = (Counter((x // 8, y // 8) for x, y in track.lane) for track in shape.tracks)
    glyphs = _glyphs(shape.roadway - shape.grooves)
    cells: dict[Cell, RoadCell] = {}
    for side, track in enumerate(shape.tracks):
        own = {cell for cell in glyphs if (red[cell] > blue[cell]) == (side == RED_SIDE)}
        cells |= {cell: RoadCell(glyphs[cell], side, hole) for cell, hole in _holes_by_cell(track, own).items()}
    return cells


@dataclass(frozen=True, eq=False)
class Woodwork:
    """Its places count from the board's top left corner."""

    picture: Screen
    bare: Screen  # The same board with nothing written beside the road.
    labels: tuple[Rect, ...]  # The numbers, words and arrows beside the road. Each has its cells to itself.
    marked: frozenset[Cell]  # The cells of the start, the finish, the bands, the skunks and the lap signs.

    def copy_to(self, screen: Screen, hidden: Iterable[Cell] = ()) -> None:
        """The `hidden` cells are left bare."""
        screen.fill(AREA, DARK_WOOD)
        for row in range(AREA.height):
            _copy(self.picture, screen, (0, row), AREA.width)
        for cell in hidden:
            _copy(self.bare, screen, cell, 1)


def _copy(board: Screen, screen: Screen, first: Cell, width: int) -> None:
    start = first[1] * COLUMNS + first[0]
    source = slice(start, start + width)
    start += AREA.y * COLUMNS + AREA.x
    cells = slice(start, start + width)
    screen.glyphs[cells] = board.glyphs[source]
    screen.inks[cells] = board.inks[source]
    screen.papers[cells] = board.papers[source]


def _timber(shape: Board) -> Screen:
    """Return the wood, with its panels and its round corners."""
    screen = Screen(face(), BLACK)
    screen.rect(WHOLE_BOARD.rect, DARK_WOOD, 3)
    for panel in shape.panels:
        screen.rect(panel, theme.WOOD, 5)
    return screen


class _Workbench:
    """It makes one board. Each step keeps to the cells that the steps before it have left free."""

    def __init__(self, shape: Board, target: int, laps: tuple[int, int], viewer: int) -> None:
        self.shape = shape
        self.target = target
        self.laps = laps
        self.viewer = viewer
        self.screen = _timber(shape)
        self.road = road_cells(shape)
        self.labels: list[Rect] = []
        self.words: list[Box] = []
        self.marked: set[Cell] = cells_of(shape.gauge.rect) if shape.gauge else set()
        self.lap_length = len(shape.tracks[0].places)
        self.holes = [_hole_at(place) for track in shape.tracks for place in (*track.starts, *track.places[:target])]
        self.drilled = {cell for hole in self.holes for cell in cells_of(hole)}

    def _whose(self, side: int | None) -> int:
        return self.viewer if side is None else side

    def _score_of(self, number: Number) -> int:
        return self.laps[self._whose(number.side)] * self.lap_length + number.hole

    def _tracks_showing(self, score: int) -> list[Track]:
        """Return the tracks that are marked for this score's lap."""
        lanes = zip(self.shape.tracks, self.laps, strict=True)
        return [track for track, lap in lanes if track.lap(score, self.target) == lap]

    def _inlay(self, x: int, y: int, picture: Picture, ink: int = WHITE) -> None:
        self.screen.paint(x, y, picture, ink)
        for cell in stamps.stamp(picture, x % 8, y % 8, ink, None):
            self.marked.add((x // 8 + cell.dx, y // 8 + cell.dy))

    def _repaint(self, cells: Iterable[Cell], colour: int) -> None:
        """Give the road another colour in these cells."""
        for column, row in self.road.keys() & cells:
            self.screen.inks[row * COLUMNS + column] = colour
            self.marked.add((column, row))

    def _inlay_near(
        self, picture: Picture, points: list[Point], reach: int = _NEAR, on_panel: bool = False
    ) -> Box | None:
        """Put a picture in the free cells that are nearest to one of these points. Return them, if it has room."""
        width = len(picture[0])
        height = len(picture)
        taken = self.marked | self.drilled
        if on_panel:
            taken |= _ALL_CELLS - {cell for panel in self.shape.panels for cell in cells_of(panel.grown(-4, -7))}

        def distance(spot: Rect) -> float:
            return min(dist(spot.middle, point) for point in points)

        corners = cells_of(Rect(0, 0, WHOLE_BOARD.rect.width - width + 8, WHOLE_BOARD.rect.height - height + 8))
        spots = [Rect(8 * column, 8 * row, width, height) for column, row in sorted(corners)]
        spots = [spot for spot in spots if distance(spot) <= reach and not cells_of(spot) & taken]
        if not spots:
            return None
        best = min(spots, key=lambda spot: distance(spot) + _ON_THE_ROAD * len(cells_of(spot) & self.road.keys()))
        box = Box(best.x // 8, best.y // 8, width // 8, height // 8)
        self.screen.fill(box, theme.WOOD if on_panel else DARK_WOOD)
        self._inlay(best.x, best.y, picture)
        return box

    def _rule_off(self, track: Track, score: int) -> Point:
        """Paint a lane white just past a score's hole, and return the place."""
        here = track.place(score, self.target)
        is_close = dist(here.point, track.place(score + 1, self.target).point) < 7
        x, y = here.moved(forward=3 if is_close else 5).point
        cell = x // 8, y // 8
        if cell not in self.marked:
            self._repaint([cell], SKUNK_INK)
        return x, y

    def lay_road(self) -> None:
        for cell, road in self.road.items():
            paint = LANE_PAINTS[road.side] if self.shape.skin is None else self.shape.skin
            self.screen.fill(Box(*cell), DARK_WOOD, road.glyph, paint)
        for ornament in self.shape.ornaments:
            picture = art.pictures()[ornament.picture]
            if "-" not in "".join(picture):
                self._inlay(ornament.x, ornament.y, picture)
        for hole in self.holes:
            self.screen.rect(hole, DARK_WOOD)

    def lap_signs(self) -> None:
        laps = self.shape.tracks[0].lap(self.target, self.target) + 1
        for sign in self.shape.lap_signs if laps > 1 else ():
            side = self._whose(sign.side)
            self.screen.fill(Box(sign.x // 8, sign.y // 8, 2, 2), DARK_WOOD)
            self.screen.rect(Rect(sign.x + 1, sign.y, 15, 16), LANE_PAINTS[side], 2)
            for down, text in ((2, "LAP"), (9, f"{self.laps[side] + 1}/{laps}")):
                figures = lettering.figures("tiny", text)
                self._inlay(sign.x + 8 - len(figures[0]) // 2, sign.y + down, figures, DARK_WOOD)

    def _figures(self, number: Number) -> tuple[Rect, Picture]:
        figures = lettering.figures("tiny", str(self._score_of(number)))
        if not number.band:
            # The line under the figures runs on from the groove in their street.
            spaced = [f"..{row}" if number.align == "<" else f"{row}.." for row in figures]
            figures = (*spaced, "." * len(spaced[0]), "#" * len(spaced[0]))
        width = len(figures[0])
        left = number.x - {"<": 0, "^": width // 2, ">": width}[number.align]
        return Rect(left, number.y, width, len(figures)), figures

    def number_the_road(self, marks: tuple[int, ...]) -> None:
        for number in self.shape.numbers:
            score = self._score_of(number)
            if number.band and score <= self.target:
                is_mark = score + 1 in marks
                self._repaint(cells_of(number.band.rect), SKUNK_INK if is_mark else NUMBER_INK)
                ink = DARK_WOOD
                if self.shape.skin is None:
                    # Bright bands across two bright lanes would hide the pegs, so the paint just leaves off.
                    self.screen.fill(number.band, DARK_WOOD)
                    ink = SKUNK_INK if is_mark else NUMBER_INK
                rect, figures = self._figures(number)
                self.screen.paint(rect.x, rect.y, figures, ink)

    def _beside_bands(self, score: int) -> list[Point]:
        """Return the place for a sign just above the band that bears this score, if there is such a band."""
        bands = [number.band for number in self.shape.numbers if number.band and self._score_of(number) == score]
        return [band.rect.moved(0, -5).middle for band in bands]

    def finish(self) -> None:
        track = self.shape.tracks[0]
        if track.ends_in_game_hole(self.target):
            finish = self.shape.finish
            self._inlay(finish.x, finish.y, art.pictures()[finish.picture])
        elif beside := self._beside_bands(self.target - 1):
            self._inlay_near(art.pictures()["board-flag"], beside)
        elif ends := [self._rule_off(track, self.target - 1) for track in self._tracks_showing(self.target - 1)]:
            self._inlay_near(art.pictures()["board-flag"], ends, _PAR_REACH)

    def _stand_skunk(self, points: list[Point], reach: int) -> None:
        if self._inlay_near(art.pictures()["board-skunk"], points, reach, on_panel=True):
            return
        sign = self._inlay_near(art.pictures()[self.shape.skunk_sign], points)
        # Half of a word would be nonsense, so a word gives way to a peg as a label does.
        if sign and self.shape.skunk_sign.endswith("word"):
            self.words.append(sign)

    def skunk_line(self, mark: int) -> None:
        """A peg that is past the line has escaped the lurch. A numbered band that is there serves as the line."""
        score = mark - 1
        if beside := self._beside_bands(score):
            self._stand_skunk(beside, _BESIDE)
            return
        ends = [self._rule_off(track, score) for track in self._tracks_showing(score)]
        numbers = [number for number in self.shape.numbers if self._score_of(number) == score]
        for number in numbers:
            label, figures = self._figures(number)
            if not cells_of(label) & self.marked:
                self._inlay(label.x, label.y, figures, SKUNK_INK)
            self._stand_skunk([(label.middle[0], label.y - 8)], _NEAR)
        if numbers:
            return
        is_shared = len(ends) == 2 and dist(*ends) < 16
        for points in [ends] if is_shared else [[end] for end in ends]:
            # The band is a whole cell long, so only a number can say just where the line is.
            self._inlay_near(_tag(score, SKUNK_INK), points)
            self._stand_skunk(points, _NEAR)

    def mark_par(self, holes: tuple[int, ...]) -> None:
        """Widen each par hole and paint the lane round it, on its own lap, and put its number beside it."""
        for hole in holes:
            places = [track.place(hole, self.target) for track in self._tracks_showing(hole)]
            for place in places:
                self._repaint(cells_of(_hole_at(place)), PAR_INK)
                for wider in (_hole_at(place).grown(1, 0), _hole_at(place).grown(0, 1)):
                    self.screen.rect(wider, DARK_WOOD)
            if places:
                self._inlay_near(_tag(hole, PAR_INK), [place.point for place in places], _PAR_REACH)

    def _label(self, rect: Rect, picture: Picture) -> None:
        if not cells_of(rect) & self.marked.union(*map(cells_of, self.labels)):
            self.screen.paint(rect.x, rect.y, picture, NUMBER_INK)
            self.labels.append(rect)

    def write_labels(self) -> None:
        """An ornament that lets the wood show is a label too, and gives way to a sign or a score."""
        for number in self.shape.numbers:
            if not number.band and self._score_of(number) <= self.target:
                self._label(*self._figures(number))
        for ornament in self.shape.ornaments:
            picture = art.pictures()[ornament.picture]
            if "-" in "".join(picture):
                self._label(Rect(ornament.x, ornament.y, len(picture[0]), len(picture)), picture)

    def bare_copy(self) -> Screen:
        copy = Screen(face())
        copy.glyphs[:] = self.screen.glyphs
        copy.inks[:] = self.screen.inks
        copy.papers[:] = self.screen.papers
        for word in self.words:
            copy.fill(word, DARK_WOOD)
        return copy


@lru_cache(maxsize=16)
def woodwork(
    shape: Board, target: int, marks: tuple[int, ...], laps: tuple[int, int], viewer: int, par: tuple[int, ...] = ()
) -> Woodwork:
    """Make a game's board. The laps are by side, and `viewer` is the side whose lap the shared numbers are for."""
    marks = tuple(mark for mark in marks if 1 < mark < target)
    bench = _Workbench(shape, target, laps, viewer)
    bench.lay_road()
    bench.lap_signs()
    bench.number_the_road(marks)
    bench.finish()
    for mark in marks:
        bench.skunk_line(mark)
    bench.mark_par(par)
    bare = bench.bare_copy()
    bench.write_labels()
    labels = (*bench.labels, *(word.rect for word in bench.words))
    marked = frozenset(bench.marked).difference(*map(cells_of, labels))
    return Woodwork(bench.screen, bare, labels, marked)
