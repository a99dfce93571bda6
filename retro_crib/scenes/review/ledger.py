"""The panels of the statistics. Each takes half of the screen's width."""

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

LEFT = 0
RIGHT = 20
WIDTH = 18  # This many letters fit a panel.
_TOO_WIDE_FOR_LARGE_FIGURES = 1000
_FRAME = Rect(0, 32, 320, 148)
_WINDOW = Rect(4, 48, 152, 128)  # The left panel's.


class Part(NamedTuple):
    label: str
    short_label: str
    points: Pair


def _extras(totals: Totals) -> list[Part]:
    """Return the parts of the score that no graph shows, leaving out those that gave no points."""
    parts = [Part("Muggins", "Mugs", totals.muggins), Part("Head start", "Start", totals.head_start)]
    return [part for part in parts if any(part.points)]


def _summed(label: str, short_label: str, *pairs: Pair) -> Part:
    first, second = map(sum, zip(*pairs, strict=True))
    return Part(label, short_label, (first, second))


def _bar(figures: Sequence[float], figure: int) -> Bar:
    """A bar of the second figure has the crib on top of it."""
    return Bar(figures[FIRST]) if figure == FIRST else Bar(figures[SECOND] + figures[CRIB], figures[CRIB])


def _by_deal(result: Result, figure: int, sides: tuple[int, int]) -> list[BarPair]:
    """A deal that has just begun is left out until someone scores in it."""
    pairs = []
    for number, deal in enumerate(result.deals, 1):
        if number <= len(result.whole_deals) or any(map(any, deal)):
            left, right = (_bar(deal[seat], figure) for seat in sides)
            pairs.append(BarPair((str(number),), (left, right)))
    return pairs


def _by_game(results: Sequence[Result], figure: int, sides: tuple[int, int]) -> list[BarPair]:
    """Each game has the means of its whole deals. In its name, the tiny letters have _ for a space."""
    pairs = []
    for number, result in enumerate(results, 1):
        if result.whole_deals:
            by_side = ([deal[seat] for deal in result.whole_deals] for seat in sides)
            left, right = (_bar([fmean(each) for each in zip(*deals, strict=True)], figure) for deals in by_side)
            pairs.append(BarPair((f"GAME_{number}", f"G{number}", str(number)), (left, right)))
    return pairs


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
        self._draw_key()
        self._draw_line(60, self.titles[FIRST], ("", ""))
        self._draw_graph(FIRST, Box(self.span.x, 9, WIDTH, 3))
        self._draw_line(100, self.titles[SECOND], ("", ""))
        self._draw_graph(SECOND, Box(self.span.x, 14, WIDTH, 6))

    def draw_summary(self, heading: str) -> None:
        """Draw the two graphs, each under its total, and then the rest of the score."""
        totals = self.totals
        extras = _extras(totals)
        self._draw_window(heading)
        self._draw_key()
        self._draw_part(60, Part(self.titles[FIRST], self.titles[FIRST], totals.first))
        self._draw_graph(FIRST, Box(self.span.x, 9, WIDTH, 3))
        self._draw_part(100, _summed(self.titles[SECOND], self.titles[SECOND], totals.second, totals.cribs))
        self._draw_graph(SECOND, Box(self.span.x, 14, WIDTH, 3 if extras else 5))
        if len(extras) > 1:
            extras = [_summed("The rest", "Rest", *(part.points for part in extras))]
        for part in extras:
            self._draw_part(152, part)
        self._draw_total(164)

    def draw_ledger(self, heading: str) -> None:
        """List every part of the score, with the total and the mean."""
        totals = self.totals
        self._draw_window(heading)
        facing(self.page, self.span, 56, "", [self.seats[seat].name for seat in self.seats.sides], self.inks)
        first, second = self.titles
        parts = [Part(first, first, totals.first), Part(second, second, totals.second)]
        if any(totals.cribs):
            parts[SECOND:] = Part("Hands", "Hand", totals.second), Part("Cribs", "Crib", totals.cribs)
        parts += _extras(totals)
        top, pitch = (72, 16) if len(parts) <= 3 else (68, LINE)
        for index, part in enumerate(parts):
            self._draw_part(top + pitch * index, part)
        if len(parts) <= 4:
            self.page.rule(self.span.rect.x, 120, self.span.rect.width, theme.RULE)
        if max(totals.score) < _TOO_WIDE_FOR_LARGE_FIGURES:
            self._draw_large_total(132)
        else:
            self._draw_total(140)
        deals = counted(totals.whole_deals, "whole deal") if totals.whole_deals else "No whole deal yet"
        self.page.write(self.span.rect.middle[0], 164, deals, theme.NOTE, "^")
        if totals.whole_deals:
            means = [f"{totals.per_deal(seat):.1f}" for seat in self.seats.sides]
            facing(self.page, self.span, 152, "Per deal", means, self.inks, theme.NOTE)

    def _draw_window(self, heading: str) -> None:
        self.page.write(self.span.rect.middle[0], 36, heading, theme.HEADING, "^")
        graphs.well(self.page, _WINDOW.moved(8 * self.column, 0))

    def _draw_graph(self, figure: int, box: Box) -> None:
        """One game is drawn deal by deal, and a match game by game. The latest that fit are shown."""
        results = self.totals.results
        sides = self.seats.sides
        pairs = _by_deal(results[0], figure, sides) if len(results) == 1 else _by_game(results, figure, sides)
        pairs = pairs[-(WIDTH // 2) :]
        if not pairs:
            self.page.write(box.rect.middle[0], box.rect.y + 8, "Nothing yet", theme.DISABLED, "^")
            return
        graphs.paired_bars(self.page, box, pairs, self.inks)
        if figure == SECOND:
            graphs.name_pairs(self.page, box, pairs, "DEAL" if len(results) == 1 else "")

    def _draw_key(self) -> None:
        """Say what the bars measure, and once a crib has scored, which part of a bar it is."""
        rect = self.span.rect
        measure = "POINTS" if self.totals.games == 1 else "AVERAGE"
        caption = lettering.figures("tiny", f"BARS:_{measure}_PER_DEAL")
        self.page.paint(rect.x, 51, caption, theme.NOTE)
        if any(self.totals.cribs):
            self.page.paint(rect.right - 32, 50, graphs.hatching(13, 6), theme.NOTE)
            self.page.paint(rect.right - 16, 51, lettering.figures("tiny", "CRIB"), theme.NOTE)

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
