"""A C64 in VICE, run one frame at a time through its binary monitor, so that nothing hangs on the wall clock."""

import os
import select
import shutil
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
from retro_crib.link.terminal.program import INTERFACES

ROMS = Path("/usr/share/open-roms/C64")
# x64 is several times as fast as x64sc, which is exact to the cycle. Not every build of VICE has it.
QUICK = os.environ.get("VICE") or shutil.which("x64") or "x64sc"
PATIENCE = 60  # seconds on the wall clock, for a loaded machine; nothing that works waits for it
UP, DOWN, LEFT, RIGHT, FIRE = 1, 2, 4, 8, 16  # a control port's switches
SWITCHES = 37  # VICE's number for a control port that its monitor sets. It spoils the keyboard.

_READ, _WATCH, _SET, _DISPLAY, _JOYPORT, _RESUME, _AUTOSTART = 0x01, 0x12, 0x52, 0x84, 0xA2, 0xAA, 0xDD
_CHECKPOINT = 0x11
_STOPPED = 0x62
_ANSWER = struct.Struct("<2xIBBI")
_EACH_FRAME = 0xD019  # the program writes here when the raster has passed the text
_BIT_TIME = 0xDD06  # CIA 2's timer B, which the program sets to the cycles in one bit on the user port
_VIC_CONTROL = 0xD011
_BITMAP_MODE = 0x20
_OWN_SCREEN = 0xCC00
_KERNAL_IRQ = 0xEA31
_STORE = 2
_EXECUTE = 4
_ACIA_BAUDS = {0x5: 300, 0x7: 1200, 0x8: 2400, 0xA: 4800, 0xC: 9600, 0xE: 19200, 0xF: 38400}
_ATTACHMENTS = {
    "swiftlink": "-acia1 -acia1base {base:#x} -acia1mode 1 -acia1irq {wire} -myaciadev 0",
    "turbo232": "-acia1 -acia1base {base:#x} -acia1mode 2 -acia1irq {wire} -myaciadev 0",
    "userport": "-userportdevice 2 -rsuserdev 0",
    "none": "",
}
_NO_WINDOW = f"-controlport1device 0 -controlport2device {SWITCHES}"
_WINDOW = "-controlport1device 3 -mouse -controlport2device 1 -joydev1 0 -joydev2 1 -keymap 1 +VICIIdsize +VICIIdscan"


class FarEnd(Protocol):
    def exchange(self, data: bytes, now: float) -> bytes:
        """Take what the C64 has sent during a frame, and give what it is to be sent."""


class Vice(ExitStack):
    """`now` is in the C64's own seconds. A trial that turns on single cycles asks for the `exact` emulator.

    With no `display`, `switches` is a stick in port 2.
    On an X display, the keys are the C64's by their places, the keypad is the stick, and the mouse a 1351 in port 1.
    """

    def __init__(
        self, file: Path, far: FarEnd, interface: str = "swiftlink", *, model: str = "c64",
        display: str = "", flags: str = "", base: int = 0xDE00, on_irq: bool = False, exact: bool = False,
    ) -> None:  # fmt: skip
        super().__init__()
        self.file = file
        self.far = far
        self.now = 0.0
        self._acia = None if interface == "userport" else base
        self._user_port_baud = 0
        self._stopped_at = 0  # The address of the last watch that has stopped the machine.
        attachment = _ATTACHMENTS[interface].format(base=base, wire=2 if on_irq else 1)
        self._frame_time = 263 * 65 / 1022727 if "ntsc" in model else 312 * 63 / 985248
        self._serial: socket.socket | None = None
        self._listener = self.enter_context(socket.create_server(("127.0.0.1", 0)))
        with socket.create_server(("127.0.0.1", 0)) as probe:
            monitor = probe.getsockname()
        words = f"""
            {"x64sc" if exact or display else QUICK} {"" if display else "-console"} -default -model {model}
            -warp +sound -VICIIfilter 0 -drive8type 0
            -kernal {ROMS}/kernal -basic {ROMS}/basic -chargen {ROMS}/chargen -autostartprgmode 1
            +autostart-delay-random {_WINDOW if display else _NO_WINDOW}
            -rsdev1 127.0.0.1:{self._listener.getsockname()[1]} +rsdev1ip232 {attachment}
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
        self._watch(_EACH_FRAME, _STORE)
        self._watch(_BIT_TIME + 1, _STORE)
        self.switches(0)
        self.restart()

    def _ask(self, command: int, body: bytes = b"", until: int | None = None) -> bytes:
        self._monitor.sendall(struct.pack("<BBIIB", 2, 2, len(body), 1, command) + body)
        while True:
            length, kind, error, request = _ANSWER.unpack(self._answers.read(_ANSWER.size))
            answer = self._answers.read(length)
            assert not error, f"VICE answered command {command:#x} with error {error:#x}"
            if kind == _CHECKPOINT:
                (self._stopped_at,) = struct.unpack_from("<5xH", answer)
            if kind == until or (until is None and request == 1):
                return answer

    def _watch(self, address: int, operation: int) -> None:
        self._ask(_WATCH, struct.pack("<HHBBBB", address, address, True, True, operation, False))

    def _resume(self) -> None:
        """Run to the end of the frame.

        VICE times the user port's bits itself, and unlike a real receiver it stays out of step after bytes at a
        wrong speed. So it is kept at the C64's speed, and `_as_received` makes the noise.
        """
        self._ask(_RESUME, until=_STOPPED)
        while self._stopped_at == _BIT_TIME + 1:
            cycles = int.from_bytes(self.read(_BIT_TIME, 2), "little")
            self._user_port_baud = min(INTERFACES["userport"], key=lambda baud: abs(1e6 / baud - cycles))
            self.set("RsUserBaud", self._user_port_baud)
            self._ask(_RESUME, until=_STOPPED)

    def restart(self) -> None:
        """Reset the machine, and run the program. What the far end has sent meanwhile is lost."""
        name = os.fsencode(self.file)
        self._ask(_AUTOSTART, struct.pack("<BHB", True, 0, len(name)) + name, _STOPPED)
        while self.read(0x01)[0] & 7 != 5:  # the program puts the ROMs away
            self._resume()

    def frame(self) -> None:
        self._resume()
        self.now += self._frame_time
        while select.select([self._listener], [], [], 0)[0]:
            self._serial = self.enter_context(self._listener.accept()[0])
            self._serial.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        sent = b""
        if self._serial:
            with suppress(BlockingIOError):
                sent = self._serial.recv(4096, socket.MSG_DONTWAIT)
        answer = self.far.exchange(self._as_received(sent), self.now)
        if answer and self._serial:
            self._serial.sendall(self._as_received(answer))

    def _as_received(self, data: bytes) -> bytes:
        """A far end that has a `baud` and a C64 at another speed hear only noise from each other."""
        baud = getattr(self.far, "baud", None)
        if baud and data and baud != self._baud():
            return bytes((37 * byte + 0x80) % 256 for byte in data)
        return data

    def _baud(self) -> int | None:
        return _ACIA_BAUDS.get(self.read(self._acia + 3)[0] % 16) if self._acia else self._user_port_baud

    def until_basic(self) -> None:
        """Run until the program has ended, and BASIC waits for a command."""
        self._watch(_KERNAL_IRQ, _EXECUTE)
        self.until(lambda: self.read(0x01)[0] & 7 == 7 and "ready." in self._text(0x0400))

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
        if not left:
            # x64 gives the part that a television shows, and does not say where the text screen is in it.
            left = 32
            top = 35 if height == 272 else 23
        elif height == 312:
            top -= 1  # x64sc takes PAL's upper border for 36 lines, and it has 35.
        whole = np.frombuffer(answer[21:].ljust(width * height, b"\0"), np.uint8).reshape(height, width)
        return whole[top - border : top + 200 + border, left - border : left + 320 + border]

    @property
    def words(self) -> str:
        """The text of the program's own screen, or nothing while it shows the host's."""
        if self.read(_VIC_CONTROL)[0] & _BITMAP_MODE:
            return ""
        return self._text(_OWN_SCREEN)

    def _text(self, address: int) -> str:
        codes = (code % 128 for code in self.read(address, 1000))
        letters = (chr(code + 96 if 1 <= code <= 26 else code) for code in codes)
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
