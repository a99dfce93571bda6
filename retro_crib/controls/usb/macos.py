"""Finds sticks on macOS, through its HID manager.

pyglet asks that manager for every device. Touching a keyboard makes macOS ask whether the game may read keystrokes,
so the manager is asked for sticks alone.
"""

from collections.abc import Callable
from ctypes import CDLL, c_char_p, c_long, c_ulong, c_void_p
from importlib import import_module
from typing import Any

from retro_crib.controls.pyglet_private import hid_manager
from retro_crib.controls.usb.managed import ManagedFinder

GENERIC_DESKTOP = 1
STICK_USAGES = (4, 5, 8)  # joystick, game pad, multi-axis controller
CORE_FOUNDATION = "/System/Library/Frameworks/CoreFoundation.framework/CoreFoundation"


def _function(library: CDLL, name: str, result: Any, *arguments: Any) -> Any:  # noqa: ANN401
    """Return a copy of a C function, so that the types which pyglet gives it are left alone."""
    function = library[name]
    function.restype = result
    function.argtypes = arguments
    return function


def _keep_to_sticks(iokit: Any) -> None:  # noqa: ANN401
    """Replace the two functions of IOKit by which pyglet lists the devices."""
    import plistlib  # It would slow the launch on the other systems.

    core = CDLL(CORE_FOUNDATION)
    make_data = _function(core, "CFDataCreate", c_void_p, c_void_p, c_char_p, c_long)
    parse = _function(core, "CFPropertyListCreateWithData", c_void_p, c_void_p, c_void_p, c_ulong, c_void_p, c_void_p)
    make_set = _function(core, "CFSetCreate", c_void_p, c_void_p, c_void_p, c_long, c_void_p)
    match_any_of = _function(iokit, "IOHIDManagerSetDeviceMatchingMultiple", None, c_void_p, c_void_p)
    copy_devices = _function(iokit, "IOHIDManagerCopyDevices", c_void_p, c_void_p)

    def match_sticks(manager: c_void_p, _everything: None) -> None:
        text = plistlib.dumps([{"DeviceUsagePage": GENERIC_DESKTOP, "DeviceUsage": usage} for usage in STICK_USAGES])
        match_any_of(manager, parse(None, make_data(None, text, len(text)), 0, None, None))

    def copy_sticks(manager: c_void_p) -> object:
        # With no stick plugged in, IOKit gives a null pointer, on which pyglet would crash.
        return copy_devices(manager) or make_set(None, None, 0, None)

    iokit.IOHIDManagerSetDeviceMatching = match_sticks
    iokit.IOHIDManagerCopyDevices = copy_sticks


def finder(wake: Callable[[], None]) -> ManagedFinder:
    manager = hid_manager(_keep_to_sticks)
    hid = import_module("pyglet.input.macos.darwin_hid")
    return ManagedFinder(wake, manager, lambda entry: hid.PygletDevice(None, entry))
