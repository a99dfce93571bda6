"""Keeps some seconds of what the sticks and the serial adapter send, before it is given any meaning.

It never sees the keyboard or the system's mouse.
docs/reference/devices.md describes the fields that it gives to a report.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

from retro_crib.controls.usb.pad import Pad

MOST_EVENTS = 20_000  # for each device, so that a wild one cannot fill the memory


def _usb_id(device: Any) -> str:  # noqa: ANN401
    """Return a stick's vendor and product. pyglet gives them on every system, within the GUID that SDL would use."""
    try:
        guid = bytes.fromhex(device.get_guid())
    except (NotImplementedError, ValueError):
        return ""
    vendor = int.from_bytes(guid[4:6], "little")
    product = int.from_bytes(guid[8:10], "little")
    return f"{vendor:04x}:{product:04x}"


def _describe_control(pad: Pad, control: Any) -> dict[str, Any]:  # noqa: ANN401
    if not hasattr(control, "min"):
        return {"kind": "button", "code": getattr(control, "event_code", None), "value": int(control.value)}
    return {
        "kind": "axis",
        "name": control.name,
        "min": control.min,
        "max": control.max,
        "value": control.value,
        "first": pad.first_value(control),
    }


class Recording:
    def __init__(self, clock: Callable[[], float]) -> None:
        self.sticks: list[dict[str, Any]] = []
        self.serial: list[tuple[float, str]] = []  # the time of each read, and its bytes in hexadecimal
        self._clock = clock
        self._began_at = clock()
        self._pads: list[Pad] = []

    @property
    def seconds(self) -> float:
        return round(self._clock() - self._began_at, 3)

    def follow(self, pad: Pad) -> None:
        """Begin to record a stick, unless that has been begun."""
        if pad in self._pads:
            return
        self._pads.append(pad)
        events: list[tuple[float, int, int | None]] = []
        controls = [_describe_control(pad, control) for control in pad.controls]
        self.sticks.append({"name": pad.model, "usb_id": _usb_id(pad.device), "controls": controls, "events": events})
        pad.overhear = partial(self._hear_stick, events)

    def hear_port(self, data: bytes) -> None:
        """Any thread may call this."""
        if len(self.serial) < MOST_EVENTS:
            self.serial.append((self.seconds, data.hex()))

    def stop(self) -> None:
        for pad in self._pads:
            pad.overhear = None

    def _hear_stick(self, events: list[tuple[float, int, int | None]], index: int, value: int | None) -> None:
        if len(events) < MOST_EVENTS:
            events.append((self.seconds, index, value))
