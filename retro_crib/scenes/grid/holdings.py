"""Draws the cards that are not on the grid: the viewer's, and the crib."""

from collections.abc import Collection, Sequence
from itertools import groupby, pairwise

from retro_crib.c64 import art, lettering
from retro_crib.c64.font import face
from retro_crib.c64.geometry import Box, Rect
from retro_crib.rules.cards import Card
from retro_crib.rules.table_views import GridTableView
from retro_crib.rules.views import CENTRE
from retro_crib.scenes.grid import board, plates
from retro_crib.scenes.grid.layout import (
    BESIDE_CARD,
    NOTICE,
    PANEL,
    THEIR_CARDS,
    TRAY,
    TURNED_UP,
    Layout,
    crib_place,
    hand_places,
)
from retro_crib.scenes.pieces import cards
from retro_crib.scenes.ui import theme
from retro_crib.scenes.ui.page import LINE, Page, prose_height

_MOST_EDGES = 3  # They fill one row of cells.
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


def draw_their_cards(page: Page, count: int) -> None:
    """Show a small back for each card that the other side has left, under its plate."""
    room = THEIR_CARDS.rect
    name, pitch = ("held-wide", 11) if 11 * count <= room.width else ("held-narrow", 8)
    left = room.middle[0] - pitch * count // 2
    for place in range(count):
        page.paint(left + pitch * place, room.y + 2, art.pictures()[name], cards.PLAIN)
    page.read_as(room.middle[0] - 4 * count, room.y, "▒" * count)


def draw_turned_up(page: Page, card: Card | None, held: int, cloth: int) -> None:
    """Draw a card on the rest of the viewer's pile, whose edges show under it: one for every three cards."""
    rect = TURNED_UP.rect
    edges = min((held + 1) // 3, _MOST_EDGES)
    cards.card(page, cards.LARGE, cards.Laid(card, TURNED_UP.x, TURNED_UP.y))
    if edges:
        # The edges take the shadow's place, since these cells have no third colour.
        page.fill(Box(TURNED_UP.x - 1, TURNED_UP.bottom, TURNED_UP.width + 2), cloth)
    for edge in range(edges):
        page.rect(Rect(rect.x - 2, rect.bottom + 1 + 3 * edge, rect.width + 4, 2), cards.PLAIN)


def draw_beside(page: Page, lines: Sequence[str], ink: int) -> None:
    """Write a few words beside the turned-up card."""
    rect = BESIDE_CARD.rect
    for number, line in enumerate(lines):
        page.write(rect.x, rect.y + 4 + LINE * number, line, ink)


def print_on_cloth(page: Page, box: Box, lines: Sequence[str], ink: int) -> None:
    """Print lines in narrow capitals, in the middle of these cells."""
    x, y = box.rect.middle
    top = y - 5 * len(lines) + 2
    for number, line in enumerate(lines):
        picture = lettering.figures("print", line.upper().replace(" ", "_"))
        page.paint(x - len(picture[0]) // 2, top + 10 * number, picture, ink)
        page.read_as(min(x - 4 * len(line), PANEL.rect.right - 8 * len(line)), top + 10 * number, line)


def draw_prompt(page: Page, text: str) -> None:
    """Write in the empty tray."""
    box = TRAY if len(plates.note_lines(text)) > 3 else TRAY._replace(height=TRAY.height - 1)
    plates.draw_note(page, box, text)


def draw_notice(page: Page, text: str) -> None:
    """Write on the cloth, under a hand that is spread there."""
    plates.draw_wood(page, NOTICE, has_shadow=False)
    room = NOTICE.rect.grown(-8, -4)
    top = room.middle[1] - prose_height(text, room.width // 8) // 2
    page.prose(room._replace(y=top // 4 * 4), text, theme.TEXT, "^")


def draw_hand(
    page: Page, view: GridTableView, lit: Card | None, raised: Collection[Card], gone: Card | None, cloth: int
) -> None:
    """Fan a whole hand in two rows. A card that is `gone` is on its way to the grid."""
    size = cards.TINY if view.cut else cards.LARGE
    places = zip(sorted(view.hand), hand_places(view), strict=True)
    for top, row in groupby(places, key=lambda place: place[1].y):
        if view.cut:
            # These cards' upper edges take the cells of the shadows above them.
            page.fill(TRAY._replace(y=top - 1, height=1), cloth)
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


def draw_crib(page: Page, layout: Layout, crib: Crib, *, is_lit: bool) -> None:
    boxes = [crib_place(layout, place) for place in range(CRIB_PLACES)]
    for place, box in enumerate(boxes):
        if place not in crib:
            page.paint(box.rect.x, box.rect.y, art.pictures()["crib-place"], cards.PLAIN)
            page.read_as(box.rect.x, box.rect.y, "--")
    paper = cards.LIT if is_lit else cards.PLAIN
    laid = [cards.Laid(crib[place], box.x, box.y, paper) for place, box in enumerate(boxes) if place in crib]
    _fan(page, cards.TINY, laid)
