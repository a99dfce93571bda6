"""How keys and the stick choose a cell: by steps of the focus, or by the numbers of a row and a column."""

from collections.abc import Sequence

from retro_crib.controls.actions import Step
from retro_crib.rules.cards import Card
from retro_crib.rules.moves import SIDE
from retro_crib.rules.views import CENTRE
from retro_crib.scenes.grid.board import cell_name

CELLS = {cell_name(cell): cell for cell in range(SIDE * SIDE)}  # A cell's name is also the id of its control.


def neighbour(cell: int, step: Step) -> int:
    """Return the cell that a step leads to. The grid wraps at its edges."""
    row, column = divmod(cell, SIDE)
    return (row + step.dy) % SIDE * SIDE + (column + step.dx) % SIDE


def nearest_empty(grid: Sequence[Card | None], near: int) -> int:
    def distance(cell: int) -> int:
        return abs(cell // SIDE - near // SIDE) + abs(cell % SIDE - near % SIDE)

    empty = [cell for cell, card in enumerate(grid) if card is None]
    return min(empty, key=distance)


class CellChooser:
    def __init__(self) -> None:
        self.last_cell = CENTRE  # The focus was here when it was last on the grid.
        self.typed_row: int | None = None  # This row's number has been typed, and it waits for a column.
        self.has_typed = False  # A player who chooses cells by their numbers is shown those numbers.

    def type_line(self, line: int) -> int | None:
        """The first digit names a row, and the second a column. Return the cell once both have been typed."""
        row = self.typed_row
        if row is None:
            self.typed_row = line
            self.has_typed = True
            return None
        self.forget_row()
        return row * SIDE + line

    def forget_row(self) -> None:
        self.typed_row = None

    def way_back(self, step: Step, *, keeps_row: bool) -> int:
        """Return the cell that a step sideways leads to, from a button beside the grid."""
        column = SIDE - 1 if step.dx < 0 else 0
        row = self.last_cell // SIDE if keeps_row else SIDE - 1
        return row * SIDE + column
