"""The day's deal of +CRIB+: it is played once, and then stands beside Expert's playing of the same cards."""

from dataclasses import replace
from datetime import date
from functools import partial

from retro_crib.c64 import lettering
from retro_crib.c64.geometry import COLUMNS, Box, Rect
from retro_crib.c64.palette import PURPLE
from retro_crib.matches.access import Role
from retro_crib.practice import day_deal
from retro_crib.practice.results import DaysDeal
from retro_crib.rules.grid import GridDeal
from retro_crib.rules.moves import SIDE
from retro_crib.scenes.context.context import Arrival, Context
from retro_crib.scenes.pieces import cards
from retro_crib.scenes.practice.drills import Asking, Drill
from retro_crib.scenes.practice.sheet import Sheet
from retro_crib.scenes.review.review import Review
from retro_crib.scenes.ui import theme
from retro_crib.scenes.ui.controls import Button
from retro_crib.scenes.ui.page import FOOT_ROW, Page

_FIRST_ROW = 4
_PITCH = 3
_PLATE_ROW = 20


def _without_files(context: Context) -> Context:
    """The day's deal is no match, so the screens that look back over it must not offer to play it again."""
    return replace(context, library=context.library.without_files(Role.PRACTICE))


class DaysDealDrill(Drill):
    title = "Today's deal"

    def round(self) -> Asking:
        day = self.practice.today()
        if day not in self.journal.progress.deals:
            if self._played(day).turn is not None:
                yield from self._play(day)
            played = self._played(day)
            if played.turn is not None:
                return False
            experts = yield from self.work(partial(day_deal.played_by_expert, day))
            cells = day_deal.cells_of
            result = DaysDeal(day, played.scores, cells(played), experts.scores, cells(experts))
            self.journal.add(result)
            self.platform.sound("win" if result.against_expert >= 0 else "count")
        yield from self.show(Comparison(self.context, self.journal.progress.deals[day]))
        return False

    def _played(self, day: date) -> GridDeal:
        return day_deal.replayed(day, self.journal.progress.begun.get(day, ()))

    def _play(self, day: date) -> Asking:
        is_begun = day in self.journal.progress.begun
        table = _without_files(self.context).table(self.practice.sit_at_days_deal(day))
        self.stage.push(table)
        table.start(Arrival.RESUMING if is_begun else Arrival.DEALING)
        yield 0.0
        return True


class Comparison(Sheet):
    def __init__(self, context: Context, result: DaysDeal) -> None:
        super().__init__(context)
        self.result = result
        self.deals = [day_deal.replayed(result.day, cells) for cells in (result.cells, result.experts_cells)]
        self.focus = "review"

    def review(self) -> None:
        cursor = self.context.library.practice.sit_at_days_deal(self.result.day)
        self.stage.push(Review(_without_files(self.context), cursor))

    def draw(self, page: Page) -> None:
        self.draw_sheet(page, _verdict(self.result.against_expert), _PLATE_ROW)
        page.fill(Box(0, _PLATE_ROW, COLUMNS, FOOT_ROW - _PLATE_ROW), theme.FRAME)
        for side, (name, colour) in enumerate((("You", theme.PANEL), ("Expert", PURPLE))):
            half = Box(COLUMNS // 2 * side, _PLATE_ROW, COLUMNS // 2, 3)
            self._draw_grid(page, half.x + 1, self.deals[side])
            _draw_plate(page, half.rect._replace(height=20), name, colour, self.deals[side].scores)
        page.foot(self.close_button(), Button("review", "Review", self.review, "r"))

    def _draw_grid(self, page: Page, column: int, deal: GridDeal) -> None:
        for index in range(SIDE):
            row = _FIRST_ROW + _PITCH * index
            if index:
                # These cards' top edges need the cells where the shadows of the row above lie.
                page.fill(Box(column - 1, row - 1, _PITCH * SIDE + 1), self.cloth.colour)
            laid = deal.grid[SIDE * index : SIDE * (index + 1)]
            cards.fan(page, cards.TINY, [cards.Laid(card, column + _PITCH * x, row) for x, card in enumerate(laid)])
        bottom = _FIRST_ROW + _PITCH * SIDE - 1
        page.fill(Box(column - 1, bottom, _PITCH * SIDE + 1), self.cloth.colour)
        for index in range(SIDE):
            self._draw_score(
                page, 8 * (column + _PITCH * SIDE + 1), 8 * (_FIRST_ROW + _PITCH * index) + 4, deal, 0, index
            )
            self._draw_score(page, 8 * (column + _PITCH * index + 1), 8 * bottom + 4, deal, 1, index)

    def _draw_score(self, page: Page, middle: int, y: int, deal: GridDeal, seat: int, line: int) -> None:
        points = str(deal.line(seat, line).points)
        page.lettered(middle - 4 * len(points), y, lettering.plain(page.font, points), points, self.cloth.ink)


def _draw_plate(page: Page, plate: Rect, name: str, colour: int, scores: tuple[int, int]) -> None:
    rows, columns = scores
    page.rect(plate, colour)
    page.write(plate.x + 8, plate.y + 6, name, theme.HEADING)
    page.write(plate.right - 16, plate.y + 6, f"{rows} to {columns}", theme.TEXT, ">")


def _verdict(ahead: int) -> str:
    if ahead > 0:
        return f"Your margin beats Expert's by {ahead}!"
    return f"Expert's margin is {-ahead} better" if ahead else "You are level with Expert!"
