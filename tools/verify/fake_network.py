"""A network in memory, so that a test of two screens opens no socket and never waits."""

import errno
from collections import deque
from collections.abc import Callable

from retro_crib.link.lines import Wake
from retro_crib.link.network import ANYWHERE, Address


class End:
    """`spoil` stands for the line, between this end and the other."""

    def __init__(self, other: "End | None" = None) -> None:
        self.other, self.fault = other or self, ""
        self.other.other = self
        self.arrived: deque[bytes] = deque()
        self.sent = bytearray()
        self.spoil: Callable[[bytes], list[bytes]] = lambda data: [data]

    def read(self) -> bytes:
        return self.arrived.popleft() if self.arrived else b""

    def write(self, data: bytes) -> None:
        if not self.fault:
            self.sent += data
            self.other.arrived += filter(None, self.spoil(data))

    def close(self) -> None:
        self.fault = self.other.fault = "the other end hung up"


class Socket:
    def __init__(self, network: "FakeNetwork", address: Address) -> None:
        self.network, self.port, self.again = network, address.port, str(address)
        self.where = str(address._replace(host="192.168.1.20")) if address.host == ANYWHERE else self.again
        self.come: deque[End] = deque()

    def take(self) -> End | None:
        return self.come.popleft() if self.come else None

    def close(self) -> None:
        del self.network.listening[self.port]


class FakeNetwork:
    def __init__(self) -> None:
        self.listening: dict[int, Socket] = {}
        self.ends: list[End] = []  # the guests'

    @property
    def busy(self) -> bool:
        return any(each.arrived and not each.fault for end in self.ends for each in (end, end.other))

    def listen(self, address: Address, wake: Wake) -> Socket:
        if address.port in self.listening:
            raise OSError(errno.EADDRINUSE, "Address already in use")
        return self.listening.setdefault(address.port, Socket(self, address))

    def dial(self, address: Address, wake: Wake = lambda: None) -> End:
        self.ends.append(end := End(End()))
        if address.port in self.listening:
            self.listening[address.port].come.append(end.other)
        else:
            end.fault = "Connection refused"
        return end
