"""Playing cards.

A card's face is whole cells. Its white edge reaches into the cells at its sides and above it, and its shadow lies in
the row below. So no cell needs a third colour, as long as a card has a free cell all round it. Two may share that cell.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from retro_crib.c64 import art, lettering, stamps
from retro_crib.c64.art import Picture
from retro_crib.c64.font import face
from retro_crib.c64.geometry import Box, Rect
from retro_crib.c64.palette import BLACK, BLUE, GREEN, GREY, LIGHT_GREEN, LIGHT_GREY, RED, WHITE
from retro_crib.rules.cards import JACK, RANKS, SUITS, Card
from retro_crib.scenes.ui import theme
from retro_crib.scenes.ui.page import Page

SIGNS = "♣♦♥♠"
PLAIN = WHITE
LIT = theme.FOCUS
UNUSABLE = LIGHT_GREY

_SIDE = 3  # The white edge at each side, in pixels.
_SHADOW = 2
_TWO_COLOURS = (BLACK, RED, RED, BLACK)
_FOUR_COLOURS = (GREEN, BLUE, RED, BLACK)
_TEXT_INKS = {BLACK: theme.TEXT, RED: theme.WARNING, GREEN: LIGHT_GREEN, BLUE: theme.VALUE}


class Size(NamedTuple):
    name: str
    columns: int
    rows: int
    lip: int  # The white edge above the face, in pixels.

    def at(self, column: int, row: int) -> Box:
        """Return the cells of the face of a card that lies here."""
        return Box(column, row, self.columns, self.rows)

    def area(self, column: int, row: int) -> Rect:
        """Return the whole of a card that lies here, with its edge."""
        return Rect(8 * column - _SIDE, 8 * row - self.lip, 8 * self.columns + 2 * _SIDE, 8 * self.rows + self.lip)


LARGE = Size("large", 4, 5, 3)
MEDIUM = Size("medium", 3, 3, 5)  # These fit a grid with a pitch of four cells.
SMALL = Size("small", 2, 3, 3)
TINY = Size("tiny", 2, 2, 3)


class Laid(NamedTuple):
    """A card in its place. None is a card that is face down."""

    card: Card | None
    column: int
    row: int
    paper: int = PLAIN


def named(cards: Iterable[Card]) -> str:
    return " ".join(RANKS[card.rank - 1] + SIGNS[card.suit] for card in cards)


def short_name(card: Card) -> str:
    """Name a card in two letters."""
    return RANKS[card.rank - 1].replace("10", "⑩") + SIGNS[card.suit]


def ink(page: Page, card: Card) -> int:
    return (_FOUR_COLOURS if page.four_colours else _TWO_COLOURS)[card.suit]


def _blank(size: Size) -> Picture:
    return ("." * 8 * size.columns,) * 8 * size.rows


@cache
def _face(size: Size, card: Card) -> Picture:
    pictures = art.pictures()
    rank = RANKS[card.rank - 1]
    suit = SUITS[card.suit]
    sign = lettering.plain(face(), SIGNS[card.suit])
    is_court = card.rank >= JACK
    if size is TINY:
        parts = [(lettering.plain(face(), short_name(card)[0]), 0, 0)]
        parts += [(sign, 0, 7), (pictures[f"court-small-{rank}"], 8, 0)] if is_court else [(sign, 8, 6)]
    else:
        parts = [(pictures[f"rank-{rank}"], 0, 0), (sign, 0, 14)]
    if size is LARGE and is_court:
        parts += [(pictures[f"court-large-{rank}"], 8, 0), (sign, 24, 32)]
    elif size is LARGE:
        parts.append((pictures[f"big-pip-{suit}"], 10, 15))
    elif size is MEDIUM and is_court:
        parts.append((pictures[f"court-medium-{rank}"], 8, 0))
    elif size is MEDIUM:
        parts.append((pictures[f"pip-{suit}"], 8, 6))
    elif size is SMALL and is_court:
        parts.append((pictures[f"court-small-{rank}"], 8, 0))
    picture = _blank(size)
    for part, x, y in parts:
        picture = stamps.overlaid(picture, part, x, y)
    return picture


@cache
def _back(size: Size) -> Picture:
    """A lattice inside a plain band. The lowest row of cells holds the white edge, and so has no lattice."""
    width = 8 * size.columns
    height = 8 * size.rows

    def mark(x: int, y: int) -> str:
        if y >= height - _SIDE:
            return "."
        if y >= height - 8 or min(x, width - 1 - x) < 2 or y < 2:
            is_stitch = y == height - 6 and 2 <= x < width - 2 and x % 4 in (1, 2)
            return "." if is_stitch else "6"
        across = min(x % 8, 7 - x % 8)
        down = min((y + 3) % 8, 7 - (y + 3) % 8)
        return "e" if across + down in (3, 6) else "6"

    return tuple("".join(mark(x, y) for x in range(width)) for y in range(height))


@cache
def _backing(size: Size, under: Box, is_lined: bool) -> Picture:
    """Return what clears a card's free cells where they lie on another card, whose face is `under` from this one's.

    It begins one cell above the face and one to the left. The dots take the lower card's paper.
    """
    area = size.area(1, 1).grown(1)
    line = stamps.overlaid(
        _blank(size._replace(columns=size.columns + 2, rows=size.rows + 2)),
        stamps.rounded(area.width, area.height, 4),
        area.x,
        area.y,
    )
    covered = under.moved(1, 1).rect

    def mark(x: int, y: int) -> str:
        if not covered.holds(x, y):
            return "-"
        return line[y][x] if is_lined else "."

    return tuple("".join(mark(x, y) for x in range(len(line[0]))) for y in range(len(line)))


def card(page: Page, size: Size, laid: Laid, under: Laid | None = None) -> None:
    """Draw a card, over the edge of another if `under` is given."""
    x = 8 * laid.column
    y = 8 * laid.row
    if under:
        below = size.at(under.column - laid.column, under.row - laid.row)
        page.paint(x - 8, y - 8, _backing(size, below, under.paper == laid.paper), GREY, under.paper)
    page.rect(size.area(laid.column, laid.row), laid.paper, 3)
    page.rect(Rect(x, y + 8 * size.rows, 8 * size.columns, _SHADOW), theme.SHADOW)
    if laid.card is None:
        page.paint(x, y, _back(size), paper=laid.paper)
        page.read_as(x, y, "##")
    else:
        page.paint(x, y, _face(size, laid.card), ink(page, laid.card), laid.paper)
        page.read_as(x, y, short_name(laid.card))


def fan(page: Page, size: Size, cards: Sequence[Laid]) -> None:
    """Draw cards from left to right. One that is nearer than a free cell to the last lies over it."""
    before = None
    for laid in cards:
        overlaps = before is not None and laid.column - before.column <= size.columns
        card(page, size, laid, before if overlaps else None)
        before = laid


def row(page: Page, size: Size, top: int, cards: Sequence[Card], middle: int = 20) -> None:
    """Draw cards side by side, with their faces from this row, round this column."""
    pitch = size.columns + 1
    left = middle - (pitch * len(cards) - 1) // 2
    fan(page, size, [Laid(each, left + pitch * index, top) for index, each in enumerate(cards)])


def slot(page: Page, size: Size, column: int, row: int, colour: int) -> None:
    """Mark an empty place."""
    page.outline(size.at(column, row).rect, colour, 3)
    page.read_as(8 * column, 8 * row, "--")


def spelled(page: Page, x: int, y: int, cards: Iterable[Card], colour: int | None = None) -> None:
    """Write cards as text, three cells apart, in one colour or else in light ones for their suits."""
    for index, each in enumerate(cards):
        page.write(x + 24 * index, y, short_name(each), _TEXT_INKS[ink(page, each)] if colour is None else colour)
