"""Many positions of the grid game at once."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from retro_crib.players.grid.tables import EMPTY, NO_RANKS, Array, knobs_for, states, tables
from retro_crib.rules.grid_lines import CRIB_FACE
from retro_crib.rules.moves import SIDE
from retro_crib.rules.views import CENTRE, COLUMN_CELLS, TOSSES, GridView

TRANSPOSED = np.array(COLUMN_CELLS).ravel()  # [cell]: where it goes when rows and columns change places


class Boards(NamedTuple):
    """Grids with equally many empty cells, each turned so that the seat to move has the rows."""

    grids: Array  # [board, cell]
    unseen: Array  # [board, card]: whether it may still come
    line_weights: Array  # [board, line]: 2 for a doubled line, and otherwise 1
    tosses_left: Array  # [board, 2]: those of the seat to move, and of the other seat
    crib_weights: Array  # [board]: what a point in the crib is worth to the seat to move

    @staticmethod
    def of(view: GridView) -> "Boards":
        """Return the one board that a view shows."""
        grid = np.array([EMPTY if card is None else card for card in view.grid])
        unseen = np.ones(EMPTY + 1, bool)
        unseen[[*grid, *view.hand, *view.tossed]] = False
        line_weights = [2 if view.die == line % SIDE + 1 else 1 for line in range(2 * SIDE)]
        may_toss_in_play = view.crib and not view.look_ahead
        crib_sign = 1 if view.dealer else -1
        return Boards(
            grids=np.array([grid if view.rows else grid[TRANSPOSED]]),
            unseen=np.array([unseen[:EMPTY]]),
            line_weights=np.array([line_weights], np.float32),
            tosses_left=(TOSSES - np.array([[len(view.tossed), view.their_tosses]])) * may_toss_in_play,
            crib_weights=np.array([2 * crib_sign if view.die == CRIB_FACE else crib_sign], np.float32),
        )

    @property
    def empty_cells(self) -> Array:
        """Return [board, empty cell]: where it is in the grid."""
        cells: Array = np.nonzero(self.grids == EMPTY)[1].reshape(len(self.grids), -1)
        return cells

    def take(self, which: Array | slice) -> "Boards":
        return Boards(*(field[which] for field in self))

    def after_placing(self, which: ArrayLike, cards: ArrayLike, cells: ArrayLike) -> "Boards":
        """Return some of these boards, each with a card put in a cell, and turned for the other seat.

        The three arguments are broadcast together, and there is one board for each of their entries.
        """
        which, cards, cells = (part.ravel() for part in np.broadcast_arrays(which, cards, cells))
        copies = self.take(which)
        each = np.arange(len(which))
        copies.grids[each, cells] = cards
        copies.unseen[each, cards] = False
        return copies._replace(
            grids=copies.grids[:, TRANSPOSED],
            tosses_left=copies.tosses_left[:, ::-1],
            crib_weights=-copies.crib_weights,
        )

    def after_tossing(self) -> "Boards":
        """Return these boards once the seat to move has used a toss. It is still that seat's turn."""
        return self._replace(tosses_left=np.maximum(self.tosses_left - [1, 0], 0))

    def toss_gains(self) -> Array:
        """Return [board, card]: what that card in the crib would gain the seat to move, over one drawn at random."""
        cuts = self.grids[:, CENTRE]
        is_knobs = np.arange(EMPTY) == knobs_for(cuts)[:, None]
        gains = tables().gains[states(cuts[None], NO_RANKS)] + is_knobs
        gains -= gains.mean(1, keepdims=True, where=self.unseen)
        weighted: Array = gains * self.crib_weights[:, None]
        return weighted


def placements(view: GridView) -> tuple[Array, Array]:
    """Return the cards, and the cells of `Boards.of(view)`, of the placements in `view.moves()`, in their order."""
    empty = np.array([cell for cell, card in enumerate(view.grid) if card is None])
    cells = empty if view.rows else TRANSPOSED[empty]
    return np.repeat(np.array(view.hand), len(cells)), np.tile(cells, len(view.hand))
