"""The pegboard as it is drawn, with its pegs."""

from retro_crib.c64 import lettering
from retro_crib.c64.palette import WHITE
from retro_crib.matches.scoreboard import Scoreboard
from retro_crib.rules.table_views import ClassicTableView
from retro_crib.scenes.classic.boards import AREA, board
from retro_crib.scenes.classic.peg_places import Pegs, SidePlaces, Tag, lay_out
from retro_crib.scenes.classic.woodwork import woodwork
from retro_crib.scenes.context.seats import Seat, Seats
from retro_crib.scenes.pieces.pegs import peg_shape, peg_sign, stand_peg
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
    page.fill(box, seat.colour)
    page.paint(AREA.rect.x + tag.left, box.rect.y + 1, lettering.figures("tiny", str(tag.score)), WHITE)


def _draw_pegs(page: Page, places: SidePlaces, seat: Seat) -> None:
    left = AREA.rect.x
    top = AREA.rect.y
    if places.back:
        page.sprite(f"back-{peg_shape(seat)}", left + places.back.x, top + places.back.y, seat.ink)
    front = places.front.moved(left, top)
    stand_peg(page, *front.middle, seat)
    page.read_as(front.middle[0], front.y, peg_sign(seat))
    if places.aim:
        page.sprite("aim", left + places.aim.x, top + places.aim.y, theme.FOCUS)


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
    laps = shape.laps_shown((pegs[blue][1], pegs[red][1]), target, viewer)
    wood = woodwork(shape, target, view.lurch, laps, viewer, par_holes)
    aims = (aimed, None) if seats.viewer == blue else (None, aimed)
    layout = lay_out(shape, wood, target, (pegs[blue], pegs[red]), aims)

    wood.copy_to(page)
    for box in layout.hidden:
        page.fill(box.moved(AREA.x, AREA.y), theme.WOOD)
    for seat, places in zip(seats.sides, layout.sides, strict=True):
        if places.tag:
            _draw_tag(page, places.tag, seats[seat])
    for seat, places in zip(seats.sides, layout.sides, strict=True):
        _draw_pegs(page, places, seats[seat])
