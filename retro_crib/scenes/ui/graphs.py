"""Graphs. Each is drawn on the black of a well or on paper, and no two of its colours share a cell."""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from retro_crib.c64 import lettering
from retro_crib.c64.art import Picture
from retro_crib.c64.geometry import Box, Rect
from retro_crib.c64.palette import DARK_GREY
from retro_crib.scenes.ui import theme
from retro_crib.scenes.ui.page import Page

Inks = tuple[int, int]
_DOTTED_TOP = 0b10101010 << 56  # This glyph has every other pixel of its top line set.
_WIDEST_BAR = 5  # cells
_HEADROOM = 12  # The highest bar leaves so many pixels for its value.
_NARROW_BAR = 24  # pixels
_SCALE_COLUMNS = 2
_LEVEL_PITCH = 9  # The numbers of a scale are at least this many pixels apart.
_LEAST_TOP = 5  # A point or two should not fill a graph.


def well(page: Page, rect: Rect) -> None:
    page.rect(rect, theme.WELL, 4)


def _guide(page: Page, column: int, row: int, width: int) -> None:
    """Draw a dotted line along the top of a row. A bar that crosses it clears its cells first."""
    page.fill(Box(column, row, width), theme.WELL, _DOTTED_TOP, DARK_GREY)


def _bar(page: Page, left: int, bottom: int, width: int, height: int, ink: int) -> None:
    """A bar of no height is drawn as a line, to keep its place."""
    height = max(height, 1)
    rows = ceil(height / 8)
    columns = (left + width - 1) // 8 - left // 8 + 1
    page.fill(Box(left // 8, bottom // 8 - rows, columns, rows), theme.WELL)
    page.rect(Rect(left, bottom - height, width, height), ink)


class Bar(NamedTuple):
    value: float
    hatched: float = 0  # So much of the value, at the top, is hatched.


class BarPair(NamedTuple):
    number: int  # That of its deal or its game.
    bars: tuple[Bar, Bar]


def _write_value(page: Page, room: Rect, value: float, ink: int) -> None:
    """Write a value over its bar, with a decimal if it is a mean.

    If it is too wide, it is written in narrow figures. If it is still too wide, it loses its decimal.
    """
    text = f"{value:.1f}" if value and isinstance(value, float) else f"{value:.0f}"
    forms = [lettering.figures("print", text)]
    if room.width > _NARROW_BAR:
        forms.insert(0, lettering.plain(page.font, text)[:-1])
    rounded = lettering.figures("print", f"{value:.0f}")
    picture = next((form for form in forms if len(form[0]) <= room.width - 2), rounded)
    page.paint(room.middle[0] - len(picture[0]) // 2, room.bottom - len(picture) - 1, picture, ink)


def hatching(width: int, height: int) -> Picture:
    """Return a block with a solid edge and a chequered inside. A low one is hollow, as its dots would look stray."""

    def mark(x: int, y: int) -> str:
        is_edge = x in (0, width - 1) or y in (0, height - 1)
        return "#" if is_edge or (height > 4 and (x + y) % 2) else "-"

    return tuple("".join(mark(x, y) for x in range(width)) for y in range(height))


def most_pairs(box: Box) -> int:
    return (box.width - _SCALE_COLUMNS) // 2


def _has_values(box: Box, count: int) -> bool:
    """A bar needs two columns for its value. Narrower ones are read against a scale."""
    return 4 * count <= box.width


def _spread(box: Box, count: int) -> tuple[int, int, list[int]]:
    """Return the pixels that a bar and its value have, the distance from pair to pair, and each pair's middle."""
    if not _has_values(box, count):
        box = box._replace(x=box.x + _SCALE_COLUMNS, width=box.width - _SCALE_COLUMNS)
    pitch = min(box.width // count, 2 * _WIDEST_BAR + 3)
    # Wide bars leave two columns between one pair and the next.
    gap = 2 if pitch >= 8 else 0
    cells = min((pitch - gap) // 2, _WIDEST_BAR)
    first = box.x + (box.width - pitch * (count - 1) - 2 * cells) // 2
    return 8 * cells, 8 * pitch, [8 * (first + pitch * index + cells) for index in range(count)]


def _draw_levels(page: Page, box: Box, bottom: int, most: float, scale: float) -> None:
    """Number some round levels at the left. Their dotted lines give way to the bars."""
    step = next((step for step in (2, 5, 10, 20, 50) if step * scale >= _LEVEL_PITCH), 100)
    for level in range(step, int(most) + 1, step):
        y = bottom - ceil(level * scale)
        dots = Box(box.x + _SCALE_COLUMNS, y // 8, box.width - _SCALE_COLUMNS)
        page.texture(dots, theme.PAPER, _DOTTED_TOP >> 8 * (y % 8), theme.SHADED_PAPER)
        figures = lettering.figures("print", str(level))
        page.paint(max(dots.rect.x - len(figures[0]) - 3, box.rect.x), y - 3, figures, theme.FAINT_PRINT)


def _draw_bar(page: Page, left: int, bottom: int, width: int, bar: Bar, scale: float, ink: int) -> None:
    height = ceil(bar.value * scale)
    solid = ceil((bar.value - bar.hatched) * scale)
    if bar.hatched:
        # The hatching's lower edge lies in the solid part, and it needs three lines to show at all.
        hatched = min(max(height - solid + 1, 3), height)
        solid = height - hatched
        page.paint(left, bottom - height, hatching(width, hatched), ink)
    page.rect(Rect(left, bottom - solid, width, solid), ink)


def paired_bars(page: Page, box: Box, pairs: Sequence[BarPair], inks: Inks) -> None:
    """Draw two bars for each pair, under their values or beside a scale."""
    most = max(_LEAST_TOP, *(bar.value for pair in pairs for bar in pair.bars))
    has_values = _has_values(box, len(pairs))
    scale = (box.rect.height - (_HEADROOM if has_values else 7)) / most
    room, pitch, middles = _spread(box, len(pairs))
    # Pairs that stand close together give up more of each bar.
    width = room - (2 if pitch >= 2 * room + 16 or not has_values else 4)
    apart = 1 if has_values else 0
    bottom = box.rect.bottom - 1  # The bars stand clear of whatever lies under the box.
    if not has_values:
        _draw_levels(page, box, bottom, most, scale)
    for middle, pair in zip(middles, pairs, strict=True):
        for left, bar, ink in zip((middle - width - apart, middle + apart), pair.bars, inks, strict=True):
            _draw_bar(page, left, bottom, width, bar, scale, ink)
            if has_values:
                # A value is as wide as its bar at most, and so keeps to that bar's cells.
                over = Rect(left - 1, bottom - ceil(bar.value * scale) - 9, width + 2, 8)
                _write_value(page, over, bar.value, ink)


def name_pairs(page: Page, box: Box, pairs: Sequence[BarPair], noun: str) -> None:
    """Number the pairs under the box of their bars, with the noun if all have room for it."""
    _, pitch, middles = _spread(box, len(pairs))
    last = pairs[-1].number
    has_noun = 8 * len(f"{noun} {last}") + 16 <= pitch
    is_crowded = 8 * len(str(last)) >= pitch
    for middle, pair in zip(middles, pairs, strict=True):
        name = f"{noun} {pair.number}" if has_noun else str(pair.number)
        picture = lettering.figures("print", name) if is_crowded else lettering.plain(page.font, name)
        page.lettered(middle - len(picture[0]) // 2, box.rect.bottom + 4, picture, name, theme.PRINT)


def _scale(page: Page, box: Box, labels: tuple[str, str, str]) -> None:
    """Mark the top, the middle and the foot of a graph, in the cells to its left."""
    for row, label in zip((box.y, box.y + box.height // 2, box.bottom), labels, strict=True):
        _guide(page, box.x, row, box.width)
        page.write(box.rect.x - 8, 8 * row - 4, label, theme.NOTE, ">")


def marks(page: Page, box: Box, values: Sequence[int], ink: int) -> None:
    """Draw a bar for each mark out of 100. The box is an even number of rows high, and has a column for each."""
    _scale(page, box, ("100", "50", "0"))
    cells = min(box.width // max(len(values), 1), 4)
    width = 8 * cells - (2 if cells == 1 else 4)
    for index, value in enumerate(values):
        height = ceil(value * box.rect.height / 100)
        left = 8 * (box.x + cells * index)
        if value:
            _bar(page, left, box.rect.bottom, width, height, ink)


@lru_cache(maxsize=8)
def _hills(heights: tuple[int, ...], depth: int) -> Picture:
    """Return hills with a solid ridge and a shaded body. Each height is two pixels wide."""

    def mark(x: int, level: int) -> str:
        height = heights[x // 2]
        is_ridge = level >= height - 3
        return "#" if level < height and (is_ridge or (x + level) % 2) else "-"

    return tuple("".join(mark(x, level) for x in range(2 * len(heights))) for level in reversed(range(depth)))


def chances(page: Page, box: Box, values: Sequence[float], inks: Inks) -> None:
    """Draw a chance as it changes: above the middle in the first ink, and below it in the second."""
    half = box.rect.height // 2
    steps = box.rect.width // 2
    middle = box.rect.y + half
    for y, label in ((box.rect.y, "100%"), (middle - 4, "50%"), (box.rect.bottom - 8, "0%")):
        page.write(box.rect.x - 8, y, label, theme.NOTE, ">")
    if not values:
        return
    spread = [values[step * len(values) // steps] for step in range(steps)]
    leads = [round((2 * chance - 1) * half) for chance in spread]
    # Each side keeps a line of its own colour along the middle, so the graph never has a gap.
    above = _hills(tuple(max(lead, 1) for lead in leads), half)
    below = _hills(tuple(max(-lead, 1) for lead in leads), half)
    page.paint(box.rect.x, box.rect.y, above, inks[0])
    page.paint(box.rect.x, middle, below[::-1], inks[1])


def balance(page: Page, box: Box, first: int, second: int, inks: Inks) -> None:
    """Share one row between two counts. Even one of either shows, and the second's part is the thinner."""
    rect = Rect(box.rect.x, box.rect.y + 3, box.rect.width, 5)
    if not first + second:
        page.rect(rect, theme.WELL, 2)
        return
    cells = round(box.width * first / (first + second))
    cells = min(max(cells, 1 if first else 0), box.width - (1 if second else 0))
    page.rect(rect._replace(width=8 * cells), inks[0], 2)
    page.rect(Rect(rect.x + 8 * cells, rect.y + 1, rect.width - 8 * cells, rect.height - 2), inks[1])
