"""Cards, the die and the table that they lie on."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from retro_crib.c64 import art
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
from retro_crib.c64.screen import COLUMNS, ROWS, Box, Sprite
from retro_crib.rules.cards import JACK, RANKS, SUITS, Card
from retro_crib.rules.settings import Settings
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


class Flight(NamedTuple):
    """A card on its way, face down if it is None, with its top left corner in pixels."""

    card: Card | None
    x: float
    y: float


def named(cards: Iterable[Card]) -> str:
    return " ".join(RANKS[card.rank - 1] + SIGNS[card.suit] for card in cards)


def _short(card: Card) -> str:
    return RANKS[card.rank - 1].replace("10", "⑩") + SIGNS[card.suit]


def ink(page: Page, card: Card) -> int:
    return _INKS[page.four_colours][card.suit]


def baize(page: Page, box: Box, settings: Settings) -> None:
    page.fill(box, TABLES[settings.table], art.glyph(f"shade-{settings.shading}"))


def contrast(settings: Settings) -> int:
    """A colour that stands out on this table."""
    return YELLOW if settings.table in ("purple", "brown") else BLACK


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
    glyphs = page.glyphs
    for cell, edge, kept in _ring(box):
        glyphs[cell] = (glyphs[cell] | edge) & kept
    page.fill(box, WHITE, 0)


def overlap(page: Page, box: Box) -> None:
    """Clear the left edge of a card that is to lie on another."""
    page.fill(Box(box.x - 1, box.y, 1, box.height), page.colours[(box.y - 1) * COLUMNS + box.x], 0)


def card(page: Page, box: Box, shown: Card | None) -> None:
    """A card of 2 x 1, 3 x 3 or 3 x 4 cells; face down if it is None."""
    blank(page, box)
    if shown is None:
        page.fill(box, PURPLE, art.glyph("back"))
        page.read_as(box.x, box.y, "##")
        return
    colour, rank = ink(page, shown), RANKS[shown.rank - 1]
    if box.height == 1:
        page.write(box.x, box.y, _short(shown), colour)
        return
    page.picture(box.x, box.y, f"rank-{rank}", colour)
    page.put(box.x, box.y + 2, art.glyph(SIGNS[shown.suit]), colour)
    if shown.rank >= JACK and box.height == 4:
        page.picture(box.x + 1, box.y + 1, f"face-{rank}", colour)
        page.put(box.x + 2, box.y, art.glyph(SIGNS[shown.suit]), colour)
    else:
        page.picture(box.x + 1, box.bottom - 2, f"pip-{SUITS[shown.suit]}", colour)
        if shown.rank >= JACK:
            page.picture(box.x + 1, box.y, f"hat-{rank}", colour)
    page.read_as(box.x, box.y, _short(shown))


def spelled(page: Page, x: int, y: int, cards: Iterable[Card], lit: int | None = None) -> None:
    """Cards as text in their suits' colours, or white on the colour `lit`. Each takes three cells."""
    for index, each in enumerate(cards):
        page.write(x + 3 * index, y, _short(each), ink(page, each) if lit is None else lit, reverse=lit is not None)


def die(page: Page, x: int, y: int, face: int) -> None:
    blank(page, Box(x, y, 2, 2))
    page.picture(x, y, f"die-{face}", BLACK)
    page.read_as(x, y, f"d{face}")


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
