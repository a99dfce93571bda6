"""Lines over TCP."""

import logging
import re
import socket
import time
from contextlib import suppress
from ipaddress import IPv6Address, ip_address
from queue import Queue
from threading import Thread
from typing import NamedTuple

from retro_crib.link.lines import LISTENING, Ends, Line, Listener, Threaded, Wake
from retro_crib.link.online.meeting import Meeting, Servers, is_installed

PORT = 6464
ANYWHERE = "0.0.0.0"
_QUEUED = 8  # At most this many connections wait to be taken.
_PATIENCE = 5  # Seconds to wait for an answer, or for an end that has stopped reading.
_GUEST_RATE = 2e6  # A guest reads this many bytes a second, at most.
_ADDRESS = re.compile(r"(?:\[([0-9a-fA-F:.]+)\]|([\w.-]{1,253}))(?::([0-9]{1,5}))?", re.ASCII)

log = logging.getLogger(__name__)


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
    connection.settimeout(_PATIENCE)
    return Ends(read, connection.sendall, close)


def _own_address() -> str:
    """Find this computer's address on the network of its default route. Connecting a UDP socket sends nothing."""
    with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.connect(("192.0.2.1", PORT))
        return str(probe.getsockname()[0])
    return socket.gethostname()


def is_public(peer: str) -> bool:
    """Whether an address lies on the open internet, and not on a home network or a VPN."""
    address = ip_address(peer.partition("%")[0])
    if isinstance(address, IPv6Address) and address.ipv4_mapped:
        return address.ipv4_mapped.is_global
    return address.is_global


class TcpListener:
    """It raises OSError if it cannot listen there. With `private`, it hangs up on callers from the open internet."""

    def __init__(self, address: Address, wake: Wake, *, private: bool = False) -> None:
        family = socket.AF_INET6 if ":" in address.host else socket.AF_INET
        self._socket = socket.create_server(address, family=family)
        port = self._socket.getsockname()[1]
        self.again = str(Address(address.host, port))
        self.where = str(Address(_own_address(), port)) if address.host == ANYWHERE else self.again
        self._wake = wake
        self._private = private
        self._accepted: Queue[tuple[socket.socket, str]] = Queue()
        Thread(target=self._keep_accepting, name="link", daemon=True).start()

    def _keep_accepting(self) -> None:
        while self._socket.fileno() >= 0:
            if self._accepted.qsize() < _QUEUED:
                with suppress(OSError):
                    self._accept()
            time.sleep(0.01)

    def _accept(self) -> None:
        connection, (peer, *_) = self._socket.accept()
        if self._private and is_public(peer):
            log.info("A call from the public address %s was not taken.", peer)
            connection.close()
            return
        self._accepted.put((connection, peer))
        self._wake()

    def take(self) -> Line | None:
        if self._accepted.empty():
            return None
        connection, peer = self._accepted.get()
        return Threaded(lambda: _socket_ends(connection, 128), self._wake, LISTENING, peer)

    def close(self) -> None:
        # The shutdown ends the other thread's wait in `accept`.
        with self._socket, suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)
        while not self._accepted.empty():
            connection, _ = self._accepted.get()
            connection.close()


class Network:
    """The real sockets and serial ports. Tests put a fake in its place."""

    def listen(self, address: Address, wake: Wake, *, private: bool = False) -> Listener:
        return TcpListener(address, wake, private=private)

    def open_port(self, path: str, baud: int, wake: Wake) -> Listener:
        from retro_crib.link.cable import Cable  # pyserial would slow every launch.

        return Cable(path, baud, wake)

    def can_meet(self) -> bool:
        return is_installed()

    def meet(self, code: str, servers: Servers, is_host: bool, wake: Wake) -> Meeting:
        from retro_crib.link.online import wormholes  # Nothing of it is loaded until a player asks for a friend.

        return wormholes.meet(code, servers, is_host, wake)

    def dial(self, address: Address, wake: Wake) -> Line:
        def connect() -> Ends:
            return _socket_ends(socket.create_connection(address, _PATIENCE), 16384)

        return Threaded(connect, wake, _GUEST_RATE, address.host)
