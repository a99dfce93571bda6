"""Draws the grid of +CRIB+: the cloth, the cards, and the marks on them."""

from collections.abc import Sequence
from typing import NamedTuple

from retro_crib.c64 import art, font, lettering
from retro_crib.c64.geometry import Box
from retro_crib.c64.palette import BLACK, BROWN, LIGHT_GREY, ORANGE, PURPLE, WHITE
from retro_crib.rules.cards import RANKS, Card
from retro_crib.rules.moves import SIDE
from retro_crib.rules.settings import Settings
from retro_crib.scenes.grid.layout import CLOTH, GRID, GridLine, cell_box, line_cells
from retro_crib.scenes.pieces import cards, felt
from retro_crib.scenes.ui import theme
from retro_crib.scenes.ui.page import Page

ADVICE = PURPLE  # The colour of whatever the coach marks.
_PLACES = ("1st", "2nd", "3rd")
_SHIMMER = (BLACK, BROWN, ORANGE)  # Each of these shows against both a white card and a yellow one.
_SHADED = bytes(LIGHT_GREY if colour == WHITE else colour for colour in range(16))


class Preview(NamedTuple):
    """A card where it would lie."""

    card: Card
    cell: int


def cell_name(cell: int) -> str:
    return f"row {cell // SIDE + 1}, column {cell % SIDE + 1}"


def draw_cloth(page: Page, settings: Settings) -> None:
    felt.baize(page, CLOTH, settings)


def draw_cards(
    page: Page, grid: Sequence[Card | None], settings: Settings, preview: Preview | None, *, is_numbered: bool
) -> None:
    for cell, card in enumerate(grid):
        if card:
            draw_card(page, cell, card)
        elif preview and cell == preview.cell:
            _draw_preview(page, preview)
        else:
            _draw_slot(page, cell, felt.cloth(settings), is_numbered=is_numbered)


def _draw_preview(page: Page, preview: Preview) -> None:
    """Draw a label in the empty cell, which cannot be taken for a card that has been laid."""
    box = cell_box(preview.cell)
    x, y, _, _ = box.rect
    card = preview.card
    ink = cards.ink(page, card)
    page.fill(box, cards.LIT)
    page.paint(x + 3, y, art.pictures()[f"rank-{RANKS[card.rank - 1]}"], ink)
    page.paint(x + 13, y + 4, lettering.plain(font.face(), cards.SIGNS[card.suit]), ink)
    page.paint(x + 2, y + 16, lettering.figures("print", "HERE"), BLACK)
    page.read_as(x, y, cards.short_name(card))


def draw_card(page: Page, cell: int, card: Card | None) -> None:
    """Draw a card in a cell. It casts no shadow, since the gap under it has no colour to spare."""
    box = cell_box(cell)
    cards.card(page, cards.FLAT, cards.Laid(card, box.x, box.y))


def _draw_slot(page: Page, cell: int, cloth: felt.Cloth, *, is_numbered: bool) -> None:
    """Mark an empty cell, and print the two figures that name it if they are wanted."""
    box = cell_box(cell)
    page.fill(box, cloth.colour)
    cards.slot(page, cards.MEDIUM, box.x, box.y, cloth.marking)
    if not is_numbered:
        return
    pictures = art.pictures()
    row, column = divmod(cell, SIDE)
    x, y = box.rect.middle
    page.paint(x - 7, y - 3, pictures[f"cell-{row + 1}"], cloth.marking)
    page.paint(x - 2, y - 2, pictures["cell-comma"], cloth.marking)
    page.paint(x + 3, y - 3, pictures[f"cell-{column + 1}"], cloth.marking)
    page.read_as(box.rect.x, y - 4, f"{row + 1},{column + 1}")


def light_line(page: Page, line: GridLine, grid: Sequence[Card | None], *, is_numbered: bool) -> None:
    """Lay a line's cards on a bright lane, and shade the rest. A numbered line shows the key for each empty cell."""
    cells = line_cells(line)
    first = cell_box(cells[0])
    last = cell_box(cells[-1])
    page.recolour(GRID, _SHADED)
    lane = Box(first.x, first.y, last.right - first.x, last.bottom - first.y).grown(1)
    page.fill(lane, theme.FOCUS)
    for number, cell in enumerate(cells, 1):
        box = cell_box(cell)
        if grid[cell]:
            draw_card(page, cell, grid[cell])
        else:
            cards.slot(page, cards.MEDIUM, box.x, box.y, theme.TEXT_IN_FOCUS)
            if is_numbered:
                page.figure(box.rect.middle[0], box.rect.y + 5, number, theme.TEXT_IN_FOCUS, "^")


def _ring(page: Page, cell: int, shape: str, colour: int) -> None:
    face = cell_box(cell).rect
    page.sprite(shape, face.x - 6, face.y - 8, colour, double=True)


def draw_cursor(page: Page, cell: int) -> None:
    """Draw open corners round a cell, and a yellow edge. Both are sprites, since the cells there have two colours."""
    face = cell_box(cell).rect
    _ring(page, cell, "card-corners", _SHIMMER[page.bounce()])
    page.sprite("card-edge", face.x - 4, face.y - 6, theme.FOCUS, double=True)


def mark_last(page: Page, cell: int, colour: int) -> None:
    _ring(page, cell, "card-ring", colour)
    face = cell_box(cell).rect
    page.read_as(face.x + 16, face.y, "*")


def label_card(page: Page, cell: int, picture: art.Picture, text: str, colour: int) -> None:
    """Stick a label on the foot of a card, clear of its rank and its suit."""
    box = cell_box(cell)
    label = Box(box.x + 1, box.bottom - 1, 2, 1)
    page.fill(label, colour)
    x, y = label.rect.middle
    page.paint(x - len(picture[0]) // 2, y - (len(picture) + 1) // 2, picture)
    page.read_as(label.rect.x, label.rect.y, text)


def label_place(page: Page, cell: int, place: int) -> None:
    """Say how the hint ranks the cell that a card is previewed in. The best place is 0."""
    box = cell_box(cell)
    page.fill(box._replace(y=box.bottom - 1, height=1), cards.LIT)
    label_card(page, cell, art.pictures()[f"place-{place + 1}"], _PLACES[place], ADVICE)


def draw_advice(page: Page, cell: int, place: int | None) -> None:
    """Put a star in an empty cell, with its place in the hint if it has one."""
    box = cell_box(cell)
    face = box.rect
    page.fill(box, ADVICE)
    page.outline(face, theme.TEXT)
    page.write(face.x + 8, face.y + (8 if place is None else 4), "★")
    if place is not None:
        page.paint(face.x + 5, face.y + 15, art.pictures()[f"place-{place + 1}"])
        page.read_as(face.x, face.y + 16, _PLACES[place])


def draw_tried(page: Page, cell: int, card: Card, settings: Settings) -> None:
    """Lay the card of a move that the coach speaks of in an empty cell, under the cursor."""
    page.fill(cell_box(cell), felt.cloth(settings).colour)
    draw_card(page, cell, card)
    draw_cursor(page, cell)
