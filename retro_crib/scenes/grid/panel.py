"""The panel beside the grid: totals, the die and the crib window."""

from collections.abc import Sequence

from retro_crib.c64.palette import BLACK
from retro_crib.c64.screen import Box
from retro_crib.rules.cards import Card
from retro_crib.rules.deal import Event
from retro_crib.rules.grid import GridDeal
from retro_crib.rules.match import Match
from retro_crib.rules.views import TOSSES
from retro_crib.scenes.club.seats import Seats
from retro_crib.scenes.pieces import cards
from retro_crib.scenes.ui.page import Page

PANEL = Box(24, 1, 16, 23)
TURNED_UP = Box(26, 6, 3, 3)
STACK = Box(26, 11, 3, 3)
CRIB = Box(24, 16, 16)


def hand_box(index: int) -> Box:
    return Box(25 + 3 * (index % 5), 10 + 2 * (index // 5), 2)


def draw_totals(page: Page, seats: Seats, match: Match, deal: GridDeal, events: tuple[Event, ...]) -> None:
    cards.baize(page, PANEL, match.settings)
    page.fill(Box(PANEL.x, 20, PANEL.width, 4), BLACK)
    for y, seat in enumerate(seats.order, 1):
        points = deal.start[seat] + sum(event.points for event in events if event.seat == seat)
        title = f" {seats[seat].name}: {'cols' if seat else 'rows'}"
        page.label(PANEL.x, y, f"{title}{points:5}", seats[seat].colour, PANEL.width)
    length = f" To {deal.target}, deal {len(match.game.deals)}" if deal.target and match.game else " Single deal"
    page.label(PANEL.x, 3, length, BLACK, PANEL.width)
    page.label(PANEL.x, 4, f" {seats[deal.dealer].whose} deal", BLACK, PANEL.width)


def draw_tally(page: Page, seats: Seats, events: tuple[Event, ...]) -> None:
    """What each side has made in this deal."""
    cards.blank(page, box := Box(25, 9, 14, 6))
    columns = dict(zip(seats.order, (box.x + 7, box.x + 11), strict=True))
    for seat, x in columns.items():
        page.write(x, box.y, seats[seat].name, seats[seat].colour)
    kinds = {"Lines": ("row", "column"), "Knees": ("knees",), "Crib": ("crib",)}
    rows = {title: found for title, names in kinds.items() if (found := [e for e in events if e.kind in names])}
    page.rule(box.x, box.y + 4, box.width)
    for y, (title, counted) in [*enumerate(rows.items(), box.y + 1), (box.y + 5, ("Deal", list(events)))]:
        page.write(box.x, y, title, BLACK)
        for seat, x in columns.items():
            points = sum(event.points for event in counted if event.seat == seat)
            page.write(x, y, f"{points:3}", seats[seat].colour)


def draw_crib(page: Page, seats: Seats, deal: GridDeal, counted: Event | None, doubled: bool, lit: bool) -> None:
    """The viewer's tosses face up and the other's face down, until the crib is counted."""
    dealer, view = seats[deal.dealer], deal.view(seats.viewer)
    page.fill(CRIB._replace(height=4), dealer.colour)
    title = f"{'►' if lit else ''}{dealer.whose} crib{'×2' if doubled else ''}"
    page.label(CRIB.x, CRIB.y, title, dealer.colour, CRIB.width, "^")
    pairs: list[Sequence[Card | None]] = [view.tossed, [None] * view.their_tosses]
    if counted:
        pairs = [counted.cards[TOSSES * seat :][:TOSSES] for seat in seats.order]
    for left, pair in zip((CRIB.x + 2, CRIB.x + 9), pairs, strict=True):
        for index in range(TOSSES):
            box = Box(left + 3 * index, CRIB.y + 2, 2)
            if index < len(pair):
                cards.card(page, box, pair[index])
            else:
                page.label(box.x, box.y, "··", dealer.colour)
