"""Decodes the project's own protocol, which carries the raw pins and POT readings of a C64 control port.

docs/reference/devices.md describes the frames, and how a joystick, a 1351 and a 1350 each use the port.
"""

import re

from retro_crib.controls.reports import REST, Direction, Report, direction_of, pressed
from retro_crib.controls.serial.decoder import Decoder

FRAME = re.compile(rb":([0-9A-Fa-f]{8})\r?\n")
LONGEST_PARTIAL_FRAME = 10  # bytes
MOST_IDLE_FRAMES = 16

# These are the bits of a frame's pins.
UP = 1
DOWN = 2
LEFT = 4
RIGHT = 8
FIRE = 16

NO_SIGNAL = 0xFF  # the reading of a POT line that never rose
READINGS_OF_1351 = range(48, 208)  # They run from 64 to 191, and this allows some slack.
CONVINCING_MOTION = 4  # A device whose readings move by this many counts is a 1351.
FRAMES_IN_PULSE = range(4, 7)  # A 1350's pulses last 20 ms, which is shorter than any push by hand.
FRAMES_TO_FULL_SPEED = 60  # After this many, a held direction moves the pointer twice as fast.


class Pot:
    """Follows one axis of a 1351. A reading holds the position, modulo 64, above one bit of noise."""

    def __init__(self) -> None:
        self.last_reading: int | None = None

    def movement(self, reading: int) -> int:
        """Return the counts that the mouse has moved since the last reading that was more than noise."""
        last = self.last_reading
        if reading == NO_SIGNAL:
            self.last_reading = None
            return 0
        if last is None:
            self.last_reading = reading
            return 0
        is_noise = (reading - last) % 128 in (127, 0, 1)
        if is_noise:
            return 0
        self.last_reading = reading
        difference = reading // 2 - last // 2
        return (difference + 32) % 64 - 32  # The mouse went the shorter way round.


class Db9(Decoder):
    """Reads a mouse if `mouse` is set, and a stick if not. With `guess`, clear signals overrule that choice."""

    baud = 115200
    sends_at_rest = True
    longest_silence = 3.0  # Opening the port resets an Uno.
    silence_advice = "Check that it is the right port, and that the adapter has the db9 sketch."
    convincing_streak = 1  # A frame has a checksum.

    def __init__(self, mouse: bool, guess: bool = False) -> None:
        super().__init__()
        self.mouse = mouse
        self._guess = guess
        self._x = Pot()
        self._y = Pot()
        self._motion = 0  # the counts moved since the last sign that this is not a 1351
        self._frames_pushed = 0
        self._pulses_in_a_row = 0
        self._is_1350 = False
        self._idle_frames: set[bytes] = set()  # frames that are known to change nothing in the present state

    def feed(self, data: bytes) -> list[Report]:
        # There are 250 reads a second, and nearly every one is a single idle frame, so that case is made cheap.
        if data in self._idle_frames and not self._pending:
            self.packets += 1
            self.streak += 1
            return []
        return super().feed(data)

    def release_all(self) -> None:
        super().release_all()
        self._x = Pot()
        self._y = Pot()
        self._idle_frames.clear()
        self.device_kind = ""

    def _decode(self, data: bytes) -> None:
        data = bytes(self._pending) + data
        end = 0  # of the last good frame
        for match in FRAME.finditer(data):
            pins, x, y, checksum = bytes.fromhex(match[1].decode())
            if (pins + x + y + checksum) % 256 == 0:
                self._drop(match.start() - end)
                end = match.end()
                self._on_frame(match[0], pins, x, y)
        rest = data[end:]
        self._pending[:] = rest[-LONGEST_PARTIAL_FRAME:]
        self._drop(len(rest) - len(self._pending))

    def _on_frame(self, frame: bytes, pins: int, x: int, y: int) -> None:
        state_before = self._state()
        self._accept(self._interpret(pins, x, y))
        is_idle = not pins and not self._reports and self._state() == state_before
        if is_idle and len(self._idle_frames) <= MOST_IDLE_FRAMES:
            self._idle_frames.add(frame)
        else:
            self._idle_frames.clear()

    def _state(self) -> object:
        readings = (self._x.last_reading, self._y.last_reading)
        return readings, self._held, self._frames_pushed, self._is_1350, self.device_kind

    def _interpret(self, pins: int, x: int, y: int) -> Report:
        # Only a 1351 drives POT Y. On any other device, POT X is a right button.
        if y == NO_SIGNAL:
            report = self._interpret_switches(pins, right_button=x < 128)
        else:
            report = self._interpret_pots(pins, x, y)
        self._update_device_kind(pins, x, y)
        return report

    def _interpret_pots(self, pins: int, x: int, y: int) -> Report:
        dx = self._x.movement(x)
        dy = -self._y.movement(y)
        if pins & (DOWN | LEFT | RIGHT):
            self._motion = 0  # A 1351 never closes these pins.
        else:
            self._motion += abs(dx) + abs(dy)
        self._count_pulses(REST)
        self._is_1350 = False
        if self.mouse or (self._guess and self._motion >= CONVINCING_MOTION):
            return Report(REST, pressed(left=pins & FIRE, right=pins & UP), dx, dy)
        return Report(_direction(pins), pressed(fire=pins & FIRE))

    def _interpret_switches(self, pins: int, right_button: bool) -> Report:
        self._x.last_reading = None
        self._y.last_reading = None
        self._motion = 0
        direction = _direction(pins)
        self._count_pulses(direction)
        if right_button or self._pulses_in_a_row >= 2:
            self._is_1350 = True
        if self.mouse and (self._is_1350 or not self._guess):
            frames_per_count = 4 if self._frames_pushed < FRAMES_TO_FULL_SPEED else 2
            dx, dy = direction if self._frames_pushed % frames_per_count == 1 else REST
            return Report(REST, pressed(left=pins & FIRE, right=right_button), dx, dy)
        return Report(direction, pressed(fire=pins & FIRE, right=right_button))

    def _update_device_kind(self, pins: int, x: int, y: int) -> None:
        # A stick at rest looks like an empty port, so only a mouse is ever seen to leave.
        is_1351 = x in READINGS_OF_1351 and y in READINGS_OF_1351
        if is_1351 or (self.mouse and self._is_1350):
            self.device_kind = "mouse"
        elif pins:
            self.device_kind = "joystick"
        elif self.device_kind == "mouse":
            self.device_kind = ""

    def _count_pulses(self, direction: Direction) -> None:
        if direction != REST:
            self._frames_pushed += 1
        elif self._frames_pushed:
            if self._frames_pushed in FRAMES_IN_PULSE:
                self._pulses_in_a_row += 1
            else:
                self._pulses_in_a_row = 0
            self._frames_pushed = 0


def _direction(pins: int) -> Direction:
    return direction_of(pins & UP, pins & DOWN, pins & LEFT, pins & RIGHT)
