"""Finds sticks on Linux. Asking a device what it is can take a while, so a thread does that."""

import os
from collections.abc import Callable
from glob import glob
from queue import SimpleQueue
from threading import Event, Thread
from typing import TYPE_CHECKING

from retro_crib.controls.reports import label

if TYPE_CHECKING:
    from retro_crib.controls.usb.evdev import EventDevice

FOLDER = "/dev/input"
RESCAN_SECONDS = 0.5
FORBIDDEN = "No permission to use the joystick at {}. Join the group 'input' and log in again."
NO_LIBRARIES = "USB joysticks cannot be read without the X11 and OpenGL libraries. Install libx11 and libgl."


def _udev_calls_it_a_stick(path: str) -> bool:
    links = glob(f"{FOLDER}/by-*/*-event-joystick")
    return any(os.path.basename(os.readlink(link)) == os.path.basename(path) for link in links)


def _event_nodes() -> list[str]:
    """Return the paths of the input devices, with event9 before event10."""
    return sorted(glob(f"{FOLDER}/event*"), key=lambda path: (len(path), path))


class LinuxFinder:
    """Searches for sticks on its own thread, and opens them on the thread that calls `devices`."""

    def __init__(self, wake: Callable[[], None]) -> None:
        self.ready = False  # whether the first search is over
        self.faults: list[str] = []
        self._wake = wake
        self._found: SimpleQueue[EventDevice] = SimpleQueue()
        self._open: list[EventDevice] = []
        self._stick_paths: set[str] = set()
        self._other_nodes: dict[str, tuple[int, int]] = {}  # These are not examined again until they are replaced.
        self._closing = Event()
        Thread(target=self._search, name="usb sticks", daemon=True).start()

    def devices(self) -> "list[EventDevice]":
        """Close the sticks that have gone, open the new ones, and return all that are open."""
        for device in list(self._open):
            if not device.is_open or device.path not in self._stick_paths:
                device.close()
                self._open.remove(device)
                self._stick_paths.discard(device.path)
        while not self._found.empty():
            device = self._found.get()
            if device.try_open(self._wake):
                self._open.append(device)
            else:
                self._stick_paths.discard(device.path)
        return list(self._open)

    def close(self) -> None:
        self._closing.set()
        while self._open:
            self._open.pop().close()

    def _search(self) -> None:
        while not self._closing.is_set():
            self._scan()
            self._closing.wait(RESCAN_SECONDS)

    def _scan(self) -> None:
        nodes = _event_nodes()
        missing = self._stick_paths.copy().difference(nodes)  # The other thread may change the set meanwhile.
        self._stick_paths -= missing
        faults = []
        for path in nodes:
            if path not in self._stick_paths:
                fault = self._examine(path)
                if fault:
                    faults.append(fault)
        has_changed = bool(missing) or faults != self.faults or not self._found.empty() or not self.ready
        self.faults = faults
        self.ready = True
        if has_changed:
            self._wake()

    def _examine(self, path: str) -> str:
        """Hand the node over if it is a stick. Return the reason why it cannot be used, if there is one."""
        try:
            status = os.stat(path)
            identity = (status.st_ino, status.st_ctime_ns)
            if self._other_nodes.get(path) == identity:
                return ""
            if not os.access(path, os.R_OK | os.W_OK):
                # Keyboards are always forbidden, and that is no fault.
                if _udev_calls_it_a_stick(path):
                    return FORBIDDEN.format(label(path))
                self._other_nodes[path] = identity
                return ""
            from retro_crib.controls.usb.evdev import EventDevice

            device = EventDevice(path)
        except (ImportError, AttributeError):  # pyglet.input loads X11 and OpenGL even with no window.
            return NO_LIBRARIES
        except Exception:  # A node that has vanished, or that pyglet cannot make sense of, must not end the search.
            return ""
        if device.is_stick:
            self._stick_paths.add(path)
            self._found.put(device)
        else:
            self._other_nodes[path] = identity
        return ""
