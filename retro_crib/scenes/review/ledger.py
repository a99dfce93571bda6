"""What is printed on the paper of the statistics: the graphs, and the lists of each total's parts."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from retro_crib.c64.geometry import Box
from retro_crib.matches.totals import Pair, Totals
from retro_crib.rules.match import CRIB, FIRST, SECOND, Result
from retro_crib.scenes.context.seats import Seats
from retro_crib.scenes.ui import graphs, theme
from retro_crib.scenes.ui.figures import counted, facing
from retro_crib.scenes.ui.graphs import Bar, BarPair
from retro_crib.scenes.ui.page import LINE, Page
from retro_crib.scenes.ui.text import fitting

_GRAPHS = Box(2, 8, 36, 12)  # Both graphs, and the two rows between them for the second one's heading.
_MOST_PAIRS = _GRAPHS.width // 4
_LOW_ROWS = 4  # The graph of the smaller figure is this high.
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

    def draw_graphs(self) -> None:
        """Draw a graph of each figure under its totals. The figure with more points has the higher graph."""
        totals = self.totals
        second = totals.second[0] + totals.cribs[0], totals.second[1] + totals.cribs[1]
        high_rows = _GRAPHS.height - _LOW_ROWS - 2
        first_rows = high_rows if sum(totals.first) > 2 * sum(second) else _LOW_ROWS
        upper = _GRAPHS._replace(height=first_rows)
        lower = _GRAPHS._replace(y=upper.bottom + 2, height=_GRAPHS.bottom - upper.bottom - 2)
        self._draw_graph(FIRST, upper, totals.first)
        self._draw_graph(SECOND, lower, second)

    def _draw_graph(self, figure: int, box: Box, points: Pair) -> None:
        """One game is drawn deal by deal, and a match game by game. The latest that fit are shown."""
        self._draw_heading(box.rect.y - 8, figure, points)
        results = self.totals.results
        sides = self.seats.sides
        pairs = _by_deal(results[0], figure, sides) if len(results) == 1 else _by_game(results, figure, sides)
        pairs = pairs[-_MOST_PAIRS:]
        if not pairs:
            self.page.write(box.rect.middle[0], box.rect.middle[1] - 4, "Nothing yet", theme.FAINT_PRINT, "^")
            return
        graphs.paired_bars(self.page, box, pairs, self.inks)
        if figure == SECOND:
            graphs.name_pairs(self.page, box, pairs, "Deal" if len(results) == 1 else "Game")

    def _draw_heading(self, y: int, figure: int, points: Pair) -> None:
        """The totals stand beside the title, each after its side's name, and so are the key to the colours."""
        rect = _GRAPHS.rect
        title = self.titles[figure].upper()
        self.page.write(rect.x, y, title, theme.PRINT)
        right = rect.right
        for seat in reversed(self.seats.sides):
            text = f"{self.seats[seat].name} {points[seat]}"
            self.page.write(right, y, text, self.seats[seat].colour, ">")
            right -= 8 * (len(text) + 2)
        left = rect.x + 8 * (len(title) + 1)
        self._draw_key(left, y, (right + 8 - left) // 8, figure)

    def _draw_key(self, x: int, y: int, letters: int, figure: int) -> None:
        """As room allows, say what the bars measure, and once a crib has scored, which part of a bar it is."""
        if figure == FIRST:
            forms = ("by deal",) if self.totals.games == 1 else ("mean by game", "game means", "means")
            self.page.write(x, y, fitting(letters, *forms, ""), theme.FAINT_PRINT)
        elif any(self.totals.cribs) and letters >= len("# crib"):
            self.page.paint(x, y, graphs.hatching(12, 8), theme.FAINT_PRINT)
            self.page.write(x + 16, y, "crib", theme.FAINT_PRINT)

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
