"""Makes pictures of letters and figures that are larger or smaller than a cell."""

from functools import lru_cache

from retro_crib.c64 import art
from retro_crib.c64.art import Glyph, Picture
from retro_crib.c64.font import Font, glyphs


def _side_by_side(pictures: list[Picture], gap: int = 0) -> Picture:
    spacer = "." * gap
    return tuple(spacer.join(rows) for rows in zip(*pictures, strict=True))


def _glyph_picture(glyph: Glyph) -> Picture:
    pixels = f"{glyph:064b}".replace("0", ".").replace("1", "#")
    return tuple(pixels[start : start + 8] for start in range(0, 64, 8))


@lru_cache(maxsize=256)
def _line_picture(line: tuple[Glyph, ...]) -> Picture:
    return _side_by_side([_glyph_picture(glyph) for glyph in line])


def plain(font: Font, text: str) -> Picture:
    """Draw the text at its usual size."""
    return _line_picture(glyphs(font, text))


def tall(font: Font, text: str) -> Picture:
    """Draw the text two cells high."""
    rows = []
    for row in plain(font, text):
        rows += [row, row]
    return tuple(rows)


def has_display(text: str) -> bool:
    """Whether the display alphabet can spell this. It has the capitals, the digits, + and !."""
    return all(char == " " or f"display-{char}" in art.pictures() for char in text)


@lru_cache(maxsize=32)
def display(text: str, inks: tuple[int, int, int]) -> Picture:
    """Draw the text in the display alphabet, which is three cells high. Each row of cells has one of the inks."""
    space = ("." * 16,) * 24
    picture = _side_by_side([space if char == " " else art.pictures()[f"display-{char}"] for char in text])
    return tuple(row.replace("#", f"{inks[y // 8]:x}") for y, row in enumerate(picture))


@lru_cache(maxsize=64)
def figures(size: str, text: str) -> Picture:
    """Draw a number, or a short word, from the pictures that are named for this size, such as "large-7" or "tiny-K"."""
    gap = 2 if size == "large" else 1
    return _side_by_side([art.pictures()[f"{size}-{char}"] for char in text], gap)


@lru_cache(maxsize=32)
def doubled(picture: Picture) -> Picture:
    """Double a picture's size, and smooth its slopes by the Scale2x rule.

    Each pixel becomes four. A quarter takes the colour of the two neighbours that meet at its corner, if they agree.
    """
    height = len(picture)
    width = len(picture[0])

    def pixel(x: int, y: int) -> str:
        is_inside = 0 <= x < width and 0 <= y < height
        return picture[y][x] if is_inside else "."

    def quarter(x: int, y: int, dx: int, dy: int) -> str:
        neighbour = pixel(x + dx, y)
        far_neighbours = (pixel(x - dx, y), pixel(x, y - dy))
        is_slope = neighbour == pixel(x, y + dy) and neighbour not in far_neighbours
        return neighbour if is_slope else pixel(x, y)

    rows = []
    for y in range(height):
        for dy in (-1, 1):
            rows.append("".join(quarter(x, y, -1, dy) + quarter(x, y, 1, dy) for x in range(width)))
    return tuple(rows)
