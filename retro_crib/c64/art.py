"""The text art in charset/ and fonts/, as glyphs and sprite shapes. docs/screen.md describes the files."""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files

Picture = tuple[str, ...]  # rows of # for ink, . for paper and - for whatever is there already
Glyph = int  # 64 bits: the top row is the highest byte, and the left pixel its highest bit
Shape = tuple[int, ...]  # a sprite's rows, of 24 bits each

_UNSET = str.maketrans("#.-", "000")
SOLID: Glyph = 2**64 - 1
SPRITE_WIDTH, SPRITE_HEIGHT = 24, 21


def _lines(package: str, name: str) -> list[list[str]]:
    text = files(f"retro_crib.{package}").joinpath(name).read_text("utf-8-sig")
    return [line.split() for line in text.splitlines() if line.strip() and not line.startswith(";")]


def listed(package: str) -> list[str]:
    return sorted(file.name[:-4] for file in files(f"retro_crib.{package}").iterdir() if file.name.endswith(".txt"))


def sheet(package: str, name: str) -> dict[str, Picture]:
    pictures: dict[str, list[str]] = {}
    names: list[str] = []
    for words in _lines(package, f"{name}.txt"):
        if words[0] == "=":
            names = words[1:]
        elif len(words) != len(names):
            raise ValueError(f"{package}/{name}.txt: a row under '{' '.join(names)}' has {len(words)} parts")
        else:
            for label, row in zip(names, words, strict=True):
                pictures.setdefault(label, []).append(row)
    return {label: tuple(rows) for label, rows in pictures.items()}


@cache
def pictures() -> dict[str, Picture]:
    sheets = (sheet("charset", name) for name in listed("charset") if name != "codes")
    return {label: picture for found in sheets for label, picture in found.items()}


@cache
def screen_codes() -> tuple[str, ...]:
    """The character of each code below 128."""
    return tuple(" " if word == "space" else word for words in _lines("charset", "codes.txt") for word in words[1:])


def bits(rows: Sequence[str], mark: str = "#") -> int:
    return int("".join(rows).replace(mark, "1").translate(_UNSET), 2)


def cut_up(picture: Picture, mark: str = "#") -> tuple[tuple[Glyph, ...], ...]:
    """A picture cut into cells, row by row, with the pixels that bear this mark set."""
    return tuple(
        tuple(bits([row[x : x + 8] for row in picture[y : y + 8]], mark) for x in range(0, len(picture[0]), 8))
        for y in range(0, len(picture), 8)
    )


@cache
def cells(name: str, mark: str = "#") -> tuple[tuple[Glyph, ...], ...]:
    return cut_up(pictures()[name], mark)


def glyph(name: str) -> Glyph:
    return cells(name)[0][0]


@cache
def shape(name: str, mark: str = "#") -> Shape:
    return tuple(bits([row.ljust(SPRITE_WIDTH, "-")], mark) for row in pictures()[name])
