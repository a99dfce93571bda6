"""Graphs. Each is drawn on the black of a well, and no two of its colours share a cell."""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil
from statistics import fmean

from retro_crib.c64 import lettering
from retro_crib.c64.art import Picture
from retro_crib.c64.geometry import Box, Rect
from retro_crib.c64.palette import DARK_GREY
from retro_crib.scenes.ui import theme
from retro_crib.scenes.ui.page import Page

Inks = tuple[int, int]
_DOTTED_TOP = 0xAA << 56
_WIDEST_BAR = 2  # cells
_SCALE_COLUMNS = 2


def well(page: Page, rect: Rect) -> None:
    page.rect(rect, theme.WELL, 4)


def squeezed(values: Sequence[float], room: int) -> list[float]:
    """Return the values, or if they are too many, the means of `room` equal runs of them."""
    count = min(len(values), room)
    return [fmean(values[index * len(values) // count : (index + 1) * len(values) // count]) for index in range(count)]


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


def _tiny_number(page: Page, middle: int, top: int, value: int, ink: int) -> None:
    picture = lettering.figures("tiny", str(value))
    page.paint(middle - (len(picture[0]) + 1) // 2, top, picture, ink)


def paired_bars(page: Page, box: Box, pairs: Sequence[tuple[int, int]], inks: Inks) -> None:
    """Draw two bars for each pair, with their values. If those do not fit, draw the means of runs, beside a scale."""
    if 2 * len(pairs) <= box.width and max(map(max, pairs)) < 100:
        _bars_with_values(page, box, pairs, inks)
    else:
        _bars_with_scale(page, box, pairs, inks)


def _bars_with_values(page: Page, box: Box, pairs: Sequence[tuple[int, int]], inks: Inks) -> None:
    most = max(*map(max, pairs), 1)
    # Wide bars have a free cell after each pair, and narrow ones give up a pixel or two instead.
    cells = max(min((box.width // len(pairs) - 1) // 2, _WIDEST_BAR), 1)
    pitch = min(box.width // len(pairs), 2 * cells + 2)
    first = box.x + (box.width - pitch * (len(pairs) - 1) - 2 * cells) // 2
    width = 8 * cells - (2 if pitch == 2 * cells else 1)
    bottom = box.rect.bottom
    for index, pair in enumerate(pairs):
        middle = 8 * (first + pitch * index + cells)
        for side, left in enumerate((middle - width, middle)):
            height = max(ceil(pair[side] * (box.rect.height - 7) / most), 1)
            _bar(page, left, bottom, width, height, inks[side])
            _tiny_number(page, left + width // 2 + side, bottom - height - 7, pair[side], inks[side])


def _bars_with_scale(page: Page, box: Box, pairs: Sequence[tuple[int, int]], inks: Inks) -> None:
    room = (box.width - _SCALE_COLUMNS) // 2
    means = [squeezed(values, room) for values in zip(*pairs, strict=True)]
    top = max(ceil(max(map(max, means))), 1)
    first = box.x + _SCALE_COLUMNS
    _guide(page, first, box.y, box.width - _SCALE_COLUMNS)
    _tiny_number(page, box.rect.x + 8, box.rect.y, top, theme.NOTE)
    _tiny_number(page, box.rect.x + 8, box.rect.bottom - 6, 0, theme.NOTE)
    for side, values in enumerate(means):
        for index, value in enumerate(values):
            left = 8 * (first + 2 * index + 1) - (0 if side else 6)
            _bar(page, left, box.rect.bottom, 6, round(value * box.rect.height / top), inks[side])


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
