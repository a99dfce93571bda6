"""What is written on a pegboard, and where. Places count from the board's top left corner."""

from collections.abc import Set
from functools import lru_cache
from math import dist
from typing import NamedTuple

from retro_crib.c64 import art, lettering, stamps
from retro_crib.c64.art import Picture
from retro_crib.c64.geometry import Rect
from retro_crib.c64.palette import BLACK, BLUE, LIGHT_GREEN, RED, WHITE, YELLOW
from retro_crib.scenes.classic.board_parts import Board, Number, Ornament
from retro_crib.scenes.classic.streets import Point
from retro_crib.scenes.classic.woodwork import LINE_INK, Cell, cells_of, gutters, line_after
from retro_crib.scenes.pieces.pegs import PEG_PAINTS

NUMBER_INK = YELLOW
PAR_INK = LIGHT_GREEN
_TAG_PAINTS = (BLUE, RED)  # They are the plates' colours, and darker than the pegs.
_NEAR = 30  # A word that cannot lie within so many pixels of its line is left out.
_PEG = 3  # No tag lies within so many pixels of the middle of a front peg.


class Sign(NamedTuple):
    x: int
    y: int
    picture: Picture  # Its colours are fixed.

    @property
    def rect(self) -> Rect:
        return Rect(self.x, self.y, len(self.picture[0]), len(self.picture))

    @property
    def cells(self) -> set[Cell]:
        return cells_of(self.rect)


def _tag(text: str, size: str, ink: int, ground: Picture) -> Picture:
    figures = stamps.coloured(lettering.figures(size, text), ink)
    return stamps.overlaid(ground, figures, (len(ground[0]) - len(figures[0]) + 1) // 2, 1)


def _score_tag(score: int, side: int) -> Picture:
    return _tag(str(score), "small", WHITE, stamps.coloured(stamps.rounded(16, 8, 0), _TAG_PAINTS[side]))


def _small_tag(shape: Board, number: int, colour: int) -> Picture:
    """It is smaller than its cells, so that two never touch."""
    return _tag(str(number), "tiny", shape.ground, stamps.coloured(stamps.rounded(15, 7, 2), colour))


def _nearest(picture: Picture, point: Point, free: Set[Cell]) -> Sign | None:
    """Put a picture in the free cells that are nearest to a point."""
    corner = (point[0] - len(picture[0]) // 2) / 8, (point[1] - len(picture) // 2) / 8
    by_distance = sorted(free, key=lambda cell: (dist(cell, corner), cell))
    tried = (Sign(8 * column, 8 * row, picture) for column, row in by_distance)
    return next((sign for sign in tried if sign.cells <= free), None)


def _ruled(shape: Board, number: Number, figures: Picture) -> Picture:
    """Add the line that leads from a number to its street, as if the street were on the left."""
    if shape.laps_numbered == 1:
        return tuple(f"{'###' if y == 2 else '...'}.{row}" for y, row in enumerate(figures))
    # The first lap's number stands on the line, and the second lap's hangs under it.
    spaced = tuple(f"..{row}" for row in figures)
    width = len(spaced[0])
    return (*spaced, "." * width, "#" * width) if number.hole <= len(shape.road) else spaced


def _mirrored(picture: Picture) -> Picture:
    return tuple(row[::-1] for row in picture)


def _number(shape: Board, number: Number, score: int, ink: int) -> Sign:
    figures = lettering.figures("tiny", str(score))
    if number.align == "<":
        figures = _ruled(shape, number, figures)
    elif number.align == ">":
        figures = _mirrored(_ruled(shape, number, _mirrored(figures)))
    width = len(figures[0])
    left = number.x - {"<": 0, "^": width // 2, ">": width}[number.align]
    # A number on a bend shares its cells with holes, and so is of their colour.
    return Sign(left, number.y, stamps.coloured(figures, BLACK if number.hole in shape.bends else ink))


def _ornament(ornament: Ornament) -> Sign:
    return Sign(ornament.x, ornament.y, art.pictures()[ornament.picture])


def _lap_sign(rect: Rect, side: int, lap: int, laps: int) -> Sign:
    count = f"{lap + 1}/{laps}"
    picture: Picture = ("-" * rect.width,) * rect.height
    for line, text in enumerate(("LAP", count) if rect.height > 8 else (f"LAP_{count}",)):
        figures = lettering.figures("tiny", text)
        picture = stamps.overlaid(picture, figures, (rect.width - len(figures[0])) // 2, 2 + 7 * line)
    return Sign(rect.x, rect.y, stamps.coloured(picture, PEG_PAINTS[side]))


class _Signwriter:
    """Each sign keeps to the cells that those before it have left free."""

    def __init__(self, shape: Board, target: int, shown: range) -> None:
        self.shape = shape
        self.target = target
        self.numbers = {shown[number.hole - 1]: number for number in shape.numbers}
        self.signs: list[Sign] = []
        self.written: set[Cell] = set()
        self.free = gutters(shape) - _ornament(shape.finish).cells

    def add(self, sign: Sign) -> None:
        self.signs.append(sign)
        self.written |= sign.cells
        self.free -= sign.cells

    def add_if_clear(self, sign: Sign) -> None:
        room = sign.rect.grown(0, 1)
        if not sign.cells & self.written and not any(room.overlaps(other.rect) for other in self.signs):
            self.add(sign)

    def add_near(self, point: Point, *pictures: Picture, reach: float = _NEAR) -> None:
        """Add the first of these pictures that has room within reach of a point."""
        for picture in pictures:
            sign = _nearest(picture, point, self.free)
            if sign and dist(sign.rect.middle, point) <= reach:
                self.add(sign)
                return

    def number_line(self, score: int) -> None:
        """A band is a whole cell long, so only a number can say just where a line is."""
        if score in self.numbers:
            self.add_if_clear(_number(self.shape, self.numbers[score], score, LINE_INK))
        else:
            self.add_near(line_after(self.shape, score).middle, _small_tag(self.shape, score, LINE_INK))

    def name_line(self, score: int) -> None:
        pictures = art.pictures()
        self.add_near(line_after(self.shape, score).middle, pictures["board-skunk"], pictures["board-skunk-upright"])

    def tag_scores(self, scores: tuple[int, int]) -> None:
        """Put each side's score beside its peg. Either may choose first, if the two tags then lie nearer in all."""
        holes = [track.point(score, self.target) for track, score in zip(self.shape.tracks, scores, strict=True)]
        under_pegs = {cell for x, y in holes for cell in cells_of(Rect(x, y, 0, 0).grown(_PEG))}

        def placed(order: tuple[int, int]) -> dict[int, Sign]:
            free = self.free - under_pegs
            tags = {}
            for side in order:
                if scores[side] > 0 and (tag := _nearest(_score_tag(scores[side], side), holes[side], free)):
                    tags[side] = tag
                    free -= tag.cells
            return tags

        def awkwardness(tags: dict[int, Sign]) -> float:
            return sum(dist(tag.rect.middle, holes[side]) ** 2 for side, tag in tags.items())

        for tag in min(placed((0, 1)), placed((1, 0)), key=awkwardness).values():
            self.add(tag)

    def tag_par(self, holes: tuple[int, ...]) -> None:
        """A tag never lies just under another, so that it is plain which hole each is for."""
        near_tags: set[Cell] = set()
        for score in holes:
            point = self.shape.road[(score - 1) % len(self.shape.road)].point
            if tag := _nearest(_small_tag(self.shape, score, PAR_INK), point, self.free - near_tags):
                self.add(tag)
                near_tags |= cells_of(tag.rect.grown(0, 2))

    def number_holes(self) -> None:
        for score, number in self.numbers.items():
            if score <= self.target:
                self.add_if_clear(_number(self.shape, number, score, NUMBER_INK))

    def adorn(self) -> None:
        for ornament in self.shape.ornaments:
            self.add_if_clear(_ornament(ornament))


@lru_cache(maxsize=16)
def signs(
    shape: Board, target: int, scores: tuple[int, int], viewer: int, skunks: tuple[int, ...], par: tuple[int, ...]
) -> tuple[Sign, ...]:
    """Return a game's signs. The scores are by side. The skunks are the scores that skunk lines follow."""
    track = shape.tracks[viewer]
    shown = shape.scores_shown(scores[viewer], target)
    writer = _Signwriter(shape, target, shown)
    all_laps = track.lap(target, target) + 1
    if all_laps > 1:
        sides = (0, 1) if len(shape.lap_signs) == 2 else (viewer,)
        for rect, side in zip(shape.lap_signs, sides, strict=True):
            writer.add(_lap_sign(rect, side, track.lap(scores[side], target), all_laps))
    if target - 1 in shown and not track.ends_in_game_hole(target):
        writer.add_near(track.point(target, target), art.pictures()["board-flag"], reach=2 * _NEAR)
    writer.tag_par(par)
    writer.tag_scores(scores)
    for score in skunks:
        writer.number_line(score)
    writer.number_holes()
    writer.adorn()
    for score in skunks:
        writer.name_line(score)
    return tuple(writer.signs)
