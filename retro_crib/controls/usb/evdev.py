"""Makes pyglet's Linux input device safe to read and to unplug."""

import os
from collections.abc import Callable
from struct import Struct

import pyglet

from retro_crib.controls import pyglet_private
from retro_crib.controls.usb.codes import is_stick

pyglet.options["shadow_window"] = False  # Otherwise, importing pyglet.input needs a display.

from pyglet.input import DeviceOpenException  # noqa: E402
from pyglet.input.linux.evdev import EVIOCGID, EvdevDevice  # noqa: E402

# An event has seconds, microseconds, a kind, a code and a value. That is 16 bytes on a 32-bit system, where pyglet
# expects 24.
EVENT = Struct("llHHi")

# These are kinds of event.
KEY = 1
RELATIVE = 2
ABSOLUTE = 3

# Each of these is a kind and a code.
END_OF_PACKET = (0, 0)
OVERRUN = (0, 3)


class EventDevice(EvdevDevice):
    def __init__(self, path: str) -> None:
        # pyglet leaks a descriptor for a node that does not answer, so the node is asked for its ID here first.
        with open(path, "rb", buffering=0) as node:
            EVIOCGID(node.fileno())
        super().__init__(None, path)  # type: ignore[no-untyped-call]
        self.path = path
        self._packet: dict[tuple[int, int], int] = {}

    @property
    def is_stick(self) -> bool:
        return is_stick(self._codes(KEY), self._codes(ABSOLUTE), self._codes(RELATIVE))

    def _codes(self, wanted: int) -> set[int]:
        return {code for kind, code in self.control_map if kind == wanted}

    def try_open(self, on_loss: Callable[[], None]) -> bool:
        """Open the device, and tell whether that worked. `on_loss` is called when it is unplugged."""
        self._on_loss = on_loss
        try:
            self.open()  # type: ignore[no-untyped-call]
            # The kernel tells only of changes from now on, and the stick may have moved since it was found.
            pyglet_private.read_controls_afresh(self)
        except (DeviceOpenException, OSError):
            if self.is_open:
                self.close()
            return False
        return True

    def close(self) -> None:
        super().close()  # type: ignore[no-untyped-call]

    def select(self) -> None:
        """Read the waiting events. pyglet's event loop calls this."""
        if not self.is_open:  # It was closed earlier in the same turn of the event loop.
            return
        try:
            data = os.read(self.fileno(), 64 * EVENT.size)  # type: ignore[no-untyped-call]
            for _, _, kind, code, value in EVENT.iter_unpack(data):
                self._on_event((kind, code), value)
        except BlockingIOError:
            return
        except OSError:
            data = b""
        if not data:
            self.close()
            self._on_loss()

    def _on_event(self, control: tuple[int, int], value: int) -> None:
        if control != END_OF_PACKET:
            self._packet[control] = value
            return
        packet = self._packet
        self._packet = {}
        if OVERRUN in packet:
            pyglet_private.read_controls_afresh(self)
            return
        for control, value in packet.items():
            if control in self.control_map:
                self.control_map[control].value = value
