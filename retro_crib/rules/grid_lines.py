"""What the rows and the columns of a grid are worth. Seat 0 has the rows, and seat 1 the columns."""

from retro_crib.rules.cards import Card
from retro_crib.rules.counting import count_line, total
from retro_crib.rules.events import Event
from retro_crib.rules.moves import SIDE
from retro_crib.rules.views import CENTRE, COLUMN_CELLS, ROW_CELLS

Grid = tuple[Card | None, ...]

CRIB_FACE = 6  # The face of the die that doubles the crib.


def with_card(grid: Grid, card: Card, cell: int) -> Grid:
    return (*grid[:cell], card, *grid[cell + 1 :])


def score_line(grid: Grid, die: int | None, seat: int, index: int) -> Event:
    """Count what one of a seat's lines holds so far."""
    cells = COLUMN_CELLS[index] if seat else ROW_CELLS[index]
    cards = tuple([card for cell in cells if (card := grid[cell]) is not None])
    items = count_line(cards, grid[CENTRE])
    points = total(items)
    if die == index + 1:
        points *= 2
    return Event(seat, "column" if seat else "row", points, items, cards, index + 1)


def gains(grid: Grid, die: int | None, card: Card, cell: int) -> tuple[int, int]:
    """Return the points that a card in this cell would add to its row and to its column."""
    after = with_card(grid, card, cell)
    row, column = divmod(cell, SIDE)
    row_gain = score_line(after, die, 0, row).points - score_line(grid, die, 0, row).points
    column_gain = score_line(after, die, 1, column).points - score_line(grid, die, 1, column).points
    return row_gain, column_gain
