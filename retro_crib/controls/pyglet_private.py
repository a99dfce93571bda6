"""Every use of a name that pyglet does not publish. A test looks for each of `NAMES` in pyglet's source."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

NAMES = {
    "app/cocoa.py": ("_AppDelegate_Implementation", "_AppDelegate"),
    "input/linux/evdev.py": ("_resync_control_state",),
    "input/macos/darwin_hid.py": ("_hid_manager",),
    "input/win32/directinput.py": ("_di_manager", "_type"),
    "window/xlib/__init__.py": ("_event_drag_enter", "_xdnd_atoms", "_xdnd_format", "pressed_keys"),
}
TERMINATE_CANCEL = 0


def ask_before_terminating(ask: Callable[[], object]) -> None:
    """On macOS, Quit in the menu or the Dock would end the process on the spot, with the last saves unwritten."""

    def applicationShouldTerminate_(_delegate: object, _sender: object) -> int:  # Cocoa knows it by this name
        ask()
        return TERMINATE_CANCEL

    delegate = import_module("pyglet.app.cocoa")._AppDelegate_Implementation._AppDelegate
    delegate.method("Q@")(applicationShouldTerminate_)


def read_controls_afresh(device: Any) -> None:
    device._resync_control_state()


def hid_manager() -> Any:
    return import_module("pyglet.input.macos.darwin_hid")._hid_manager


def direct_input_manager() -> Any:
    return import_module("pyglet.input.win32.directinput")._di_manager


def direct_input_type(device: Any) -> int:
    return int(device._type)


def mend_drops(window: Any) -> None:
    """The X11 window raises a TypeError when what is dragged in has three types or fewer."""
    if (enter := getattr(window, "_event_drag_enter", None)) is None:
        return

    def mended(event: Any) -> None:
        try:
            enter(event)
        except TypeError:
            files = window._xdnd_atoms["text/uri-list"]
            window._xdnd_format = files if files in event.xclient.data.l[2:] else None

    window._event_drag_enter = mended


def forget_keys(window: Any) -> None:
    """The X11 window ignores a key that it believes to be down already."""
    getattr(window, "pressed_keys", set()).clear()
