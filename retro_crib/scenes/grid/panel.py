"""The panel beside the grid: totals, the die and the crib window."""

from retro_crib.c64.palette import BLACK
from retro_crib.c64.screen import Box
from retro_crib.rules.deal import Event
from retro_crib.rules.grid import GridDeal
from retro_crib.rules.match import Match
from retro_crib.scenes.pieces import cards
from retro_crib.scenes.ui.page import Page

PANEL = Box(24, 1, 16, 23)
TURNED_UP = Box(26, 6, 3, 3)
STACK = Box(26, 11, 3, 3)
CRIB = Box(24, 16, 16)


def hand_box(index: int) -> Box:
    return Box(25 + 3 * (index % 5), 10 + 2 * (index // 5), 2)


def draw_totals(page: Page, match: Match, deal: GridDeal, events: tuple[Event, ...]) -> None:
    cards.baize(page, PANEL, match.settings)
    page.fill(Box(PANEL.x, 20, PANEL.width, 4), BLACK)
    for seat, title in enumerate((" You: rows", " C64: cols")):
        points = deal.start[seat] + sum(event.points for event in events if event.seat == seat)
        page.label(PANEL.x, 1 + seat, f"{title}{points:5}", cards.SEAT_COLOURS[seat], PANEL.width)
    length = f" To {deal.target}, deal {len(match.game.deals)}" if deal.target and match.game else " Single deal"
    page.label(PANEL.x, 3, length, BLACK, PANEL.width)
    page.label(PANEL.x, 4, f" {cards.whose(deal.dealer)} deal", BLACK, PANEL.width)


def draw_tally(page: Page, events: tuple[Event, ...]) -> None:
    """What each side has made in this deal."""
    cards.blank(page, box := Box(25, 9, 14, 6))
    page.write(box.x + 7, box.y, "You", cards.SEAT_COLOURS[0])
    page.write(box.x + 11, box.y, "C64", cards.SEAT_COLOURS[1])
    kinds = {"Lines": ("row", "column"), "Knees": ("knees",), "Crib": ("crib",)}
    rows = {title: found for title, names in kinds.items() if (found := [e for e in events if e.kind in names])}
    page.rule(box.x, box.y + 4, box.width)
    for y, (title, counted) in [*enumerate(rows.items(), box.y + 1), (box.y + 5, ("Deal", list(events)))]:
        page.write(box.x, y, title, BLACK)
        for seat in (0, 1):
            points = sum(event.points for event in counted if event.seat == seat)
            page.write(box.x + 7 + 4 * seat, y, f"{points:3}", cards.SEAT_COLOURS[seat])


def draw_crib(page: Page, deal: GridDeal, counted: Event | None, doubled: bool, lit: bool) -> None:
    """The player's tosses face up and the computer's face down, until the crib is counted."""
    title = f"{'►' if lit else ''}{cards.whose(deal.dealer)} crib{'×2' * doubled}"
    colour = cards.SEAT_COLOURS[deal.dealer]
    page.fill(CRIB._replace(height=4), colour)
    page.label(CRIB.x, CRIB.y, title, colour, CRIB.width, "^")
    for seat in (0, 1):
        tossed = deal.tossed[seat] + (deal.hands[seat] if counted else ())
        for index in range(2):
            box = Box(CRIB.x + 2 + 3 * index + 7 * seat, CRIB.y + 2, 2)
            if index < len(tossed):
                cards.card(page, box, tossed[index] if counted or seat == 0 else None)
            else:
                page.label(box.x, box.y, "··", colour)
