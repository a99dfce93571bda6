"""What moves at the table of +CRIB+: the deal, the die, a card, and the count."""

from collections.abc import Callable
from typing import cast

from retro_crib.c64.geometry import Box
from retro_crib.matches.cursor import Cursor
from retro_crib.rules.events import Event
from retro_crib.rules.table_views import GridTableView, SeenMove
from retro_crib.rules.views import CENTRE, TOSSES
from retro_crib.scenes.grid import layout, words
from retro_crib.scenes.grid.layout import cell_box
from retro_crib.scenes.table.animator import Animator
from retro_crib.scenes.table.status import Status
from retro_crib.scenes.ui.stage import Script

_TUMBLE = (3, 6, 2, 5, 1, 4, 6, 3, 5)  # The faces that a die shows on its way to rest.


def counted_hands(view: GridTableView) -> list[Event]:
    """Return the lines and the crib of a finished deal."""
    return [event for event in view.events if event.kind != "knees"]


class Motion:
    def __init__(self, cursor: Cursor, animator: Animator, status: Status) -> None:
        self._cursor = cursor
        self._animator = animator
        self._status = status
        self.rolling_face: int | None = None
        self.events_counted: int | None = None  # It is set while the full grid is being counted.
        self.counting: Event | None = None  # The line that is being counted now.
        self.seat_laying: int | None = None  # The seat whose card is on its way.

    @property
    def _view(self) -> GridTableView:
        return cast(GridTableView, self._cursor.view)

    def _pile_of(self, seat: int) -> Box:
        view = self._view
        return layout.my_pile(view) if seat == view.seat else layout.THEIR_PILE

    def say(self, text: str, seconds: float) -> Script:
        self._status.message = text
        yield from self._animator.pause(seconds)
        self._status.clear()

    def deal(self) -> Script:
        """A few cards stand for the whole deal."""
        view = self._view
        for seat in (view.pone, view.dealer) * 3:
            self._animator.sound("deal")
            yield from self._animator.fly(None, cell_box(CENTRE), self._pile_of(seat), 0.14)

    def roll(self) -> Script:
        if self._animator.platform.skips_animation:
            return
        for turn, face in enumerate(_TUMBLE):
            self.rolling_face = face
            self._animator.sound("die")
            yield from self._animator.pause(0.05 + 0.015 * turn)
        self.rolling_face = None

    def lay(self, step: SeenMove) -> Script:
        view = self._view
        first_place = view.tosses[step.seat] + (0 if step.seat == view.seat else TOSSES)
        self.seat_laying = step.seat
        for place, card in enumerate(step.cards, first_place):
            in_crib = layout.crib_place(layout.layout_of(view), place)
            end = cell_box(step.move.cell) if step.move.verb == "place" else in_crib
            yield from self._animator.fly(card, self._pile_of(step.seat), end)
        self.seat_laying = None
        self._animator.sound("place")

    def count(self, admire: Callable[[Event], Script]) -> Script:
        view = self._view
        hands = counted_hands(view)
        self.events_counted = len(view.events) - len(hands)
        if view.cube == "post":
            yield from self.roll()
            yield from self.say(words.die(view), 1.8)
        yield from self._animator.pause(0.8)
        for event in hands:
            if event.kind == "crib" and any(view.held):
                self.counting = None
                yield from self.say("The cards left over go to the crib.", 1.6)
            self.events_counted += 1
            self.counting = event
            self._animator.sound("count" if event.points else "place")
            yield from self._animator.pause(1.4 if event.points else 0.7)
            yield from admire(event)
        self.events_counted = None
        self.counting = None
