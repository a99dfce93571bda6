"""A strip of pegboard that shows how far each side has come in a long game of +CRIB+."""

from functools import lru_cache
from math import ceil
from typing import NamedTuple

from retro_crib.c64 import art, lettering
from retro_crib.c64.art import Picture
from retro_crib.c64.geometry import Box, Rect
from retro_crib.c64.palette import BLACK, YELLOW
from retro_crib.scenes.context.seats import Seats
from retro_crib.scenes.pieces.pegs import stand_peg
from retro_crib.scenes.ui import theme
from retro_crib.scenes.ui.page import Page

_NARROWEST_GROUP = 24  # Five holes and the gap after them take this many pixels.


class Course(NamedTuple):
    """Places along the strip, in pixels from its left edge."""

    stops: tuple[int, ...]  # The middles of the start, of each hole, and of the finish.
    numbers: tuple[tuple[int, int], ...]  # The end of each group of holes, and the score that it stands for.


@lru_cache(maxsize=8)
def _course(columns: int, target: int) -> Course:
    """Fit as many groups of five holes as divide the target into round numbers."""
    room = 8 * (columns - 2)  # The start and the finish take a column each.
    most_groups = room // _NARROWEST_GROUP
    groups = max(count for count in range(1, most_groups + 1) if count == 1 or target % (10 * count) == 0)
    width = room // groups
    pitch = (width + 2) // 6
    # Each group ends on an even pixel.
    ends = [8 + room * (group + 1) // groups // 2 * 2 for group in range(groups)]
    margin = (width - 4 * pitch) // 2
    holes = [end - margin - pitch * back for end in ends for back in (4, 3, 2, 1, 0)]
    numbers = [(end, target * (group + 1) // groups) for group, end in enumerate(ends)]
    return Course((7, *holes, 8 * columns - 7), tuple(numbers))


@lru_cache(maxsize=8)
def _holes(course: Course) -> Picture:
    row = ["-"] * course.stops[-1]
    for x in course.stops[1:-1]:
        row[x - 1 : x + 1] = "##"
    return ("".join(row),) * 2


def peg_place(box: Box, score: int, target: int) -> int:
    """Return the pixel across the screen at which a peg stands. Only a score that has reached the target finishes."""
    stops = _course(box.width, target).stops
    holes = len(stops) - 2
    if score >= target:
        return box.rect.x + stops[-1]
    # Rounding up takes a peg off the start with its first point.
    return box.rect.x + stops[ceil(score * holes / target)]


def _draw_numbers(page: Page, box: Box, course: Course) -> None:
    top = box.rect.y + 9
    for end, score in course.numbers:
        figures = lettering.figures("tiny", str(score))
        # Each is on its group's line, but for the last, which stops short of the finish.
        left = min(box.rect.x + end - len(figures[0]) // 2 - 1, box.rect.right - len(figures[0]) - 10)
        page.paint(left, top, figures, YELLOW)


def draw_race(page: Page, box: Box, seats: Seats, scores: tuple[int, int], target: int) -> None:
    """Fill a box of two or three rows. The scores are by seat, and the blue side has the lower lane."""
    course = _course(box.width, target)
    rect = box.rect
    page.fill(box, theme.WOOD)
    page.fill(Box(box.x, box.y, 1, box.height), theme.WOOD_SHADED)
    page.paint(rect.x + 2, rect.middle[1] - 2, art.pictures()["tiny-▸"], YELLOW)
    for row in range(box.y, box.bottom):
        page.paint(rect.right - 8, 8 * row, art.pictures()["board-chequers"])
    if box.height > 2:
        page.fill(Box(box.x + 1, box.y + 1, box.width - 2), theme.WOOD_SHADED)
        _draw_numbers(page, box, course)
    for seat, y in zip(seats.sides, (rect.bottom - 4, rect.y + 4), strict=True):
        page.paint(rect.x, y - 1, _holes(course), BLACK)
        for end, _ in course.numbers[:-1]:
            page.rect(Rect(rect.x + end - 1, y - 4, 1, 8), BLACK)
        stand_peg(page, box, (peg_place(box, scores[seat], target), y), seats[seat])
