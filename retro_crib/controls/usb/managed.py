"""What Windows and macOS share: pyglet keeps a list of devices and tells when it changes.

That list is followed and never rebuilt: a rescan silences the old devices on Windows and leaks an observer on macOS.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

WOULD_NOT_OPEN = "A joystick would not open. Close other programs that use it, and plug it in again."


class ManagedFinder:
    """`as_stick` turns an entry of the manager's list into a pyglet Device, or into None if it is no stick."""

    ready = True

    def __init__(self, wake: Callable[[], None], manager: Any, as_stick: Callable[[Any], Any]) -> None:  # noqa: ANN401
        self._wake, self._manager, self._as_stick = wake, manager, as_stick
        self._open: dict[Any, Any] = {}
        self._faults: dict[Any, str] = {}
        self._manager.push_handlers(on_connect=self._on_change, on_disconnect=self._on_change)
        wake()

    def devices(self) -> list[Any]:
        entries = list(self._manager.devices)
        for entry in [entry for entry in self._open if entry not in entries]:
            self._forget(entry)
        for entry in [entry for entry in entries if entry not in self._open]:
            self._open[entry] = None
            try:
                if device := self._as_stick(entry):
                    device.open()
                    self._open[entry] = device
            except Exception:  # each driver fails in its own way, and the other sticks go on
                self._faults[entry] = WOULD_NOT_OPEN
        return [device for device in self._open.values() if device]

    @property
    def faults(self) -> list[str]:
        return list(self._faults.values())

    def close(self) -> None:
        self._manager.remove_handlers(on_connect=self._on_change, on_disconnect=self._on_change)
        for entry in list(self._open):
            self._forget(entry)

    def _on_change(self, _entry: object) -> None:
        self._wake()

    def _forget(self, entry: object) -> None:
        self._faults.pop(entry, None)
        if device := self._open.pop(entry):
            with suppress(Exception):
                device.close()
