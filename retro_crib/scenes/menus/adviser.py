"""Any six cards and any score, and the table of their tosses."""

from collections.abc import Sequence
from dataclasses import replace
from enum import Enum
from functools import partial
from math import ceil
from typing import TYPE_CHECKING, NamedTuple

from retro_crib.c64 import art
from retro_crib.c64.geometry import COLUMNS, WIDTH, Box, Rect
from retro_crib.matches.access import Right
from retro_crib.matches.store import Autosaves, Summary
from retro_crib.players import coach
from retro_crib.players.advice import lurch_at_stake
from retro_crib.players.wording import ONE_LINE
from retro_crib.rules.cards import DECK, Card, without
from retro_crib.rules.house_rules import CLUB, OPEN
from retro_crib.rules.pairs import replace_at
from retro_crib.rules.scorecard import Scorecard
from retro_crib.rules.settings import Settings
from retro_crib.rules.views import ClassicView
from retro_crib.scenes.context.context import Context, ContextScene
from retro_crib.scenes.menus import choices
from retro_crib.scenes.pieces import cards, felt
from retro_crib.scenes.pieces.match_marks import title_of
from retro_crib.scenes.ui import graphs, theme
from retro_crib.scenes.ui.controls import POINTER, Act, Button, Control, closing, nothing
from retro_crib.scenes.ui.dialogs import NOTE_ROWS, draw_note, type_into
from retro_crib.scenes.ui.layers import Backdrop
from retro_crib.scenes.ui.number_entry import number
from retro_crib.scenes.ui.page import FOOT_ROW, Page
from retro_crib.scenes.ui.rows import Pager, Row, choice
from retro_crib.scenes.ui.stage import Script
from retro_crib.scenes.ui.text import sentence

if TYPE_CHECKING:
    from retro_crib.players.classic.toss_lines import TossLine

_DEALT = 6
_LISTED = 5  # A page lists this many tosses.
_MIDDLE_CARD = "7D"
_HAND_ROW = 4
_FIRST_PACK_ROW = 10
_FIRST_LIST_ROW = 10
_FORM = Box(2, 7, COLUMNS - 4, 10)
_PANEL_BOTTOM = 180
_ORDINALS = {1: "Best", 2: "2nd", 3: "3rd"}
_LIT_FACE = bytes(cards.LIT if colour == cards.PLAIN else colour for colour in range(16))


class Step(Enum):
    CARDS = "the six cards are picked"
    SCORE = "the crib and the score are set"
    TOSSES = "the tosses are listed"
    BARRED = "a game is in play without the coach"


class Ranked(NamedTuple):
    toss: "TossLine"
    reason: str


class Adviser(ContextScene):
    backdrop = Backdrop.HIDDEN

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.step = Step.CARDS
        self.focus = _MIDDLE_CARD
        self.hand: tuple[Card, ...] = ()
        self.dealer = True
        self.scores = (0, 0)
        self.settings = context.library.defaults.of("classic")
        if self.settings.match != CLUB:
            # What a skunk is worth in a best of 3, 5 or 7 depends on games that the adviser knows nothing of.
            self.settings = replace(self.settings, match=OPEN)
        self.cloth = felt.cloth(self.settings)
        self.ranking: list[Ranked] = []
        self.first = 0  # The place of the first toss on the page.
        self.shows_chances = False  # Whether the table gives the chances, in place of the points.
        self.pager = Pager()
        self.run(self._checking_coach())

    def _checking_coach(self) -> Script:
        """The adviser stays shut while the game of cribbage that Continue leads to is played without the coach."""
        library = self.context.library
        if library.current:
            game = library.current.settings.game
            bars_help = library.current.match.bars_help
        elif self.context.allows(Right.CHOOSE_MATCH):
            summary = yield from self.work(partial(_latest_match, library.autosaves))
            game = summary.settings.game if summary.settings else ""
            bars_help = summary.bars_help
        else:
            return  # A guest comes here only by the table's menu, which has its own guard.
        if bars_help and game == ClassicView.game:
            self.step = Step.BARRED

    @property
    def view(self) -> ClassicView:
        target = self.settings.target or ClassicView.target
        scores = min(self.scores[0], target - 1), min(self.scores[1], target - 1)
        return ClassicView(
            dealer=self.dealer,
            hand=self.hand,
            scores=scores,
            target=target,
            lurch=self.settings.marks,
            stakes=Scorecard(self.settings.match).stakes(0),
        )

    def pick(self, card: Card) -> None:
        """Take a card, or put it back."""
        if card in self.hand:
            self.hand = without(self.hand, (card,))
        elif len(self.hand) == _DEALT:
            self.platform.sound("error")
        else:
            self.hand = tuple(sorted((*self.hand, card)))
            if len(self.hand) == _DEALT and not self.stage.pointing:
                self.focus = "next"

    def clear(self) -> None:
        self.hand = ()
        self.focus = _MIDDLE_CARD

    def go(self, step: Step) -> None:
        if self.step is Step.CARDS and self.script:
            return  # It is not yet known whether the coach may be asked.
        self.stop_script()
        self.step = step
        self.ranking = []
        self.first = 0
        self.focus = "crib" if step is Step.SCORE else "next"
        if step is Step.TOSSES:
            self.run(self._weighing(self.view))

    def _weighing(self, view: ClassicView) -> Script:
        self.ranking = yield from self.work(partial(_rank, view))
        self.focus = "toss 0"
        self.shows_chances = lurch_at_stake([each.toss.option for each in self.ranking]) is not None

    def rows(self) -> list[Row]:
        view = self.view

        def score(side: int, id: str, label: str) -> Row:
            def change(to: int) -> None:
                self.scores = replace_at(view.scores, side, to)

            holes = range(view.target)
            plain = Row(id, label, nothing, note="This is the score before the deal.")
            row = number(self.stage, plain, view.scores[side], holes, holes, change)
            return row._replace(value=str(view.scores[side]))

        def deal(dealer: bool) -> None:
            self.dealer = dealer

        def change(settings: Settings) -> None:
            self.settings = settings

        def play_for(kind: str) -> None:
            self.settings = replace(self.settings, match=kind).consistent()

        match = choice("match", "Match", (OPEN, CLUB), self.settings.match, play_for, title_of)
        crib = choice("crib", "Crib", (True, False), self.dealer, deal, lambda mine: "Yours" if mine else "Theirs")
        return [
            crib._replace(note="The crib is the dealer's."),
            score(0, "mine", "Your score"),
            score(1, "theirs", "Their score"),
            match._replace(note="On a club card a skunk is worth a win and a half, and not two."),
            *choices.lengths(self.stage, replace(self.settings, target=view.target), change),
        ]

    def typed(self, key: str) -> bool:
        return self.step is Step.SCORE and type_into(self.rows(), self.focus, key)

    def turn(self, by: int) -> None:
        self.first = (self.first + by * _LISTED) % len(self.ranking)

    def switch(self) -> None:
        self.shows_chances = not self.shows_chances

    def draw(self, page: Page) -> None:
        if self.step is Step.CARDS:
            self._draw_picking(page)
        elif self.step is Step.SCORE:
            self._draw_scoring(page)
        elif self.step is Step.BARRED:
            self._draw_barred(page)
        else:
            self._draw_tosses(page)

    def _draw_barred(self, page: Page) -> None:
        page.sheet("Toss adviser")
        page.paint(WIDTH // 2 - 16, 48, art.pictures()["icon-lamp"])
        page.tall(WIDTH // 2, 92, "The coach is off", theme.HEADING, "^")
        text = "Your game of cribbage is being played without help. Finish it, or begin another match."
        page.prose(Rect(24, 120, WIDTH - 48, 40), text, theme.TEXT, "^")
        page.button(0, FOOT_ROW, closing(self.close))

    def _draw_buttons(self, page: Page, back: Act | None, onward: Act | None, extra: Button | None = None) -> None:
        page.button(0, FOOT_ROW, closing(self.close))
        if extra:
            page.button(12, FOOT_ROW, extra, 10)
        page.buttons(FOOT_ROW, Button("back", "Back", back, "b"), Button("next", "Next", onward, "n"), right=COLUMNS)

    def _draw_cloth(self, page: Page, bottom: int) -> None:
        """Cover the top of the sheet's panel, down to this pixel."""
        page.fill(Box(0, 2, COLUMNS, ceil(bottom / 8) - 2), theme.FRAME)
        page.rect(Rect(0, 20, WIDTH, bottom - 20), self.cloth.colour, 6)
        if bottom < _PANEL_BOTTOM:
            page.fill(Box(0, bottom // 8 - 1, COLUMNS), self.cloth.colour)

    def _draw_picking(self, page: Page) -> None:
        page.sheet("Toss adviser: pick your six cards")
        self._draw_cloth(page, _PANEL_BOTTOM)
        self._draw_hand(page, cards.MEDIUM)
        left = _DEALT - len(self.hand)
        page.write(WIDTH // 2, 64, f"{left} more to pick" if left else "That is all six.", self.cloth.ink, "^")
        for suit in range(4):
            self._draw_suit(page, suit)
        clear = Button("clear", "Clear", self.clear if self.hand else None, "c")
        self._draw_buttons(page, None, None if left else partial(self.go, Step.SCORE), clear)

    def _draw_hand(self, page: Page, size: cards.Size) -> None:
        pitch = size.columns + 1
        for index in range(_DEALT):
            column = (COLUMNS - pitch * _DEALT) // 2 + pitch * index
            if index >= len(self.hand):
                cards.slot(page, size, column, _HAND_ROW, self.cloth.marking)
                continue
            card = self.hand[index]
            cards.card(page, size, cards.Laid(card, column, _HAND_ROW))
            if self.step is Step.CARDS:
                box = size.at(column, _HAND_ROW)
                page.offer(Control(f"held {index}", box, partial(self.pick, card), zone=POINTER, hovers=False))

    def _draw_suit(self, page: Page, suit: int) -> None:
        row = _FIRST_PACK_ROW + 3 * suit
        # These cards' top edges need the cells where the shadows of the suit above lie.
        page.fill(Box(0, row - 1, COLUMNS), self.cloth.colour)
        for card in DECK:
            if card.suit != suit:
                continue
            box = cards.TINY.at(3 * card.rank - 2, row)
            has_focus = page.offer(Control(str(card), box, partial(self.pick, card)))
            if card in self.hand:
                if has_focus:
                    page.rect(box.rect, theme.FOCUS, 3)
                else:
                    cards.slot(page, cards.TINY, box.x, row, self.cloth.marking)
            else:
                cards.card(page, cards.TINY, cards.Laid(card, box.x, row))
                if has_focus:
                    page.recolour(box, _LIT_FACE)

    def _draw_scoring(self, page: Page) -> None:
        page.sheet("Whose crib, and what score?")
        self._draw_cloth(page, 56)
        self._draw_hand(page, cards.TINY)
        rows = self.rows()
        draw_note(page, Box(_FORM.x, _FORM.bottom, _FORM.width, NOTE_ROWS), rows)
        self.pager.draw(page, _FORM, rows)
        self._draw_buttons(page, partial(self.go, Step.CARDS), partial(self.go, Step.TOSSES))

    def _draw_tosses(self, page: Page) -> None:
        mine, theirs = self.view.scores
        page.sheet(f"{'Your' if self.dealer else 'Their'} crib, at {mine} to {theirs}")
        self._draw_cloth(page, 64)
        back = partial(self.turn, -1) if self.first else partial(self.go, Step.SCORE)
        if not self.ranking:
            self._draw_hand(page, cards.MEDIUM)
            page.write(WIDTH // 2, 112, "The coach is weighing them…", theme.TEXT, "^")
            self._draw_buttons(page, back, None)
            return
        chosen = self._draw_table(page)
        self._draw_chosen(page, chosen)
        other = "Points" if self.shows_chances else "Chance"
        self._draw_buttons(page, back, partial(self.turn, 1), Button("odds", other, self.switch, other[0].lower()))

    def _draw_table(self, page: Page) -> int:
        """Return the place of the toss that has the focus, or else of the page's first."""
        heading, *lines = _chances(self.ranking) if self.shows_chances else _points(self.ranking)
        page.write(16, 68, "Toss", theme.HEADING)
        page.write(WIDTH - 16, 68, heading, theme.HEADING, ">")
        graphs.well(page, Rect(4, 8 * _FIRST_LIST_ROW, WIDTH - 8, 16 * _LISTED))
        chosen = self.first
        for index in range(_LISTED):
            place = self.first + index
            box = Box(1, _FIRST_LIST_ROW + 2 * index, COLUMNS - 2, 2)
            has_focus = page.offer(Control(f"toss {index}", box, nothing))
            ink = page.bar(box, has_focus)
            y = box.rect.y + 4
            cards.spelled(page, 16, y, self.ranking[place].toss.cards, ink if has_focus else None)
            page.write(WIDTH - 16, y, lines[place], ink, ">")
            if has_focus:
                chosen = place
        return chosen

    def _draw_chosen(self, page: Page, place: int) -> None:
        toss, reason = self.ranking[place]
        for column, held in ((7, without(self.hand, toss.cards)), (31, toss.cards)):
            laid = [cards.Laid(card, column + 4 * index, _HAND_ROW) for index, card in enumerate(held)]
            cards.fan(page, cards.MEDIUM, laid)
        page.write(8, 40, "Keep", self.cloth.ink)
        page.write(200, 32, _ORDINALS.get(place + 1, f"{place + 1}th"), self.cloth.ink)
        page.write(200, 44, "toss", self.cloth.ink)
        page.write(WIDTH // 2, 164, sentence(reason), theme.VALUE, "^")


def _latest_match(autosaves: Autosaves) -> Summary:
    path = autosaves.latest()
    return autosaves.describe(path) if path else Summary("")


def _rank(view: ClassicView) -> list[Ranked]:
    from retro_crib.players.classic.toss_lines import toss_lines  # numpy would slow the launch.

    return [Ranked(toss, coach.reason(view, toss.option.move, room=ONE_LINE)) for toss in toss_lines(view)]


def _points(ranking: Sequence[Ranked]) -> list[str]:
    """Return the heading, and a line for each toss."""
    lines = [f"{'Hand':>5}{'Crib':>6}{'Play':>6}{'Total':>7}{'Wins':>6}"]
    for toss, _ in ranking:
        parts = f"{toss.hand / 10:5.1f}{toss.crib / 10:+6.1f}{toss.pegging / 10:+6.1f}"
        lines.append(f"{parts}{toss.total / 10:7.1f}{toss.option.win_text():>6}")
    return lines


def _chances(ranking: Sequence[Ranked]) -> list[str]:
    lines = [f"{'Wins':>6}{'Lurches':>8}{'Lurched':>8}{'Games':>8}"]
    for toss, _ in ranking:
        option = toss.option
        lurches = f"{option.lurch_text(1, against=False):>8}{option.lurch_text(1, against=True):>8}"
        lines.append(f"{option.win_text(1):>6}{lurches}{option.games or 0:+8.3f}")
    return lines
