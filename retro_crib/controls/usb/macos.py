"""Finds sticks on macOS, through its HID manager."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

from retro_crib.controls.pyglet_private import hid_manager
from retro_crib.controls.usb.managed import ManagedFinder


def finder(wake: Callable[[], None]) -> ManagedFinder:
    hid = import_module("pyglet.input.macos.darwin_hid")

    def as_stick(entry: Any) -> Any:  # noqa: ANN401
        is_stick = entry.is_joystick() or entry.is_gamepad() or entry.is_multi_axis()
        return hid.PygletDevice(None, entry) if is_stick else None

    return ManagedFinder(wake, hid_manager(), as_stick)
