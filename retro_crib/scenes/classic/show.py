"""The show: a hand beside the starter, its owner's calls, and what it comes to."""

from collections.abc import Sequence
from typing import NamedTuple

from retro_crib.c64 import art
from retro_crib.c64.geometry import Box
from retro_crib.c64.palette import BLACK, WHITE
from retro_crib.rules.calls import number
from retro_crib.rules.cards import Cards
from retro_crib.rules.events import Event
from retro_crib.scenes.classic import felt, layout
from retro_crib.scenes.classic.notes import line_tops, note_lines
from retro_crib.scenes.pieces import cards
from retro_crib.scenes.pieces.cards import LARGE, Laid
from retro_crib.scenes.pieces.felt import Cloth
from retro_crib.scenes.ui import theme
from retro_crib.scenes.ui.page import LINE, Page
from retro_crib.scenes.ui.text import sentence

WIDTH = layout.BESIDE_PLATES[0].width - 2  # A line of the calls has this many letters.
MOST_LINES = 5
_LINES_WHILE_CALLING = 3  # Lines that are closer together would share cells, and could not differ in colour.
_BALLOON_ROWS = {1: 4, 2: 4, 3: 6, 4: 7, 5: 7}  # This is the balloon's height for each number of lines.
_FIGURES = {number(value): str(value) for value in range(2, 30) if value != 15}  # "Fifteen" stays a word.
_ROW = 10
_HAND_COLUMNS = (3, 8, 13, 18)


class Word(NamedTuple):
    column: int
    line: int
    text: str
    phrase: int


def draw_cards(page: Page, cloth: Cloth, count: Event, raised: Cards) -> None:
    *hand, starter = count.cards
    places = zip((*sorted(hand), starter), (*_HAND_COLUMNS, layout.DECK.x), strict=True)
    cards.fan(page, LARGE, [Laid(card, column, _ROW - 1 if card in raised else _ROW) for card, column in places])
    if starter not in raised:
        felt.label(page, layout.DECK, _ROW - 2, "Starter", cloth.ink)


def draw_caption(page: Page, cloth: Cloth, side: int, heading: str, points: int | None, news: str) -> None:
    """Print whose cards these are, what they come to, and the news, beside a side's plate."""
    room = layout.BESIDE_PLATES[side]
    lines = note_lines(news, room.width - 1) if news else []
    rect = room.rect
    top = rect.y if len(lines) > 1 else rect.y + 8
    # At the very top of its room, the heading would be too near the edge of the cloth.
    page.tall(rect.x, max(top, rect.y + 2), heading, cloth.ink)
    if points is not None:
        badge = Box(room.right - 5, top // 8, 5, 2).rect.grown(-3, 0)
        page.rect(badge, BLACK, 4)
        page.figure(badge.middle[0], top + 2, points, theme.HEADING, "^")
    pitch = LINE if len(lines) < 3 else 9
    for index, line in enumerate(lines):
        page.write(rect.x, top + 20 + pitch * index, line, cloth.ink)


def spoken(phrases: Sequence[str]) -> list[Word]:
    """Lay out the phrases as one sentence."""
    words = []
    column = 0
    line = 0
    for index, phrase in enumerate(phrases):
        stop = "," if index < len(phrases) - 1 else "."
        written = sentence(phrase) if index == 0 else phrase
        for text in (written + stop).split():
            if column + len(text) > WIDTH:
                column = 0
                line += 1
            words.append(Word(column, line, text, index))
            column += len(text) + 1
    return words


def spoken_in_full(phrases: Sequence[str]) -> list[Word]:
    """Lay out a whole count. The very longest fit only with their numbers in figures."""
    words = spoken(phrases)
    if words[-1].line < MOST_LINES:
        return words
    return spoken([" ".join(_FIGURES.get(word, word) for word in phrase.split()) for phrase in phrases])


def draw_speech(page: Page, side: int, phrases: Sequence[str], last_ink: int | None = None) -> None:
    """Draw a balloon that points at a side's plate. While the calls go on, the last has its own ink."""
    words = spoken_in_full(phrases) if last_ink is None else spoken(phrases)
    most = MOST_LINES if last_ink is None else _LINES_WHILE_CALLING
    scrolled_off = max(words[-1].line + 1 - most, 0)
    lines = words[-1].line + 1 - scrolled_off
    room = layout.BESIDE_PLATES[side]
    rows = _BALLOON_ROWS[lines]
    rect = Box(room.x, room.bottom - rows if side else room.y, room.width, rows).rect
    if rows < room.height:
        rect = rect.moved(0, -8 if side else 8)
    page.rect(rect._replace(width=rect.width - 3), WHITE, 6)
    page.paint(rect.x - 8, rect.y + 8, art.pictures()["speech-tail"], WHITE)
    tops = line_tops(rect, lines)
    for word in words:
        if word.line >= scrolled_off:
            ink = last_ink if last_ink is not None and word.phrase == len(phrases) - 1 else BLACK
            page.write(rect.x + 8 + 8 * word.column, tops[word.line - scrolled_off], word.text, ink)
