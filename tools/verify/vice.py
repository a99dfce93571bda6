"""A C64 in VICE, run one frame at a time through its binary monitor, so that nothing hangs on the wall clock."""

import os
import select
import socket
import struct
import subprocess
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Protocol

import numpy as np

from retro_crib.c64.pixels import Pixels

ROMS = Path("/usr/share/open-roms/C64")
PATIENCE = 60  # seconds on the wall clock, for a loaded machine; nothing that works waits for it
UP, DOWN, LEFT, RIGHT, FIRE = 1, 2, 4, 8, 16  # a control port's switches
SWITCHES = 37  # VICE's number for a control port that its monitor sets. It spoils the keyboard.

_READ, _WATCH, _SET, _DISPLAY, _JOYPORT, _RESUME, _AUTOSTART = 0x01, 0x12, 0x52, 0x84, 0xA2, 0xAA, 0xDD
_STOPPED = 0x62
_ANSWER = struct.Struct("<2xIBBI")
_EACH_FRAME = 0xD019  # the program writes here when the raster has passed the text
_VIC_CONTROL = 0xD011
_BITMAP_MODE = 0x20
_OWN_SCREEN = 0xCC00
_INTERFACES = {
    "swiftlink": "-acia1 -acia1base 0xDE00 -acia1mode 1 -acia1irq 1 -myaciadev 0",
    "turbo232": "-acia1 -acia1base 0xDE00 -acia1mode 2 -acia1irq 1 -myaciadev 0",
    "userport": "-userportdevice 2 -rsuserdev 0 -rsuserbaud {baud}",
    "none": "",
}
_NO_WINDOW = f"-controlport1device 0 -controlport2device {SWITCHES}"
_WINDOW = "-controlport1device 3 -mouse -controlport2device 1 -joydev1 0 -joydev2 1 -keymap 1 +VICIIdsize +VICIIdscan"


class FarEnd(Protocol):
    def exchange(self, data: bytes, now: float) -> bytes:
        """Take what the C64 has sent during a frame, and give what it is to be sent."""


class Vice(ExitStack):
    """`now` is in the C64's own seconds. With no `display`, `switches` is a stick in port 2.

    On an X display, the keys are the C64's by their places, the keypad is the stick, and the mouse a 1351 in port 1.
    """

    def __init__(
        self, file: Path, far: FarEnd, interface: str = "swiftlink", *, model: str = "c64", baud: int = 2400,
        display: str = "", flags: str = "",
    ) -> None:  # fmt: skip
        super().__init__()
        self.file, self.far, self.now = file, far, 0.0
        self._frame_time = 263 * 65 / 1022727 if "ntsc" in model else 312 * 63 / 985248
        self._serial: socket.socket | None = None
        self._listener = self.enter_context(socket.create_server(("127.0.0.1", 0)))
        with socket.create_server(("127.0.0.1", 0)) as probe:
            monitor = probe.getsockname()
        words = f"""
            x64sc {"" if display else "-console"} -default -model {model} -warp +sound -VICIIfilter 0 -drive8type 0
            -kernal {ROMS}/kernal -basic {ROMS}/basic -chargen {ROMS}/chargen -autostartprgmode 1
            +autostart-delay-random {_WINDOW if display else _NO_WINDOW}
            -rsdev1 127.0.0.1:{self._listener.getsockname()[1]} +rsdev1ip232 {_INTERFACES[interface].format(baud=baud)}
            -binarymonitor -binarymonitoraddress ip4://127.0.0.1:{monitor[1]} {flags}
        """.split()
        home = {"HOME": str(file.parent), "PATH": os.environ["PATH"], "DISPLAY": display, "NO_AT_BRIDGE": "1"}
        self.log = file.with_suffix(".log")
        with self.log.open("w") as log:
            self._process = self.enter_context(subprocess.Popen(words, env=home, stdout=log, stderr=log))
        self.callback(self._process.kill)
        try:
            self._attach(monitor)
        except BaseException:
            self.close()
            raise

    def _attach(self, monitor: tuple[str, int]) -> None:
        end = time.monotonic() + PATIENCE
        while True:
            assert self._process.poll() is None and time.monotonic() < end, self.log.read_text()
            with suppress(ConnectionRefusedError):
                self._monitor = self.enter_context(socket.create_connection(monitor, PATIENCE))
                break
            time.sleep(0.05)
        self._monitor.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._answers = self.enter_context(self._monitor.makefile("rb"))
        self._ask(_WATCH, struct.pack("<HHBBBB", _EACH_FRAME, _EACH_FRAME, True, True, 2, False))
        self.switches(0)
        self.restart()

    def _ask(self, command: int, body: bytes = b"", until: int | None = None) -> bytes:
        self._monitor.sendall(struct.pack("<BBIIB", 2, 2, len(body), 1, command) + body)
        while True:
            length, kind, error, request = _ANSWER.unpack(self._answers.read(_ANSWER.size))
            answer = self._answers.read(length)
            assert not error, f"VICE answered command {command:#x} with error {error:#x}"
            if kind == until or (until is None and request == 1):
                return answer

    def restart(self) -> None:
        """Reset the machine, and run the program. What the far end has sent meanwhile is lost."""
        name = os.fsencode(self.file)
        self._ask(_AUTOSTART, struct.pack("<BHB", True, 0, len(name)) + name, _STOPPED)
        while self.read(0x01)[0] & 7 != 5:  # the program puts the ROMs away
            self._ask(_RESUME, until=_STOPPED)

    def frame(self) -> None:
        self._ask(_RESUME, until=_STOPPED)
        self.now += self._frame_time
        while select.select([self._listener], [], [], 0)[0]:
            self._serial = self.enter_context(self._listener.accept()[0])
            self._serial.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        sent = b""
        if self._serial:
            with suppress(BlockingIOError):
                sent = self._serial.recv(4096, socket.MSG_DONTWAIT)
        if (answer := self.far.exchange(sent, self.now)) and self._serial:
            self._serial.sendall(answer)

    def run(self, seconds: float) -> None:
        for _ in range(round(seconds / self._frame_time)):
            self.frame()

    def until(self, there: Callable[[], object], seconds: float = 40) -> float:
        """Gives the seconds that it took."""
        start = self.now
        while not there():
            assert self.now < start + seconds, f"it does not get there; the program's own screen has: {self.words}"
            self.frame()
        return self.now - start

    def read(self, address: int, count: int = 1) -> bytes:
        return self._ask(_READ, struct.pack("<BHHBH", False, address, address + count - 1, 0, 0))[2:]

    def set(self, resource: str, value: int) -> None:
        self._ask(_SET, bytes((1, len(resource))) + resource.encode() + struct.pack("<BI", 4, value))

    def switches(self, closed: int, port: int = 2) -> None:
        self._ask(_JOYPORT, struct.pack("<HH", port - 1, closed ^ 0xFF))

    def push(self, closed: int, seconds: float = 0.06, port: int = 2) -> None:
        self.switches(closed, port)
        self.run(seconds)
        self.switches(0, port)
        self.run(0.14 if closed & FIRE else 0.06)

    def pixels(self, border: int = 4) -> Pixels:
        """The colour numbers of the text screen, and of so many pixels round it."""
        answer = self._ask(_DISPLAY, b"\1\0")
        width, height, left, top = struct.unpack_from("<4xHHHH", answer)
        top -= height == 312  # VICE takes PAL's upper border for 36 lines, and it has 35
        whole = np.frombuffer(answer[21:].ljust(width * height, b"\0"), np.uint8).reshape(height, width)
        return whole[top - border : top + 200 + border, left - border : left + 320 + border]

    @property
    def words(self) -> str:
        """The text of the program's own screen, or nothing while it shows the host's."""
        if self.read(_VIC_CONTROL)[0] & _BITMAP_MODE:
            return ""
        letters = (chr(code + 96 if 1 <= code <= 26 else code % 128) for code in self.read(_OWN_SCREEN, 1000))
        return " ".join("".join(letters).split())


class Desktop(ExitStack):
    """An X server for VICE's window, whose keys and mouse become the C64's."""

    def __init__(self) -> None:
        super().__init__()
        read, write = os.pipe()
        command = ["Xvfb", "-displayfd", str(write), "-nolisten", "tcp", "-screen", "0", "1000x800x24", "-noreset"]
        self.callback(
            self.enter_context(subprocess.Popen(command, pass_fds=[write], stderr=subprocess.DEVNULL)).terminate
        )
        os.close(write)
        with os.fdopen(read) as pipe:
            self.display = f":{pipe.readline().strip()}"

    def do(self, *words: object) -> None:
        environment = {**os.environ, "DISPLAY": self.display}
        subprocess.run(["xdotool", *map(str, words)], env=environment, check=True, timeout=PATIENCE)

    def focus(self) -> None:
        """With no window manager, a window gets the keys only when it is given the focus."""
        self.do("search", "--sync", "--onlyvisible", "--name", "VICE", "windowfocus", "--sync", "%1")
        self.do("mousemove", 150, 150)
