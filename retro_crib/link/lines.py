"""A line of bytes. Each has its own threads and short queues, so no one who uses a line ever waits for it."""

import time
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, Full, Queue, SimpleQueue
from threading import Event, Thread
from typing import NamedTuple, Protocol

LISTENING = 1e4  # A host reads this many bytes a second from one line, at most.
_QUEUED = 16
_STOP = b""

Wake = Callable[[], object]


class Line(Protocol):
    peer: str  # The address at its other end. A serial line has none.
    is_reliable: bool  # Whether all that is written is sure to arrive, for as long as the line stays open.

    @property
    def fault(self) -> str:
        """Why the line has ended. It is empty until then."""

    def read(self) -> bytes:
        """Return some of what has arrived, or nothing."""

    def write(self, data: bytes) -> None:
        """Send these bytes. What a stalled line has no room for is lost."""

    def close(self) -> None: ...


class Listener(Protocol):
    where: str  # What a guest must be told to call.
    again: str  # The address to listen on next time. A serial port has none.

    def take(self) -> Line | None:
        """Return a line that has newly opened, if there is one."""

    def close(self) -> None: ...


class Ends(NamedTuple):
    """The blocking calls of a socket or a port. `read` returns nothing once the other end has hung up."""

    read: Callable[[], bytes]
    write: Callable[[bytes], object]
    close: Callable[[], object]


class Threaded:
    """A line with a thread for reading and another for writing."""

    is_reliable = False

    def __init__(self, open_ends: Callable[[], Ends], wake: Wake, rate: float, peer: str = "") -> None:
        self.peer = peer
        self._fault = ""
        self._wake = wake
        self._rate = rate
        self._closing = Event()
        self._arrived: Queue[bytes] = Queue(_QUEUED)
        # `write` keeps this queue short. It has no limit of its own, so that there is always room to say stop.
        self._leaving: SimpleQueue[bytes] = SimpleQueue()
        Thread(target=self._keep_reading, args=[open_ends], name="link", daemon=True).start()

    @property
    def fault(self) -> str:
        """A line has not ended until all that came on it has been read, since that may hold a farewell."""
        fault = self._fault
        return fault if self._arrived.empty() else ""

    def read(self) -> bytes:
        try:
            data = self._arrived.get_nowait()
        except Empty:
            return b""
        if not self._arrived.empty():
            self._wake()
        return data

    def write(self, data: bytes) -> None:
        if data and self._leaving.qsize() < _QUEUED:
            self._leaving.put(data)

    def close(self) -> None:
        self._closing.set()
        self._leaving.put(_STOP)

    def _keep_reading(self, open_ends: Callable[[], Ends]) -> None:
        fault = "the other end hung up"
        try:
            ends = open_ends()
            Thread(target=self._keep_writing, args=[ends], name="link", daemon=True).start()
            while not self._closing.is_set() and (data := ends.read()):
                with suppress(Full):
                    self._arrived.put(data, timeout=1)
                self._wake()
                # The sleep keeps a flood from taking the processor.
                time.sleep(len(data) / self._rate)
        except (OSError, ValueError) as error:
            fault = getattr(error, "strerror", None) or str(error)
        self._fault = fault
        self.close()
        self._wake()

    def _keep_writing(self, ends: Ends) -> None:
        with suppress(OSError):
            while (data := self._leaving.get()) != _STOP:
                ends.write(data)
        with suppress(OSError):
            ends.close()
