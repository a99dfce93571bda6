"""A deal of +CRIB+ at a glance: the three moves that mattered, on the grid."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from retro_crib.c64.geometry import Box, Rect
from retro_crib.c64.palette import PURPLE
from retro_crib.players import coach
from retro_crib.players.coach import TurningPoint
from retro_crib.players.wording import Room, as_sentence
from retro_crib.rules.cards import Card
from retro_crib.rules.deal import Deal
from retro_crib.rules.moves import SIDE, Move
from retro_crib.rules.table_views import GridTableView
from retro_crib.rules.views import GridView
from retro_crib.scenes.context.seats import Seats
from retro_crib.scenes.pieces import cards
from retro_crib.scenes.review.glance_page import Looker
from retro_crib.scenes.ui import theme
from retro_crib.scenes.ui.controls import Control, nothing
from retro_crib.scenes.ui.page import LINE, Page

_SHOWN = 3
_COLUMN = 22  # The list and the words begin here.
_LETTERS = 17
_FIRST_LIST_ROW = 5
_PANEL = Rect(8 * _COLUMN - 8, 20, 8 * _LETTERS + 16, 160)
_REASON = Room(_LETTERS, 5)


class Finding(NamedTuple):
    turning: TurningPoint
    reason: str


def _cell_box(cell: int) -> Box:
    row, column = divmod(cell, SIDE)
    return cards.MEDIUM.at(1 + 4 * column, 3 + 4 * row)


def _brief(move: Move) -> str:
    names = " ".join(map(cards.short_name, move.cards))
    if move.verb == "toss":
        return f"toss {names}"
    row, column = divmod(move.cell, SIDE)
    return f"{names} at {row + 1},{column + 1}"


@dataclass
class GridGlance:
    """Every card of a finished grid has been shown to both seats."""

    deal: Deal
    seat: int
    findings: tuple[Finding, ...] = ()
    chosen: int = 0  # the finding that last had the focus

    def judged(self) -> "GridGlance":
        turnings = coach.turning_points(self.deal, self.seat, _SHOWN)
        reasons = [as_sentence(coach.reason(each.view, each.move, room=_REASON)) for each in turnings]
        return replace(self, findings=tuple(map(Finding, turnings, reasons)))

    def draw(self, page: Page, seats: Seats, if_unjudged: str) -> None:
        page.rect(_PANEL, theme.PANEL, 6)
        if not self.findings:
            view = self.deal.table_view(self.seat)
            assert isinstance(view, GridTableView)
            _draw_grid(page, view.grid)
            _draw_scores(page, seats, view)
            page.prose(Rect(8 * _COLUMN, 156, 8 * _LETTERS, 20), if_unjudged, theme.NOTE)
            return
        page.write(8 * _COLUMN, 24, f"{seats[self.seat].whose} moves", theme.HEADING)
        self._draw_list(page)
        turning, reason = self.findings[self.chosen]
        self._draw_position(page, turning)
        if turning.move == turning.best:
            page.write(8 * _COLUMN, 96, "The best move", theme.HEADING)
        else:
            page.write(8 * _COLUMN, 96, (turning.grade or "nearly the best").capitalize(), theme.HEADING)
            page.write(8 * _COLUMN, 96 + LINE, f"Best ★ {_brief(turning.best)}", theme.VALUE)
        top = 96 + LINE * (1 if turning.move == turning.best else 2)
        page.prose(Rect(8 * _COLUMN, top, 8 * _LETTERS, LINE * _REASON.lines), reason)

    def _draw_list(self, page: Page) -> None:
        """A loss has a minus, and a good move a plus for what it gained over a middling one."""
        page.rule(8 * _COLUMN, 8 * _FIRST_LIST_ROW + 16 * _SHOWN + 3, 8 * _LETTERS)
        for index, (turning, _) in enumerate(self.findings):
            box = Box(_COLUMN - 1, _FIRST_LIST_ROW + 2 * index, _LETTERS + 2, 2)
            has_focus = page.offer(Control(f"move {index + 1}", box, nothing, str(index + 1)))
            if has_focus:
                self.chosen = index
            ink = page.bar(box, has_focus)
            y = box.rect.y + 4
            page.write(8 * _COLUMN, y, f"{index + 1} {_brief(turning.move)}", ink)
            page.write(box.rect.right - 8, y, f"{turning.swing:+.1f}", ink, ">")

    def _draw_position(self, page: Page, turning: TurningPoint) -> None:
        """Draw the grid as it stood after the chosen move, and number the cells of all three."""
        assert isinstance(turning.view, GridView)
        grid = list(turning.view.grid)
        if turning.move.verb == "place":
            grid[turning.move.cell] = turning.move.cards[0]
        _draw_grid(page, tuple(grid))
        if turning.best.verb == "place" and grid[turning.best.cell] is None:
            box = _cell_box(turning.best.cell)
            page.fill(box, PURPLE)
            page.outline(box.rect, theme.TEXT)
            page.write(box.rect.x + 8, box.rect.y + 8, "★")
        for number, (other, _) in enumerate(self.findings, 1):
            if other.move.verb == "place":
                _draw_number(page, other.move.cell, number, is_chosen=other is turning)


def page_for(deal: Deal, looker: Looker) -> GridGlance:
    return GridGlance(deal, looker.seat)


def _draw_grid(page: Page, grid: tuple[Card | None, ...]) -> None:
    for cell, card in enumerate(grid):
        box = _cell_box(cell)
        if card:
            cards.card(page, cards.MEDIUM, cards.Laid(card, box.x, box.y))
        else:
            cards.slot(page, cards.MEDIUM, box.x, box.y, theme.RULE)


def _draw_number(page: Page, cell: int, number: int, *, is_chosen: bool) -> None:
    """Stick a number on a card's corner, clear of its rank and its suit. The chosen card has a ring too."""
    box = _cell_box(cell)
    corner = Box(box.right - 1, box.bottom - 1, 1, 1)
    page.fill(corner, PURPLE)
    page.write(corner.rect.x, corner.rect.y, str(number), theme.TEXT)
    if is_chosen:
        page.sprite("card-ring", box.rect.x - 6, box.rect.y - 8, theme.FOCUS, double=True)


def _draw_scores(page: Page, seats: Seats, view: GridTableView) -> None:
    """List what each line scored, with the rows at the left."""
    rights = (8 * _COLUMN + 72, 8 * (_COLUMN + _LETTERS))
    for seat, heading in enumerate(("Rows", "Columns")):
        page.write(rights[seat], 28, heading, seats[seat].ink, ">")
    labels = [*map(str, range(1, SIDE + 1)), "Knees", "Crib"]
    for event in view.events:
        label = str(event.line) if event.line else event.kind.capitalize()
        y = 48 + LINE * labels.index(label)
        page.write(8 * _COLUMN, y, label, theme.NOTE)
        page.write(rights[event.seat], y, str(event.points), seats[event.seat].ink, ">")
