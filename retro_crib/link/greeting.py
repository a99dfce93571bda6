"""How a session begins and ends: the guest's hello, the code and the secret, and the host's farewells."""

from enum import IntEnum
from secrets import randbelow, token_hex
from struct import Struct
from typing import NamedTuple

from retro_crib.link.packets import VERSION

DIGITS = 6
SECRET_BYTES = 16
# A hello begins with the version, the largest body that the guest takes, the line's hundreds of baud, and these flags.
_HEAD = Struct("<BHHB")
_IS_C64 = 1
_HAS_WINDOW = 2


class Farewell(IntEnum):
    """The numbers are a part of the protocol."""

    ENDED = 0
    OTHER_VERSION = 1
    SEAT_GIVEN_AWAY = 2
    HAND_SHOWN = 3
    OTHER_WINDOW = 4
    NOT_LET_IN = 5
    EXITED = 6  # A guest with no window of its own has chosen Exit.


class Key(NamedTuple):
    """What a guest is given on being let in. The secret is in hexadecimal."""

    code: str
    secret: str


class Hello(NamedTuple):
    room: int
    baud: int
    code: str = ""
    secret: str = ""
    is_c64: bool = False
    has_window: bool = True  # A guest without one has nothing to go back to but the machine's own prompt.

    def encode(self) -> bytes:
        flags = _IS_C64 * self.is_c64 + _HAS_WINDOW * self.has_window
        head = _HEAD.pack(VERSION, self.room, self.baud // 100, flags)
        return head + self.code.encode() + bytes.fromhex(self.secret)

    @staticmethod
    def decode(body: bytes) -> "Hello | None":
        """Return None for the hello of another version."""
        if len(body) < _HEAD.size or body[0] != VERSION:
            return None
        _, room, hundreds, flags = _HEAD.unpack_from(body)
        code = body[_HEAD.size :]
        secret = b""
        if len(code) >= SECRET_BYTES:
            secret = code[-SECRET_BYTES:]
            code = code[:-SECRET_BYTES]
        return Hello(
            room=room,
            baud=100 * hundreds,
            code=code.decode("latin-1"),
            secret=secret.hex(),
            is_c64=bool(flags & _IS_C64),
            has_window=bool(flags & _HAS_WINDOW),
        )


def fresh_code() -> str:
    return f"{randbelow(10**DIGITS):0{DIGITS}}"


def fresh_secret() -> str:
    return token_hex(SECRET_BYTES)


def is_code(text: str) -> bool:
    return len(text) == DIGITS and text.isascii() and text.isdecimal()


def is_secret(text: str) -> bool:
    return len(text) == 2 * SECRET_BYTES and set(text) <= set("0123456789abcdef")
