"""Telling the second half of a double click, or of a bounced key, from a press that was meant."""

from math import dist
from typing import NamedTuple

from retro_crib.controls.actions import Action, Click

# A second press counts as part of the first for this many seconds. A double click is slower than a bounced key.
DOUBLE_CLICK = 0.5
DOUBLE_PRESS = 0.3
_SAME_PLACE = 8  # A double click moves the pointer by fewer pixels than this.


class Press(NamedTuple):
    action: Action
    target: object  # It is equal for two presses if they would act on the same thing.
    pointer: tuple[float, float]
    time: float


def is_stray(press: Press, last: Press | None) -> bool:
    """Return whether a press is a quick repeat of the last, and would act on something else than that one did.

    A quick repeat on the same control, such as +1 or Next, is taken to be meant.
    """
    if last is None or press.action != last.action or press.target == last.target:
        return False
    if isinstance(press.action, Click):
        return press.time - last.time < DOUBLE_CLICK and dist(press.pointer, last.pointer) < _SAME_PLACE
    return press.time - last.time < DOUBLE_PRESS
