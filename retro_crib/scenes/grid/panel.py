"""Beside the grid: each side's plate with its cards, and the crib between them."""

from collections.abc import Sequence

from retro_crib.c64 import lettering
from retro_crib.c64.geometry import Box
from retro_crib.c64.palette import BLACK
from retro_crib.rules.cards import Card
from retro_crib.rules.events import Event
from retro_crib.rules.grid_lines import CRIB_FACE
from retro_crib.rules.table_views import GridTableView
from retro_crib.rules.views import TOSSES
from retro_crib.scenes.context.seats import Seats
from retro_crib.scenes.pieces import old_cards as cards
from retro_crib.scenes.ui.page import Page
from retro_crib.scenes.ui.text import fitting

THEIRS = Box(25, 1, 15, 7)
THEIR_PILE = Box(26, 5, 2, 2)
TURNED_UP = Box(26, 18, 3, 4)
CURTAIN = Box(26, 17, 13, 5)
TOSS = Box(30, 21, 8)
_ACROSS = 7  # cards of a look-ahead hand


def mine(view: GridTableView) -> Box:
    """The viewer's plate, which is larger when it holds a whole hand."""
    return Box(25, 13, 15, 10) if view.look_ahead else Box(25, 14, 15, 9)


def middle(view: GridTableView) -> Box:
    return Box(25, THEIRS.bottom, 15, mine(view).y - THEIRS.bottom)


def hand_box(index: int) -> Box:
    row, column = divmod(index, _ACROSS)
    return Box(26 + 2 * column, 17 + 3 * row, 1, 2)


def crib_box(view: GridTableView, index: int) -> Box:
    return Box(25 + 3 * index, middle(view).bottom - 3, 2, 2)


def draw_plates(page: Page, seats: Seats, view: GridTableView, scores: Sequence[int]) -> None:
    for box, seat in zip((mine(view), THEIRS), seats.order, strict=True):
        who = seats[seat]
        page.old_fill(box, who.colour)
        cards.portrait(page, box.x + 1, box.y, who)
        left = box.x + (5 if who.face else 1)
        page.old_label(left, box.y + 1, who.name, who.colour)
        page.old_label(
            left, box.y + (3 if who.face else 2), ("(rows)", "(columns)" if who.face else "(cols)")[seat], who.colour
        )
        page.old_figure(Box(box.right - 6, box.y + 1, 5, 2), scores[seat], who.colour)


def draw_piles(page: Page, seats: Seats, view: GridTableView, flying: int | None) -> None:
    """The cards that are still face down. `flying` is a seat with one on its way."""
    colour, left = seats[seats.other].colour, view.held[seats.other] - (1 if flying == seats.other else 0)
    if left:
        cards.card(page, THEIR_PILE, None)
    page.old_label(THEIR_PILE.right + 2, THEIR_PILE.y + 1, f"{left} left", colour)
    if not view.look_ahead:
        left = view.held[seats.viewer]
        page.old_label(TOSS.x, TURNED_UP.y, f"{left} left", seats[seats.viewer].colour)
        if left:
            cards.card(page, TURNED_UP, None)


def draw_turn(page: Page, seats: Seats, may_toss: bool) -> None:
    for y, line in enumerate(("Lay it or",) if may_toss else ("Your turn", "to lay it"), TOSS.y - 1):
        page.old_label(TOSS.x, y, line, seats[seats.viewer].colour)


def draw_pondering(page: Page, seats: Seats, what: str) -> None:
    page.old_fill(note := Box(THEIR_PILE.right + 2, THEIR_PILE.y + 1, 9), seats[seats.other].colour)
    page.old_label(note.x, note.y, f"{what.capitalize()}…", seats[seats.other].colour)


def draw_results(page: Page, seats: Seats, view: GridTableView, events: Sequence[Event], over: bool) -> None:
    """In the place of each pile: what the deal has brought, or who has won."""
    for y, seat in zip((TURNED_UP.y + 1, THEIR_PILE.y + 1), seats.order, strict=True):
        colour, lead = seats[seat].colour, view.scores[seat] - view.scores[1 - seat]
        if over and lead >= 0:
            page.old_fill(Box(30, y - 2, 10, 2), colour)
            page.old_tall(30, y - 1, "Winner!" if lead else "A draw", colour)
        elif view.target:
            page.old_label(26, y, f"This deal {sum(event.points for event in events if event.seat == seat)}", colour)


def draw_facts(page: Page, seats: Seats, view: GridTableView, number: int, die: int | None) -> None:
    """Between the plates, where there is no crib."""
    box = middle(view)
    lines = [f"Deal {number}" if view.target else "Single deal", f"{seats[view.dealer].name} dealt"]
    if die:
        lines = [lines[0], "A 6: no double" if die == CRIB_FACE else f"Line {die} doubles"]
    for index, line in enumerate(lines):
        page.old_label(box.x, box.y + (box.height - 3) // 2 + 2 * index, line, BLACK)


def draw_crib(
    page: Page,
    seats: Seats,
    view: GridTableView,
    own: Sequence[Card | None],
    counted: Event | None,
    doubled: bool,
    colour: int,
) -> None:
    """The viewer's own tosses, the other's face down until the crib is counted, and the cut."""
    box = middle(view)
    y, owner = crib_box(view, 0).y - 2, seats[view.dealer]
    page.old_fill(Box(box.x - 1, box.y, box.width + 1, box.height), colour)
    note = f"= {counted.points}" if counted else "×2" if doubled else ""
    high = 2 if y == box.y else 1  # or it would touch the plate above
    short = f"{owner.whose} {note}" if counted else f"{owner.whose} crib"
    title = fitting(box.width, f"{owner.whose} crib {note}".strip(), short)
    page.old_lettered(Box(box.x, y, len(title), high), lettering.plain(page.font, title), title, colour)
    pairs: list[Sequence[Card | None]] = [own, [None] * view.tosses[view.other]]
    if counted:
        pairs = [counted.cards[TOSSES * seat :][:TOSSES] for seat in seats.order]
    laid = {TOSSES * side + index: card for side, pair in enumerate(pairs) for index, card in enumerate(pair)}
    if cut := view.cut:
        laid[2 * TOSSES] = cut
        if len(title) < box.width - 4:
            last = crib_box(view, 2 * TOSSES)
            page.old_lettered(Box(last.x - 1, y, 4, high), lettering.plain(page.font, "Cut"), "Cut", colour)
    for place in range(2 * TOSSES + 1):
        if place in laid:
            cards.card(page, crib_box(view, place), laid[place])
        else:
            cards.slot(page, crib_box(view, place), colour)
