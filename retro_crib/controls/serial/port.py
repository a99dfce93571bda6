"""One serial port through pyserial. A port that will not open, or is lost, raises one of FAILURES."""

import errno
import os
import select
import sys
import time
from contextlib import suppress

import serial
from serial.tools.list_ports import comports

from retro_crib.controls.reports import Problem, label
from retro_crib.controls.serial.decoder import Decoder

if sys.platform == "win32":
    FAILURES = (OSError, ValueError, OverflowError)
else:
    import termios

    FAILURES = (OSError, ValueError, OverflowError, termios.error)

QUIET = 0.2  # seconds for which a read waits
POWER_OFF = 0.2

MISSING = Problem("Port {} was not found. Plug the adapter in, or choose another port.")
BUSY = Problem("Port {} is busy. Close the other program that is using it.")
FORBIDDEN = Problem("No permission to open {}. Join its group (dialout or uucp) and log in again.")
UNFIT = Problem("{} does not work as a serial port. Check the adapter, or choose another port.")


def list_ports() -> list[tuple[str, str]]:
    """The path and description of each port, USB first. None is opened."""
    try:
        found = sorted(comports(), key=lambda port: (port.vid is None, port))
    except (*FAILURES, TypeError):  # a device was pulled out while its description was being read
        return []
    return [(port.device, label(port.description.removeprefix("n/a"), 60)) for port in found]


def explain(error: Exception) -> Problem:
    """Why a port would not open."""
    code, text = getattr(error, "errno", None), str(error)
    # On Windows pyserial keeps only the text of the error, and a port that is in use denies access.
    if code in (errno.ENOENT, errno.ENODEV, errno.ENXIO) or "FileNotFoundError" in text:
        return MISSING
    if code in (errno.EBUSY, errno.EAGAIN) or "PermissionError" in text:
        return BUSY
    return FORBIDDEN if code in (errno.EACCES, errno.EPERM) else UNFIT


class Port:
    def __init__(self, path: str, decoder: Decoder) -> None:
        self._serial = serial.Serial(path, decoder.baud, timeout=QUIET, write_timeout=1, exclusive=True)
        with suppress(*FAILURES):  # a pseudo-terminal has neither 7 bits nor modem lines
            self._serial.bytesize = decoder.data_bits
        if sys.platform == "linux":
            with suppress(*FAILURES):  # an FTDI chip otherwise keeps bytes back for 16 ms
                self._serial.set_low_latency_mode(True)
        if decoder.powered_by_port:
            with suppress(*FAILURES):
                self._serial.rts = False
                time.sleep(POWER_OFF)
                self._serial.rts = True

    def read(self) -> bytes:
        """Whatever arrives next, or nothing after a short wait."""
        if sys.platform == "win32":
            return self._serial.read(self._serial.in_waiting or 1)
        # pyserial's own read takes several system calls a frame, which is felt at 250 frames a second.
        descriptor = self._serial.fileno()
        if not select.select((descriptor,), (), (), QUIET)[0]:
            return b""
        try:
            data = os.read(descriptor, 256)
        except BlockingIOError:
            return b""
        if not data:
            raise serial.SerialException("the device is gone")
        return data

    def write(self, data: bytes) -> None:
        with suppress(serial.SerialTimeoutException):  # a device that will not listen is reported as silent
            self._serial.write(data)

    def close(self) -> None:
        with suppress(*FAILURES):
            self._serial.close()
