"""One session, from either end. Each body arrives once and in order, however often it has to be sent."""

from retro_crib.link.lines import Line
from retro_crib.link.packets import ACK, DATA, Packet

HEARTBEAT = 1.0  # An end that has sent nothing for this many seconds says that it is still there.
RETRY = 0.6  # A body that has had no answer for this long is sent again.
SILENCE = 6.0  # After this long without a packet, the other end counts as gone.
_WINDOW = 32  # On a reliable line, this many bodies may be on their way at once.
_MOST_OWED = 8  # On such a line, answers wait for the next packet until this many are owed.
_BITS_PER_BYTE = 10  # A serial line adds a start bit and a stop bit.


class Channel:
    def __init__(self, session: int, line: Line, now: float, baud: int = 0) -> None:
        self.session = session
        self.spoke_at = now  # When the last byte that was written has left, or will have.
        self.sent = 0  # How many bodies have been sent.
        self.answered = 0  # How many of those the other end has acknowledged.
        self._line = line
        self._baud = baud
        self._last_taken = 0
        self._answers_owed = 0
        self._to_repeat = b""
        self._heard_at = now
        self._retry_at = now

    @property
    def unanswered(self) -> int:
        """How many bodies are on their way."""
        return self.sent - self.answered

    @property
    def ready(self) -> bool:
        """Whether another body may be sent. Over the internet, waiting for each answer would cost a round trip."""
        return self.unanswered < (_WINDOW if self._line.is_reliable else 1)

    def silent(self, now: float) -> bool:
        return now >= self._heard_at + SILENCE

    @property
    def deadline(self) -> float:
        due = min(self.spoke_at + HEARTBEAT, self._heard_at + SILENCE)
        return min(due, self._retry_at) if self._to_repeat else due

    def send(self, body: bytes, now: float) -> None:
        assert self.ready
        self.sent += 1
        packet = Packet(DATA, self.session, self.sent % 256, body).encode()
        if self._line.is_reliable:
            answer = self._take_answer() if self._answers_owed else b""
            self._say(answer + packet, now)
        else:
            self._to_repeat = packet
            self._repeat(now)

    def hear(self, packet: Packet, now: float) -> bytes:
        """Answer a packet, and return its body if that is new."""
        self._heard_at = now
        # An acknowledgement answers the body that it names, and all before it.
        later_bodies = (self.sent - packet.number) % 256
        if packet.kind == ACK and later_bodies < self.unanswered:
            self.answered = self.sent - later_bodies
            self._to_repeat = b""
        if packet.kind != DATA:
            return b""
        is_new = packet.number == (self._last_taken + 1) % 256
        if is_new:
            self._last_taken = packet.number
        self._answers_owed += 1
        # A server on the internet may hold a small packet back until the one before it has been acknowledged.
        # So an answer that went by itself would delay the key or the frame that follows it.
        if not self._line.is_reliable or self._answers_owed >= _MOST_OWED:
            self._say(self._take_answer(), now)
        return packet.body if is_new else b""

    def tick(self, now: float) -> None:
        if self._to_repeat and now >= self._retry_at:
            self._repeat(now)
        elif now >= self.spoke_at + HEARTBEAT:
            self._say(self._take_answer(), now)

    def _repeat(self, now: float) -> None:
        self._say(self._to_repeat, now)
        self._retry_at = self.spoke_at + RETRY

    def _take_answer(self) -> bytes:
        """Return the packet that answers all the bodies so far."""
        self._answers_owed = 0
        return Packet(ACK, self.session, self._last_taken).encode()

    def _say(self, data: bytes, now: float) -> None:
        self._line.write(data)
        # A slow line is still busy with what was said before.
        seconds = _BITS_PER_BYTE * len(data) / self._baud if self._baud else 0
        self.spoke_at = max(now, self.spoke_at) + seconds
