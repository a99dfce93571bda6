"""Finds sticks on Windows, through DirectInput."""

from collections.abc import Callable
from typing import Any

from retro_crib.controls.pyglet_private import direct_input_manager, direct_input_type
from retro_crib.controls.usb.managed import ManagedFinder

STICK_TYPES = (0x14, 0x15, 0x18, 0x1C)  # joystick, game pad, first person, supplemental


def _as_stick(device: Any) -> Any:  # noqa: ANN401
    return device if direct_input_type(device) in STICK_TYPES else None


def finder(wake: Callable[[], None]) -> ManagedFinder:
    import pyglet

    # Otherwise, DirectInput's list leaves out whatever XInput could read.
    pyglet.options["win32_disable_xinput"] = True
    return ManagedFinder(wake, direct_input_manager(), _as_stick)
