"""The panels of the statistics. Each takes half of the screen's width."""

from collections.abc import Sequence
from typing import NamedTuple

from retro_crib.c64.geometry import Box, Rect
from retro_crib.matches.totals import Pair, Totals
from retro_crib.scenes.context.seats import Seats
from retro_crib.scenes.ui import graphs, theme
from retro_crib.scenes.ui.figures import counted, facing
from retro_crib.scenes.ui.page import LINE, Page
from retro_crib.scenes.ui.text import fitting

LEFT = 0
RIGHT = 20
WIDTH = 18  # This many letters fit a panel.
_TOO_WIDE_FOR_LARGE_FIGURES = 1000
_FRAME = Rect(0, 36, 320, 144)
_WINDOW = Rect(4, 52, 152, 124)  # The left panel's.


class Part(NamedTuple):
    label: str
    short_label: str
    points: Pair


def _extras(totals: Totals) -> list[Part]:
    """Return the parts of the score that no graph shows, leaving out those that gave no points."""
    parts = [
        Part("Muggins", "Mugs", totals.muggins),
        Part("Head start", "Start", totals.head_start),
        Part("Last deal" if totals.games == 1 else "Last deals", "Last", totals.cut_short),
        Part("This deal", "Now", totals.in_play),
    ]
    return [part for part in parts if any(part.points)]


def draw_frame(page: Page) -> None:
    page.rect(_FRAME, theme.WOOD, 4)


class Panel:
    def __init__(self, page: Page, column: int, seats: Seats, totals: Totals, titles: tuple[str, str]) -> None:
        self.page = page
        self.column = column
        self.seats = seats
        self.totals = totals
        self.titles = titles  # These name the two figures of a deal.
        self.span = Box(column + 1, 0, WIDTH)
        left, right = seats.sides
        self.inks = seats[left].ink, seats[right].ink

    def draw_graphs(self, heading: str) -> None:
        """Draw the two graphs alone."""
        self._draw_window(heading)
        for figure, row in enumerate((10, 17)):
            self._draw_line(8 * row - 12, self.titles[figure], ("", ""))
            self._draw_graph(figure, Box(self.span.x, row, WIDTH, 4))

    def draw_summary(self, heading: str) -> None:
        """Draw the two graphs, each under its total, and then the rest of the score."""
        self._draw_window(heading)
        for figure, row in enumerate((10, 15)):
            self._draw_part(8 * row - 12, self._figure(figure))
            self._draw_graph(figure, Box(self.span.x, row, WIDTH, 3))
        extras = _extras(self.totals)
        if len(extras) > 1:
            first, second = map(sum, zip(*(part.points for part in extras), strict=True))
            extras = [Part("The rest", "Rest", (first, second))]
        for part in extras:
            self._draw_part(152, part)
        self._draw_total(164)

    def draw_ledger(self, heading: str) -> None:
        """List every part of the score, with the total and the mean."""
        totals = self.totals
        self._draw_window(heading)
        parts = [self._figure(0), self._figure(1), *_extras(totals)]
        top, pitch = (72, 16) if len(parts) <= 3 else (68, LINE)
        for index, part in enumerate(parts):
            self._draw_part(top + pitch * index, part)
        if len(parts) <= 4:
            self.page.rule(self.span.rect.x, 120, self.span.rect.width, theme.RULE)
        if len(parts) <= 5 and max(totals.score) < _TOO_WIDE_FOR_LARGE_FIGURES:
            self._draw_large_total(132)
        else:
            self._draw_total(140)
        deals = counted(totals.whole_deals, "whole deal") if totals.whole_deals else "No whole deal yet"
        self.page.write(self.span.rect.middle[0], 164, deals, theme.NOTE, "^")
        if totals.whole_deals:
            means = [f"{totals.per_deal(seat):.1f}" for seat in self.seats.sides]
            facing(self.page, self.span, 152, "Per deal", means, self.inks, theme.NOTE)

    def _draw_window(self, heading: str) -> None:
        self.page.write(self.span.rect.middle[0], 40, heading, theme.HEADING, "^")
        graphs.well(self.page, _WINDOW.moved(8 * self.column, 0))
        facing(self.page, self.span, 56, "", [self.seats[seat].name for seat in self.seats.sides], self.inks)

    def _figure(self, figure: int) -> Part:
        return Part(self.titles[figure], self.titles[figure], self.totals.figures[figure])

    def _draw_graph(self, figure: int, box: Box) -> None:
        left, right = self.seats.sides
        pairs = [(points[left], points[right]) for points in self.totals.by_deal[figure]]
        if pairs:
            graphs.paired_bars(self.page, box, pairs, self.inks)
        else:
            self.page.write(box.rect.middle[0], box.rect.y + 8, "Nothing yet", theme.DISABLED, "^")

    def _draw_line(self, y: int, label: str, pair: Sequence[object], ink: int = theme.TEXT) -> None:
        """Write a label between two figures, with rules that lead the eye from it to them."""
        facing(self.page, self.span, y, label, pair, self.inks, ink)
        label_column = (self.span.rect.middle[0] - 4 * len(label)) // 8
        gaps = (
            (self.span.x + len(str(pair[0])), label_column),
            (label_column + len(label), self.span.right - len(str(pair[1]))),
        )
        for first, end in gaps:
            if end - first > 1:
                self.page.rule(8 * first + 4, y + 3, 8 * (end - first - 1), theme.PANEL)

    def _draw_part(self, y: int, part: Part, ink: int = theme.TEXT) -> None:
        room = WIDTH - 2 * len(str(max(part.points))) - 2
        label = fitting(room, part.label, part.short_label)
        self._draw_line(y, label, [part.points[seat] for seat in self.seats.sides], ink)

    def _draw_total(self, y: int) -> None:
        self._draw_part(y, Part("Total", "All", self.totals.score), theme.HEADING)

    def _draw_large_total(self, y: int) -> None:
        rect = self.span.rect
        left, right = (self.totals.score[seat] for seat in self.seats.sides)
        self.page.figure(rect.x, y - 3, left, self.inks[0], "<")
        self.page.write(rect.middle[0], y, "Total", theme.HEADING, "^")
        self.page.figure(rect.right, y - 3, right, self.inks[1], ">")
