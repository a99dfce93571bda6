"""The pegboard as it is drawn, with its pegs."""

from retro_crib.c64.geometry import Box
from retro_crib.matches.scoreboard import Scoreboard
from retro_crib.rules.table_views import ClassicTableView
from retro_crib.scenes.classic.board_parts import AREA, Board
from retro_crib.scenes.classic.boards import board
from retro_crib.scenes.classic.signs import Sign, signs
from retro_crib.scenes.classic.woodwork import copy_board, gutters, woodwork
from retro_crib.scenes.context.seats import Seats
from retro_crib.scenes.pieces.pegs import peg_sign, stand_peg
from retro_crib.scenes.ui import theme
from retro_crib.scenes.ui.page import Page

Pegs = tuple[int, int]  # The scores that the back peg and the front peg stand on.


def pegs_of(game: Scoreboard, view: ClassicTableView, seat: int) -> Pegs:
    """Return where a seat's pegs stand. The back peg is where the front one was before the last score."""
    stops = [game.start[seat] - 1, game.start[seat]]
    for event in game.events():
        if event.seat == seat and event.points:
            stops.append(stops[-1] + event.points)
    if view.due and view.due.seat == seat:
        stops += [view.scores[seat] + hop for hop in view.hops if hop]
    return stops[-2], stops[-1]


def _draw_signs(page: Page, shape: Board, written: tuple[Sign, ...]) -> None:
    """Draw the signs. A cell has no third colour, so the brass wire is taken out from under those of other colours."""
    cells = {cell for sign in written if not sign.is_brass for cell in sign.cells}
    for column, row in gutters(shape) & cells:
        page.fill(Box(AREA.x + column, AREA.y + row), shape.ground)
    for sign in written:
        page.paint(AREA.rect.x + sign.x, AREA.rect.y + sign.y, sign.picture)


def _draw_pegs(page: Page, seats: Seats, shape: Board, target: int, pegs: tuple[Pegs, Pegs], aimed: int | None) -> None:
    """The back pegs are drawn last, since a front peg in the next hole would hide them."""
    tracks = dict(zip(seats.sides, shape.tracks, strict=True))
    fronts = {seat: track.hole(pegs[seat][1], target) for seat, track in tracks.items()}
    backs = {seat: track.hole(pegs[seat][0], target) for seat, track in tracks.items()}
    if aimed is not None:
        del backs[seats.viewer]
    for kind, holes in (("front", fronts), ("back", backs)):
        for seat, hole in holes.items():
            stand_peg(page, AREA, hole, seats[seat], kind)
    for seat, (x, y) in fronts.items():
        page.read_as(x, y - 3, peg_sign(seats[seat]))
    if aimed is not None:
        x, y = tracks[seats.viewer].hole(aimed, target)
        page.sprite("aim", x - 4, y - 4, theme.FOCUS)


def draw_board(
    page: Page,
    seats: Seats,
    name: str,
    view: ClassicTableView,
    pegs: tuple[Pegs, Pegs],
    aimed: int | None = None,
    par_holes: tuple[int, ...] = (),
) -> None:
    """The pegs are by seat. While the viewer's back peg is in the hand, a ring shows the score that is `aimed` at."""
    shape = board(name)
    target = view.target
    viewer = seats.sides.index(seats.viewer)
    track = shape.tracks[viewer]
    scores = [min(pegs[seat][1], target) for seat in seats.sides]
    if aimed is not None:
        scores[viewer] = aimed
    shown = shape.scores_shown(scores[viewer], target)
    # A peg has escaped the lurch when it reaches the mark, so the line is before the mark's hole.
    skunks = tuple(mark - 1 if mark < target else 0 for mark in view.lurch)
    finish = () if track.ends_in_game_hole(target) else (target - 1,)
    lines = tuple(score for score in skunks + finish if score in shown)
    par = tuple(hole for hole in par_holes if hole in shown)
    copy_board(woodwork(shape, target, lines, par), page)

    _draw_signs(page, shape, signs(shape, target, (scores[0], scores[1]), viewer, skunks, par))
    _draw_pegs(page, seats, shape, target, pegs, aimed)
