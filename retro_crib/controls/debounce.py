"""Turns switches into actions: a step for each push, repeats and held fire, but nothing for bounce or autofire.

The caller supplies the time. Each class has a `deadline`, at which its `tick` must be called.
"""

from collections.abc import Callable
from math import inf

from retro_crib.controls.actions import Action, Command, Emit, Step
from retro_crib.controls.reports import REST, Direction

# All of these are in seconds.
BOUNCE = 0.02  # Contacts have settled after this long.
ROLL = 0.12  # A direction that may only have been brushed must last this long to count.
PAUSE = 0.4  # A held direction begins to repeat after this long.
REPEAT = 0.12
HOLD = 0.6  # Holding fire for this long opens the menu.
AUTOFIRE = 0.12  # A finger leaves a longer gap than this between presses, and autofire a shorter one.


def _common(first: Direction, second: Direction) -> Direction:
    """Return the part that two directions share. For up-left and up-right, that is up."""
    x = first[0] if first[0] == second[0] else 0
    y = first[1] if first[1] == second[1] else 0
    return x, y


class Lever:
    """Turns directions into steps. The switch that closes first owns the push, so brushing a neighbour does nothing."""

    def __init__(self, emit: Emit) -> None:
        self.deadline = inf
        self._emit = emit
        self._held = REST
        self._last_step = REST
        self._touched: set[Direction] = set()  # the directions that were held since the last step
        self._released_at = -inf
        self._repeat_at = inf

    def move(self, direction: Direction, now: float) -> None:
        before = self._held
        self._held = direction
        if direction == before:
            return
        if direction == REST:
            self._released_at = now
            self.deadline = inf
        elif before == REST and now - self._released_at >= BOUNCE:
            self._step(direction, now + PAUSE)
        elif _common(self._last_step, direction) != REST:
            # This is still the same push, with a neighbouring switch added or taken away.
            self._touched.add(direction)
            self.deadline = self._repeat_at
        elif self._may_be_slip(before, direction):
            self.deadline = now + ROLL
        else:
            self._step(direction, now + PAUSE)

    def tick(self, now: float) -> None:
        if now < self.deadline:
            return
        still_held = _common(self._last_step, self._held)
        if still_held == REST:
            self._step(self._held, now + PAUSE)
        else:
            self._step(still_held, now + REPEAT)

    def cancel(self) -> None:
        """Take no more steps for the present push."""
        self._repeat_at = inf
        self.deadline = inf

    def _may_be_slip(self, before: Direction, direction: Direction) -> bool:
        """Tell whether the lever may have sprung back past the centre, or slid on to a switch that it had brushed."""
        x, y = self._last_step
        sprang_back = before == REST and direction == (-x, -y)
        was_brushed = any(_common(touched, direction) != REST for touched in self._touched)
        return sprang_back or was_brushed

    def _step(self, direction: Direction, repeat_at: float) -> None:
        self._last_step = direction
        self._touched = {self._held}
        self._repeat_at = repeat_at
        self.deadline = repeat_at
        self._emit(Step(*direction))


class FireButton:
    """Emits FIRE when a short press ends, and MENU during a long one. A burst of autofire counts as one press."""

    def __init__(self, emit: Emit) -> None:
        self.deadline = inf
        self._emit = emit
        self._down = False
        self._pressed_at: float | None = None  # This is None once the press has had its effect.
        self._released_at = -inf

    def press(self, down: bool, now: float) -> None:
        self.tick(now)
        if down == self._down:
            return
        self._down = down
        if not down:
            self._released_at = now
        elif now - self._released_at >= AUTOFIRE:
            self._pressed_at = now
        if self._pressed_at is None:
            return
        if down:
            self.deadline = self._pressed_at + HOLD
        elif now - self._pressed_at < BOUNCE:
            # So early a release may be the bounce at the start of a long press.
            self.deadline = now + BOUNCE
        else:
            self.deadline = now
        self.tick(now)

    def tick(self, now: float) -> None:
        if now >= self.deadline:
            self._pressed_at = None
            self.deadline = inf
            self._emit(Command.MENU if self._down else Command.FIRE)

    def cancel(self, now: float) -> None:
        """Ignore the present press, and its bounce."""
        self._pressed_at = None
        self._released_at = now
        self.deadline = inf


class Stick:
    """Combines a lever and a fire button. A muted stick still follows its switches, so unmuting it presses nothing."""

    def __init__(self, emit: Emit) -> None:
        self._emit = emit
        self._muted = False
        self._lever = Lever(self._emit_unless_muted)
        self._fire = FireButton(self._emit_unless_muted)

    @property
    def deadline(self) -> float:
        return min(self._lever.deadline, self._fire.deadline)

    def set(self, direction: Direction, fire: bool, now: float, muted: bool = False) -> None:
        self._muted = muted
        self._lever.move(direction, now)
        self._fire.press(fire, now)
        if muted:
            self.cancel(now)

    def tick(self, now: float) -> None:
        self._lever.tick(now)
        self._fire.tick(now)

    def cancel(self, now: float) -> None:
        """Emit nothing more for whatever is held."""
        self._lever.cancel()
        self._fire.cancel(now)

    def _emit_unless_muted(self, action: Action) -> None:
        if not self._muted:
            self._emit(action)


class MouseButton:
    """Passes on a press or a release at once. A change that follows within the bounce counts only if it lasts."""

    def __init__(self, on_change: Callable[[bool], None]) -> None:
        self.down = False
        self._on_change = on_change
        self._contact_closed = False
        self._steady_at = -inf

    @property
    def deadline(self) -> float:
        return inf if self._contact_closed == self.down else self._steady_at

    def press(self, down: bool, now: float) -> None:
        self.tick(now)
        if down == self._contact_closed:
            return
        self._contact_closed = down
        self.tick(now)
        self._steady_at = now + BOUNCE

    def tick(self, now: float) -> None:
        if now >= self.deadline:
            self.settle()

    def settle(self) -> None:
        """Accept the contact as it is, without waiting for the bounce to end."""
        self._steady_at = -inf
        if self._contact_closed != self.down:
            self.down = self._contact_closed
            self._on_change(self.down)
