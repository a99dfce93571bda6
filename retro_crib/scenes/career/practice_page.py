"""The page of "Your record" that shows how practice is going."""

from collections.abc import Sequence
from datetime import date
from math import ceil
from statistics import fmean

from retro_crib.c64.geometry import WIDTH, Rect
from retro_crib.practice.progress import TOSSES_LATELY, Progress
from retro_crib.scenes.pieces.day_board import draw_day_board
from retro_crib.scenes.ui import graphs, theme
from retro_crib.scenes.ui.figures import counted
from retro_crib.scenes.ui.page import LINE, Page
from retro_crib.scenes.ui.text import fitting

_GRAPHS = (Rect(8, 64, 148, 64), Rect(164, 64, 148, 64))
_BARS = 16
_BAR_HEIGHT = 28
_TOSSES_IN_A_BAR = 5
_DEALS_LATELY = 10


def draw_practice(progress: Progress, today: date, page: Page) -> None:
    days = f"{counted(len(progress.days), 'day')}, at most {progress.longest_streak} running"
    page.write(16, 24, fitting(28, days, counted(len(progress.days), "day")) if progress.days else "No practice yet")
    draw_day_board(page, 2, 5, progress.days, today)

    rounds = [each.right for each in progress.rounds[-_BARS:]]
    best = f"Best {progress.best_round} a minute" if rounds else "Not tried yet"
    _draw_graph(page, _GRAPHS[0], "Counting", best, [right / max(progress.best_round, 1) for right in rounds])

    share = progress.share_of_good_tosses
    good = "Not tried yet" if share is None else f"{share:.0%} good lately"
    _draw_graph(page, _GRAPHS[1], "Tosses", good, _shares_of_good_tosses(progress))

    for index, (label, value) in enumerate(_lines(progress).items()):
        page.write(16, 132 + LINE * index, label, theme.NOTE)
        page.write(WIDTH - 16, 132 + LINE * index, value, theme.TEXT, ">")


def _shares_of_good_tosses(progress: Progress) -> list[float]:
    """Return the share in each run of tosses. The last run ends with the latest toss."""
    latest = [toss.is_good for toss in progress.tosses[-_BARS * _TOSSES_IN_A_BAR :]]
    ends = range(len(latest), 0, -_TOSSES_IN_A_BAR)
    return [fmean(latest[max(end - _TOSSES_IN_A_BAR, 0) : end]) for end in reversed(ends)]


def _draw_graph(page: Page, well: Rect, title: str, figure: str, heights: Sequence[float]) -> None:
    graphs.well(page, well)
    left = ceil((well.x + 4) / 8) * 8
    page.write(left, well.y + 4, title, theme.HEADING)
    page.write(left, well.y + 16, figure)
    for index, share in enumerate(heights):
        height = max(round(share * _BAR_HEIGHT), 1)
        page.rect(Rect(left + 8 * index, well.bottom - 4 - height, 6, height), theme.VALUE)


def _lines(progress: Progress) -> dict[str, str]:
    lines = dict.fromkeys(("A toss loses", "Today's hand", "Today's deal"), "-")
    if progress.tosses:
        lines["A toss loses"] = f"{fmean(toss.loss for toss in progress.tosses[-TOSSES_LATELY:]):.2f} points lately"
    if progress.hands:
        lines["Today's hand"] = f"{sum(hand.is_good for hand in progress.hands.values())} good of {len(progress.hands)}"
    if progress.deals:
        ahead = fmean(deal.against_expert for deal in list(progress.deals.values())[-_DEALS_LATELY:])
        lines["Today's deal"] = f"{abs(ahead):.1f} {'behind' if ahead < 0 else 'ahead of'} Expert"
    return lines | {"Mistakes mended": str(progress.mended)}
