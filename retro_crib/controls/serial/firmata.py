"""A joystick on five pins of a board that runs StandardFirmata."""

from retro_crib.controls.reports import Report, direction_of, pressed
from retro_crib.controls.serial.decoder import Decoder

DIGITAL, REPORT_DIGITAL, ANALOG = 0x90, 0xD0, 0xE0
SYSEX, PIN_MODE, END_SYSEX, VERSION = 0xF0, 0xF4, 0xF7, 0xF9
IS_COMMAND = 0x80  # the other bytes carry seven bits each
INPUT, PULL_UP = 0x00, 0x0B
LONGEST_SYSEX = 128


def _bit(pin: int) -> int:
    """A pin's bit in its port, which has eight."""
    return 1 << (pin % 8)


class Firmata(Decoder):
    baud = 57600
    cure = "Check that it is the right port, and that the board runs StandardFirmata."
    patience = 6.0  # after a reset it blinks its version before it listens
    proof = 2
    holds = "joystick"

    def __init__(self, pins: tuple[int, ...]) -> None:
        super().__init__()
        self._pins = pins
        self._levels = {pin // 8: 0xFF for pin in pins}
        self.greeting = bytes([VERSION]) + self._set_up(has_pull_up_mode=True)

    def _set_up(self, has_pull_up_mode: bool) -> bytes:
        if has_pull_up_mode:
            messages = [[PIN_MODE, pin, PULL_UP] for pin in self._pins]
        else:  # writing 1 to an input turns its pull-up on; until then it floats, so reports go off first
            messages = [[REPORT_DIGITAL + port, 0] for port in self._levels]
            messages += [[PIN_MODE, pin, INPUT] for pin in self._pins]
            for port in self._levels:
                mask = sum(_bit(pin) for pin in self._pins if pin // 8 == port)
                messages.append([DIGITAL + port, mask & 0x7F, mask >> 7])
        messages += [[REPORT_DIGITAL + port, 1] for port in self._levels]
        return b"".join(map(bytes, messages))

    def _decode(self, data: bytes) -> None:
        message = self._pending
        for byte in data:
            if byte == END_SYSEX and message and message[0] == SYSEX:
                message.clear()
                continue
            if byte & IS_COMMAND or len(message) > LONGEST_SYSEX:
                self._drop(len(message))
                message.clear()
            message.append(byte)
            if len(message) == 3 and message[0] != SYSEX:
                self._obey(*message)
                message.clear()

    def _obey(self, command: int, low: int, high: int) -> None:
        if command == VERSION and low in (2, 3):  # also sent after a reset, which forgets the set-up
            self.reply = self._set_up(has_pull_up_mode=(low, high) >= (2, 5))
            self._accept(Report())
        elif command - DIGITAL in self._levels and high <= 1:
            self._levels[command - DIGITAL] = low | high << 7
            up, down, left, right, fire = (self._levels[pin // 8] & _bit(pin) == 0 for pin in self._pins)
            unready = up and down and left and right  # pins read low until they are inputs
            self._accept(Report(direction_of(up, down, left, right), pressed(fire=fire and not unready)))
        elif command & 0xF0 not in (DIGITAL, ANALOG):
            self._drop(3)
