"""The pegboard and the match tally, as they are drawn."""

from functools import lru_cache

from retro_crib.c64.art import SOLID
from retro_crib.c64.palette import BLACK, BROWN, LIGHT_BLUE, LIGHT_RED
from retro_crib.c64.screen import COLUMNS, Box
from retro_crib.rules.classic import ClassicDeal
from retro_crib.rules.match import Game, Match
from retro_crib.scenes.classic.boards import Cell, Track, board
from retro_crib.scenes.club.seats import Seats
from retro_crib.scenes.ui.page import Page

AREA = Box(0, 1, COLUMNS, 8)
Pegs = tuple[int, int]  # the scores that the back peg and the front peg stand on

_TRACKS = (LIGHT_BLUE, LIGHT_RED)
_PEGS = ("peg-round", "peg-diamond")


def pegs_of(game: Game, seat: int) -> Pegs:
    """The back peg is where the front one was before the last score."""
    deal = game.deal
    stops = [game.settings.start[seat] - 1, game.settings.start[seat]]
    for event in (event for each in game.deals for event in each.events if event.seat == seat and event.points):
        stops.append(stops[-1] + event.points)
    if isinstance(deal, ClassicDeal) and deal.due and deal.due.seat == seat:
        stops += [deal.scores[seat] + hop for hop in deal.hops if hop]
    return stops[-2], stops[-1]


def _square(x: int, y: int, size: int) -> list[tuple[int, int]]:
    return [(x + dx, y + dy) for dx in range(-size // 2, size // 2) for dy in range(-size // 2, size // 2)]


@lru_cache(maxsize=16)
def _punched(track: Track, target: int, marks: tuple[int, ...]) -> dict[Cell, int]:
    """Each cell's glyph, with its holes, and a line across the track before each of these holes."""
    pixels = [pixel for hole in (*track.starts, *track.holes[:target]) for pixel in _square(*hole, 2)]
    pixels += _square(*track.hole(target, target), 4)
    for mark in marks:
        index = (mark - 1) % len(track.holes)
        (x, y), (next_x, next_y) = track.holes[index], track.holes[index + (1 if index % 5 < 4 else -1)]
        back = -1 if (next_x + next_y > x + y) == (index % 5 < 4) else 1
        gap = 2 if back > 0 else -3
        pixels += [(x + gap, y + side) if y == next_y else (x + side, y + gap) for side in range(-4, 4)]
    glyphs = dict.fromkeys(track.cells, SOLID)
    for x, y in pixels:
        if (cell := (x // 8, y // 8)) in glyphs:
            glyphs[cell] &= ~(1 << 63 - 8 * (y % 8) - x % 8)
    return glyphs


def draw_board(
    page: Page, seats: Seats, name: str, deal: ClassicDeal, pegs: tuple[Pegs, Pegs], lifted: bool = False
) -> None:
    """`lifted` leaves out the player's back peg, which is in the hand."""
    shape, target = board(name), deal.target
    page.fill(AREA, BROWN)
    for side, (seat, track) in enumerate(zip(seats.order, shape.tracks, strict=True)):
        lap = track.lap(pegs[seat][1], target)
        marks = tuple(mark for mark in deal.lurch if 0 < mark < target and track.lap(mark, target) == lap)
        for (x, y), glyph in _punched(track, target, marks).items():
            page.put(x, y, glyph, _TRACKS[side], "-="[side])
        if track.lap(target, target):
            page.label(*shape.laps[0], "lap", BROWN)
            page.label(*shape.laps[1 + side], str(lap + 1), seats[seat].colour)
        for score in pegs[seat][1:] if lifted and seat == seats.viewer else pegs[seat]:
            x, y = track.hole(score, target)
            page.sprite(_PEGS[side], x - 4, y - 4, seats[seat].colour)
            page.read_as(x // 8, y // 8, "●◆"[side])


def draw_tally(page: Page, seats: Seats, match: Match, scores: tuple[int, int]) -> None:
    games, natural = (
        "{}-{}".format(*(won[seat] for seat in seats.order)) for won in (match.tally(), match.tally(natural=True))
    )
    forms = f"Games {games} Natural {natural}", f"Games {games} Nat {natural}", f"{games} Nat {natural}"
    page.label(8, AREA.bottom, next((form for form in forms if len(form) <= 24), forms[-1]), BLACK, 24, "^")
    for x, seat in zip((0, 32), seats.order, strict=True):
        page.label(x, AREA.bottom, f"{seats[seat].name} {scores[seat]}", seats[seat].colour, 8, "^")
