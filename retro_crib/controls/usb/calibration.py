"""Learns an unusual stick by asking the player to push up, push right, and press fire and a second button."""

from retro_crib.controls.debounce import AUTOFIRE
from retro_crib.controls.usb.codes import Role
from retro_crib.controls.usb.pad import Bindings, Pad, Signals

OPPOSITE: dict[Role, Role] = {"up": "down", "right": "left"}
OTHER_END = {"+": "-", "-": "+"}
TIMEOUT_SECONDS = 20.0  # Someone whose only device is the stick has no other way out.


class Calibration:
    """Learns a signal when it is let go, so that a signal which is stuck, or only shows a mode, is never learned."""

    def __init__(self, now: float) -> None:
        self.pad: Pad | None = None  # the first stick to be pushed
        self.bindings: Bindings = {}
        self.deadline = now + TIMEOUT_SECONDS
        self._to_learn: list[Role] = ["up", "right", "fire"]
        self._starts_at = now + AUTOFIRE  # The press that began the calibration may still be bouncing.
        self._pushed: dict[Pad, Signals] = {}

    @property
    def prompt(self) -> str:
        """What the player should do next, or nothing when the calibration is over."""
        return self._to_learn[0] if self._to_learn else ""

    def listens_to(self, pad: Pad) -> bool:
        return self.pad is None or self.pad is pad

    def watch(self, pad: Pad, before: Signals, signals: Signals, now: float) -> None:
        """Follow one change of a stick's signals."""
        if now < self._starts_at or not self.listens_to(pad):
            return
        pushed = self._pushed.pop(pad, frozenset())
        released = pushed - signals
        if not released:
            newly_pushed = {signal for signal in signals - before if self._can_answer(signal)}
            self._pushed[pad] = pushed | newly_pushed
        elif released == pushed:
            self.pad = pad
            self.deadline = now + TIMEOUT_SECONDS
            self._learn(pad, min(pushed))
        # If only a part was let go, the push was sloppy. It is forgotten, and the prompt stays.

    def _can_answer(self, signal: str) -> bool:
        if self.prompt == "back":
            # Adapters declare buttons that the stick on them lacks, so fire answers that there is no other.
            role = self.bindings.get(signal)
            return role == "fire" or (role is None and signal.startswith("button"))
        return signal not in self.bindings

    def _learn(self, pad: Pad, signal: str) -> None:
        role = self._to_learn.pop(0)
        self.bindings.setdefault(signal, role)
        used_buttons = sum(each.startswith("button") for each in self.bindings)
        if role == "fire" and pad.button_count > used_buttons:
            self._to_learn.append("back")
        if role not in OPPOSITE:
            return
        axis = signal[:-1]
        end = signal[-1]
        if end in OTHER_END:
            self.bindings[axis + OTHER_END[end]] = OPPOSITE[role]
        else:
            # A button says nothing about its opposite, so that is asked for too, before fire.
            self._to_learn.insert(-1, OPPOSITE[role])
