"""Telling the second half of a double click, or of a bounced key, from a press that was meant."""

from math import dist, inf

from retro_crib.controls.actions import Action, Click

# A second press counts as part of the first for this many seconds. A double click is slower than a bounced key.
DOUBLE_CLICK = 0.5
DOUBLE_PRESS = 0.3
_SAME_PLACE = 8  # A double click moves the pointer by fewer pixels than this.


class DoublePressGuard:
    """A quick repeat may do the same thing again, as on +1 or Next. It may not reach whatever has taken its place."""

    def __init__(self) -> None:
        self.forget()

    def forget(self) -> None:
        self._action: Action | None = None
        self._target: object = None
        self._pointer = (0.0, 0.0)
        self._time = -inf

    def lets_through(self, action: Action, target: object, pointer: tuple[float, float], now: float) -> bool:
        """`target` is equal for two presses if and only if they would act on the same thing."""
        if isinstance(action, Click):
            is_quick = now - self._time < DOUBLE_CLICK and dist(pointer, self._pointer) < _SAME_PLACE
        else:
            is_quick = now - self._time < DOUBLE_PRESS
        if is_quick and action == self._action and target != self._target:
            return False
        self._action = action
        self._target = target
        self._pointer = pointer
        self._time = now
        return True
