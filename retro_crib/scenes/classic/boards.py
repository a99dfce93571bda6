"""The four pegboards' shapes, in pixels from a board's top left corner."""

from collections.abc import Sequence
from functools import cache

from retro_crib.c64 import art, stamps
from retro_crib.c64.art import Picture
from retro_crib.c64.geometry import Rect
from retro_crib.c64.palette import BLACK, GREEN
from retro_crib.scenes.classic.board_parts import AREA, DARK_WOOD, PALE_WOOD, Board, Number, Ornament, Track
from retro_crib.scenes.classic.streets import DOWN, LEFT, RIGHT, UP, Place, Point, straight

__all__ = ["AREA", "Track", "board"]

_LANE = 3  # A lane's holes are so many pixels from the middle of the road.
_SLAB = Rect(1, 2, 79, 173)  # It leaves a black margin.
_START = GREEN

Piece = tuple[Picture, int, int]


def _piece(rect: Rect, colour: int, radius: int = 0) -> Piece:
    return stamps.coloured(stamps.rounded(rect.width, rect.height, radius), colour), rect.x, rect.y


def _gutter(x: int, y: int, width: int, height: int, radius: int = 8) -> Piece:
    return _piece(Rect(x, y, width, height), DARK_WOOD, radius)


def _groove(x: int, y: int, width: int, height: int) -> Piece:
    return _piece(Rect(x, y, width, height), BLACK)


def _carving(name: str, x: int, y: int) -> Piece:
    return art.pictures()[name], x, y


def _joined(*pieces: Piece) -> Picture:
    """Lay each piece over those before it."""
    picture = (f"{BLACK:x}" * AREA.rect.width,) * AREA.rect.height
    for piece in pieces:
        picture = stamps.overlaid(picture, *piece)
    return picture


def _tracks(road: Sequence[Place], starts: Sequence[Point], game_hole: Point) -> tuple[Track, Track]:
    """Lay a track on each side of a road. The four starts are blue's back and front pegs, and then red's."""
    blue = tuple(place.moved(right=-_LANE) for place in road)
    red = tuple(place.moved(right=_LANE) for place in road)
    return Track(blue, (starts[0], starts[1]), game_hole), Track(red, (starts[2], starts[3]), game_hole)


def _standard() -> Board:
    """Three streets run up, down and up again, with five holes across each turn."""
    # The gaps after holes 60 and 90 leave a row of cells free for the usual skunk lines.
    road = (
        *straight(8, 171, UP, 8, 21),
        *straight(16, 11, RIGHT),
        *straight(40, 8, DOWN, 3, 23),
        *straight(40, 82, DOWN, 4, 24),
        *straight(48, 167, RIGHT),
        *straight(72, 170, UP),
        *straight(72, 142, UP, 6, 21),
    )
    numbers = [Number(hole, 16, y, "<") for hole, y in ((10, 129), (20, 87), (30, 45))]
    numbers += [Number(50, 32, 25, ">"), Number(60, 48, 73, "<"), Number(70, 32, 122, ">")]
    numbers += [Number(hole, 64, y, ">") for hole, y in ((90, 145), (100, 100), (110, 58), (120, 16))]
    return Board(
        _joined(
            _piece(_SLAB, PALE_WOOD, 5),
            _gutter(16, 16, 16, 152),
            _gutter(48, 8, 16, 152),
            _piece(Rect(16, 160, 16, 15), _START),
            *(_groove(x, y, 1, 16) for x, y in ((13, 2), (34, 2), (45, 159), (66, 159))),
        ),
        road,
        _tracks(road, [(20, 172), (20, 165), (28, 172), (28, 165)], (72, 11)),
        tuple(numbers),
        (
            Ornament("board-start-upright", 22, 136),
            Ornament("board-arrow-up", 18, 105),
            Ornament("board-arrow-down", 50, 41),
        ),
        Ornament("board-finish-corner", 64, 2),
        (Rect(16, 96, 16, 16),),
    )


def _traditional() -> Board:
    """The long board has two streets of thirty, up the left and down the right, and a game to 121 goes twice round."""
    road = (*straight(16, 156, UP, 6, 24), *straight(64, 20, DOWN, 6, 24))
    lines = [(24, y, "<") for y in (112, 64, 16)] + [(56, y, ">") for y in (64, 112, 160)]
    numbers = []
    for tens, (x, y, align) in enumerate(lines, 1):
        numbers += [Number(10 * tens, x, y - 7, align), Number(10 * tens + 60, x, y + 1, align)]
    return Board(
        _joined(
            _piece(_SLAB, PALE_WOOD, 8),
            _gutter(24, _SLAB.y, 32, _SLAB.height, 0),
            _groove(4, 12, 1, 152),
            _groove(76, 12, 1, 152),
            _piece(Rect(8, 160, 16, 15), _START),
        ),
        road,
        _tracks(road, [(12, 172), (12, 165), (20, 172), (20, 165)], (64, 172)),
        tuple(numbers),
        (
            Ornament("board-start-upright", 26, 148),
            Ornament("board-arrow-up", 26, 129),
            Ornament("board-inlay", 32, 34),
            Ornament("board-inlay", 32, 122),
            Ornament("board-arrow-over", 42, 8),
            Ornament("board-arrow-down", 48, 41),
        ),
        Ornament("board-flag", 56, 168),
        (Rect(24, 80, 16, 16), Rect(40, 80, 16, 16)),
        laps_numbered=2,
    )


def _snake() -> Board:
    """It is carved in one piece, with fifteen holes to a coil and the numbers on its bends."""
    road: list[Place] = []
    body = []
    hollows = []
    bends = {}
    numbers = []
    for coil in range(8):
        y = 162 - 20 * coil
        is_rightward = coil % 2 == 0
        road += straight(9, y, RIGHT, 3, 23) if is_rightward else straight(71, y, LEFT, 3, 23)
        body.append(_piece(Rect(20, y - 6, 40, 12), PALE_WOOD))
        if coil < 7:
            body.append(_piece(Rect(32 if is_rightward else 0, y - 26, 48, 32), PALE_WOOD, 10))
            hollows.append(_piece(Rect(16, y - 14, 48, 8), BLACK, 4))
            bends[len(road)] = Rect(64 if is_rightward else 0, y - 11, 16, 2)
            numbers.append(Number(len(road), 72 if is_rightward else 8, y - 12, "^"))
    return Board(
        _joined(
            *body,
            *hollows,
            _carving("board-snake-head", 0, 0),
            _carving("board-snake-tail", 0, 156),
            _carving("board-snake-arrow", 12, 149),
        ),
        tuple(road),
        _tracks(road, [(16, 172), (9, 172), (32, 172), (25, 172)], (68, 7)),
        tuple(numbers),
        (Ornament("board-start-word", 52, 170),),
        Ornament("board-flag", 60, 3),
        (Rect(52, 168, 28, 8),),
        ground=BLACK,
        bends=bends,
    )


def _spiral() -> Board:
    """It runs once round the edge, and then inwards to the game hole."""
    road = (
        *straight(62, 168, LEFT, 3, 21),
        *straight(8, 157, UP, 7, 21),
        *straight(16, 11, RIGHT, 2, 21),
        *straight(72, 13, DOWN, 6, 21),
        *straight(62, 144, LEFT),
        *straight(40, 138, UP, 5, 21),
    )
    numbers = [Number(hole, 16, y, "<") for hole, y in ((20, 136), (30, 94), (40, 52))]
    numbers += [Number(hole, 64, y, ">") for hole, y in ((70, 50), (80, 92))]
    numbers += [Number(hole, 32, y, ">") for hole, y in ((100, 117), (110, 75), (120, 33))]
    numbers += [Number(60, 50, 18, "^"), Number(90, 56, 130, "^")]
    return Board(
        _joined(
            # The cells of the top edge need their second colour for a skunk line, so it has no margin.
            _piece(Rect(1, 0, 79, 175), PALE_WOOD, 6),
            _gutter(16, 16, 48, 120),
            _gutter(16, 104, 64, 56),
            _gutter(64, 136, 16, 24, 0),
            _piece(Rect(32, 96, 48, 56), PALE_WOOD, 8),
            _piece(Rect(64, 96, 16, 24), PALE_WOOD),
            _piece(Rect(32, 24, 16, 112), PALE_WOOD),
            _gutter(48, 88, 16, 48, 0),
            _piece(Rect(64, 160, 16, 15), _START),
            _groove(0, 160, 16, 1),
            _groove(13, 0, 1, 18),
        ),
        road,
        _tracks(road, [(76, 172), (69, 172), (76, 164), (69, 164)], (40, 29)),
        tuple(numbers),
        (
            Ornament("board-start-word", 58, 153),
            Ornament("board-arrow-left", 44, 153),
            Ornament("board-arrow-up", 18, 65),
            Ornament("board-arrow-down", 56, 73),
        ),
        Ornament("board-flag", 32, 24),
        (Rect(48, 56, 16, 16),),
    )


@cache
def board(name: str) -> Board:
    return {"standard": _standard, "traditional": _traditional, "snake": _snake, "spiral": _spiral}[name]()
