"""The four pegboards' shapes, in pixels from a board's top left corner."""

from collections.abc import Sequence
from functools import cache

from retro_crib.c64.geometry import Box, Rect
from retro_crib.c64.palette import GREEN
from retro_crib.scenes.classic.board_parts import AREA, BLUE_SIDE, RED_SIDE, Board, LapSign, Number, Ornament, Track
from retro_crib.scenes.classic.engraving import Pixels, band, block, curved, dividers
from retro_crib.scenes.classic.streets import DOWN, LEFT, RIGHT, UP, Place, Point, straight

__all__ = ["AREA", "Track", "board"]

_HALF_LANE = 3
_CORNER = 5  # At a wider corner, the outer lane would stray into the inner lane's cell.


def _side_by_side(
    road: Sequence[Place], starts: Sequence[Place], game_hole: Place, lanes: Sequence[Pixels], apart: int
) -> tuple[Track, Track]:
    """Lay a track on each side of a road."""

    def track(outward: int, lane: Pixels) -> Track:
        back, front = (start.moved(right=3 * outward) for start in starts)
        places = tuple(place.moved(right=outward * apart // 2) for place in road)
        return Track(places, (back, front), game_hole, lane)

    return track(-1, lanes[BLUE_SIDE]), track(1, lanes[RED_SIDE])


def _two_lanes(corners: Sequence[Point]) -> list[Pixels]:
    return [band(curved(corners, _CORNER, right), _HALF_LANE) for right in (-_HALF_LANE, _HALF_LANE)]


def _standard() -> Board:
    """Three streets run up, down and up again, with five holes across each turn."""
    road = [
        *straight(8, 174, UP, 8, 21),
        *straight(16, 8, RIGHT),
        *straight(40, 13, DOWN, 7, 22),
        *straight(48, 168, RIGHT),
        *straight(72, 159, UP, 7, 21),
    ]
    lanes = _two_lanes([(8, 176), (8, 8), (40, 8), (40, 168), (72, 168), (72, 12)])
    numbers = [Number(hole, 16, y, "<") for hole, y in ((10, 128), (20, 86), (30, 44))]
    numbers += [Number(60, 48, 72, "<"), Number(90, 64, 136, ">"), Number(120, 64, 16, ">")]
    starts = Place(28, 168, LEFT), Place(20, 168, LEFT)
    return Board(
        _side_by_side(road, starts, Place(72, 10, UP), lanes, 2 * _HALF_LANE),
        dividers(road, 6),
        (Rect(16, 8, 16, 152), Rect(48, 2, 16, 166)),
        tuple(numbers),
        (
            Ornament("board-start", 16, 160),
            Ornament("board-start-word", 26, 132),
            Ornament("board-arrow-up", 17, 65),
            Ornament("board-arrow-down", 49, 97),
        ),
        Ornament("board-finish", 64, 0),
        (LapSign(16, 104),),
    )


def _traditional() -> Board:
    """Each side has its own two streets of thirty, up the outside and down the inside."""

    def track(outer: int, inner: int) -> Track:
        places = (*straight(outer, 143, UP, 6), *straight(inner, 17, DOWN, 6))
        inward = 1 if inner > outer else -1
        starts = Place(outer + 12 * inward, 172, UP), Place(outer + 3 * inward, 172, UP)
        loop = curved([(outer, 80), (outer, 5), (inner, 5), (inner, 155), (outer, 155), (outer, 80)], 10)
        return Track(places, starts, Place(40, 13, UP), band(loop, _HALF_LANE))

    tracks = track(5, 28), track(75, 52)
    numbers = []
    for side, (outer, inner) in enumerate([((8, "<"), (24, ">")), ((72, ">"), (56, "<"))]):
        numbers += [Number(hole, outer[0], y, outer[1], side) for hole, y in ((10, 95), (20, 51), (30, 24))]
        numbers.append(Number(60, inner[0], 129, inner[1], side))
    ornaments = (
        Ornament("board-start-wide", 0, 160),
        Ornament("board-start-wide", 56, 160),
        Ornament("board-arrow-up", 9, 73),
        Ornament("board-arrow-down", 17, 73),
        Ornament("board-arrow-down", 57, 73),
        Ornament("board-arrow-up", 65, 73),
    )
    return Board(
        tracks,
        dividers(tracks[BLUE_SIDE].places, _HALF_LANE) | dividers(tracks[RED_SIDE].places, _HALF_LANE),
        (Rect(8, 16, 16, 128), Rect(56, 16, 16, 128)),
        tuple(numbers),
        ornaments,
        Ornament("board-finish", 32, 0),
        (LapSign(32, 144, BLUE_SIDE), LapSign(32, 160, RED_SIDE)),
        gauge=Box(4, 2, 2, 16),
    )


def _snake() -> Board:
    """It winds up the board, with a numbered band after every fifteen holes. The game hole is its eye."""
    road = straight(49, 167, RIGHT)
    corners = [(20, 167)]
    numbers = []
    for coil in range(1, 9):
        y = 167 - 20 * coil
        x, first, heading = (73, 65, LEFT) if coil % 2 else (7, 15, RIGHT)
        corners += [(x, y + 20), (x, y)]
        road += straight(x, y + 18, UP)
        road += straight(first, y, heading, 2 if coil < 8 else 1, 34)
        if coil < 8:
            numbers.append(Number(15 * coil, 40, y - 3, band=Box(4, (y - 5) // 8, 2, 2)))
    body = band(curved([*corners, (40, 7)], 8), 5.4)
    # A joint parts each bend's five holes from the fives on either side of it.
    joints = frozenset((x, y + dy) for y in range(7, 168, 20) for x in (11, 68) for dy in range(-6, 6))
    joints -= block(Rect(11, 161, 1, 12))
    # Its underside is shaded.
    scales = frozenset((x, y) for x, y in body if (x + y) % 2 and (x, y + 1) not in body and not 31 < x < 48)
    starts = Place(31, 167, RIGHT), Place(40, 167, RIGHT)
    return Board(
        _side_by_side(road, starts, Place(52, 4, RIGHT), [body] * 2, 4),
        joints | scales,
        (),
        tuple(numbers),
        (
            Ornament("board-snake-head", 40, 0),
            Ornament("board-snake-tail", 0, 160),
            Ornament("board-start-tab", 27, 154),
        ),
        Ornament("board-chequers", 72, 0),
        (LapSign(0, 160),),
        skin=GREEN,
        skunk_sign="board-skunk-word",
    )


def _spiral() -> Board:
    """It goes twice round, inwards to the game hole. The numbers stand in the road, after each tenth hole."""
    road = [
        *straight(8, 159, UP, 2),
        *straight(8, 111, UP, 2),
        *straight(8, 63, UP, 2),
        *straight(19, 8, RIGHT, 2),
        *straight(72, 17, DOWN, 2),
        *straight(72, 65, DOWN, 2),
        *straight(72, 121, DOWN, 2),
        *straight(56, 168, LEFT),
        *straight(24, 156, UP),
        *straight(24, 127, UP, 2),
        *straight(24, 78, UP, 2, 21),
        *straight(56, 33, DOWN, 2),
        *straight(56, 81, DOWN, 2),
    ]
    lanes = _two_lanes([(8, 164), (8, 8), (72, 8), (72, 168), (24, 168), (24, 24), (56, 24), (56, 132)])
    # Each number has the column and the row of its first cell.
    stops = {10: (0, 14), 20: (0, 8), 30: (0, 2), 50: (8, 7), 60: (8, 14)}
    stops |= {80: (2, 16), 90: (2, 10), 100: (2, 4), 110: (6, 9), 120: (6, 15)}
    numbers = [Number(hole, 8 * x + 8, 8 * y + 1, band=Box(x, y, 2, 1)) for hole, (x, y) in stops.items()]
    starts = Place(8, 172, UP), Place(8, 165, UP)
    return Board(
        _side_by_side(road, starts, Place(56, 138, DOWN), lanes, 2 * _HALF_LANE),
        dividers(road, 6),
        (Rect(32, 34, 16, 124), Rect(32, 146, 30, 12)),
        tuple(numbers),
        (
            Ornament("board-start", 0, 160),
            Ornament("board-arrow-up", 33, 113),
            Ornament("board-arrow-down", 41, 49),
        ),
        Ornament("board-finish", 48, 128),
        (LapSign(48, 144),),
        skunk_sign="board-skunk-line",
    )


@cache
def board(name: str) -> Board:
    return {"standard": _standard, "traditional": _traditional, "snake": _snake, "spiral": _spiral}[name]()
