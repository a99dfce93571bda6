"""What a C64's high-resolution bitmap mode can show, and no more."""

from typing import NamedTuple

from retro_crib.c64 import stamps
from retro_crib.c64.art import SOLID, SPRITE_HEIGHT, SPRITE_WIDTH, Glyph, Picture, Shape
from retro_crib.c64.font import Font, nearest
from retro_crib.c64.geometry import COLUMNS, ROWS, Box, Rect
from retro_crib.c64.palette import BLACK, WHITE

SPRITES = 8
CELLS = COLUMNS * ROWS


class Sprite(NamedTuple):
    """In a multicolour one, each pair of bits is a wide pixel: 01 and 11 are the shared colours, and 10 its own."""

    shape: Shape
    x: int
    y: int
    colour: int
    wide: bool = False
    tall: bool = False
    multicolour: bool = False

    @property
    def rect(self) -> Rect:
        """The pixels from its top left corner to the last column that it uses."""
        # `row & -row` is a row's lowest bit, which is its last pixel.
        unused = min(((row & -row).bit_length() - 1 for row in self.shape if row), default=SPRITE_WIDTH)
        width = (SPRITE_WIDTH - unused) * (2 if self.wide else 1)
        height = len(self.shape) * (2 if self.tall else 1)
        return Rect(self.x, self.y, width, height)


class Screen:
    """40 x 25 cells, each a glyph in an ink on a paper, under at most eight sprites.

    Drawing is by pixels, and each cell keeps two colours. Where a third comes into a cell, the older colour that shows
    less gives way to the other, and the cell is noted in `clashes`.
    """

    def __init__(self, font: Font, border: int = BLACK) -> None:
        self.font = font
        self.border = border
        # A cell of one colour has the glyph 0, and that colour as both its ink and its paper.
        self.glyphs: list[Glyph] = [0] * CELLS
        self.inks = bytearray([border] * CELLS)
        self.papers = bytearray([border] * CELLS)
        self.sprites: tuple[Sprite, ...] = ()  # They are listed from back to front.
        self.shared_colours = (BLACK, WHITE)  # All multicolour sprites share these.
        self.clashes: set[int] = set()
        self._chars = [" "] * CELLS
        self._textured: set[int] = set()

    def fill(self, box: Box, paper: int, pattern: Glyph = 0, ink: int | None = None) -> None:
        """Cover whole cells with one colour, or with a pattern in a second."""
        left = max(box.x, 0)
        width = min(box.right, COLUMNS) - left
        if width <= 0:
            return
        if ink is None or ink == paper or pattern == 0:
            pattern = 0
            ink = paper
        for y in range(max(box.y, 0), min(box.bottom, ROWS)):
            first = y * COLUMNS + left
            cells = slice(first, first + width)
            self.glyphs[cells] = [pattern] * width
            self.inks[cells] = bytes((ink,)) * width
            self.papers[cells] = bytes((paper,)) * width
            self._chars[cells] = " " * width
            if self.clashes:
                self.clashes.difference_update(range(first, first + width))
            if self._textured:
                self._textured.difference_update(range(first, first + width))

    def texture(self, box: Box, paper: int, pattern: Glyph, ink: int) -> None:
        """Fill cells with a pattern that gives way: a cell goes back to its paper when anything is drawn in it."""
        self.fill(box, paper, pattern, ink)
        if pattern:
            self._textured.update(y * COLUMNS + x for y in range(box.y, box.bottom) for x in range(box.x, box.right))

    def paint(self, x: int, y: int, picture: Picture, ink: int = WHITE, paper: int | None = None) -> None:
        """Draw a picture with its top left corner at this pixel. Without a paper, its dots are left as they were."""
        column, left = divmod(x, 8)
        row, top = divmod(y, 8)
        for dx, dy, layers, covered in stamps.stamp(picture, left, top, ink, paper):
            if 0 <= column + dx < COLUMNS and 0 <= row + dy < ROWS:
                cell = (row + dy) * COLUMNS + column + dx
                if covered == SOLID:
                    self._clear(cell, layers[0][1])
                    layers = layers[1:]
                for mask, colour in layers:
                    self._mark(cell, mask, colour)

    def rect(self, rect: Rect, colour: int, radius: int = 0) -> None:
        if rect.width > 0 and rect.height > 0:
            self.paint(rect.x, rect.y, stamps.rounded(rect.width, rect.height, radius), colour)

    def outline(self, rect: Rect, colour: int, radius: int = 0, thickness: int = 1) -> None:
        self.paint(rect.x, rect.y, stamps.outline(rect.width, rect.height, radius, thickness), colour)

    def letters(self, x: int, y: int, text: str, ink: int) -> None:
        """Draw text from this pixel, over whatever is there. `x` is rounded down to a cell, which saves glyphs."""
        column = x // 8
        row, top = divmod(y, 8)
        chars = [char if char in self.font else nearest(self.font, char) for char in text]
        for offset, char in enumerate(chars):
            glyph = self.font[char]
            if glyph and 0 <= column + offset < COLUMNS:
                cell = row * COLUMNS + column + offset
                if 0 <= row < ROWS:
                    self._mark(cell, glyph >> (8 * top), ink)
                if top and -1 <= row < ROWS - 1:
                    self._mark(cell + COLUMNS, (glyph << (8 * (8 - top))) & SOLID, ink)
        self.read_as(x, y, "".join(chars))

    def _clear(self, cell: int, colour: int) -> None:
        self.glyphs[cell] = 0
        self.inks[cell] = self.papers[cell] = colour
        self._chars[cell] = " "
        self.clashes.discard(cell)
        self._textured.discard(cell)

    def _mark(self, cell: int, mask: Glyph, colour: int) -> None:
        """Give some pixels of one cell a colour."""
        if cell in self._textured:
            self._clear(cell, self.papers[cell])
        glyph = self.glyphs[cell]
        if colour == self.papers[cell]:
            glyph &= ~mask
        elif colour == self.inks[cell]:
            glyph |= mask
        elif mask:
            ink_left = (glyph & ~mask).bit_count()
            paper_left = 64 - mask.bit_count() - ink_left
            if ink_left and paper_left:
                self.clashes.add(cell)
            if ink_left > paper_left:
                self.papers[cell] = self.inks[cell]
            self.inks[cell] = colour
            glyph = mask
        if glyph == SOLID:
            self.papers[cell] = self.inks[cell]
            glyph = 0
        elif glyph == 0:
            self.inks[cell] = self.papers[cell]
        self.glyphs[cell] = glyph

    def recolour(self, box: Box, colours: bytes) -> None:
        """Change each colour in these cells to the one that stands at its number in `colours`."""
        table = colours.ljust(256)
        for y in range(box.y, box.bottom):
            cells = slice(y * COLUMNS + box.x, y * COLUMNS + box.right)
            self.inks[cells] = self.inks[cells].translate(table)
            self.papers[cells] = self.papers[cells].translate(table)

    def add(self, sprite: Sprite) -> None:
        if len(self.sprites) == SPRITES:
            raise ValueError(f"a C64 has {SPRITES} sprites")
        if len(sprite.shape) > SPRITE_HEIGHT or max(sprite.shape) >> SPRITE_WIDTH:
            raise ValueError(f"a sprite has {SPRITE_WIDTH} x {SPRITE_HEIGHT} pixels")
        self.sprites += (sprite,)

    def uncover(self, area: Box | Rect) -> None:
        """Take away the sprites that would show over this area."""
        self.sprites = tuple(sprite for sprite in self.sprites if not sprite.rect.overlaps(area.rect))

    def read_as(self, x: int, y: int, text: str) -> None:
        """Say what the line that is drawn from this pixel stands for in the screen's text."""
        row = (y + 3) // 8
        for column, char in enumerate(text, x // 8):
            if 0 <= column < COLUMNS and 0 <= row < ROWS:
                self._chars[row * COLUMNS + column] = char

    def forget_text(self) -> None:
        self._chars = [" "] * CELLS

    def text(self) -> str:
        """Return what the screen says, a line for each row. The ten that takes one cell is given as T."""
        lines = ("".join(self._chars[y * COLUMNS : (y + 1) * COLUMNS]) for y in range(ROWS))
        return "\n".join(lines).replace("⑩", "T")

    def look(self) -> tuple[object, ...]:
        """Return something that is equal for two screens that were drawn the same."""
        return self.glyphs, self.inks, self.papers, self.sprites, self.shared_colours, self.border
