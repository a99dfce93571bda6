"""The end of a round, in the card room."""

from typing import NamedTuple

from retro_crib.c64.geometry import COLUMNS, WIDTH, Box, Rect
from retro_crib.c64.palette import BLACK
from retro_crib.rules.house_rules import EXPERT
from retro_crib.scenes.context.context import Context
from retro_crib.scenes.context.opponents import Mood
from retro_crib.scenes.pieces import room, weather
from retro_crib.scenes.practice.sheet import Sheet
from retro_crib.scenes.ui import theme
from retro_crib.scenes.ui.controls import Button
from retro_crib.scenes.ui.page import Page
from retro_crib.scenes.ui.stage import Script

_FELT = Box(1, 13, COLUMNS - 2, 9)
_HOOT = Box(16, room.SIGN.bottom, 7, 7)
_PLATES = (Box(2, 18, 17, 3), Box(21, 18, 17, 3))
_SECONDS = 2.0
_STEPS = 16


class RoundSummary(NamedTuple):
    """What is said of a round."""

    sign: str
    caption: str
    advice: str
    figures: dict[str, int]  # There are two.
    is_triumph: bool = False
    onward: str = "Again"  # The label of the way on, which is empty if there is none.


class Outcome(Sheet):
    def __init__(self, context: Context, summary: RoundSummary) -> None:
        super().__init__(context)
        self.summary = summary
        self.step = 0
        self.focus = "next"
        if summary.is_triumph:
            self.platform.sound("win")
            self.run(self._sparkling())

    def _sparkling(self) -> Script:
        for done in self.frames(_SECONDS):
            self.step = int(done * _STEPS)
            yield _SECONDS / _STEPS

    def draw(self, page: Page) -> None:
        sign, caption, advice, figures, is_triumph, onward = self.summary
        room.draw_room(page, _FELT)
        room.draw_sign(page, sign, room.GOLD if is_triumph else room.SILVER, self.step // 2)
        page.paint(_HOOT.rect.x, _HOOT.rect.y, room.seated(EXPERT, Mood.PLEASED if is_triumph else Mood.CALM))
        (weather.confetti if is_triumph else weather.lamplight)(page, _HOOT, self.step)
        page.tall(WIDTH // 2, _FELT.rect.y + 4, caption, BLACK, "^")
        page.write(WIDTH // 2, _FELT.rect.y + 24, advice, BLACK, "^")
        for box, (label, figure) in zip(_PLATES, figures.items(), strict=True):
            plate = box.rect
            page.rect(Rect(plate.x + 5, plate.bottom, plate.width - 10, 2), theme.SHADOW)
            page.rect(plate, theme.PANEL, 5)
            page.tall(plate.x + 8, plate.y + 4, label)
            page.figure(plate.right - 8, plate.y + 5, figure, theme.HEADING)
        page.foot(self.close_button(), *([Button("next", onward, self.go_on, "n")] if onward else []))
