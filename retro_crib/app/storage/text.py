"""Text files, in the encodings and with the line ends that people save them in."""

import math
import re

_WIDE_ENCODINGS = ["utf_16", "utf_16_le", "utf_16_be", "utf_32"]
_ZIP = b"PK\3\4"  # A word processor's file begins so. The reader can name it only if it is left as it is.
_DOS_END_OF_FILE = "\x1a"
_SURROGATES_AS_WINDOWS_1252 = {0xDC00 + byte: bytes([byte]).decode("cp1252", "replace") for byte in range(128, 256)}


def as_typed(data: bytes) -> str:
    """Return the text, with any byte that is not UTF-8 kept as a surrogate, so that it can be written back."""
    # Only UTF-16 and UTF-32 have zero bytes near the start. No other encoding is left to a guess, since a wrong one
    # would change a seed's cards: the guesser takes "seed €5" in UTF-8 for Windows-1252.
    if b"\0" in data[:8] and not data.startswith(_ZIP):
        from charset_normalizer import from_bytes  # It is slow to import, and seldom needed.

        guess = from_bytes(data, cp_isolation=_WIDE_ENCODINGS, threshold=math.inf).best()
        if guess:
            data = str(guess).encode()
    return data.decode("utf-8-sig", "surrogateescape").rstrip(_DOS_END_OF_FILE)


def readable(typed: str) -> str:
    """Read the bytes that `as_typed` kept as Windows-1252."""
    return typed if typed.isascii() else typed.translate(_SURROGATES_AS_WINDOWS_1252)


def decode(data: bytes) -> str:
    return readable(as_typed(data))


def split_lines(text: str) -> list[str]:
    """Split text at the line ends of any system."""
    if "\r" in text or not text.isascii():
        text = re.sub("\r?\r?\n|[\r\x85\u2028\u2029]", "\n", text)
    return text.removesuffix("\n").split("\n")
