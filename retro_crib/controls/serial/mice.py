"""The two protocols of PC serial mice."""

from retro_crib.controls.reports import REST, Report, pressed
from retro_crib.controls.serial.decoder import Decoder


def _signed(byte: int) -> int:
    return (byte + 128) % 256 - 128


class SerialMouse(Decoder):
    baud = 1200
    cure = "Move the mouse. If nothing happens, check the cable, the port and the protocol."
    powered_by_port = True


class Microsoft(SerialMouse):
    data_bits = 7
    _may_have_fourth = False

    def _decode(self, data: bytes) -> None:
        packet = self._pending
        for byte in data:
            byte &= 0x7F  # where the port reads 8 bits, the top one is the stop bit
            if byte & 0x40:
                self._drop(len(packet))
                packet[:] = [byte]
                if byte == ord("M") and not self.packets:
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
                self._accept(Report(REST, pressed(left=head & 0x20, right=head & 0x10), dx, dy))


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
