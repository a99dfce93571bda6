"""The USB sticks that are plugged in. They are read by pyglet's event loop, on the window's thread."""

import sys
from collections.abc import Callable
from contextlib import suppress
from itertools import count

from retro_crib.controls.reports import label
from retro_crib.controls.usb import macos, windows
from retro_crib.controls.usb.linux import LinuxFinder
from retro_crib.controls.usb.managed import ManagedFinder
from retro_crib.controls.usb.pad import Pad

FINDERS = {"win32": windows.finder, "darwin": macos.finder}
BROKEN = "USB joysticks cannot be read ({}). The keyboard, the mouse and serial adapters still work."


class Sticks:
    def __init__(self, wake: Callable[[], None]) -> None:
        self.pads: list[Pad] = []
        self.faults: list[str] = []  # why the others cannot be used
        self.ready = False  # whether the first search is over
        self._wake = wake
        self._finder: LinuxFinder | ManagedFinder | None = None
        self._broken = False
        wake()

    def update(self) -> tuple[list[Pad], list[Pad], list[str]]:
        """The sticks that have come, those that have gone, and new faults."""
        if self._broken:
            return [], [], []
        try:
            return self._update()
        except Exception as error:  # in pyglet or a driver, and no reason to end the game
            gone, self.pads = self.pads, []
            self.faults, self.ready, self._broken = [BROKEN.format(label(repr(error), 60))], True, True
            self.close()
            return [], gone, self.faults

    def _update(self) -> tuple[list[Pad], list[Pad], list[str]]:
        self._finder = self._finder or FINDERS.get(sys.platform, LinuxFinder)(self._wake)
        self.ready = self._finder.ready
        devices = self._finder.devices()  # each is the same object for as long as it stays plugged in
        gone = [pad for pad in self.pads if pad.device not in devices]
        come = [Pad(device, self._wake) for device in devices if all(device is not pad.device for pad in self.pads)]
        self.pads = [pad for pad in self.pads if pad not in gone]
        for pad in come:
            names = (pad.model if number == 1 else f"{pad.model} {number}" for number in count(1))
            pad.name = next(name for name in names if all(name != other.name for other in self.pads))
            self.pads.append(pad)
        known, self.faults = self.faults, self._finder.faults
        return come, gone, [fault for fault in self.faults if fault not in known]

    def close(self) -> None:
        finder, self._finder = self._finder, None
        if finder:
            with suppress(Exception):
                finder.close()
