"""The pegboard as it is drawn, with its pegs."""

from collections.abc import Sequence

from retro_crib.c64 import lettering
from retro_crib.c64.geometry import Box, Rect
from retro_crib.c64.palette import WHITE
from retro_crib.matches.scoreboard import Scoreboard
from retro_crib.rules.table_views import ClassicTableView
from retro_crib.scenes.classic.board_parts import AREA
from retro_crib.scenes.classic.boards import board
from retro_crib.scenes.classic.peg_places import Pegs, Piece, Tag, lay_out
from retro_crib.scenes.classic.woodwork import woodwork
from retro_crib.scenes.context.seats import Seat, Seats
from retro_crib.scenes.pieces.pegs import LANE_PAINTS, peg_sign, stand_peg
from retro_crib.scenes.ui import theme
from retro_crib.scenes.ui.page import Page

__all__ = ["AREA", "Pegs", "draw_board", "pegs_of"]


def pegs_of(game: Scoreboard, view: ClassicTableView, seat: int) -> Pegs:
    """The back peg is where the front one was before the last score."""
    stops = [game.start[seat] - 1, game.start[seat]]
    for event in game.events():
        if event.seat == seat and event.points:
            stops.append(stops[-1] + event.points)
    if view.due and view.due.seat == seat:
        stops += [view.scores[seat] + hop for hop in view.hops if hop]
    return stops[-2], stops[-1]


def _draw_tag(page: Page, tag: Tag, seat: Seat) -> None:
    box = tag.box.moved(AREA.x, AREA.y)
    figures = lettering.figures("small", str(tag.score))
    page.fill(box, WHITE)
    page.paint(box.rect.middle[0] - len(figures[0]) // 2, box.rect.y + 1, figures, seat.colour)


def _draw_piece(page: Page, piece: Piece, seat: Seat) -> None:
    rect = piece.rect.moved(AREA.rect.x, AREA.rect.y)
    if piece.kind == "aim":
        page.sprite("aim", rect.x, rect.y, theme.FOCUS)
        return
    stand_peg(page, *rect.middle, seat, piece.kind)
    if piece.kind != "back":
        page.read_as(rect.middle[0], rect.bottom - 5, peg_sign(seat))


def _draw_gauge(page: Page, gauge: Box, scores: Sequence[int], target: int) -> None:
    """Fill a column for each side as far as its score has come towards the target, so that the lead shows."""
    rect = gauge.moved(AREA.x, AREA.y).rect
    for side, score in enumerate(scores):
        column = Rect(rect.x + 2 + 7 * side, rect.y + 2, 5, rect.height - 4)
        height = max(column.height * min(score, target) // target, 1)
        page.outline(column, LANE_PAINTS[side])
        page.rect(column._replace(y=column.bottom - height, height=height), LANE_PAINTS[side])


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
    blue, red = seats.sides
    viewer = seats.sides.index(seats.viewer)
    scores = pegs[blue][1], pegs[red][1]
    laps = shape.laps_shown(scores, target, viewer)
    wood = woodwork(shape, target, view.lurch, laps, viewer, par_holes)
    aims = (aimed, None) if seats.viewer == blue else (None, aimed)
    layout = lay_out(shape, wood, target, (pegs[blue], pegs[red]), aims)

    wood.copy_to(page, layout.hidden)
    if shape.gauge:
        _draw_gauge(page, shape.gauge, scores, target)
    for tag in layout.tags:
        _draw_tag(page, tag, seats[seats.sides[tag.side]])
    for piece in layout.pieces:
        _draw_piece(page, piece, seats[seats.sides[piece.side]])
