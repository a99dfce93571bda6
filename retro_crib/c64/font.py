"""Letter faces: our own, or the letters of a player's character set."""

import unicodedata
from functools import cache
from string import ascii_lowercase, ascii_uppercase

from retro_crib.c64 import art

Font = dict[str, art.Glyph]

LARGEST_CHARSET = 8194
_STROKED = str.maketrans("øØłŁđĐðÐßæÆœŒıþÞ’‘", "oOlLdDdDsaAoOipP''")  # Unicode does not take these apart
_BANK = 256  # glyphs


def faces() -> list[str]:
    return art.listed("fonts")


@cache
def face(name: str = "round") -> Font:
    found = art.pictures() | art.sheet("fonts", "round") | art.sheet("fonts", name)
    return {" ": 0} | {char: art.bits(picture) for char, picture in found.items() if len(char) == 1}


def nearest(font: Font, char: str) -> str:
    """A character that the font has: é is shown as e."""
    base = unicodedata.normalize("NFKD", char.translate(_STROKED))[:1]
    return base if base in font else "?"


def glyphs(font: Font, text: str) -> tuple[art.Glyph, ...]:
    return tuple(font[char if char in font else nearest(font, char)] for char in text)


def from_charset(data: bytes) -> Font:
    """The letters, digits and punctuation of a raw set, a .64c file or a ROM dump, over our own graphics."""
    addressed = len(data) % 8 == 2
    body = data[2:] if addressed else data
    if len(body) not in (512, 1024, 2048, 4096, 8192) and not (addressed and 512 <= len(body) <= 2048):
        raise ValueError(
            f"{len(data):,} bytes is not a character set: "
            "a raw one has 2,048 bytes, a .64c file 2,050, and a ROM dump 4,096 or 8,192"
        )
    shapes = [int.from_bytes(body[start : start + 8], "big") for start in range(0, len(body), 8)]
    bank = shapes[_BANK:] if len(shapes) > _BANK and _has_both_cases(shapes[_BANK:]) else shapes
    if len(set(bank[1:27])) < 20:
        raise ValueError("this is not a character set: its letters do not differ from each other")
    found = dict(zip(art.screen_codes()[:64], bank, strict=False))
    found |= zip(ascii_lowercase, bank[1:], strict=False)
    if _has_both_cases(bank):
        found |= zip(ascii_uppercase, bank[65:], strict=False)
    return face() | {char: glyph for char, glyph in found.items() if glyph and char != " "}


def _has_both_cases(bank: list[art.Glyph]) -> bool:
    """Whether the capitals stand at code 65. Nothing in the file says so, so go by which look more like ours."""

    def unlikeness(first: int) -> int:
        pairs = zip(ascii_uppercase, bank[first:], strict=False)
        # Other faces may sit a pixel higher or further right than ours.
        return sum(
            min((face()[char] ^ moved & art.SOLID).bit_count() for moved in (glyph, glyph >> 8, glyph >> 7, glyph << 1))
            for char, glyph in pairs
        )

    return len(bank) > 90 and unlikeness(65) < unlikeness(1)
