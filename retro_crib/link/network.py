"""Lines over TCP."""

import re
import socket
import time
from contextlib import suppress
from queue import Queue
from threading import Thread
from typing import NamedTuple

from retro_crib.link.lines import LISTENING, Ends, Line, Listener, Threaded, Wake

PORT = 6464
ANYWHERE = "0.0.0.0"
_QUEUED = 8  # connections
_ADDRESS = re.compile(r"(?:\[([0-9a-fA-F:.]+)\]|([\w.-]{1,253}))(?::([0-9]{1,5}))?", re.ASCII)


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


def _socket_ends(connection: socket.socket, size: int) -> Ends:
    def close() -> None:
        with connection:
            connection.shutdown(socket.SHUT_RDWR)

    def read() -> bytes:
        while True:
            with suppress(TimeoutError):
                return connection.recv(size)

    connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    connection.settimeout(5)  # for a write to an end that has stopped reading
    return Ends(read, connection.sendall, close)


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
        return Threaded(lambda: _socket_ends(connection, 128), self._wake, LISTENING)

    def close(self) -> None:
        with self._socket, suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)  # which ends the wait in `accept`
        while not self._come.empty():
            self._come.get().close()


class Network:
    def listen(self, address: Address, wake: Wake) -> Listener:
        return Server(address, wake)

    def dial(self, address: Address, wake: Wake) -> Line:
        return Threaded(lambda: _socket_ends(socket.create_connection(address, 5), 16384), wake, 2e6)
