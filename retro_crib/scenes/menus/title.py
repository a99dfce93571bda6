"""The title screen."""

from pathlib import Path

from retro_crib.c64.palette import (
    BLACK,
    BLUE,
    CYAN,
    GREEN,
    LIGHT_BLUE,
    LIGHT_RED,
    ORANGE,
    PURPLE,
    RED,
    YELLOW,
)
from retro_crib.c64.screen import COLUMNS, WHOLE, Box
from retro_crib.rules.cards import parse_cards
from retro_crib.scenes.club.club import Club, ClubScene
from retro_crib.scenes.menus import files
from retro_crib.scenes.menus.controls import Controls
from retro_crib.scenes.menus.help import About, Manual
from retro_crib.scenes.menus.options import Options
from retro_crib.scenes.pieces import cards
from retro_crib.scenes.ui.dialogs import Confirm
from retro_crib.scenes.ui.page import Page, key_name
from retro_crib.scenes.ui.rows import Row, bar, form_row
from retro_crib.scenes.ui.stage import Script

_STRIPES = (RED, LIGHT_RED, ORANGE, YELLOW, GREEN, CYAN, LIGHT_BLUE, BLUE, PURPLE, PURPLE, PURPLE)
_BEST_HAND = parse_cards("5C 5H 5D JS")
_ROYALS = parse_cards("KH QS QD KC")


class Title(ClubScene):
    def __init__(self, club: Club) -> None:
        super().__init__(club)
        self.latest: Path | None = None
        self.returned()

    def returned(self) -> None:
        self.run(self._looking())

    def _looking(self) -> Script:
        earlier = yield from self.work(self.club.store.earlier)
        self.latest = next(iter(earlier), None)

    def rows(self) -> list[Row]:
        stage, club, games = self.stage, self.club, self.club.catalogue
        resume = Row("continue", "Continue", lambda: files.load(club, self.latest) if self.latest else None, key="c")
        return [
            *(
                Row(game, games[game].invitation, club.opener(Options, game), key=str(key))
                for key, game in enumerate(games, 1)
            ),
            bar(resume, stage, "" if self.latest else "There is no match to continue yet."),
            Row("open", "Open", club.opener(files.Open), key="f3"),
            Row("controls", "Controls", stage.opener(Controls), key="j"),
            Row("help", "How to play", stage.opener(Manual, next(iter(games))), key="f1"),
            Row("about", "About", stage.opener(About), key="i"),
            Row("exit", "Exit", stage.opener(Confirm, "Exit", "Leave Retro Crib?", stage.exit), key="q"),
        ]

    def draw(self, page: Page) -> None:
        page.fill(WHOLE, BLACK)
        for y, colour in enumerate(_STRIPES):
            page.fill(Box(0, y, COLUMNS), colour)
        for index, letter in enumerate("+CRIB+"):
            cards.blank(page, box := Box(3 + 6 * index, 2, 4, 5))
            page.picture(box.x, box.y, f"title-{letter}", BLUE if letter == "+" else (BLACK, RED)[index % 2])
            page.read_as(box.x + 1, box.y + 2, letter)
        page.label(0, 9, "5 × 5 AND CLASSIC CRIBBAGE", PURPLE, COLUMNS, "^")
        page.fill(Box(0, 11, COLUMNS, 11), GREEN)
        for left, hand in ((1, _BEST_HAND), (32, _ROYALS)):
            for index, card in enumerate(hand):
                cards.card(page, Box(left + 4 * (index % 2), 12 + 5 * (index // 2), 3, 4), card)
        cards.blank(page, menu := Box(10, 12, 20, 9))
        for index, row in enumerate(self.rows()):
            y = menu.y + index + (1 if index > 2 else 0)
            form_row(page, Box(menu.x + 1, y, menu.width - 2), row)
            lit = page.focus == row.id
            page.write(menu.right - 3, y, f"{key_name(row.key):>2}", PURPLE if lit else BLUE, reverse=lit)
        page.label(0, 23, "+CRIB+ is by Kate and Ron Slaminko", BLACK, COLUMNS, "^")
        page.label(0, 24, "Loadstar 128 issue 42, 1998", BLACK, COLUMNS, "^")

    def cancel(self) -> None:
        """There is nothing below the title."""
