"""What is written on a pegboard, and where. Places count from the board's top left corner."""

from collections.abc import Set
from functools import lru_cache
from math import dist
from typing import NamedTuple

from retro_crib.c64 import art, lettering, stamps
from retro_crib.c64.art import Picture
from retro_crib.c64.geometry import Rect
from retro_crib.c64.palette import BLACK, BLUE, LIGHT_GREEN, RED, WHITE
from retro_crib.scenes.classic.board_parts import BRASS, Board, Number, Ornament
from retro_crib.scenes.classic.streets import DOWN, UP, Heading, Point
from retro_crib.scenes.classic.woodwork import LINE_INK, Cell, cells_of, gutters, line_after
from retro_crib.scenes.pieces.pegs import PEG_PAINTS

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

    @property
    def is_brass(self) -> bool:
        return set("".join(self.picture)) <= {f"{BRASS:x}", "-", "."}


def _tag(text: str, size: str, ink: int, ground: Picture) -> Picture:
    figures = stamps.coloured(lettering.figures(size, text), ink)
    return stamps.overlaid(ground, figures, (len(ground[0]) - len(figures[0]) + 1) // 2, 1)


def _score_tag(score: int, side: int, pointer: str = "") -> Picture:
    """Return a score's tag, with an arrow that points "left", "right", "up" or "down".

    Three figures leave room only for an arrow that points sideways.
    """
    tag = stamps.coloured(stamps.rounded(16, 8, 0), _TAG_PAINTS[side])
    if not pointer or (score > 99 and pointer in ("up", "down")):
        return _tag(str(score), "small", WHITE, tag)
    arrow = art.pictures()[f"tag-{pointer}"]
    figures = lettering.figures("small" if score <= 99 else "tiny", str(score))
    room = 15 - len(arrow[0])
    left = (room - len(figures[0])) // 2
    if pointer == "right":
        arrow_x = room + 1
        figures_x = left + 1
    else:
        arrow_x = 0
        figures_x = len(arrow[0]) + left + 1
    tag = stamps.overlaid(tag, arrow, arrow_x, 1)
    return stamps.overlaid(tag, stamps.coloured(figures, WHITE), figures_x, 1)


def _pointer(tag: Rect, hole: Point, heading: Heading) -> str:
    """A tag points across to its peg's street, or along the street if it lies at the end of it."""
    x, y = hole
    if dist(tag.middle, hole) > _NEAR:
        return ""  # It would point at the wrong holes.
    is_in_its_columns = tag.x <= x < tag.right
    is_in_its_rows = tag.y <= y < tag.bottom
    is_upright = is_in_its_columns if heading in (UP, DOWN) else not is_in_its_rows
    if is_upright:
        return "up" if y < tag.y else "down"
    return "left" if x < tag.x else "right"


def _plate(rect: Rect, colour: int, *lines: str) -> Sign:
    """Return a plate that is sunk in the wood, with black letters and a black edge."""
    picture: Picture = (f"{BLACK:x}" * rect.width,) * rect.height
    face = stamps.coloured(stamps.rounded(rect.width - 2, rect.height - 1, 1), colour)
    picture = stamps.overlaid(picture, face, 1, 0)
    for line, text in enumerate(lines):
        figures = stamps.coloured(lettering.figures("tiny", text), BLACK)
        picture = stamps.overlaid(picture, figures, (rect.width - len(figures[0]) + 1) // 2, len(lines) + 6 * line)
    return Sign(rect.x, rect.y, picture)


def _small_tag(shape: Board, number: int, colour: int) -> Picture:
    """Return a tag that is smaller than its cells, so that two never touch."""
    return _tag(str(number), "tiny", shape.ground, stamps.coloured(stamps.rounded(15, 7, 2), colour))


def _nearest(picture: Picture, point: Point, free: Set[Cell]) -> Sign | None:
    """Put a picture in the free cells that are nearest to a point."""
    corner = (point[0] - len(picture[0]) // 2) / 8, (point[1] - len(picture) // 2) / 8
    by_distance = sorted(free, key=lambda cell: (dist(cell, corner), cell))
    tried = (Sign(8 * column, 8 * row, picture) for column, row in by_distance)
    return next((sign for sign in tried if sign.cells <= free), None)


def _number(number: Number, score: int, colour: int) -> Sign:
    if number.align == "^":
        return _plate(Rect(number.x - 8, number.y, 16, 8), colour, str(score))
    figures = lettering.figures("tiny", str(score))
    dash = ("..", "..", "##", "..", "..")
    parts = (dash, figures) if number.align == "<" else (figures, dash)
    picture = tuple(".".join(rows) for rows in zip(*parts, strict=True))
    left = number.x if number.align == "<" else number.x - len(picture[0])
    return Sign(left, number.y, stamps.coloured(picture, colour))


def _with_margin(picture: Picture) -> Picture:
    return tuple(f"--{row}" for row in ("-" * len(picture[0]), *picture))


def _ornament(ornament: Ornament) -> Sign:
    return Sign(ornament.x, ornament.y, art.pictures()[ornament.picture])


def _lap_sign(rect: Rect, side: int, lap: int) -> Sign:
    lines = ("LAP", str(lap + 1)) if rect.height > 8 else (f"LAP|{lap + 1}",)
    return _plate(rect, PEG_PAINTS[side], *lines)


class _Signwriter:
    """Each sign keeps to the cells that those before it have left free."""

    def __init__(self, shape: Board, target: int, shown: range) -> None:
        self.shape = shape
        self.target = target
        self.numbers = {shown[number.hole - 1]: number for number in shape.numbers}
        self.signs: list[Sign] = []
        self.written: set[Cell] = set()
        self.beside_scores: set[Cell] = set()
        self.free = gutters(shape) - _ornament(shape.finish).cells

    def add(self, sign: Sign) -> None:
        self.signs.append(sign)
        self.written |= sign.cells
        self.free -= sign.cells

    def add_if_clear(self, sign: Sign) -> None:
        if not sign.cells & self.written:
            self.add(sign)

    def add_near(self, point: Point, *pictures: Picture, reach: float = _NEAR) -> None:
        """Add the first of these pictures that has room within reach of a point."""
        for picture in pictures:
            sign = _nearest(picture, point, self.free)
            if sign and dist(sign.rect.middle, point) <= reach:
                self.add(sign)
                return

    def number_line(self, score: int) -> None:
        """Number a skunk line. It may be drawn as a band a whole cell long, so only a number says just where it is."""
        if score in self.numbers:
            self.add_if_clear(_number(self.numbers[score], score, LINE_INK))
        else:
            self.add_near(line_after(self.shape, score).middle, _small_tag(self.shape, score, LINE_INK))

    def hang_banner(self, score: int, name: str) -> bool:
        """Draw a skunk line as a banner, with its number if that fits. Say whether the board has a place for it."""
        rect = self.shape.banners.get((score - 1) % len(self.shape.road) + 1)
        if rect:
            texts = (f"{name}|{score}", name)
            text = next(text for text in texts if len(lettering.figures("tiny", text)[0]) <= rect.width - 2)
            # Black fills the rest of its cells, so that a peg beside it can have its outline.
            left = f"{BLACK:x}" * (rect.x % 8)
            right = f"{BLACK:x}" * (-rect.right % 8)
            row = left + f"{LINE_INK:x}" * rect.width + right
            cloth = (row,) * 7 + (f"{BLACK:x}" * len(row),)
            self.add(Sign(rect.x - len(left), rect.y, _tag(text, "tiny", BLACK, cloth)))
        return rect is not None

    def name_line(self, score: int, name: str) -> None:
        word = stamps.coloured(lettering.figures("tiny", name), LINE_INK)
        upright = tuple(map("".join, zip(*word, strict=True)))[::-1]  # This turns the word to read upwards.
        self.add_near(line_after(self.shape, score).middle, _with_margin(word), _with_margin(upright))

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

        for side, tag in min(placed((0, 1)), placed((1, 0)), key=awkwardness).items():
            heading = self.shape.road[(scores[side] - 1) % len(self.shape.road)].heading
            self.add(tag._replace(picture=_score_tag(scores[side], side, _pointer(tag.rect, holes[side], heading))))
            self.beside_scores |= cells_of(tag.rect.grown(1, 0))

    def tag_par(self, holes: tuple[int, ...]) -> None:
        """Tag the par holes. A tag never lies just under another, so that it is plain which hole each is for."""
        near_tags: set[Cell] = set()
        for score in holes:
            point = self.shape.road[(score - 1) % len(self.shape.road)].point
            if tag := _nearest(_small_tag(self.shape, score, PAR_INK), point, self.free - near_tags):
                self.add(tag)
                near_tags |= cells_of(tag.rect.grown(0, 2))

    def number_holes(self) -> None:
        """Add the board's usual numbers. One that covers the white line before a game's last hole is white itself."""
        is_ruled_off = not self.shape.tracks[0].ends_in_game_hole(self.target)
        for score, number in self.numbers.items():
            colour = LINE_INK if is_ruled_off and score == self.target - 1 else BRASS
            if score <= self.target:
                self.add_if_clear(_number(number, score, colour))

    def add_ornaments(self) -> None:
        """Add those that have room. None stands right beside a score, or the two would be read as "94 START"."""
        for sign in map(_ornament, self.shape.ornaments):
            if not sign.cells & self.beside_scores:
                self.add_if_clear(sign)


@lru_cache(maxsize=16)
def signs(
    shape: Board, target: int, scores: tuple[int, int], viewer: int, skunks: tuple[int, ...], par: tuple[int, ...]
) -> tuple[Sign, ...]:
    """Return a game's signs. The scores are by side. The skunk line follows the first of `skunks`."""
    track = shape.tracks[viewer]
    shown = shape.scores_shown(scores[viewer], target)
    writer = _Signwriter(shape, target, shown)
    if track.lap(target, target) > 0:
        sides = (0, 1) if len(shape.lap_signs) == 2 else (viewer,)
        for rect, side in zip(shape.lap_signs, sides, strict=True):
            writer.add(_lap_sign(rect, side, track.lap(scores[side], target)))
    if target - 1 in shown and not track.ends_in_game_hole(target):
        writer.add_near(track.point(target, target), art.pictures()["board-flag"], reach=2 * _NEAR)
    names = {score: "SKUNK" if index == 0 else "2×SKUNK" for index, score in enumerate(skunks) if score in shown}
    plain_lines = [score for score, name in names.items() if not writer.hang_banner(score, name)]
    writer.tag_par(par)
    writer.tag_scores(scores)
    for score in plain_lines:
        writer.number_line(score)
    writer.number_holes()
    writer.add_ornaments()
    for score in plain_lines:
        writer.name_line(score, names[score])
    return tuple(writer.signs)
