"""What all tables share: the turn of play. A table draws what its cursor shows, and submits its player's moves."""

from collections.abc import Sequence
from enum import Enum
from functools import partial
from itertools import chain
from typing import Generic, TypeVar, cast

from retro_crib.c64.geometry import COLUMNS, Box
from retro_crib.matches.access import Right
from retro_crib.matches.cursor import Cursor
from retro_crib.matches.news import Deed, News, Phrase
from retro_crib.rules.cards import Card
from retro_crib.rules.moves import Move
from retro_crib.rules.table_views import SeenMove, TableView
from retro_crib.scenes.context.context import Arrival, Context, Remarks, TableScene
from retro_crib.scenes.menus import leaving
from retro_crib.scenes.pieces import cards
from retro_crib.scenes.table import strip
from retro_crib.scenes.table.animator import Animator
from retro_crib.scenes.table.aside import Aside, draw_note
from retro_crib.scenes.table.coaching import Coaching, Hint
from retro_crib.scenes.table.curtain import Curtain, must_wait
from retro_crib.scenes.table.guide import Guide, Tip
from retro_crib.scenes.table.menu import TableMenus, why_no_coach
from retro_crib.scenes.table.scorecard import ScorecardScreen
from retro_crib.scenes.table.status import Status
from retro_crib.scenes.table.toss import TossChoice
from retro_crib.scenes.ui import theme
from retro_crib.scenes.ui.controls import POINTER, Button, Control, nothing
from retro_crib.scenes.ui.menu import Menu, menu_bar
from retro_crib.scenes.ui.page import LINE, Page
from retro_crib.scenes.ui.stage import Script

V = TypeVar("V", bound=TableView)

FELT = Box(0, 1, COLUMNS, 22)
_THINKING = 0.45  # The computer seems to think for at least this many seconds.


class Activity(Enum):
    PLAYING = "the deal is on the table"
    DEALING = "the cards are on their way"
    WAITING = "the other seat is to move"


class Table(TableScene, Generic[V]):
    """While no script runs, the screen follows from the record, so a match that is reopened looks as it did.

    A game's table fills in `paint`, `perform`, `dealing` and `ready`.
    """

    keeps_focus = True

    def __init__(self, context: Context, cursor: Cursor) -> None:
        super().__init__(context, cursor)
        self.activity = Activity.PLAYING
        self.status = Status(self.platform)
        self.animator = Animator(self)
        self.curtain = Curtain(cursor)
        self.toss = TossChoice(cursor, self.status)
        self.coaching = Coaching(self, cursor, self._show_aside)
        self.guide = Guide(self._show_aside)
        self.menus = TableMenus(context, cursor, self.status, hint=self.ask_for_hint, guide=self._start_guide)
        cursor.when_settings_change = self._settings_changed
        cursor.when_told = self._hear
        cursor.turn_to_mover()

    # What each game fills in.

    def perform(self, step: SeenMove) -> Script:
        """Show a move, and call `follow` at the moment when it lands."""
        raise NotImplementedError

    def dealing(self) -> Script:
        raise NotImplementedError

    def ready(self) -> None:
        """Put the focus where the player needs it."""
        raise NotImplementedError

    def show_hint(self, hint: Hint) -> None:
        self.status.message = hint.reason

    def tips(self) -> list[Tip]:
        return []

    def waits_for_player(self) -> bool:
        return self.view.turn is None or self.cursor.is_asked

    @property
    def hides_hand(self) -> bool:
        return self.curtain.hides_hand

    @property
    def aside_box(self) -> Box:
        """Where something can be said without hiding the player's cards."""
        return Box(0, 1, 30, 10)

    # The state of play.

    @property
    def view(self) -> V:
        return cast(V, self.cursor.view)

    @property
    def is_choosing(self) -> bool:
        return not self.script and self.view.has_choice and not self.hides_hand

    @property
    def is_curtained(self) -> bool:
        return not self.script and self.view.has_choice and self.hides_hand

    @property
    def opponent_state(self) -> str:
        """What the other seat is doing, while the table waits for it."""
        if self.activity is not Activity.WAITING:
            return ""
        return "away" if self.cursor.guest_is_away else "thinking"

    # The turn of play.

    def start(self, arrival: Arrival) -> None:
        self.platform.music("")
        self.platform.devices.share(self.cursor.shares_screen)
        if arrival is Arrival.GUIDED:
            self.guide.remaining_tips = self.tips()
        self.advance(iter(()) if arrival is Arrival.RESUMING else self.dealing())
        if self.cursor.scoreboard.scorecard.over:
            self.stage.push(ScorecardScreen(self.context, self.cursor))

    def advance(self, first: Script) -> None:
        """Run a script, and then play on until the table waits for its player."""
        self.run(chain(first, self._play_on()))

    def _play_on(self) -> Script:
        self._turn_to_mover()
        while self.view.turn is not None and not self.waits_for_player():
            yield from self.take_step()
            self._turn_to_mover()
        self.ready()
        self.guide.show_next()

    def _turn_to_mover(self) -> None:
        if self.cursor.turn_to_mover():
            self.curtain.is_lifted = False
            self.toss.cards = []

    def take_step(self) -> Script:
        """Show the next move, after waiting for it if it has not been made yet."""
        self.status.clear()
        for wait in self.cursor.bring_step():
            self.activity = Activity.WAITING
            if self.seats[self.view.other].is_computer:
                yield from self.animator.pause(_THINKING)
            yield wait
        self.activity = Activity.PLAYING
        step = self.cursor.coming
        assert step
        yield from self.perform(step)

    def follow(self) -> None:
        self.cursor.follow()
        self.status.clear()
        self.coaching.hint = None
        self.toss.forget_played()

    def attempt(self, move: Move) -> None:
        """Make a move that the player has chosen, if the tutor lets it pass."""
        if self.coaching.is_tutoring:
            self.run(self.coaching.vet(move, partial(self.make, move), self.ask_for_hint))
        else:
            self.make(move)

    def make(self, move: Move) -> None:
        self.cursor.submit(move)
        if self.cursor.coming:
            self.advance(self.take_step())

    def next_deal(self) -> None:
        """Go on from a finished deal. In a match that ends, the scorecard comes between the games."""
        if self.cursor.scoreboard.scorecard_is_due:
            self.stage.push(ScorecardScreen(self.context, self.cursor, self._deal_next))
        else:
            self._deal_next()

    def _deal_next(self) -> None:
        self.cursor.next_deal()
        self.status.clear()
        self.guide.stop()
        self.curtain.is_lifted = False
        self.advance(self.dealing())

    def _settings_changed(self) -> None:
        """New settings may have changed who is asked, and for what. A script that is running finds that out itself."""
        if not self.script:
            if self.waits_for_player():
                self.ready()
            else:
                self.advance(iter(()))
        self.stage.touch()

    def _hear(self, seat: int, news: News) -> None:
        is_own = seat == self.cursor.seat
        if isinstance(news, Phrase):
            self.stage.notify(f"{'You' if is_own else self.seats[seat].called}: {news.value}")
        if isinstance(news, Deed) and not is_own:
            self.stage.notify(f"{self.seats[seat].called} {news.value}")
        if not is_own:
            self.platform.sound("count")

    # What the player can do besides moving.

    def ask_for_hint(self) -> None:
        if not self.coaching.is_available:
            self.status.refuse(why_no_coach(self.cursor))
        elif self.is_choosing:
            self.status.clear()
            self.run(self.coaching.find_hint(self.show_hint))
        elif self.is_curtained:
            self.status.refuse("Show your cards first.")
        elif not self.script:
            self.status.refuse("There is nothing to choose now.")

    def _start_guide(self) -> None:
        self.guide.remaining_tips = self.tips()
        if not self.script:
            self.guide.show_next()

    def _show_aside(self, title: str, text: str, answers: Sequence[Button]) -> None:
        self.stop_script()
        self.stage.push(Aside(self.stage, self.aside_box, title, text, *answers))

    def lift_curtain(self) -> None:
        self.curtain.is_lifted = True
        self.status.clear()
        self.ready()

    def pick_for_crib(self, card: Card) -> None:
        is_complete = self.toss.toggle(card)
        if is_complete and self.is_choosing and not self.stage.pointing:
            self.focus = "toss"

    def open_menu(self, index: int = 0) -> None:
        self.menus.editor.reset()
        self.stage.push(Menu(self.stage, self.menus.rows, self, index))

    # Drawing.

    def draw(self, page: Page) -> None:
        if self.animator.is_skippable:
            page.offer(Control("anywhere", FELT, self.animator.hurry, zone=POINTER, hovers=False))
        self.paint(page)
        if self.cursor.role.allows(Right.USE_MENUS):
            menu_bar(page, self.open_menu)
            if self.cursor.keeping == "unsaved":
                self.paint_unsaved(page)
        else:
            page.write(8, 0, "Find the better move", theme.HEADING)
            strip.corner(page, Button("back", "Back", self.close))

    def paint_unsaved(self, page: Page) -> None:
        """Say that the match could not be written. A game may have a better place for it."""
        leaving.mark_unsaved(page, [(19, FELT.y)])

    def paint_remarks(self, page: Page, remarks: Remarks) -> None:
        """Lay out what a review says of a move. A game may have a better place for it."""
        mover = self.seats[remarks.seat]
        room = draw_note(page, self.aside_box, f"{mover.whose} move", mover.ink)
        facts = remarks.facts
        if remarks.seat != self.view.seat:
            facts = {"Holds": cards.named(sorted(remarks.hand)), **facts}
        for line, (name, value) in enumerate(facts.items()):
            page.write(room.x, room.y + LINE * line, name, theme.NOTE)
            page.write(room.right, room.y + LINE * line, value, theme.TEXT, ">")
        strip.clear(page)
        self.paint_news(page, remarks.reason)
        strip.buttons(page, *remarks.buttons)

    def paint_news(self, page: Page, text: str) -> None:
        """Write a line of news where the strip's buttons leave room for it."""
        page.fill(Box(0, 21, COLUMNS, 2), theme.FRAME)
        page.write(8, 172, text)

    def paint_hint_button(self, page: Page) -> None:
        if self.is_choosing and self.coaching.is_available:
            strip.corner(page, Button("hint", "Hint", self.ask_for_hint, "h"))

    def toss_button(self, label: str) -> Button:
        is_ready = self.is_choosing and not self.toss.missing
        return Button("toss", label, partial(self.attempt, self.toss.move) if is_ready else None, "t")

    def offer_on_turn(self, page: Page, control: Control) -> bool:
        """Offer a control that does nothing unless the player has a choice. Say whether it has the focus."""
        return page.offer(control if self.is_choosing else control._replace(press=nothing))

    # What the stage tells every scene.

    def moment(self) -> object:
        # Moving a peg by hand changes nothing else, so +1 can be pressed as fast as the player likes.
        steps = sum(step.move.verb != "peg" for step in self.view.moves_backwards())
        deal = self.cursor.scoreboard.finished_games, self.cursor.scoreboard.deal_number
        return deal, steps, self.script is None, self.curtain.is_lifted, tuple(self.toss.cards)

    def admits(self, source: str) -> bool:
        if not (self.cursor.shares_screen and self.cursor.role.allows(Right.MOVE)):
            return True
        return not must_wait(source, self.context.claims, self.cursor, self.platform.devices.reading().sources)

    def cancel(self) -> None:
        if self.cursor.role.allows(Right.USE_MENUS):
            self.open_menu()
        else:
            self.close()

    def left(self) -> None:
        self.cursor.close()
        if self.cursor.role.allows(Right.MOVE):
            self.platform.devices.share(False)

    def returned(self) -> None:
        self.coaching.questioned_move = None
        self.platform.devices.share(self.cursor.shares_screen)
        if self.focus.startswith("menu ") and not self.script:
            self.ready()

    def typed(self, key: str) -> bool:
        """The menus' hot keys work while the menus are closed."""
        row = self.menus.row_with_key(key)
        if row:
            row.press()
        elif self.animator.is_skippable:
            self.animator.hurry()
        return row is not None
