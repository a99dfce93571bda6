"""A pegboard without its pegs: the wood, the holes, the numbers, the skunk lines and the finish."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from math import dist

from retro_crib.c64 import art, lettering, stamps
from retro_crib.c64.art import Picture
from retro_crib.c64.font import face
from retro_crib.c64.geometry import COLUMNS, Box, Rect
from retro_crib.c64.palette import BLACK, CYAN, LIGHT_GREEN, LIGHT_RED, WHITE, YELLOW
from retro_crib.c64.screen import Screen
from retro_crib.scenes.classic.boards import AREA, Board, Track
from retro_crib.scenes.classic.engraving import across, edge
from retro_crib.scenes.classic.streets import Place, Point, between
from retro_crib.scenes.ui import theme

WHOLE_BOARD = Box(0, 0, AREA.width, AREA.height)
_CLEAR_OF_SHADOW = Box(1, 0, AREA.width - 1, AREA.height - 1)
NUMBER_INK = YELLOW
SKUNK_INK = WHITE
PAR_INK = LIGHT_GREEN
_NEAR = 28  # A skunk or a finishing flag is within so many pixels of its line.
_PAR_REACH = 48  # The tag of a par hole has its number, so it may lie farther off.
_SIDE_INKS = (CYAN, LIGHT_RED)
_GRAINS = "0100110101"  # The strip of grain for each column.
_LINE_INWARDS = 3  # A skunk line reaches so many pixels to each side of a lane.
_LINE_OUTWARDS = 8
_SHADOW = 2  # Pixels of it lie below the board.

Cell = tuple[int, int]


def cells_of(rect: Rect) -> set[Cell]:
    columns = range(rect.x // 8, (rect.right + 7) // 8)
    rows = range(rect.y // 8, (rect.bottom + 7) // 8)
    return {(column, row) for column in columns for row in rows}


def _hole_at(place: Place) -> Rect:
    x, y = place.point
    return Rect(x - 1, y - 1, 2, 2)


def _par_tag(hole: int) -> Picture:
    """Return a tag two cells wide, with black figures on the colour of par."""
    figures = lettering.figures("tiny", str(hole))
    rows = [row.center(16, ".") for row in ("", *figures, "", "")]
    colours = str.maketrans("#.", f"{BLACK:x}{PAR_INK:x}")
    return tuple(row.translate(colours) for row in rows)


@dataclass(frozen=True, eq=False)
class Woodwork:
    """Its places count from the board's top left corner."""

    picture: Screen
    labels: tuple[Rect, ...]  # The numbers, words and arrows. Each has its cells to itself.
    drilled: frozenset[Cell]  # The cells with holes in them.
    marked: frozenset[Cell]  # The cells of the start, the finish, the skunks and the lap signs.

    def copy_to(self, screen: Screen) -> None:
        screen.fill(AREA, theme.WOOD)
        for row in range(AREA.height):
            source = slice(row * COLUMNS, row * COLUMNS + AREA.width)
            first = (AREA.y + row) * COLUMNS + AREA.x
            cells = slice(first, first + AREA.width)
            screen.glyphs[cells] = self.picture.glyphs[source]
            screen.inks[cells] = self.picture.inks[source]
            screen.papers[cells] = self.picture.papers[source]


class _Workbench:
    """It makes one board. Each step keeps to the cells that the steps before it have left free."""

    def __init__(self, shape: Board, target: int, laps: tuple[int, int], viewer: int) -> None:
        self.shape = shape
        self.target = target
        self.laps = laps
        self.viewer = viewer
        self.screen = Screen(face(), theme.WOOD)
        self.labels: list[Rect] = []
        self.holes: list[Rect] = []
        self.marked: set[Cell] = set()
        self.lap_length = len(shape.tracks[0].places)

    def _colours(self, cell: Cell) -> set[int]:
        """Return the colours in a cell, other than the wood's."""
        index = cell[1] * COLUMNS + cell[0]
        return {self.screen.inks[index], self.screen.papers[index]} - {theme.WOOD}

    def _whose(self, side: int | None) -> int:
        return self.viewer if side is None else side

    def _lap_of(self, side: int | None) -> int:
        return self.laps[self._whose(side)]

    def _inlay(self, x: int, y: int, picture: Picture, ink: int = WHITE) -> None:
        self.screen.paint(x, y, picture, ink)
        for cell in stamps.stamp(picture, x % 8, y % 8, ink, None):
            self.marked.add((x // 8 + cell.dx, y // 8 + cell.dy))

    def _has_room(self, spot: Rect, picture: Picture) -> bool:
        """Say whether a picture that begins at a cell's corner can lie here, with no harm to what is there."""
        for cell in stamps.stamp(picture, 0, 0, WHITE, None):
            place = (spot.x // 8 + cell.dx, spot.y // 8 + cell.dy)
            if place in self.marked or not self._colours(place) <= {colour for _, colour in cell.layers}:
                return False
        return not any(spot.overlaps(other) for other in (*self.labels, *self.holes))

    def _inlay_near(self, picture: Picture, points: list[Point], reach: int = _NEAR) -> None:
        """Put a picture as near as it can go to one of these points. It is left out if there is no room near."""
        width = len(picture[0])

        def distance(spot: Rect) -> float:
            # It counts from the feet, so that a skunk stands on its line for choice.
            return min(dist((spot.middle[0], spot.bottom - 3), point) for point in points)

        inside = Box(1, 1, AREA.width - width // 8, AREA.height - 3)
        spots = [Rect(8 * column, 8 * row, width, len(picture)) for column, row in sorted(cells_of(inside.rect))]
        for spot in sorted(spots, key=distance):
            if distance(spot) <= reach and self._has_room(spot, picture):
                self._inlay(spot.x, spot.y, picture)
                return

    def _rule_off(self, track: Track, score: int) -> Point:
        """Draw a line across a lane just past a score's hole, and return its outer end."""
        here = track.place(score, self.target)
        following = track.place(score + 1, self.target)
        is_close = dist(here.moved(forward=6).point, following.point) < 7
        middle = between(here, following) if is_close else here.moved(forward=3)
        reach = (_LINE_INWARDS, _LINE_OUTWARDS)[:: track.outward]
        for x, y in across(middle, *reach):
            pixel = Rect(x, y, 1, 1)
            is_free = WHOLE_BOARD.rect.holds(x, y) and PAR_INK not in self._colours((x // 8, y // 8))
            if is_free and not any(pixel.overlaps(each.grown(1)) for each in self.labels):
                # The line takes whatever colour a cell already has beside the wood's.
                self.screen.rect(pixel, min(self._colours((x // 8, y // 8)), default=SKUNK_INK))
                if SKUNK_INK in self._colours((x // 8, y // 8)):
                    self.marked.add((x // 8, y // 8))
        return middle.moved(right=track.outward * _LINE_OUTWARDS).point

    def ornaments(self) -> None:
        """One that lets the wood show is a label, which gives way to a peg. A solid one is there to stand on."""
        for ornament in self.shape.ornaments:
            picture = art.pictures()[ornament.picture]
            if "-" in "".join(picture):
                self.screen.paint(ornament.x, ornament.y, picture)
                self.labels.append(Rect(ornament.x, ornament.y, len(picture[0]), len(picture)))
            else:
                self._inlay(ornament.x, ornament.y, picture)

    def drill(self) -> None:
        for track in self.shape.tracks:
            self.holes += [_hole_at(place) for place in (*track.starts, *track.places[: self.target])]
        for hole in self.holes:
            self.screen.rect(hole, BLACK)

    def lap_signs(self) -> None:
        laps = self.shape.tracks[0].lap(self.target, self.target) + 1
        for sign in self.shape.lap_signs if laps > 1 else ():
            self.screen.fill(Box(sign.x // 8, sign.y // 8, 2, 2), BLACK)
            ink = _SIDE_INKS[self._whose(sign.side)]
            for down, text in ((2, "LAP"), (9, f"{self._lap_of(sign.side) + 1}/{laps}")):
                figures = lettering.figures("tiny", text)
                self._inlay(sign.x + 8 - len(figures[0]) // 2, sign.y + down, figures, ink)

    def _ring(self, hole: Rect) -> None:
        """Ring a hole in the colour of par. A cell has no colour to spare, so the other holes in it take that too."""
        ring = hole.grown(1)
        drilled = {cell for each in self.holes for cell in cells_of(each)}
        cells = (cells_of(ring) & drilled & cells_of(_CLEAR_OF_SHADOW.rect)) - self.marked
        for column, row in cells:
            self.screen.inks[row * COLUMNS + column] = PAR_INK
        for x, y in product(range(ring.x, ring.right), range(ring.y, ring.bottom)):
            if (x // 8, y // 8) in cells:
                self.screen.rect(Rect(x, y, 1, 1), theme.WOOD if hole.holds(x, y) else PAR_INK)

    def mark_par(self, holes: tuple[int, ...]) -> None:
        """Ring each par hole in the lanes that are marked for its lap, and put its number beside it."""
        for hole in holes:
            lanes = zip(self.shape.tracks, self.laps, strict=True)
            places = [track.place(hole, self.target) for track, lap in lanes if track.lap(hole, self.target) == lap]
            for place in places:
                self._ring(_hole_at(place))
            if places:
                self._inlay_near(_par_tag(hole), [place.point for place in places], _PAR_REACH)

    def write_numbers(self, marks: tuple[int, ...]) -> None:
        for number in self.shape.numbers:
            score = self._lap_of(number.side) * self.lap_length + number.hole
            if score <= self.target:
                figures = lettering.figures("tiny", number.form.format(score))
                width = len(figures[0])
                left = number.x - {"<": 0, "^": width // 2, ">": width}[number.align]
                label = Rect(left, number.y, width, len(figures))
                if not any(PAR_INK in self._colours(cell) for cell in cells_of(label)):
                    self.screen.paint(left, number.y, figures, SKUNK_INK if score + 1 in marks else NUMBER_INK)
                    self.labels.append(label)

    def _rule_off_lanes(self, score: int) -> list[Point]:
        """Rule off a score in each lane that is marked for its lap."""
        lanes = zip(self.shape.tracks, self.laps, strict=True)
        return [self._rule_off(track, score) for track, lap in lanes if track.lap(score, self.target) == lap]

    def finish(self) -> None:
        track = self.shape.tracks[0]
        if track.ends_in_game_hole(self.target):
            finish = self.shape.finish
            self._inlay(finish.x, finish.y, art.pictures()[finish.picture])
            x, y = track.game_hole.point
            self.screen.rect(Rect(x - 2, y - 2, 4, 4), BLACK, 1)
        elif ends := self._rule_off_lanes(self.target - 1):
            self._inlay_near(art.pictures()["board-chequers"], ends)

    def skunk_line(self, mark: int) -> None:
        """A peg that is past the line has escaped the lurch."""
        ends = self._rule_off_lanes(mark - 1)
        # The skunk may stand among the viewer's numbers, so it would mislead on any other lap.
        if self.shape.tracks[0].lap(mark - 1, self.target) == self.laps[self.viewer]:
            self._inlay_near(art.pictures()["board-skunk"], ends)

    def _cut(self, pixels: Iterable[Point]) -> None:
        """Blacken these pixels, but for those in cells that have another colour to show."""
        for x, y in pixels:
            if self._colours((x // 8, y // 8)) <= {BLACK}:
                self.screen.rect(Rect(x, y, 1, 1), BLACK)

    def engrave(self) -> None:
        self._cut(edge(self.shape.roadway) | self.shape.dividers)

    def edges(self) -> None:
        """The board casts a shadow to the left and below."""
        whole = WHOLE_BOARD.rect
        top = stamps.rounded(whole.width - _SHADOW, whole.height - _SHADOW, 3)
        rows = ["-" * _SHADOW + row for row in top] + ["-" * whole.width] * _SHADOW
        self._cut((x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == "-")

    def grain(self) -> None:
        for column, row in cells_of(WHOLE_BOARD.rect):
            if not self._colours((column, row)) and (8 * column + 4, 8 * row + 4) not in self.shape.roadway:
                strip = art.pictures()[f"grain-{_GRAINS[column]}"]
                top = 8 * (row + 3 * column) % len(strip)
                self.screen.paint(8 * column, 8 * row, strip[top : top + 8])


@lru_cache(maxsize=16)
def woodwork(
    shape: Board, target: int, marks: tuple[int, ...], laps: tuple[int, int], viewer: int, par: tuple[int, ...] = ()
) -> Woodwork:
    """Make a game's board. The laps are by side, and `viewer` is the side whose lap the shared numbers are for."""
    marks = tuple(mark for mark in marks if 1 < mark < target)
    bench = _Workbench(shape, target, laps, viewer)
    bench.ornaments()
    bench.drill()
    bench.lap_signs()
    bench.mark_par(par)
    bench.write_numbers(marks)
    bench.edges()
    bench.finish()
    for mark in marks:
        bench.skunk_line(mark)
    bench.engrave()
    bench.grain()
    drilled = frozenset(cell for hole in bench.holes for cell in cells_of(hole))
    return Woodwork(bench.screen, tuple(bench.labels), drilled, frozenset(bench.marked))
