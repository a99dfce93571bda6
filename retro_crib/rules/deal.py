"""What a deal of either game offers to scenes, players, records and the coach."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, TypeVar

from retro_crib.rules.cards import Cards, spell, without
from retro_crib.rules.errors import Illegal
from retro_crib.rules.events import Event
from retro_crib.rules.house_rules import HouseRules
from retro_crib.rules.moves import Move
from retro_crib.rules.pairs import replace_at
from retro_crib.rules.shuffle import Pack
from retro_crib.rules.stakes import Stakes
from retro_crib.rules.table_views import SeenMove, TableView
from retro_crib.rules.views import TOSSES, View

D = TypeVar("D", bound="Deal")


@dataclass(frozen=True, kw_only=True)
class Deal(ABC):
    """One moment of one deal. It never changes: `play` returns the next moment."""

    pack: Pack
    dealer: int
    hands: tuple[Cards, Cards]  # These cards have been neither played nor tossed.
    start: tuple[int, int] = (0, 0)  # These are the scores before this deal.
    tossed: tuple[Cards, Cards] = ((), ())
    events: tuple[Event, ...] = ()
    before: "Deal | None" = field(default=None, compare=False, repr=False)
    last: tuple[int, Move] | None = field(default=None, compare=False)  # This seat and move led here.

    @property
    def pone(self) -> int:
        return 1 - self.dealer

    @property
    def scores(self) -> tuple[int, int]:
        scores = list(self.start)
        for event in self.events:
            scores[event.seat] += event.points
        return scores[0], scores[1]

    @property
    def running_scores(self) -> tuple[int, int]:
        """The scores, with any points that lie on the table for all to see and have not been counted yet."""
        return self.scores

    @property
    @abstractmethod
    def turn(self) -> int | None:
        """The seat to move, or None when the deal is over. Tosses that both seats owe may come in either order."""

    @property
    @abstractmethod
    def ends_game(self) -> bool: ...

    @property
    @abstractmethod
    def cut_shown(self) -> bool: ...

    @property
    def forced(self) -> Move | None:
        """The next step, if it leaves the seat to move no choice."""
        return None

    @property
    def implied(self) -> Move | None:
        """The step that a record may leave out before a later line."""
        return self.forced

    @property
    def is_personal(self) -> bool:
        """Whether the next step is for the seat on turn to make. Any other step is made by whoever gets there first."""
        return self.turn is not None

    @property
    def is_formality(self) -> bool:
        """Whether the next step has no choice in it, so that it can be made for a player who likes a brisk pace."""
        return self.implied is not None

    @property
    def lurch_marks(self) -> tuple[int, ...]:
        """The scores that a loser must reach to escape each lurch. Most games have none."""
        return ()

    @property
    def lurches(self) -> int:
        """How many lurch marks the lower score is short of."""
        return sum(min(self.scores) < mark for mark in self.lurch_marks)

    @property
    def has_die(self) -> bool:
        return False

    @property
    def crib_unknown(self) -> bool:
        """Whether the crib was due to be counted, and could not be because some of its cards are unknown."""
        return False

    def knows(self, cards: Cards) -> bool:
        """Return whether all these cards are real, and none stands in for a card that the record does not give."""
        unknown = self.pack.unknown
        return not unknown or set(unknown).isdisjoint(cards)

    def held(self, seat: int) -> int:
        """Return how many cards a seat holds, which both seats can see."""
        return len(self.hands[seat])

    def owed(self, seat: int) -> int:
        """Return how many more cards a seat may toss."""
        return TOSSES - len(self.tossed[seat])

    def under(self: D, rules: HouseRules) -> D:
        """Return this deal under changed house rules. Only those that apply at once affect it."""
        return self

    def played_for(self: D, stakes: Stakes) -> D:
        """Return this deal with what its game is worth to seat 0. That matters only in a game that has lurches."""
        return self

    def allows(self, level: int) -> bool:
        """Return whether the computer may play on at this level."""
        return True

    @abstractmethod
    def view(self, seat: int) -> View:
        """Return all that a seat may know, and nothing else."""

    def table_view(self, seat: int) -> TableView:
        """Return all that a screen may show to a seat, of this moment and of those before it."""
        first, *later = self.history()
        view = first._table_view(seat, None)
        for moment in later:
            view = moment._table_view(seat, view)
        return view

    def _table_view(self, seat: int, before: TableView | None) -> TableView:
        """A game whose table needs more than the common fields overrides this."""
        return TableView(**self._table_fields(seat), before=before)

    def _table_fields(self, seat: int) -> dict[str, Any]:
        return {
            "seat": seat,
            "own": self.view(seat),
            "tossed": self.tossed[seat],
            "dealer": self.dealer,
            "turn": self.turn,
            "start": self.start,
            "scores": self.scores,
            "events": self.events,
            "held": (self.held(0), self.held(1)),
            "tosses": (len(self.tossed[0]), len(self.tossed[1])),
            "cut": self.pack.cut if self.cut_shown else None,
            "implied": self.implied if self.turn == seat else None,
            "last": SeenMove.by(seat, *self.last) if self.last else None,
        }

    def moves(self) -> list[Move]:
        """Return the legal moves of the seat to move."""
        if self.turn is None:
            return []
        if self.implied:
            return [self.implied]
        return self.view(self.turn).moves()

    def play(self: D, seat: int, move: Move) -> D:
        """Return the deal after a move. Its `events` end with those that the move caused."""
        after = self._after(seat, move)
        if after is self:
            after = self._with()
        # Nobody else holds the new deal yet, so it is changed in place, which saves a second copy.
        after.__dict__.update(before=self, last=(seat, move))
        return after

    def unscored(self: D) -> D:
        """Return this deal without the points that were scored in it."""
        return self._with(events=())

    def history(self: D) -> Iterator[D]:
        """Return each moment of the deal, from the first to this one."""
        moments: list[D] = []
        moment: D | None = self
        while moment:
            moments.append(moment)
            moment = moment.before  # type: ignore[assignment]  # An earlier moment is always of the same class.
        return reversed(moments)

    @abstractmethod
    def _after(self: D, seat: int, move: Move) -> D:
        """Apply the game's rules to a move, or raise `Illegal`."""

    def _with(self: D, **changes: object) -> D:
        """Return a changed copy. `dataclasses.replace` does the same, but would take half the time of a long replay."""
        new = object.__new__(type(self))
        object.__setattr__(new, "__dict__", self.__dict__ | changes)
        return new

    def _take(self, seat: int, cards: Cards) -> tuple[Cards, Cards]:
        """Return both hands as they are once these cards have left this seat's."""
        for card in cards:
            if card not in self.hands[seat]:
                raise Illegal(f"seat {seat + 1} does not hold {spell([card], self.pack.suited)}")
        return replace_at(self.hands, seat, without(self.hands[seat], cards))

    def _toss(self: D, seat: int, cards: Cards) -> D:
        tossed = self.tossed[seat] + cards
        if len(tossed) > TOSSES:
            raise Illegal(f"seat {seat + 1} may toss only two cards to the crib")
        return self._with(hands=self._take(seat, cards), tossed=replace_at(self.tossed, seat, tossed))

    @property
    def _seat_to_toss(self) -> int | None:
        """A seat that has not tossed both its cards. The pone comes first."""
        for seat in (self.pone, self.dealer):
            if self.owed(seat):
                return seat
        return None
