"""The four pegboards' shapes, in pixels from a board's top left corner."""

from collections.abc import Sequence
from functools import cache

from retro_crib.c64 import art, stamps
from retro_crib.c64.art import Picture
from retro_crib.c64.geometry import Rect
from retro_crib.c64.palette import BLACK, GREEN
from retro_crib.scenes.classic.board_parts import AREA, BRASS, DARK_WOOD, PALE_WOOD, Board, Number, Ornament, Track
from retro_crib.scenes.classic.streets import DOWN, LEFT, RIGHT, UP, Place, Point, straight

_LANE = 3  # A lane's holes are so many pixels from the middle of the road.
_SLAB = Rect(1, 2, 79, 173)  # It leaves a black margin.
_START = GREEN

Piece = tuple[Picture, int, int]  # A picture, and the pixel of its top left corner.


def _piece(rect: Rect, colour: int, radius: int = 0) -> Piece:
    return stamps.coloured(stamps.rounded(rect.width, rect.height, radius), colour), rect.x, rect.y


def _gutter(x: int, y: int, width: int, height: int) -> Piece:
    """Return a piece of dark wood, inlaid with a brass wire."""
    wood = stamps.coloured(stamps.rounded(width, height, 0), DARK_WOOD)
    wire = stamps.coloured(stamps.outline(width, height, 5), BRASS)
    return stamps.overlaid(wood, wire, 0, 0), x, y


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
    """Lay a track on each side of a road. The starts are the four holes in which the pegs begin."""
    blue = tuple(place.moved(right=-_LANE) for place in road)
    red = tuple(place.moved(right=_LANE) for place in road)
    blue_back, blue_front, red_back, red_front = starts
    return Track(blue, (blue_back, blue_front), game_hole), Track(red, (red_back, red_front), game_hole)


def _standard() -> Board:
    """Three streets run up, down and up again. Two share each gutter, so the numbers are set into the road."""
    road = (
        *straight(8, 171, UP, 6, 21),
        *straight(8, 38, UP),
        *straight(6, 10, RIGHT, 2, 21),
        *straight(40, 20, DOWN, 3, 21),
        *straight(40, 90, DOWN, 4, 21),
        *straight(48, 167, RIGHT),
        *straight(72, 170, UP),
        *straight(72, 142, UP, 6, 21),
    )
    return Board(
        timber=_joined(
            _piece(_SLAB, PALE_WOOD, 5),
            _gutter(16, 16, 16, 144),
            _gutter(48, 8, 16, 152),
            _piece(Rect(16, 160, 16, 15), _START),
            *(_groove(x, 159, 1, 16) for x in (45, 66)),
            *(_groove(x, 17, 16, 1) for x in (0, 32)),
            _groove(55, 2, 1, 6),
        ),
        road=road,
        tracks=_tracks(road, [(20, 172), (20, 165), (28, 172), (28, 165)], (72, 11)),
        numbers=(Number(30, 8, 40, "^"), Number(60, 40, 80, "^"), Number(90, 72, 144, "^")),
        ornaments=(
            Ornament("board-start-upright", 22, 133),
            Ornament("board-turn-over", 16, 25),
            Ornament("board-turn-under", 48, 129),
            Ornament("board-inlay", 16, 105),
            Ornament("board-inlay", 48, 41),
        ),
        finish=Ornament("board-finish-corner", 64, 2),
        lap_signs=(Rect(16, 56, 16, 16),),
        banners={60: Rect(19, 80, 42, 8), 90: Rect(48, 144, 32, 8)},
    )


def _traditional() -> Board:
    """The long board has two streets of thirty, up the left and down the right, and a game to 121 goes twice round."""
    road = (*straight(16, 156, UP, 6, 24), *straight(64, 20, DOWN, 6, 24))
    numbers = [Number(10, 24, 110, "<"), Number(20, 24, 62, "<"), Number(30, 16, 8, "^")]
    numbers += [Number(40, 56, 62, ">"), Number(50, 56, 110, ">"), Number(60, 64, 160, "^")]
    return Board(
        timber=_joined(
            _piece(_SLAB, PALE_WOOD, 8),
            _gutter(24, 16, 32, 144),
            *(_groove(x, 12, 1, 152) for x in (4, 76)),
            _piece(Rect(8, 160, 16, 15), _START),
        ),
        road=road,
        tracks=_tracks(road, [(12, 172), (12, 165), (20, 172), (20, 165)], (64, 172)),
        numbers=tuple(numbers),
        ornaments=(
            Ornament("board-start-word", 30, 147),
            Ornament("board-arrow-up", 29, 129),
            Ornament("board-wide-turn", 24, 25),
            Ornament("board-inlay", 32, 41),
        ),
        finish=Ornament("board-flag", 56, 168),
        lap_signs=(Rect(24, 80, 16, 16), Rect(40, 80, 16, 16)),
        banners={30: Rect(8, 8, 40, 8), 60: Rect(32, 160, 40, 8)},
    )


def _snake() -> Board:
    """The snake is carved in one piece, with fifteen holes to a coil and the numbers on its left bends."""
    road: list[Place] = []
    body = []
    hollows = []
    bends = {}
    for coil in range(8):
        y = 162 - 20 * coil
        is_rightward = coil % 2 == 0
        road += straight(9, y, RIGHT, 3, 23) if is_rightward else straight(71, y, LEFT, 3, 23)
        body.append(_piece(Rect(20, y - 6, 40, 12), PALE_WOOD))
        if coil < 7:
            body.append(_piece(Rect(32 if is_rightward else 0, y - 26, 48, 32), PALE_WOOD, 10))
            hollows.append(_piece(Rect(16, y - 14, 48, 8), BLACK, 4 if is_rightward else 0))
            bends[len(road)] = Rect(64 if is_rightward else 0, y - 11, 16, 2)
    scales = [_carving("board-snake-scales", 65, y) for y in (27, 67, 107, 147)]
    thirties = {30: 128, 60: 88, 90: 48}
    return Board(
        timber=_joined(
            *body,
            *hollows,
            *scales,
            _carving("board-snake-head", 0, 0),
            _carving("board-snake-tail", 0, 156),
        ),
        road=tuple(road),
        tracks=_tracks(road, [(16, 172), (9, 172), (32, 172), (25, 172)], (70, 7)),
        numbers=tuple(Number(hole, 8, y, "^") for hole, y in thirties.items()),
        ornaments=(Ornament("board-start-word", 52, 169),),
        finish=Ornament("board-flag-on-pole", 60, 2),
        lap_signs=(Rect(48, 168, 32, 8),),
        banners={hole: Rect(0, y, 40, 8) for hole, y in thirties.items()},
        ground=BLACK,
        bends=bends,
    )


def _spiral() -> Board:
    """The spiral runs once round the edge, and then inwards to the game hole."""
    road = (
        *straight(62, 168, LEFT, 3, 21),
        *straight(8, 157, UP, 3, 21),
        *straight(8, 86, UP, 4, 21),
        *straight(16, 10, RIGHT, 2, 21),
        *straight(72, 6, DOWN, 6, 21),
        *straight(64, 144, LEFT),
        *straight(40, 142, UP, 5, 21),
    )
    return Board(
        timber=_joined(
            _piece(_SLAB, PALE_WOOD, 5),
            _gutter(16, 16, 48, 136),
            _piece(Rect(16, 152, 64, 8), DARK_WOOD),
            _piece(Rect(31, 31, 18, 121), BRASS, 1),
            _piece(Rect(48, 135, 16, 1), BRASS),
            _piece(Rect(32, 32, 16, 120), PALE_WOOD),
            _piece(Rect(32, 136, 48, 16), PALE_WOOD),
            _piece(Rect(64, 160, 16, 15), _START),
            _groove(0, 160, 16, 1),
            _groove(13, 2, 1, 16),
        ),
        road=road,
        tracks=_tracks(road, [(76, 172), (69, 172), (76, 164), (69, 164)], (40, 36)),
        numbers=(Number(30, 8, 88, "^"), Number(60, 56, 16, "^"), Number(90, 72, 128, "^")),
        ornaments=(
            Ornament("board-start-word", 58, 153),
            Ornament("board-arrow-left", 42, 153),
            Ornament("board-arrow-up", 21, 121),
            Ornament("board-turn-back", 48, 113),
            Ornament("board-inlay", 16, 57),
            Ornament("board-inlay", 48, 41),
        ),
        finish=Ornament("board-flag", 32, 32),
        lap_signs=(Rect(48, 64, 16, 16),),
        banners={60: Rect(24, 16, 40, 8), 90: Rect(48, 128, 32, 8)},
    )


@cache
def board(name: str) -> Board:
    return {"standard": _standard, "traditional": _traditional, "snake": _snake, "spiral": _spiral}[name]()
