"""Opens and reads serial ports through pyserial. A port that fails raises one of FAILURES."""

import errno
import os
import select
import sys
import time
from contextlib import suppress

import serial

from retro_crib.controls.reports import Problem
from retro_crib.controls.serial.decoder import Decoder

if sys.platform == "win32":
    FAILURES = (OSError, ValueError, OverflowError)
else:
    import termios

    FAILURES = (OSError, ValueError, OverflowError, termios.error)

READ_SECONDS = 0.2  # A read waits for this long.
POWER_OFF_SECONDS = 0.2  # A serial mouse restarts after this long without power.

MISSING = Problem("Port {} was not found. Plug the adapter in, or choose Find my adapter.")
BUSY = Problem("Port {} is busy. Close the other program that is using it.")
FORBIDDEN = Problem("No permission to open {}. Join its group (dialout or uucp) and log in again.")
NOT_A_PORT = Problem("{} does not work as a serial port. Check the adapter, or choose another port.")


def explain(error: Exception) -> Problem:
    """Return the reason why a port would not open."""
    code = getattr(error, "errno", None)
    text = str(error)
    # On Windows pyserial keeps only the text of the error, and a port that is in use denies access.
    if code in (errno.ENOENT, errno.ENODEV, errno.ENXIO) or "FileNotFoundError" in text:
        return MISSING
    if code in (errno.EBUSY, errno.EAGAIN) or "PermissionError" in text:
        return BUSY
    if code in (errno.EACCES, errno.EPERM):
        return FORBIDDEN
    return NOT_A_PORT


class Port:
    """Opens an adapter's port with the settings that its decoder needs."""

    def __init__(self, path: str, decoder: Decoder) -> None:
        self._serial = serial.Serial(path, decoder.baud, timeout=READ_SECONDS, write_timeout=1, exclusive=True)
        if sys.platform == "linux":
            with suppress(*FAILURES):  # An FTDI chip otherwise keeps bytes back for 16 ms.
                self._serial.set_low_latency_mode(True)
        self._suit(decoder)

    def change_to(self, decoder: Decoder) -> None:
        """Take another protocol's settings. The port stays open, since opening it again would reset an Arduino."""
        with suppress(*FAILURES):
            self._serial.bytesize = 8  # pyserial would ask again for 7 bits, where they were refused.
        self._serial.baudrate = decoder.baud
        self._serial.reset_input_buffer()
        self._suit(decoder)

    def _suit(self, decoder: Decoder) -> None:
        with suppress(*FAILURES):  # A pseudo-terminal has neither 7 bits nor modem lines.
            self._serial.bytesize = decoder.data_bits
        if decoder.powered_by_port:
            with suppress(*FAILURES):
                self._serial.rts = False
                time.sleep(POWER_OFF_SECONDS)
                self._serial.rts = True

    def read(self) -> bytes:
        """Return whatever arrives next, or nothing after a short wait."""
        if sys.platform == "win32":
            return self._serial.read(self._serial.in_waiting or 1)
        # pyserial's own read takes several system calls a frame, which is felt at 250 frames a second.
        descriptor = self._serial.fileno()
        readable, _, _ = select.select((descriptor,), (), (), READ_SECONDS)
        if not readable:
            return b""
        try:
            data = os.read(descriptor, 256)
        except BlockingIOError:
            return b""
        if not data:
            raise serial.SerialException("the device is gone")
        return data

    def write(self, data: bytes) -> None:
        with suppress(serial.SerialTimeoutException):  # A device that will not listen is reported as silent.
            self._serial.write(data)

    def close(self) -> None:
        with suppress(*FAILURES):
            self._serial.close()
