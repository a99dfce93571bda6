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
from retro_crib.scenes.menus import files
from retro_crib.scenes.menus.controls import Controls
from retro_crib.scenes.menus.help import About, Manual
from retro_crib.scenes.menus.options import Options
from retro_crib.scenes.pieces import cards
from retro_crib.scenes.ui.dialogs import Confirm
from retro_crib.scenes.ui.page import Page, key_name
from retro_crib.scenes.ui.rows import Row, bar, form_row
from retro_crib.scenes.ui.stage import Scene, Script, Stage

_STRIPES = (RED, LIGHT_RED, ORANGE, YELLOW, GREEN, CYAN, LIGHT_BLUE, BLUE, PURPLE, PURPLE, PURPLE)
_BEST_HAND = parse_cards("5C 5H 5D JS")
_ROYALS = parse_cards("KH QS QD KC")


class Title(Scene):
    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self.latest: Path | None = None
        self.returned()

    def returned(self) -> None:
        self.run(self._looking())

    def _looking(self) -> Script:
        earlier = yield from self.work(self.host.store.earlier)
        self.latest = next(iter(earlier), None)

    def items(self) -> list[Row]:
        stage = self.stage
        resume = Row("Continue", lambda: files.load(stage, self.latest) if self.latest else None, key="c")
        return [
            Row("Play +CRIB+", stage.opener(Options, "grid"), key="1"),
            Row("Play cribbage", stage.opener(Options, "classic"), key="2"),
            bar(resume, stage, "" if self.latest else "There is no match to continue yet."),
            Row("Open", stage.opener(files.Open), key="f3"),
            Row("Controls", stage.opener(Controls), key="j"),
            Row("How to play", stage.opener(Manual, "grid"), key="f1"),
            Row("About", stage.opener(About), key="i"),
            Row("Exit", stage.opener(Confirm, "Exit", "Leave Retro Crib?", stage.exit), key="q"),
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
        for row, item in enumerate(self.items()):
            y = menu.y + row + (row > 2)
            form_row(page, Box(menu.x + 1, y, menu.width - 2), item)
            lit = page.focus == item.label
            page.write(menu.right - 3, y, f"{key_name(item.key):>2}", PURPLE if lit else BLUE, reverse=lit)
        page.label(0, 23, "+CRIB+ is by Kate and Ron Slaminko", BLACK, COLUMNS, "^")
        page.label(0, 24, "Loadstar 128 issue 42, 1998", BLACK, COLUMNS, "^")

    def cancel(self) -> None:
        """There is nothing below the title."""
