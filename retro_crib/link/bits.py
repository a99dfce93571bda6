"""The fields that draw commands are made of, written as strings of 0 and 1 and read back from bytes."""

from functools import cache

_LAST_DOUBLING = 512  # A count this large has all its bits, so nothing need mark its end.

# A row of pixels that differs from the one above is one of these, or else is given in full.
COMMON_ROWS = (
    bytes.fromhex("00 ff c0 80"),
    bytes.fromhex("01 03 07 0f 1f 3f 7f fe fc f8 f0 e0 c6 7c 7e 18"),
    bytes.fromhex("02 04 08 10 20 40 06 0c 30 60 0e 1c 38 70 1e 3c 78 3e 66 6c cc ee e6 ce 81 83 c1 c3 c7 e7 aa 55"),
)
_ROW_WIDTHS = (2, 4, 5, 8)


def number(value: int, width: int) -> str:
    return f"{value:0{width}b}"


def data(values: bytes) -> str:
    return number(int.from_bytes(values, "big"), 8 * len(values))


@cache
def count(value: int) -> str:
    """Write a number from 1 to 1023. The smaller it is, the fewer bits it takes."""
    doublings = "".join("1" + bit for bit in f"{value:b}"[1:])
    return doublings if value >= _LAST_DOUBLING else doublings + "0"


def choice(value: int) -> str:
    """Write a number as pairs of bits that add up to it."""
    threes, rest = divmod(value, 3)
    return "11" * threes + number(rest, 2)


@cache
def _new_row(row: int) -> str:
    for group, common in enumerate(COMMON_ROWS):
        if row in common:
            return "1" + number(group, 2) + number(common.index(row), _ROW_WIDTHS[group])
    return "1" + number(len(COMMON_ROWS), 2) + number(row, 8)


def rows(values: bytes) -> str:
    """Write a column of pixels, eight wide. A row that repeats the one above takes one bit."""
    return "".join("0" if row == above else _new_row(row) for above, row in zip(b"\0" + values, values, strict=False))


def packed(bits: str) -> bytes:
    size = (len(bits) + 7) // 8
    return int(bits.ljust(8 * size, "1"), 2).to_bytes(size, "big")


class Reader:
    """Past the end of its bytes, every bit is 1."""

    def __init__(self, body: bytes) -> None:
        self._bits = data(body) if body else ""
        self._at = 0

    def number(self, width: int) -> int:
        field = self._bits[self._at : self._at + width]
        self._at += width
        return int(field.ljust(width, "1"), 2)

    def data(self, size: int) -> bytes:
        return self.number(8 * size).to_bytes(size, "big")

    def count(self) -> int:
        value = 1
        while value < _LAST_DOUBLING and self.number(1):
            value = 2 * value + self.number(1)
        return value

    def choice(self, limit: int) -> int:
        """Read pairs of bits until one is not 3, or their sum has reached the limit."""
        value = 0
        while value < limit:
            pair = self.number(2)
            value += pair
            if pair < 3:
                break
        return min(value, limit)

    def rows(self, height: int) -> bytes:
        values = bytearray()
        row = 0
        for _ in range(height):
            if self.number(1):
                group = self.number(2)
                row = self.number(_ROW_WIDTHS[group])
                if group < len(COMMON_ROWS):
                    row = COMMON_ROWS[group][row]
            values.append(row)
        return bytes(values)
