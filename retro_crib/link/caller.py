"""The host's end of one line."""

from collections import deque
from collections.abc import Callable
from math import inf

from retro_crib.controls.actions import Action, Point, Step
from retro_crib.link import events, orders
from retro_crib.link.channel import HEARTBEAT, Channel
from retro_crib.link.lines import Line
from retro_crib.link.packets import (
    ACK,
    BYE,
    ENDED,
    GREETING,
    HELLO,
    LARGEST,
    OTHER_VERSION,
    VERSION,
    WELCOME,
    Packet,
    Unpacker,
)
from retro_crib.link.picture import SIZE, Frame, Painter

SMALLEST = 80  # a guest's room
STALE = 2.0  # seconds that a frame may take to arrive, before presses are held to be impatience
_SOUNDS = 3  # with one frame


def _moves(action: Action) -> bool:
    return isinstance(action, Point | Step)


class Caller:
    def __init__(self, line: Line) -> None:
        self.line = line
        self.baud = 0  # for a network
        self.code = ""  # one that it has given, until it is judged
        self._channel: Channel | None = None
        self._hung_up, self._greeted_at = False, -inf
        self._unpacker, self._session, self._room = Unpacker(events.LARGEST), 0, SMALLEST
        self._forget()

    def _forget(self) -> None:
        self._painter, self._picture = Painter(), bytes(SIZE)
        self._frame: Frame | None = None
        self._orders: deque[bytes] = deque()
        self._sounds: deque[str] = deque(maxlen=_SOUNDS)
        self._blind_at = -inf  # from when the guest's picture is too old to go by

    @property
    def present(self) -> bool:
        return self._channel is not None

    @property
    def closed(self) -> bool:
        return self._hung_up or bool(self.line.fault)

    @property
    def deadline(self) -> float:
        return self._channel.deadline if self._channel else inf

    def hear(self, now: float) -> list[tuple[str, Action]]:
        """What the guest has done, with each device. While its picture is stale, it can move and not press."""
        done: list[tuple[str, Action]] = []
        for packet in self._unpacker.feed(self.line.read()):
            if packet.kind == HELLO:
                self._greet(packet.body, now)
            elif not self._channel:
                self.line.write(Packet(ACK).sent())  # of no session, which brings a new greeting
            elif packet.session == self._session:
                body = self._channel.hear(packet, now)
                if self._channel.ready and not self._orders and self._frame:
                    self._blind_at = inf
                done += (each for each in events.actions(body) if now < self._blind_at or _moves(each[1]))
        if self._channel and (self.closed or self._channel.silent(now)):
            self._channel = None
        return done

    def _greet(self, body: bytes, now: float) -> None:
        if now < self._greeted_at + HEARTBEAT / 2:  # each greeting costs a whole picture
            return
        self._greeted_at = max(now, self._channel.spoke_at) if self._channel else now  # a slow line may be busy
        if body[:1] != bytes((VERSION,)) or len(body) < GREETING.size:
            self.line.write(Packet(BYE, body=OTHER_VERSION).sent())
            return
        _, room, hundreds = GREETING.unpack_from(body)
        self._room, self.baud = min(max(room, SMALLEST), LARGEST), 100 * hundreds
        self.code = body[GREETING.size :].decode("latin-1")
        self._session = self._session % 255 + 1
        self._channel = Channel(self._session, self.line.write, self._greeted_at, self.baud)
        self._forget()
        self.line.write(Packet(WELCOME, self._session, body=bytes((VERSION,))).sent())

    def turn_over(self) -> None:
        """Another stage begins, which the presses made so far were not meant for."""
        self._frame, self._blind_at = None, -inf

    def sound(self, name: str) -> None:
        if self._channel and name in orders.SOUNDS:
            self._sounds.append(name)

    def show(self, frame: Callable[[], Frame], now: float) -> None:
        """Send what the line has room for. The frames that pass while one is on its way are never drawn."""
        if not (channel := self._channel):
            return
        if channel.ready and not self._orders:
            self._compose(frame(), now)
        if channel.ready and self._orders:
            body = b""
            while self._orders and len(body) + len(self._orders[0]) <= self._room:
                body += self._orders.popleft()
            channel.send(body, now)
        channel.tick(now)

    def _compose(self, frame: Frame, now: float) -> None:
        if frame != self._frame and (picture := self._painter.paint(frame)) != self._picture:
            self._orders += (*orders.changes(self._picture, picture), bytes((orders.SHOW,)))
            self._picture, self._blind_at = picture, min(self._blind_at, now + STALE)
        self._frame = frame
        self._orders += (bytes((orders.SOUND, orders.SOUNDS.index(name))) for name in self._sounds)
        self._sounds.clear()

    def close(self, goodbye: bool = False) -> None:
        if goodbye and self._channel:
            self.line.write(Packet(BYE, self._session, body=ENDED).sent())
        self.line.close()
        self._hung_up, self._channel = True, None
