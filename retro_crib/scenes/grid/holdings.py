"""Draws the cards that are not on the grid: the viewer's, and the crib."""

from collections.abc import Collection, Sequence
from itertools import groupby, pairwise

from retro_crib.c64 import art, lettering
from retro_crib.c64.font import face
from retro_crib.c64.geometry import Box, Rect
from retro_crib.rules.cards import Card
from retro_crib.rules.table_views import GridTableView
from retro_crib.rules.views import CENTRE
from retro_crib.scenes.grid import board, tabs
from retro_crib.scenes.grid.layout import NOTICE, PANEL, Layout, crib_place, hand_places, turned_up
from retro_crib.scenes.pieces import cards
from retro_crib.scenes.ui import theme
from retro_crib.scenes.ui.controls import Button
from retro_crib.scenes.ui.page import LINE, Page, prose_height

CRIB_PLACES = 4  # The viewer's two come first.
Crib = dict[int, Card | None]  # Its cards by their places, with None for one that is face down.


def _fan(page: Page, size: cards.Size, fan: Sequence[cards.Laid]) -> None:
    """A tiny card's suit is at its right, where the next card covers it. So such a card gets one under its rank."""
    cards.fan(page, size, fan)
    for laid, next_laid in pairwise(fan):
        if size is cards.TINY and laid.card and next_laid.column - laid.column <= size.columns:
            sign = lettering.plain(face(), cards.SIGNS[laid.card.suit])
            page.paint(8 * laid.column, 8 * laid.row + 8, sign, cards.ink(page, laid.card))


def draw_pack(page: Page) -> None:
    board.draw_card(page, CENTRE, None)


def draw_flying(page: Page, card: Card | None, x: float, y: float) -> None:
    """Draw a card on its way, in the cells nearest to this pixel."""
    cards.card(page, cards.MEDIUM, cards.Laid(card, round(x / 8), round(y / 8)))


def draw_turned_up(page: Page, layout: Layout, card: Card | None) -> None:
    box = turned_up(layout)
    cards.card(page, layout.size, cards.Laid(card, box.x, box.y))


def draw_beside(page: Page, layout: Layout, lines: Sequence[str]) -> None:
    """Write a few words beside the turned-up card."""
    card = turned_up(layout).rect
    top = card.middle[1] - 4 - LINE * (len(lines) - 1) // 2
    for number, line in enumerate(lines):
        page.write(card.right + 16, top // 4 * 4 + LINE * number, line, theme.HEADING)


def draw_toss_button(page: Page, layout: Layout, button: Button) -> None:
    card = turned_up(layout)
    if button.press:
        page.write(card.rect.right + 8, card.rect.y - 3, "Lay it or", theme.HEADING)
    page.button(card.right + 1, card.y + 1, button)


def draw_prompt(page: Page, layout: Layout, text: str) -> None:
    """Write in the middle of the empty tray."""
    _draw_in_middle(page, layout.tray.rect.grown(-8, 0), text, theme.HEADING)


def _draw_in_middle(page: Page, room: Rect, text: str, ink: int) -> None:
    top = room.middle[1] - prose_height(text, room.width // 8) // 2
    page.prose(room._replace(y=top // 4 * 4), text, ink, "^")


def draw_notice(page: Page, text: str) -> None:
    """Write on the cloth, under a hand that is spread there."""
    page.fill(NOTICE, theme.WOOD)
    room = NOTICE.rect.grown(-8, -4)
    _draw_in_middle(page, room, text, theme.TEXT)


def draw_hand(page: Page, view: GridTableView, lit: Card | None, raised: Collection[Card], gone: Card | None) -> None:
    """Fan a whole hand in two rows. A card that is `gone` is on its way to the grid."""
    size = cards.TINY if view.cut else cards.LARGE
    places = zip(sorted(view.hand), hand_places(view), strict=True)
    for _, row in groupby(places, key=lambda place: place[1].y):
        fan = [
            cards.Laid(card, box.x, box.y - 1 if card in raised else box.y, cards.LIT if card == lit else cards.PLAIN)
            for card, box in row
            if card != gone
        ]
        _fan(page, size, fan)


def draw_hidden_hand(page: Page, view: GridTableView) -> None:
    """Spread a whole hand on the cloth, face down."""
    for _, row in groupby(hand_places(view), key=lambda box: box.y):
        cards.fan(page, cards.LARGE, [cards.Laid(None, box.x, box.y) for box in row])


def draw_crib(page: Page, layout: Layout, crib: Crib, *, is_doubled: bool, is_lit: bool) -> None:
    boxes = [crib_place(layout, place) for place in range(CRIB_PLACES)]
    for place, box in enumerate(boxes):
        if place not in crib:
            cards.slot(page, cards.TINY, box.x, box.y, theme.NOTE)
    paper = cards.LIT if is_lit else cards.PLAIN
    laid = [cards.Laid(crib[place], box.x, box.y, paper) for place, box in enumerate(boxes) if place in crib]
    _fan(page, cards.TINY, laid)
    label = Box(PANEL.x, layout.crib.y, 2, 1)
    page.paint(label.rect.x + 3, label.rect.y + (0 if is_doubled else 4), art.pictures()["word-crib"])
    page.read_as(label.rect.x - 8, label.rect.y, "Crib")
    if is_doubled:
        tabs.draw_doubled(page, label.moved(0, 1))
