"""Text files as people save them."""

import math
import re

_WIDE = ["utf_16", "utf_16_le", "utf_16_be", "utf_32"]
_ZIP = b"PK\3\4"  # a word processor's file, which the reader can name only if it is left as it is
_WINDOWS_1252 = {0xDC00 + byte: bytes([byte]).decode("cp1252", "replace") for byte in range(128, 256)}


def as_typed(data: bytes) -> str:
    """The text, with any byte that is not UTF-8 kept as a surrogate, so that it can be written back."""
    # Only UTF-16 and -32 begin with zero bytes. The rest is never left to a guess, which would change a seed's cards:
    # it takes "seed €5" in UTF-8 for Windows-1252.
    if b"\0" in data[:8] and not data.startswith(_ZIP):
        from charset_normalizer import from_bytes  # slow to import, and seldom needed

        if found := from_bytes(data, cp_isolation=_WIDE, threshold=math.inf).best():
            data = str(found).encode()
    return data.decode("utf-8-sig", "surrogateescape").rstrip("\x1a")  # DOS's end-of-file mark


def readable(typed: str) -> str:
    return typed if typed.isascii() else typed.translate(_WINDOWS_1252)


def decode(data: bytes) -> str:
    return readable(as_typed(data))


def split_lines(text: str) -> list[str]:
    if "\r" in text or not text.isascii():
        text = re.sub("\r?\r?\n|[\r\x85\u2028\u2029]", "\n", text)
    return text.removesuffix("\n").split("\n")
