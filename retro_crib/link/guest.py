"""The guest's end. It calls the host, and calls again for as long as the host is away."""

import logging
from collections.abc import Callable

from retro_crib.controls.actions import Action, Point
from retro_crib.link import events
from retro_crib.link.canvas import Canvas
from retro_crib.link.channel import HEARTBEAT, SILENCE, Channel
from retro_crib.link.greeting import Farewell, Hello, Key
from retro_crib.link.lines import Line
from retro_crib.link.packets import BYE, HELLO, LARGEST, WELCOME, Packet, Unpacker

_MOST_WAITING_EVENTS = 32
_MOST_SOUNDS = 4
_FAREWELLS: dict[int, str] = {
    Farewell.ENDED: "The line to the host has been closed.",
    Farewell.OTHER_VERSION: "The host has another version of the game. Both of you need the latest one.",
    Farewell.SEAT_GIVEN_AWAY: "The host has given your seat, and its cards, to someone else.",
    Farewell.HAND_SHOWN: "The host has moved your seat to their own screen, where your cards can be seen.",
    Farewell.OTHER_WINDOW: "You have taken your seat from another window.",
    Farewell.NOT_LET_IN: "That seat is someone else's, and the host has not let you in.",
}

log = logging.getLogger(__name__)


class Guest:
    def __init__(
        self, dial: Callable[[], Line], code: str, now: float, room: int = LARGEST, baud: int = 0, secret: str = ""
    ) -> None:
        self.key: Key | None = None  # What the host gave on letting it in.
        self.fault = ""  # Why the last call failed.
        self.farewell = ""  # Why the host has sent it away.
        self._dial = dial
        self._hello = Hello(room, baud, code, secret)
        self._line = dial()
        self._unpacker = Unpacker(room)
        self._heard_at = now
        self._call_at = now
        self._begin(None)

    def _begin(self, channel: Channel | None) -> None:
        self._channel = channel
        self._canvas = Canvas()
        self._waiting: list[tuple[str, Action]] = []

    @property
    def picture(self) -> bytes | None:
        return self._canvas.shown

    @property
    def deadline(self) -> float:
        return self._channel.deadline if self._channel else self._call_at

    def act(self, device: str, action: Action) -> None:
        # Only the pointer's latest place matters.
        if self._waiting and isinstance(action, Point) and isinstance(self._waiting[-1][1], Point):
            self._waiting.pop()
        if self.picture and len(self._waiting) < _MOST_WAITING_EVENTS and events.encode(device, action):
            self._waiting.append((device, action))

    def update(self, now: float) -> list[str]:
        """Hear and answer the host, and return the sounds to be played."""
        sounds: list[str] = []
        for packet in self._unpacker.feed(self._line.read()):
            sounds += self._hear(packet, now)
        if self._channel and (self._line.fault or self._channel.silent(now)):
            self.fault = self._line.fault or "it has gone silent"
            log.info("The line to the host has dropped: %s.", self.fault)
            self._begin(None)
        if self._channel:
            self._send_events(self._channel, now)
        elif now >= self._call_at and not self.farewell:
            self._call(now)
        return sounds[-_MOST_SOUNDS:]

    def _send_events(self, channel: Channel, now: float) -> None:
        while self._waiting and channel.ready:
            body = b"".join(events.encode(device, action) for device, action in self._waiting[: events.MOST])
            del self._waiting[: events.MOST]
            channel.send(body, now)
        channel.tick(now)

    def _call(self, now: float) -> None:
        # A reliable line finds out for itself that it has dropped.
        if self._line.fault or (now >= self._heard_at + SILENCE and not self._line.is_reliable):
            self.fault = self._line.fault or "it does not answer"
            self._line.close()
            self._line = self._dial()
            self._unpacker = Unpacker(self._hello.room)
            self._heard_at = now
        self._line.write(Packet(HELLO, body=self._hello.encode()).encode())
        self._call_at = now + HEARTBEAT

    def _hear(self, packet: Packet, now: float) -> list[str]:
        self._heard_at = now
        if packet.kind == BYE:
            reason = packet.body[0] if packet.body else Farewell.ENDED
            self.farewell = _FAREWELLS.get(reason, _FAREWELLS[Farewell.ENDED])
            log.info("%s", self.farewell)
        elif packet.kind == WELCOME:
            log.info("The host has answered.")
            self._begin(Channel(packet.session, self._line, now, self._hello.baud))
            self.fault = ""
        elif self._channel and packet.session != self._channel.session:
            self._begin(None)
        elif self._channel:
            self._canvas.obey(self._channel.hear(packet, now))
            self._keep_key()
            return self._canvas.sounds
        return []

    def _keep_key(self) -> None:
        """From now on it calls with the secret alone, which gets it the seat that it had and no other."""
        if self._canvas.key:
            self.key = self._canvas.key
            self._hello = self._hello._replace(code="", secret=self.key.secret)

    def close(self) -> None:
        self._line.close()
