"""Playing cards.

A card's face is whole cells. Its white edge reaches into the cells at its sides and above it, and its shadow lies in
the row below. So no cell needs a third colour, as long as a card has a free cell all round it. Two may share that cell.
"""

from collections.abc import Collection, Iterable, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from retro_crib.c64 import art, lettering, stamps
from retro_crib.c64.art import Picture
from retro_crib.c64.font import face
from retro_crib.c64.geometry import COLUMNS, Box, Rect
from retro_crib.c64.palette import BLACK, BLUE, DARK_GREY, GREEN, LIGHT_BLUE, LIGHT_GREEN, LIGHT_GREY, RED, WHITE
from retro_crib.rules.cards import JACK, RANKS, SUITS, Card
from retro_crib.scenes.pieces import card_edges
from retro_crib.scenes.pieces.card_edges import SIDE, Blank, Cell
from retro_crib.scenes.ui import theme
from retro_crib.scenes.ui.page import Page

SIGNS = "♣♦♥♠"
PLAIN = WHITE
LIT = theme.FOCUS
UNUSABLE = LIGHT_GREY

_NOTHING = ("-" * 8,) * 8
_TWO_COLOURS = (BLACK, RED, RED, BLACK)
_FOUR_COLOURS = (GREEN, BLUE, RED, BLACK)
_TEXT_INKS = {BLACK: theme.TEXT, RED: theme.WARNING, GREEN: LIGHT_GREEN, BLUE: theme.VALUE}


class Size(NamedTuple):
    name: str
    columns: int
    rows: int
    lip: int  # The white edge above the face, in pixels.
    shadow: int = 2  # The shadow under it is this many pixels high.

    def at(self, column: int, row: int) -> Box:
        """Return the cells of the face of a card that lies here."""
        return Box(column, row, self.columns, self.rows)

    def area(self, column: int, row: int) -> Rect:
        """Return the whole of a card that lies here, with its edge."""
        return Rect(8 * column - SIDE, 8 * row - self.lip, 8 * self.columns + 2 * SIDE, 8 * self.rows + self.lip)


LARGE = Size("large", 4, 5, 3)
BACK = Size("back", 4, 5, 0)  # It is a large card that lies face down, and needs no free cell above it.
MEDIUM = Size("medium", 3, 3, 5)  # These fit a grid with a pitch of four cells.
FLAT = MEDIUM._replace(shadow=0)
SMALL = Size("small", 2, 3, 3)
TINY = Size("tiny", 2, 2, 3)


class Laid(NamedTuple):
    """A card in its place. None is a card that is face down."""

    card: Card | None
    column: int
    row: int
    paper: int = PLAIN


class Flight(NamedTuple):
    """A card on its way, with its top left corner at this pixel. None is a card that is face down."""

    card: Card | None
    x: float
    y: float


def named(cards: Iterable[Card]) -> str:
    return " ".join(RANKS[card.rank - 1] + SIGNS[card.suit] for card in cards)


def short_name(card: Card) -> str:
    """Name a card in two letters."""
    return RANKS[card.rank - 1].replace("10", "⑩") + SIGNS[card.suit]


def _ink(card: Card, four_colours: bool) -> int:
    return (_FOUR_COLOURS if four_colours else _TWO_COLOURS)[card.suit]


def ink(page: Page, card: Card) -> int:
    return _ink(card, page.four_colours)


def _blank(size: Size) -> Picture:
    return ("." * 8 * size.columns,) * 8 * size.rows


@cache
def _face(size: Size, card: Card, columns: int) -> Picture:
    """Return a face of which only so many columns are in view. A pip that would be cut is left out, or made smaller."""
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
        court = pictures[f"court-large-{rank}"]
        # Where only one column of the picture would show, it is the one with the face.
        left = 8 if columns == 2 else 0
        parts.append((tuple(row[left : left + 8 * max(columns - 1, 0)] for row in court), 8, 0))
    elif size is LARGE and columns == size.columns:
        parts.append((pictures[f"big-pip-{suit}"], 10, 15))
    elif size is LARGE and columns > 1:
        parts.append((pictures[f"pip-{suit}"], 8 * (columns - 2), 22))
    elif size in (MEDIUM, FLAT) and is_court:
        parts.append((pictures[f"court-medium-{rank}"], 8, 0))
    elif size in (MEDIUM, FLAT) and columns == size.columns:
        parts.append((pictures[f"pip-{suit}"], 8, 6))
    elif size is SMALL and is_court:
        parts.append((pictures[f"court-small-{rank}"], 8, 0))
    picture = _blank(size)
    for part, x, y in parts:
        picture = stamps.overlaid(picture, part, x, y)
    return picture


@cache
def _back(size: Size) -> Picture:
    """Return a back, which is a lattice in a plain band. Its lowest row of cells has the white edge and no lattice."""
    large = art.pictures()["back-large"]
    if size is BACK:
        return large
    if size is LARGE:
        # This one has its white edge in the cells above it.
        return (large[size.lip],) * size.lip + large[size.lip :]
    width = 8 * size.columns
    height = 8 * size.rows
    panel = Rect(2, 2, width - 4, height - 10)

    def mark(x: int, y: int) -> str:
        if y >= height - SIDE:
            return "."
        is_frame = panel.holds(x, y) and not panel.grown(-1).holds(x, y)
        is_lattice = panel.holds(x, y) and (x // 2 + y // 2) % 2 == 0
        colour = LIGHT_BLUE if is_frame or is_lattice else BLUE
        return f"{colour:x}"

    return tuple("".join(mark(x, y) for x in range(width)) for y in range(height))


@lru_cache(maxsize=256)
def _cut_up(picture: Picture, ink: int, paper: int) -> dict[Cell, Picture]:
    """Return the cells of a face, with their colours fixed."""
    rows = [row.replace(".", f"{paper:x}") for row in stamps.coloured(picture, ink)]
    return {
        (x // 8, y // 8): tuple(row[x : x + 8] for row in rows[y : y + 8])
        for x in range(0, len(rows[0]), 8)
        for y in range(0, len(rows), 8)
    }


def _printed(size: Size, laid: Laid, hidden: Collection[Cell], four_colours: bool) -> dict[Cell, Picture]:
    """Return the cells of a card's face or back, but for those that another card reaches into."""
    if laid.card is None:
        cells = _cut_up(_back(size), BLUE, laid.paper)
    else:
        hidden_columns = [x for x in range(size.columns) if (laid.column + x, laid.row + size.rows // 2) in hidden]
        picture = _face(size, laid.card, min(hidden_columns, default=size.columns))
        ink = _ink(laid.card, four_colours)
        if ink == GREEN and laid.paper == UNUSABLE:
            # These two colours are of one brightness.
            ink = DARK_GREY
        cells = _cut_up(picture, ink, laid.paper)
    placed = {(laid.column + x, laid.row + y): cell for (x, y), cell in cells.items()}
    return {place: cell for place, cell in placed.items() if place not in hidden}


def _blank_of(size: Size, laid: Laid) -> Blank:
    # Smaller cards lie in close rows, where the cells under their corners have no colour to spare for a shadow.
    inset = 1 if size in (LARGE, BACK) else SIDE
    return Blank(size.area(laid.column, laid.row), laid.paper, size.shadow, inset)


def _cells(size: Size, cards: tuple[Laid, ...], four_colours: bool) -> dict[Cell, Picture]:
    blanks = [_blank_of(size, laid) for laid in cards]
    cells = card_edges.cell_pictures(blanks)
    hidden: set[Cell] = set()
    for laid, blank in zip(reversed(cards), reversed(blanks), strict=True):
        cells.update(_printed(size, laid, hidden, four_colours))
        hidden.update(card_edges.parts(blank))
    return cells


@lru_cache(maxsize=256)
def _picture(size: Size, cards: tuple[Laid, ...], four_colours: bool, only_last: bool) -> tuple[int, int, Picture]:
    """Return one picture of all the cards, after the column and the row where it begins."""
    cells = _cells(size, cards, four_colours)
    if only_last:
        cells = {cell: cells[cell] for cell in card_edges.parts(_blank_of(size, cards[-1]))}
    columns = range(min(x for x, _ in cells), max(x for x, _ in cells) + 1)
    rows = range(min(y for _, y in cells), max(y for _, y in cells) + 1)
    lines: list[str] = []
    for y in rows:
        lines += map("".join, zip(*(cells.get((x, y), _NOTHING) for x in columns), strict=True))
    return columns[0], rows[0], tuple(lines)


def _paint(page: Page, size: Size, cards: Sequence[Laid], *, only_last: bool) -> None:
    # The picture is made for a card at the origin, so that one serves wherever the cards lie.
    last = cards[-1]
    moved = tuple(laid._replace(column=laid.column - last.column, row=laid.row - last.row) for laid in cards)
    column, row, picture = _picture(size, moved, page.four_colours, only_last)
    page.paint(8 * (last.column + column), 8 * (last.row + row), picture)
    for laid in [last] if only_last else cards:
        page.read_as(8 * laid.column, 8 * laid.row, short_name(laid.card) if laid.card else "##")


def card(page: Page, size: Size, laid: Laid, under: Laid | None = None) -> None:
    """Draw a card, over the edge of another if `under` is given."""
    _paint(page, size, [under, laid] if under else [laid], only_last=True)


def fan(page: Page, size: Size, cards: Sequence[Laid]) -> None:
    """Draw cards from left to right. One that is nearer than a free cell to the last lies over it."""
    if cards:
        _paint(page, size, cards, only_last=False)


def row(page: Page, size: Size, top: int, cards: Sequence[Card], middle: int = COLUMNS // 2) -> None:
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
