"""The pages of the record."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple
from unicodedata import normalize

from retro_crib.c64 import art
from retro_crib.c64.palette import BLACK, BLUE, DARK_GREY, GREEN, GREY, LIGHT_GREY, PURPLE, RED
from retro_crib.c64.screen import COLUMNS, Box
from retro_crib.matches.career import Standing
from retro_crib.rules.cards import parse_cards
from retro_crib.rules.house_rules import LEVELS
from retro_crib.scenes.career.book import RUNS, Book
from retro_crib.scenes.pieces import cards
from retro_crib.scenes.ui.graphs import bars
from retro_crib.scenes.ui.page import Page, cut, wrapped

_LEFT, _WIDTH = 2, COLUMNS - 4
_PAIRS = 3  # on a page
_THICK = 0x0000_FFFF_FFFF_FF00
_PARTS = ("pegging", "hand", "lines", "crib")
_EXPERTS = {  # Chambers's published means
    "classic": {"dealer pegging": 3.5, "dealer hand": 8.0, "dealer crib": 4.7, "pone pegging": 2.0, "pone hand": 8.1}
}
_FEATS = {"grid": "Best deals"}


class Leaf(NamedTuple):
    title: str
    draw: Callable[[Page], None]
    people: bool = False  # whether it is of games between two people


def leaves(book: Book) -> list[Leaf]:
    def leaf(title: str, draw: Callable[[Book, Page], None], filled: object, what: str) -> Leaf:
        why = f"Finish {what} against the C64, and it will show here."
        if book.helped or book.apart:
            why = "Games with a hint or the tutor are kept apart, as helped."
        return Leaf(title, partial(draw, book) if filled else partial(_empty, why))

    firsts = range(0, len(book.pairs), _PAIRS)
    pairs = [partial(_pairs, book.pairs[first : first + _PAIRS], book.lurches) for first in firsts]
    no_pairs = partial(_empty, "When two people play each other, their standing will show here.")
    return [
        leaf("Games won", _games, book.finished, "a game"),
        leaf(_FEATS.get(book.game, "Best hands"), _best, book.feats, "a deal"),
        leaf("Rating", _rating, book.finished, "a game"),
        leaf("Mean points", _means, book.sums, "a deal"),
        *(Leaf("Two players", draw, True) for draw in pairs or [no_pairs]),
    ]


def _empty(text: str, page: Page) -> None:
    page.picture(18, 5, "cup", LIGHT_GREY)
    page.centre(11, "Nothing yet", BLACK)
    for y, line in enumerate(wrapped(text, 30), 13):
        page.centre(y, line, DARK_GREY)


def _row(page: Page, y: int, title: str, figures: Sequence[object], colours: Sequence[int], wide: int = 7) -> None:
    page.write(_LEFT, y, title, BLACK)
    for index, (figure, colour) in enumerate(zip(figures, colours, strict=True)):
        page.write(_LEFT + _WIDTH - wide * (len(figures) - index), y, f"{figure:>{wide}}", colour)


def _balance(page: Page, y: int, won: int, lost: int) -> None:
    """A thick bar for the games won, on a thin line for those lost."""
    page.fill(Box(_LEFT, y, _WIDTH), RED if lost else LIGHT_GREY, art.glyph("─"))
    if won:
        cells = min(max(round(_WIDTH * won / (won + lost)), 1), _WIDTH - bool(lost))
        page.fill(Box(_LEFT, y, cells), BLUE, _THICK)


def _games(book: Book, page: Page) -> None:
    _row(page, 3, "", ("Won", "Lost", "Share"), (DARK_GREY,) * 3)
    page.write(_LEFT, 3, "Against", DARK_GREY)
    for level, name in enumerate(LEVELS, 1):
        y, won, lost = 2 + 3 * level, book.results[level, 0], book.results[level, 1]
        share = f"{won / (won + lost):.0%}" if won + lost else "-"
        _row(page, y, name.capitalize(), (won, lost, share), (BLUE, RED, BLACK) if won + lost else (GREY,) * 3)
        _balance(page, y + 1, won, lost)
    worths = book.worths
    if book.lurches:
        _row(page, 17, "By a lurch", (*(worths[2, seat] + worths[3, seat] for seat in (0, 1)), ""), (BLUE, RED, BLACK))
    if worths[3, 0] or worths[3, 1]:
        _row(page, 18, "Of them, double", (worths[3, 0], worths[3, 1], ""), (BLUE, RED, BLACK))
    if drawn := worths[0, None]:
        page.write(_LEFT, 17, f"And {drawn} drawn", DARK_GREY)


def _best(book: Book, page: Page) -> None:
    (feat, date), *rest = book.feats
    page.fill(Box(0, 2, COLUMNS, 8), GREEN)
    page.figure(Box(2, 4, 8, 2), feat.points, GREEN, align="^")
    page.label(2, 6, feat.note, GREEN, 8, "^")
    cards.row(page, 3, parse_cards(feat.cards), 4, 46)
    page.label(10, 8, f"Its best row, {date}" if book.game in _FEATS else date, GREEN, 27, "^")
    for index, (feat, date) in enumerate(rest):
        y = 11 + 2 * index
        page.write(1, y, f"{feat.points:3}", BLUE)
        page.write(5, y, feat.note, DARK_GREY)
        cards.spelled(page, 12, y, parse_cards(feat.cards))
        page.write(28, y, date, DARK_GREY)


def _rating(book: Book, page: Page) -> None:
    if lately := book.lately():
        page.figure(Box(_LEFT, 3, 5, 2), lately[0], BLUE, reverse=False)
        page.write(8, 3, f"Lately: {lately[1]}", BLACK)
        page.write(8, 4, "100 is Expert's play.", DARK_GREY)
    wide = min(RUNS // len(book.runs), 4)
    shares = [mark / 100 if step < max(wide - 1, 1) else 0 for mark in book.marks() for step in range(wide)]
    bars(page, Box(6, 7, RUNS, 9), shares, BLUE, gap=wide == 1)
    for y, text in ((7, "100"), (11, " 50"), (15, "  0")):
        page.write(_LEFT, y, text, DARK_GREY)
    first, last = book.finished[0].date, book.finished[-1].date
    page.write(6, 17, first if first == last else f"{first}{'to':^{max(len(shares) - 20, 4)}}{last}", DARK_GREY)


def _means(book: Book, page: Page) -> None:
    experts, y = _EXPERTS.get(book.game), 3
    for role in ("dealer", "pone"):
        _row(page, y, "", ("You", "Experts" if experts else "C64", "Ahead"), (DARK_GREY,) * 3, 9)
        page.write(_LEFT, y, f"As {role}", PURPLE)
        page.rule(_LEFT, y + 1, _WIDTH)
        names = [name for part in _PARTS if (name := f"{role} {part}") in (experts or book.sums)]
        for row, name in enumerate(names, y + 2):
            own, other = book.mean(name, 0), experts[name] if experts else book.mean(name, 1)
            ahead = "" if own is None or other is None else f"{round(own, 1) - round(other, 1):+.1f}"
            figures = ["-" if mean is None else f"{mean:.1f}" for mean in (own, other)]
            _row(page, row, name.split()[1].capitalize(), (*figures, ahead), (BLUE, RED, BLACK), 9)
        y += 7
    page.write(_LEFT, 16, f"Whole deals: {book.deals('dealer') + book.deals('pone'):,}", DARK_GREY)
    page.write(
        _LEFT, 17, "The experts' means are Chambers's." if experts else "The die's doubling is left out.", DARK_GREY
    )


def _pairs(pairs: Sequence[Standing], lurches: bool, page: Page) -> None:
    columns = 1 + lurches
    _row(page, 3, "", ("Won", "Lurches")[:columns], (DARK_GREY,) * columns, 9)
    for index, pair in enumerate(pairs):
        y = 5 + 5 * index
        for side, colour in enumerate((BLUE, RED)):
            name = cut(normalize("NFC", pair.names[side]) or f"Player {side + 1}", _WIDTH - 9 * columns + 3)
            _row(page, y + 2 * side, "", (pair.won[side], pair.lurches[side])[:columns], (colour,) * columns, 9)
            page.write(_LEFT, y + 2 * side, name, colour)
        _balance(page, y + 1, *pair.won)
