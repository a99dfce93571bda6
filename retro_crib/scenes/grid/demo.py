"""The deal that the title screen shows when it is left alone. Any press ends it."""

from retro_crib.c64.palette import BLACK, PURPLE
from retro_crib.c64.screen import COLUMNS, WHOLE, Box
from retro_crib.controls.actions import Key, Step
from retro_crib.matches.store import OpenMatch
from retro_crib.players import choose
from retro_crib.record.record import Record
from retro_crib.rules.settings import Settings
from retro_crib.scenes.club.club import Club
from retro_crib.scenes.grid.board import cell_name
from retro_crib.scenes.grid.table import GridTable
from retro_crib.scenes.table import strip
from retro_crib.scenes.ui.page import Control, Page
from retro_crib.scenes.ui.stage import Script

_SETTINGS = Settings(level=3, seed="demo-44")
_LESSONS = {  # by the number of cards laid
    0: "In +CRIB+ you and the C64 take turns to fill a grid with cards.",
    4: "Each ROW is a cribbage hand for you. Its score is on the blue tab.",
    6: "Each COLUMN is a hand for the C64. Its score is on the red tab.",
    8: "So every card counts twice. Help your row, and not their column!",
    10: "Fifteens, pairs, runs and flushes all score, as in cribbage.",
    12: "When the grid is full, the higher total wins.",
}


class Demo(GridTable):
    def __init__(self, club: Club) -> None:
        (record := Record.new(_SETTINGS)).deal(1)
        super().__init__(club, OpenMatch(record))
        self.lesson = _LESSONS[0]
        self.run(self._playing())

    def keep(self) -> None:
        """It is nobody's match."""

    def _playing(self) -> Script:
        yield from self.dealing()
        while (seat := self.deal.turn) is not None:
            teaching = self.deal.placed in _LESSONS
            self.lesson = _LESSONS.get(self.deal.placed, self.lesson)
            move = yield from self.work(lambda: choose(self.deal.view(self.deal.turn or 0), _SETTINGS.level))
            self.focus, self.hurried = cell_name(move.cell), self.deal.placed > max(_LESSONS) + 1
            yield from self.pause(3 if teaching else 0.8)
            yield from self.motion.laying(seat, move)
            self.play(seat, move)
        self.lesson, self.hurried = "Can you do better? Choose Play +CRIB+.", False
        yield 4.0
        self.close()

    def draw(self, page: Page) -> None:
        self.paint(page)
        page.controls = {}
        page.offer(Control(self.focus, WHOLE, self.close))
        leave = page.to_device(keyboard="press any key", joystick="press fire", mouse="click to stop")
        page.label(0, 0, f"Demonstration: {leave}", PURPLE, COLUMNS, "^")
        strip.clear(page)
        page.prose(Box(1, strip.STRIP.y, strip.NEWS, 2), self.lesson, BLACK, reverse=True)

    def cancel(self) -> None:
        self.close()

    def stepped(self, step: Step) -> bool:
        self.close()
        return True

    def typed(self, key: str) -> bool:
        """The title's keys work from here."""
        self.close()
        self.stage.touch()
        self.stage.act(Key(key))
        return True
