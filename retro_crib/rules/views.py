"""What one seat knows, and the choices that this leaves it. Pairs of scores are (mine, theirs)."""

from dataclasses import dataclass, field
from itertools import combinations
from typing import ClassVar

from retro_crib.rules.cards import Card, Cards
from retro_crib.rules.counting import playable
from retro_crib.rules.moves import GO, SIDE, Move
from retro_crib.rules.stakes import OPEN_STAKES, Stakes

TOSSES = 2  # Each seat tosses this many cards to the crib.
CENTRE = 12
ROW_CELLS = tuple(tuple(range(row * SIDE, (row + 1) * SIDE)) for row in range(SIDE))
COLUMN_CELLS = tuple(zip(*ROW_CELLS, strict=True))


def _tosses(hand: Cards, tossed: Cards) -> list[Move]:
    """List the ways to toss all the cards that are still owed."""
    owed = TOSSES - len(tossed)
    if owed <= 0:
        return []
    return [Move("toss", cards) for cards in combinations(hand, owed)]


@dataclass(frozen=True, kw_only=True)
class GridView:
    game: ClassVar[str] = "grid"

    rows: bool  # It is true if the rows are mine.
    dealer: bool
    hand: Cards  # This is the card turned up, or with look-ahead all that I hold.
    grid: tuple[Card | None, ...]
    target: int | None = None
    scores: tuple[int, int] = (0, 0)  # These are the scores before this deal.
    crib: bool = False
    tossed: Cards = ()
    their_tosses: int = 0
    look_ahead: bool = False
    cube: str = "off"
    die: int | None = None

    def moves(self) -> list[Move]:
        if self.grid[CENTRE] is None:
            return _tosses(self.hand, self.tossed)
        empty = [cell for cell, card in enumerate(self.grid) if card is None]
        moves = [Move("place", (card,), cell) for card in self.hand for cell in empty]
        if self.crib and len(self.tossed) < TOSSES:
            moves += [Move("toss", (card,)) for card in self.hand]
        return moves


@dataclass(frozen=True, kw_only=True)
class ClassicView:
    game: ClassVar[str] = "classic"

    dealer: bool
    hand: Cards  # These cards have not been played yet.
    scores: tuple[int, int] = (0, 0)
    target: int = 121
    lurch: tuple[int, int] = (91, 61)
    # This is what the game is worth to me. Beginner seeds its choices with the repr, so that leaves it out.
    stakes: Stakes = field(default=OPEN_STAKES, repr=False)
    tossed: Cards = ()
    cut: Card | None = None
    # The last pile is the open one. Each card comes with whether it was mine.
    piles: tuple[tuple[tuple[bool, Card], ...], ...] = ()

    @property
    def pile(self) -> Cards:
        return tuple(card for _, card in self.piles[-1]) if self.piles else ()

    def moves(self) -> list[Move]:
        if self.cut is None:
            return _tosses(self.hand, self.tossed)
        return [Move("play", (card,)) for card in playable(self.hand, self.pile)] or [GO]


View = GridView | ClassicView
