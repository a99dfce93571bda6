"""A word from the tutor or the guide, beside the cards that it is about."""

from collections.abc import Callable, Sequence

from retro_crib.c64.geometry import Box, Rect
from retro_crib.scenes.table import strip
from retro_crib.scenes.ui import theme
from retro_crib.scenes.ui.controls import Button
from retro_crib.scenes.ui.dialogs import Question
from retro_crib.scenes.ui.layers import Backdrop
from retro_crib.scenes.ui.page import LINE, Page, prose_height
from retro_crib.scenes.ui.stage import Stage

ShowAside = Callable[[str, str, Sequence[Button]], None]  # It takes a title, a text and the answers.
_HEAD = 16  # A tall title and its rule take this many more pixels than a plain title.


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
        room = draw_note(page, self.box, "")
        spare = room.height - prose_height(self.text, room.width // 8)
        if spare >= _HEAD:
            page.tall(room.middle[0], room.y - LINE, self.title, theme.HEADING, "^")
            page.rule(room.x, room.y + 7, room.width)
            top = room.y + _HEAD
            page.prose(Rect(room.x, top, room.width, room.bottom - top), self.text)
        else:
            page.write(room.x, room.y - LINE, self.title, theme.HEADING)
            page.prose(room, self.text)
        strip.clear(page)
        strip.buttons(page, *self.buttons())
