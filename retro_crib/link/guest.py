"""The guest's end: it calls the host, and calls again for as long as the host is away."""

from collections.abc import Callable

from retro_crib.controls.actions import Action, Point
from retro_crib.link import events
from retro_crib.link.channel import HEARTBEAT, SILENCE, Channel
from retro_crib.link.lines import Line
from retro_crib.link.orders import Canvas
from retro_crib.link.packets import BYE, GREETING, HELLO, LARGEST, OTHER_VERSION, VERSION, WELCOME, Packet, Unpacker

_WAITING = 32  # events


class Guest:
    def __init__(self, dial: Callable[[], Line], code: str, now: float, room: int = LARGEST, baud: int = 0) -> None:
        self._dial, self._room, self._baud = dial, room, baud
        self._hello = Packet(HELLO, body=GREETING.pack(VERSION, room, baud // 100) + code.encode()).sent()
        self.fault = ""  # why the last call failed
        self.farewell = ""  # why the host has sent it away
        self._line, self._unpacker = dial(), Unpacker(room)
        self._heard_at = self._call_at = now
        self._begin(None)

    def _begin(self, channel: Channel | None) -> None:
        self._channel, self._canvas = channel, Canvas()
        self._waiting: list[tuple[str, Action]] = []

    @property
    def picture(self) -> bytes | None:
        return self._canvas.shown

    @property
    def deadline(self) -> float:
        return self._channel.deadline if self._channel else self._call_at

    def act(self, device: str, action: Action) -> None:
        if self._waiting and isinstance(action, Point) and isinstance(self._waiting[-1][1], Point):
            self._waiting.pop()
        if self.picture and len(self._waiting) < _WAITING and events.event(device, action):
            self._waiting.append((device, action))

    def update(self, now: float) -> list[str]:
        """Gives the sounds to be played."""
        sounds = [sound for packet in self._unpacker.feed(self._line.read()) for sound in self._hear(packet, now)]
        if self._channel and (self._line.fault or self._channel.silent(now)):
            self.fault = self._line.fault or "it has gone silent"
            self._begin(None)
        if channel := self._channel:
            if self._waiting and channel.ready:
                sent, self._waiting = self._waiting[: events.MOST], self._waiting[events.MOST :]
                channel.send(b"".join(events.event(*each) for each in sent), now)
            channel.tick(now)
        elif now >= self._call_at:
            self._call(now)
        return sounds[-4:]

    def _call(self, now: float) -> None:
        if self._line.fault or now >= self._heard_at + SILENCE:
            self.fault = self._line.fault or "it does not answer"
            self._line.close()
            self._line, self._unpacker, self._heard_at = self._dial(), Unpacker(self._room), now
        self._line.write(self._hello)
        self._call_at = now + HEARTBEAT

    def _hear(self, packet: Packet, now: float) -> list[str]:
        self._heard_at = now
        if packet.kind == BYE:
            other = packet.body == OTHER_VERSION
            self.farewell = (
                "The host has another version of the game." if other else "The line to the host has been closed."
            )
        elif packet.kind == WELCOME:
            self._begin(Channel(packet.session, self._line.write, now, self._baud))
            self.fault = ""
        elif self._channel and packet.session != self._channel.session:
            self._begin(None)
        elif self._channel:
            self._canvas.obey(self._channel.hear(packet, now))
            return self._canvas.sounds
        return []

    def close(self) -> None:
        self._line.close()
