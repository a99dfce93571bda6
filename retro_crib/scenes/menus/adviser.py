"""Any six cards and any score, and the table of their tosses."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from retro_crib.c64.geometry import COLUMNS, WHOLE, Box
from retro_crib.c64.palette import BLACK, BLUE, DARK_GREY, GREEN, PURPLE
from retro_crib.players import coach
from retro_crib.players.advice import Option, lurch_at_stake
from retro_crib.rules.cards import DECK, Card, without
from retro_crib.rules.moves import Move
from retro_crib.rules.pairs import replace_at
from retro_crib.rules.settings import Settings
from retro_crib.rules.views import ClassicView
from retro_crib.scenes.context.context import Context, ContextScene
from retro_crib.scenes.menus import choices
from retro_crib.scenes.pieces import old_cards as cards
from retro_crib.scenes.ui.controls import POINTER, Act, Button, Control, closing, nothing
from retro_crib.scenes.ui.dialogs import draw_form, type_into
from retro_crib.scenes.ui.number_entry import number
from retro_crib.scenes.ui.page import Page
from retro_crib.scenes.ui.rows import Row, choice
from retro_crib.scenes.ui.stage import Script
from retro_crib.scenes.ui.text import sentence

if TYPE_CHECKING:
    from retro_crib.players.classic.analysis import Toss

_DEALT = 6
_LISTED = 5  # tosses on a page
_CARDS, _SCORE, _TOSSES = range(3)  # the steps


class Adviser(ContextScene):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.step, self.focus = _CARDS, "7D"
        self.hand: tuple[Card, ...] = ()
        self.dealer, self.scores, self.settings = True, (0, 0), context.library.defaults.of("classic")
        self.tosses: list[tuple[Toss, str]] = []  # each with its reason
        self.first = 0  # of those on the page
        self.odds = False  # whether the table gives the chances, in place of the points

    @property
    def view(self) -> ClassicView:
        target = self.settings.target or ClassicView.target
        scores = min(self.scores[0], target - 1), min(self.scores[1], target - 1)
        return ClassicView(dealer=self.dealer, hand=self.hand, scores=scores, target=target, lurch=self.settings.marks)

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
        self.hand, self.focus = (), "7D"

    def go(self, step: int) -> None:
        self.step, self.tosses, self.first, self.script = step, [], 0, None
        self.focus = "crib" if step == _SCORE else "next"
        if step == _TOSSES:
            self.run(self._ranking(self.view))

    def _ranking(self, view: ClassicView) -> Script:
        def job() -> "list[tuple[Toss, str]]":
            from retro_crib.players.classic.analysis import by_chance  # numpy would slow the launch

            return [(toss, coach.reason(view, Move("toss", toss.cards))) for toss in by_chance(view)]

        self.tosses = yield from self.work(job)
        self.focus, self.odds = "toss 0", lurch_at_stake(_options(self.tosses)) is not None

    def rows(self) -> list[Row]:
        view = self.view

        def score(side: int, id: str, label: str) -> Row:
            def change(to: int) -> None:
                self.scores = replace_at(view.scores, side, to)

            row, holes = Row(id, label, nothing, note="Before this deal."), range(view.target)
            return number(self.stage, row, view.scores[side], holes, holes, change)._replace(
                value=str(view.scores[side])
            )

        def deal(dealer: bool) -> None:
            self.dealer = dealer

        def change(settings: Settings) -> None:
            self.settings = settings

        crib = choice("crib", "Crib", (True, False), self.dealer, deal, lambda mine: "Yours" if mine else "Theirs")
        return [
            crib._replace(note="The crib is the dealer's."),
            score(0, "mine", "Your score"),
            score(1, "theirs", "Their score"),
            *choices.lengths(self.stage, replace(self.settings, target=view.target), change),
        ]

    def typed(self, key: str) -> bool:
        return self.step == _SCORE and type_into(self.rows(), self.focus, key)

    def turn(self, by: int) -> None:
        self.first = (self.first + by * _LISTED) % len(self.tosses)

    def switch(self) -> None:
        self.odds = not self.odds

    def draw(self, page: Page) -> None:
        forth: Act | None = partial(self.go, self.step + 1) if len(self.hand) == _DEALT else None
        middle = Button("back", "Back", partial(self.turn, -1) if self.first else partial(self.go, self.step - 1), "b")
        if self.step == _CARDS:
            page.old_window(WHOLE, "Toss adviser: pick your six cards")
            page.old_fill(Box(0, 1, COLUMNS, 19), GREEN)
            self._draw_hand(page, 4)
            self._draw_pack(page)
            middle = Button("clear", "Clear", self.clear if self.hand else None, "c")
        elif self.step == _SCORE:
            page.old_window(WHOLE, "Whose crib, and what score?")
            page.old_fill(Box(0, 1, COLUMNS, 5), GREEN)
            self._draw_hand(page, 3)
            draw_form(page, Box(1, 5, COLUMNS - 2, 19), self.rows())
        else:
            page.old_window(WHOLE, "{} crib, at {} to {}".format("Your" if self.dealer else "Their", *self.view.scores))
            self._draw_tosses(page)
            forth = partial(self.turn, 1) if self.tosses else None
        page.old_buttons(23, closing(self.close), middle, Button("next", "Next", forth, "n"))

    def _draw_hand(self, page: Page, height: int) -> None:
        for index in range(_DEALT):
            box = Box(8 + 4 * index, 2, 3, height)
            if index >= len(self.hand):
                cards.slot(page, box, GREEN)
                continue
            cards.card(page, box, card := self.hand[index])
            if self.step == _CARDS:
                page.offer(Control(f"held {index}", box, partial(self.pick, card), zone=POINTER, hovers=False))

    def _draw_pack(self, page: Page) -> None:
        for card in DECK:
            box = Box(3 * card.rank - 2, 8 + 3 * card.suit, 2, 2)
            if card in self.hand:
                cards.slot(page, box, GREEN)
            else:
                cards.card(page, box, card)
            if page.offer(Control(str(card), box, partial(self.pick, card))):
                page.old_ring("cursor-2", box, page.old_cycled(PURPLE))
        left = _DEALT - len(self.hand)
        page.old_centre(21, f"{left} more to pick" if left else "That is all six.", DARK_GREY)

    def _draw_tosses(self, page: Page) -> None:
        if not self.tosses:
            page.old_centre(11, "The coach is weighing them…")
            return
        heads, *lines = _odds(_options(self.tosses)) if self.odds else _points(self.tosses)
        page.old_write(2, 9, f"Toss {heads}", DARK_GREY)
        chosen = self.first
        for row, place in enumerate(range(self.first, self.first + _LISTED)):
            line = Box(1, 11 + 2 * row, COLUMNS - 2)
            lit = page.offer(Control(f"toss {row}", line, nothing))
            page.old_line(line, f"{'':5}{lines[place]}", lit, BLACK if place else BLUE)
            cards.spelled(page, 2, line.y, self.tosses[place][0].cards, PURPLE if lit else None)
            chosen = place if lit else chosen
        toss, reason = self.tosses[chosen]
        page.old_fill(Box(0, 1, COLUMNS, 7), GREEN)
        for x, title, held in ((13, "Keep", without(self.hand, toss.cards)), (31, "Toss", toss.cards)):
            for index, card in enumerate(held):
                cards.card(page, Box(x + 4 * index, 2, 3, 3), card)
            page.old_label(x + 2 * len(held) - 2, 6, title, GREEN)
        page.old_tall(2, 2, f"{chosen + 1} of {len(self.tosses)}" if chosen else "The best", GREEN)
        other = "Points" if self.odds else "Chances"
        page.old_button(2, 6, Button("odds", other, self.switch, other[0].lower()), 11)
        page.old_centre(21, sentence(reason), DARK_GREY)


def _options(tosses: "Sequence[tuple[Toss, str]]") -> list[Option]:
    return [toss.option for toss, _ in tosses if toss.option]


def _points(tosses: "Sequence[tuple[Toss, str]]") -> list[str]:
    """The heading, and a line for each toss."""
    lines = [f"{'Hand':>6}{'Crib':>6}{'Play':>6}{'Value':>6}{'Wins':>7}"]
    for (toss, _), option in zip(tosses, _options(tosses), strict=True):
        lines.append(f"{toss.hand:6.2f}{toss.crib:6.2f}{toss.play:+6.2f}{toss.value:6.2f}{option.win:7.1%}")
    return lines


def _odds(options: Sequence[Option]) -> list[str]:
    lines = [f"{'Wins':>7}{'Lurches':>8}{'Lurched':>8}{'Games':>8}"]
    for each in options:
        lines.append(f"{each.win:7.1%}{each.lurching:8.1%}{each.lurched:8.1%}{each.games or 0:+8.3f}")
    return lines
