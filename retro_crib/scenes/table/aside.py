"""A word from the tutor or the guide, beside the cards that it is about."""

from collections.abc import Callable, Sequence

from retro_crib.c64.palette import BLACK, PURPLE
from retro_crib.c64.screen import Box
from retro_crib.scenes.table import strip
from retro_crib.scenes.ui.dialogs import Question
from retro_crib.scenes.ui.page import Button, Page
from retro_crib.scenes.ui.stage import Stage

ShowAside = Callable[[str, str, Sequence[Button]], None]  # It takes a title, a text and the answers.


class Aside(Question):
    overlay = True

    def __init__(self, stage: Stage, box: Box, title: str, text: str, *answers: Button) -> None:
        super().__init__(stage, title, text, *answers)
        self.box = box

    def draw(self, page: Page) -> None:
        box = self.box
        page.window(box, self.title, PURPLE)
        page.prose(Box(box.x + 1, box.y + 2, box.width - 2, box.height - 2), self.text)
        page.fill(strip.LAST, BLACK)
        strip.buttons(page, *self.buttons())
