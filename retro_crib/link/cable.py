"""A line over a serial port."""

import time
from threading import Event, Lock

import serial

from retro_crib.link.lines import LISTENING, Ends, Line, Threaded, Wake


class Cable:
    """A serial port, opened again whenever it is lost. Raises OSError or ValueError if it will not open at first."""

    def __init__(self, path: str, baud: int, wake: Wake) -> None:
        self.where, self.again, self._baud, self._wake = path, "", baud, wake
        ends = self._open()
        self._line = Threaded(lambda: ends, wake, LISTENING)
        self._given = False

    def _open(self) -> Ends:
        port = serial.Serial(self.where, self._baud, timeout=1, exclusive=True)
        reading, closing = Lock(), Event()  # pyserial cannot close a port that another thread is reading

        def read() -> bytes:
            with reading:
                while not closing.is_set():
                    if data := port.read(min(port.in_waiting, 128) or 1):
                        return data
                return b""

        def close() -> None:
            closing.set()
            port.cancel_read()
            with reading:
                port.close()

        return Ends(read, port.write, close)

    def _reopen(self) -> Ends:
        time.sleep(1)
        return self._open()

    def take(self) -> Line | None:
        if self._line.fault:
            self._line, self._given = Threaded(self._reopen, self._wake, LISTENING), False
        given, self._given = self._given, True
        return None if given else self._line

    def close(self) -> None:
        self._line.close()
