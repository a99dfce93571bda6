"""Letters and figures that do not fit the cells, as pictures."""

from functools import lru_cache

from retro_crib.c64 import art
from retro_crib.c64.art import Glyph, Picture
from retro_crib.c64.font import Font, glyphs


def _beside(pictures: list[Picture], gap: int = 0) -> Picture:
    return tuple(("." * gap).join(rows) for rows in zip(*pictures, strict=True))


@lru_cache(maxsize=256)
def _picture(line: tuple[Glyph, ...]) -> Picture:
    texts = [f"{glyph:064b}".replace("0", ".").replace("1", "#") for glyph in line]
    return _beside([tuple(text[start : start + 8] for start in range(0, 64, 8)) for text in texts])


def plain(font: Font, text: str) -> Picture:
    return _picture(glyphs(font, text))


def tall(font: Font, text: str) -> Picture:
    return tuple(row for row in plain(font, text) for _ in range(2))


def huge(font: Font, text: str) -> Picture:
    """Four cells to a side."""
    return doubled(doubled(plain(font, text)))


@lru_cache(maxsize=64)
def figures(size: str, text: str) -> Picture:
    """In the "large" figures or the "tiny" ones."""
    return _beside([art.pictures()[f"{size}-{char}"] for char in text], 2 if size == "large" else 1)


@lru_cache(maxsize=32)
def doubled(picture: Picture) -> Picture:
    """Twice the size. A corner takes the colour of the two neighbours that meet there, which smooths each slope."""
    height, width = len(picture), len(picture[0])

    def at(x: int, y: int) -> str:
        return picture[y][x] if 0 <= x < width and 0 <= y < height else "."

    def corner(x: int, y: int, dx: int, dy: int) -> str:
        beside = at(x + dx, y)
        sloped = beside == at(x, y + dy) and beside not in (at(x - dx, y), at(x, y - dy))
        return beside if sloped else at(x, y)

    return tuple(
        "".join(corner(x, y, dx, dy) for x in range(width) for dx in (-1, 1)) for y in range(height) for dy in (-1, 1)
    )


@lru_cache(maxsize=512)
def framed(picture: Picture, columns: int, rows: int, align: str = "^") -> tuple[tuple[Glyph, ...], ...]:
    """The picture in the middle of so many cells, or at their left or right."""
    width, spare = 8 * columns, 8 * rows - len(picture)
    if spare < 0 or len(picture[0]) > width:
        raise ValueError(f"a picture does not fit {columns} x {rows} cells")
    lines = [*[""] * (spare // 2), *picture, *[""] * (spare - spare // 2)]
    return art.cut_up(tuple(f"{line:.{align}{width}}" for line in lines))
