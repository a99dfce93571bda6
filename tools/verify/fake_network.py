"""A network and a serial cable in memory, so that a test of two screens opens no socket and never waits."""

import errno
from collections import deque
from collections.abc import Callable

from retro_crib.link.lines import Wake
from retro_crib.link.network import ANYWHERE, Address
from tools.verify.fake_meetings import FakeMeetings

HUNG_UP = "the other end hung up"


class End:
    """One end of a connection. `spoil` stands for the line between it and the other."""

    is_reliable = False

    def __init__(self, other: "End | None" = None) -> None:
        self.other = other or self
        self.other.other = self
        self.fault = ""
        self.peer = "127.0.0.1"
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
        self.fault = self.other.fault = HUNG_UP


class CableEnd(End):
    """A serial line does not tell one end that the other has gone."""

    def close(self) -> None:
        self.fault = HUNG_UP


class FakeListener:
    def __init__(self, network: "FakeNetwork", address: Address, private: bool) -> None:
        self.network = network
        self.port = address.port
        self.private = private
        self.again = str(address)
        self.where = str(address._replace(host="192.168.1.20")) if address.host == ANYWHERE else self.again
        self.accepted: deque[End] = deque()

    def take(self) -> End | None:
        return self.accepted.popleft() if self.accepted else None

    def close(self) -> None:
        for end in self.accepted:
            end.close()
        del self.network.listening[self.port]


class FakePort:
    """The host's serial port. Like the real one, it gives a new line whenever its last one has been closed."""

    again = ""

    def __init__(self, network: "FakeNetwork", path: str) -> None:
        self.network = network
        self.where = path
        self.end: CableEnd | None = None

    def take(self) -> End | None:
        if self.end and not self.end.fault:
            return None
        self.end = CableEnd(self.network.plug)
        self.end.peer = ""
        return self.end

    def close(self) -> None:
        if self.end:
            self.end.close()
        self.network.port = None


class FakeNetwork:
    def __init__(self) -> None:
        self.listening: dict[int, FakeListener] = {}
        self.port: FakePort | None = None  # There is one cable, whatever path is asked for.
        self.plug = CableEnd(CableEnd())  # Its far end.
        self.ends: list[End] = []  # Those of the guests.
        self.meetings = FakeMeetings()
        self.meet = self.meetings.meet

    def can_meet(self) -> bool:
        return True

    @property
    def busy(self) -> bool:
        """Whether any bytes are waiting at an end that someone reads."""
        self.ends = [end for end in self.ends if not end.fault or end is self.ends[0]]
        is_waiting = any(each.arrived and not each.fault for end in self.ends for each in (end, end.other))
        return is_waiting or self.meetings.busy

    def listen(self, address: Address, wake: Wake, *, private: bool = False) -> FakeListener:
        if address.port in self.listening:
            raise OSError(errno.EADDRINUSE, "Address already in use")
        self.listening[address.port] = FakeListener(self, address, private)
        return self.listening[address.port]

    def open_port(self, path: str, baud: int, wake: Wake) -> FakePort:
        if self.port:
            raise OSError(errno.EBUSY, "Device or resource busy")
        self.port = FakePort(self, path)
        return self.port

    def dial(self, address: Address, wake: Wake = lambda: None) -> End:
        end = End(End())
        self.ends.append(end)
        if address.port in self.listening:
            self.listening[address.port].accepted.append(end.other)
        else:
            end.fault = "Connection refused"
        return end

    def plug_in(self) -> End:
        """Put another machine on the far end of the cable. The host is not told."""
        self.plug.close()
        host_end = self.port.end if self.port else None
        if host_end is None:
            host_end = CableEnd()
            host_end.close()
        self.plug = CableEnd(host_end)
        self.ends.append(self.plug)
        return self.plug
