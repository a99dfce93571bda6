"""One session, from either end: each body arrives once and in order, however often it has to be sent."""

from collections.abc import Callable

from retro_crib.link.packets import ACK, DATA, Packet

HEARTBEAT, RETRY, SILENCE = 1.0, 0.6, 6.0  # seconds


class Channel:
    def __init__(self, session: int, write: Callable[[bytes], object], now: float, baud: int = 0) -> None:
        self.session, self._write, self._baud = session, write, baud
        self._sent = self._taken = 0  # the number of the last body each way
        self._unanswered = b""
        self._heard_at = self.spoke_at = self._retry_at = now

    @property
    def ready(self) -> bool:
        return not self._unanswered

    def silent(self, now: float) -> bool:
        return now >= self._heard_at + SILENCE

    @property
    def deadline(self) -> float:
        beat = min(self.spoke_at + HEARTBEAT, self._heard_at + SILENCE)
        return beat if self.ready else min(beat, self._retry_at)

    def send(self, body: bytes, now: float) -> None:
        assert self.ready
        self._sent = (self._sent + 1) % 256
        self._unanswered = Packet(DATA, self.session, self._sent, body).sent()
        self._repeat(now)

    def hear(self, packet: Packet, now: float) -> bytes:
        """The packet's body, if it is new."""
        self._heard_at = now
        if packet.kind == ACK and packet.number == self._sent:
            self._unanswered = b""
        if packet.kind != DATA:
            return b""
        new = packet.number == (self._taken + 1) % 256
        if new:
            self._taken = packet.number
        self._acknowledge(now)
        return packet.body if new else b""

    def tick(self, now: float) -> None:
        if self._unanswered and now >= self._retry_at:
            self._repeat(now)
        elif now >= self.spoke_at + HEARTBEAT:
            self._acknowledge(now)

    def _repeat(self, now: float) -> None:
        self._say(self._unanswered, now)
        self._retry_at = self.spoke_at + RETRY

    def _acknowledge(self, now: float) -> None:
        self._say(Packet(ACK, self.session, self._taken).sent(), now)

    def _say(self, data: bytes, now: float) -> None:
        """A slow line is still busy with what was said before."""
        self._write(data)
        self.spoke_at = max(now, self.spoke_at) + (10 * len(data) / self._baud if self._baud else 0)
