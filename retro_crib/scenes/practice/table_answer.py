"""The coach's word on a move that was tried again at a table."""

from retro_crib.c64.geometry import COLUMNS, Box
from retro_crib.rules.moves import Move
from retro_crib.scenes.context.context import Context, Remarks, TableScene
from retro_crib.scenes.practice.judgement import Judgement
from retro_crib.scenes.practice.sheet import Sheet
from retro_crib.scenes.review.moves import told
from retro_crib.scenes.ui import theme
from retro_crib.scenes.ui.page import Page


class TableAnswer(Sheet):
    def __init__(self, context: Context, table: TableScene, judgement: Judgement, reason: str, in_game: Move) -> None:
        super().__init__(context)
        self.table = table
        self.judgement = judgement
        self.reason = reason
        self.in_game = in_game
        self.focus = "next"
        self.platform.sound(judgement.sound)

    def draw(self, page: Page) -> None:
        made, best, _ = self.judgement
        focus = page.focus
        page.focus = ""
        self.table.paint(page)
        page.controls = {}  # The table is only a picture here.
        page.focus = focus
        page.fill(Box(0, 0, COLUMNS), theme.FRAME)
        page.write(8, 0, self.judgement.headline("move"), theme.HEADING)
        facts = {"Back then": told(self.in_game), "This time": told(made.move), "Best ★": told(best.move)}
        view = self.table.cursor.view
        buttons = [self.close_button(), self.next_button()]
        self.table.paint_remarks(
            page, Remarks(view.seat, view.own.hand, made.move, best.move, facts, self.reason, buttons)
        )
