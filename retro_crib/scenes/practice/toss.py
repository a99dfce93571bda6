"""Six cards to toss from, and then the player's toss beside the best."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from retro_crib.c64.geometry import COLUMNS, WIDTH, Box, Rect
from retro_crib.c64.palette import BLUE, RED
from retro_crib.players import coach
from retro_crib.players.wording import as_sentence
from retro_crib.rules.cards import Card, Cards, without
from retro_crib.rules.moves import Move
from retro_crib.rules.views import TOSSES, ClassicView
from retro_crib.scenes.context.context import Context
from retro_crib.scenes.context.opponents import Mood
from retro_crib.scenes.context.seats import YOU
from retro_crib.scenes.pieces import cards
from retro_crib.scenes.practice.judgement import Judgement
from retro_crib.scenes.practice.sheet import HOOTS_ROOM, Sheet, draw_hoot
from retro_crib.scenes.ui import graphs, theme
from retro_crib.scenes.ui.controls import Button, Control, nothing
from retro_crib.scenes.ui.page import Page
from retro_crib.scenes.ui.stage import Script

if TYPE_CHECKING:
    from retro_crib.players.classic.toss_lines import TossLine

_PLATES = ((Box(1, 3, 11, 3).rect, YOU, BLUE), (Box(28, 3, 11, 3).rect, "They", RED))
_HAND_ROW = 10
_LISTED = 3
_FIRST_LIST_ROW = 10
_PLACES = ("Best", "2nd", "3rd")


class _Line(NamedTuple):
    name: str
    toss: "TossLine"
    reason: str


class _Answer(NamedTuple):
    judgement: Judgement
    lines: list[_Line]
    own: int  # The index of the player's line.


def _weigh(view: ClassicView, move: Move) -> _Answer:
    """List the best tosses, with the player's among them. Of tosses that differ only in suits, one is enough."""
    from retro_crib.players.classic.toss_lines import toss_lines  # It imports numpy, which is slow.

    judgement = Judgement.of(view, move)
    by_kind: dict[tuple[tuple[int, ...], int], TossLine] = {}
    for toss in toss_lines(view):
        kind = tuple(sorted(card.rank for card in toss.cards)), toss.hand
        is_own = toss.cards == judgement.made.move.cards
        if is_own or kind not in by_kind:
            by_kind[kind] = toss
    tosses = list(by_kind.values())
    place = next(index for index, toss in enumerate(tosses) if toss.cards == judgement.made.move.cards)
    own = min(place, _LISTED - 1)
    lines = []
    for index, name in enumerate(_PLACES):
        toss = tosses[place if index == own else index]
        reason = coach.reason(view, toss.option.move, room=HOOTS_ROOM)
        lines.append(_Line(YOU if index == own else name, toss, as_sentence(reason)))
    return _Answer(judgement, lines, own)


class TossQuestion(Sheet):
    def __init__(self, context: Context, title: str, view: ClassicView, judged: Callable[[Judgement], object]) -> None:
        super().__init__(context)
        self.title = title
        self.view = view
        self.judged = judged
        self.hand = tuple(sorted(view.hand))
        self.picked: Cards = ()
        self.answer: _Answer | None = None
        self.line = 0  # The line of the answer that last had the focus.
        self.focus = str(self.hand[0])

    def moment(self) -> object:
        return self.picked, self.answer is None

    def pick(self, card: Card) -> None:
        """Pick a card, or put it back. A third takes the place of the first."""
        if self.script:
            return
        self.platform.sound("place")
        if card in self.picked:
            self.picked = without(self.picked, (card,))
            return
        self.picked = (*self.picked, card)[-TOSSES:]
        if len(self.picked) == TOSSES and not self.stage.pointing:
            self.focus = "toss"

    def toss(self, picked: Cards) -> None:
        self.picked = picked
        self.run(self._weighing(Move("toss", picked)))

    def _weighing(self, move: Move) -> Script:
        self.answer = yield from self.work(partial(_weigh, self.view, move))
        self.line = self.answer.own
        self.focus = "next"
        self.platform.sound(self.answer.judgement.sound)
        self.judged(self.answer.judgement)

    def draw(self, page: Page) -> None:
        if self.answer:
            self._draw_answer(page, self.answer)
        else:
            self._draw_question(page)

    @property
    def _crib(self) -> str:
        return "Your crib" if self.view.dealer else "Their crib"

    def _draw_question(self, page: Page) -> None:
        view = self.view
        self.draw_sheet(page, self.title, 16)
        for (plate, name, colour), score in zip(_PLATES, view.scores, strict=True):
            page.rect(plate, colour, 5)
            page.tall(plate.x + 8, plate.y + 4, name)
            page.figure(plate.right - 8, plate.y + 5, score, theme.HEADING)
        page.tall(WIDTH // 2, 28, self._crib, self.cloth.ink, "^")
        page.write(WIDTH // 2, 48, f"Game to {view.target}", self.cloth.ink, "^")
        self._draw_hand(page)
        draw_hoot(page, Mood.CALM, self._prompt(page))
        is_ready = len(self.picked) == TOSSES
        toss = nothing if self.script else partial(self.toss, self.picked)
        page.foot(self.close_button(), Button("toss", "Toss", toss if is_ready else None, "t"))

    def _draw_hand(self, page: Page) -> None:
        for index, card in enumerate(self.hand):
            column = 3 + 6 * index
            has_focus = page.offer(Control(str(card), Box(column, _HAND_ROW - 2, 4, 7), partial(self.pick, card)))
            row = _HAND_ROW - 2 if card in self.picked else _HAND_ROW
            cards.card(page, cards.LARGE, cards.Laid(card, column, row, cards.LIT if has_focus else cards.PLAIN))

    def _prompt(self, page: Page) -> str:
        if self.script:
            return "Let me think…"
        how = page.to_device(keyboard="Return picks a card.", joystick="Fire picks a card.", mouse="Click two cards.")
        return f"Which two go to {self._crib.lower()}?\n{how}"

    def _draw_answer(self, page: Page, answer: _Answer) -> None:
        judgement = answer.judgement
        self.draw_sheet(page, judgement.headline("toss"), 8)
        self._draw_lines(page, answer.lines)
        _, toss, reason = answer.lines[self.line]
        for column, held in ((7, without(self.hand, toss.cards)), (31, sorted(toss.cards))):
            cards.row(page, cards.MEDIUM, 4, held, column + 2 * len(held) - 1)
        page.write(8, 40, "Keep", self.cloth.ink)
        page.prose(Rect(192, 32, 40, 20), self._crib, self.cloth.ink, ">")
        draw_hoot(page, judgement.mood, reason)
        page.foot(self.close_button(), self.next_button())

    def _draw_lines(self, page: Page, lines: list[_Line]) -> None:
        """Where the score makes the points misleading, the last column has the chance of winning instead."""
        shows_chances = any(line.toss.option.converted for line in lines)
        page.write(16, 68, "At {} to {}".format(*self.view.scores), theme.NOTE)
        page.write(WIDTH - 16, 68, f"Hand  Crib  Play {'Wins' if shows_chances else 'Total':>5}", theme.HEADING, ">")
        graphs.well(page, Rect(4, 8 * _FIRST_LIST_ROW, WIDTH - 8, 16 * _LISTED))
        for index, (name, toss, _) in enumerate(lines):
            box = Box(1, _FIRST_LIST_ROW + 2 * index, COLUMNS - 2, 2)
            has_focus = page.offer(Control(f"line {index}", box, nothing))
            ink = page.bar(box, has_focus)
            if has_focus:
                self.line = index
            y = box.rect.y + 4
            page.write(16, y, name, theme.VALUE if name == YOU and not has_focus else ink)
            cards.spelled(page, 64, y, sorted(toss.cards), ink if has_focus else None)
            parts = f"{toss.hand / 10:5.1f}{toss.crib / 10:+6.1f}{toss.pegging / 10:+6.1f}"
            last = toss.option.win_text() if shows_chances else f"{toss.total / 10:.1f}"
            page.write(WIDTH - 16, y, f"{parts}{last:>6}", ink, ">")
        if self.focus != f"line {self.line}":
            page.write(8, 8 * _FIRST_LIST_ROW + 16 * self.line + 4, "▸")
