"""The two protocols of PC serial mice."""

from retro_crib.controls.reports import REST, Report, pressed
from retro_crib.controls.serial.decoder import Decoder

ID_MARKS = {0x28: 0x29, 0x08: 0x09}  # the brackets round a Plug and Play ID, in ASCII or in its 6-bit form
LONGEST_ID = 256
BEFORE_ID = (b"", b"M", b"M3", b"Z")  # what is left of a greeting: M, Logitech's M3, or a wheel mouse's MZ


def _signed(byte: int) -> int:
    return (byte + 128) % 256 - 128


class SerialMouse(Decoder):
    baud = 1200
    cure = "Move the mouse. If nothing happens, check the cable, the port and the protocol."
    powered_by_port = True
    holds = "mouse"


class Microsoft(SerialMouse):
    """A mouse that is given power says `M`, and may then tell its name, which would pass for moves and clicks."""

    data_bits = 7
    _may_have_fourth = False
    _resting = True  # nothing has moved since the line was quiet
    _greeted = False
    _id_end = _id_left = 0

    def _decode(self, data: bytes) -> None:
        if not data:
            self._resting, self._id_left = True, 0
        for byte in data:
            byte &= 0x7F  # where the port reads 8 bits, the top one is the stop bit
            if not self._is_in_id(byte):
                self._take(byte)

    def _is_in_id(self, byte: int) -> bool:
        if self._id_left:
            self._id_left = 0 if byte == self._id_end else self._id_left - 1
            return True
        if self._greeted and byte in ID_MARKS and self._pending in BEFORE_ID:
            self._greeted, self._id_end, self._id_left = False, ID_MARKS[byte], LONGEST_ID
            self._pending.clear()
            return True
        return False

    def _take(self, byte: int) -> None:
        packet = self._pending
        if byte & 0x40:
            self._drop(len(packet))
            packet[:] = [byte]
            if byte == ord("M") and self._resting:
                self._greeted = True
                if not self.packets:
                    self._accept()
        elif packet:
            packet.append(byte)
        elif not self._may_have_fourth:  # Logitech's middle button
            self._drop(1)
        self._may_have_fourth = len(packet) == 3
        if len(packet) == 3:
            head, x, y = packet
            packet.clear()
            dx, dy = _signed((head & 0b0011) << 6 | x), _signed((head & 0b1100) << 4 | y)  # top bits in the head
            self._accept(report := Report(REST, pressed(left=head & 0x20, right=head & 0x10), dx, dy))
            if report != Report():  # a wheel mouse's greeting ends in an empty packet
                self._resting = self._greeted = False


def _is_head(byte: int) -> bool:
    return byte & 0xF8 == 0x80


class MouseSystems(SerialMouse):
    """A very fast move looks like a first byte. Such a packet counts only if another, or silence, follows it."""

    def _decode(self, data: bytes) -> None:
        waiting = self._pending
        waiting += data
        while waiting:
            doubtful = any(map(_is_head, waiting[1:5]))
            if not _is_head(waiting[0]) or (doubtful and len(waiting) > 5 and not _is_head(waiting[5])):
                del waiting[0]
                self._drop(1)
            elif len(waiting) < (6 if doubtful and data else 5):
                return
            else:
                head, x1, y1, x2, y2 = map(_signed, waiting[:5])
                del waiting[:5]
                self._accept(Report(REST, pressed(left=not head & 4, right=not head & 1), x1 + x2, -y1 - y2))
