"""Classic cribbage in play: when the table waits for its player, and what the player can do then."""

from retro_crib.matches.access import Right
from retro_crib.matches.cursor import Cursor
from retro_crib.rules.calls import calls, gathered, short_calls
from retro_crib.rules.cards import Card, Cards
from retro_crib.rules.counting import LIMIT, pips, playable
from retro_crib.rules.events import Event
from retro_crib.rules.moves import GO, TURN, Move
from retro_crib.rules.table_views import ClassicTableView, Pile, SeenMove
from retro_crib.scenes.classic import felt, pegboard, words
from retro_crib.scenes.classic.hand import Hand
from retro_crib.scenes.classic.hint import Ranking
from retro_crib.scenes.classic.manual_pegging import ManualPegging
from retro_crib.scenes.classic.motion import Motion
from retro_crib.scenes.context.context import Context
from retro_crib.scenes.pieces import old_cards as cards
from retro_crib.scenes.pieces.count import Count
from retro_crib.scenes.review.statistics import Statistics
from retro_crib.scenes.table import ending
from retro_crib.scenes.table import old_strip as strip
from retro_crib.scenes.table.coaching import Hint
from retro_crib.scenes.table.curtain import draw_curtain
from retro_crib.scenes.table.guide import Tip
from retro_crib.scenes.table.table import Activity, Table
from retro_crib.scenes.ui.controls import POINTER, Button, Control
from retro_crib.scenes.ui.page import Page
from retro_crib.scenes.ui.stage import Script
from retro_crib.scenes.ui.text import fitting


class ClassicTable(Table[ClassicTableView]):
    def __init__(self, context: Context, cursor: Cursor) -> None:
        super().__init__(context, cursor)
        self.hand = Hand(self.stage, cursor, self.status, self.use_card)
        self.pegging = ManualPegging(self.stage, cursor, self.status, self.make)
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
        """Whether the last count is over, and no one has led to the next."""
        return len(self.view.piles) > 1 and not self.view.pile

    @property
    def waits_for_continue(self) -> bool:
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
        elif letter == "p" and (why := self.stage.page().controls.get("help")):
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
        if self.cursor.scoreboard.over:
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
        self.stage.push(Ranking(self.stage, hint, self._take_advice))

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
        pegs_before = self.motion.pegs()
        self.hand.grip = None
        self.status.clear()
        yield from self.motion.lay(step)
        self.follow()
        self.motion.lagging_pegs = pegs_before
        yield from self._call_step(step, before)
        yield from self._count_show(step, before)
        if step.move.verb == "claim" and step.seat == before.seat:
            # The player has moved these pegs by hand already.
            self.motion.catch_up(step.seat)
        scored = self.view.events[len(before.events) :]
        for event in scored:
            yield from self.motion.walk(event.seat)
        self.motion.lagging_pegs = None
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

    # Drawing.

    def paint(self, page: Page) -> None:
        view = self.view
        settings = self.cursor.settings
        pegs = self.motion.pegs()
        pegboard.draw_board(page, self.seats, settings.board, view, pegs, self.pegging.aimed)
        cards.baize(page, felt.FELT, settings)
        scores = [min(front, view.target) for _, front in pegs]
        # While the pegs are still walking, the plates do not give the result away.
        felt.draw_plates(page, self.seats, self.cursor.scoreboard, scores, settled=not self.motion.lagging_pegs)
        if self.activity is Activity.DEALING:
            self._paint_dealing(page)
        elif self.shown_count:
            self._paint_show(page, self.shown_count)
        else:
            self._paint_play(page)
        self.paint_news(page, self.status.message or self._news(page))
        if self.animator.is_skippable:
            strip.buttons(page, Button("faster", "Faster", self.animator.hurry))
        elif not self.script:
            self._paint_why(page)
            self._paint_next_step(page)
        elif self.opponent_state:
            strip.ask(page, f"{self.seats[view.other].name} is {self.opponent_state}…")
        self.paint_hint_button(page)
        if flight := self.animator.flight or self.hand.dragged:
            cards.flying(page, flight, 4)

    def _paint_dealing(self, page: Page) -> None:
        size = self.cursor.settings.hand_size
        felt.draw_deck(page, None)
        for seat, card in (self.motion.cuts or {}).items():
            cards.card(page, felt.cut_box(seat == self.view.seat), card)
        for index in range(self.motion.dealt):
            cards.card(page, felt.their_box(index, size), None)
            cards.card(page, felt.hand_box(index, size), None)

    def _paint_play(self, page: Page) -> None:
        view = self.view
        pile = self._pile_on_table()
        felt.draw_crib(page, self.seats, view.dealer, any(view.tosses))
        felt.draw_deck(page, view.cut, covered=self.stage.top is not self)
        self._paint_other_hand(page)
        if view.cut:
            caller = pile[-1][0] if pile else None
            caption = "Was" if pile and self.count_has_ended else "Count"
            felt.draw_balloon(page, self.seats, caller, pips(card for _, card in pile), caption)
        felt.draw_pile(page, self.seats, pile, room=1 if self.animator.flight else 0)
        if not self.hides_hand:
            questioned = self.coaching.questioned_move
            raised = questioned.cards if questioned else self.toss.cards
            self.hand.paint(page, raised, self.motion.away, self._offers_cards)
        elif not self.is_curtained:
            for index in range(len(view.hand)):
                cards.card(page, felt.hand_box(index, len(view.hand)), None)

    def _paint_other_hand(self, page: Page) -> None:
        view = self.view
        held = view.held[view.other]
        open_cards = self.cursor.other_hand
        faces: list[Card | None] = [None] * held if open_cards is None else [*sorted(open_cards)]
        leaving = sum(card not in view.hand for card in self.motion.away)
        for index in range(held - leaving):
            cards.card(page, felt.their_box(index, held), faces[index])

    def _pile_on_table(self) -> Pile:
        """A count that has ended stays on the table until the next card is led."""
        piles = self.view.piles
        if self.count_has_ended and not self.animator.flight:
            return piles[-2]
        return piles[-1] if piles else ()

    def _paint_show(self, page: Page, count: Event) -> None:
        if self.pegging.is_open:
            felt.draw_balloon(page, self.seats, count.seat, self.view.pegged, "Claim")
            felt.draw_speech(page, [f"count your {count.kind}"])
            felt.draw_show(page, self.seats, count, ())
            return
        said = self.motion.phrases_said
        phrases = self._phrases(count)
        is_pointing = self.long_count_at is not None or bool(said)
        if said is None:
            felt.draw_balloon(page, self.seats, count.seat, count.points, "Total")
        if said != 0:
            lit = len(phrases) - 1 if is_pointing else None
            felt.draw_speech(page, [phrase for phrase, _ in phrases] or ["no points"], lit)
        felt.draw_show(page, self.seats, count, phrases[-1][1] if is_pointing else ())

    def _phrases(self, count: Event) -> list[tuple[str, Cards]]:
        """Return what has been said of a count so far, each phrase with its cards."""
        if self.long_count_at is None:
            return short_calls(count.items)[: self.motion.phrases_said]
        items = gathered(count.items)
        phrases = [(phrase, item.cards) for phrase, item in zip(calls(items), items, strict=True)]
        return phrases[: self.long_count_at + 1]

    def paint_news(self, page: Page, text: str) -> None:
        felt.draw_news(page, text)

    def _paint_why(self, page: Page) -> None:
        """Offer Pegging Help, when the player has points to peg or has just pegged some."""
        view = self.view
        count = view.due if self.pegging.is_open else words.settled(view)
        if count and count.seat == view.seat and count.points and self.cursor.role.allows(Right.MOVE):
            details = self.seats, [count], 0, "Pegging Help"
            by_key = self.stage.opener(Count, *details)
            by_mouse = self.stage.opener(Count, *details, True)
            page.old_button(felt.HELP.x, 4 if view.shown else felt.HELP.y, Button("help", "Why", by_key, "", by_mouse))

    def _paint_next_step(self, page: Page) -> None:
        view = self.view
        if self.is_curtained:
            draw_curtain(page, felt.CURTAIN, self.seats, self.lift_curtain)
        elif self.waits_for_continue:
            if self.shown_count and self.shown_count.items:
                strip.buttons(page, Button("long", "Long count", self._count_on, "c"))
            strip.ask(page, step=Button("next", "Continue", self.carry_on, "n"))
        elif self.pegging.is_open:
            self.pegging.paint(page)
        elif view.phase == "toss" and self.is_choosing:
            strip.ask(page, "Choose two." if self.toss.missing else "", self.toss_button("Send To Crib"))
        elif self.cursor.is_asked:
            self._paint_turn(page)

    def _paint_turn(self, page: Page) -> None:
        view = self.view
        player = self.seats[view.seat]
        if view.implied == TURN:
            turn = Button("next", "Turn the starter", lambda: self.make(TURN), "n")
            page.offer(Control("deck", felt.DECK, lambda: self.make(TURN), zone=POINTER, hovers=False))
            strip.ask(page, step=turn)
        elif view.implied == GO:
            prompt = f"{player.name}: no card fits." if self.seats.share_screen else "No card fits."
            strip.ask(page, prompt, Button("go", "Say Go", lambda: self.make(GO), "g"))
        else:
            strip.ask(page, self._card_prompt(page))

    def _card_prompt(self, page: Page) -> str:
        player = self.seats[self.view.seat]
        if self.view.pile:
            turn = f"{player.whose} turn"
        elif self.count_has_ended:
            turn = "New count"
        else:
            turn = f"{player.whose} lead"
        by_key = f"{turn}: {'play' if self.view.pile else 'lead'} a card."
        click = "click" if self.hand.takes_one_click else "double-click"
        by_mouse = fitting(strip.SHORT, f"{turn}: {click} one.", f"{turn}: {click}.")
        return page.to_device(keyboard=by_key, joystick=by_key, mouse=by_mouse)

    def _news(self, page: Page) -> str:
        view = self.view
        if self.activity is Activity.DEALING:
            return f"{self.seats[view.dealer].does('deal')}…"
        if self.motion.phrases_said is not None:
            return ""
        if self.hand.dragged:
            return "Let go on the table."
        if self.cursor.scoreboard.over and not self.motion.lagging_pegs:
            return words.verdict(self.seats, self.cursor.scoreboard)
        if self.pegging.is_open and not self.script:
            return words.correction(self.seats, view) or self.pegging.prompt(page)
        if self.coaching.hint:
            return self.coaching.hint.reason
        return words.news(self.seats, view)
