"""What a C64 in VICE can have at the other end of its line."""

import select
import socket
from collections.abc import Callable
from contextlib import suppress
from random import Random

import numpy as np

from retro_crib.c64 import pixels
from retro_crib.c64.font import face
from retro_crib.c64.screen import Screen
from retro_crib.controls.actions import Action
from retro_crib.link.connection import Connection
from retro_crib.link.packets import DATA, LARGEST, Packet, Unpacker
from retro_crib.link.picture import Frame
from tools.verify.pair import ADDRESS
from tools.verify.rig import Rig
from tools.verify.vice import PATIENCE, Vice


def shows(c64: Vice, screen: Screen) -> bool:
    """Whether every pixel of the text screen is right, and the border round it."""
    return np.array_equal(c64.pixels(4), np.pad(pixels.colours(screen), 4, constant_values=screen.border))


class Host:
    """The real host's end, on the C64's clock. It shows `frame`, and keeps what it is sent."""

    fault = peer = ""
    is_reliable = False

    def __init__(self, screen: Screen | None = None) -> None:
        self.frame = Frame(screen or Screen(face()))
        self.connection = Connection(self, 0)
        self.done: list[tuple[str, Action]] = []
        self.packets: list[Packet] = []
        self.spoil_out: Callable[[bytes], bytes] = bytes
        self.spoil_in: Callable[[bytes], bytes] = bytes
        self._unpacker = Unpacker(LARGEST)
        self.last_byte_at = 0.0  # When the line will have carried the last of the draw commands.
        self._arrived = self._leaving = b""
        self._asked: Frame | None = None

    def read(self) -> bytes:
        return self._arrived

    def write(self, data: bytes) -> None:
        self._leaving += self.spoil_out(data)

    def close(self) -> None:
        pass

    def exchange(self, data: bytes, now: float) -> bytes:
        self.packets += self._unpacker.feed(data)
        self._arrived, self._asked = self.spoil_in(data), None
        self.done += self.connection.hear(now)
        self.connection.show(self._ask, now)
        if self._leaving:
            self._asked = None
        if any(packet.kind == DATA for packet in Unpacker(LARGEST).feed(self._leaving)):
            self.last_byte_at = now + 10 * len(self._leaving) / self.connection.baud
        leaving, self._leaving = self._leaving, b""
        return leaving

    def _ask(self) -> Frame:
        self._asked = self.frame
        return self.frame

    @property
    def delivered(self) -> bool:
        """Whether the guest has answered for all of the present frame."""
        return self._asked is self.frame

    def take(self) -> list[tuple[str, Action]]:
        done, self.done = self.done, []
        return done


def seconds_to_draw(c64: Vice, host: Host, screen: Screen) -> float:
    """Send a screen, and return the time from its last byte to the answer, which the C64 gives once it has drawn."""
    host.frame = Frame(screen)
    host.last_byte_at = c64.now
    c64.until(lambda: host.delivered, 120)
    return c64.now - host.last_byte_at


def show(c64: Vice, host: Host, screen: Screen) -> bool:
    """Send a screen, and say whether it has come out right."""
    seconds_to_draw(c64, host, screen)
    c64.run(0.04)
    return shows(c64, screen)


class Game:
    """A rig that has offered a screen, on the C64's clock."""

    def __init__(self, rig: Rig) -> None:
        self.rig = rig
        self.fault = ""
        self._end = rig.platform.network.dial(ADDRESS)

    def drop(self) -> None:
        self._end.close()
        self.fault = "dropped"

    def exchange(self, data: bytes, now: float) -> bytes:
        self._end.write(data)
        self.rig.time = now
        self.rig.stage.tick()
        self.rig.stage.exchange()
        return b"".join(iter(self._end.read, b""))


def noise(dice: Random, chance: float) -> Callable[[bytes], bytes]:
    """A line that, with this chance, loses a byte, changes it, or puts others in its place."""

    def spoil(data: bytes) -> bytes:
        return b"".join(dice.randbytes(dice.randrange(3)) if dice.random() < chance else bytes((b,)) for b in data)

    return spoil


class Script:
    """A host that sends only what it is told to."""

    def __init__(self) -> None:
        self.packets: list[Packet] = []
        self._unpacker, self._leaving = Unpacker(LARGEST), b""

    def exchange(self, data: bytes, now: float) -> bytes:
        self.packets += self._unpacker.feed(data)
        leaving, self._leaving = self._leaving, b""
        return leaving

    def send(self, c64: Vice, packet: Packet, answer: Packet | None = None) -> None:
        c64.until(lambda: self.packets)
        count, self._leaving = len(self.packets), packet.encode()
        if answer:
            c64.until(lambda: answer in self.packets[count:], 5)
        else:
            c64.run(0.2)


class Network:
    """A host in another process, which goes by the wall clock. The C64 is held still while it waits for that one."""

    def __init__(self, port: int) -> None:
        self.socket = socket.create_connection(("127.0.0.1", port), PATIENCE)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.fault = ""
        self._heard_at: float | None = None

    def exchange(self, data: bytes, now: float) -> bytes:
        self._heard_at = self._heard_at or now
        quiet = now - self._heard_at
        with suppress(ConnectionError):
            self.socket.sendall(data)
            if not select.select([self.socket], [], [], 0 if quiet < 0.5 else 0.02 if quiet < 3 else PATIENCE)[0]:
                return b""
            self._heard_at = now
            if answer := self.socket.recv(4096):
                return answer
        self.fault = "hung up"
        return b""
