"""Classic cribbage in play: when the table waits for its player, and what the player can do then."""

from functools import partial

from retro_crib.c64.geometry import Box
from retro_crib.matches.access import Right
from retro_crib.matches.cursor import Cursor
from retro_crib.rules.calls import gathered
from retro_crib.rules.cards import Card
from retro_crib.rules.counting import LIMIT, pips, playable
from retro_crib.rules.events import Event
from retro_crib.rules.moves import GO, TURN, Move
from retro_crib.rules.table_views import ClassicTableView, SeenMove
from retro_crib.scenes.classic import felt, layout, pegboard, words
from retro_crib.scenes.classic.hand import Hand, Look
from retro_crib.scenes.classic.hint import Ranking, advice, par_holes
from retro_crib.scenes.classic.manual_pegging import ManualPegging
from retro_crib.scenes.classic.motion import Motion
from retro_crib.scenes.classic.notes import Foot, draw_foot
from retro_crib.scenes.classic.painter import Painter, count_has_ended
from retro_crib.scenes.classic.remarks import draw_remarks
from retro_crib.scenes.context.context import Context, Remarks
from retro_crib.scenes.pieces import cards
from retro_crib.scenes.pieces.count import Count
from retro_crib.scenes.pieces.felt import cloth
from retro_crib.scenes.review.statistics import Statistics
from retro_crib.scenes.table import ending, strip
from retro_crib.scenes.table.aside import Aside
from retro_crib.scenes.table.coaching import Hint
from retro_crib.scenes.table.curtain import draw_curtain
from retro_crib.scenes.table.guide import Tip
from retro_crib.scenes.table.table import Activity, Table
from retro_crib.scenes.ui.controls import POINTER, Button, Control
from retro_crib.scenes.ui.page import Page
from retro_crib.scenes.ui.stage import Script


class ClassicTable(Table[ClassicTableView]):
    def __init__(self, context: Context, cursor: Cursor) -> None:
        super().__init__(context, cursor)
        self.hand = Hand(self.stage, cursor, self.status, self.use_card)
        self.pegging = ManualPegging(self.stage, cursor, self.status, self.make, self._show_aside)
        self.motion = Motion(cursor, self.animator, self.status)
        self.long_count_at: int | None = None  # The combination that the long count has reached.
        self.ready()

    # The state of play.

    @property
    def shown_count(self) -> Event | None:
        """The hand or the crib that lies on the table, during the show."""
        return self.view.count if self.view.shown else None

    @property
    def count_has_ended(self) -> bool:
        return count_has_ended(self.view)

    @property
    def waits_for_continue(self) -> bool:
        """Whether the table stops for the player to read it: after a count in the show, a correction or a score."""
        view = self.view
        if view.phase == "over" or (view.shown and not view.due):
            return True
        if view.due or self.cursor.is_asked:
            return False
        if words.correction(self.seats, view):
            return True
        if self.cursor.taste.brisk:
            return False
        count = words.settled(view)
        has_pegged = count is not None and count.points > 0 and count.seat == view.seat and not view.manual
        return has_pegged or (self.count_has_ended and view.gone is None)

    def waits_for_player(self) -> bool:
        return self.waits_for_continue or self.cursor.is_asked

    @property
    def _offers_cards(self) -> bool:
        view = self.view
        if self.activity is Activity.WAITING and not self.seats[view.other].is_computer:
            # At two screens the dealer can choose a toss while the pone does.
            return view.phase == "toss" and view.owed > 0
        return not self.script and view.phase in ("toss", "play") and self.cursor.is_asked and not self.hides_hand

    @property
    def aside_box(self) -> Box:
        if self.shown_count:
            return layout.OVER_CALLS[self.seats.order.index(self.shown_count.seat)]
        return layout.AT_SIDE if self.view.cut else layout.OVER_HAND

    def tips(self) -> list[Tip]:
        return [
            Tip(lambda: True, words.TIPS["goal"]),
            Tip(lambda: self.view.phase == "toss", words.TIPS["toss"]),
            Tip(lambda: self.view.phase == "play" and self.cursor.is_asked, words.TIPS["play"]),
            Tip(lambda: self.view.phase == "play" and pips(self.view.pile) > 20, words.TIPS["go"]),
            Tip(lambda: self.view.shown, words.TIPS["show"]),
        ]

    # What the player does.

    def ready(self) -> None:
        view = self.view
        if self.waits_for_continue or view.implied == TURN or (self.hides_hand and not view.implied):
            self.focus = "next"
        elif self.pegging.is_open:
            # On Done Pegging, one press too many would forfeit the points.
            self.focus = "+1"
        elif view.implied:
            self.focus = "go"
        elif view.phase == "toss" and self.toss.cards and self.focus in map(str, self.hand.held):
            return  # The player began to choose while waiting, and the focus stays under their finger.
        elif legal := playable(self.hand.held, view.pile):
            self.focus = str(legal[0])

    def typed(self, key: str) -> bool:
        phase = self.view.phase
        letter = key.lower()
        if key == "tab" and self._offers_cards:
            self.focus = self.hand.card_after(self.focus)
        elif letter == "p" and (why := self._why_button()) and why.press:
            why.press()
        elif letter == "g" and self.is_choosing and phase == "play":
            self.status.refuse("You have a card that can be played.")
        elif letter == "t" and self.is_choosing and phase == "toss" and self.toss.missing:
            self.status.refuse("Choose two cards first.")
        else:
            return self._peg_by_key(key) or super().typed(key)
        return True

    def _peg_by_key(self, key: str) -> bool:
        if self.script or not self.pegging.is_open:
            return False
        if self.pegging.type_count(key):
            self.focus = "done"
            return True
        return self.pegging.hop_by_key(key)

    def cancel(self) -> None:
        """Put down the card or the peg that is in the hand. If there is none, open the menu."""
        if not (self.hand.grip or self.pegging.is_lifted):
            super().cancel()
        self.hand.grip = None
        self.pegging.is_lifted = False

    def released(self) -> None:
        self.hand.release(self._offers_cards)

    def returned(self) -> None:
        super().returned()
        self.hand.grip = None

    def use_card(self, card: Card) -> None:
        if self.view.phase == "toss":
            self.pick_for_crib(card)
        elif playable([card], self.view.pile):
            self.attempt(Move("play", (card,)))
        else:
            self.status.refuse(f"The {cards.named([card])} would pass {LIMIT}.")

    def carry_on(self) -> None:
        self.long_count_at = None
        if self.cursor.scoreboard.over and not self.cursor.scoreboard.scorecard_is_due:
            self.stage.push(Statistics(self.context, self.cursor, self.next_deal))
        elif self.view.turn is None:
            self.next_deal()
        else:
            self.advance(self.take_step())

    def _count_on(self) -> None:
        """Call the long count's next combination. After the last one, go back to the short count."""
        number = 0 if self.long_count_at is None else self.long_count_at + 1
        combinations = gathered(self.shown_count.items) if self.shown_count else ()
        self.long_count_at = number if number < len(combinations) else None

    def show_hint(self, hint: Hint) -> None:
        self.toss.cards = []
        self.stage.push(Ranking(self.stage, hint, self.view.cut, self._take_advice))

    def _take_advice(self, move: Move) -> None:
        if move.verb == "toss":
            self.toss.cards = list(move.cards)
            self.focus = "toss"
        else:
            self.focus = str(move.cards[0])

    # What moves.

    def dealing(self) -> Script:
        self.activity = Activity.DEALING
        if self.cursor.scoreboard.is_first_deal and not self.platform.fast:
            yield from self.animator.skippable(self.motion.cut_for_deal())
        yield from self.motion.deal()
        self.activity = Activity.PLAYING
        self.ready()

    def perform(self, step: SeenMove) -> Script:
        before = self.view
        self.hand.grip = None
        self.pegging.let_go()
        self.status.clear()
        yield from self.motion.lay(step)
        self.motion.hold_pegs()
        self.follow()
        yield from self._call_step(step, before)
        yield from self._count_show(step, before)
        if step.move.verb == "claim" and step.seat == before.seat:
            # The player has moved these pegs by hand already.
            self.motion.catch_up(step.seat)
        scored = self.view.events[len(before.events) :]
        for event in scored:
            yield from self.motion.walk(event.seat)
        self.motion.release_pegs()
        if self.cursor.scoreboard.over:
            yield from ending.celebrate(self.stage, self.seats, self.cursor.scoreboard, after=3)
            self.carry_on()
        elif (scored or step.move == TURN) and not (self.waits_for_player() or self.view.due):
            yield from self.animator.pause(2 if self.count_has_ended else 0.8)

    def _call_step(self, step: SeenMove, before: ClassicTableView) -> Script:
        """Call the count or the Go, and leave time to notice a Go that the player did not press for."""
        if step.move.verb == "play":
            yield from self.motion.call(step.seat, pips((*before.pile, *step.move.cards)))
        is_said_aloud = step.move == GO and before.held[step.seat] and before.gone is None
        was_pressed = step.seat == before.seat and not self.cursor.taste.brisk
        if is_said_aloud and not was_pressed:
            self.motion.speak(step.seat, "go")
            yield from self.animator.pause(0.9)

    def _count_show(self, step: SeenMove, before: ClassicTableView) -> Script:
        """Count a hand of the show aloud, as soon as there is nothing left to claim for it."""
        count = self.shown_count
        is_settled = step.move.verb == "claim" if before.due else not self.view.due
        if count and is_settled:
            yield from self.animator.skippable(self.motion.count_aloud(count))
            yield from ending.admire(self.stage, self.seats, count)

    # What is shown.

    def paint(self, page: Page) -> None:
        # A table that is not on the stage is a review's picture.
        is_coached = isinstance(self.stage.top, Aside | Ranking) or self not in self.stage.scenes
        self._paint_table(page, is_coached=is_coached)
        board = self.cursor.settings.board
        par = par_holes(self.coaching.hint)
        pegboard.draw_board(page, self.seats, board, self.view, self.motion.pegs(), self.pegging.aimed, par)
        felt.draw_length(page, self.view.target)
        if is_coached:
            return
        if not self.script:
            self._offer_board_and_deck(page)
        # The show has a place of its own for the news.
        news = "" if self.shown_count else self._news(page)
        draw_foot(page, cloth(self.cursor.settings), self._foot(page), news)
        if self.is_curtained:
            draw_curtain(page, layout.CURTAIN, self.seats, self.lift_curtain)
        self.paint_hint_button(page)
        why = self._why_button()
        if why and "hint" not in page.controls:
            strip.corner(page, why)

    def paint_remarks(self, page: Page, remarks: Remarks) -> None:
        if remarks.seat == self.view.seat and not self.hides_hand:
            look = self._look(remarks.move, is_coached=True)
            felt.clear_hand(page, self.cursor.settings, layout.fan_columns(len(self.view.hand), look.room))
            self.hand.paint(page, look)
        draw_remarks(page, self.seats, remarks, self.view.cut)

    def _paint_table(self, page: Page, *, is_coached: bool) -> None:
        """While the coach speaks, the cards make room for it."""
        painter = Painter(page, self.cursor, self.motion, self.animator.flight or self.hand.dragged)
        painter.begin()
        count = self.shown_count
        if self.activity is Activity.DEALING:
            painter.dealing()
        elif count and self.pegging.is_open:
            painter.claim(count, self._news(page))
        elif count:
            painter.counted(count, self.long_count_at, self._news(page))
        else:
            self._paint_play(page, painter, is_coached=is_coached)
        painter.finish()

    def _paint_play(self, page: Page, painter: Painter, *, is_coached: bool) -> None:
        view = self.view
        painter.surroundings(with_deck_and_crib=not (is_coached and view.cut))
        if view.cut:
            painter.pile()
        elif not is_coached:
            painter.middle(self._toss_advice())
        look = self._look(self.coaching.questioned_move, is_coached=is_coached)
        if not self.hides_hand:
            if self._offers_cards and not is_coached:
                self.hand.offer(page, look.room)
            self.hand.paint(page, look)
        elif not self.is_curtained:
            painter.backs(layout.fan_columns(len(view.hand), look.room))

    def _look(self, spoken_of: Move | None, *, is_coached: bool) -> Look:
        view = self.view
        room = layout.hand_room(has_crib=view.dealer == view.seat)
        marked = spoken_of.cards if spoken_of else ()
        if view.cut is None:
            return Look(room, picked=marked or self.toss.cards, away=self.motion.away)
        fits = playable(view.hand, view.pile)
        unusable = [card for card in view.hand if card not in fits]
        if is_coached:
            room = layout.LEFT_OF_DECK
        return Look(room, lit=marked, unusable=unusable, away=self.motion.away)

    def _toss_advice(self) -> str:
        if self.coaching.hint:
            return advice(self.coaching.hint, self.toss.cards)
        return "Toss two cards" if self.view.owed else ""

    def _offer_board_and_deck(self, page: Page) -> None:
        view = self.view
        if self.pegging.is_open and not self.waits_for_continue:
            self.pegging.offer_board(page)
        if view.implied == TURN and self.cursor.is_asked:
            page.offer(Control("deck", layout.DECK, partial(self.make, TURN), zone=POINTER, hovers=False))

    def _why_button(self) -> Button | None:
        """Return the button for Pegging Help, if the player has points to peg or has just pegged some."""
        view = self.view
        count = view.due if self.pegging.is_open else words.settled(view)
        has_points = count is not None and count.seat == view.seat and count.points > 0
        if self.script or not has_points or not self.cursor.role.allows(Right.MOVE):
            return None
        pegging_help = partial(Count, title="Pegging Help")
        by_key = self.stage.opener(pegging_help, self.seats, [count])
        by_mouse = self.stage.opener(partial(pegging_help, by_mouse=True), self.seats, [count])
        return Button("help", "Why", by_key, "p", by_mouse)

    def _foot(self, page: Page) -> Foot:
        view = self.view
        if self.animator.is_skippable:
            return Foot(step=Button("faster", "Faster", self.animator.hurry))
        if self.opponent_state:
            return Foot([f"{self.seats[view.other].called} is {self.opponent_state}…"])
        if self.script or self.is_curtained:
            return Foot()
        if self.waits_for_continue:
            has_calls = self.shown_count and self.shown_count.items
            long_count = [Button("long", "Long count", self._count_on, "c")] if has_calls else []
            return Foot(step=Button("next", "Continue", self.carry_on, "n"), buttons=long_count)
        if self.pegging.is_open:
            return self.pegging.foot()
        if view.phase == "toss" and self.is_choosing:
            prompts = [f"Pick {self.toss.missing} more."] if self.toss.missing else []
            return Foot(prompts, self.toss_button("Send To Crib"))
        return self._turn_foot(page) if self.cursor.is_asked else Foot()

    def _turn_foot(self, page: Page) -> Foot:
        view = self.view
        if view.implied == TURN:
            return Foot(step=Button("next", "Turn the starter", partial(self.make, TURN), "n"))
        player = self.seats[view.seat]
        if view.implied == GO:
            prompt = f"{player.called} is stuck." if self.seats.share_screen else "No card fits."
            return Foot([prompt], Button("go", "Say Go", partial(self.make, GO), "g"))
        turn = f"{player.whose} {'turn' if view.pile else 'lead'}"
        if page.device != "mouse":
            return Foot([f"{turn}: choose a card.", f"{turn}."])
        click = "click" if self.hand.takes_one_click else "double-click"
        return Foot([f"{turn}: {click} one.", f"{turn}: {click}.", f"{turn}."])

    def _news(self, page: Page) -> str:
        view = self.view
        if self.hand.dragged:
            return "Let go on the table."
        if self.status.message:
            return self.status.message
        if self.activity is Activity.DEALING:
            # The dealer is not named until the cut has shown who it is.
            return f"{self.seats[view.dealer].does('deal')}…" if self.motion.cuts is None else ""
        if self.motion.phrases_said is not None:
            return ""
        if self.cursor.scoreboard.over and not self.motion.lagging_pegs:
            return words.verdict(self.seats, self.cursor.scoreboard)
        if self.pegging.is_open and not self.script:
            return words.correction(self.seats, view) or self.pegging.prompt(page)
        if self.coaching.hint and view.cut:
            return advice(self.coaching.hint, ())
        return words.news(self.seats, view)
