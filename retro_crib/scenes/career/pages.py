"""The pages of "Your record"."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple
from unicodedata import normalize

from retro_crib.c64 import art
from retro_crib.c64.geometry import COLUMNS, Box
from retro_crib.c64.palette import BLACK, BLUE, DARK_GREY, GREEN, GREY, LIGHT_GREY, PURPLE, RED
from retro_crib.matches.career import Standing, Sums
from retro_crib.matches.career_summary import RUNS, CareerSummary
from retro_crib.rules.cards import parse_cards
from retro_crib.rules.house_rules import LEVELS
from retro_crib.scenes.pieces import old_cards as cards
from retro_crib.scenes.ui.graphs import bars
from retro_crib.scenes.ui.page import Page
from retro_crib.scenes.ui.text import cut, wrapped

RATING = "Rating"
_LEFT = 2
_WIDTH = COLUMNS - 4
_NARROW_COLUMN = 7
_WIDE_COLUMN = 9
_PAIRS_ON_A_PAGE = 3
_THICK_BAR = 0x0000_FFFF_FFFF_FF00
_OWN_OTHER_PLAIN = (BLUE, RED, BLACK)
_KEPT_APART = "Games with a hint or the tutor are kept apart, as helped."
_LURCH = 2  # A win by a lurch is worth so many games.
_DOUBLE_LURCH = 3


class CareerPage(NamedTuple):
    title: str
    draw: Callable[[Page], None]
    between_people: bool = False


def pages_of(summary: CareerSummary) -> list[CareerPage]:
    return [
        CareerPage("Games won", partial(_draw_games, summary)),
        CareerPage(summary.career.best_title, partial(_draw_best_hands, summary)),
        CareerPage(RATING, partial(_draw_rating, summary)),
        CareerPage("Mean points", partial(_draw_means, summary)),
        *_pages_of_pairs(summary),
    ]


def _pages_of_pairs(summary: CareerSummary) -> list[CareerPage]:
    pages = []
    for first in range(0, len(summary.pairs) or 1, _PAIRS_ON_A_PAGE):
        draw = partial(_draw_pairs, summary.pairs[first : first + _PAIRS_ON_A_PAGE], summary.has_lurches)
        pages.append(CareerPage("Two players", draw, between_people=True))
    return pages


def _draw_notice(page: Page, headline: str, text: str) -> None:
    page.old_picture(18, 5, "cup", LIGHT_GREY)
    page.old_centre(11, headline, BLACK)
    for y, line in enumerate(wrapped(text, 30), 13):
        page.old_centre(y, line, DARK_GREY)


def _draw_empty(summary: CareerSummary, page: Page, needed: str) -> None:
    """Say why a page is empty. `needed` is what the player must finish to fill it."""
    if not summary.helped and any(each.over for each in summary.kept_apart):
        _draw_notice(page, "Only with help so far", _KEPT_APART)
    elif summary.helped or summary.kept_apart:
        _draw_notice(page, "Nothing yet", _KEPT_APART)
    else:
        _draw_notice(page, "Nothing yet", f"Finish {needed} against the C64, and it will show here.")


def _draw_row(
    page: Page, y: int, title: str, figures: Sequence[object], colours: Sequence[int], width: int = _NARROW_COLUMN
) -> None:
    """Write a title at the left, and figures in columns at the right."""
    page.old_write(_LEFT, y, title, BLACK)
    x = _LEFT + _WIDTH - width * len(figures)
    for figure, colour in zip(figures, colours, strict=True):
        page.old_write(x, y, str(figure).rjust(width), colour)
        x += width


def _draw_headings(page: Page, y: int, headings: Sequence[str], width: int = _NARROW_COLUMN) -> None:
    _draw_row(page, y, "", headings, [DARK_GREY] * len(headings), width)


def _draw_balance(page: Page, y: int, won: int, lost: int) -> None:
    """Draw a thick bar for the games won, on a thin line for those lost. Even one game of either kind shows."""
    page.old_fill(Box(_LEFT, y, _WIDTH), RED if lost else LIGHT_GREY, art.glyph("─"))
    if won:
        longest = _WIDTH - 1 if lost else _WIDTH
        cells = round(_WIDTH * won / (won + lost))
        page.old_fill(Box(_LEFT, y, min(max(cells, 1), longest)), BLUE, _THICK_BAR)


def _draw_games(summary: CareerSummary, page: Page) -> None:
    if not summary.finished:
        _draw_empty(summary, page, "a game")
        return
    _draw_headings(page, 3, ("Won", "Lost", "Share"))
    page.old_write(_LEFT, 3, "Against", DARK_GREY)
    for level, name in enumerate(LEVELS, 1):
        y = 2 + 3 * level
        won = summary.by_level_and_winner[level, 0]
        lost = summary.by_level_and_winner[level, 1]
        if won + lost:
            _draw_row(page, y, name.capitalize(), (won, lost, f"{won / (won + lost):.0%}"), _OWN_OTHER_PLAIN)
        else:
            _draw_row(page, y, name.capitalize(), (0, 0, "-"), (GREY, GREY, GREY))
        _draw_balance(page, y + 1, won, lost)
    _draw_lurches_and_draws(summary, page)


def _draw_lurches_and_draws(summary: CareerSummary, page: Page) -> None:
    games = summary.by_worth_and_winner
    doubles = [games[_DOUBLE_LURCH, seat] for seat in (0, 1)]
    lurches = [games[_LURCH, seat] + doubles[seat] for seat in (0, 1)]
    drawn = games[0, None]
    if summary.has_lurches:
        _draw_row(page, 17, "By a lurch", (*lurches, ""), _OWN_OTHER_PLAIN)
    if any(doubles):
        _draw_row(page, 18, "Of them, double", (*doubles, ""), _OWN_OTHER_PLAIN)
    if drawn:
        page.old_write(_LEFT, 17, f"And {drawn} drawn", DARK_GREY)


def _draw_best_hands(summary: CareerSummary, page: Page) -> None:
    if not summary.best_hands:
        _draw_empty(summary, page, "a deal")
        return
    best, *others = summary.best_hands
    page.old_fill(Box(0, 2, COLUMNS, 8), GREEN)
    page.old_figure(Box(2, 4, 8, 2), best.hand.points, GREEN, align="^")
    page.old_label(2, 6, best.hand.note, GREEN, 8, "^")
    cards.row(page, 3, parse_cards(best.hand.cards), 4, 46)
    page.old_label(10, 8, summary.career.best_caption.format(date=best.date), GREEN, 27, "^")
    for index, (hand, date) in enumerate(others):
        y = 11 + 2 * index
        page.old_write(1, y, f"{hand.points:3}", BLUE)
        page.old_write(5, y, hand.note, DARK_GREY)
        cards.spelled(page, 12, y, parse_cards(hand.cards))
        page.old_write(28, y, date, DARK_GREY)


def _draw_rating(summary: CareerSummary, page: Page) -> None:
    if not summary.has_coach:
        _draw_notice(page, "No rating", "This game has no coach to judge its moves.")
        return
    if not summary.finished:
        _draw_empty(summary, page, "a game")
        return
    if latest := summary.latest_rating():
        rating, word = latest
        page.old_figure(Box(_LEFT, 3, 5, 2), rating, BLUE, reverse=False)
        page.old_write(8, 3, f"Lately: {word}", BLACK)
        page.old_write(8, 4, "100 is Expert's play.", DARK_GREY)
    columns_each = min(RUNS // len(summary.runs), 4)
    heights: list[float] = []
    for rating in summary.run_ratings():
        if columns_each == 1:
            heights.append(rating / 100)
        else:  # A run's last column is the gap before the next.
            heights += [rating / 100] * (columns_each - 1) + [0]
    bars(page, Box(6, 7, RUNS, 9), heights, BLUE, gap=columns_each == 1)
    for y, text in ((7, "100"), (11, " 50"), (15, "  0")):
        page.old_write(_LEFT, y, text, DARK_GREY)
    page.old_write(6, 17, _date_range(summary.finished[0].date, summary.finished[-1].date, len(heights)), DARK_GREY)


def _date_range(first: str, last: str, width: int) -> str:
    if first == last:
        return first
    gap = max(width - len(first) - len(last), 4)
    return f"{first}{'to':^{gap}}{last}"


def _draw_means(summary: CareerSummary, page: Page) -> None:
    if not summary.sums:
        _draw_empty(summary, page, "a deal")
        return
    _draw_means_as("dealer", summary, page, 3)
    _draw_means_as("pone", summary, page, 10)
    deals = summary.whole_deals("dealer") + summary.whole_deals("pone")
    page.old_write(_LEFT, 16, f"Whole deals: {deals:,}", DARK_GREY)
    page.old_write(_LEFT, 17, summary.career.means_note, DARK_GREY)


def _draw_means_as(role: str, summary: CareerSummary, page: Page, top: int) -> None:
    experts = summary.career.experts_means
    _draw_headings(page, top, ("You", "Experts" if experts else "C64", "Ahead"), _WIDE_COLUMN)
    page.old_write(_LEFT, top, f"As {role}", PURPLE)
    page.old_rule(_LEFT, top + 1, _WIDTH)
    parts = [part for part in summary.career.parts if f"{role} {part}" in (experts or summary.sums)]
    for y, part in enumerate(parts, top + 2):
        name = f"{role} {part}"
        sums = summary.sums.get(name, Sums())
        figures = _compared(sums.own_mean, experts[name] if experts else sums.other_mean)
        _draw_row(page, y, part.capitalize(), figures, _OWN_OTHER_PLAIN, _WIDE_COLUMN)


def _compared(own: float | None, other: float | None) -> list[str]:
    """Spell two means, and the difference between them as they are shown."""
    means = ["-" if mean is None else f"{mean:.1f}" for mean in (own, other)]
    if own is None or other is None:
        return [*means, ""]
    return [*means, f"{round(own, 1) - round(other, 1):+.1f}"]


def _draw_pairs(pairs: Sequence[Standing], has_lurches: bool, page: Page) -> None:
    if not pairs:
        _draw_notice(page, "Nothing yet", "When two people play each other, their standing will show here.")
        return
    headings = ["Won", "Lurches"] if has_lurches else ["Won"]
    _draw_headings(page, 3, headings, _WIDE_COLUMN)
    longest_name = _WIDTH - _WIDE_COLUMN * len(headings) + 3  # No figure fills its column.
    for index, pair in enumerate(pairs):
        top = 5 + 5 * index
        for side, colour in enumerate((BLUE, RED)):
            y = top + 2 * side
            figures = [pair.won[side], pair.lurches[side]] if has_lurches else [pair.won[side]]
            _draw_row(page, y, "", figures, [colour] * len(figures), _WIDE_COLUMN)
            name = normalize("NFC", pair.names[side]) or f"Player {side + 1}"
            page.old_write(_LEFT, y, cut(name, longest_name), colour)
        _draw_balance(page, top + 1, *pair.won)
