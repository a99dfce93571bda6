"""What lies on classic's table before the show: the deck, the crib, the other hand, the pile and the count."""

from collections.abc import Sequence
from functools import cache

from retro_crib.c64 import art, lettering
from retro_crib.c64.art import Picture
from retro_crib.c64.geometry import COLUMNS, Box, Rect
from retro_crib.c64.palette import BLACK, BLUE, GREY, WHITE
from retro_crib.rules.cards import Card
from retro_crib.rules.settings import Settings
from retro_crib.rules.table_views import Pile
from retro_crib.scenes.classic import layout
from retro_crib.scenes.context.seats import Seats
from retro_crib.scenes.pieces import cards
from retro_crib.scenes.pieces.cards import LARGE, MEDIUM, Flight, Laid
from retro_crib.scenes.pieces.felt import Cloth, baize
from retro_crib.scenes.ui import theme
from retro_crib.scenes.ui.page import LINE, Page
from retro_crib.scenes.ui.text import fitting, wrapped


@cache
def _rail(cells: int, *, upright: bool) -> Picture:
    grain = art.pictures()["rail-grain"]
    rows = tuple((row * cells)[: 8 * cells] for row in grain)
    return tuple(map("".join, zip(*rows, strict=True))) if upright else rows


def draw_cloth(page: Page, settings: Settings) -> None:
    table = layout.TABLE
    page.paint(0, table.rect.y, _rail(table.height, upright=True), theme.FRAME, theme.WOOD)
    page.fill(Box(0, layout.RAIL_ROWS[0], table.width), theme.WOOD)
    baize(page, layout.FELT, settings)


def draw_far_rail(page: Page) -> None:
    """It is drawn after the cards that reach under it."""
    page.fill(Box(0, 0, layout.TABLE.width), theme.FRAME)
    page.paint(0, 8 * layout.RAIL_ROWS[1], _rail(layout.TABLE.width, upright=False), theme.FRAME, theme.WOOD)


def clear_hand(page: Page, settings: Settings, columns: range) -> None:
    """Take away the viewer's cards, which lie at these columns."""
    width = columns[-1] + LARGE.columns - columns[0]
    baize(page, Box(columns[0] - 1, layout.HAND_ROWS[0] - 1, width + 2, LARGE.rows + 1), settings)
    page.fill(Box(columns[0], layout.RAIL_ROWS[0], width), theme.WOOD)


def draw_length(page: Page, target: int) -> None:
    page.write(8 * COLUMNS, 0, f"To {target}", theme.HEADING, ">")


def label(page: Page, cloth: Cloth, card: Box, row: int, name: str, down: int = 0) -> None:
    """Print a small word on the cloth, in line with a card."""
    picture = art.pictures()[f"label-{name.lower()}"]
    left = card.rect.middle[0] - len(picture[0]) // 2
    right = left + len(picture[0]) - 1
    page.fill(Box(left // 8, row, right // 8 - left // 8 + 1), cloth.colour)
    page.paint(left, 8 * row + down, picture, cloth.ink)
    page.read_as(8 * (card.x - len(name) // 2 + 1), 8 * row, name)


def draw_deck(page: Page, starter: Card | None) -> None:
    """The deck shows its thickness, so that the starter is not taken for a card of the pile."""
    deck = layout.DECK
    cards.fan(page, LARGE, [Laid(None, deck.x, deck.y + 1), Laid(starter, deck.x, deck.y)])
    page.paint(deck.rect.x, deck.rect.bottom, art.pictures()["deck-side"], GREY)
    page.read_as(deck.rect.x, deck.rect.y + 8, "  ")


def draw_crib(page: Page, cloth: Cloth, side: int, *, is_filled: bool) -> None:
    """A crib that has cards in it wears a paper band."""
    box = layout.CRIBS[side]
    row = box.y + 2
    if is_filled:
        cards.card(page, LARGE, Laid(None, box.x, box.y))
        page.fill(Box(box.x, row - 1, box.width, 2), WHITE)
        page.write(box.rect.x, 8 * row - 4, "Crib", BLUE)
    else:
        page.fill(box, cloth.colour)
        label(page, cloth, box, row, "Crib")
        page.outline(box.rect, cloth.ink, 4)


def draw_other_hand(page: Page, columns: Sequence[int]) -> None:
    cards.fan(page, LARGE, [Laid(None, column, layout.HAND_ROWS[1]) for column in columns])
    for column in columns:
        page.read_as(8 * column, layout.FELT.rect.y, "##")


def draw_open_hand(page: Page, hand: Sequence[Card]) -> None:
    """The other seat's cards lie whole on the table when they are face up, so they are smaller."""
    pitch = 2 if len(hand) > 3 else MEDIUM.columns + 1
    left = layout.LEFT_OF_DECK.start
    cards.fan(page, MEDIUM, [Laid(card, left + pitch * index, layout.FELT.y + 1) for index, card in enumerate(hand)])


def draw_pile(page: Page, seats: Seats, pile: Pile, columns: Sequence[int], paper: int) -> None:
    laid = [
        Laid(card, column, layout.pile_row(seats.order.index(seat), column), paper)
        for (seat, card), column in zip(pile, columns, strict=False)
    ]
    cards.fan(page, LARGE, laid)


def draw_balloon(page: Page, seats: Seats, caller: int | None, count: int, room: int) -> None:
    """The count, in the colour of whoever called it and pointing at them. It keeps to the left of column `room`."""
    box = layout.BALLOON._replace(width=min(layout.BALLOON.width, room - layout.BALLOON.x))
    rect = box.rect.grown(-3, 0)
    ink = theme.TEXT if caller is None else seats[caller].ink
    page.rect(rect, BLACK, 6)
    if box == layout.BALLOON:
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
    text = fitting(room - 2, f"was {count}", str(count))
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
