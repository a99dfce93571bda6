"""Offers a line over a serial port. This module imports pyserial, so import it only when a port is used."""

from threading import Event, Lock

import serial

from retro_crib.controls.serial.keeper import PortKeeper
from retro_crib.link.lines import LISTENING, Ends, Line, Threaded, Wake

REOPEN_SECONDS = 1.0
LONGEST_READ = 128  # bytes


class _CablePort:
    """Wraps an open port, which one thread of a line reads while another writes to it and closes it."""

    def __init__(self, path: str, baud: int) -> None:
        self._serial = serial.Serial(path, baud, timeout=1, exclusive=True)
        self._reading = Lock()  # pyserial cannot close a port that another thread is reading.
        self._closing = Event()
        self._closed = Event()
        self._error: OSError | None = None

    def read(self) -> bytes:
        """Wait for some bytes. Return nothing once the port is being closed."""
        with self._reading:
            try:
                while not self._closing.is_set():
                    size = min(self._serial.in_waiting, LONGEST_READ)
                    data = self._serial.read(size or 1)
                    if data:
                        return data
            except OSError as error:
                self._error = error
                raise
        return b""

    def write(self, data: bytes) -> None:
        self._serial.write(data)

    def close(self) -> None:
        if self._closing.is_set():
            return
        self._closing.set()
        try:
            self._serial.cancel_read()
            with self._reading:
                self._serial.close()
        finally:
            self._closed.set()

    def wait_until_closed(self) -> None:
        """Wait for the line to close the port. If it did so because the port was lost, raise that error."""
        self._closed.wait()
        if self._error:
            raise self._error


class Cable:
    """Gives a line on a serial port, and a new one whenever that line is closed or the port is lost and comes back.

    It raises OSError or ValueError if the port will not open at first.
    """

    def __init__(self, path: str, baud: int, wake: Wake) -> None:
        self.where = path
        self.again = ""
        self._baud = baud
        self._wake = wake
        self._line: Line | None = None
        self._taken: Line | None = None
        self._keeper = PortKeeper(path, self._open, self._serve, REOPEN_SECONDS)
        self._keeper.start(self._open())

    def take(self) -> Line | None:
        """Return the present line, unless it has been taken already."""
        line = self._line
        if line is self._taken:
            return None
        self._taken = line
        return line

    def close(self) -> None:
        self._keeper.close()
        if self._line:
            self._line.close()

    def _open(self) -> _CablePort:
        return _CablePort(self.where, self._baud)

    def _serve(self, port: _CablePort) -> None:
        ends = Ends(port.read, port.write, port.close)
        self._line = Threaded(lambda: ends, self._wake, LISTENING)
        if self._keeper.is_closed:
            # The cable was closed too early to find this line.
            self._line.close()
        self._wake()
        port.wait_until_closed()
