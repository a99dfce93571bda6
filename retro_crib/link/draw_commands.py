"""The commands that a host sends, and the guesses that both ends make.

docs/reference/link-protocol.md specifies them.
"""

from enum import IntEnum

from retro_crib.c64.geometry import COLUMNS
from retro_crib.link import bits
from retro_crib.link.greeting import Key

GLYPH_BITS = 10
GLYPH_SLOTS = 1 << GLYPH_BITS  # That is room for a screen in which no two cells are alike.
BLANK = 0  # This is the number of the glyph that is all paper.
SHAPE_BITS = 5
SHAPE_SLOTS = 1 << SHAPE_BITS
SPARE = 1024  # The spare screen's cells are numbered from here.
SOURCE_BITS = 11


class Command(IntEnum):
    """The commonest come first, since they take the fewest bits."""

    NEW_GLYPH = 0
    GLYPH = 1
    AS_UNDER = 2
    AS_AFTER = 3
    SKIP = 4
    COPY_ABOVE = 5
    COPY = 6
    COPY_LEFT = 7
    BLANK = 8
    SAME_GLYPH = 9
    SHOW = 10
    SOUND = 11
    SHAPE = 12
    SAVE = 13
    RECOLOUR = 14
    KEY = 15
    END = 16


CODES = {command: bits.choice(command) for command in Command}

# The numbers are a part of the protocol, so a new sound goes at the end.
SOUNDS = (
    *("deal", "place", "peg", "die", "count", "error", "win", "lose"),
    *("tune/win", "tune/loss", "tune/lurch", "tune/lurched", "tune/twenty-nine", "tune/title"),
    "",  # This ends any tune.
    *(f"{voice}/{word}" for voice in ("female", "male") for word in ("go", *range(1, 32))),
)


def play_sound(name: str) -> str:
    return CODES[Command.SOUND] + bits.number(SOUNDS.index(name), 8)


def give_key(key: Key) -> str:
    return CODES[Command.KEY] + bits.data(bytes.fromhex(key.secret) + key.code.encode())


class Guesses:
    """What both ends have learnt from the cells so far. A cell is 256 times its glyph's number, plus its colours."""

    def __init__(self) -> None:
        self._after = [BLANK] * GLYPH_SLOTS  # For each glyph, the one that last came after it.
        self._under = [BLANK] * GLYPH_SLOTS  # For each glyph, the one that last came below it.
        self._colours = [0] * GLYPH_SLOTS
        self._latest_colours = 0

    def after(self, cells: list[int], at: int) -> int:
        return self._after[_before(cells, at, 1) // 256]

    def under(self, cells: list[int], at: int) -> int:
        return self._under[_before(cells, at, COLUMNS) // 256]

    def colours(self, cells: list[int], at: int, glyph: int) -> tuple[int, ...]:
        """Return the colours that this glyph is likely to have here, the likeliest first."""
        latest = self._latest_colours
        swapped = latest % 16 * 16 + latest // 16
        likely = (self._colours[glyph], latest, _before(cells, at, COLUMNS) % 256, swapped)
        if glyph == BLANK:
            return tuple(map(only_paper, likely))
        return likely

    def introduce(self, glyph: int) -> None:
        self._colours[glyph] = self._latest_colours

    def learn(self, cells: list[int], at: int) -> None:
        glyph, colours = divmod(cells[at], 256)
        self._after[_before(cells, at, 1) // 256] = glyph
        self._under[_before(cells, at, COLUMNS) // 256] = glyph
        self._colours[glyph] = colours
        if glyph != BLANK:
            self._latest_colours = colours


def _before(cells: list[int], at: int, distance: int) -> int:
    return cells[at - distance] if at >= distance else 0


def only_paper(colours: int) -> int:
    return colours % 16 * 0x11
