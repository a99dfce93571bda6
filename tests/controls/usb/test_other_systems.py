"""pyglet's own code for Windows and macOS, on stand-ins for DirectInput and IOKit."""

import ctypes
import plistlib
import sys
from types import SimpleNamespace
from unittest.mock import MagicMock

import pyglet
import pyglet.lib
import pytest

from retro_crib.controls.usb import macos, windows
from tests.controls.rig import need_pyglets_libraries

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="would replace this system's real modules")
JOYSTICK, KEYBOARD = 0x14, 0x13


@pytest.fixture
def stand_in(monkeypatch):
    """Puts a stand-in in the place of a module. Afterwards it forgets the other systems' modules."""
    need_pyglets_libraries()
    pyglet.options["shadow_window"] = False
    from pyglet.input import base  # noqa: F401 - the package must be loaded as Linux's first

    yield lambda name, module: monkeypatch.setitem(sys.modules, name, module)
    for name in list(sys.modules):
        if name.startswith(("pyglet.input.win32", "pyglet.input.macos")):
            del sys.modules[name]


class Guid(ctypes.Structure):
    _fields_ = [("Data1", ctypes.c_uint32)]


class Description(ctypes.Structure):
    _fields_ = [
        ("guidInstance", Guid),
        ("guidProduct", Guid),
        ("dwDevType", ctypes.c_uint32),
        ("tszInstanceName", ctypes.c_wchar * 20),
        ("tszProductName", ctypes.c_wchar * 20),
    ]


def direct_input(attached):
    """`attached` maps each device's instance to its type. All are of one product."""

    class Interface(ctypes.c_void_p):
        def __getattr__(self, name):
            return MagicMock()

        def EnumDevices(self, _kind, callback, *_):
            description = Description(Guid(), Guid(0xE5010810), 0, "Retronic", "Retronic")
            for instance, kind in attached.items():  # As in DirectInput, one buffer serves for all.
                description.guidInstance.Data1 = instance
                description.dwDevType = kind
                callback(ctypes.pointer(description), None)

    win32 = MagicMock(DEV_BROADCAST_DEVICEINTERFACE=type("Broadcast", (ctypes.c_int,), {}))
    win32.dinput.IDirectInput8 = win32.dinput.IDirectInputDevice8 = Interface
    win32.dinput.LPDIENUMDEVICESCALLBACK = lambda callback: callback
    return win32


@pytest.mark.parametrize("unplugged", [0, 1])
def test_on_windows_the_other_of_two_equal_sticks_goes_on(stand_in, monkeypatch, unplugged):
    attached = {0: JOYSTICK, 1: JOYSTICK, 2: KEYBOARD}
    win32 = direct_input(attached)
    stand_in("pyglet.libs.win32", win32)
    stand_in("pyglet.libs.win32.constants", win32)
    stand_in("pyglet.input.win32.wintab", win32)
    monkeypatch.setattr(pyglet.libs, "win32", win32, raising=False)
    monkeypatch.setattr(pyglet, "gl", MagicMock())
    finder = windows.finder(lambda: None)
    sticks = finder.devices()
    assert len(sticks) == 2
    del attached[unplugged]
    finder._manager._recheck_devices()
    assert finder.devices() == [sticks[1 - unplugged]]


class Library(MagicMock):
    def __getitem__(self, name):
        return getattr(self, name)


@pytest.mark.parametrize("usages", [[6, 2], [6, 4, 2, 5]], ids=["no stick", "two sticks"])
def test_on_macos_no_keyboard_or_mouse_is_touched(stand_in, monkeypatch, usages):
    """A device's address here is its usage: 6 is a keyboard, 2 a mouse, 4 a joystick and 5 a game pad."""
    iokit, core, cocoa = Library(), Library(), MagicMock(CFIndex=ctypes.c_long, CFTypeID=ctypes.c_ulong)
    for library in iokit, core:
        type(library).__getitem__ = Library.__getitem__
    sets = {100: [], 101: list(usages)}
    touched, counted = [], []

    def match(_manager, wanted):
        sets[101] = [usage for usage in usages if {"DeviceUsagePage": 1, "DeviceUsage": usage} in wanted]

    def to_set(pointer):
        counted.append(pointer.value)
        return {cocoa.known_cftypes["device"](ctypes.c_void_p(usage)) for usage in sets[pointer.value]}

    core.CFDataCreate = lambda _, data, length: data[:length]
    core.CFPropertyListCreateWithData = lambda _, data, *__: plistlib.loads(data)
    core.CFSetCreate.return_value = 100
    iokit.IOHIDManagerCreate.return_value = cocoa.cf.CFRunLoopGetCurrent.return_value = 1
    iokit.IOHIDManagerSetDeviceMatchingMultiple = match
    iokit.IOHIDManagerCopyDevices = lambda _: 101 if sets[101] else None
    iokit.IOHIDDeviceGetTypeID.return_value = "device"
    iokit.IOHIDDeviceGetProperty.return_value = None
    iokit.IOHIDDeviceCopyMatchingElements = lambda device, *_: touched.append(device.value)
    cocoa.known_cftypes, cocoa.cfset_to_set = {}, to_set
    stand_in("pyglet.libs.darwin", SimpleNamespace())
    stand_in("pyglet.libs.darwin.cocoapy", cocoa)
    monkeypatch.setattr(pyglet.lib, "load_library", lambda framework: iokit)
    monkeypatch.setattr(macos, "CDLL", lambda path: core)

    found = macos.finder(lambda: None).devices()

    sticks = [usage for usage in usages if usage in (4, 5)]
    assert (touched, len(found)) == (sticks, len(sticks))
    assert None not in counted, "Core Foundation crashes on a null set"
