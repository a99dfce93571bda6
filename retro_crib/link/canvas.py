"""The guest's half of the drawing: it obeys commands, and so comes by the host's picture."""

from retro_crib.c64.art import SPRITE_HEIGHT
from retro_crib.c64.geometry import COLUMNS
from retro_crib.c64.screen import CELLS, SPRITES
from retro_crib.link import picture
from retro_crib.link.bits import Reader
from retro_crib.link.draw_commands import (
    BLANK,
    GLYPH_BITS,
    GLYPH_SLOTS,
    SHAPE_BITS,
    SHAPE_SLOTS,
    SOUNDS,
    SOURCE_BITS,
    SPARE,
    Command,
    Guesses,
    only_paper,
)
from retro_crib.link.greeting import DIGITS, SECRET_BYTES, Key, is_code
from retro_crib.link.picture import GLYPH_BYTES, ROW_BYTES, SHAPE_BYTES

_PICTURE_REGISTERS = picture.SIZE - picture.REGISTERS
_MOST_CELLS = 4 * SPARE  # A packet that has written this many is nonsense, and must not hold the window up.


class Canvas:
    """Any bytes are commands, and none of them can reach outside it."""

    def __init__(self) -> None:
        self.shown: bytes | None = None
        self.sounds: list[str] = []  # Those of the last packet.
        self.key: Key | None = None
        self._glyphs = [bytes(GLYPH_BYTES)] * GLYPH_SLOTS
        self._newest_glyph = 0
        self._shapes = [bytes(SHAPE_BYTES)] * SHAPE_SLOTS
        self._cells = [0] * (2 * SPARE)
        self._at = 0
        self._guesses = Guesses()
        self._written: set[int] = set()  # The cells that the next SHOW draws.
        self._drawn = bytearray(picture.SHAPES)
        self._registers = bytearray(_PICTURE_REGISTERS + SPRITES)  # The last ones are the sprites' shapes.
        self._work = 0

    def obey(self, body: bytes) -> None:
        self.sounds = []
        self._work = 0
        reader = Reader(body)
        while self._work < _MOST_CELLS:
            command = Command(reader.choice(Command.END))
            if command == Command.END:
                return
            self._obey(command, reader)

    def _obey(self, command: Command, reader: Reader) -> None:
        match command:
            case Command.SKIP:
                self._at = (self._at + reader.count()) % SPARE
            case Command.COPY_ABOVE:
                self._copy(self._at - COLUMNS, reader.count())
            case Command.COPY_LEFT:
                self._copy(self._at - 1, reader.count())
            case Command.COPY:
                self._copy(reader.number(SOURCE_BITS), reader.count())
            case Command.SHOW:
                self._show(reader)
            case Command.SOUND:
                self._sound(reader.number(8))
            case Command.SHAPE:
                self._define_shape(reader)
            case Command.SAVE:
                self._cells[SPARE:] = self._cells[:SPARE]
            case Command.RECOLOUR:
                self._recolour([reader.number(4) for _ in range(16)])
            case Command.KEY:
                self._keep_key(reader.data(SECRET_BYTES), reader.data(DIGITS).decode("latin-1"))
            case _:
                self._write_cell(self._read_glyph(command, reader), reader)

    def _read_glyph(self, command: Command, reader: Reader) -> int:
        match command:
            case Command.NEW_GLYPH:
                glyph = self._newest_glyph = (self._newest_glyph + reader.count()) % GLYPH_SLOTS
                self._glyphs[glyph] = reader.rows(GLYPH_BYTES)
                self._guesses.introduce(glyph)
                return glyph
            case Command.GLYPH:
                return reader.number(GLYPH_BITS)
            case Command.AS_UNDER:
                return self._guesses.under(self._cells, self._at)
            case Command.AS_AFTER:
                return self._guesses.after(self._cells, self._at)
            case Command.SAME_GLYPH:
                return self._cells[self._at] // 256
            case _:
                return BLANK

    def _write_cell(self, glyph: int, reader: Reader) -> None:
        at = self._at
        self._put(256 * glyph + self._read_colours(glyph, reader))
        self._guesses.learn(self._cells, at)

    def _read_colours(self, glyph: int, reader: Reader) -> int:
        for colours in self._guesses.colours(self._cells, self._at, glyph):
            if not reader.number(1):
                return colours
        return only_paper(reader.number(4)) if glyph == BLANK else reader.number(8)

    def _put(self, cell: int) -> None:
        self._cells[self._at] = cell
        self._written.add(self._at)
        self._at = (self._at + 1) % SPARE
        self._work += 1

    def _copy(self, source: int, length: int) -> None:
        for offset in range(length):
            self._put(self._cells[(source + offset) % (2 * SPARE)])

    def _recolour(self, table: list[int]) -> None:
        for at, cell in enumerate(self._cells[:SPARE]):
            glyph, colours = divmod(cell, 256)
            self._cells[at] = 256 * glyph + 16 * table[colours // 16] + table[colours % 16]
        self._written.update(range(SPARE))
        self._work += SPARE

    def _define_shape(self, reader: Reader) -> None:
        slot = reader.number(SHAPE_BITS)
        shape = bytearray(SHAPE_BYTES)
        for column in range(ROW_BYTES):
            shape[column::ROW_BYTES] = reader.rows(SPRITE_HEIGHT)
        self._shapes[slot] = bytes(shape)

    def _show(self, reader: Reader) -> None:
        for register in range(len(self._registers)):
            if reader.number(1):
                self._registers[register] = reader.number(8)
        for at in self._written:
            if at < CELLS:
                glyph, self._drawn[picture.COLOURS + at] = divmod(self._cells[at], 256)
                self._drawn[GLYPH_BYTES * at : GLYPH_BYTES * (at + 1)] = self._glyphs[glyph]
        self._written.clear()
        self._at = 0
        self._newest_glyph = BLANK
        shown_sprites = self._registers[picture.SHOWN - picture.REGISTERS]
        shapes = (
            self._shapes[slot % SHAPE_SLOTS] if shown_sprites >> number & 1 else bytes(SHAPE_BYTES)
            for number, slot in enumerate(self._registers[_PICTURE_REGISTERS:])
        )
        self.shown = b"".join((self._drawn, *shapes, self._registers[:_PICTURE_REGISTERS]))

    def _sound(self, number: int) -> None:
        if number < len(SOUNDS):
            self.sounds.append(SOUNDS[number])

    def _keep_key(self, secret: bytes, code: str) -> None:
        self.key = Key(code if is_code(code) else "", secret.hex())
