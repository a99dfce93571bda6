"""Decodes a joystick on five pins of a board that runs StandardFirmata.

Firmata groups the pins by eights. It calls such a group a port, but here that word means the serial port.
"""

from retro_crib.controls.reports import Report, direction_of, pressed
from retro_crib.controls.serial.decoder import Decoder

# These are Firmata's commands. The first three carry a group or a pin in their low four bits.
DIGITAL = 0x90
REPORT_DIGITAL = 0xD0
ANALOG = 0xE0
SYSEX = 0xF0
PIN_MODE = 0xF4
END_SYSEX = 0xF7
VERSION = 0xF9
COMMAND_BIT = 0x80  # The other bytes carry seven bits each.

# These are the modes of a pin.
INPUT = 0x00
PULL_UP = 0x0B

FIRST_VERSION_WITH_PULL_UP = (2, 5)
LONGEST_SYSEX = 128


def _group(pin: int) -> int:
    return pin // 8


def _bit(pin: int) -> int:
    return 1 << (pin % 8)


class Firmata(Decoder):
    """Sets the pins for up, down, left, right and fire to be inputs, and reads them."""

    baud = 57600
    longest_silence = 6.0  # After a reset, the board blinks its version before it listens.
    silence_advice = "Check that it is the right port, and that the board runs StandardFirmata."
    convincing_streak = 2
    device_kind = "joystick"

    def __init__(self, pins: tuple[int, ...]) -> None:
        super().__init__()
        self._pins = pins
        self._levels = {_group(pin): 0xFF for pin in pins}  # the bits of each group that is in use
        self.greeting = bytes([VERSION]) + self._set_up_commands(has_pull_up_mode=True)

    def _set_up_commands(self, has_pull_up_mode: bool) -> bytes:
        if has_pull_up_mode:
            messages = [[PIN_MODE, pin, PULL_UP] for pin in self._pins]
        else:
            # Writing 1 to an input turns its pull-up on. Until then the pin floats, so reports are turned off first.
            messages = [[REPORT_DIGITAL + group, 0] for group in self._levels]
            messages += [[PIN_MODE, pin, INPUT] for pin in self._pins]
            for group in self._levels:
                mask = sum(_bit(pin) for pin in self._pins if _group(pin) == group)
                messages.append([DIGITAL + group, mask & 0x7F, mask >> 7])
        messages += [[REPORT_DIGITAL + group, 1] for group in self._levels]
        return b"".join(bytes(message) for message in messages)

    def _decode(self, data: bytes) -> None:
        message = self._pending
        for byte in data:
            if byte == END_SYSEX and message and message[0] == SYSEX:
                message.clear()
                continue
            if byte & COMMAND_BIT or len(message) > LONGEST_SYSEX:
                self._drop(len(message))
                message.clear()
            message.append(byte)
            if len(message) == 3 and message[0] != SYSEX:
                self._on_message(*message)
                message.clear()

    def _on_message(self, command: int, first: int, second: int) -> None:
        group = command - DIGITAL
        if command == VERSION and first in (2, 3):
            # The board also sends its version after a reset, which makes it forget the set-up.
            self.reply = self._set_up_commands(has_pull_up_mode=(first, second) >= FIRST_VERSION_WITH_PULL_UP)
            self._accept(Report())
        elif group in self._levels and second <= 1:
            self._levels[group] = first | (second << 7)
            self._accept(self._report())
        elif command & 0xF0 not in (DIGITAL, ANALOG):
            self._drop(3)

    def _report(self) -> Report:
        up, down, left, right, fire = (self._is_low(pin) for pin in self._pins)
        if up and down and left and right:
            # No stick can do that. The pins read low because they are not yet inputs.
            return Report()
        return Report(direction_of(up, down, left, right), pressed(fire=fire))

    def _is_low(self, pin: int) -> bool:
        return not self._levels[_group(pin)] & _bit(pin)
