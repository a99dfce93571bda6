"""The USB sticks that are plugged in. They are read by pyglet's event loop, on the window's thread."""

import sys
from collections.abc import Callable
from itertools import count

from retro_crib.controls.usb import macos, windows
from retro_crib.controls.usb.linux import LinuxFinder
from retro_crib.controls.usb.pad import Pad

FINDERS = {"win32": windows.finder, "darwin": macos.finder}


class Sticks:
    def __init__(self, wake: Callable[[], None]) -> None:
        self.pads: list[Pad] = []
        self.faults: list[str] = []  # why the others cannot be used
        self.ready = False  # whether the first search is over
        self._wake = wake
        self._finder = FINDERS.get(sys.platform, LinuxFinder)(wake)

    def update(self) -> tuple[list[Pad], list[Pad], list[str]]:
        """The sticks that have come, those that have gone, and new faults."""
        self.ready = self._finder.ready
        devices = self._finder.devices()  # each is the same object for as long as it stays plugged in
        gone = [pad for pad in self.pads if pad.device not in devices]
        self.pads = [pad for pad in self.pads if pad not in gone]
        come = [Pad(device, self._wake) for device in devices if all(device is not pad.device for pad in self.pads)]
        for pad in come:
            names = (pad.model if number == 1 else f"{pad.model} {number}" for number in count(1))
            pad.name = next(name for name in names if all(name != other.name for other in self.pads))
            self.pads.append(pad)
        known, self.faults = self.faults, self._finder.faults
        return come, gone, [fault for fault in self.faults if fault not in known]

    def close(self) -> None:
        self._finder.close()
