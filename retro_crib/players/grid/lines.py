"""What the ten lines are worth, on many boards at once."""

from typing import NamedTuple

import numpy as np

from retro_crib.players.grid.boards import Boards
from retro_crib.players.grid.tables import EMPTY, MEAN, NO_RANKS, NO_SUITS, POINTS, Array, knobs_for, states, tables
from retro_crib.rules.moves import SIDE
from retro_crib.rules.views import CENTRE, COLUMN_CELLS, ROW_CELLS

LINE_CELLS = np.array(ROW_CELLS + COLUMN_CELLS)  # [line, place]
MIDDLE_LINES = (SIDE // 2, SIDE + SIDE // 2)  # the two that pass through the cut
SIGNS = np.repeat(np.array([1, -1], np.float32), SIDE)  # [line]: rows count for the seat to move, and columns against


class Lines(NamedTuple):
    """The lines of some boards, with the rows before the columns. The first three arrays include any doubling."""

    points: Array  # [line, board]: made so far
    means: Array  # [line, board]: the points when it is filled at random from the unseen cards
    gains: Array  # [line, board, card]: what that card would add to the mean
    missing: Array  # [line, board]: how many cells are empty
    rank_states: Array  # [line, board]
    rank_facts: Array  # [line, board, fact]
    suit_facts: Array  # [line, board, fact]
    card_odds: Array  # [board, card]: the chance that it comes next

    @staticmethod
    def of(boards: Boards) -> "Lines":
        table = tables()
        weights = boards.line_weights.T
        cards = boards.grids.T[LINE_CELLS.T]  # [place, line, board]
        rank_states = states(cards, NO_RANKS)
        suit_states = states(cards, NO_SUITS)
        missing = (cards == EMPTY).sum(0)
        card_odds = boards.unseen / boards.unseen.sum(1, keepdims=True, dtype=np.float32)
        rank_facts = table.facts.take(rank_states, 0)
        suit_facts = table.facts.take(suit_states, 0)
        gains = table.gains.take(rank_states, 0) + table.gains.take(suit_states, 0)

        knobs = np.zeros_like(weights)
        jacks = knobs_for(boards.grids[:, CENTRE])
        for line in MIDDLE_LINES:
            knobs[line] = (cards[:, line] == jacks).any(0)
            gains[line, np.arange(len(jacks)), jacks] += (jacks >= 0) & (missing[line] > 0)

        # The tables suppose that any card outside the line may come. Each missing card drifts from that by the
        # mean gain of those really left: exactly so for the last card of a line, and to first order before.
        drift = np.einsum("lbc,bc->lb", gains, card_odds)
        gains -= drift[..., None]
        gains *= weights[..., None]
        points = rank_facts[..., POINTS] + suit_facts[..., POINTS] + knobs
        means = rank_facts[..., MEAN] + suit_facts[..., MEAN] + knobs + missing.astype(np.float32) * drift
        return Lines(points * weights, means * weights, gains, missing, rank_states, rank_facts, suit_facts, card_odds)

    def cell_gains(self, cells: Array) -> Array:
        """Return [cell, board, card]: what the card in that cell would gain its row, less its column.

        `cells` is [board, cell].
        """
        each_board = np.arange(len(cells))
        gains: Array = self.gains[cells.T // SIDE, each_board] - self.gains[SIDE + cells.T % SIDE, each_board]
        return gains
