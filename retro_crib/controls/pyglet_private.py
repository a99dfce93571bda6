"""Every use of a name that pyglet does not publish is here. A test looks for each of `NAMES` in pyglet's source."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

NAMES = {
    "app/cocoa.py": ("_AppDelegate_Implementation", "_AppDelegate"),
    "input/linux/evdev.py": ("_resync_control_state",),
    "input/macos/darwin_hid.py": ("_hid_manager",),
    "input/win32/directinput.py": ("__init__", "_di_manager", "_type", "matches"),
    "window/cocoa/pyglet_view.py": ("getSymbol",),
    "window/xlib/__init__.py": (
        "_event_drag_enter",
        "_event_text_symbol",
        "_xdnd_atoms",
        "_xdnd_format",
        "pressed_keys",
    ),
}
TERMINATE_CANCEL = 0


def ask_before_terminating(ask: Callable[[], object]) -> None:
    """Make macOS call `ask` for Quit in the menu or the Dock, which would end the process with saves unwritten."""

    def applicationShouldTerminate_(_delegate: object, _sender: object) -> int:  # Cocoa requires this name.
        ask()
        return TERMINATE_CANCEL

    delegate = import_module("pyglet.app.cocoa")._AppDelegate_Implementation._AppDelegate
    add_method = delegate.method("Q@")  # The method returns an unsigned integer, and takes an object.
    add_method(applicationShouldTerminate_)


def read_controls_afresh(device: Any) -> None:
    device._resync_control_state()


def hid_manager(change_iokit: Callable[[Any], None]) -> Any:
    """Return macOS's list of devices. Importing pyglet.input makes it, so IOKit is changed while that loads it."""
    libraries: Any = import_module("pyglet.lib")
    load_library = libraries.load_library

    def load_and_change(*names: str, **options: str) -> Any:
        library = load_library(*names, **options)
        if options.get("framework") == "IOKit":
            change_iokit(library)
        return library

    libraries.load_library = load_and_change
    try:
        return import_module("pyglet.input.macos.darwin_hid")._hid_manager
    finally:
        libraries.load_library = load_library


def direct_input_manager() -> Any:
    """Return Windows' list of devices, made afresh of devices that are known by their instance.

    pyglet knows them by their product. Of two equal sticks it then drops the second when the first is unplugged.
    """
    module: Any = import_module("pyglet.input.win32.directinput")
    device_class = module.DirectInputDevice
    original = device_class.__init__

    def remember_instance(device: Any, display: Any, interface: Any, description: Any) -> None:
        original(device, display, interface, description)
        device.instance_guid = bytes(description.guidInstance)  # The description lasts only for this call.

    def matches(device: Any, _product: str, description: Any) -> bool:
        return bool(device.instance_guid == bytes(description.contents.guidInstance))

    device_class.__init__ = remember_instance
    device_class.matches = matches
    manager = module._di_manager
    manager.register_device_events()
    manager.devices = []
    manager.set_current_devices()
    return manager


def direct_input_type(device: Any) -> int:
    return int(device._type)


def mend_drops(window: Any) -> None:
    """Work round the TypeError that the X11 window raises when what is dragged in has three types or fewer."""
    on_drag_enter = getattr(window, "_event_drag_enter", None)
    if on_drag_enter is None:
        return

    def mended(event: Any) -> None:
        try:
            on_drag_enter(event)
        except TypeError:
            file_list = window._xdnd_atoms["text/uri-list"]
            offered_types = event.xclient.data.l[2:]
            window._xdnd_format = file_list if file_list in offered_types else None

    window._event_drag_enter = mended


def forget_keys(window: Any) -> None:
    """Make the X11 window forget which keys are down, since it ignores a press of a key that it thinks is down."""
    getattr(window, "pressed_keys", set()).clear()


def override_x11_symbols(letter_of: Callable[[Any], str | None]) -> None:
    """Give a key the symbol of the letter that `letter_of` finds for its XKeyEvent. pyglet's events omit the key."""
    window_class = import_module("pyglet.window.xlib").XlibWindow
    original = window_class._event_text_symbol

    def text_and_symbol(window: Any, event: Any) -> tuple[str | None, int | None]:
        text, symbol = original(window, event)
        letter = letter_of(event.xkey)
        return text, ord(letter) if letter else symbol

    window_class._event_text_symbol = text_and_symbol


def override_macos_symbols(letter_of: Callable[[int, str], str | None]) -> None:
    """Give a key that has no symbol that of the letter which `letter_of` finds for its key code and its text."""
    view: Any = import_module("pyglet.window.cocoa.pyglet_view")
    original = view.getSymbol

    def get_symbol(event: Any) -> int | None:
        symbol: int | None = original(event)
        if symbol is not None:
            return symbol
        text = view.cocoapy.cfstring_to_string(event.charactersIgnoringModifiers())
        letter = letter_of(event.keyCode(), text or "")
        return ord(letter) if letter else None

    view.getSymbol = get_symbol
