"""The manual, which is in manual.txt, and About."""

from functools import cache, partial
from importlib.resources import files
from typing import NamedTuple

from retro_crib import __version__
from retro_crib.c64.geometry import COLUMNS, Rect
from retro_crib.scenes.context.opponents import Mood
from retro_crib.scenes.menus import manual_pictures
from retro_crib.scenes.ui import theme
from retro_crib.scenes.ui.controls import Button, closing
from retro_crib.scenes.ui.layers import Backdrop
from retro_crib.scenes.ui.page import FOOT_ROW, Page
from retro_crib.scenes.ui.stage import Scene, Stage

_BETWEEN_PARAGRAPHS = 4
_CHAPTERS_OF_EVERY_GAME = ("counting", "opponents", "extras", "keys")
_CREDITS = (
    ("+CRIB+ is by Kate and Ron Slaminko (Loadstar 128 issue 42, 1998).", theme.TEXT),
    ("Classic play follows MacCribbage, by Michael and Shari Houser.", theme.TEXT),
    ("Both are reproduced independently, from their manuals.", theme.NOTE),
    ("The voices were made with Piper from LJ Speech and LibriVox recordings.", theme.NOTE),
)


class ManualPage(NamedTuple):
    chapter: str
    title: str
    picture: str  # It is empty for a page of text alone.
    paragraphs: list[str]


@cache
def manual_pages() -> list[ManualPage]:
    text = files("retro_crib.scenes.menus").joinpath("manual.txt").read_text("utf-8")
    pages = []
    for part in text.split("\n== ")[1:]:
        head, *paragraphs = part.strip().split("\n\n")
        chapter, _, title = head.partition(": ")
        picture = paragraphs.pop(0) if paragraphs[0].startswith(("> ", "# ", "@ ")) else ""
        pages.append(ManualPage(chapter, title, picture, paragraphs))
    return pages


def _draw_picture(page: Page, picture: str) -> Rect:
    if picture.startswith("> "):
        return manual_pictures.draw_hand(page, picture[2:])
    if picture.startswith("# "):
        return manual_pictures.draw_grid(page, picture)
    return manual_pictures.NAMED[picture[2:]](page)


def _from(y: int, room: Rect) -> Rect:
    return Rect(room.x, y, room.width, room.bottom - y)


def _draw_prose(page: Page, room: Rect, text: str) -> int:
    """Words in capitals are the game's terms, and stand out."""
    return page.prose(room, text, marked=theme.HEADING)


def _draw_table(page: Page, room: Rect, text: str) -> int:
    if page.is_c64:
        # A C64 has no F11, and no window to fill the screen with.
        text = text.replace("F1 F11|Help, full screen", "F1|Help")
    rows = [line.split("|") for line in page.with_own_keys(text).splitlines()]
    indent = 8 * (max(len(term) for term, _ in rows) + 1)
    meanings = Rect(room.x + indent, room.y, room.width - indent, room.height)
    y = room.y
    for term, meaning in rows:
        page.write(room.x, y, term, theme.HEADING)
        y = page.prose(_from(y, meanings), meaning)
    return y


class Manual(Scene):
    backdrop = Backdrop.HIDDEN

    def __init__(self, stage: Stage, game: str, chapter: str = "") -> None:
        super().__init__(stage)
        self.pages = [each for each in manual_pages() if each.chapter in (game, *_CHAPTERS_OF_EVERY_GAME)]
        self.index = next((index for index, each in enumerate(self.pages) if each.chapter == (chapter or game)), 0)
        self.focus = "next"

    def draw(self, page: Page) -> None:
        shown = self.pages[self.index]
        room = page.sheet(shown.title)
        if shown.picture:
            room = _draw_picture(page, shown.picture)
        y = room.y
        for paragraph in shown.paragraphs:
            draw = _draw_table if "|" in paragraph else _draw_prose
            y = draw(page, _from(y, room), paragraph) + _BETWEEN_PARAGRAPHS
        is_last = self.index == len(self.pages) - 1
        back = Button("back", "Back", partial(self.turn, -1) if self.index else None, "b")
        onward = Button("next", "Next", None if is_last else partial(self.turn, 1), "n")
        page.buttons(FOOT_ROW, closing(self.close), left=0)
        page.write(140, 8 * FOOT_ROW + 4, f"{self.index + 1} of {len(self.pages)}", theme.NOTE, "^")
        page.buttons(FOOT_ROW, back, onward, right=COLUMNS)

    def turn(self, by: int) -> None:
        self.index += by
        if self.index == 0:
            self.focus = "next"
        elif self.index == len(self.pages) - 1:
            self.focus = "close"


class About(Scene):
    backdrop = Backdrop.HIDDEN
    closes_on_outside_click = True

    def draw(self, page: Page) -> None:
        room = page.sheet(f"Retro Crib {__version__}")
        manual_pictures.draw_opponents(page, 3, Mood.PLEASED)
        y = 64
        for text, ink in _CREDITS:
            y = page.prose(_from(y, room), text, ink) + _BETWEEN_PARAGRAPHS
        page.foot(closing(self.close))
