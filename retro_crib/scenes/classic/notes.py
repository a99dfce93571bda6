"""Where classic's table writes its news: in the strip if the buttons leave room, and otherwise on the table."""

from collections.abc import Sequence
from typing import NamedTuple

from retro_crib.c64.geometry import Rect
from retro_crib.scenes.classic import layout
from retro_crib.scenes.pieces.felt import Cloth
from retro_crib.scenes.table import strip
from retro_crib.scenes.ui import theme
from retro_crib.scenes.ui.controls import Button
from retro_crib.scenes.ui.page import LINE, Page
from retro_crib.scenes.ui.text import cut, wrapped

_NOTE = layout.OVER_HAND._replace(y=layout.FELT.y, height=6)
NOTE_WIDTH = _NOTE.width - 2
NOTE_LINES = 3


class Foot(NamedTuple):
    """What the strip asks of the player."""

    prompts: Sequence[str] = ()  # They say one thing, and the longest comes first.
    step: Button | None = None
    buttons: Sequence[Button] = ()


def abridged(text: str, width: int) -> list[str]:
    """Wrap a text into the lines of a note. One that names a long file is cut short."""
    lines = wrapped(text, width)
    if len(lines) <= NOTE_LINES:
        return lines
    return [*lines[: NOTE_LINES - 1], cut(" ".join(lines[NOTE_LINES - 1 :]), width)]


def line_tops(rect: Rect, lines: int) -> list[int]:
    """Return where lines begin that stand in the middle of a rectangle. They close up if they must."""
    pitch = min(LINE, (rect.height - 4) // max(lines, 1))
    top = rect.y + (rect.height - 8 - pitch * (lines - 1)) // 2
    return [top + pitch * line for line in range(lines)]


def _draw_note(page: Page, cloth: Cloth, text: str) -> None:
    """Lay a note over the backs of the other hand."""
    lines = abridged(text, NOTE_WIDTH)
    rect = _NOTE.rect.grown(-3)
    page.fill(_NOTE, cloth.colour)
    page.rect(rect, theme.WELL, 6)
    for y, line in zip(line_tops(rect, len(lines)), lines, strict=True):
        page.write(rect.middle[0], y, line, align="^")


def draw_foot(page: Page, cloth: Cloth, foot: Foot, news: str) -> None:
    """The news and the prompt share a line if they can. The prompt gives way to the news, and both to the buttons."""
    strip.clear(page)
    strip.buttons(page, *foot.buttons)
    width = strip.step(page, foot.step) if foot.step else strip.BESIDE_CORNER
    if foot.buttons:
        width = 0
    lines = wrapped(news, width) if news and width else []
    if news and not 0 < len(lines) <= 2:
        _draw_note(page, cloth, news)
        lines = []
    prompts = [prompt for prompt in foot.prompts if len(prompt) <= width]
    top = strip.STRIP.rect.y
    if len(lines) == 2 or not prompts:
        strip.tell(page, "\n".join(lines), max(width, 1))
        return
    before = f"{lines[0]} " if lines else ""
    beside = [prompt for prompt in prompts if len(before + prompt) <= width]
    if beside:
        page.write(0, top + 4, before)
        page.write(8 * len(before), top + 4, beside[0], theme.HEADING)
    elif foot.step:
        # The button says what to do, and one line is easier to read than two.
        page.write(0, top + 4, before)
    else:
        page.write(0, top, before)
        page.write(0, top + 8, prompts[0], theme.HEADING)
