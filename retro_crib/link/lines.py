"""A line of bytes. Each has its own threads and short queues, so no one who uses a line ever waits for it."""

import time
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, Full, Queue
from threading import Event, Thread
from typing import NamedTuple, Protocol

LISTENING = 1e4  # the bytes a second that a host reads from one line
_QUEUED = 16

Wake = Callable[[], object]


class Line(Protocol):
    fault: str  # why it has closed, once it has

    def read(self) -> bytes:
        """Some of what has arrived, or nothing."""

    def write(self, data: bytes) -> None:
        """What a stalled line has no room for is lost."""

    def close(self) -> None: ...


class Listener(Protocol):
    where: str  # what a guest must be told
    again: str  # the address to listen on next time

    def take(self) -> Line | None: ...

    def close(self) -> None: ...


class Ends(NamedTuple):
    read: Callable[[], bytes]  # waits; it gives nothing at the end
    write: Callable[[bytes], object]
    close: Callable[[], object]


class Threaded:
    def __init__(self, open_ends: Callable[[], Ends], wake: Wake, rate: float) -> None:
        self.fault, self._wake, self._rate = "", wake, rate
        self._closing = Event()
        self._arrived: Queue[bytes] = Queue(_QUEUED)
        self._leaving: Queue[bytes] = Queue(_QUEUED)
        Thread(target=self._reading, args=[open_ends], name="link", daemon=True).start()

    def read(self) -> bytes:
        with suppress(Empty):
            data = self._arrived.get_nowait()
            if not self._arrived.empty():
                self._wake()
            return data
        return b""

    def write(self, data: bytes) -> None:
        with suppress(Full):
            self._leaving.put_nowait(data)

    def close(self) -> None:
        self._closing.set()
        self.write(b"")

    def _reading(self, open_ends: Callable[[], Ends]) -> None:
        fault = "the other end hung up"
        try:
            ends = open_ends()
            Thread(target=self._writing, args=[ends], name="link", daemon=True).start()
            while not self._closing.is_set() and (data := ends.read()):
                with suppress(Full):
                    self._arrived.put(data, timeout=1)
                self._wake()
                time.sleep(len(data) / self._rate)  # a flood gets no more of the processor than this
        except (OSError, ValueError) as error:
            fault = getattr(error, "strerror", None) or str(error)
        self.fault = fault
        self.close()
        self._wake()

    def _writing(self, ends: Ends) -> None:
        with suppress(OSError):
            while data := self._leaving.get():
                ends.write(data)
        with suppress(OSError):
            ends.close()
