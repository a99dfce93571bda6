"""Keeps the list of USB sticks that are plugged in. pyglet's event loop reads them, on the window's thread."""

import logging
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from retro_crib.controls.reports import label
from retro_crib.controls.usb import macos, windows
from retro_crib.controls.usb.linux import LinuxFinder
from retro_crib.controls.usb.managed import ManagedFinder
from retro_crib.controls.usb.pad import Pad

logger = logging.getLogger(__name__)

FINDERS = {"win32": windows.finder, "darwin": macos.finder}
BROKEN = "USB joysticks cannot be read ({}). The keyboard, the mouse and serial adapters still work."


class Changes(NamedTuple):
    added: list[Pad]
    removed: list[Pad]
    new_faults: list[str]


class Sticks:
    """Follows the sticks as they come and go. It calls `wake` whenever `update` may have something to tell."""

    def __init__(self, wake: Callable[[], None]) -> None:
        self.pads: list[Pad] = []
        self.faults: list[str] = []  # why any other sticks cannot be used
        self.ready = False  # whether the first search is over
        self._wake = wake
        self._finder: LinuxFinder | ManagedFinder | None = None
        self._broken = False
        wake()

    def update(self) -> Changes:
        """Bring the list up to date, and return what has changed since the last call."""
        if self._broken:
            return Changes([], [], [])
        try:
            changes = self._update()
        except Exception as error:  # A fault in pyglet or a driver is no reason to end the game.
            changes = self._give_up(error)
        for pad in changes.removed:
            logger.info("Lost the USB stick %r", pad.name)
        for pad in changes.added:
            logger.info("Found the USB stick %r", pad.name)
        for fault in changes.new_faults:
            logger.warning("%s", fault)
        return changes

    def close(self) -> None:
        if self._finder:
            with suppress(Exception):
                self._finder.close()
            self._finder = None

    def _update(self) -> Changes:
        if self._finder is None:
            make_finder = FINDERS.get(sys.platform, LinuxFinder)
            self._finder = make_finder(self._wake)
        self.ready = self._finder.ready
        devices = self._finder.devices()  # Each is the same object for as long as it stays plugged in.
        known_devices = [pad.device for pad in self.pads]
        added = [Pad(device, self._wake) for device in devices if device not in known_devices]
        removed = [pad for pad in self.pads if pad.device not in devices]
        self.pads = [pad for pad in self.pads if pad not in removed]
        for pad in added:
            pad.name = self._free_name(pad.model)
            self.pads.append(pad)
        known_faults = self.faults
        self.faults = self._finder.faults
        return Changes(added, removed, [fault for fault in self.faults if fault not in known_faults])

    def _free_name(self, model: str) -> str:
        """Return the model's name, with a number after it if another stick has that name."""
        taken = {pad.name for pad in self.pads}
        name = model
        number = 1
        while name in taken:
            number += 1
            name = f"{model} {number}"
        return name

    def _give_up(self, error: Exception) -> Changes:
        removed = self.pads
        self.pads = []
        self.faults = [BROKEN.format(label(repr(error), 60))]
        self.ready = True
        self._broken = True
        self.close()
        return Changes([], removed, self.faults)
