"""A manager on a clock that the test turns, and a pseudo-terminal that stands for a serial adapter."""

import json
import os
import select
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from ctypes.util import find_library
from threading import Event, Timer

import pytest

from retro_crib.controls.manager import DeviceManager
from retro_crib.controls.setup import Setup

PATIENCE = 20  # seconds, for a loaded machine; no passing test waits for it
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX")


def need(program, package):
    if sys.platform != "linux" and program != "git":
        pytest.skip(f"needs Linux, for {program}")
    if not shutil.which(program):
        pytest.skip(f"needs the system package {package}")


def need_pyglets_libraries():
    """pyglet loads these even with no window."""
    if sys.platform != "linux":
        return
    for library, package in ("X11", "libx11-6"), ("GL", "libgl1"):
        if not find_library(library):
            pytest.skip(f"needs the system package {package}")


def frame(pins=0, x=0xFF, y=0xFF):
    """One frame of the db9 protocol."""
    return b":%02X%02X%02X%02X\n" % (pins, x, y, -(pins + x + y) % 256)


def pot(position, noise=0):
    """What the SID reads from a 1351 at this position."""
    return 64 + (2 * position - 64) % 128 + noise


def microsoft(dx=0, dy=0, left=False, right=False):
    return bytes([0x40 | left << 5 | right << 4 | (dy & 0xC0) >> 4 | (dx & 0xC0) >> 6, dx & 0x3F, dy & 0x3F])


def mousesystems(dx=0, dy=0, left=False, right=False):
    halves = dx // 2, -dy // 2, dx - dx // 2, -dy - -dy // 2
    return bytes([0x87 ^ left << 2 ^ right, *(half & 0xFF for half in halves)])


def firmata(*closed, port=0):
    levels = 0xFF ^ sum(1 << pin % 8 for pin in closed)
    return bytes([0x90 + port, levels & 0x7F, levels >> 7])


class Rig:
    def __init__(self, **setup):
        self.time = 0.0
        self.woken = Event()
        self.manager = DeviceManager(Setup(**setup), self.woken.set, lambda: self.time)
        self._actions = []

    def wait(self, seconds):
        """Let time pass, polling only when the manager has asked for it, as the window does."""
        end = self.time + seconds
        self._actions += self.manager.poll()
        while (deadline := self.manager.deadline()) is not None and deadline <= end:
            assert deadline > self.time
            self.time = deadline
            self._actions += self.manager.poll()
        self.time = end

    def take(self):
        actions, self._actions = self._actions + self.manager.poll(), []
        return actions

    def sleep(self):
        """Block until the manager wakes the window."""
        assert self.woken.wait(PATIENCE), f"never woken: {self.manager.reading()}, {self._actions}"

    def until(self, condition):
        """Poll on each wake until the reading satisfies the condition."""
        end = time.monotonic() + PATIENCE
        while True:
            self.woken.clear()
            self._actions += self.manager.poll()
            if condition(self.manager.reading()):
                return
            assert time.monotonic() < end, self.manager.reading()
            self.sleep()


class Wire:
    """The adapter's end of a pseudo-terminal. `path` stays the same when it is plugged in again."""

    def __init__(self, path):
        self.path = str(path)
        self._ends = ()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.unplug()

    def plug(self):
        tty = pytest.importorskip("tty", reason="needs pseudo-terminals")
        self._ends = os.openpty()
        tty.setraw(self._ends[1])
        os.symlink(os.ttyname(self._ends[1]), self.path)
        return self

    @property
    def baud(self):
        """The rate that the game has set."""
        import termios

        code = termios.tcgetattr(self._ends[1])[4]
        return next(rate for rate in (1200, 9600, 38400, 57600, 115200) if getattr(termios, f"B{rate}") == code)

    def unplug(self):
        if self._ends:
            os.remove(self.path)
            for end in self._ends:
                os.close(end)
            self._ends = ()

    def fileno(self):
        return self._ends[0]

    def send(self, data):
        while data:
            data = data[os.write(self.fileno(), data) :]

    def expect(self, wanted):
        """All that the game has sent, once `wanted` is in it."""
        heard = b""
        while wanted not in heard:
            assert select.select([self], [], [], PATIENCE)[0], heard
            heard += os.read(self.fileno(), 256)
        return heard


@contextmanager
def devices_command(*flags):
    """`retro-crib devices`, running with no display. It is killed if it keeps the test waiting."""
    command = [sys.executable, "-m", "retro_crib", "devices", *flags]
    environment = {name: value for name, value in os.environ.items() if name != "DISPLAY"}
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as child:
        watchdog = Timer(3 * PATIENCE, child.kill)
        watchdog.start()
        try:
            yield child
        finally:
            watchdog.cancel()
            child.kill()


def read_events(child, count):
    return [json.loads(child.stdout.readline()) for _ in range(count)]
