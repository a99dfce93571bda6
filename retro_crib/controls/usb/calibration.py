"""Calibrating an odd stick: push up, push right, press fire."""

from retro_crib.controls.debounce import AUTOFIRE
from retro_crib.controls.usb.codes import Role
from retro_crib.controls.usb.pad import Bindings, Pad, Signals

OPPOSITE: dict[Role, Role] = {"up": "down", "right": "left"}
OTHER_END = {"+": "-", "-": "+"}
PATIENCE = 20.0  # seconds; someone whose only device is the stick has no other way out


class Calibration:
    """A signal is learned when it is let go, so that one which is stuck, or only tells a mode, never is."""

    def __init__(self, now: float) -> None:
        self.pad: Pad | None = None  # the first to be pushed
        self.bindings: Bindings = {}
        self.deadline = now + PATIENCE
        self._to_learn: list[Role] = ["up", "right", "fire"]
        self._listens_at = now + AUTOFIRE  # the press that began it may still be bouncing
        self._pushed: dict[Pad, Signals] = {}

    @property
    def prompt(self) -> str:
        """What to do next, or nothing when it is over."""
        return self._to_learn[0] if self._to_learn else ""

    def watch(self, pad: Pad, before: Signals, signals: Signals, now: float) -> None:
        if now < self._listens_at or self.pad not in (None, pad):
            return
        pushed = self._pushed.pop(pad, frozenset())
        if pushed <= signals:  # nothing has been let go
            self._pushed[pad] = pushed | (signals - before).difference(self.bindings)
        elif not pushed & signals:  # otherwise the push was sloppy, and is asked for again
            self.pad, self.deadline = pad, now + PATIENCE
            self._learn(min(pushed))

    def _learn(self, signal: str) -> None:
        role = self._to_learn.pop(0)
        self.bindings[signal] = role
        if role not in OPPOSITE:
            return
        axis, end = signal[:-1], signal[-1]
        if end in OTHER_END:
            self.bindings[axis + OTHER_END[end]] = OPPOSITE[role]
        else:  # a button says nothing of its opposite
            self._to_learn.insert(-1, OPPOSITE[role])
