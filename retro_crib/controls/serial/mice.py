"""Decodes the two protocols of PC serial mice. docs/reference/devices.md shows their packets."""

from retro_crib.controls.reports import REST, Report, pressed
from retro_crib.controls.serial.decoder import Decoder

ID_BRACKETS = {0x28: 0x29, 0x08: 0x09}  # These open and close a Plug and Play ID, in ASCII or in its 6-bit form.
LONGEST_ID = 256
# Just before an ID, the unfinished packet is the end of a greeting: M, Logitech's M3, or a wheel mouse's MZ.
GREETING_ENDS = (b"", b"M", b"M3", b"Z")


def _signed(byte: int) -> int:
    return (byte + 128) % 256 - 128


class SerialMouse(Decoder):
    baud = 1200
    powered_by_port = True
    silence_advice = "Move the mouse. If nothing happens, check the cable, the port and the protocol."
    device_kind = "mouse"


class Microsoft(SerialMouse):
    """Decodes packets of three bytes.

    A mouse that is given power sends `M`, and then perhaps an ID. Both are skipped, or they would pass for clicks.
    """

    data_bits = 7

    def __init__(self) -> None:
        super().__init__()
        self._may_have_fourth_byte = False
        self._is_at_rest = True  # whether nothing has moved since the port was quiet
        self._has_greeted = False
        self._id_closing_byte = 0
        self._id_bytes_left = 0

    def _decode(self, data: bytes) -> None:
        if not data:
            self._is_at_rest = True
            self._id_bytes_left = 0
        for byte in data:
            byte &= 0x7F  # Where the port reads 8 bits, the top one is the stop bit.
            if self._id_bytes_left:
                self._skip_id_byte(byte)
            elif self._has_greeted and byte in ID_BRACKETS and self._pending in GREETING_ENDS:
                self._begin_id(byte)
            else:
                self._add_to_packet(byte)

    def _begin_id(self, opening_byte: int) -> None:
        self._has_greeted = False
        self._id_closing_byte = ID_BRACKETS[opening_byte]
        self._id_bytes_left = LONGEST_ID
        self._pending.clear()

    def _skip_id_byte(self, byte: int) -> None:
        if byte == self._id_closing_byte:
            self._id_bytes_left = 0
        else:
            self._id_bytes_left -= 1

    def _add_to_packet(self, byte: int) -> None:
        packet = self._pending
        is_first_byte = byte & 0x40
        if is_first_byte:
            self._drop(len(packet))
            packet[:] = [byte]
            if byte == ord("M") and self._is_at_rest:
                self._has_greeted = True
                if not self.packets:
                    self._accept()  # The greeting shows that a mouse is there.
        elif packet:
            packet.append(byte)
        elif not self._may_have_fourth_byte:  # Logitech sends its middle button in a fourth byte.
            self._drop(1)
        self._may_have_fourth_byte = len(packet) == 3
        if len(packet) == 3:
            self._on_packet(*packet)
            packet.clear()

    def _on_packet(self, first: int, x: int, y: int) -> None:
        # The first byte holds the top two bits of each move.
        dx = _signed(((first & 0b0011) << 6) | x)
        dy = _signed(((first & 0b1100) << 4) | y)
        report = Report(REST, pressed(left=first & 0x20, right=first & 0x10), dx, dy)
        self._accept(report)
        # A wheel mouse's greeting ends in an empty packet, and its ID may still follow.
        if report != Report():
            self._is_at_rest = False
            self._has_greeted = False


def _looks_like_first_byte(byte: int) -> bool:
    return byte & 0xF8 == 0x80


class MouseSystems(SerialMouse):
    """Decodes packets of five bytes.

    A very fast move looks like a first byte. A packet with such a move counts only if another, or silence, follows it.
    """

    SIZE = 5

    def _decode(self, data: bytes) -> None:
        pending = self._pending
        pending += data
        while pending:
            is_doubtful = any(_looks_like_first_byte(byte) for byte in pending[1 : self.SIZE])
            has_next_byte = len(pending) > self.SIZE
            is_disproved = is_doubtful and has_next_byte and not _looks_like_first_byte(pending[self.SIZE])
            awaits_next_byte = is_doubtful and not has_next_byte and bool(data)
            if is_disproved or not _looks_like_first_byte(pending[0]):
                del pending[0]
                self._drop(1)
            elif len(pending) < self.SIZE or awaits_next_byte:
                return
            else:
                self._on_packet(pending[: self.SIZE])
                del pending[: self.SIZE]

    def _on_packet(self, packet: bytearray) -> None:
        # A pressed button is a zero bit. Each move comes in two halves, and Y grows upward.
        buttons = pressed(left=not packet[0] & 4, right=not packet[0] & 1)
        x1, y1, x2, y2 = (_signed(byte) for byte in packet[1:])
        self._accept(Report(REST, buttons, x1 + x2, -(y1 + y2)))
