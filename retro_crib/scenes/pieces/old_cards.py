"""Cards, the die and the table that they lie on."""

from collections.abc import Iterable, Sequence
from functools import cache

from retro_crib.c64 import art
from retro_crib.c64.geometry import COLUMNS, ROWS, Box
from retro_crib.c64.palette import (
    BLACK,
    BLUE,
    CYAN,
    GREEN,
    GREY,
    LIGHT_BLUE,
    LIGHT_RED,
    ORANGE,
    PURPLE,
    RED,
    WHITE,
    YELLOW,
)
from retro_crib.c64.screen import Sprite
from retro_crib.rules.cards import JACK, RANKS, SUITS, Card
from retro_crib.rules.settings import Settings
from retro_crib.scenes.context.seats import Seat
from retro_crib.scenes.pieces.cards import Flight as Flight
from retro_crib.scenes.ui.page import Page

SIGNS = "♣♦♥♠"
TABLES = {
    "green": GREEN,
    "blue": LIGHT_BLUE,
    "red": LIGHT_RED,
    "purple": PURPLE,
    "brown": ORANGE,
    "grey": GREY,
    "cyan": CYAN,
}
_INKS = {False: (BLACK, RED, RED, BLACK), True: (GREEN, BLUE, RED, BLACK)}


def named(cards: Iterable[Card]) -> str:
    return " ".join(RANKS[card.rank - 1] + SIGNS[card.suit] for card in cards)


def _short(card: Card) -> str:
    return RANKS[card.rank - 1].replace("10", "⑩") + SIGNS[card.suit]


def ink(page: Page, card: Card) -> int:
    return _INKS[page.four_colours][card.suit]


def baize(page: Page, box: Box, settings: Settings) -> None:
    page.old_fill(box, TABLES[settings.table], art.glyph(f"shade-{settings.shading}"))


def contrast(settings: Settings) -> int:
    """A colour that stands out on this table."""
    return BLACK if settings.table == "cyan" or settings.shading < 100 else YELLOW


@cache
def _ring(box: Box) -> tuple[tuple[int, int, int], ...]:
    """Each cell round a card, with the pixels to set and those to keep."""
    inks, papers = art.cells("edge"), art.cells("edge", ".")
    ring = []
    for y in range(max(box.y - 1, 0), min(box.bottom + 1, ROWS)):
        for x in range(max(box.x - 1, 0), min(box.right + 1, COLUMNS)):
            down, across = _third(y, box.y, box.bottom), _third(x, box.x, box.right)
            if (down, across) != (1, 1):
                ring.append((y * COLUMNS + x, inks[down][across], ~papers[down][across]))
    return tuple(ring)


def _third(place: int, start: int, end: int) -> int:
    """Before a span, in it or after it, as 0, 1 or 2."""
    return 0 if place < start else 1 if place < end else 2


def blank(page: Page, box: Box) -> None:
    """A white card with round corners. It takes its edge from the cells around it, in their colour."""
    for cell, _, kept in _ring(box):
        page.old_punch(cell % COLUMNS, cell // COLUMNS, ~kept)
    page.old_fill(box, WHITE, 0)


def card(page: Page, box: Box, shown: Card | None) -> None:
    """A card of up to 3 x 4 cells; face down if it is None. A narrow one shows only its corner, as in a fan."""
    blank(page, box)
    if shown is None:
        page.old_fill(box, PURPLE, art.glyph("back"))
        page.old_read_as(box.x, box.y, "##"[: box.width])
        return
    colour, rank, sign = ink(page, shown), RANKS[shown.rank - 1], SIGNS[shown.suit]
    if box.height == 2:
        page.old_write(box.x, box.y, _short(shown)[0], colour)
        page.old_write(box.right - 1, box.y + 1, sign, colour)
    else:
        page.old_picture(box.x, box.y, f"rank-{rank}", colour)
        page.old_put(box.x, box.y + 2, art.glyph(sign), colour)
    if box.width == 3 and shown.rank >= JACK and box.height == 4:
        page.old_picture(box.x + 1, box.y + 1, f"face-{rank}", colour)
        page.old_put(box.x + 2, box.y, art.glyph(sign), colour)
    elif box.width == 3:
        page.old_picture(box.x + 1, box.bottom - 2, f"pip-{SUITS[shown.suit]}", colour)
        if shown.rank >= JACK:
            page.old_picture(box.x + 1, box.y, f"hat-{rank}", colour)
    page.old_read_as(box.x, box.y + 1, " " * box.width)
    page.old_read_as(box.x, box.y, _short(shown))


def row(page: Page, y: int, shown: Sequence[Card], height: int = 3, width: int = COLUMNS) -> None:
    """Cards side by side, in the middle of so many columns."""
    for index, each in enumerate(shown):
        card(page, Box(width // 2 - 2 * len(shown) + 4 * index + 1, y, 3, height), each)


@cache
def _dashes(width: int, height: int) -> art.Picture:
    def dash(x: int, y: int) -> bool:
        return (x in (0, width - 1) and y % 4 in (1, 2)) or (y in (0, height - 1) and x % 4 in (1, 2))

    return tuple("".join("#" if dash(x, y) else "." for x in range(width)) for y in range(height))


def slot(page: Page, box: Box, colour: int) -> None:
    """An empty place."""
    page.old_stencil(box, _dashes(8 * box.width, 8 * box.height), colour, reverse=True)
    page.old_read_as(box.x, box.y, "--")


def spelled(page: Page, x: int, y: int, cards: Iterable[Card], lit: int | None = None) -> None:
    """Cards as text in their suits' colours, or white on the colour `lit`. Each takes three cells."""
    for index, each in enumerate(cards):
        page.old_write(x + 3 * index, y, _short(each), ink(page, each) if lit is None else lit, reverse=lit is not None)


def die(page: Page, x: int, y: int, face: int) -> None:
    page.old_picture(x, y, f"die-{face}", BLACK)
    page.old_read_as(x, y, f"d{face}")


def portrait(page: Page, x: int, y: int, seat: Seat) -> None:
    if seat.face:
        page.old_stencil(Box(x, y, 3, 4), art.pictures()[seat.face], seat.colour, reverse=True)


def flying(page: Page, flight: Flight, height: int) -> None:
    """A card as two sprites."""
    shown, x, y = flight.card, round(flight.x), round(flight.y)
    page.sprite(f"card-{height}", x - 2, y - 2, WHITE, double=True)
    if shown is None:
        rows = [row * 3 for row in art.pictures()["back"] * 2]
        page.add(Sprite(tuple(art.bits([row]) for row in rows), x, y + 4 * (height - 2), PURPLE))
        return
    rank, pip = art.shape(f"rank-{RANKS[shown.rank - 1]}"), art.shape(f"pip-{SUITS[shown.suit]}")
    shape = tuple(left | right >> 8 for left, right in zip(rank + (0,) * 5, (0,) * 5 + pip, strict=True))
    page.add(Sprite(shape, x, y, ink(page, shown)))
