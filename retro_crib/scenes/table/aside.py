"""A word from the tutor or the guide, beside the cards that it is about."""

from collections.abc import Callable, Sequence

from retro_crib.c64.geometry import Box
from retro_crib.c64.palette import BLACK, PURPLE
from retro_crib.scenes.table import old_strip as strip
from retro_crib.scenes.ui.controls import Button
from retro_crib.scenes.ui.dialogs import Question
from retro_crib.scenes.ui.page import Page
from retro_crib.scenes.ui.stage import Backdrop, Stage

ShowAside = Callable[[str, str, Sequence[Button]], None]  # It takes a title, a text and the answers.


class Aside(Question):
    backdrop = Backdrop.CLEAR

    def __init__(self, stage: Stage, box: Box, title: str, text: str, *answers: Button) -> None:
        super().__init__(stage, title, text, *answers)
        self.box = box

    def draw(self, page: Page) -> None:
        box = self.box
        page.old_window(box, self.title, PURPLE)
        page.old_prose(Box(box.x + 1, box.y + 2, box.width - 2, box.height - 2), self.text)
        page.old_fill(strip.LAST, BLACK)
        strip.buttons(page, *self.buttons())
