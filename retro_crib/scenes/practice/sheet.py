"""What the questions share: a cloth for the cards, and Hoot below it with something to say."""

from retro_crib.c64.geometry import COLUMNS, WIDTH, Box, Rect
from retro_crib.players.wording import Room
from retro_crib.rules.house_rules import EXPERT
from retro_crib.scenes.context.context import Context, ContextScene
from retro_crib.scenes.context.opponents import Mood
from retro_crib.scenes.pieces import felt, portraits
from retro_crib.scenes.ui import theme
from retro_crib.scenes.ui.controls import Button, closing
from retro_crib.scenes.ui.layers import Backdrop
from retro_crib.scenes.ui.page import LINE, Page
from retro_crib.scenes.ui.text import wrapped

HOOTS_ROOM = Room(32, 4)
_HOOTS_ROW = 17
_HOOTS_TOP = 132
_CLOTH_TOP = 20


class Sheet(ContextScene):
    """One screen of a drill. The drill lies under it, and looks at `goes_on` once it has closed."""

    backdrop = Backdrop.HIDDEN

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.goes_on = False
        self.cloth = felt.cloth(context.library.defaults.of("classic"))

    def go_on(self) -> None:
        self.goes_on = True
        self.close()

    def close_button(self) -> Button:
        return closing(self.close)

    def next_button(self) -> Button:
        return Button("next", "Next", self.go_on, "n")

    def draw_sheet(self, page: Page, title: str, cloth_end: int) -> None:
        """Draw a sheet whose panel is covered with cloth above this row."""
        page.sheet(title)
        page.fill(Box(0, 2, COLUMNS, 2), theme.FRAME)
        page.rect(Rect(0, _CLOTH_TOP, WIDTH, 24), self.cloth.colour, 6)
        page.fill(Box(0, 4, COLUMNS, cloth_end - 4), self.cloth.colour)


def draw_hoot(page: Page, mood: Mood, text: str) -> None:
    """The text must fit `HOOTS_ROOM`."""
    portraits.draw_opponent(page, 1, _HOOTS_ROW, EXPERT, mood)
    spare_lines = max(HOOTS_ROOM.lines - len(wrapped(text, HOOTS_ROOM.columns)), 0)
    top = _HOOTS_TOP + spare_lines * LINE // 8 * 4
    page.prose(Rect(48, top, 8 * HOOTS_ROOM.columns, _HOOTS_TOP + LINE * HOOTS_ROOM.lines - top), text)
