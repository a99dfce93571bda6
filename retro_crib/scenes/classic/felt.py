"""What lies on classic's table before the show: the deck, the crib, the other hand, the pile and the count."""

from collections.abc import Sequence

from retro_crib.c64 import art, lettering
from retro_crib.c64.geometry import COLUMNS, Box, Rect
from retro_crib.c64.palette import BLACK, BLUE, LIGHT_BLUE, WHITE
from retro_crib.rules.cards import Card
from retro_crib.rules.settings import Settings
from retro_crib.rules.table_views import Pile
from retro_crib.scenes.classic import layout
from retro_crib.scenes.context.seats import Seats
from retro_crib.scenes.pieces import cards
from retro_crib.scenes.pieces.cards import BACK, LARGE, MEDIUM, Flight, Laid
from retro_crib.scenes.pieces.felt import Cloth, baize
from retro_crib.scenes.ui import theme
from retro_crib.scenes.ui.menu import write_in_bar
from retro_crib.scenes.ui.page import LINE, Page
from retro_crib.scenes.ui.text import fitting, wrapped


def draw_cloth(page: Page, settings: Settings) -> None:
    """Draw the cloth between two rails. Each rail has a row of cells to itself, since no cell has colours for both."""
    page.rect(layout.FAR_RAIL, theme.WOOD)
    _draw_near_rail(page)
    baize(page, layout.FELT, settings)


def _draw_near_rail(page: Page) -> None:
    page.fill(Box(0, layout.FELT.bottom, layout.TABLE.width), theme.FRAME)
    page.rect(layout.NEAR_RAIL, theme.WOOD)


def clear_hand(page: Page, settings: Settings, columns: range) -> None:
    """Take away the viewer's cards, which lie at these columns, and their shadow."""
    width = columns[-1] + LARGE.columns - columns[0]
    baize(page, Box(columns[0] - 1, layout.HAND_ROWS[0] - 1, width + 2, LARGE.rows + 1), settings)
    _draw_near_rail(page)


def draw_length(page: Page, target: int) -> None:
    write_in_bar(page, 8 * COLUMNS, f"To {target}", theme.HEADING, ">")


def label(page: Page, card: Box, row: int, name: str, ink: int) -> None:
    """Print a small word in a row of cells, in line with a card."""
    picture = art.pictures()[f"label-{name.lower()}"]
    left = card.rect.middle[0] - len(picture[0]) // 2
    page.paint(left, 8 * row + 2, picture, ink)
    page.read_as(8 * (card.x - len(name) // 2 + 1), 8 * row, name)


def draw_deck(page: Page, cloth: Cloth, starter: Card | None) -> None:
    """Draw the deck's top card over the edges of more, so that the starter is not taken for a played card."""
    deck = layout.DECK
    cards.card(page, LARGE, Laid(starter, deck.x, deck.y))
    page.fill(Box(deck.x - 1, deck.bottom, deck.width + 2), cloth.colour)
    area = LARGE.area(deck.x, deck.y)
    page.paint(area.x, area.bottom, art.pictures()["deck-side"], WHITE)
    if starter:
        label(page, deck, deck.bottom + 1, "Starter", cloth.ink)


def draw_crib(page: Page, cloth: Cloth, side: int, *, is_filled: bool) -> None:
    """Draw the crib on the dealer's side. It is small and bears its name, so that it is not taken for a held card."""
    box = layout.CRIB_PLACES[side]
    if is_filled:
        cards.card(page, MEDIUM, Laid(None, box.x, box.y))
        page.fill(box._replace(height=2), BLUE)
        page.paint(box.rect.x, box.rect.y, art.pictures()["crib-back"], LIGHT_BLUE)
    else:
        cards.slot(page, MEDIUM, box.x, box.y, cloth.ink)
    label(page, box, box.y + 1, "Crib", WHITE if is_filled else cloth.ink)


def draw_other_hand(page: Page, columns: Sequence[int]) -> None:
    cards.fan(page, BACK, [Laid(None, column, layout.HAND_ROWS[1]) for column in columns])


def draw_open_hand(page: Page, hand: Sequence[Card]) -> None:
    """The other seat's cards lie whole on the table when they are face up, so they are smaller."""
    pitch = 2 if len(hand) > 3 else MEDIUM.columns + 1
    left = layout.LEFT_OF_DECK.start
    cards.fan(page, MEDIUM, [Laid(card, left + pitch * index, layout.FELT.y + 1) for index, card in enumerate(hand)])


def draw_pile(page: Page, seats: Seats, pile: Pile, columns: Sequence[int], paper: int) -> None:
    laid = [
        Laid(card, column, layout.pile_row(seats.order.index(seat)), paper)
        for (seat, card), column in zip(pile, columns, strict=False)
    ]
    cards.fan(page, LARGE, laid)


def draw_balloon(page: Page, seats: Seats, caller: int | None, count: int, room: int) -> None:
    """Draw the count in its caller's colour, in a balloon that points at them and keeps left of column `room`."""
    box = layout.BALLOON._replace(width=min(layout.BALLOON.width, room - layout.BALLOON.x))
    is_whole = box == layout.BALLOON
    rect = box.rect.grown(-3 if is_whole else 0, 0)
    ink = theme.TEXT if caller is None else seats[caller].ink
    page.rect(rect, BLACK, 6)
    if is_whole:
        page.write(box.rect.x + 8, rect.y + 4, "Count")
        page.figure(rect.middle[0], rect.y + 16, count, ink, "^")
    else:
        page.figure(rect.middle[0], rect.y + 10, count, ink, "^")
    tail = art.pictures()["count-tail"]
    if caller == seats.viewer:
        page.paint(16, rect.bottom, tail, BLACK)
    elif caller is not None:
        page.paint(16, rect.y - len(tail), tail[::-1], BLACK)


def draw_ended_count(page: Page, cloth: Cloth, count: int, room: int) -> None:
    """Print under the balloon what the last count came to."""
    text = fitting(max(room - 2, 2), f"was {count}", str(count))
    box = Box(2, layout.BALLOON.bottom, len(text), 2)
    page.fill(box, cloth.colour)
    page.write(box.rect.x, box.rect.y + 4, text, cloth.ink)


def draw_middle(page: Page, cloth: Cloth, heading: str, text: str) -> None:
    """Print on the empty middle of the table. A long text takes the heading's room."""
    box = layout.MIDDLE
    rect = box.rect
    page.fill(box, cloth.colour)
    lines = wrapped(text, box.width)
    if len(lines) > 1:
        page.prose(Rect(rect.x, rect.y, rect.width, rect.height + LINE), text, cloth.ink, "^")
        return
    page.tall(rect.middle[0], rect.y, heading, cloth.ink, "^")
    page.rule(rect.x + 16, rect.y + 23, 48, cloth.ink)
    page.rule(rect.right - 64, rect.y + 23, 48, cloth.ink)
    page.paint(rect.middle[0] - 16, rect.y + 19, lettering.plain(page.font, cards.SIGNS), cloth.ink)
    page.write(rect.middle[0], rect.y + 32, text, cloth.ink, "^")


def flight_box(flight: Flight) -> Box:
    """Return the cells that are nearest to a card on its way."""
    return LARGE.at(round(flight.x / 8), round(flight.y / 8))
