"""How a match or a folder looks in a list."""

from pathlib import Path
from typing import NamedTuple

from retro_crib.c64 import art
from retro_crib.c64.art import Picture
from retro_crib.c64.geometry import Box
from retro_crib.c64.screen import Sprite
from retro_crib.matches.store import Summary
from retro_crib.rules.games import GAMES
from retro_crib.rules.settings import Settings
from retro_crib.scenes.context.opponents import OPPONENTS, Mood
from retro_crib.scenes.context.seats import YOU, drawn, player_name
from retro_crib.scenes.pieces import portraits
from retro_crib.scenes.pieces.match_marks import title_of
from retro_crib.scenes.ui import theme
from retro_crib.scenes.ui.page import Page
from retro_crib.scenes.ui.text import fitting

ENTRY_ROWS = 4
_LETTERS = 31  # A line of an entry holds so many.
_GAP = (0xFFFF00,) * 2  # At double width, this is as wide as a portrait.


class Entry(NamedTuple):
    """A picture beside two lines, each with a part at its left and a part at its right."""

    picture: Picture
    title: str
    date: str = ""
    score: str = ""
    remark: str = ""


def _icon(name: str) -> Picture:
    return art.pictures()[f"icon-{name}"]


def _shortened(name: str, width: int) -> str:
    """Files are often told apart by their ends, so it is the middle that goes."""
    if len(name) <= width:
        return name
    tail = (width - 1) // 2
    return f"{name[: width - 1 - tail]}…{name[-tail:]}"


def _names(settings: Settings) -> tuple[str, str]:
    if settings.two_people:
        return player_name(settings.names, 0), player_name(settings.names, 1)
    first, second = settings.names
    return drawn(first, YOU), drawn(second, OPPONENTS[settings.level].name)


def _score(names: tuple[str, str], scores: tuple[int, int], width: int) -> str:
    def with_letters(most: int) -> str:
        return ", ".join(f"{name[:most]} {score}" for name, score in zip(names, scores, strict=True))

    return fitting(width, *(with_letters(most) for most in range(8, 3, -1)))


def folder_entry(path: Path, *, is_parent: bool) -> Entry:
    if is_parent:
        return Entry(_icon("folder-up"), "Up one folder")
    return Entry(_icon("folder"), _shortened(path.name, _LETTERS))


def match_entry(path: Path, summary: Summary | None) -> Entry:
    """The summary is None while the file is still to be read."""
    if summary is None:
        return Entry(_icon("disk"), _shortened(path.stem, _LETTERS), score="…")
    settings = summary.settings
    if settings is None:
        return Entry(_icon("warning"), _shortened(summary.name, _LETTERS), score="Damaged, or cannot be read")
    game = GAMES[settings.game].title
    card = summary.scorecard
    if summary.name:
        title = _shortened(summary.name, _LETTERS - len(summary.date) - 1)
        remark = game
    elif card.has_end:
        title = f"{game}, {title_of(card.kind).lower()}"
        remark = summary.time or "not saved"
    else:
        title = game if summary.game_number == 1 else f"{game}, game {summary.game_number}"
        remark = summary.time or "not saved"
    picture = _icon("people") if settings.two_people else portraits.face_of(settings.level, Mood.CALM)
    if card.has_end and summary.time:
        remark = "finished" if card.over else f"game {len(card.entries) + 1}"
    scores = card.points if card.has_end else summary.scores
    score = _score(_names(settings), scores, _LETTERS - len(remark) - 1)
    return Entry(picture, title, summary.date, score, remark)


def draw_entry(page: Page, box: Box, entry: Entry, has_focus: bool) -> None:
    page.paint(box.rect.x, box.rect.y, entry.picture)
    if "-" not in entry.picture[-1] and "." not in entry.picture[-1]:
        # A portrait fills its cells and has no colour to spare, so the gap under it is a sprite.
        page.add(Sprite(_GAP, box.rect.x, box.rect.bottom - len(_GAP), theme.PANEL, wide=True))
    words = Box(box.x + 5, box.y, box.width - 5, box.height)
    ink = page.bar(words, has_focus)
    left = words.rect.x + 8
    right = words.rect.right - 8
    top = words.rect.y + (6 if entry.score else 12)
    page.write(left, top, entry.title, ink)
    page.write(right, top, entry.date, ink if has_focus else theme.NOTE, ">")
    page.write(left, top + 12, entry.score, ink if has_focus else theme.VALUE)
    page.write(right, top + 12, entry.remark, ink if has_focus else theme.NOTE, ">")
