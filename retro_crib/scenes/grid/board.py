"""The board of +CRIB+: the cards, and a tab for each line in its owner's colour."""

from collections.abc import Sequence
from functools import cache

from retro_crib.c64 import lettering
from retro_crib.c64.geometry import Box
from retro_crib.c64.palette import BLACK, PURPLE, RED, YELLOW
from retro_crib.rules.cards import Card
from retro_crib.rules.moves import SIDE, Move
from retro_crib.rules.settings import Settings
from retro_crib.scenes.context.seats import Seats
from retro_crib.scenes.pieces import old_cards as cards
from retro_crib.scenes.ui.page import Page

BOARD = Box(0, 1, 21, 21)
DIE = Box(22, 21, 2, 2)
GridLine = tuple[int, int]  # A seat, and which of its lines.


@cache
def cell_box(cell: int) -> Box:
    row, column = divmod(cell, SIDE)
    return Box(BOARD.x + 1 + 4 * column, BOARD.y + 1 + 4 * row, 3, 3)


def cell_name(cell: int) -> str:
    return f"row {cell // SIDE + 1}, column {cell % SIDE + 1}"


@cache
def tab_box(seat: int, index: int) -> Box:
    cell = cell_box(index if seat else index * SIDE)
    return Box(cell.x, BOARD.bottom, 3, 1) if seat else Box(BOARD.right, cell.y, 3, 3)


def _line_box(seat: int, index: int) -> Box:
    first = cell_box(index if seat else index * SIDE).grown(1)
    return first._replace(height=BOARD.height) if seat else first._replace(width=BOARD.width)


def draw_grid(page: Page, grid: Sequence[Card | None], settings: Settings, lit: GridLine | None) -> None:
    cards.baize(page, BOARD, settings)
    if lit:
        page.old_fill(_line_box(*lit), YELLOW)
    for index in range(SIDE):
        number = str(index + 1)  # as on a chessboard: the rows' at the left, and the columns' below
        figure, left = lettering.figures("tiny", number), Box(BOARD.x, cell_box(index * SIDE).y + 1)
        page.old_lettered(left, tuple(f"{row}.." for row in figure), number, page.old_colour_at(left.x, left.y))
        page.old_lettered(Box(cell_box(index).x + 1, BOARD.bottom + 1), figure, number, BLACK)
    for cell, card in enumerate(grid):
        box = cell_box(cell)
        if card:
            cards.card(page, box, card)
        else:
            cards.slot(page, box, page.old_colour_at(box.x, box.y))


def draw_tab(page: Page, line: GridLine, colour: int, points: int | None, *, doubled: bool) -> None:
    """What a line scores, or an arrow that points along it."""
    box, in_columns = tab_box(*line), line[0] == 1
    text = ("▲" if in_columns else "◄") if points is None else str(points)
    page.old_fill(box, colour)
    page.old_lettered(Box(box.x, box.y + box.height // 2, box.width), lettering.plain(page.font, text), text, colour)
    if doubled:
        mark = Box(box.x, box.bottom if in_columns else box.y, box.width)
        page.old_lettered(mark, lettering.plain(page.font, "×2"), "×2", PURPLE)


def draw_gain(page: Page, seats: Seats, cell: int, gains: tuple[int, int]) -> None:
    """What the card would add, pointing to its row's tab and to its column's."""
    box = cell_box(cell)
    for seat, (y, arrow) in enumerate(((box.y, "►"), (box.bottom - 1, "▼"))):
        page.old_label(box.x, y, f"+{gains[seat]}{arrow}"[: box.width], seats[seat].colour)


def draw_name(page: Page, cell: int, card: Card) -> None:
    """Of the card that would lie here."""
    box, name = cell_box(cell), cards.named([card])
    page.old_lettered(
        Box(box.x, box.y + 1, box.width), lettering.plain(page.font, name), name, page.old_colour_at(box.x, box.y + 1)
    )


def badge(page: Page, cell: int, text: str, colour: int = PURPLE) -> None:
    box = cell_box(cell)
    page.old_fill(box, colour)
    page.old_label(box.x, box.y + 1, text, colour, box.width, "^")


def frame(page: Page, cell: int, colour: int, shape: str = "cursor-3") -> None:
    page.old_ring(shape, cell_box(cell), colour)


def draw_tried(page: Page, move: Move, settings: Settings) -> None:
    """The card of a move that the coach speaks of, where it would lie."""
    if move.verb == "place":
        cards.card(page, cell_box(move.cell), move.cards[0])
        frame(page, move.cell, cards.contrast(settings))


def mark_last(page: Page, cell: int, settings: Settings) -> None:
    dark = settings.table in ("red", "purple", "brown")
    frame(page, cell, YELLOW if dark else BLACK if settings.table == "grey" else RED, "corners")
    page.old_read_as(cell_box(cell).x + 2, cell_box(cell).y, "*")
