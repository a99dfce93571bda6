"""Packets as bytes on a line, which may split, lose or spoil them."""

import re
from binascii import crc_hqx
from typing import NamedTuple

VERSION = 2
HELLO, WELCOME, DATA, ACK, BYE = b"HWDAB"
LARGEST = 8000  # No body has more bytes than this.

_FLAG = b"\x7e"
_ESCAPE = b"\x7d"
_HEAD = 3
_CRC = 2
# Every byte is masked, so that a picture's commonest bytes need no escape.
_MASKED = bytes(byte ^ 0xA5 for byte in range(256))
# Modems and telnet take these bytes for their own.
_UNSAFE = re.compile(rb"[\x00\x0d\x11\x13\x2b\x7d\x7e\xff]")
_ESCAPED = re.compile(_ESCAPE + b"(.)", re.DOTALL)


def _flipped(byte: bytes) -> bytes:
    return bytes((byte[0] ^ 0x20,))


class Packet(NamedTuple):
    kind: int
    session: int = 0
    number: int = 0
    body: bytes = b""

    def encode(self) -> bytes:
        plain = bytes((self.kind, self.session, self.number)) + self.body
        checked = plain + crc_hqx(plain, 0xFFFF).to_bytes(_CRC, "big")
        escaped = _UNSAFE.sub(lambda found: _ESCAPE + _flipped(found[0]), checked.translate(_MASKED))
        return _FLAG + escaped + _FLAG


class Unpacker:
    def __init__(self, largest_body: int) -> None:
        self._largest = _HEAD + largest_body + _CRC
        self._unfinished = b""

    def feed(self, data: bytes) -> list[Packet]:
        """Return the undamaged packets that these bytes complete."""
        *parts, unfinished = (self._unfinished + data).split(_FLAG)
        # Even with every byte escaped, this much is too long for a packet, so the rest need not be kept.
        self._unfinished = unfinished[: 2 * (self._largest + 1)]
        packets = []
        for part in parts:
            plain = _ESCAPED.sub(lambda found: _flipped(found[1]), part).translate(_MASKED)
            if _HEAD + _CRC <= len(plain) <= self._largest and crc_hqx(plain, 0xFFFF) == 0:
                packets.append(Packet(plain[0], plain[1], plain[2], plain[_HEAD:-_CRC]))
        return packets
