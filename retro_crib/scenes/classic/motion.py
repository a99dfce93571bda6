"""What moves at classic's table: the cut for deal, the cards, the calls and the pegs."""

from typing import cast

from retro_crib.c64.geometry import Box
from retro_crib.matches.cursor import Cursor
from retro_crib.rules.calls import short_calls
from retro_crib.rules.cards import Card
from retro_crib.rules.events import Event
from retro_crib.rules.moves import TURN
from retro_crib.rules.pairs import replace_at
from retro_crib.rules.table_views import ClassicTableView, SeenMove
from retro_crib.scenes.classic import layout
from retro_crib.scenes.classic.pegboard import Pegs, pegs_of
from retro_crib.scenes.context.seats import seats_at
from retro_crib.scenes.table.animator import Animator
from retro_crib.scenes.table.status import Status
from retro_crib.scenes.ui.stage import Script


class Motion:
    def __init__(self, cursor: Cursor, animator: Animator, status: Status) -> None:
        self._cursor = cursor
        self._animator = animator
        self._status = status
        self.lagging_pegs: tuple[Pegs, Pegs] | None = None  # Where the pegs are, while they are behind the score.
        self.events_pegged: int | None = None  # How many of the deal's events they have pegged, at such a time.
        self.phrases_said: int | None = None  # It is set while a hand of the show is being counted aloud.
        self.away: list[Card | None] = []  # The cards that have left a hand and not landed. None is face down.
        self.cuts: dict[int, Card] | None = None  # Each seat's card, during the cut for deal.
        self.dealt = (0, 0)  # How many cards each seat has so far, during the deal.

    @property
    def _view(self) -> ClassicTableView:
        return cast(ClassicTableView, self._cursor.view)

    def _hand_box(self, index: int, cards: int) -> Box:
        return layout.hand_box(index, cards, has_crib=self._view.dealer == self._view.seat)

    def _true_pegs(self, seat: int) -> Pegs:
        return pegs_of(self._cursor.scoreboard, self._view, seat)

    def pegs(self) -> tuple[Pegs, Pegs]:
        return self.lagging_pegs or (self._true_pegs(0), self._true_pegs(1))

    def hold_pegs(self) -> None:
        """Keep the pegs where they are while the score moves on."""
        self.lagging_pegs = self.pegs()
        self.events_pegged = len(self._view.events)

    def release_pegs(self) -> None:
        self.lagging_pegs = None
        self.events_pegged = None

    def cut_for_deal(self) -> Script:
        seats = seats_at(self._cursor)
        cuts = self._cursor.scoreboard.cut_for_deal()
        self.cuts = {}
        for seat in seats.order:
            yield from self._animator.pause(0.6)
            yield from self._animator.fly(cuts[seat], layout.DECK, layout.CUTS[seats.order.index(seat)])
            self._animator.sound("place")
            self.cuts[seat] = cuts[seat]
        # A friend's name may have arrived since the cut began.
        dealer = seats_at(self._cursor)[self._view.dealer]
        self._status.message = f"{dealer.does('deal')} first."
        yield from self._animator.pause(2)
        self.cuts = None
        self._status.clear()

    def deal(self) -> Script:
        view = self._view
        size = self._cursor.settings.hand_size
        for index in range(size):
            for seat in (view.pone, view.dealer):
                place = self._hand_box(index, size) if seat == view.seat else layout.other_box(index, size)
                self._animator.sound("deal")
                yield from self._animator.fly(None, layout.DECK, place, 0.09)
                self.dealt = replace_at(self.dealt, seat, index + 1)
        self.dealt = (0, 0)

    def lay(self, step: SeenMove) -> Script:
        """Move a step's cards from the hand to the crib or to the pile."""
        view = self._view
        hand = sorted(view.hand)
        is_toss = step.move.verb == "toss"
        if is_toss:
            end = layout.CRIBS[0] if view.dealer == view.seat else layout.CRIBS[1].moved(0, 1)
        else:
            end = layout.pile_box(len(view.pile), 0 if step.seat == view.seat else 1)
        for card in step.cards:
            self.away.append(card)
            if card and step.seat == view.seat:
                start = self._hand_box(hand.index(card), len(hand))
            else:
                start = layout.other_box(view.held[step.seat] - len(self.away), view.held[step.seat])
            yield from self._animator.fly(None if is_toss else card, start, end, 0.25)
        self.away = []
        if step.cards or step.move == TURN:
            self._animator.sound("place")

    def speak(self, seat: int, word: str) -> bool:
        """Have the computer's voice say a word, if this is its seat and it has one. Say whether it spoke."""
        voice = self._cursor.settings.voice
        speaks = voice != "none" and seats_at(self._cursor)[seat].is_computer
        if speaks:
            self._animator.sound(f"{voice}/{word}")
        return speaks

    def call(self, seat: int, number: int) -> Script:
        if self.speak(seat, str(number)):
            yield from self._animator.pause(0.5)

    def count_aloud(self, count: Event) -> Script:
        is_quick = self._cursor.settings.quick_peg or self._cursor.taste.brisk
        self.phrases_said = 0
        yield from self._animator.pause(0.5)
        for said in range(1, len(short_calls(count.items)) + 1):
            self.phrases_said = said
            self._animator.sound("count")
            yield from self._animator.pause(0.5 if is_quick else 1)
        self.phrases_said = None
        if count.points:
            yield from self.call(count.seat, count.points)

    def catch_up(self, seat: int) -> None:
        """Put a seat's pegs where its score has them, at once."""
        self.lagging_pegs = replace_at(self.pegs(), seat, self._true_pegs(seat))

    def walk(self, seat: int) -> Script:
        """Walk a seat's back peg to its new score, hole by hole."""
        _, front = self.pegs()[seat]
        _, goal = self._true_pegs(seat)
        holes = range(front + 1, goal + 1)
        if self._cursor.settings.quick_peg or not self._animator.platform.animated:
            holes = holes[-1:]
        for hole in holes:
            self.lagging_pegs = replace_at(self.pegs(), seat, (front, hole))
            self._animator.sound("peg")
            yield from self._animator.pause(0.09)
        self.catch_up(seat)
