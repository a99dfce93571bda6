"""Finding sticks on Linux. Asking a device what it is can take a while, so a thread does that."""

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
RESCAN = 0.5  # seconds
FORBIDDEN = "No permission to use the joystick at {}. Join the group 'input' and log in again."


def _udev_calls_it_a_stick(path: str) -> bool:
    """Keyboards are always forbidden, and that is no fault."""
    links = glob(f"{FOLDER}/by-*/*-event-joystick")
    return any(os.path.basename(os.readlink(link)) == os.path.basename(path) for link in links)


class LinuxFinder:
    def __init__(self, wake: Callable[[], None]) -> None:
        self.ready = False
        self._wake = wake
        self._found: SimpleQueue[EventDevice] = SimpleQueue()
        self._open: list[EventDevice] = []
        self._in_use: set[str] = set()
        self._others: dict[str, tuple[int, int]] = {}  # nodes that are no stick, until they are replaced
        self.faults: list[str] = []
        self._closing = Event()
        Thread(target=self._search, name="usb sticks", daemon=True).start()

    def devices(self) -> "list[EventDevice]":
        for device in [device for device in self._open if not device.is_open or device.path not in self._in_use]:
            device.close()
            self._open.remove(device)
            self._in_use.discard(device.path)
        while not self._found.empty():
            device = self._found.get()
            if device.try_open(self._wake):
                self._open.append(device)
            else:
                self._in_use.discard(device.path)
        return list(self._open)

    def close(self) -> None:
        self._closing.set()
        while self._open:
            self._open.pop().close()

    def _search(self) -> None:
        while not self._closing.is_set():
            nodes = sorted(glob(f"{FOLDER}/event*"), key=lambda path: (len(path), path))
            missing = self._in_use.copy().difference(nodes)
            self._in_use -= missing
            faults = [fault for path in nodes if path not in self._in_use and (fault := self._examine(path))]
            news = missing or faults != self.faults or not self._found.empty() or not self.ready
            self.faults, self.ready = faults, True
            if news:
                self._wake()
            self._closing.wait(RESCAN)

    def _examine(self, path: str) -> str:
        """Hand the node over if it is a stick, or say why it cannot be used."""
        try:
            status = os.stat(path)
            identity = status.st_ino, status.st_ctime_ns
            if self._others.get(path) == identity:
                return ""
            if not os.access(path, os.R_OK | os.W_OK):
                if _udev_calls_it_a_stick(path):
                    return FORBIDDEN.format(label(path))
                self._others[path] = identity
                return ""
            from retro_crib.controls.usb.evdev import EventDevice

            device = EventDevice(path)
        except OSError:
            return ""
        except (ImportError, AttributeError):  # pyglet.input loads X11 and OpenGL even with no window
            return "USB joysticks cannot be read without the X11 and OpenGL libraries. Install libx11 and libgl."
        except Exception:  # a node that pyglet cannot make sense of must not end the search
            return ""
        if device.is_stick:
            self._in_use.add(path)
            self._found.put(device)
        else:
            self._others[path] = identity
        return ""
