"""Makes fonts from our own letter faces, or from the letters of a player's character set."""

import unicodedata
from functools import cache
from string import ascii_lowercase, ascii_uppercase

from retro_crib.c64 import art

Font = dict[str, art.Glyph]

LARGEST_CHARSET = 8194  # bytes
_CHARSET_SIZES = (512, 1024, 2048, 4096, 8192)
_LOAD_ADDRESS_SIZE = 2  # A .64c file begins with one.
_BANK_SIZE = 256  # glyphs
# These are screen codes. A bank with both cases has its small letters where the other has its capitals.
_FIRST_LETTER = 1
_FIRST_CAPITAL = 65
_FIRST_GRAPHIC = 64  # The codes below this are letters, digits and punctuation.
_LETTERS = len(ascii_uppercase)
_FEWEST_DIFFERENT_LETTERS = 20  # With fewer, the file holds something other than letters.
# Unicode does not split these into a plain letter and an accent.
_PLAIN_FORMS = str.maketrans("øØłŁđĐðÐßæÆœŒıþÞ’‘", "oOlLdDdDsaAoOipP''")


def faces() -> list[str]:
    return art.listed("fonts")


@cache
def face(name: str = "round") -> Font:
    """Return one of our own fonts. It takes the characters that it lacks from the round face."""
    pictures = art.pictures() | art.sheet("fonts", "round") | art.sheet("fonts", name)
    characters = {char: art.bits(picture) for char, picture in pictures.items() if len(char) == 1}
    return {" ": 0} | characters


def nearest(font: Font, char: str) -> str:
    """Return a character that the font has in place of one that it lacks, such as e for é."""
    decomposed = unicodedata.normalize("NFKD", char.translate(_PLAIN_FORMS))
    base = decomposed[:1]
    return base if base in font else "?"


def glyphs(font: Font, text: str) -> tuple[art.Glyph, ...]:
    return tuple(font[char if char in font else nearest(font, char)] for char in text)


def from_charset(data: bytes) -> Font:
    """Make a font with the letters, digits and punctuation of a raw set, a .64c file or a ROM dump.

    The graphics stay our own. Raise ValueError if the data is not a character set.
    """
    bank = _read_glyphs(data)
    second_bank = bank[_BANK_SIZE:]
    if _has_both_cases(second_bank):
        bank = second_bank
    letters = bank[_FIRST_LETTER : _FIRST_LETTER + _LETTERS]
    if len(set(letters)) < _FEWEST_DIFFERENT_LETTERS:
        raise ValueError("this is not a character set: its letters do not differ from each other")
    found = dict(zip(art.screen_codes()[:_FIRST_GRAPHIC], bank, strict=False))
    found.update(zip(ascii_lowercase, letters, strict=True))
    if _has_both_cases(bank):
        found.update(zip(ascii_uppercase, bank[_FIRST_CAPITAL:], strict=False))
    drawn = {char: glyph for char, glyph in found.items() if glyph and char != " "}
    return face() | drawn


def _read_glyphs(data: bytes) -> list[art.Glyph]:
    has_load_address = len(data) % 8 == _LOAD_ADDRESS_SIZE
    body = data[_LOAD_ADDRESS_SIZE:] if has_load_address else data
    is_short_64c = has_load_address and 512 <= len(body) <= 2048
    if len(body) not in _CHARSET_SIZES and not is_short_64c:
        raise ValueError(
            f"{len(data):,} bytes is not a character set: "
            "a raw one has 2,048 bytes, a .64c file 2,050, and a ROM dump 4,096 or 8,192"
        )
    return [int.from_bytes(body[start : start + 8], "big") for start in range(0, len(body), 8)]


def _has_both_cases(bank: list[art.Glyph]) -> bool:
    """Tell whether a bank has small letters too. Nothing in the file says so, so this looks for the capitals."""
    if len(bank) < _FIRST_CAPITAL + _LETTERS:
        return False
    return _distance_from_capitals(bank[_FIRST_CAPITAL:]) < _distance_from_capitals(bank[_FIRST_LETTER:])


def _distance_from_capitals(candidates: list[art.Glyph]) -> int:
    """Count the pixels by which the first 26 glyphs differ from our own A to Z."""
    total = 0
    for char, glyph in zip(ascii_uppercase, candidates, strict=False):
        # Other faces may sit a pixel higher or further right than ours.
        moved_down = glyph >> 8
        moved_down_and_left = glyph >> 7
        moved_left = (glyph << 1) & art.SOLID
        positions = (glyph, moved_down, moved_down_and_left, moved_left)
        total += min((face()[char] ^ moved).bit_count() for moved in positions)
    return total
