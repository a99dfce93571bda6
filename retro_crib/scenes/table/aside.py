"""A word from the tutor or the guide, beside the cards that it is about."""

from collections.abc import Callable, Sequence

from retro_crib.c64.geometry import Box, Rect
from retro_crib.scenes.table import strip
from retro_crib.scenes.ui import theme
from retro_crib.scenes.ui.controls import Button
from retro_crib.scenes.ui.dialogs import Question
from retro_crib.scenes.ui.page import LINE, Page
from retro_crib.scenes.ui.stage import Backdrop, Stage

ShowAside = Callable[[str, str, Sequence[Button]], None]  # It takes a title, a text and the answers.


def draw_note(page: Page, box: Box, title: str, ink: int = theme.HEADING) -> Rect:
    """Lay a thinly framed note on the table, and return the room under its title."""
    page.uncover(box)
    page.fill(box, theme.PANEL)
    page.outline(box.rect, theme.WOOD, 0, 3)
    inside = box.rect.grown(-8)
    page.write(inside.x, inside.y, title, ink)
    return Rect(inside.x, inside.y + LINE, inside.width, inside.height - LINE)


class Aside(Question):
    backdrop = Backdrop.CLEAR

    def __init__(self, stage: Stage, box: Box, title: str, text: str, *answers: Button) -> None:
        super().__init__(stage, title, text, *answers)
        self.box = box

    def draw(self, page: Page) -> None:
        page.prose(draw_note(page, self.box, self.title), self.text)
        strip.clear(page)
        strip.buttons(page, *self.buttons())
