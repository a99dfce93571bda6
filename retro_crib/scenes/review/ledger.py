"""What is printed on the paper of the statistics: the graphs, and the lists of each total's parts."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from retro_crib.c64 import lettering
from retro_crib.c64.geometry import Box, Rect
from retro_crib.matches.totals import Pair, Totals
from retro_crib.rules.match import CRIB, FIRST, SECOND, Result
from retro_crib.scenes.context.seats import Seats
from retro_crib.scenes.ui import graphs, theme
from retro_crib.scenes.ui.figures import counted, facing
from retro_crib.scenes.ui.graphs import Bar, BarPair
from retro_crib.scenes.ui.page import LINE, Page
from retro_crib.scenes.ui.text import fitting

_LOW_ROWS = 4  # The graph of the smaller figure is this high, and the other one is higher.
_HIGH_ROWS = 5
_BAND_ROWS = 2
_WIDEST_TOTAL = 5  # columns
_TOO_WIDE_FOR_LARGE_FIGURES = 1000


class Part(NamedTuple):
    label: str
    short_label: str
    points: Pair


def _extras(totals: Totals) -> list[Part]:
    """Return the parts of the score that no graph shows, leaving out those that gave no points."""
    parts = [Part("Muggins", "Mugs", totals.muggins), Part("Head start", "Start", totals.head_start)]
    return [part for part in parts if any(part.points)]


def _bar(figures: Sequence[float], figure: int) -> Bar:
    """A bar of the second figure has the crib on top of it."""
    return Bar(figures[FIRST]) if figure == FIRST else Bar(figures[SECOND] + figures[CRIB], figures[CRIB])


def _by_deal(result: Result, figure: int, sides: tuple[int, int]) -> list[BarPair]:
    """A deal that has just begun is left out until someone scores in it."""
    pairs = []
    for number, deal in enumerate(result.deals, 1):
        if number <= len(result.whole_deals) or any(map(any, deal)):
            left, right = (_bar(deal[seat], figure) for seat in sides)
            pairs.append(BarPair(number, (left, right)))
    return pairs


def _by_game(results: Sequence[Result], figure: int, sides: tuple[int, int]) -> list[BarPair]:
    """Each game has the means of its whole deals."""
    pairs = []
    for number, result in enumerate(results, 1):
        if result.whole_deals:
            by_side = ([deal[seat] for deal in result.whole_deals] for seat in sides)
            left, right = (_bar([fmean(each) for each in zip(*deals, strict=True)], figure) for deals in by_side)
            pairs.append(BarPair(number, (left, right)))
    return pairs


class Ledger:
    """The figures of one game or of a match, in the colours of the two seats' plates."""

    def __init__(self, page: Page, seats: Seats, totals: Totals, titles: tuple[str, str]) -> None:
        self.page = page
        self.seats = seats
        self.totals = totals
        self.titles = titles  # These name the two figures of a deal.
        left, right = seats.sides
        self.inks = seats[left].colour, seats[right].colour

    def draw_graphs(self, sheet: Box) -> None:
        """Draw a graph of each figure over its totals. The figure with more points has the higher graph."""
        totals = self.totals
        second = totals.second[0] + totals.cribs[0], totals.second[1] + totals.cribs[1]
        first_rows = _HIGH_ROWS if sum(totals.first) > 2 * sum(second) else _LOW_ROWS
        upper = sheet._replace(height=first_rows)
        lower = sheet._replace(y=upper.bottom + _BAND_ROWS + 1, height=_LOW_ROWS + _HIGH_ROWS - first_rows)
        # Bare wood parts the two, so that the upper one's totals cannot be taken for the lower one's heading.
        self.page.rect(Rect(lower.rect.x - 4, lower.rect.y - 8, lower.rect.width + 8, 5), theme.WOOD)
        self._draw_totals(FIRST, sheet._replace(y=upper.bottom, height=_BAND_ROWS), totals.first)
        self._draw_totals(SECOND, sheet._replace(y=sheet.bottom - _BAND_ROWS, height=_BAND_ROWS), second)
        self._draw_graph(FIRST, upper)
        self._draw_graph(SECOND, lower)

    def _draw_graph(self, figure: int, box: Box) -> None:
        """One game is drawn deal by deal, and a match game by game. The latest that fit are shown."""
        results = self.totals.results
        sides = self.seats.sides
        pairs = _by_deal(results[0], figure, sides) if len(results) == 1 else _by_game(results, figure, sides)
        pairs = pairs[-graphs.most_pairs(box) :]
        if not pairs:
            self.page.write(box.rect.middle[0], box.rect.middle[1] - 4, "Nothing yet", theme.FAINT_PRINT, "^")
            return
        graphs.paired_bars(self.page, box, pairs, self.inks)
        if figure == SECOND:
            self.page.rule(box.rect.x, box.rect.bottom, box.rect.width, theme.PRINT)
            graphs.name_pairs(self.page, box, pairs, "Deal" if len(results) == 1 else "Game")

    def _draw_totals(self, figure: int, band: Box, points: Pair) -> None:
        """Each total is on the side of its plate. Once a crib has scored, a key follows the title if there is room."""
        page = self.page
        digits = len(str(max(points)))
        width = 8 * min(digits + 1, _WIDEST_TOTAL) + 4
        rect = band.rect.grown(4, 0)
        page.fill(band, theme.SHADED_PAPER)
        page.rect(rect._replace(width=width), self.inks[0])
        page.rect(rect._replace(x=rect.right - width, width=width), self.inks[1])
        y = band.rect.y + 4
        facing(page, band, y, "", [points[seat] for seat in self.seats.sides], (theme.TEXT, theme.TEXT))
        title = self.titles[figure].upper()
        with_key = len(f"{title} # crib")
        has_room = with_key + 2 * digits + 2 < band.width
        if figure == FIRST or not any(self.totals.cribs) or not has_room:
            page.lettered(rect.middle[0] - 4 * len(title), y, lettering.plain(page.font, title), title, theme.PRINT)
            return
        x = 8 * (band.x + (band.width - with_key) // 2)
        page.write(x, y, title, theme.PRINT)
        x += 8 * (len(title) + 1)
        page.paint(x + 2, y, graphs.hatching(11, 8), theme.PRINT)
        page.write(x + 16, y, "crib", theme.PRINT)

    def draw_list(self, span: Box) -> None:
        """List every part of the score in these columns, with the total and the mean."""
        page = self.page
        totals = self.totals
        rect = span.rect
        facing(page, span, 56, "", [self.seats[seat].name for seat in self.seats.sides], self.inks)
        first, second = self.titles
        parts = [Part(first, first, totals.first), Part(second, second, totals.second)]
        if any(totals.cribs):
            parts[SECOND:] = Part("Hands", "Hand", totals.second), Part("Cribs", "Crib", totals.cribs)
        parts += _extras(totals)
        top, pitch = (72, 16) if len(parts) <= 3 else (68, LINE)
        for index, part in enumerate(parts):
            self._draw_part(span, top + pitch * index, part)
        if len(parts) <= 4:
            page.rule(rect.x, 120, rect.width, theme.PRINT)
        self._draw_total(span, 132)
        deals = counted(totals.whole_deals, "whole deal") if totals.whole_deals else "No whole deal yet"
        page.write(rect.middle[0], 164, deals, theme.FAINT_PRINT, "^")
        if totals.whole_deals:
            means = [f"{totals.per_deal(seat):.1f}" for seat in self.seats.sides]
            facing(page, span, 152, "Per deal", means, self.inks, theme.FAINT_PRINT)

    def _draw_part(self, span: Box, y: int, part: Part) -> None:
        room = span.width - 2 * len(str(max(part.points))) - 2
        label = fitting(room, part.label, part.short_label)
        facing(self.page, span, y, label, [part.points[seat] for seat in self.seats.sides], self.inks, theme.PRINT)

    def _draw_total(self, span: Box, y: int) -> None:
        if max(self.totals.score) >= _TOO_WIDE_FOR_LARGE_FIGURES:
            self._draw_part(span, y, Part("Total", "All", self.totals.score))
            return
        rect = span.rect
        left, right = (self.totals.score[seat] for seat in self.seats.sides)
        self.page.figure(rect.x, y - 3, left, self.inks[0], "<")
        self.page.write(rect.middle[0], y, "Total", theme.PRINT, "^")
        self.page.figure(rect.right, y - 3, right, self.inks[1], ">")
