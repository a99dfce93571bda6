"""What a C64's text mode can show, and no more."""

from collections.abc import Sequence
from typing import NamedTuple

from retro_crib.c64 import art, lettering
from retro_crib.c64.art import SOLID, SPRITE_HEIGHT, SPRITE_WIDTH, Glyph, Picture, Shape
from retro_crib.c64.font import Font, nearest
from retro_crib.c64.palette import BLACK, WHITE

COLUMNS, ROWS = 40, 25
WIDTH, HEIGHT = 8 * COLUMNS, 8 * ROWS
GLYPHS, SPRITES = 256, 8
_BY_CLAIM = (*reversed(range(GLYPHS)), 0x5D)  # of two codes with one shape, the later here is used


class Box(NamedTuple):
    """A rectangle of cells."""

    x: int
    y: int
    width: int = 1
    height: int = 1

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    def grown(self, by: int) -> "Box":
        return Box(self.x - by, self.y - by, self.width + 2 * by, self.height + 2 * by)

    def holds(self, x: float, y: float) -> bool:
        """Whether this pixel lies inside."""
        return self.x <= x / 8 < self.right and self.y <= y / 8 < self.bottom


WHOLE = Box(0, 0, COLUMNS, ROWS)


class Sprite(NamedTuple):
    shape: Shape
    x: int  # pixels
    y: int
    colour: int
    wide: bool = False
    tall: bool = False


class Screen:
    """40 x 25 cells, each a glyph in one colour on the one background, under at most eight sprites."""

    def __init__(self, font: Font, background: int = WHITE, border: int = BLACK) -> None:
        self.font = font
        self.background = background
        self.border = border
        self.glyphs: list[Glyph] = [0] * (COLUMNS * ROWS)
        self.colours = bytearray(COLUMNS * ROWS)
        self.sprites: tuple[Sprite, ...] = ()  # from back to front
        self._chars = [" "] * (COLUMNS * ROWS)

    def put(self, x: int, y: int, glyph: Glyph, colour: int, char: str = " ") -> None:
        """Set one cell. `char` stands for it in the screen's text."""
        if 0 <= x < COLUMNS and 0 <= y < ROWS:
            cell = y * COLUMNS + x
            self.glyphs[cell], self.colours[cell], self._chars[cell] = glyph, colour, char

    def colour_at(self, x: int, y: int) -> int:
        return self.colours[y * COLUMNS + x]

    def tint(self, box: Box, colour: int) -> None:
        """Change the colour of cells, and keep their glyphs."""
        for y in range(box.y, box.bottom):
            self.colours[y * COLUMNS + box.x : y * COLUMNS + box.right] = (colour,) * box.width

    def punch(self, x: int, y: int, holes: Glyph) -> None:
        """Let the background show through these pixels of a cell."""
        self.glyphs[y * COLUMNS + x] &= ~holes

    def read_as(self, x: int, y: int, text: str) -> None:
        """Say what a picture stands for in the screen's text."""
        for offset, char in enumerate(text[: COLUMNS - x]):
            self._chars[y * COLUMNS + x + offset] = char

    def fill(self, box: Box, colour: int, glyph: Glyph = SOLID) -> None:
        glyphs, chars = [glyph] * box.width, [" "] * box.width
        for y in range(box.y, box.bottom):
            self._row(box.x, y, glyphs, colour, chars)

    def write(self, x: int, y: int, text: str, colour: int, *, reverse: bool = False) -> None:
        font, flip = self.font, SOLID if reverse else 0
        chars = [char if char in font else nearest(font, char) for char in text]
        self._row(x, y, [font[char] ^ flip for char in chars], colour, chars)

    def picture(self, x: int, y: int, name: str, colour: int) -> None:
        for down, row in enumerate(art.cells(name)):
            self._row(x, y + down, row, colour, " " * len(row))

    def stencil(self, box: Box, picture: Picture, colour: int, *, reverse: bool = False, align: str = "^") -> None:
        """A picture of any size, in the middle of a box."""
        flip = SOLID if reverse else 0
        for down, row in enumerate(lettering.framed(picture, box.width, box.height, align)):
            self._row(box.x, box.y + down, [glyph ^ flip for glyph in row], colour, " " * len(row))

    def _row(self, x: int, y: int, glyphs: Sequence[Glyph], colour: int, chars: Sequence[str]) -> None:
        if x < 0 or x + len(glyphs) > COLUMNS:
            inside = slice(max(-x, 0), max(COLUMNS - x, 0))
            x, glyphs, chars = max(x, 0), glyphs[inside], chars[inside]
        if 0 <= y < ROWS:
            cells = slice(y * COLUMNS + x, y * COLUMNS + x + len(glyphs))
            self.glyphs[cells], self._chars[cells], self.colours[cells] = glyphs, chars, (colour,) * len(glyphs)

    def add(self, sprite: Sprite) -> None:
        if len(self.sprites) == SPRITES:
            raise ValueError(f"a C64 has {SPRITES} sprites")
        if len(sprite.shape) > SPRITE_HEIGHT or max(sprite.shape) >> SPRITE_WIDTH:
            raise ValueError(f"a sprite has {SPRITE_WIDTH} x {SPRITE_HEIGHT} pixels")
        self.sprites += (sprite,)

    def uncover(self, box: Box) -> None:
        """Take away the sprites that would show over this box."""

        def covers(sprite: Sprite) -> bool:
            width = SPRITE_WIDTH + 1 - min(((row & -row).bit_length() for row in sprite.shape if row), default=0)
            right, bottom = sprite.x + (width << sprite.wide), sprite.y + (len(sprite.shape) << sprite.tall)
            return sprite.x < 8 * box.right and right > 8 * box.x and sprite.y < 8 * box.bottom and bottom > 8 * box.y

        self.sprites = tuple(sprite for sprite in self.sprites if not covers(sprite))

    def memory(self) -> tuple[bytes, bytes]:
        """The 1,000 screen codes, and the 2,048 bytes of the character set that they point into."""
        used = dict.fromkeys(self.glyphs)
        if len(used) > GLYPHS:
            raise ValueError(f"this screen needs {len(used)} glyphs, and a C64 has {GLYPHS}")
        standard = [self.font[char] for char in art.screen_codes()]
        standard += [glyph ^ SOLID for glyph in standard]
        codes = {glyph: code for code in _BY_CLAIM if (glyph := standard[code]) in used}
        spare = sorted(set(range(GLYPHS)) - set(codes.values()))
        for glyph in used:
            if glyph not in codes:
                codes[glyph] = spare.pop()
                standard[codes[glyph]] = glyph
        return bytes(map(codes.__getitem__, self.glyphs)), b"".join(glyph.to_bytes(8, "big") for glyph in standard)

    def text(self) -> str:
        lines = ("".join(self._chars[y * COLUMNS : (y + 1) * COLUMNS]) for y in range(ROWS))
        return "\n".join(lines).replace("⑩", "T")

    def look(self) -> tuple[object, ...]:
        """Equal for two screens that look the same."""
        return self.glyphs, self.colours, self.sprites, self.background, self.border
