"""Finds sticks on Windows and macOS, where pyglet keeps a list of devices and tells when it changes.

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
        self._wake = wake
        self._manager = manager
        self._as_stick = as_stick
        self._sticks: dict[Any, Any] = {}  # for each entry that has been seen, its open stick or None
        self._faults: dict[Any, str] = {}
        self._manager.push_handlers(on_connect=self._on_change, on_disconnect=self._on_change)
        wake()

    def devices(self) -> list[Any]:
        """Close the sticks that have gone, open the new ones, and return all that are open."""
        entries = list(self._manager.devices)
        for entry in list(self._sticks):
            if entry not in entries:
                self._forget(entry)
        for entry in entries:
            if entry not in self._sticks:
                self._add(entry)
        return [device for device in self._sticks.values() if device]

    @property
    def faults(self) -> list[str]:
        return list(self._faults.values())

    def close(self) -> None:
        self._manager.remove_handlers(on_connect=self._on_change, on_disconnect=self._on_change)
        for entry in list(self._sticks):
            self._forget(entry)

    def _on_change(self, _entry: object) -> None:
        self._wake()

    def _add(self, entry: object) -> None:
        self._sticks[entry] = None
        try:
            device = self._as_stick(entry)
            if device:
                device.open()
                self._sticks[entry] = device
        except Exception:  # Each driver fails in its own way, and the other sticks must go on working.
            self._faults[entry] = WOULD_NOT_OPEN

    def _forget(self, entry: object) -> None:
        self._faults.pop(entry, None)
        device = self._sticks.pop(entry)
        if device:
            with suppress(Exception):  # The device may be gone already.
                device.close()
