"""The host's end of one line."""

from collections import deque
from collections.abc import Callable
from math import inf

from retro_crib.controls.actions import Action, Point, Step
from retro_crib.link import bits, draw_commands, events, picture
from retro_crib.link.channel import HEARTBEAT, Channel
from retro_crib.link.encoder import Encoder
from retro_crib.link.greeting import Farewell, Hello, Key
from retro_crib.link.lines import Line
from retro_crib.link.packets import ACK, BYE, HELLO, LARGEST, VERSION, WELCOME, Packet, Unpacker
from retro_crib.link.picture import Frame

SMALLEST = 96  # A guest must take packets of at least this many bytes, which hold the longest command.
STALE = 2.0  # If a frame takes more seconds than this to arrive, presses are taken for impatience.
_SOUNDS_PER_FRAME = 3
_INTERNET_FRAME = 1 / 30  # Animation has this many seconds a frame over the internet, which spares a public server.


class Connection:
    def __init__(self, line: Line, now: float) -> None:
        self.line = line
        self.opened_at = now
        self.baud = 0  # It is 0 on a network.
        self.code = ""  # The code that it has given and that has not been judged yet.
        self.secret = ""  # The secret that came with its hello.
        self.is_c64 = False
        self.has_window = True
        self.other_version: int | None = None  # That of its last hello, if it was not ours.
        self.has_greeted = False  # Each new session sets this, and the admission clears it.
        self._channel: Channel | None = None
        self._hung_up = False
        self._greeted_at = -inf
        self._unpacker = Unpacker(events.LARGEST)
        self._session = 0
        self._room = SMALLEST
        self._forget_picture()

    def _forget_picture(self) -> None:
        self._encoder = Encoder()
        self._picture = b""
        self._frame: Frame | None = None
        self._commands: deque[str] = deque()
        self._sounds: deque[str] = deque(maxlen=_SOUNDS_PER_FRAME)
        self._stale_at = -inf  # From this time on, the guest's picture is too old to go by.
        self._first_frame_end = inf  # How many bodies had been sent when this stage's first frame had all gone.
        self._key_to_send: Key | None = None
        self._key_was_sent = False
        self._next_frame_at = -inf
        self._has_held_a_frame = False  # Whether the last `show` came too soon after a frame to send another.

    @property
    def present(self) -> bool:
        return self._channel is not None

    @property
    def closed(self) -> bool:
        return self._hung_up or bool(self.line.fault)

    @property
    def deadline(self) -> float:
        if self._channel is None:
            return inf
        return min(self._channel.deadline, self._next_frame_at if self._has_held_a_frame else inf)

    @property
    def has_taken_key(self) -> bool:
        """Whether the guest has acknowledged the key that `give_key` was given."""
        return self._key_was_sent and self._channel is not None and not self._channel.unanswered

    def hear(self, now: float) -> list[tuple[str, Action]]:
        """Return what the guest has done, each action with its device."""
        done: list[tuple[str, Action]] = []
        for packet in self._unpacker.feed(self.line.read()):
            if packet.kind == HELLO:
                self._greet(packet.body, now)
            elif not self._channel:
                # An answer that belongs to no session makes the guest say hello again.
                self.line.write(Packet(ACK).encode())
            elif packet.session == self._session:
                done += self._hear_in_session(self._channel, packet, now)
        if self._channel and (self.closed or self._channel.silent(now)):
            self._channel = None
        return done

    def _hear_in_session(self, channel: Channel, packet: Packet, now: float) -> list[tuple[str, Action]]:
        answered = channel.answered
        body = channel.hear(packet, now)
        has_first_frame = answered < self._first_frame_end <= channel.answered
        if not channel.unanswered and not self._commands and self._frame:
            self._stale_at = inf
        elif channel.answered > answered and (now < self._stale_at or has_first_frame):
            # Several frames are on their way at once, and the guest is keeping up with them.
            self._stale_at = now + STALE
        done = list(events.actions(body))
        if any(not isinstance(action, Point) for _, action in done):
            self._next_frame_at = -inf  # A press is answered at once.
        if now < self._stale_at:
            return done
        # While its picture is stale, a guest can move about but cannot press anything.
        return [(device, action) for device, action in done if isinstance(action, Point | Step)]

    def _greet(self, body: bytes, now: float) -> None:
        # Each greeting costs a whole picture, so a hello that crossed our welcome is passed over.
        if now < self._greeted_at + HEARTBEAT / 2:
            return
        # A slow line may still be busy with what was sent before.
        self._greeted_at = max(now, self._channel.spoke_at) if self._channel else now
        self.has_greeted = True
        self._forget_picture()
        hello = Hello.decode(body)
        if hello is None:
            self.other_version = body[0] if body else 0
            self.code = self.secret = ""
            self._channel = None
            self.line.write(Packet(BYE, body=bytes((Farewell.OTHER_VERSION,))).encode())
            return
        self._room = min(max(hello.room, SMALLEST), LARGEST)
        self.other_version = None
        self.is_c64 = hello.is_c64
        self.has_window = hello.has_window
        self.baud = hello.baud
        self.code = hello.code
        self.secret = hello.secret
        self._session = self._session % 255 + 1
        self._channel = Channel(self._session, self.line, self._greeted_at, self.baud)
        self.line.write(Packet(WELCOME, self._session, body=bytes((VERSION,))).encode())

    def change_stage(self) -> None:
        """Another stage begins, which the presses made so far were not meant for."""
        self._frame = None
        self._stale_at = -inf
        self._first_frame_end = inf

    def give_key(self, key: Key) -> None:
        """Send the guest its way back in. No new frame goes out until that has arrived."""
        self._key_to_send = key
        self._key_was_sent = False

    def sound(self, name: str) -> None:
        if self._channel and name in draw_commands.SOUNDS:
            self._sounds.append(name)

    def show(self, frame: Callable[[], Frame], now: float) -> None:
        """Send what the line has room for. The frames that pass while one is on its way are never drawn."""
        channel = self._channel
        if channel is None:
            return
        self._has_held_a_frame = now < self._next_frame_at
        if channel.ready and not self._commands:
            if self._key_to_send:
                channel.send(bits.packed(draw_commands.give_key(self._key_to_send)), now)
                self._key_to_send = None
                self._key_was_sent = True
            elif not self._has_held_a_frame:
                self._compose(frame(), now)
        while channel.ready and self._commands:
            channel.send(self._next_body(), now)
        if self._frame and not self._commands:
            self._first_frame_end = min(self._first_frame_end, channel.sent)
        channel.tick(now)

    def _next_body(self) -> bytes:
        body = ""
        while self._commands and len(body) + len(self._commands[0]) <= 8 * self._room:
            body += self._commands.popleft()
        return bits.packed(body)

    def _compose(self, frame: Frame, now: float) -> None:
        painted = self._picture if frame == self._frame else picture.paint(frame)
        if painted != self._picture:
            self._commands += self._encoder.encode(painted)
            self._picture = painted
            self._stale_at = min(self._stale_at, now + STALE)
            if self.line.is_reliable:
                self._next_frame_at = now + _INTERNET_FRAME
        self._frame = frame
        self._commands += map(draw_commands.play_sound, self._sounds)
        self._sounds.clear()

    def close(self, farewell: Farewell | None = None) -> None:
        """Without a farewell, the guest goes on calling."""
        if farewell is not None and self._channel:
            self.line.write(Packet(BYE, self._session, body=bytes((farewell,))).encode())
        self.line.close()
        self._hung_up = True
        self._channel = None
