"""The table of the day's deal. It has no menus and no coach, and closes once the grid has been counted."""

from functools import partial

from retro_crib.rules.table_views import SeenMove
from retro_crib.scenes.grid.table import GridTable
from retro_crib.scenes.table import ending, strip
from retro_crib.scenes.table.table import FELT
from retro_crib.scenes.ui import theme
from retro_crib.scenes.ui.controls import POINTER, Button, Control, nothing
from retro_crib.scenes.ui.page import Page
from retro_crib.scenes.ui.stage import Script

_LAST_LOOK = 1.5  # The counted grid stays in view for so many seconds.


class DaysDealTable(GridTable):
    def perform(self, step: SeenMove) -> Script:
        yield from self.motion.lay(step)
        self.follow()
        if self.view.turn is None:
            yield from self.animator.skippable(self.motion.count(partial(ending.admire, self.stage, self.seats)))
            yield from self.pause(_LAST_LOOK)
            self.close()

    def draw(self, page: Page) -> None:
        if not self.is_choosing:
            hurry = self.animator.hurry if self.animator.is_skippable else nothing
            page.offer(Control("anywhere", FELT, hurry, zone=POINTER, hovers=False))
        self.paint(page)
        page.write_high(8, 0, "Today's deal: beat Expert!", theme.HEADING)
        if self.is_choosing:
            strip.corner(page, Button("back", "Later", self.close))
