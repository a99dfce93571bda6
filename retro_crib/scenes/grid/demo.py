"""The deal that the title screen shows when it is left alone. Any press ends it."""

from dataclasses import replace
from functools import partial

from retro_crib.c64.geometry import COLUMNS, WHOLE, WIDTH, Box
from retro_crib.controls.actions import Key, Step
from retro_crib.players import choose
from retro_crib.rules.settings import Settings
from retro_crib.scenes.context.context import Context
from retro_crib.scenes.grid import picture
from retro_crib.scenes.grid.board import cell_name
from retro_crib.scenes.grid.picture import Showing
from retro_crib.scenes.grid.table import GridTable
from retro_crib.scenes.table import strip
from retro_crib.scenes.ui import theme
from retro_crib.scenes.ui.controls import Control
from retro_crib.scenes.ui.page import Page
from retro_crib.scenes.ui.stage import Script

_SETTINGS = Settings(level=3, seed="demo-44")
# Each caption comes when so many cards have been laid.
_CAPTIONS = {
    0: "In +CRIB+ you and Rusty take turns to fill a grid with cards.",
    4: "Each ROW is a cribbage hand for you. Its score is on the blue tab.",
    6: "Each COLUMN is a hand for Rusty. Its score is on the red tab.",
    8: "So every card counts twice. Help your row, and not their column!",
    10: "Fifteens, pairs, runs and flushes all score, as in cribbage.",
    12: "When the grid is full, the higher total wins.",
}
# While these captions show, the line that they speak of is lit.
_LIT_LINES = {_CAPTIONS[4]: (0, 2), _CAPTIONS[6]: (1, 4)}


class Demo(GridTable):
    def __init__(self, context: Context) -> None:
        super().__init__(context, context.library.demonstration(_SETTINGS, dealer=1))
        self.caption = _CAPTIONS[0]
        self.run(self._play_deal())

    def _play_deal(self) -> Script:
        yield from self.dealing()
        while self.view.turn is not None:
            placed = self.view.placed
            self.caption = _CAPTIONS.get(placed, self.caption)
            if self.cursor.is_asked:
                move = yield from self.work(partial(choose, self.view.own, _SETTINGS.level))
                self.cursor.submit(move)
            yield from self.cursor.bring_step()
            step = self.cursor.coming
            assert step
            self.focus = cell_name(step.move.cell)
            self.animator.is_hurried = placed > max(_CAPTIONS) + 1
            yield from self.animator.pause(3 if placed in _CAPTIONS else 0.8)
            yield from self.motion.lay(step)
            self.follow()
        self.caption = "Can you do better? Choose Play +CRIB+."
        yield 4.0
        self.close()

    def showing(self, focus: str) -> Showing:
        line = _LIT_LINES.get(self.caption)
        return replace(super().showing(focus), lit=self.view.line(*line) if line else None)

    def draw(self, page: Page) -> None:
        self.paint(page)
        page.controls = {}
        page.offer(Control(self.focus, WHOLE, self.close))
        leave = page.to_device(keyboard="press any key", joystick="press fire", mouse="click to stop")
        page.fill(Box(0, 0, COLUMNS), theme.FRAME)
        page.write_high(WIDTH // 2, 0, f"Demonstration: {leave}", theme.HEADING, "^")
        strip.clear(page)
        picture.tell_at_length(page, self.showing(page.focus), self.caption)

    def cancel(self) -> None:
        self.close()

    def stepped(self, step: Step) -> bool:
        self.close()
        return True

    def typed(self, key: str) -> bool:
        """The title's keys work from here."""
        self.close()
        self.stage.act(Key(key))
        return True
