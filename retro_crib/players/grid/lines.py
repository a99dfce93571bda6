"""What the ten lines are worth, on many boards at once.

A line is held as two states, one for its ranks and one for its suits, and its worth is the sum of theirs.
tools/train/grid.py builds the states from the plain counter.
"""

from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from retro_crib.rules.cards import DECK, JACK
from retro_crib.rules.grid_lines import CRIB_FACE
from retro_crib.rules.moves import SIDE
from retro_crib.rules.views import CENTRE, COLUMN_CELLS, ROW_CELLS, TOSSES, GridView

Array = NDArray[Any]

EMPTY = len(DECK)  # in place of a card
LINES = np.array(ROW_CELLS + COLUMN_CELLS)
MIDDLE = (SIDE // 2, SIDE + SIDE // 2)  # the two lines through the cut
SIGNS = np.repeat(np.array([1, -1], np.float32), SIDE)  # rows count for the seat to move, and columns against
TRANSPOSED = np.array(COLUMN_CELLS).ravel()
NO_RANKS, NO_SUITS = 0, 1  # the states of an empty line
OPEN_STATES = 2450  # those of lines with a cell to fill, which come before the rest
POINTS, MEAN, VARIANCE, HOPE, FEAR = range(5)  # the columns of `Tables.facts`
FOLDER = Path(__file__).parent


class Tables(NamedTuple):
    after: Array  # [state, card]: the state with that card added
    facts: Array  # [state, fact]
    gains: Array  # [state, card]: what that card adds to the mean


@cache
def tables() -> Tables:
    with np.load(FOLDER / "lines.npz") as file:
        after, facts = file["after"], file["facts"]
    gains = facts[:, MEAN][after[:, :EMPTY]]
    gains -= facts[:, MEAN, None]
    return Tables(after, facts, gains)


def states(cards: Array, start: int) -> Array:
    """The rank or suit states of the hands that lie along the first axis."""
    state = np.full(cards.shape[1:], start)
    for card in cards:
        state = tables().after[state, card]
    return state


def knobs_for(cut: Array) -> Array:
    """The jack of each cut's suit. Where that is the cut itself, -1, which is no card."""
    jack = 4 * (JACK - 1) + cut % 4
    return np.where(jack == cut, -1, jack)


class Boards(NamedTuple):
    """Grids with equally many empty cells, each turned so that the seat to move has the rows."""

    grids: Array  # [board, cell]
    unseen: Array  # [board, card]: whether it may still come
    weights: Array  # [board, line]: 2 for a doubled line, else 1
    tosses: Array  # [board, 2]: how many the seat to move has left, and the other seat
    shares: Array  # [board]: what a point in the crib is to the seat to move

    @staticmethod
    def of(view: GridView) -> "Boards":
        grid = np.array([EMPTY if card is None else card for card in view.grid])
        unseen = np.ones(EMPTY + 1, bool)
        unseen[[*grid, *view.hand, *view.tossed]] = False
        weights = np.array([2 if view.die == line % SIDE + 1 else 1 for line in range(2 * SIDE)], np.float32)
        tosses = (TOSSES - np.array([len(view.tossed), view.their_tosses])) * (view.crib and not view.look_ahead)
        share = np.float32((1 if view.dealer else -1) * (2 if view.die == CRIB_FACE else 1))
        fields = grid if view.rows else grid[TRANSPOSED], unseen[:EMPTY], weights, tosses, share
        return Boards(*(np.array([field]) for field in fields))

    @property
    def cells(self) -> Array:
        """[board, index]: the empty cells."""
        found: Array = np.nonzero(self.grids == EMPTY)[1].reshape(len(self.grids), -1)
        return found

    def take(self, which: Array | slice) -> "Boards":
        return Boards(*(field[which] for field in self))

    def placed(self, which: ArrayLike, cards: ArrayLike, cells: ArrayLike) -> "Boards":
        """Some of these boards, each with a card put in a cell, and turned for the other seat."""
        which, cards, cells = (part.ravel() for part in np.broadcast_arrays(which, cards, cells))
        grids, unseen, weights, tosses, shares = self.take(which)
        each = np.arange(len(grids))
        grids[each, cells] = cards
        unseen[each, cards] = False
        return Boards(grids[:, TRANSPOSED], unseen, weights, tosses[:, ::-1], -shares)

    def tossing(self) -> "Boards":
        """These boards once the seat to move has used a toss."""
        return self._replace(tosses=np.maximum(self.tosses - [1, 0], 0))

    def toss_gains(self) -> Array:
        """[board, card]: what that card in the crib would gain the seat to move, over a card drawn at random."""
        cuts = self.grids[:, CENTRE]
        gains = tables().gains[states(cuts[None], NO_RANKS)] + (np.arange(EMPTY) == knobs_for(cuts)[:, None])
        gains -= gains.mean(1, keepdims=True, where=self.unseen)
        gained: Array = gains * self.shares[:, None]
        return gained


class Lines(NamedTuple):
    """Each array is indexed first by line, rows before columns, and then by board. Doubling is included."""

    points: Array  # made so far
    means: Array  # when filled at random from the unseen cards
    gains: Array  # [line, board, card]: what that card would add to the mean
    missing: Array
    ranks: Array  # the state
    rank_facts: Array
    suit_facts: Array
    odds: Array  # [board, card]: the chance that it comes next

    @staticmethod
    def of(boards: Boards) -> "Lines":
        table, weights = tables(), boards.weights.T
        cards = boards.grids.T[LINES.T]
        ranks, suits = states(cards, NO_RANKS), states(cards, NO_SUITS)
        missing = (cards == EMPTY).sum(0)
        odds = boards.unseen / boards.unseen.sum(1, keepdims=True, dtype=np.float32)
        rank_facts, suit_facts = table.facts.take(ranks, 0), table.facts.take(suits, 0)
        gains = table.gains.take(ranks, 0) + table.gains.take(suits, 0)

        knobs, jack = np.zeros_like(weights), knobs_for(boards.grids[:, CENTRE])
        for line in MIDDLE:
            knobs[line] = (cards[:, line] == jack).any(0)
            gains[line, np.arange(len(jack)), jack] += (jack >= 0) & (missing[line] > 0)

        # The tables suppose that any card outside the line may come. Each missing card drifts from that by the
        # mean gain of those really left: exactly so for the last card of a line, and to first order before.
        drift = np.einsum("lbc,bc->lb", gains, odds)
        gains -= drift[..., None]
        gains *= weights[..., None]
        points = rank_facts[..., POINTS] + suit_facts[..., POINTS] + knobs
        means = rank_facts[..., MEAN] + suit_facts[..., MEAN] + knobs + missing.astype(np.float32) * drift
        return Lines(points * weights, means * weights, gains, missing, ranks, rank_facts, suit_facts, odds)

    def crossed(self, cells: Array) -> Array:
        """[index, board, card]: what a card in each of these cells would gain its row, less its column."""
        each = np.arange(len(cells))
        crossed: Array = self.gains[cells.T // SIDE, each] - self.gains[SIDE + cells.T % SIDE, each]
        return crossed


def placements(view: GridView) -> tuple[Array, Array]:
    """The card and the cell of `Boards.of(view)` for each placement in `view.moves()`, in order."""
    empty = np.array([cell for cell, card in enumerate(view.grid) if card is None])
    cells = empty if view.rows else TRANSPOSED[empty]
    return np.repeat(np.array(view.hand), len(cells)), np.tile(cells, len(view.hand))
