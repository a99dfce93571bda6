"""The blank shapes of cards that lie beside or over one another, worked out so that no cell needs a third colour."""

from functools import cache, lru_cache
from typing import NamedTuple

from retro_crib.c64 import stamps
from retro_crib.c64.art import SOLID, Glyph, Picture
from retro_crib.c64.geometry import Rect
from retro_crib.c64.palette import BLACK
from retro_crib.scenes.ui import theme

Cell = tuple[int, int]

SIDE = 3  # A card's edge reaches this many pixels into the cells at its sides.
_CORNER = 3
_MOSTLY_TABLE = 24  # A cell above a card shows at least this many pixels of the table.


class Blank(NamedTuple):
    """A card without its face. Its area includes its edge."""

    area: Rect
    paper: int
    shadow: int  # It is this many pixels high.
    inset: int  # Its shadow stops this many pixels short of each side.


class _Part(NamedTuple):
    """The pixels that one card has in one cell."""

    body: Glyph
    line: Glyph  # These part it from a card of the same colour below it.
    shadow: Glyph
    paper: int


def _masks(rect: Rect, radius: int) -> dict[Cell, Glyph]:
    column, left = divmod(rect.x, 8)
    row, top = divmod(rect.y, 8)
    cells = stamps.stamp(stamps.rounded(rect.width, rect.height, radius), left, top, 0, None)
    return {(column + cell.dx, row + cell.dy): cell.covered for cell in cells}


@lru_cache(maxsize=256)
def parts(blank: Blank) -> dict[Cell, _Part]:
    """Return a card's pixels in each cell that it touches."""
    area = blank.area
    body = _masks(area, _CORNER)
    lined = _masks(area.grown(1), _CORNER + 1)
    under = Rect(area.x + blank.inset, area.bottom, area.width - 2 * blank.inset, blank.shadow)
    shadow = _masks(under, 0) if blank.shadow else {}
    return {
        cell: _Part(body.get(cell, 0), lined.get(cell, 0) & ~body.get(cell, 0), shadow.get(cell, 0), blank.paper)
        for cell in lined
    }


def _stacked(stack: tuple[_Part, ...], line: int | None, *, shadows: bool) -> dict[int | None, Glyph]:
    """Return the pixels of each colour in a cell, the lowest first. The colour None is the table's."""
    colours: dict[int | None, Glyph] = {None: SOLID}

    def lay(mask: Glyph, colour: int | None) -> None:
        for each in colours:
            colours[each] &= ~mask
        colours[colour] = colours.get(colour, 0) | mask

    for part in stack:
        lay(part.line & colours.get(part.paper, 0), line)
        lay(part.body, part.paper)
        if shadows:
            lay(part.shadow & colours[None], theme.SHADOW)
    return {colour: mask for colour, mask in colours.items() if mask}


def _two_colours(stack: tuple[_Part, ...]) -> dict[int | None, Glyph]:
    """Give up the black of the line first, then the shadow, and last the smaller piece of paper."""
    for line, shadows in ((BLACK, True), (None, True), (BLACK, False), (None, False)):
        colours = _stacked(stack, line, shadows=shadows)
        if len(colours) <= 2:
            return colours
    table = colours.pop(None, 0)
    largest = max(colours, key=lambda colour: colours[colour].bit_count())
    # The corner of the upper card looks rounded if it takes the lower one's colour.
    is_corner = largest != stack[-1].paper and table.bit_count() >= _MOSTLY_TABLE
    return {largest: SOLID ^ table if is_corner or not table else colours[largest]}


@cache
def _cell_picture(stack: tuple[_Part, ...]) -> Picture:
    marks = ["-"] * 64
    for colour, mask in _two_colours(stack).items():
        for index, bit in enumerate(f"{mask:064b}"):
            if bit == "1" and colour is not None:
                marks[index] = f"{colour:x}"
    return tuple("".join(marks[start : start + 8]) for start in range(0, 64, 8))


def _fitted(blank: Blank, above: Blank) -> Blank:
    """Where its right edge would share cells with a card of another colour, hide that edge or do without it."""
    area = blank.area
    if above.paper == blank.paper or above.area.x // 8 > area.right // 8:
        return blank
    if above.area.y != area.y:
        return blank._replace(area=area._replace(width=area.width - SIDE))
    return blank._replace(area=area._replace(width=max(area.width, above.area.x + SIDE - area.x)))


def cell_pictures(blanks: list[Blank]) -> dict[Cell, Picture]:
    """Return a picture for each cell that these cards touch. Each card lies over those before it."""
    stacks: dict[Cell, tuple[_Part, ...]] = {}
    for blank in [*map(_fitted, blanks, blanks[1:]), blanks[-1]]:
        for cell, part in parts(blank).items():
            stacks[cell] = (*stacks.get(cell, ()), part)
    return {cell: _cell_picture(stack) for cell, stack in stacks.items()}
