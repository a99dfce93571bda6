"""The manual, which is in manual.txt, and About."""

from functools import cache, partial
from importlib.resources import files

from retro_crib import __version__
from retro_crib.c64.geometry import COLUMNS, WHOLE, Box
from retro_crib.c64.palette import BLACK, BLUE, DARK_GREY, GREEN, RED
from retro_crib.rules.cards import parse_cards
from retro_crib.scenes.pieces import old_cards as cards
from retro_crib.scenes.ui.controls import Button, closing
from retro_crib.scenes.ui.dialogs import middle
from retro_crib.scenes.ui.page import Page
from retro_crib.scenes.ui.stage import Scene, Stage


@cache
def leaves() -> list[tuple[str, str, list[str]]]:
    """Each page's chapter, title and paragraphs."""
    text = files("retro_crib.scenes.menus").joinpath("manual.txt").read_text("utf-8")
    pages = [part.strip().split("\n\n") for part in text.split("\n== ")[1:]]
    return [(*head.partition(": ")[::2], body) for head, *body in pages]


def _grid(page: Page, top: int, text: str) -> int:
    """A small grid, with its second row and its fourth column marked."""
    page.old_fill(Box(0, top, COLUMNS, 16), GREEN)
    page.old_fill(Box(2, top + 3, 37, 4), BLUE)
    page.old_fill(Box(11, top, 4, 3), RED)
    page.old_fill(Box(11, top + 7, 4, 9), RED)
    page.old_fill(Box(15, top + 9, 24, 4), RED)
    page.old_prose(Box(20, top + 4, 18, 2), "Each ROW is a hand for you.", BLUE, reverse=True)
    page.old_prose(Box(20, top + 10, 18, 2), "Each COLUMN is a hand for the C64.", RED, reverse=True)
    for row, line in enumerate(text.splitlines()):
        for column, card in enumerate(parse_cards(line[2:])):
            cards.card(page, Box(3 + 3 * column, top + 1 + 3 * row, 2, 2), card)
    return top + 16


class Manual(Scene):
    def __init__(self, stage: Stage, game: str, chapter: str = "") -> None:
        super().__init__(stage)
        self.leaves = [leaf for leaf in leaves() if leaf[0] in (game, "counting", "keys")]
        self.index = next((index for index, leaf in enumerate(self.leaves) if leaf[0] == (chapter or game)), 0)
        self.focus = "next"

    def draw(self, page: Page) -> None:
        _, title, paragraphs = self.leaves[self.index]
        page.old_window(WHOLE, title)
        page.old_label(35, 0, f"{self.index + 1}/{len(self.leaves)}", BLUE, 4, ">")
        y = 2
        for paragraph in paragraphs:
            y = self._paragraph(page, y, paragraph) + 1
        back = Button("back", "Back", partial(self.turn, -1) if self.index else None, "b")
        onward = Button("next", "Next", partial(self.turn, 1) if self.index < len(self.leaves) - 1 else None, "n")
        page.old_buttons(23, closing(self.close), back, onward)

    def _paragraph(self, page: Page, y: int, text: str) -> int:
        if text.startswith("> "):
            page.old_fill(Box(0, y, COLUMNS, 5), GREEN)
            cards.row(page, y + 1, parse_cards(text[2:]))
            return y + 5
        if text.startswith("# "):
            return _grid(page, y, text)
        if "|" not in text:
            return page.old_prose(Box(2, y, 36, 23 - y), text.replace("\n", " "))
        rows = [line.split("|") for line in text.splitlines()]
        indent = max(len(term.strip()) for term, _ in rows) + 1
        for term, meaning in rows:
            page.old_write(2, y, term.strip(), BLUE)
            y = page.old_prose(Box(2 + indent, y, 36 - indent, 23 - y), meaning.strip())
        return y

    def turn(self, by: int) -> None:
        self.index += by
        if self.index in (0, len(self.leaves) - 1):
            self.focus = "close" if self.index else "next"


class About(Scene):
    light = True

    def draw(self, page: Page) -> None:
        page.old_window(box := middle(38, 21), "About")
        page.old_centre(box.y + 2, f"♠ ♥  RETRO CRIB {__version__}  ♦ ♣", BLUE)
        y = page.old_prose(
            Box(3, box.y + 4, 34, 12),
            "+CRIB+ is by Kate and Ron Slaminko (Loadstar 128 issue 42, 1998).\n\n"
            "The classic game follows MacCribbage, by Michael and Shari Houser.\n\n"
            "Both are reproduced independently, from their manuals.",
            BLACK,
        )
        page.old_prose(
            Box(3, y + 1, 34, 3), "Voices made with Piper, from LJ Speech and LibriVox recordings.", DARK_GREY
        )
        page.old_buttons(box.bottom - 2, closing(self.close))
