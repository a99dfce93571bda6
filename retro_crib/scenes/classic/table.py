"""Classic cribbage in play."""

from dataclasses import replace

from retro_crib.c64.palette import BLACK, DARK_GREY
from retro_crib.matches.store import OpenMatch
from retro_crib.rules.calls import calls, gathered, short_calls
from retro_crib.rules.classic import ClassicDeal
from retro_crib.rules.counting import pips, playable
from retro_crib.rules.events import Event
from retro_crib.rules.moves import GO, TURN, Move
from retro_crib.rules.pairs import replace_at
from retro_crib.rules.table_views import Pile
from retro_crib.scenes.classic import felt, pegboard, words
from retro_crib.scenes.classic.hand import Hand
from retro_crib.scenes.classic.hint import Ranking
from retro_crib.scenes.classic.manual_pegging import ManualPegging
from retro_crib.scenes.classic.motion import Motion
from retro_crib.scenes.club.club import Club, Remarks
from retro_crib.scenes.pieces import cards
from retro_crib.scenes.pieces.count import Count
from retro_crib.scenes.review.statistics import Statistics
from retro_crib.scenes.table import strip
from retro_crib.scenes.table.coaching import Hint
from retro_crib.scenes.table.table import Table, Tip
from retro_crib.scenes.ui.page import POINTER, Button, Control, Page, fitting
from retro_crib.scenes.ui.stage import Script


class ClassicTable(Table[ClassicDeal]):
    def __init__(self, club: Club, match: OpenMatch) -> None:
        super().__init__(club, match)
        self.hand, self.pegging, self.motion = Hand(self), ManualPegging(self), Motion(self)
        self.picked: int | None = None  # the combination that the long count has reached
        self.ready()

    @property
    def brisk(self) -> bool:
        return self.settings.pace == "brisk"

    @property
    def showing(self) -> Event | None:
        return self.deal.count if self.deal.shown else None

    @property
    def count_ended(self) -> bool:
        """Whether the last count is over, and no one has led to the next."""
        return len(self.deal.piles) > 1 and not self.deal.pile

    @property
    def holding(self) -> bool:
        """Whether the table waits for Continue."""
        deal = self.deal
        if deal.phase == "over" or (deal.shown and not deal.pending):
            return True
        if deal.pending or (self.asks(self.viewer) and deal.phase != "show"):
            return False
        count = words.settled(deal)
        pegged = count is not None and count.points > 0 and count.seat == self.viewer and not deal.manual
        ended = self.count_ended and deal.gone is None
        return bool(words.correction(self.seats, deal)) or (not self.brisk and (pegged or ended))

    def asks(self, seat: int) -> bool:
        deal = self.deal
        if deal.turn != seat or deal.phase == "show":
            return False
        if deal.pending:
            return deal.asks_claim
        if deal.implied == GO:
            return deal.held(seat) > 0 and deal.gone is None and not self.brisk
        return not (deal.implied and self.brisk)

    @property
    def _offers_cards(self) -> bool:
        if self.awaiting and self.shared:  # at two screens the dealer can choose a toss while the pone does
            return self.deal.phase == "toss" and self.deal.owed(self.viewer) > 0
        return not self.script and self.deal.phase in ("toss", "play") and self.asks(self.viewer) and not self.hidden

    def waits(self) -> bool:
        return self.holding or self.asks(self.viewer)

    def tips(self) -> list[Tip]:
        due = {
            "goal": lambda: True,
            "toss": lambda: self.deal.phase == "toss",
            "play": lambda: self.deal.phase == "play" and self.asks(self.viewer),
            "go": lambda: self.deal.phase == "play" and pips(self.deal.pile) > 20,
            "show": lambda: self.deal.shown,
        }
        return [Tip(due[name], text) for name, text in words.TIPS.items()]

    def paint_backdrop(self, page: Page) -> None:
        super().paint_backdrop(page)
        pegboard.draw_board(page, self.seats, self.settings.board, self.deal, self.motion.pegs())

    def paint(self, page: Page) -> None:
        deal, motion, pegs = self.deal, self.motion, self.motion.pegs()
        page.seams = (5,) if motion.cuts else (8,)
        pegboard.draw_board(page, self.seats, self.settings.board, deal, pegs, self.pegging.aimed)
        cards.baize(page, felt.FELT, self.settings)
        scores = [min(front, deal.target) for _, front in pegs]
        match, winner = (replace(self.match, game=None), None) if motion.walking else (self.match, self.game.winner)
        felt.draw_plates(page, self.seats, match, scores, winner)
        if self.undealt:
            self._paint_dealing(page)
        elif count := self.showing:
            self._paint_show(page, count)
        else:
            self._paint_play(page)
        felt.draw_news(page, self.message or self._news(page))
        if self.leisurely:
            strip.buttons(page, Button("faster", "Faster", self.hurry))
        elif not self.script:
            self._paint_buttons(page)
        elif self.pondering:
            strip.ask(page, f"{self.seats[self.seats.other].name} is {self.pondering}…")
        self.paint_hint(page)
        if flight := self.flight or self.hand.dragged:
            cards.flying(page, flight, 4)

    def _paint_dealing(self, page: Page) -> None:
        felt.draw_deck(page, None)
        for seat, card in (self.motion.cuts or {}).items():
            cards.card(page, self.motion.cut_box(seat), card)
        for index in range(self.motion.dealt):
            cards.card(page, felt.their_box(index, self.settings.hand_size), None)
            cards.card(page, felt.hand_box(index, self.settings.hand_size), None)

    def _paint_play(self, page: Page) -> None:
        deal, away, pile = self.deal, self.motion.away, self._pile()
        felt.draw_crib(page, self.seats, deal.dealer, any(deal.tossed))
        felt.draw_deck(page, deal.view(self.viewer).cut, covered=self.stage.top is not self)
        held, shown = deal.held(self.seats.other), self.seats.two_people and not self.private
        theirs = sorted(deal.view(self.seats.other).hand) if shown else [None] * held
        for index in range(held - len(set(away) - set(self.view.hand))):
            cards.card(page, felt.their_box(index, held), theirs[index])
        if deal.cut_shown:
            caller, count = pile[-1][0] if pile else None, pips(card for _, card in pile)
            felt.draw_balloon(page, self.seats, caller, count, "Was" if pile and self.count_ended else "Count")
        felt.draw_pile(page, self.seats, pile, room=1 if self.flight else 0)
        if not self.hidden:
            self.hand.paint(page, away, self._offers_cards)
        elif not self.curtained:
            for index in range(deal.held(self.viewer)):
                cards.card(page, felt.hand_box(index, deal.held(self.viewer)), None)

    def _pile(self) -> Pile:
        """A count that has ended stays on the table until the next card is led."""
        if self.count_ended and not self.flight:
            return self.deal.piles[-2]
        return self.deal.piles[-1] if self.deal.piles else ()

    def _paint_show(self, page: Page, count: Event) -> None:
        told, items = self.motion.told, gathered(count.items)
        short, lit = short_calls(count.items)[:told], None
        phrases = [phrase for phrase, _ in short]
        if self.pegging.open:
            felt.draw_balloon(page, self.seats, count.seat, self.deal.pegged, "Claim")
            felt.draw_speech(page, [f"count your {count.kind}"])
            felt.draw_show(page, self.seats, count, ())
            return
        if self.picked is not None:
            phrases, lit = calls(items)[: self.picked + 1], self.picked
        elif told:
            lit = told - 1
        if told is None:
            felt.draw_balloon(page, self.seats, count.seat, count.points, "Total")
        if told != 0:
            felt.draw_speech(page, phrases or ["no points"], lit)
        raised = () if lit is None else items[lit].cards if self.picked is not None else short[lit][1]
        felt.draw_show(page, self.seats, count, raised)

    def paint_remarks(self, page: Page, remarks: Remarks) -> None:
        seat = remarks.verdict.seat
        page.window(self.aside, f"{self.seats[seat].whose} move", self.seats[seat].colour)
        held = {} if seat == self.viewer else {"Holds": cards.named(sorted(self.deal.view(seat).hand))}
        for y, (name, value) in enumerate((held | remarks.facts).items(), 2 if held else 3):
            page.write(1, y, name, DARK_GREY)
            page.write(self.aside.right - 1 - len(value), y, value, BLACK)
        felt.draw_news(page, remarks.reason)
        strip.buttons(page, *remarks.buttons)

    def _paint_buttons(self, page: Page) -> None:
        deal = self.deal
        mine = deal.due if self.pegging.open else words.settled(deal)
        if mine and mine.seat == self.viewer and mine.points and not self.trial:
            count = (Count, self.seats, [mine], 0, "Pegging Help")
            icon = Button("help", "Why", self.stage.opener(*count), "", self.stage.opener(*count, True))
            page.button(felt.HELP.x, felt.HELP.y if not deal.shown else 4, icon)
        if self.curtained:
            self.paint_curtain(page, felt.CURTAIN)
        elif self.holding:
            if self.showing and self.showing.items:
                strip.buttons(page, Button("long", "Long count", self.point_out, "c"))
            strip.ask(page, step=Button("next", "Continue", self.carry_on, "n"))
        elif self.pegging.open:
            self.pegging.paint(page)
        elif deal.phase == "toss" and self.choosing:
            strip.ask(page, "Choose two." if len(self.chosen) < 2 else "", self.toss_button("Send To Crib"))
        elif deal.phase == "turn" and self.asks(self.viewer):
            page.offer(Control("deck", felt.DECK, self.turn_starter, zone=POINTER, hovers=False))
            strip.ask(page, step=Button("next", "Turn the starter", self.turn_starter, "n"))
        elif deal.implied == GO and self.asks(self.viewer):
            strip.ask(
                page,
                f"{self.seats[self.viewer].name}: no card fits." if self.seats.two_people else "No card fits.",
                Button("go", "Say Go", self.say_go, "g"),
            )
        elif self.asks(self.viewer):
            how = "click" if self.hand.one_click else "double-click"
            turn = (
                f"{self.seats[self.viewer].whose} turn"
                if deal.pile
                else "New count"
                if self.count_ended
                else f"{self.seats[self.viewer].whose} lead"
            )
            choose = f"{turn}: {'play' if deal.pile else 'lead'} a card."
            strip.ask(
                page,
                page.to_device(
                    keyboard=choose,
                    joystick=choose,
                    mouse=fitting(strip.SHORT, f"{turn}: {how} one.", f"{turn}: {how}."),
                ),
            )

    def _news(self, page: Page) -> str:
        deal = self.deal
        if self.undealt:
            return f"{self.seats[deal.dealer].does('deal')}…"
        if self.motion.told is not None:
            return ""
        if self.hand.dragged:
            return "Let go on the table."
        if self.game.over and not self.motion.walking:
            return words.verdict(self.seats, self.game)
        if self.pegging.open and not self.script:
            return words.correction(self.seats, deal) or self.pegging.prompt(page)
        return self.hint.reason if self.hint else words.news(self.seats, deal)

    def ready(self) -> None:
        deal = self.deal
        if self.holding or deal.implied == TURN or (self.hidden and not deal.implied):
            self.focus = "next"
        elif self.pegging.open:
            self.focus = "+1"  # and not Done Pegging, where one press too many would forfeit the points
        elif deal.implied:
            self.focus = "go"
        elif deal.phase == "toss" and self.shared and self.focus in map(str, self.hand.held):
            return  # the player has begun to choose
        elif legal := playable(self.hand.held, deal.pile):
            self.focus = str(legal[0])

    def typed(self, key: str) -> bool:
        if key == "tab" and self._offers_cards:
            self.hand.next()
        elif key.lower() == "p" and (icon := self.stage.page().controls.get("help")):
            icon.press()
        elif key.lower() == "g" and self.choosing and self.deal.phase == "play":
            self.refuse("You have a card that can be played.")
        elif (
            key.lower() == "t"
            and self.choosing
            and self.deal.phase == "toss"
            and len(self.chosen) < self.deal.owed(self.viewer)
        ):
            self.refuse("Choose two cards first.")
        else:
            return (self.pegging.open and not self.script and self.pegging.typed(key)) or super().typed(key)
        return True

    def cancel(self) -> None:
        if not (self.hand.grip or self.pegging.lifted):
            super().cancel()
        self.hand.grip, self.pegging.lifted = None, False

    def released(self) -> None:
        self.hand.release(self._offers_cards)

    def returned(self) -> None:
        super().returned()
        self.hand.grip = None

    def turn_starter(self) -> None:
        self.advance(self.perform(self.viewer, TURN))

    def say_go(self) -> None:
        self.advance(self.perform(self.viewer, GO))

    def carry_on(self) -> None:
        deal, self.picked = self.deal, None
        if self.game.over:
            self.stage.push(Statistics(self.club, self.open_match, self.next_deal))
        elif deal.turn is None:
            self.next_deal()
        else:
            self.advance(self.step(deal.turn))

    def point_out(self) -> None:
        """Call the count's next combination, and raise its cards."""
        number = 0 if self.picked is None else self.picked + 1
        self.picked = number if self.showing and number < len(gathered(self.showing.items)) else None

    def hinted(self, hint: Hint) -> None:
        self.chosen = []
        self.stage.push(Ranking(self.stage, hint, self._take))

    def _take(self, move: Move) -> None:
        self.chosen = list(move.cards) if move.verb == "toss" else []
        self.focus = "toss" if move.verb == "toss" else str(move.cards[0])

    def perform(self, seat: int, move: Move) -> Script:
        before, motion, computer = self.deal, self.motion, self.seats[seat].mover is not None
        self.hand.grip, self.message, pegs = None, "", motion.pegs()
        yield from motion.laying(seat, move)
        self.play(seat, move)
        motion.walking, deal = pegs, self.deal
        if computer and move.verb == "play":
            yield from motion.calling(str(pips((*before.pile, *move.cards))), 0.5)
        elif move == GO and before.held(seat) and (computer or self.brisk) and before.gone is None:
            yield from motion.calling("go", 0.9) if computer else self.pause(0.9)
        if self.showing and (move.verb == "claim" if before.pending else not deal.pending):
            yield from self.at_leisure(motion.counting(self.showing))
        if move.verb == "claim" and seat == self.viewer:
            motion.walking = replace_at(pegs, seat, pegboard.pegs_of(self.game, seat))
        for event in deal.events[len(before.events) :]:
            yield from motion.walk(event.seat)
        motion.walking = None
        if self.game.over:
            yield from self.ending(3)
            self.carry_on()
        elif not (self.waits() or deal.pending) and (len(deal.events) > len(before.events) or move == TURN):
            yield from self.pause(2 if self.count_ended else 0.8)

    def dealing(self) -> Script:
        self.undealt = True
        if not (self.platform.fast or self.match.past or len(self.game.deals) > 1):
            yield from self.at_leisure(self.motion.cutting())
        yield from self.motion.dealing()
        self.undealt = False
        self.ready()
