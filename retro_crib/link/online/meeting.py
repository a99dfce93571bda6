"""One attempt to meet another copy of the game by a code. This module needs none of the extra's packages."""

import re
from collections import deque
from collections.abc import Callable
from enum import Enum, IntEnum
from importlib.util import find_spec
from typing import NamedTuple

from retro_crib.link.lines import Wake

PUBLIC_RELAY = "ws://relay.magic-wormhole.io:4000/v1"
PUBLIC_TRANSIT = "tcp:transit.magic-wormhole.io:4001"
LONGEST_NOTE = 200_000  # A message of more bytes than this ends the line.
_MOST_WAITING = 256  # So does having this many messages unread.


def is_installed() -> bool:
    return find_spec("wormhole") is not None


class Servers(NamedTuple):
    relay: str = PUBLIC_RELAY  # The mailbox server, where the two sides find each other.
    transit: str = PUBLIC_TRANSIT  # It passes their encrypted bytes on.

    def check(self) -> None:
        """Raise ValueError for an address that is not of its kind."""
        if not re.fullmatch(r"wss?://[\w.-]+(:\d{1,5})?(/\S*)?", self.relay, re.ASCII):
            raise ValueError("a relay is written like ws://example.org:4000/v1")
        if not re.fullmatch(r"tcp:[\w.-]+:\d{1,5}", self.transit, re.ASCII):
            raise ValueError("a transit server is written like tcp:example.org:4001")


class Progress(IntEnum):
    CALLING_SERVER = 0
    WAITING = 1  # The server has answered, and no one else has come.
    SOMEONE_CAME = 2  # Their half of the key has arrived. Whether they know the code is not yet known.
    VERIFIED = 3
    OPEN = 4


class Fault(Enum):
    BROKEN = 'The extra "online" cannot be loaded. Please install the game again. Its log file has the cause.'
    NO_INTERNET = "The meeting server cannot be found. Is this computer on the internet?"
    SERVER_DOWN = "The meeting server does not answer."
    TURNED_AWAY = "The meeting server has turned us away."
    TRANSIT_DOWN = "Your friend was found, but the server that carries the game does not answer."
    TAKEN = "That code has been used."
    WRONG_CODE = "That was not the code. Each code gets one try, so your friend has a new one now."
    NO_ONE = "No one is offering a game by that code. Check its first three digits."
    OTHER_VERSION = "Your friend has another version of the game. Both of you need the latest."
    SAME_ROLE = "You and your friend chose the same. One must offer a game, and the other join it."


class FriendLine:
    """An open line. Beside the link's packets it carries notes, which are whole messages. Nothing on it is ever lost.

    The network's thread calls `arrive` and sets `fault`.
    """

    peer = "a friend"
    is_reliable = True

    def __init__(self, send: Callable[[bytes], object], close: Callable[[], object], wake: Wake) -> None:
        self.fault = ""
        self.arrivals = 0  # How many messages have come so far.
        self._send = send
        self._close = close
        self._wake = wake
        self._packets: deque[bytes] = deque()
        self._notes: deque[bytes] = deque()

    def arrive(self, message: bytes) -> None:
        if len(self._packets) + len(self._notes) >= _MOST_WAITING:
            self.close()
        elif message.startswith(b"N"):
            self._notes.append(message[1:])
        else:
            self._packets.append(message[1:])
        self.arrivals += 1
        self._wake()

    def read(self) -> bytes:
        return b"".join([self._packets.popleft() for _ in range(len(self._packets))])

    def write(self, data: bytes) -> None:
        self._send(b"P" + data)

    def read_note(self) -> bytes | None:
        if len(self._notes) > 1:
            self._wake()
        return self._notes.popleft() if self._notes else None

    def write_note(self, note: bytes) -> None:
        self._send(b"N" + note)

    def close(self) -> None:
        self.fault = self.fault or "the line has been closed"
        self._close()


class Meeting:
    """The network's thread fills it in, and wakes the window's after each change."""

    def __init__(self) -> None:
        self.progress = Progress.CALLING_SERVER
        self.fault: Fault | None = None
        self.notice = ""  # What the server has to say to its users.
        self.bond = ""  # A key that only the two sides have, in hexadecimal.
        self.line: FriendLine | None = None
        self.close: Callable[[], object] = lambda: None
