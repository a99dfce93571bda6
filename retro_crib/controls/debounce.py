"""Switches into actions: one step for a push, repeats, held fire, and nothing from bounce or autofire.

Time comes from outside. Each class has a `deadline`, at which its `tick` must be called.
"""

from collections.abc import Callable
from math import inf

from retro_crib.controls.actions import Action, Command, Step
from retro_crib.controls.reports import REST, Direction

BOUNCE = 0.02  # contacts have settled after this many seconds
ROLL = 0.12  # a direction that was only brushed must last this long to count
PAUSE = 0.4  # before a held direction repeats
REPEAT = 0.12
HOLD = 0.6  # fire, held for the menu
AUTOFIRE = 0.12  # a finger leaves a longer gap between presses than autofire does

Emit = Callable[[Action], None]


def _common(a: Direction, b: Direction) -> Direction:
    """The part that two directions share, such as up, of up-left and up-right."""
    return (a[0] if a[0] == b[0] else 0), (a[1] if a[1] == b[1] else 0)


class Lever:
    """Directions into steps. The switch that closes first owns the push, so brushing a neighbour does nothing."""

    def __init__(self, emit: Emit) -> None:
        self._emit = emit
        self._held = self._push = REST
        self._touched: set[Direction] = set()
        self._released_at = -inf
        self._repeat_at = self.deadline = inf

    def move(self, direction: Direction, now: float) -> None:
        before, self._held = self._held, direction
        if direction == before:
            return
        if direction == REST:
            self._released_at, self.deadline = now, inf
            return
        if before == REST and now - self._released_at >= BOUNCE:
            self._step(direction, now + PAUSE)
        elif _common(self._push, direction) != REST:
            self._touched.add(direction)
            self.deadline = self._repeat_at
        elif self._is_slip(before, direction):
            self.deadline = now + ROLL
        else:
            self._step(direction, now + PAUSE)

    def tick(self, now: float) -> None:
        if now >= self.deadline:
            kept = _common(self._push, self._held)
            if kept == REST:
                self._step(self._held, now + PAUSE)
            else:
                self._step(kept, now + REPEAT)

    def hush(self) -> None:
        """Make no more of the present push."""
        self._repeat_at = self.deadline = inf

    def _is_slip(self, before: Direction, direction: Direction) -> bool:
        sprang_back = before == REST and direction == (-self._push[0], -self._push[1])
        return sprang_back or any(_common(touched, direction) != REST for touched in self._touched)

    def _step(self, direction: Direction, repeat_at: float) -> None:
        self._push, self._touched = direction, {self._held}
        self._repeat_at = self.deadline = repeat_at
        self._emit(Step(*direction))


class Trigger:
    """A fire button: FIRE when a short press ends, MENU during a long one, and one of them at most for a burst."""

    def __init__(self, emit: Emit) -> None:
        self._emit = emit
        self._down = False
        self._began: float | None = None  # None once the press has had its effect
        self._released_at = -inf
        self.deadline = inf

    def press(self, down: bool, now: float) -> None:
        self.tick(now)
        if down == self._down:
            return
        self._down = down
        if not down:
            self._released_at = now
        elif now - self._released_at >= AUTOFIRE:
            self._began = now
        if self._began is None:
            return
        if down:
            self.deadline = self._began + HOLD
        elif now - self._began < BOUNCE:  # so early a release may be the bounce at the start of a hold
            self.deadline = now + BOUNCE
        else:
            self.deadline = now
        self.tick(now)

    def tick(self, now: float) -> None:
        if now >= self.deadline:
            self._began, self.deadline = None, inf
            self._emit(Command.MENU if self._down else Command.FIRE)

    def hush(self, now: float) -> None:
        """Make nothing of the present press, or of its bounce."""
        self._began, self._released_at, self.deadline = None, now, inf


class Stick:
    """A lever and a trigger. A muted stick keeps track of its switches, so that unmuting it presses nothing."""

    def __init__(self, emit: Emit) -> None:
        self._emit = emit
        self._muted = False
        self._lever, self._trigger = Lever(self._pass_on), Trigger(self._pass_on)

    @property
    def deadline(self) -> float:
        return min(self._lever.deadline, self._trigger.deadline)

    def set(self, direction: Direction, fire: bool, now: float, muted: bool = False) -> None:
        self._muted = muted
        self._lever.move(direction, now)
        self._trigger.press(fire, now)
        if muted:
            self.hush(now)

    def tick(self, now: float) -> None:
        self._lever.tick(now)
        self._trigger.tick(now)

    def hush(self, now: float) -> None:
        self._lever.hush()
        self._trigger.hush(now)

    def _pass_on(self, action: Action) -> None:
        if not self._muted:
            self._emit(action)


class Switch:
    """A mouse button. An edge counts at once; what follows within the bounce counts only if it lasts."""

    def __init__(self, changed: Callable[[bool], None]) -> None:
        self._changed = changed
        self._contact = self.down = False
        self._steady_at = -inf

    @property
    def deadline(self) -> float:
        return inf if self._contact == self.down else self._steady_at

    def press(self, down: bool, now: float) -> None:
        self.tick(now)
        if down == self._contact:
            return
        self._contact = down
        self.tick(now)
        self._steady_at = now + BOUNCE

    def tick(self, now: float) -> None:
        if now >= self.deadline:
            self.settle()

    def settle(self) -> None:
        """Believe the contact as it is."""
        self._steady_at = -inf
        if self._contact != self.down:
            self.down = self._contact
            self._changed(self.down)
