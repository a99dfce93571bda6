"""Reads the text art in charset/ and fonts/ as glyphs and sprite shapes.

docs/internals/screen.md describes the files.
"""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files

# In a picture, # is the ink, a dot is the paper, a hexadecimal digit is that colour, and - leaves what is there.
Picture = tuple[str, ...]
Glyph = int  # 64 bits: the top row is the highest byte, and the left pixel its highest bit
Shape = tuple[int, ...]  # a sprite's rows, of 24 bits each

_ALL_TO_ZERO = str.maketrans("#.-", "000")
_TO_BIT_PAIRS = str.maketrans({"-": "00", "0": "01", "#": "10", "1": "11"})
SOLID: Glyph = 2**64 - 1
SPRITE_WIDTH = 24
SPRITE_HEIGHT = 21


def _words_by_line(folder: str, name: str) -> list[list[str]]:
    """Return the words on each line of a file, leaving out comments and blank lines."""
    text = files("retro_crib.c64").joinpath(folder).joinpath(name).read_text("utf-8-sig")
    return [line.split() for line in text.splitlines() if line.strip() and not line.startswith(";")]


def listed(folder: str) -> list[str]:
    """Return the names of the sheets in "charset" or "fonts"."""
    names = [file.name for file in files("retro_crib.c64").joinpath(folder).iterdir()]
    return sorted(name.removesuffix(".txt") for name in names if name.endswith(".txt"))


def sheet(folder: str, name: str) -> dict[str, Picture]:
    """Return the pictures in one file, by their names."""
    pictures: dict[str, list[str]] = {}
    names: list[str] = []
    for words in _words_by_line(folder, f"{name}.txt"):
        if words[0] == "=":
            names = words[1:]
            for label in names:
                if label in pictures:
                    raise ValueError(f"{folder}/{name}.txt: there are two pictures called '{label}'")
                pictures[label] = []
        elif len(words) != len(names):
            raise ValueError(f"{folder}/{name}.txt: a row under '{' '.join(names)}' has {len(words)} parts")
        else:
            for label, row in zip(names, words, strict=True):
                pictures[label].append(row)
    return {label: tuple(rows) for label, rows in pictures.items()}


@cache
def pictures() -> dict[str, Picture]:
    """Return all the pictures in charset/, by their names."""
    found: dict[str, Picture] = {}
    for name in listed("charset"):
        if name == "codes":
            continue
        for label, picture in sheet("charset", name).items():
            if label in found:
                raise ValueError(f"charset/{name}.txt: another file has a picture called '{label}'")
            found[label] = picture
    return found


@cache
def screen_codes() -> tuple[str, ...]:
    """Return the character of each screen code below 128."""
    characters = []
    for _first_code, *words in _words_by_line("charset", "codes.txt"):
        characters += [" " if word == "space" else word for word in words]
    return tuple(characters)


def bits(rows: Sequence[str], mark: str = "#") -> int:
    """Return the rows as one binary number, with a 1 for each pixel that bears the mark."""
    digits = "".join(rows).replace(mark, "1").translate(_ALL_TO_ZERO)
    return int(digits, 2)


@cache
def cells(name: str) -> tuple[tuple[Glyph, ...], ...]:
    """Return the named picture, cut into rows of cells. In each cell's glyph, the pixels of the ink are set."""
    picture = pictures()[name]

    def cell(x: int, y: int) -> Glyph:
        return bits([row[x : x + 8] for row in picture[y : y + 8]])

    lefts = range(0, len(picture[0]), 8)
    tops = range(0, len(picture), 8)
    return tuple(tuple(cell(x, y) for x in lefts) for y in tops)


def glyph(name: str) -> Glyph:
    """Return the named picture of one cell."""
    return cells(name)[0][0]


@cache
def shape(name: str, mark: str = "#") -> Shape:
    """Return the named picture as a sprite."""
    return tuple(bits([row.ljust(SPRITE_WIDTH, "-")], mark) for row in pictures()[name])


@cache
def multicolour_shape(name: str) -> Shape:
    """Return the named picture as a multicolour sprite.

    Each mark is a pixel twice as wide: # in the sprite's own colour, and 0 and 1 in the first and second shared ones.
    """
    return tuple(int(row.translate(_TO_BIT_PAIRS).ljust(SPRITE_WIDTH, "0"), 2) for row in pictures()[name])
