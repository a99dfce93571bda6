"""Packets as bytes on a line, which may split, lose or spoil them."""

import re
from binascii import crc_hqx
from struct import Struct
from typing import NamedTuple

VERSION = 1
HELLO, WELCOME, DATA, ACK, BYE = b"HWDAB"
ENDED, OTHER_VERSION = b"\0", b"\1"  # why the host says goodbye
GREETING = Struct("<BHH")  # the version, the largest body that the guest takes, and the line's hundreds of baud
LARGEST = 8000  # a body

_FLAG, _ESCAPE = b"\x7e", b"\x7d"
_MASKED = bytes(byte ^ 0xA5 for byte in range(256))  # so that a picture's commonest bytes need no escape
_UNSAFE = re.compile(rb"[\x00\x0d\x11\x13\x2b\x7d\x7e\xff]")  # modems and telnet take these for their own
_ESCAPED = re.compile(_ESCAPE + b"(.)", re.DOTALL)


class Packet(NamedTuple):
    kind: int
    session: int = 0
    number: int = 0
    body: bytes = b""

    def sent(self) -> bytes:
        plain = bytes((self.kind, self.session, self.number)) + self.body
        masked = (plain + crc_hqx(plain, 0xFFFF).to_bytes(2, "big")).translate(_MASKED)
        return _FLAG + _UNSAFE.sub(lambda found: _ESCAPE + bytes((found[0][0] ^ 0x20,)), masked) + _FLAG


class Unpacker:
    def __init__(self, largest: int) -> None:
        self._largest, self._begun = largest, b""

    def feed(self, data: bytes) -> list[Packet]:
        """The sound packets that these bytes complete."""
        *parts, begun = (self._begun + data).split(_FLAG)
        self._begun = begun[: 2 * (self._largest + 6)]  # which is too long already
        plains = (_ESCAPED.sub(lambda found: bytes((found[1][0] ^ 0x20,)), part).translate(_MASKED) for part in parts)
        return [
            Packet(plain[0], plain[1], plain[2], plain[3:-2])
            for plain in plains
            if 5 <= len(plain) <= self._largest + 5 and crc_hqx(plain, 0xFFFF) == 0
        ]
