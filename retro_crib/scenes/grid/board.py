"""The grid game's board: the cards, and tabs in each seat's colour on its lines."""

from collections.abc import Sequence
from functools import cache

from retro_crib.c64 import art
from retro_crib.c64.palette import BLACK, PURPLE, RED, WHITE, YELLOW
from retro_crib.c64.screen import Box
from retro_crib.players.advice import Option
from retro_crib.rules.cards import Card
from retro_crib.rules.deal import Event
from retro_crib.rules.moves import SIDE
from retro_crib.rules.settings import Settings
from retro_crib.scenes.pieces import cards
from retro_crib.scenes.ui.page import Page

BOARD = Box(1, 2, 21, 21)
_SHADES = ("shade-25", "shade-50", "shade-75", "shade-100")  # from the best cells to the worst
_LEAST_SPREAD = 2.0  # points; cells that are closer than this do not take all the shades


@cache
def cell_box(cell: int) -> Box:
    row, column = divmod(cell, SIDE)
    return Box(BOARD.x + 1 + 4 * column, BOARD.y + 1 + 4 * row, 3, 3)


def cell_name(cell: int) -> str:
    return f"row {cell // SIDE + 1}, column {cell % SIDE + 1}"


@cache
def score_box(seat: int, index: int) -> Box:
    cell = cell_box(index * (1 if seat else SIDE))
    return Box(cell.x, BOARD.bottom, 3, 1) if seat else Box(BOARD.right, cell.y, 2, 3)


def draw_grid(page: Page, grid: Sequence[Card | None], settings: Settings) -> None:
    page.fill(BOARD.grown(1)._replace(width=BOARD.width + 3), BLACK)
    page.fill(BOARD, cards.TABLES[settings.table])
    for cell, card in enumerate(grid):
        box = cell_box(cell)
        if card:
            cards.card(page, box, card)
        else:
            page.picture(box.x, box.y, "slot", cards.TABLES[settings.table])
            page.read_as(box.x, box.y, "--")


def draw_tabs(page: Page, seat: int, index: int, colour: int, score: Event | None, *, doubled: bool, lit: bool) -> None:
    """A line's number at one end, and at the other its score, or an arrow until there is one."""
    box, colour = score_box(seat, index), PURPLE if lit else colour
    near = box._replace(y=BOARD.y - 1) if seat else box._replace(x=BOARD.x - 1, width=1)
    page.fill(near, colour)
    page.fill(box, colour)
    if seat:
        page.label(near.x, near.y, "×2" if doubled and score else f" {index + 1}", colour)
        if score:
            page.label(box.x, box.y, f"{score.points:2}{'◄' if lit else ''}", colour)
        else:
            page.label(box.x, box.y, "×2" if doubled else " ▲", colour)
    else:
        page.label(near.x, near.y + 1, str(index + 1), colour)
        page.label(box.x, box.y + 1, f"{score.points:2}" if score else "◄", colour)
        page.label(box.x, box.y, "×2" if doubled else "", colour)
        page.label(box.x + 1, box.y + 2, "▲" if lit and score else "", colour)


def draw_worths(page: Page, options: list[Option], card: Card, settings: Settings) -> None:
    """Shade each empty cell by what this card loses there, and star the best move."""
    colour = cards.TABLES[settings.table]
    cells = [option for option in options if option.move.verb == "place" and option.move.cards == (card,)]
    spread = max(_LEAST_SPREAD, *(option.loss for option in cells), 0)
    for option in cells:
        box = cell_box(option.move.cell)
        page.fill(box, colour, art.glyph(_SHADES[round(option.loss / spread * (len(_SHADES) - 1))]))
        if option is options[0]:
            star(page, option.move.cell)
        else:
            page.label(box.x, box.y + 1, f"{option.loss:.1f}" if option.loss < 9.95 else "10+", BLACK)


def star(page: Page, cell: int) -> None:
    box = cell_box(cell)
    page.fill(box, WHITE, 0)
    page.write(box.x + 1, box.y + 1, "★", PURPLE)


def frame(page: Page, cell: int, colour: int, shape: str = "cursor-3") -> None:
    page.ring(shape, cell_box(cell), colour)


def mark_last(page: Page, cell: int, settings: Settings) -> None:
    frame(page, cell, YELLOW if settings.table in ("red", "purple", "brown") else RED, "corners")
    page.read_as(cell_box(cell).x + 2, cell_box(cell).y, "*")
