"""The pages of "Your record". Each draws between the sheet's subheading and its last line."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple
from unicodedata import normalize

from retro_crib.c64.geometry import COLUMNS, WIDTH, Box, Rect
from retro_crib.c64.palette import CYAN, LIGHT_RED
from retro_crib.matches.career import Standing, Sums
from retro_crib.matches.career_summary import RUNS, CareerSummary
from retro_crib.rules.cards import parse_cards
from retro_crib.rules.house_rules import LEVELS
from retro_crib.rules.settings import Settings
from retro_crib.scenes.career.match_pages import draw_matches, draw_matches_of_people, note_on_matches
from retro_crib.scenes.context.opponents import OPPONENTS, Mood
from retro_crib.scenes.pieces import cards, felt, portraits
from retro_crib.scenes.ui import graphs, theme
from retro_crib.scenes.ui.figures import counted, facing
from retro_crib.scenes.ui.page import LINE, Page
from retro_crib.scenes.ui.text import cut, fitting

RATING = "Rating"
_MIDDLE = WIDTH // 2
_INKS = (CYAN, LIGHT_RED)  # The player's comes first.
_PAIRS_ON_A_PAGE = 2
_KEPT_APART = "Games with a hint or the tutor are kept apart, as helped."
_LURCH = 2  # A win by a lurch is worth so many games.
_DOUBLE_LURCH = 3
_LONGEST_BAR = 64  # pixels


class CareerPage(NamedTuple):
    title: str
    draw: Callable[[Page], None]
    note: str = ""  # It stands on the last line, unless there is news.
    between_people: bool = False


def pages_of(summary: CareerSummary) -> list[CareerPage]:
    career = summary.career
    return [
        CareerPage("Games won", partial(_draw_games, summary)),
        *_page_of_matches(summary),
        CareerPage(
            career.best_title, partial(_draw_best_hands, summary), career.best_note if summary.best_hands else ""
        ),
        CareerPage(RATING, partial(_draw_rating, summary)),
        CareerPage("Mean points", partial(_draw_means, summary), career.means_note if summary.sums else ""),
        *_pages_of_pairs(summary),
    ]


def _page_of_matches(summary: CareerSummary) -> list[CareerPage]:
    """Whoever plays only open matches is spared this page."""
    if not summary.matches:
        return []
    return [CareerPage("Matches won", partial(draw_matches, summary), note_on_matches(summary))]


def _pages_of_pairs(summary: CareerSummary) -> list[CareerPage]:
    pages = []
    for first in range(0, len(summary.pairs) or 1, _PAIRS_ON_A_PAGE):
        draw = partial(_draw_pairs, summary.pairs[first : first + _PAIRS_ON_A_PAGE], summary.has_lurches)
        pages.append(CareerPage("Two players", draw, between_people=True))
    if summary.matches_of_people:
        draw = partial(draw_matches_of_people, summary.matches_of_people)
        pages.append(CareerPage("Two players' matches", draw, between_people=True))
    return pages


def _draw_notice(page: Page, headline: str, text: str) -> None:
    for index, level in enumerate(OPPONENTS):
        portraits.draw_opponent(page, 9 + 6 * index, 7, level)
    page.tall(_MIDDLE, 100, headline, theme.HEADING, "^")
    page.prose(Rect(32, 124, WIDTH - 64, 32), text, theme.TEXT, "^")


def _draw_empty(summary: CareerSummary, page: Page, needed: str) -> None:
    """Say why a page is empty. `needed` is what the player must finish to fill it."""
    if not summary.helped and any(each.over for each in summary.kept_apart):
        _draw_notice(page, "Only with help so far", _KEPT_APART)
    elif summary.helped or summary.kept_apart:
        _draw_notice(page, "Nothing yet", _KEPT_APART)
    else:
        _draw_notice(page, "Nothing yet", f"Finish {needed} against one of us, and it will show here.")


def _draw_games(summary: CareerSummary, page: Page) -> None:
    if not summary.finished:
        _draw_empty(summary, page, "a game")
        return
    for index, level in enumerate(OPPONENTS):
        down, across = divmod(index, 2)
        won = summary.by_level_and_winner[level, 0]
        lost = summary.by_level_and_winner[level, 1]
        _draw_opponent(page, 1 + 20 * across, 5 + 7 * down, level, won, lost)
    for index, line in enumerate(_lurches_and_draws(summary)):
        page.write(_MIDDLE, 144 + LINE * index, line, theme.TEXT, "^")


def _mood(won: int, lost: int) -> Mood:
    """Return how an opponent takes the player's record against it."""
    if won == lost:
        return Mood.CALM
    return Mood.SORE if won > lost else Mood.PLEASED


def _draw_opponent(page: Page, column: int, row: int, level: int, won: int, lost: int) -> None:
    x = 8 * (column + portraits.SIZE + 1)
    y = 8 * row
    portraits.draw_opponent(page, column, row, level, _mood(won, lost))
    page.write(x, y, OPPONENTS[level].name, theme.HEADING)
    page.write(x, y + LINE, LEVELS[level - 1].capitalize(), theme.NOTE)
    if won + lost:
        page.write(8 * (column + 18), y, f"{won / (won + lost):.0%}", _INKS[0], ">")
        page.write(x, y + 2 * LINE, fitting(13, f"Won {won} of {won + lost}", f"{won} of {won + lost}"))
    else:
        page.write(x, y + 2 * LINE, "Not played", theme.NOTE)
    graphs.balance(page, Box(column, row + portraits.SIZE, 18), won, lost, _INKS)


def _lurches_and_draws(summary: CareerSummary) -> list[str]:
    games = summary.by_worth_and_winner
    doubles = [games[_DOUBLE_LURCH, seat] for seat in (0, 1)]
    lurches = [games[_LURCH, seat] + doubles[seat] for seat in (0, 1)]
    lines = []
    if summary.has_lurches:
        lines.append(f"By a lurch: won {lurches[0]}, lost {lurches[1]}")
    if any(doubles):
        lines.append(f"Of them, double: won {doubles[0]}, lost {doubles[1]}")
    if games[0, None]:
        lines.append(f"And {games[0, None]} drawn")
    return lines


def _draw_best_hands(summary: CareerSummary, page: Page) -> None:
    if not summary.best_hands:
        _draw_empty(summary, page, "a deal")
        return
    best, *others = summary.best_hands
    ink = felt.cloth(Settings()).ink
    felt.table(page, Box(1, 6, COLUMNS - 2, 7), Settings())
    graphs.well(page, Rect(28, 52, 56, 20))
    page.figure(56, 56, best.hand.points, theme.HEADING, "^")
    page.write(56, 76, best.hand.note, ink, "^")
    page.write(56, 88, best.date, ink, "^")
    cards.row(page, cards.LARGE, 7, parse_cards(best.hand.cards), 26)
    if others:
        graphs.well(page, Rect(4, 112, WIDTH - 8, 54))
    for index, (hand, date) in enumerate(others):
        y = 116 + LINE * index
        page.write(32, y, str(hand.points), theme.HEADING, ">")
        page.write(40, y, hand.note, theme.NOTE)
        cards.spelled(page, 104, y, parse_cards(hand.cards))
        page.write(WIDTH - 8, y, date, theme.NOTE, ">")


def _draw_rating(summary: CareerSummary, page: Page) -> None:
    if not summary.has_coach:
        _draw_notice(page, "No rating", "This game has no coach to judge its moves.")
        return
    if not summary.finished:
        _draw_empty(summary, page, "a game")
        return
    latest = summary.latest_rating()
    if latest:
        rating, word = latest
        graphs.well(page, Rect(8, 40, 56, 24))
        page.figure(36, 45, rating, _INKS[0], "^")
        page.write(72, 40, f"Lately: {word}", theme.HEADING)
        page.write(72, 52, "100 is Expert's play.", theme.NOTE)
    graphs.well(page, Rect(8, 68, WIDTH - 16, 98))
    graphs.marks(page, Box(6, 10, RUNS, 8), summary.run_ratings(), _INKS[0])
    first = summary.finished[0].date
    last = summary.finished[-1].date
    page.write(48, 152, first if first == last else f"{first} to {last}", theme.NOTE)


class _Means(NamedTuple):
    part: str
    own: float | None
    other: float | None


def _means_as(role: str, summary: CareerSummary) -> list[_Means]:
    experts = summary.career.experts_means
    means = []
    for part in summary.career.parts:
        name = f"{role} {part}"
        if name in (experts or summary.sums):
            sums = summary.sums.get(name, Sums())
            means.append(_Means(part, sums.own_mean, experts[name] if experts else sums.other_mean))
    return means


def _draw_means(summary: CareerSummary, page: Page) -> None:
    if not summary.sums:
        _draw_empty(summary, page, "a deal")
        return
    by_role = {role: _means_as(role, summary) for role in ("dealer", "pone")}
    highest = max(max(each.own or 0, each.other or 0, 1) for means in by_role.values() for each in means)
    names = ("You", "Experts" if summary.career.experts_means else "Opponents")
    for top, (role, means) in zip((40, 104), by_role.items(), strict=True):
        graphs.well(page, Rect(8, top, WIDTH - 16, 20 + LINE * len(means)))
        facing(page, Box(2, 0, COLUMNS - 4), top + 4, f"As {role}", names, _INKS, theme.HEADING)
        for index, each in enumerate(means):
            _draw_mean(page, top + 20 + LINE * index, each, highest)
    deals = summary.whole_deals("dealer") + summary.whole_deals("pone")
    page.write(_MIDDLE, 156, f"The average of {counted(deals, 'whole deal')}.", theme.TEXT, "^")


def _draw_mean(page: Page, y: int, means: _Means, highest: float) -> None:
    """Write two means beside their label, with a bar that grows outwards from each."""
    figures = ["-" if mean is None else f"{mean:.1f}" for mean in (means.own, means.other)]
    facing(page, Box(11, 0, 18), y, means.part.capitalize(), figures, _INKS)
    own = round(_LONGEST_BAR * (means.own or 0) / highest)
    other = round(_LONGEST_BAR * (means.other or 0) / highest)
    page.rect(Rect(80 - own, y, own, 7), _INKS[0])
    page.rect(Rect(240, y, other, 7), _INKS[1])


def _draw_pairs(pairs: Sequence[Standing], has_lurches: bool, page: Page) -> None:
    if not pairs:
        page.tall(_MIDDLE, 72, "Nothing yet", theme.HEADING, "^")
        text = "When two people play each other, their standing will show here."
        page.prose(Rect(32, 100, WIDTH - 64, 32), text, theme.TEXT, "^")
        return
    span = Box(2, 0, COLUMNS - 4)
    for index, pair in enumerate(pairs):
        row = 5 + 8 * index
        y = 8 * row
        graphs.well(page, Rect(8, y, WIDTH - 16, 60))
        names = [cut(normalize("NFC", name) or f"Player {side}", 17) for side, name in enumerate(pair.names, 1)]
        facing(page, span, y + 4, "", names, _INKS)
        page.figure(span.rect.x, y + 17, pair.won[0], _INKS[0], "<")
        page.write(_MIDDLE, y + 20, "Games won", theme.TEXT, "^")
        page.figure(span.rect.right, y + 17, pair.won[1], _INKS[1], ">")
        graphs.balance(page, span._replace(y=row + 4), *pair.won, _INKS)
        if has_lurches:
            facing(page, span, y + 48, "By a lurch", pair.lurches, _INKS, theme.NOTE)
