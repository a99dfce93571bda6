"""USB adapters in a /dev/input made by umockdev. The process must run under `umockdev-wrapper`."""

import ctypes
import os
import struct
import tty
from itertools import count
from pathlib import Path

SYN, KEY, REL, ABS = range(4)
X, Y, Z, RX, RY, HAT_X, HAT_Y = ((ABS, code) for code in (0, 1, 2, 3, 4, 16, 17))
BYTE = (128, 0, 255)  # an axis's value, minimum and maximum
UNIT = (0, -1, 1)
_numbers = count()


def button(number):
    return KEY, 0x120 + number


def _bits(codes, size):
    return sum(1 << code for code in codes).to_bytes(size, "little")


def _ioctls(name, usb_id, axes, buttons, wheels):
    vendor, product = (int(half, 16) for half in usb_id.split(":"))
    answers = {
        "EVIOCGID": struct.pack("4H", 3, vendor, product, 1),
        "EVIOCGNAME": name.encode().ljust(256, b"\0"),
        "EVIOCGKEY": bytes(96),
        "EVIOCGBIT(0)": _bits((SYN, KEY, REL, ABS), 4),
        "EVIOCGBIT(1)": _bits((code for _, code in buttons), 96),
        "EVIOCGBIT(2)": _bits(wheels, 2),
        "EVIOCGBIT(3)": _bits((code for _, code in axes), 8),
        **{f"EVIOCGABS({code})": struct.pack("5i", *limits, 0, 0) for (_, code), limits in axes.items()},
    }
    return "".join(f"{request} 0 {answer.hex().upper()}\n" for request, answer in answers.items())


class Testbed:
    def __init__(self, folder):
        self._folder = folder
        self._library = ctypes.CDLL("libumockdev.so.0")
        self._library.umockdev_testbed_new.restype = ctypes.c_void_p
        self._library.umockdev_testbed_get_root_dir.restype = ctypes.c_char_p
        self._handle = ctypes.c_void_p(self._library.umockdev_testbed_new())
        self.root = Path(self.call("get_root_dir").decode())
        os.environ["UMOCKDEV_DIR"] = str(self.root)  # the library has set it where Python does not look
        self.plugged = []

    def call(self, name, *arguments):
        arguments = [argument.encode() if isinstance(argument, str) else argument for argument in arguments]
        return getattr(self._library, f"umockdev_testbed_{name}")(self._handle, *arguments)

    def plug(self, name="Stick", usb_id="1234:5678", axes=None, buttons=None, wheels=()):
        axes = {X: BYTE, Y: BYTE} if axes is None else axes
        node = f"input/event{next(_numbers)}"
        answers = self._folder / "answers.ioctl"
        answers.write_text(_ioctls(name, usb_id, axes, [button(0)] if buttons is None else buttons, wheels))
        assert self.call("load_ioctl", f"/dev/{node}", str(answers), None)
        self.plugged.append(Adapter(self, node))
        return self.plugged[-1]

    def close(self):
        ctypes.CDLL("libgobject-2.0.so.0").g_object_unref(self._handle)


class Adapter:
    """Its node is a pseudo-terminal, which, like a real one, fails to read once it is unplugged."""

    def __init__(self, testbed, node):
        self._testbed = testbed
        self._ends = os.openpty()
        tty.setraw(self._ends[1])
        self.node = testbed.root / "dev" / node
        self.node.parent.mkdir(parents=True, exist_ok=True)
        self.node.symlink_to(os.readlink(f"/proc/self/fd/{self._ends[1]}"))

    def send(self, *packets, end=True, layout="llHHi"):
        """Each packet maps controls to their new values."""
        events = []
        for packet in packets:
            events += [*packet.items(), ((SYN, 0), 0)] if end else packet.items()
        os.write(self._ends[0], b"".join(struct.pack(layout, 0, 0, *control, value) for control, value in events))

    def unplug(self):
        self._testbed.plugged.remove(self)
        self.node.unlink()
        for end in self._ends:
            os.close(end)
