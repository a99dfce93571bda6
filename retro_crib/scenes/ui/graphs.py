"""Bar graphs out of glyphs."""

from collections.abc import Sequence
from statistics import fmean

from retro_crib.c64.geometry import Box
from retro_crib.scenes.ui.page import Page


def squeezed(values: Sequence[float], room: int) -> list[float]:
    """The values, or if they are too many the means of `room` equal runs of them."""
    count = min(len(values), room)
    return [fmean(values[index * len(values) // count : (index + 1) * len(values) // count]) for index in range(count)]


def bars(page: Page, box: Box, shares: Sequence[float], colour: int, *, down: bool = False, gap: bool = True) -> None:
    """A column for each share of the box's height, on a dotted base line. They hang from the top if `down`."""
    line = b"\x7e" if gap else b"\xff"
    for x in range(box.width):
        height = round(min(max(shares[x], 0), 1) * 8 * box.height) if x < len(shares) else 0
        for step in range(box.height):
            filled = min(max(height - 8 * step, 0), 8)
            rows = (line * filled or (b"" if step else b"\x44")).ljust(8, b"\0")
            y = box.y + step if down else box.bottom - 1 - step
            page.old_put(
                box.x + x, y, int.from_bytes(rows, "big" if down else "little"), colour, "|" if filled else " "
            )
