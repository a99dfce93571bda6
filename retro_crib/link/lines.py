"""Sockets and serial ports. Each has its own threads and short queues, so no one who uses a line ever waits for it."""

import re
import socket
import time
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, Full, Queue
from threading import Event, Thread
from typing import NamedTuple, Protocol

PORT = 6464
ANYWHERE = "0.0.0.0"
_QUEUED = 16
_ADDRESS = re.compile(r"(?:\[([0-9a-fA-F:.]+)\]|([\w.-]{1,253}))(?::([0-9]{1,5}))?", re.ASCII)

Wake = Callable[[], object]


class Address(NamedTuple):
    host: str
    port: int = PORT

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    @staticmethod
    def parse(text: str) -> "Address":
        found = _ADDRESS.fullmatch(text.strip())
        if not found or int(found[3] or PORT) > 65535:
            raise ValueError(f"an address is a host and a port up to 65535, such as 192.168.1.20:{PORT}")
        return Address(found[1] or found[2], int(found[3] or PORT))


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


class _Ends(NamedTuple):
    read: Callable[[], bytes]  # waits; it gives nothing at the end
    write: Callable[[bytes], object]
    close: Callable[[], object]


class _Line:
    def __init__(self, open_ends: Callable[[], _Ends], wake: Wake, rate: float) -> None:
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

    def _reading(self, open_ends: Callable[[], _Ends]) -> None:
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

    def _writing(self, ends: _Ends) -> None:
        with suppress(OSError):
            while data := self._leaving.get():
                ends.write(data)
        with suppress(OSError):
            ends.close()


def _socket_ends(connection: socket.socket, size: int) -> _Ends:
    def close() -> None:
        with connection:
            connection.shutdown(socket.SHUT_RDWR)

    def read() -> bytes:
        while True:
            with suppress(TimeoutError):
                return connection.recv(size)

    connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    connection.settimeout(5)  # for a write to an end that has stopped reading
    return _Ends(read, connection.sendall, close)


def _own_address() -> str:
    """This computer's, on the network that its default route leads to. Connecting a UDP socket sends nothing."""
    with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.connect(("192.0.2.1", PORT))
        return str(probe.getsockname()[0])
    return socket.gethostname()


class Server:
    """Raises OSError if it cannot listen there."""

    def __init__(self, address: Address, wake: Wake) -> None:
        self._socket = socket.create_server(address, family=socket.AF_INET6 if ":" in address.host else socket.AF_INET)
        port = self._socket.getsockname()[1]
        self.again = str(Address(address.host, port))
        self.where = str(Address(_own_address(), port)) if address.host == ANYWHERE else self.again
        self._wake = wake
        self._come: Queue[socket.socket] = Queue()
        Thread(target=self._accepting, name="link", daemon=True).start()

    def _accepting(self) -> None:
        while self._socket.fileno() >= 0:
            with suppress(OSError):
                if self._come.qsize() < _QUEUED:
                    self._come.put(self._socket.accept()[0])
                    self._wake()
            time.sleep(0.01)

    def take(self) -> Line | None:
        if self._come.empty():
            return None
        connection = self._come.get()
        return _Line(lambda: _socket_ends(connection, 128), self._wake, 1e4)

    def close(self) -> None:
        with self._socket, suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)  # which ends the wait in `accept`
        while not self._come.empty():
            self._come.get().close()


class Network:
    def listen(self, address: Address, wake: Wake) -> Listener:
        return Server(address, wake)

    def dial(self, address: Address, wake: Wake) -> Line:
        return _Line(lambda: _socket_ends(socket.create_connection(address, 5), 16384), wake, 2e6)


class Cable:
    """A serial port, opened again whenever it is lost. Raises OSError or ValueError if it will not open at first."""

    def __init__(self, path: str, baud: int, wake: Wake) -> None:
        self.where, self.again, self._baud, self._wake = path, "", baud, wake
        ends = self._open()
        self._line = _Line(lambda: ends, wake, 1e4)
        self._given = False

    def _open(self) -> _Ends:
        import serial

        port = serial.Serial(self.where, self._baud, exclusive=True)

        def close() -> None:
            port.cancel_read()
            port.close()

        return _Ends(lambda: port.read(min(port.in_waiting, 128) or 1), port.write, close)

    def _reopen(self) -> _Ends:
        time.sleep(1)
        return self._open()

    def take(self) -> Line | None:
        if self._line.fault:
            self._line, self._given = _Line(self._reopen, self._wake, 1e4), False
        given, self._given = self._given, True
        return None if given else self._line

    def close(self) -> None:
        self._line.close()
