"""Draws each side's plate, with its total and the parts of that total, and the plaques and notes between the two."""

from collections.abc import Sequence

from retro_crib.c64 import lettering
from retro_crib.c64.geometry import Box, Rect
from retro_crib.scenes.context.seats import Seat
from retro_crib.scenes.grid.layout import THEIR_PLATE
from retro_crib.scenes.grid.tally import Tally
from retro_crib.scenes.ui import theme
from retro_crib.scenes.ui.page import LINE, Page
from retro_crib.scenes.ui.text import fitting, wrapped

LETTERS = 13  # So many fit across a plaque.
NOTE_LETTERS = 14
_LINE_NAMES = (("Rows", "Rows"), ("Columns", "Cols"))  # Each seat has a full name for its lines, and a short one.
_BESIDE_PORTRAIT = 11  # So many letters fit there.
_BESIDE_TOTAL = 6
_LEFT = THEIR_PLATE.rect.x + 36
_RIGHT = THEIR_PLATE.rect.right - 4


def write_exactly(page: Page, x: int, y: int, text: str, ink: int) -> None:
    """Write from this very pixel. Half a cell is all the margin that the panel can spare."""
    if text:
        page.lettered(x, y, lettering.plain(page.font, text), text, ink)


def _sums(tally: Tally, seat: int) -> list[str]:
    """Return ways to write a total as a sum, the fullest first. A total of one part needs none."""
    parts = tally.parts(seat)
    if len(parts) == 1:
        return [""]
    groupings = (parts, [*parts[:2], sum(parts[2:])], [parts[0], sum(parts[1:])])
    return ["+".join(map(str, grouping)) for grouping in groupings]


def draw_plate(page: Page, plate: Box, who: Seat, tally: Tally, seat: int) -> None:
    """Write a side's name and its total beside its portrait, over the lines that it owns and the total's parts."""
    top = plate.rect.y
    sums = _sums(tally, seat)
    full_name, short_name = _LINE_NAMES[seat]
    page.lettered(_LEFT, top + 1, lettering.tall(page.font, who.name), who.name, theme.TEXT)
    if len(who.name) > _BESIDE_TOTAL:
        page.figure(_RIGHT, top + 17, tally.total(seat), theme.HEADING)
        text = fitting(_BESIDE_TOTAL, *sums, "") or short_name
        write_exactly(page, _LEFT, top + 21, text, theme.TEXT)
        return
    page.figure(_RIGHT, top + 3, tally.total(seat), theme.HEADING)
    text = fitting(_BESIDE_PORTRAIT, *sums)
    name = fitting(_BESIDE_PORTRAIT - len(text) - 1, full_name, short_name, "")
    write_exactly(page, _LEFT, top + 21, name, theme.TEXT)
    write_exactly(page, _RIGHT - 8 * len(text), top + 21, text, theme.TEXT)


def draw_slim_plate(page: Page, box: Box, who: Seat, total: int) -> None:
    """Keep a side's name and its total in view, in two rows."""
    page.fill(box, who.colour)
    page.write(box.rect.x + 8, box.rect.y + 4, who.name)
    page.write(box.rect.right - 8, box.rect.y + 4, str(total), theme.HEADING, ">")


def draw_wood(page: Page, box: Box, *, has_shadow: bool = True) -> None:
    """Lay a piece of wood on the cloth. Its round ends and its shadow lie in the cells beside and below these."""
    rect = box.rect
    page.rect(rect.grown(4, 0), theme.WOOD, 3)
    if has_shadow:
        page.rect(Rect(rect.x, rect.bottom, rect.width, 2), theme.SHADOW)


def draw_plaque(page: Page, box: Box, lines: Sequence[str]) -> None:
    """Draw a wooden plaque. A high one has tall letters."""
    x, y = box.rect.middle
    draw_wood(page, box)
    is_high = box.height > 3
    pitch = 16 if is_high else 10
    top = y - pitch * len(lines) // 2
    for number, line in enumerate(lines):
        if is_high:
            page.tall(x, top + pitch * number, line, theme.HEADING, "^")
        else:
            write_exactly(page, x - 4 * len(line), top + 1 + pitch * number, line, theme.TEXT)


def note_lines(text: str) -> list[str]:
    return wrapped(text, NOTE_LETTERS)


def draw_note(page: Page, box: Box, text: str) -> None:
    """Write what is too long for the strip's one line. The lines close up a little if they must."""
    lines = note_lines(text)
    rect = box.rect
    page.rect(rect.grown(-2, 0), theme.WELL, 5)
    pitch = min(LINE, (rect.height - 10) // max(len(lines) - 1, 1))
    top = rect.middle[1] - 4 - pitch * (len(lines) - 1) // 2
    for number, line in enumerate(lines):
        page.write(rect.x + 8, top + pitch * number, line)


def draw_warning(page: Page, box: Box, text: str) -> None:
    x, y = box.rect.middle
    page.uncover(box)
    page.fill(box, theme.WELL)
    page.write(x, y - 4, text, theme.WARNING, "^")
