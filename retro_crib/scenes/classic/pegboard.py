"""The pegboard as it is drawn: holes, their numbers, the lurch lines and the pegs."""

from functools import lru_cache

from retro_crib.c64 import art, lettering
from retro_crib.c64.art import SOLID, Glyph
from retro_crib.c64.font import face
from retro_crib.c64.palette import BLACK, CYAN, YELLOW
from retro_crib.c64.screen import Sprite
from retro_crib.matches.scoreboard import Scoreboard
from retro_crib.rules.table_views import ClassicTableView
from retro_crib.scenes.classic.boards import AREA, Board, Cell, Hole, Track, board
from retro_crib.scenes.context.seats import Seats
from retro_crib.scenes.ui.page import Page

Pegs = tuple[int, int]  # the scores that the back peg and the front peg stand on
Pixels = set[tuple[int, int]]

_PEGS = (("round", CYAN, "●"), ("diamond", YELLOW, "◆"))


def pegs_of(game: Scoreboard, view: ClassicTableView, seat: int) -> Pegs:
    """The back peg is where the front one was before the last score."""
    stops = [game.start[seat] - 1, game.start[seat]]
    for event in game.events():
        if event.seat == seat and event.points:
            stops.append(stops[-1] + event.points)
    if view.due and view.due.seat == seat:
        stops += [view.scores[seat] + hop for hop in view.hops if hop]
    return stops[-2], stops[-1]


def _block(x: int, y: int, width: int, height: int) -> Pixels:
    """Round a point that lies between pixels."""
    return {(x - width // 2 + dx, y - height // 2 + dy) for dx in range(width) for dy in range(height)}


def _written(text: str, middle: Hole) -> Pixels:
    picture = lettering.plain(face(), text)[1:] if text == "S" else lettering.figures("tiny", text)
    width = len(picture[0])
    left = min(max(middle[0] - (width + 1) // 2, 8 * AREA.x), 8 * AREA.right - width)
    return {(left + x, middle[1] - 3 + y) for y, row in enumerate(picture) for x, dot in enumerate(row) if dot == "#"}


def _fifth(track: Track, hole: int) -> Pixels:
    """Every fifth hole is wider, to count by."""
    (x, y), before = track.holes[hole - 1], track.holes[hole - 2]
    return _block(x, y, 4, 2) if x == before[0] else _block(x, y, 2, 4)


def _line(track: Track, mark: int) -> Pixels:
    """Across the track, just before the hole that escapes the lurch."""
    index = (mark - 1) % len(track.holes)
    beside = index + 1 if index % 5 < 4 else index - 1
    (x, y), first, second = track.holes[index], *(track.holes[each] for each in sorted((index, beside)))
    back = -3 if second > first else 2
    return _block(x, y + back, 8, 1) if first[0] == second[0] else _block(x + back, y, 1, 8)


@lru_cache(maxsize=16)
def _punched(shape: Board, target: int, marks: tuple[int, ...], lap: int) -> dict[Cell, Glyph]:
    """Each cell's glyph, with all that is white taken out of it. The numbers are those of one lap."""
    white, length = Pixels(), len(shape.margins)
    marks = tuple(mark for mark in marks if 1 < mark < target)
    for track in shape.tracks:
        white.update(*(_block(*hole, 2, 2) for hole in (*track.starts, *track.holes[:target])))
        white.update(_block(*track.hole(target, target), 4, 4), *(_line(track, mark) for mark in marks))
        white.update(*(_fifth(track, hole) for hole in range(5, min(length, target) + 1, 5)))
    tens = range(lap * length + 10, min((lap + 1) * length, target) + 1, 10)
    taken = _block(*shape.tracks[0].game_hole, 4, 4)
    for hole, text in [*((mark, "S") for mark in marks), *((ten, str(ten)) for ten in tens)]:
        middle = shape.margins[(hole - 1) % length]
        if not (room := _block(*middle, 12, 7)) & taken:
            taken |= room
            white |= _written(text if hole < 200 or text == "S" else text[1:], middle)
    glyphs = {(x, y): SOLID for x in range(AREA.x, AREA.right) for y in range(AREA.y, AREA.bottom)}
    for x, y in white:
        if (cell := (x // 8, y // 8)) in glyphs:
            glyphs[cell] &= ~(1 << (63 - 8 * (y % 8) - x % 8))
    return glyphs


def _draw_pegs(page: Page, side: int, front: Hole, back: Hole | None) -> None:
    """The small back peg gives way to the front one, so that neighbours never merge."""
    name, colour, sign = _PEGS[side]
    if back and back != front:
        near = _block(*front, 8, 8)
        rows = [
            "".join("-" if (back[0] - 4 + x, back[1] - 3 + y) in near else dot for x, dot in enumerate(row))
            for y, row in enumerate(art.pictures()[f"back-{name}"])
        ]
        page.add(
            Sprite(
                tuple(art.bits([row.ljust(art.SPRITE_WIDTH, "-")]) for row in rows), back[0] - 4, back[1] - 3, colour
            )
        )
    page.sprite(f"peg-{name}", front[0] - 4, front[1] - 3, colour)
    page.old_read_as(front[0] // 8, front[1] // 8, sign)


def draw_board(
    page: Page, seats: Seats, name: str, view: ClassicTableView, pegs: tuple[Pegs, Pegs], aimed: int | None = None
) -> None:
    """While the viewer's back peg is in the hand, it shows over the score that is `aimed` at."""
    shape, target = board(name), view.target
    colours = {
        cell: seats[seat].colour for seat, track in zip(seats.sides, shape.tracks, strict=True) for cell in track.cells
    }
    lap = shape.tracks[0].lap(pegs[seats.viewer][1], target)
    for (x, y), glyph in _punched(shape, target, view.lurch, lap).items():
        page.old_put(x, y, glyph, colours.get((x, y), BLACK), ":" if (x, y) in colours else " ")
    for side, (seat, track) in enumerate(zip(seats.sides, shape.tracks, strict=True)):
        back, front = pegs[seat]
        if aimed is not None and seat == seats.viewer:
            back, front = front, aimed
        _draw_pegs(page, side, track.hole(front, target), track.hole(back, target))
