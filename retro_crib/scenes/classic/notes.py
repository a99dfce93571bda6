"""Where classic's table writes its news: in the strip if the buttons leave room, and otherwise on the table."""

from collections.abc import Sequence
from typing import NamedTuple

from retro_crib.c64.geometry import Box, Rect
from retro_crib.scenes.classic import layout
from retro_crib.scenes.classic.words import wordings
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


def evenly(text: str, width: int) -> list[str]:
    """Wrap a text into as few lines as it needs, and narrow them until the last has more than one word."""
    lines = wrapped(text, width)
    if len(lines) == 1:
        return lines
    longest_word = max(map(len, text.split()), default=1)
    for narrower in range(width, longest_word - 1, -1):
        tried = wrapped(text, narrower)
        if len(tried) == len(lines) and " " in tried[-1]:
            return tried
    return lines


def note_lines(text: str, width: int) -> list[str]:
    """Wrap a text into the lines of a note. One that names a long file is cut short."""
    lines = evenly(text, width)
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
    lines = note_lines(text, NOTE_WIDTH)
    rect = _NOTE.rect.grown(-3)
    page.fill(_NOTE, cloth.colour)
    page.rect(rect, theme.WELL, 6)
    for y, line in zip(line_tops(rect, len(lines)), lines, strict=True):
        page.write(rect.middle[0], y, line, align="^")


def _one_line(news: str, prompts: Sequence[str], width: int) -> tuple[str, str] | None:
    """Return the fullest news and prompt that share a line, if any do."""
    if "\n" in news:
        return None
    for wording in wordings(news):
        for prompt in prompts:
            if len(f"{wording} {prompt}".strip()) <= width:
                return wording, prompt
    return None


def _make_room(page: Page, above: Box = layout.TABLE) -> None:
    """Two lines fill the strip, so the near edge of what is above it draws back from them."""
    page.rect(Rect(0, strip.STRIP.rect.y - 4, above.rect.right, 4), theme.FRAME)


def tell(page: Page, text: str, width: int = strip.BESIDE_CORNER, above: Box = layout.TABLE) -> None:
    lines = evenly(text, width)
    if len(lines) > 1:
        _make_room(page, above)
    strip.tell(page, "\n".join(lines), width)


def draw_foot(page: Page, cloth: Cloth, foot: Foot, news: str) -> None:
    """The news and the prompt share a line if they can. The prompt gives way to the news, and both to the buttons."""
    strip.clear(page)
    strip.buttons(page, *foot.buttons)
    width = strip.step(page, foot.step) if foot.step else strip.BESIDE_CORNER
    if foot.buttons:
        width = 0
    fits = width > 0 and len(wrapped(news, width)) <= 2
    if news and not fits:
        _draw_note(page, cloth, news)
        news = ""
    prompts = [prompt for prompt in foot.prompts if len(prompt) <= width]
    alone = _one_line(news, [""], width)
    if together := _one_line(news, prompts, width):
        strip.tell_and_ask(page, *together, width)
    elif alone is None:
        tell(page, news, width)
    elif prompts and not foot.step:
        _make_room(page)
        strip.tell_and_ask(page, alone[0], prompts[0], width)
    else:
        # Any button says what to do, and one line is easier to read than two.
        strip.tell_and_ask(page, alone[0], "", width)
