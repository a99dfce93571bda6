"""Classic cribbage in play."""

from dataclasses import replace
from functools import partial
from math import dist, inf

from retro_crib.c64.palette import BLACK, DARK_GREY
from retro_crib.c64.screen import COLUMNS, Box
from retro_crib.rules.calls import gathered
from retro_crib.rules.cards import Card
from retro_crib.rules.classic import ClassicDeal, Pile
from retro_crib.rules.counting import LIMIT, pips, playable
from retro_crib.rules.deal import Event, put
from retro_crib.rules.moves import GO, TURN, Move
from retro_crib.scenes.classic import felt, pegboard, words
from retro_crib.scenes.classic.hint import Ranking
from retro_crib.scenes.classic.manual_pegging import ManualPegging
from retro_crib.scenes.classic.pegboard import Pegs, pegs_of
from retro_crib.scenes.club.club import Club, Remarks
from retro_crib.scenes.club.open_match import OpenMatch
from retro_crib.scenes.pieces import cards
from retro_crib.scenes.review.statistics import Statistics
from retro_crib.scenes.table.table import Hint, Table
from retro_crib.scenes.ui.page import Button, Control, Page, sentence
from retro_crib.scenes.ui.stage import Script

DOUBLE_CLICK = 0.6  # seconds
DRAG = 6  # pixels


class ClassicTable(Table[ClassicDeal]):
    def __init__(self, club: Club, match: OpenMatch) -> None:
        super().__init__(club, match)
        self.pegging = ManualPegging(self)
        self.walking: tuple[Pegs, Pegs] | None = None  # the pegs, while they lag behind the score
        self.told: int | None = None  # how many phrases of the show have been said, while it is being counted
        self.picked: int | None = None  # the combination whose cards are raised
        self.hurried = False
        self.away: tuple[Card, ...] = ()  # cards that have left a hand, and not landed
        self.grip: tuple[Card, tuple[float, float]] | None = None  # a card under the button, and where that was
        self.clicked: tuple[Card | None, float] = (None, -inf)
        self.ready()

    @property
    def holding(self) -> bool:
        """Whether the table waits for Continue."""
        deal = self.deal
        if deal.phase in ("show", "over"):
            return True
        mine = (count := words.settled(deal)) and count.seat == self.viewer and count.points and not deal.manual
        return bool((mine or words.correction(self.seats, deal)) and not deal.pending and not self._asks())

    def _asks(self) -> bool:
        """Whether the rules want something of the player that is worth asking for."""
        deal = self.deal
        if deal.implied == GO:
            return deal.turn == self.viewer and bool(self.view.hand) and deal.gone is None
        return deal.turn == self.viewer and (deal.manual or not deal.pending)

    @property
    def _offers_cards(self) -> bool:
        return not self.script and self.deal.phase in ("toss", "play") and self._asks() and not self.holding

    def waits(self) -> bool:
        return self.holding or self._asks()

    @property
    def showing(self) -> Event | None:
        return self.deal.count if self.deal.shown else None

    def paint(self, page: Page) -> None:
        deal = self.deal
        pegs = self.walking or (pegs_of(self.game, 0), pegs_of(self.game, 1))
        pegboard.draw_board(page, self.seats, self.settings.board, deal, pegs, self.pegging.lifted)
        scores = min(pegs[0][1], deal.target), min(pegs[1][1], deal.target)
        pegboard.draw_tally(page, self.seats, replace(self.match, game=None) if self.walking else self.match, scores)
        cards.baize(page, felt.FELT, self.settings)
        if count := self.showing:
            felt.draw_show(page, self.seats, count, 0 if self.pegging.open else self.told, self.picked)
        else:
            felt.draw_others(
                page,
                self.seats,
                deal,
                0 if self.undealt else deal.held(self.seats.other) - len(set(self.away) - set(self.view.hand)),
            )
            felt.draw_pile(page, self.seats, self._pile(), deal.gone, room=self.flight is not None)
            self._paint_hand(page)
        page.label(
            0, 23, "Let go on the table." if self._dragged() else self.message or self._prompt(), BLACK, COLUMNS, "^"
        )
        page.fill(Box(0, 24, COLUMNS), BLACK)
        if not self.script:
            self._paint_buttons(page)
        elif self.told is not None:
            page.buttons(24, Button("faster", "Faster", self.hurry, "c"))
        if flight := self.flight or self._dragged():
            cards.flying(page, flight, 4)

    def paint_remarks(self, page: Page, remarks: Remarks) -> None:
        seat = remarks.verdict.seat
        page.window(pegboard.AREA, f"{self.seats[seat].whose} move", self.seats[seat].colour)
        held = {} if seat == self.viewer else {"It holds": cards.named(sorted(self.deal.view(seat).hand))}
        for y, (name, value) in enumerate((held | remarks.facts).items(), 3):
            page.write(2, y, name, DARK_GREY)
            page.write(15, y, value, BLACK)
        page.label(0, 23, remarks.reason, BLACK, COLUMNS, "^")
        page.fill(Box(0, 24, COLUMNS), BLACK)
        page.buttons(24, *remarks.buttons)

    def _pile(self) -> Pile:
        """A count that has ended stays on the table until someone is to lead."""
        deal = self.deal
        if len(deal.piles) > 1 and not deal.pile and (self.holding or deal.pending or self.walking):
            return deal.piles[-2]
        return deal.piles[-1] if deal.piles else ()

    def _paint_hand(self, page: Page) -> None:
        dragged = self._dragged()
        for index, card in enumerate(() if self.undealt else sorted(self.view.hand)):
            box = felt.hand_box(index, card in self.chosen)
            if card not in self.away and not (dragged and dragged.card == card):
                cards.card(page, box, card)
            if self._offers_cards:
                whole = felt.hand_box(index, True)._replace(height=5)
                control = Control(str(card), whole, partial(self.use, card), str(index + 1), partial(self.click, card))
                if page.offer(control) and not dragged:
                    self._cursor(page, box)

    def _cursor(self, page: Page, box: Box) -> None:
        page.ring("cursor-4", box, cards.contrast(self.settings))

    def _paint_buttons(self, page: Page) -> None:
        phase, hint = (
            self.deal.phase,
            [Button("hint", "Hint", self.ask, "h")] if self.choosing and not self.trial else [],
        )
        if self._offers_cards:
            page.label(0, 24, f"1-{len(self.view.hand)}".removesuffix("-1"), DARK_GREY)
        if self.holding:
            each = [Button("point", "Point out", self.point_out, "c")] if self.showing and self.showing.items else []
            page.buttons(24, Button("next", "Continue", self.carry_on, "n"), *each)
        elif self.pegging.open:
            self.pegging.paint(page)
        elif phase == "toss" and self.choosing:
            page.buttons(24, Button("toss", "Send To Crib", self.toss_chosen, "t"), *hint)
        elif phase == "turn" and self._asks():
            if page.offer(Control("deck", felt.DECK, turn := lambda: self.advance(self.perform(self.viewer, TURN)))):
                self._cursor(page, felt.DECK)
            page.buttons(24, Button("turn", "Turn the starter", turn, "n"))
        elif phase == "play" and self._asks():
            page.buttons(24, Button("go", "Go", self.say_go, "g"), *hint)

    def _prompt(self) -> str:
        deal = self.deal
        if self.undealt:
            return f"{self.seats[deal.dealer].does('deal')}…"
        if self.told is not None:
            return "Counting…"
        if self.game.over and not self.walking:
            return words.verdict(self.seats, self.game)
        news = words.news(self.seats, deal)
        if self.pegging.open and not self.script:
            return words.correction(self.seats, deal) or self.pegging.prompt()
        if self.script or self.holding or not self._asks():
            if news or deal.turn != self.seats.other or deal.implied not in (TURN, None):
                return news
            return f"{self.seats[deal.turn].name} {'turns the starter' if deal.implied else 'is thinking'}…"
        if self.hint:
            return sentence(self.hint.reason)
        if deal.phase != "play":
            crib = f"Choose two cards for {self.seats[deal.dealer].owns} crib."
            return crib if deal.phase == "toss" else "Click the deck to turn the starter."
        ask = "You cannot play: say Go." if deal.implied else "Your turn." if deal.pile else "Your lead."
        return f"{news} {ask}".strip() if len(news + ask) < COLUMNS else news

    def ready(self) -> None:
        deal, hand = self.deal, sorted(self.view.hand)
        if self.holding:
            self.focus = "next"
        elif self.pegging.open:
            self.focus = "+1"  # and not Done Pegging, where one press too many would forfeit the points
        elif deal.implied:
            self.focus = "go" if deal.implied == GO else "deck"
        elif hand:
            self.focus = str(hand[0])

    def typed(self, key: str) -> bool:
        if key == "tab" and self._offers_cards:
            names = [str(card) for card in sorted(self.view.hand)]
            self.focus = names[(names.index(self.focus) + 1) % len(names) if self.focus in names else 0]
            return True
        return super().typed(key)

    def cancel(self) -> None:
        if not (self.grip or self.pegging.lifted):
            super().cancel()
        self.grip, self.pegging.lifted = None, False

    def use(self, card: Card) -> None:
        if self.deal.phase == "toss":
            self.choose_toss(card)
        elif not playable([card], self.deal.pile):
            self.refuse(f"The {cards.named([card])} would pass {LIMIT}.")
        else:
            self.attempt(Move("play", (card,)))

    def click(self, card: Card) -> None:
        now, (before, then) = self.host.now(), self.clicked
        self.clicked = card, now
        if self.deal.phase == "toss" or self.settings.one_click or (before == card and now - then < DOUBLE_CLICK):
            self.use(card)
        else:
            self.grip, self.message = (card, self.stage.pointer), "Double-click it, or drag it up."

    def _dragged(self) -> cards.Flight | None:
        if self.grip and dist(self.grip[1], self.stage.pointer) > DRAG:
            return cards.Flight(self.grip[0], self.stage.pointer[0] - 12, self.stage.pointer[1] - 16)
        return None

    def released(self) -> None:
        dragged, self.grip = self._dragged(), None
        dropped = self.stage.pointer[1] < 8 * felt.hand_box(0).y
        if dragged and dragged.card in self.view.hand and dragged.card and dropped and self._offers_cards:
            self.use(dragged.card)

    def returned(self) -> None:
        super().returned()
        self.grip = None

    def say_go(self) -> None:
        if self.deal.implied == GO:
            self.advance(self.perform(self.viewer, GO))
        else:
            self.refuse("You have a card that can be played.")

    def carry_on(self) -> None:
        deal, self.picked = self.deal, None
        if self.game.over:
            self.stage.push(Statistics(self.club, self.open_match, self.next_deal))
        elif deal.turn is None:
            self.next_deal()
        else:
            self.advance(self.step(deal.turn))

    def hurry(self) -> None:
        self.hurried = True

    def pause(self, seconds: float) -> Script:
        return super().pause(seconds / 8 if self.hurried else seconds)

    def point_out(self) -> None:
        """Raise the cards of the count's next combination."""
        number = 0 if self.picked is None else self.picked + 1
        self.picked = number if self.showing and number < len(gathered(self.showing.items)) else None

    def hinted(self, hint: Hint) -> None:
        self.stage.push(Ranking(self.stage, hint.options, sentence(hint.reason), self._take))

    def _take(self, move: Move) -> None:
        self.chosen = list(move.cards) if move.verb == "toss" else []
        self.focus = "toss" if move.verb == "toss" else str(move.cards[0])

    def perform(self, seat: int, move: Move) -> Script:
        before, pegs = self.deal, (pegs_of(self.game, 0), pegs_of(self.game, 1))
        self.grip, self.message = None, ""
        yield from self._laying(seat, move)
        self.play(seat, move)
        self.walking, deal = pegs, self.deal
        if seat != self.viewer and move.verb == "play":
            yield from self._calling(str(pips((*before.pile, *move.cards))), 0.5)
        elif seat != self.viewer and move == GO and before.held(seat):
            yield from self._calling("go", 0.7)
        if self.showing and (move.verb == "claim" if before.pending else not deal.pending):
            yield from self._counting(self.showing)
        if move.verb == "claim" and seat == self.viewer:
            self.walking = put(pegs, seat, pegs_of(self.game, seat))
        for event in deal.events[len(before.events) :]:
            yield from self._walking(event.seat)
        if len(deal.piles) > len(before.piles) > 0 and not (self.holding or deal.pending):
            yield from self.pause(1.2)
        self.walking, self.hurried = None, False
        if self.game.over:
            self.fanfare()
            yield from self.pause(4)
            self.carry_on()

    def _laying(self, seat: int, move: Move) -> Script:
        pile, hand = len(self.deal.pile), sorted(self.view.hand)
        to = felt.CRIB if move.verb == "toss" else felt.pile_box(pile, pile + 1)
        for card in move.cards:
            self.away += (card,)
            start = felt.hand_box(hand.index(card)) if seat == self.viewer else felt.THEIRS
            yield from self.fly(card if move.verb == "play" else None, start[:2], to[:2], 0.25)
        self.away = ()
        if move.cards or move == TURN:
            self.host.sound("place")

    def _calling(self, word: str, seconds: float) -> Script:
        if self.settings.voice != "none":
            self.host.sound(f"{self.settings.voice}/{word}")
        if self.settings.voice != "none" or word == "go":
            yield from self.pause(seconds)

    def _counting(self, count: Event) -> Script:
        items, self.told, self.focus = gathered(count.items), 0, "faster"
        yield from self.pause(0.5)
        for index in range(len(items)):
            self.told, self.picked = index + 1, index
            self.host.sound("count")
            yield from self.pause(0.4 if self.settings.quick_peg else 0.8)
        self.told = self.picked = None
        if count.seat != self.viewer and count.points:
            yield from self._calling(str(count.points), 0.5)

    def _walking(self, seat: int) -> Script:
        assert self.walking
        front, end = self.walking[seat][1], pegs_of(self.game, seat)
        for score in range(end[1] - 1 if self.settings.quick_peg else front, end[1]) if end[1] > front else ():
            self.walking = put(self.walking, seat, (front, score + 1))
            self.host.sound("peg")
            yield from self.pause(0.09)
        self.walking = put(self.walking, seat, end)

    def dealing(self) -> Script:
        self.undealt = True
        for turn in range(12):
            seat = (self.deal.pone + turn) % 2
            self.host.sound("deal")
            yield from self.fly(
                None, felt.DECK[:2], (felt.hand_box(turn // 2) if seat == self.viewer else felt.THEIRS)[:2], 0.09
            )
        self.undealt = False
