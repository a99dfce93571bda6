"""What one seat knows, and the choices that this leaves it. Pairs of scores are (mine, theirs)."""

from dataclasses import dataclass
from itertools import combinations
from typing import ClassVar

from retro_crib.rules.cards import Card, Cards
from retro_crib.rules.counting import playable
from retro_crib.rules.moves import GO, SIDE, Move

TOSSES = 2  # by each seat
CENTRE = 12
ROW_CELLS = tuple(tuple(range(row * SIDE, (row + 1) * SIDE)) for row in range(SIDE))
COLUMN_CELLS = tuple(zip(*ROW_CELLS, strict=True))


def _tosses(hand: Cards, tossed: Cards) -> list[Move]:
    return [Move("toss", cards) for cards in combinations(hand, TOSSES - len(tossed))]


@dataclass(frozen=True, kw_only=True)
class GridView:
    game: ClassVar[str] = "grid"

    rows: bool  # whether the rows are mine
    dealer: bool
    hand: Cards  # the card turned up, or with look-ahead all that I hold
    grid: tuple[Card | None, ...]
    target: int | None = None
    scores: tuple[int, int] = (0, 0)  # before this deal
    crib: bool = False
    tossed: Cards = ()
    their_tosses: int = 0
    look_ahead: bool = False
    cube: str = "off"
    die: int | None = None

    def moves(self) -> list[Move]:
        if self.grid[CENTRE] is None:
            return _tosses(self.hand, self.tossed) if len(self.tossed) < TOSSES else []
        empty = [cell for cell, card in enumerate(self.grid) if card is None]
        moves = [Move("place", (card,), cell) for card in self.hand for cell in empty]
        if self.crib and len(self.tossed) < TOSSES:
            moves += [Move("toss", (card,)) for card in self.hand]
        return moves


@dataclass(frozen=True, kw_only=True)
class ClassicView:
    game: ClassVar[str] = "classic"

    dealer: bool
    hand: Cards  # not yet played
    scores: tuple[int, int] = (0, 0)
    target: int = 121
    lurch: tuple[int, int] = (91, 61)
    tossed: Cards = ()
    cut: Card | None = None
    piles: tuple[tuple[tuple[bool, Card], ...], ...] = ()  # each count so far, as (mine, card); the last is open

    @property
    def pile(self) -> Cards:
        return tuple(card for _, card in self.piles[-1]) if self.piles else ()

    def moves(self) -> list[Move]:
        if self.cut is None:
            return _tosses(self.hand, self.tossed) if len(self.tossed) < TOSSES else []
        return [Move("play", (card,)) for card in playable(self.hand, self.pile)] or [GO]


View = GridView | ClassicView
