"""A deal as one seat sees it at the table.

A screen is given these and never a `Deal`, so it cannot show a hidden card, even by mistake. Pairs are by seat.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from retro_crib.rules.cards import Card, Cards
from retro_crib.rules.events import Event
from retro_crib.rules.grid_lines import Grid, gains, score_line
from retro_crib.rules.moves import Move
from retro_crib.rules.views import TOSSES, View

Pile = tuple[tuple[int, Card], ...]  # Each card comes with the seat that laid it.
Phase = Literal["toss", "turn", "play", "show", "claim", "over"]


class SeenMove(NamedTuple):
    """A move as one seat sees it. The other seat's toss names no cards, and says only how many they were."""

    seat: int
    move: Move
    face_down: int = 0

    @staticmethod
    def by(viewer: int, seat: int, move: Move) -> "SeenMove":
        if move.verb == "toss" and seat != viewer:
            return SeenMove(seat, Move("toss"), len(move.cards))
        return SeenMove(seat, move)

    @property
    def cards(self) -> tuple[Card | None, ...]:
        """The cards that moved, with None for each one that was face down."""
        return (*self.move.cards, *[None] * self.face_down)


@dataclass(frozen=True, kw_only=True)
class TableView:
    seat: int
    own: View  # What a computer player or the coach would be given in this seat.
    tossed: Cards  # This seat's own cards in the crib.
    dealer: int
    turn: int | None
    start: tuple[int, int]
    scores: tuple[int, int]
    events: tuple[Event, ...]
    held: tuple[int, int]  # How many cards each seat holds.
    tosses: tuple[int, int]  # How many cards each seat has tossed.
    cut: Card | None  # It is None until it has been turned up.
    implied: Move | None  # This seat's next step, if it has no choice.
    last: SeenMove | None
    before: "TableView | None" = field(compare=False, repr=False)

    @property
    def other(self) -> int:
        return 1 - self.seat

    @property
    def pone(self) -> int:
        return 1 - self.dealer

    @property
    def hand(self) -> Cards:
        """The cards that this seat may look at and has not yet played."""
        return self.own.hand

    @property
    def owed(self) -> int:
        """How many more cards this seat may toss."""
        return TOSSES - len(self.tossed)

    @property
    def has_choice(self) -> bool:
        return self.turn == self.seat and self.implied is None

    def moves_backwards(self) -> Iterator[SeenMove]:
        """Yield the deal's moves, from the latest to the first."""
        view: TableView | None = self
        while view and view.last:
            yield view.last
            view = view.before


@dataclass(frozen=True, kw_only=True)
class GridTableView(TableView):
    grid: Grid
    placed: int
    target: int | None
    crib: bool
    look_ahead: bool
    cube: str
    die: int | None  # It is None until it has been rolled.

    def line(self, seat: int, index: int) -> Event:
        return score_line(self.grid, self.die, seat, index)

    def gain(self, card: Card, cell: int) -> tuple[int, int]:
        return gains(self.grid, self.die, card, cell)


@dataclass(frozen=True, kw_only=True)
class ClassicTableView(TableView):
    """Its fields mean what those of `ClassicDeal` do."""

    target: int
    lurch: tuple[int, int]
    manual: bool
    phase: Phase
    piles: tuple[Pile, ...]
    pile: Cards
    gone: int | None
    shown: int
    count: Event | None
    due: Event | None
    hops: tuple[int, ...]
    pegged: int
    asks_claim: bool
    claim: Move | None  # What Done Pegging would claim, while this seat has points due.
