"""The project's own protocol: the raw pins and POT readings of a C64 control port."""

import re

from retro_crib.controls.reports import REST, Direction, Report, direction_of, pressed
from retro_crib.controls.serial.decoder import Decoder

FRAME = re.compile(rb":([0-9A-Fa-f]{8})\r?\n")
LONGEST_PART = 10  # bytes of a frame that is not yet whole
UP, DOWN, LEFT, RIGHT, FIRE = 1, 2, 4, 8, 16
NO_SIGNAL = 0xFF
READINGS_OF_1351 = range(48, 208)  # 64 to 191, and some slack
PULSE = range(4, 7)  # the frames in one of a 1350's 20 ms pulses, which no hand can make
PROOF_OF_MOTION = 4  # counts
RUN_UP = 60  # frames before a held direction moves the pointer at full speed


class Pot:
    """One axis of a 1351. A reading holds its position, modulo 64, above one bit of noise."""

    old: int | None = None

    def moved(self, new: int) -> int:
        old = self.old
        if new == NO_SIGNAL or old is None:
            self.old = None if new == NO_SIGNAL else new
            return 0
        if (new - old) % 128 in (127, 0, 1):  # only noise
            return 0
        self.old = new
        return (new // 2 - old // 2 + 32) % 64 - 32


class Db9(Decoder):
    """Reads a 1351 if `mouse` is set, and a stick if not. With `guess`, clear signals overrule that choice."""

    baud = 115200
    cure = "Check that it is the right port, and that the adapter has the db9 sketch."
    patience = 3.0  # opening the port resets an Uno
    streams = True
    proof = 1

    def __init__(self, mouse: bool, guess: bool = False) -> None:
        super().__init__()
        self.mouse = mouse
        self._guess = guess
        self._x, self._y = Pot(), Pot()
        self._travel = 0  # since the last sign that this is no 1351
        self._pushed_for = self._pulses = 0
        self._is_1350 = False
        self._idle: set[bytes] = set()

    def feed(self, data: bytes) -> list[Report]:
        # Nearly every read is one whole frame that is known to change nothing, 250 times a second.
        if data in self._idle and not self._pending:
            self.packets += 1
            self.streak += 1
            return []
        return super().feed(data)

    def forget(self) -> None:
        super().forget()
        self._x, self._y = Pot(), Pot()
        self._idle.clear()
        self.holds = ""

    def _decode(self, data: bytes) -> None:
        data, end = bytes(self._pending) + data, 0
        for match in FRAME.finditer(data):
            frame = bytes.fromhex(match[1].decode())
            if sum(frame) % 256 == 0:
                self._drop(match.start() - end)
                end = match.end()
                self._frame(match[0], *frame[:3])
        self._pending[:] = data[end:][-LONGEST_PART:]
        self._drop(len(data) - end - len(self._pending))

    def _frame(self, text: bytes, pins: int, x: int, y: int) -> None:
        before = self._state()
        self._accept(self._read(pins, x, y))
        if pins or self._reports or self._state() != before or len(self._idle) > 16:
            self._idle.clear()
        else:
            self._idle.add(text)

    def _state(self) -> object:
        return self._x.old, self._y.old, self._held, self._pushed_for, self._is_1350, self.holds

    def _read(self, pins: int, x: int, y: int) -> Report:
        direction = direction_of(pins & UP, pins & DOWN, pins & LEFT, pins & RIGHT)
        proportional = y != NO_SIGNAL
        dx, dy = self._x.moved(x if proportional else NO_SIGNAL), -self._y.moved(y)
        right = not proportional and x < 128
        self._travel = self._travel + abs(dx) + abs(dy) if proportional and not pins & (DOWN | LEFT | RIGHT) else 0
        self._count_pulses(REST if proportional else direction)
        self._is_1350 = not proportional and (self._is_1350 or right or self._pulses >= 2)
        self._recognise(pins, x, y)

        if proportional and (self.mouse or (self._guess and self._travel >= PROOF_OF_MOTION)):
            return Report(REST, pressed(left=pins & FIRE, right=pins & UP), dx, dy)
        if self.mouse and (self._is_1350 or not self._guess):
            frames_a_count = 4 if self._pushed_for < RUN_UP else 2
            dx, dy = direction if self._pushed_for % frames_a_count == 1 else REST
            return Report(REST, pressed(left=pins & FIRE, right=right), dx, dy)
        return Report(direction, pressed(fire=pins & FIRE, right=right))

    def _recognise(self, pins: int, x: int, y: int) -> None:
        """A stick at rest looks like an empty port."""
        if (x in READINGS_OF_1351 and y in READINGS_OF_1351) or (self.mouse and self._is_1350):
            self.holds = "mouse"
        elif pins:
            self.holds = "joystick"
        elif self.holds == "mouse":
            self.holds = ""

    def _count_pulses(self, direction: Direction) -> None:
        if direction != REST:
            self._pushed_for += 1
        elif self._pushed_for:
            self._pulses = self._pulses + 1 if self._pushed_for in PULSE else 0
            self._pushed_for = 0
