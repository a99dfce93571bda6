"""Turns the reports of USB sticks and the serial adapter into actions, and decides which of them may steer."""

from collections.abc import Callable
from math import inf

from retro_crib.controls.action_queue import ActionQueue
from retro_crib.controls.actions import Emit
from retro_crib.controls.debounce import Stick
from retro_crib.controls.pointer import Pointer
from retro_crib.controls.reports import REST, Report


class Source:
    """Holds the state of one USB stick, or of the serial adapter."""

    def __init__(self, name: str, id: str, emit: Emit) -> None:
        self.name = name  # as the player sees it
        self.id = id  # as `From` gives it
        self.held = Report()
        self.stick = Stick(emit)
        self._emit = emit

    def reset(self, name: str) -> None:
        """Start afresh, for another device in the same place."""
        self.name = name
        self.stick = Stick(self._emit)


class Router:
    """The last stick to press fire is the one in use. The others do not steer, unless two people are playing."""

    def __init__(self, queue: ActionQueue, pointer: Pointer, clock: Callable[[], float], in_hand: str) -> None:
        self.sources: list[Source] = []
        self.in_use: Source | None = None
        self.in_hand = in_hand  # the kind of device that was used last
        self.focused = True
        self.all_steer = False
        self._queue = queue
        self._pointer = pointer
        self._clock = clock

    @property
    def deadline(self) -> float:
        return min((source.stick.deadline for source in self.sources), default=inf)

    def tick(self, now: float) -> None:
        for source in self.sources:
            source.stick.tick(now)

    def add(self, name: str, id: str) -> Source:
        source = Source(name, id, self._queue.emitter(id))
        self.sources.append(source)
        return source

    def remove(self, source: Source, now: float) -> None:
        self.release(source, now)
        self.sources.remove(source)

    def release(self, source: Source, now: float) -> None:
        """Release whatever a lost device held, without that counting as a press of fire."""
        source.stick.cancel(now)
        self.route(source, Report(), now)
        if self.in_use is source:
            self.in_use = None

    def cancel_all(self) -> None:
        """Emit nothing more for whatever the sticks hold."""
        for source in self.sources:
            source.stick.cancel(self._clock())

    def route(self, source: Source, report: Report, now: float, *, muted: bool = False, kind: str = "") -> None:
        """Act on a report. `kind` is "mouse" or "joystick" if the source knows which it is."""
        before = source.held
        source.held = report
        muted = muted or not self.focused
        if not muted:
            if "fire" in report.buttons - before.buttons:
                self._put_in_use(source)
            self._update_in_hand(before, report, kind)
            self._pointer.move_by(report.dx, report.dy)
            for button in sorted(report.buttons ^ before.buttons):
                self._pointer.press(button, button in report.buttons, now)
        may_steer = self.all_steer or self.in_use in (None, source)
        source.stick.set(report.direction, "fire" in report.buttons, now, muted=muted or not may_steer)

    def _put_in_use(self, source: Source) -> None:
        if self.in_use is source:
            return
        self.in_use = source
        if self.all_steer:
            return
        for other in self.sources:
            if other is not source:
                other.stick.cancel(self._clock())

    def _update_in_hand(self, before: Report, report: Report, kind: str) -> None:
        newly_pressed = report.buttons - before.buttons
        newly_pushed = report.direction not in (REST, before.direction)
        if newly_pushed or "fire" in newly_pressed:
            self.in_hand = "joystick"
        elif report.dx or report.dy or "left" in newly_pressed:
            self.in_hand = "mouse"
        elif "right" in newly_pressed and kind:
            # Some sticks have a right button too, so that alone does not show a mouse.
            self.in_hand = kind
