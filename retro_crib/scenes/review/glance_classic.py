"""A deal of classic at a glance: the hands and the crib, the play card by card, and the toss beside the best."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple

from retro_crib.c64.geometry import WIDTH, Rect
from retro_crib.players import coach
from retro_crib.players.wording import ONE_LINE, as_sentence, choose_wording
from retro_crib.rules.cards import Card, Cards, without
from retro_crib.rules.counting import pips
from retro_crib.rules.deal import Deal
from retro_crib.rules.table_views import ClassicTableView
from retro_crib.rules.views import TOSSES, ClassicView
from retro_crib.scenes.context.seats import Seat, Seats
from retro_crib.scenes.pieces import cards
from retro_crib.scenes.review.glance_page import Looker
from retro_crib.scenes.ui import theme
from retro_crib.scenes.ui.page import LINE, Page
from retro_crib.scenes.ui.text import fitting

if TYPE_CHECKING:
    from retro_crib.players.classic.toss_lines import TossLine

_HELD = 4
_HANDS_ROW = 3
_NAMES_Y = 52
_HAND_COLUMNS = (1, 13, 25)
_STARTER_COLUMN = 37
_TOSS_PANEL = Rect(0, 128, WIDTH, 52)
_PLAY_ROWS = (10, 9)  # the viewer's cards, and the other seat's
_FIRST_PLAY_COLUMN = 15
_COUNT_Y = 104
_TOSS_Y = 132


class Hand(NamedTuple):
    seat: int
    is_crib: bool
    cards: tuple[Card | None, ...]  # None is a card that was never shown.
    points: int | None  # It is None if the game ended before the count.


class Played(NamedTuple):
    seat: int
    card: Card
    reaches: int  # the count
    points: int  # with any go or last card


class TossVerdict(NamedTuple):
    made: "TossLine"
    best: "TossLine"
    words: str


def _plays(view: ClassicTableView) -> list[Played]:
    points: dict[Card, int] = {}
    for event in view.events:
        if event.kind in ("play", "go"):
            points[event.cards[-1]] = points.get(event.cards[-1], 0) + event.points
    return [
        Played(seat, card, pips(laid for _, laid in pile[: index + 1]), points.get(card, 0))
        for pile in view.piles
        for index, (seat, card) in enumerate(pile)
    ]


def _hands(view: ClassicTableView, looker: Looker) -> Iterator[Hand]:
    """Yield the hands in the order of the show. A game that has ended early leaves some cards unseen."""
    for seat, kind in ((view.pone, "hand"), (view.dealer, "hand"), (view.dealer, "crib")):
        count = next((event for event in view.events if event.kind == kind and event.seat == seat), None)
        if count and count.cards:
            known = count.cards[:_HELD]
        elif kind == "crib":
            known = () if looker.is_watched else view.tossed
        else:
            known = tuple(card for pile in view.piles for who, card in pile if who == seat)
            known += view.hand if seat == looker.seat and not looker.is_watched else ()
        unseen = (None,) * (_HELD - len(known))
        yield Hand(seat, kind == "crib", (*sorted(known), *unseen), count.points if count else None)


def _before_toss(view: ClassicTableView) -> ClassicView:
    while view.before:
        assert isinstance(view.before, ClassicTableView)
        view = view.before
    assert isinstance(view.own, ClassicView)
    return view.own


def judge_toss(view: ClassicView, tossed: Cards) -> TossVerdict:
    from retro_crib.players.classic.toss_lines import toss_lines  # numpy would slow the launch.

    lines = toss_lines(view)
    best = lines[0]
    made = next(line for line in lines if not without(line.cards, tossed))
    loss = made.option.loss
    grade = coach.grade(view, loss)
    graded = "Doubtful" if grade == "doubtful" else f"A {grade}"
    if made is best:
        words = "That was the best toss."
    elif not grade:
        words = "That was close to the best."
    elif (best.total - made.total) / 10 == round(loss, 1):
        words = f"{graded}: it gave up {loss:.1f} points."
    elif made.option.converted:
        wordings = coach.wordings(view, made.option.move)
        with_grade = tuple(f"{graded}: {wording}" for wording in wordings)
        words = as_sentence(choose_wording((*with_grade, *wordings), room=ONE_LINE))
    else:
        words = f"{graded}: at this score it cost {loss:.1f}."
    return TossVerdict(made, best, words)


@dataclass(frozen=True)
class ClassicGlance:
    """It holds one seat's view of the deal, and so cannot show what that seat never saw."""

    view: ClassicTableView
    looker: Looker
    toss: TossVerdict | None = None

    @property
    def may_show_toss(self) -> bool:
        """At a shared screen, a toss is secret unless the crib was turned up."""
        was_shown = any(event.kind == "crib" and event.cards for event in self.view.events)
        return len(self.view.tossed) == TOSSES and (was_shown or not self.looker.is_watched)

    def judged(self) -> "ClassicGlance":
        if not self.may_show_toss:
            return self
        return replace(self, toss=judge_toss(_before_toss(self.view), self.view.tossed))

    def draw(self, page: Page, seats: Seats, if_unjudged: str) -> None:
        for column, hand in zip(_HAND_COLUMNS, _hands(self.view, self.looker), strict=True):
            _draw_hand(page, seats, column, hand)
        self._draw_starter(page, seats)
        self._draw_play(page, seats)
        page.rect(_TOSS_PANEL, theme.PANEL, 4)
        if self.toss:
            _draw_toss(page, seats[self.looker.seat], self.toss)
        else:
            words = if_unjudged if self.may_show_toss else "The crib was never turned up."
            page.write(WIDTH // 2, _TOSS_Y + LINE + LINE // 3, words, theme.NOTE, "^")

    def _draw_starter(self, page: Page, seats: Seats) -> None:
        has_heels = any(event.kind == "heels" for event in self.view.events)
        if has_heels:
            page.write(WIDTH - 8, _NAMES_Y, "+2", seats[self.view.dealer].ink, ">")
        else:
            page.write(WIDTH - 8, _NAMES_Y, "Cut", theme.NOTE, ">")
        cards.card(page, cards.SMALL, cards.Laid(self.view.cut, _STARTER_COLUMN, _HANDS_ROW))

    def _draw_play(self, page: Page, seats: Seats) -> None:
        """Each card lies nearer to whoever laid it, as on the table."""
        plays = _plays(self.view)
        for seat, y in zip(seats.order, (88, 72), strict=True):
            page.write(8, y, seats[seat].name, seats[seat].ink)
            pegged = sum(play.points for play in plays if play.seat == seat)
            page.write(104, y, f"+{pegged}", seats[seat].ink, ">")
        page.write(8, _COUNT_Y, "Count", theme.NOTE)
        page.write(8, _COUNT_Y + LINE, "Pegged", theme.NOTE)
        laid = []
        for index, play in enumerate(plays):
            column = _FIRST_PLAY_COLUMN + 3 * index
            laid.append(cards.Laid(play.card, column, _PLAY_ROWS[seats.order.index(play.seat)]))
            right = 8 * (column + cards.TINY.columns)
            page.write(right, _COUNT_Y, str(play.reaches), theme.TEXT, ">")
            if play.points:
                points = fitting(2, f"+{play.points}", str(play.points))
                page.write(right, _COUNT_Y + LINE, points, seats[play.seat].ink, ">")
            if index and play.reaches == play.card.pips:
                page.rect(Rect(8 * column - 5, _COUNT_Y, 2, LINE + 8), theme.RULE)
        cards.fan(page, cards.TINY, laid)


def page_for(deal: Deal, looker: Looker) -> ClassicGlance:
    view = deal.table_view(looker.seat)
    assert isinstance(view, ClassicTableView)
    return ClassicGlance(view, looker)


def _draw_hand(page: Page, seats: Seats, column: int, hand: Hand) -> None:
    who = seats[hand.seat]
    short = "Their crib" if hand.seat == seats.other and not seats.share_screen else "Crib"
    label = fitting(10, f"{who.whose} crib", short) if hand.is_crib else who.name
    page.write(8 * column, _NAMES_Y, label, who.ink)
    laid = [cards.Laid(card, column + 2 * index, _HANDS_ROW) for index, card in enumerate(hand.cards)]
    cards.fan(page, cards.SMALL, laid)
    page.tall(8 * (column + 9), 8 * _HANDS_ROW + 4, "-" if hand.points is None else str(hand.points), who.ink)


def _draw_toss(page: Page, who: Seat, verdict: TossVerdict) -> None:
    page.write(8, _TOSS_Y, fitting(11, f"{who.whose} toss", who.name), theme.HEADING)
    page.write(WIDTH - 8, _TOSS_Y, "Hand Crib  Peg   Sum  Wins", theme.HEADING, ">")
    for number, (label, line) in enumerate((("Made", verdict.made), ("Best", verdict.best)), 1):
        y = _TOSS_Y + LINE * number
        page.write(8, y, label, theme.NOTE)
        cards.spelled(page, 56, y, sorted(line.cards))
        parts = f"{line.hand / 10:4.1f}{line.crib / 10:5.1f}{line.pegging / 10:+5.1f}"
        figures = f"{parts}{line.total / 10:6.1f}{line.option.win_text():>6}"
        page.write(WIDTH - 8, y, figures, theme.TEXT, ">")
    page.write(8, _TOSS_Y + 3 * LINE, verdict.words, theme.VALUE)
