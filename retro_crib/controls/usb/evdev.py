"""pyglet's Linux input device, made safe to read and to unplug."""

from collections.abc import Callable

import pyglet

pyglet.options["shadow_window"] = False  # or importing pyglet.input needs a display

from pyglet.input import DeviceOpenException  # noqa: E402
from pyglet.input.linux.evdev import EVIOCGID, EvdevDevice, InputEvent  # noqa: E402

KEY, ABSOLUTE = 1, 3
STICK_BUTTONS = {*range(0x120, 0x140), *range(0x2C0, 0x2E8)}
PLAIN_BUTTONS = set(range(0x100, 0x10A))
PEN_OR_FINGER = {0x140, 0x145, 0x14A, 0x14B}


class EventDevice(EvdevDevice):
    def __init__(self, path: str) -> None:
        with open(path, "rb", buffering=0) as node:  # pyglet leaks a descriptor for a node that does not answer
            EVIOCGID(node.fileno())
        super().__init__(None, path)  # type: ignore[no-untyped-call]
        self.path = path

    @property
    def is_stick(self) -> bool:
        keys = {code for kind, code in self.control_map if kind == KEY}
        has_axes = any(kind == ABSOLUTE for kind, _ in self.control_map)
        return bool(keys & STICK_BUTTONS or (has_axes and keys & PLAIN_BUTTONS)) and not keys & PEN_OR_FINGER

    def try_open(self, on_loss: Callable[[], None]) -> bool:
        self._on_loss = on_loss
        try:
            self.open()  # type: ignore[no-untyped-call]
        except DeviceOpenException:
            return False
        return True

    def close(self) -> None:
        super().close()  # type: ignore[no-untyped-call]

    def select(self) -> None:
        if not self.is_open:  # closed earlier in the same turn of the event loop
            return
        try:
            super().select()  # type: ignore[no-untyped-call]
        except OSError:
            self.close()
        # What pyglet has queued points into the buffer that its next read overwrites. Early 2.1 releases have no queue.
        self._event_queue = [InputEvent.from_buffer_copy(event) for event in getattr(self, "_event_queue", ())]
        if not self.is_open:
            self._on_loss()
