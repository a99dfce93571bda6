"""The host's half of the drawing: it finds a short list of commands from the guest's picture to the next one."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from retro_crib.c64.geometry import COLUMNS
from retro_crib.c64.screen import CELLS, SPRITES
from retro_crib.link import bits, picture
from retro_crib.link.draw_commands import (
    BLANK,
    CODES,
    GLYPH_BITS,
    GLYPH_SLOTS,
    SHAPE_BITS,
    SHAPE_SLOTS,
    SOURCE_BITS,
    SPARE,
    Command,
    Guesses,
)
from retro_crib.link.slots import Slots

Cells = NDArray[np.int32]  # Each is 256 times its glyph's number, plus its colours.

_STALE = 256 * GLYPH_SLOTS  # This stands for a cell whose glyph has lost its slot. It is equal to no other.
_LARGE_CHANGE = CELLS // 3
_LEAST_RECOLOURED = 40  # RECOLOUR must put this many cells right to be worth its bits.
# COPY saves bits once a run has so many cells. It takes fewer if the first glyph could not have been guessed.
_SHORTEST_COPY = 5
_SHORTEST_UNGUESSED_COPY = 3
_PAST_SURROGATES = 0x10000


def _as_text(cells: Cells) -> str:
    """Make a character of each cell, since a string can be searched much faster than a list."""
    return (cells + _PAST_SURROGATES).astype("<u4").tobytes().decode("utf-32-le")


def _common_length(first: str, first_at: int, second: str, second_at: int) -> int:
    most = CELLS - max(first_at, second_at)
    length = 0
    while length < most and first[first_at + length] == second[second_at + length]:
        length += 1
    return length


@lru_cache(maxsize=4096)
def _glyph_rows(glyph: int) -> str:
    return bits.rows(glyph.to_bytes(picture.GLYPH_BYTES, "big"))


def _recolouring(old: Cells, new: Cells) -> tuple[list[int], Cells]:
    """Return what each colour has most often become where the glyph has stayed, and the old cells changed so."""
    stayed = old // 256 == new // 256
    votes = np.identity(16).ravel() / 2
    for shift in (0, 4):
        votes += np.bincount(16 * (old[stayed] >> shift & 15) + (new[stayed] >> shift & 15), minlength=256)
    table = votes.reshape(16, 16).argmax(axis=1).astype(np.int32)
    return table.tolist(), old // 256 * 256 + 16 * table[old >> 4 & 15] + table[old & 15]


class Encoder:
    """It follows what one guest holds, so every command that it gives must reach that guest, in order."""

    def __init__(self) -> None:
        self._glyphs = Slots[int](GLYPH_SLOTS)
        self._glyphs.take([0])
        self._unsent_glyphs: dict[int, int] = {}  # These are kept by their numbers.
        self._newest_glyph = BLANK
        self._shapes = Slots[bytes](SHAPE_SLOTS)
        self._cells: Cells = np.zeros(CELLS, np.int32)
        self._spare: Cells = np.zeros(CELLS, np.int32)
        self._is_dimmed = False
        self._guesses = Guesses()
        self._registers = bytes(picture.SIZE - picture.REGISTERS + SPRITES)

    def encode(self, new: bytes) -> list[str]:
        """Return the commands, each as a string of bits, that make the guest show this picture."""
        self._newest_glyph = BLANK
        cells = self._number_cells(new)
        commands = [*self._prepare(cells), *self._rewrite(cells), *self._show(new)]
        self._cells = cells
        return commands

    def _number_cells(self, new: bytes) -> Cells:
        glyphs = np.frombuffer(new, ">u8", CELLS, picture.GLYPHS).tolist()
        # The blank glyph is always asked for, and so never loses its number.
        self._unsent_glyphs = self._glyphs.take([0, *glyphs])
        if self._unsent_glyphs:
            is_unsent = np.zeros(GLYPH_SLOTS + 1, bool)
            is_unsent[list(self._unsent_glyphs)] = True
            for cells in (self._cells, self._spare):
                cells[is_unsent[cells // 256]] = _STALE
        numbers = np.array([self._glyphs.numbers[glyph] for glyph in glyphs], np.int32)
        return 256 * numbers + np.frombuffer(new, np.uint8, CELLS, picture.COLOURS)

    def _prepare(self, new: Cells) -> Iterator[str]:
        """Before a large change, save the screen in case it comes back, and dim it if that is what has happened."""
        changed = np.count_nonzero(new != self._cells)
        if changed < _LARGE_CHANGE:
            return
        is_return = np.count_nonzero(new != self._spare) < _LARGE_CHANGE
        # What is worth keeping is the screen that was dimmed, and not the menu over it.
        if not (self._is_dimmed or is_return):
            self._spare = self._cells.copy()
            yield CODES[Command.SAVE]
        table, recoloured = _recolouring(self._cells, new)
        pays = not is_return and changed - np.count_nonzero(new != recoloured) >= _LEAST_RECOLOURED
        mended_glyphs = np.count_nonzero((new == recoloured) & (new != self._cells) & (new // 256 != BLANK))
        self._is_dimmed = bool(pays and mended_glyphs >= _LEAST_RECOLOURED)
        if pays:
            self._cells = recoloured
            yield CODES[Command.RECOLOUR] + "".join(bits.number(colour, 4) for colour in table)

    def _rewrite(self, cells: Cells) -> Iterator[str]:
        changed = np.flatnonzero(cells != self._cells)
        if len(changed) == 0:
            return
        new = _as_text(cells)
        old = _as_text(self._cells)
        spare = _as_text(self._spare)
        values = cells.tolist()
        at = 0
        while at <= changed[-1]:
            command, length = self._run(new, old, at)
            glyph = values[at] // 256
            if glyph not in self._unsent_glyphs and length < _SHORTEST_COPY:
                is_cheap = length > 0 or self._guess(values, at) is not None
                shortest = length + (_SHORTEST_COPY if is_cheap else _SHORTEST_UNGUESSED_COPY)
                command, length = self._far_copy(new, old, spare, at, shortest) or (command, length)
            if length == 0:
                command = self._cell(values, at)
            yield command
            at += max(length, 1)

    def _run(self, new: str, old: str, at: int) -> tuple[str, int]:
        """Return the command for the longest run that is unchanged or repeats its neighbours, and that length."""
        cell = new[at]
        best = Command.SKIP
        longest = _common_length(new, at, old, at) if cell == old[at] else 0
        for command, source in ((Command.COPY_ABOVE, at - COLUMNS), (Command.COPY_LEFT, at - 1)):
            if source >= 0 and cell == new[source]:
                length = _common_length(new, at, new, source)
                if length > longest:
                    best = command
                    longest = length
        return (CODES[best] + bits.count(longest) if longest else ""), longest

    def _far_copy(self, new: str, old: str, spare: str, at: int, shortest: int) -> tuple[str, int] | None:
        """Look for the longest run in what is written already, what is still to be overwritten, and the spare."""
        best = None
        length = shortest - 1
        while at + length < CELLS:
            wanted = new[at : at + length + 1]
            if spare.startswith(wanted, at):
                text, source = spare, at
            elif (found := new.rfind(wanted, 0, at + length)) >= 0:
                text, source = new, found
            elif (found := old.find(wanted, at + 1)) >= 0:
                text, source = old, found
            elif (found := spare.find(wanted)) >= 0:
                text, source = spare, found
            else:
                break
            length = _common_length(new, at, text, source)
            best = source + SPARE if text is spare else source
        if best is None:
            return None
        return CODES[Command.COPY] + bits.number(best, SOURCE_BITS) + bits.count(length), length

    def _guess(self, cells: list[int], at: int) -> Command | None:
        """Return a command that gives this cell's glyph without naming it, if there is one."""
        glyph = cells[at] // 256
        if glyph == self._guesses.under(cells, at):
            return Command.AS_UNDER
        if glyph == self._guesses.after(cells, at):
            return Command.AS_AFTER
        if glyph == BLANK:
            return Command.BLANK
        if glyph == self._cells[at] // 256:
            return Command.SAME_GLYPH
        return None

    def _cell(self, cells: list[int], at: int) -> str:
        glyph, colours = divmod(cells[at], 256)
        command = self._name_glyph(cells, at)
        likely = self._guesses.colours(cells, at, glyph)
        self._guesses.learn(cells, at)
        if colours in likely:
            return command + "1" * likely.index(colours) + "0"
        in_full = bits.number(colours % 16, 4) if glyph == BLANK else bits.number(colours, 8)
        return command + "1" * len(likely) + in_full

    def _name_glyph(self, cells: list[int], at: int) -> str:
        glyph = cells[at] // 256
        if glyph in self._unsent_glyphs:
            step = glyph - self._newest_glyph
            self._newest_glyph = glyph
            self._guesses.introduce(glyph)
            return CODES[Command.NEW_GLYPH] + bits.count(step) + _glyph_rows(self._unsent_glyphs.pop(glyph))
        guess = self._guess(cells, at)
        return CODES[Command.GLYPH] + bits.number(glyph, GLYPH_BITS) if guess is None else CODES[guess]

    def _show(self, new: bytes) -> Iterator[str]:
        shapes = [picture.shape_of(new, number) for number in range(SPRITES)]
        for slot, shape in self._shapes.take(filter(None, shapes)).items():
            columns = (bits.rows(shape[column :: picture.ROW_BYTES]) for column in range(picture.ROW_BYTES))
            yield CODES[Command.SHAPE] + bits.number(slot, SHAPE_BITS) + "".join(columns)
        slots = bytes(self._shapes.numbers[each] if each else 0 for each in shapes)
        registers = new[picture.REGISTERS :] + slots
        pairs = zip(self._registers, registers, strict=True)
        self._registers = registers
        yield CODES[Command.SHOW] + "".join(
            "0" if old == value else "1" + bits.number(value, 8) for old, value in pairs
        )
