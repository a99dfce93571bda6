"""The coach's ranking of classic's tosses or cards, and its word on board position."""

from collections.abc import Callable, Collection
from functools import partial

from retro_crib.c64.geometry import Box, Rect
from retro_crib.players.advice import BoardPosition, Lurch, Option, lurch_at_stake
from retro_crib.players.wording import cost
from retro_crib.rules.cards import Card
from retro_crib.rules.moves import Move
from retro_crib.scenes.classic import layout
from retro_crib.scenes.classic.notes import tell
from retro_crib.scenes.pieces import cards
from retro_crib.scenes.table import strip
from retro_crib.scenes.table.aside import draw_note
from retro_crib.scenes.table.coaching import Hint
from retro_crib.scenes.ui import theme
from retro_crib.scenes.ui.controls import Button, Control
from retro_crib.scenes.ui.layers import Backdrop
from retro_crib.scenes.ui.page import Page
from retro_crib.scenes.ui.stage import Scene, Stage

_ON_A_PAGE = 4
_CONVERTED = "* Lost in chances"
_CONVERTED_IN_SHORT = "* Chances"
_BESIDE_BOARD = Box(9, 1, 21, 22)


def advice(hint: Hint, picked: Collection[Card]) -> str:
    """Say what the picked toss costs. Until another is picked, name the best move and say why it is best."""
    best = hint.options[0]
    for option in hint.options[1:]:
        if set(option.move.cards) == set(picked):
            return f"{_named(option)} gives up {cost(option.loss, option.converted)} against {_named(best)}."
    return f"Best is {_named(best)}. {hint.reason.rstrip('.')}."


def par_holes(hint: Hint | None) -> tuple[int, ...]:
    """Return the holes for the board to mark. It marks them only once the player has asked for a hint."""
    return hint.position.par_holes if hint and hint.position else ()


def _named(option: Option) -> str:
    return cards.named(sorted(option.move.cards))


def _lurch_name(lurch: Lurch) -> str:
    return "Lurched" if lurch.against else "Lurches"


class Ranking(Scene):
    """It leaves both scores and the player's hand in view, and in the play the pile too.

    Its second page explains the board position, and leaves the board in view.
    """

    backdrop = Backdrop.CLEAR
    closes_on_outside_click = True

    def __init__(self, stage: Stage, hint: Hint, starter: Card | None, take: Callable[[Move], object]) -> None:
        super().__init__(stage)
        self._hint = hint
        self._starter = starter
        self._take = take
        self._first_shown = 0
        self._lurch = lurch_at_stake(hint.options)
        self._explained: BoardPosition | None = None

    def cancel(self) -> None:
        if self._explained:
            self._explain(None)
        else:
            super().cancel()

    def draw(self, page: Page) -> None:
        if self._explained:
            self._draw_position(page, self._explained)
            return
        shown = self._hint.options[self._first_shown :][:_ON_A_PAGE]
        if self._starter:
            self._draw_cards(page, shown, self._starter)
        else:
            self._draw_tosses(page, shown)
        strip.clear(page)
        tell(page, self._hint.reason, above=layout.AT_SIDE if self._starter else layout.TABLE)
        strip.corner(page, Button("close", "Close", self.close))

    def _draw_tosses(self, page: Page, shown: list[Option]) -> None:
        over_hand = layout.WIDE_OVER_HAND if self._lurch else layout.OVER_HAND
        box = over_hand._replace(height=layout.HAND_ROWS[0] - over_hand.y)
        room = draw_note(page, box, "")
        page.write(room.x + 8, room.y + 8, "Toss", theme.NOTE)
        rights = (room.x + 104, room.x + 144)
        self._draw_headings(page, room.y + 8, rights)
        if self._lurch:
            page.write(room.right - 8, room.y + 8, _lurch_name(self._lurch), theme.NOTE, ">")
        for number, option in enumerate(shown):
            line = Box(box.x + 1, box.y + 5 + 2 * number, box.width - 2, 2)
            ink = self._draw_option(page, line, option, rights)
            page.write(room.right - 8, line.rect.y + 4, self._lurch_chance(option), ink, ">")
        foot = box.bottom - 3
        page.buttons(foot, Button("next", "More", self._turn_page, "n"), right=box.right - 1)
        if any(option.converted for option in shown):
            page.write(room.x, 8 * foot + 4, _CONVERTED_IN_SHORT, theme.NOTE)
        self._draw_tactic(page, box, room.x + 8)

    def _draw_cards(self, page: Page, shown: list[Option], starter: Card) -> None:
        """List the cards at the side. There is no room for a column of lurches, so each has a second line for them."""
        box = layout.AT_SIDE
        room = draw_note(page, box, "")
        rights = (room.right - 48, room.right - 8)
        self._draw_headings(page, room.y + 8, rights)
        rows = 3 if self._lurch else 2
        for number, option in enumerate(shown):
            line = Box(box.x + 1, box.y + 5 + rows * number, box.width - 2, rows)
            ink = self._draw_option(page, line, option, rights)
            if self._lurch:
                text = f"{_lurch_name(self._lurch)} {self._lurch_chance(option)}"
                page.write(rights[1], line.rect.y + 14, text, ink, ">")
        if any(option.converted for option in shown):
            page.prose(Rect(room.x, room.bottom - 36, 72, 20), _CONVERTED, theme.NOTE)
        page.write(room.x, room.bottom - 8, "Starter", theme.NOTE)
        cards.card(page, cards.MEDIUM, cards.Laid(starter, box.right - 5, box.bottom - 5))
        self._draw_tactic(page, box, room.x)

    def _draw_tactic(self, page: Page, box: Box, x: int) -> None:
        """Head the note with the tactic and its button. Draw this last, so that the focus begins on the best move."""
        if position := self._hint.position:
            page.write(x, box.rect.y + 12, position.tactic, theme.HEADING)
            page.button(x // 8 + 9, box.y + 1, Button("position", "Why", partial(self._explain, position)))

    def _explain(self, position: BoardPosition | None) -> None:
        self._explained = position
        self.focus = "close" if position else "position"

    def _draw_position(self, page: Page, position: BoardPosition) -> None:
        room = draw_note(page, _BESIDE_BOARD, position.tactic)
        y = page.prose(room, position.advice)
        for standing in position.standings:
            y = page.prose(Rect(room.x, y + 4, room.width, room.bottom - y), standing, theme.VALUE)
        strip.clear(page)
        strip.tell(page, "Aim to deal from a green tag.")
        strip.corner(page, Button("close", "Back", self.cancel))

    def _draw_headings(self, page: Page, y: int, rights: tuple[int, int]) -> None:
        for right, heading in zip(rights, ("Costs", "Wins"), strict=True):
            page.write(right, y, heading, theme.NOTE, ">")

    def _draw_option(self, page: Page, line: Box, option: Option, rights: tuple[int, int]) -> int:
        """Draw a line of the list, and return the colour of its text."""
        has_focus = page.offer(Control(str(option.move), line, partial(self._choose, option.move)))
        ink = page.bar(line, has_focus)
        y = line.rect.y + 4
        # A second line shares cells with the first, which then have no colour to spare for the suit.
        is_plain = has_focus or line.height > 2
        cards.spelled(page, line.rect.x + 8, y, sorted(option.move.cards), ink if is_plain else None)
        if option is not self._hint.options[0]:
            loss = f"{option.loss:.1f}{'*' if option.converted else ''}"
        else:
            loss = "best" if self._starter else "★ best"
        page.write(rights[0], y, loss, ink, ">")
        page.write(rights[1], y, option.win_text(), ink, ">")
        return ink

    def _lurch_chance(self, option: Option) -> str:
        if self._lurch is None:
            return ""
        return option.lurch_text(against=self._lurch.against)

    def _turn_page(self) -> None:
        self._first_shown += _ON_A_PAGE
        if self._first_shown >= len(self._hint.options):
            self._first_shown = 0

    def _choose(self, move: Move) -> None:
        self.close()
        self._take(move)
