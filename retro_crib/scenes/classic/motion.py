"""What moves at classic's table: the cut for deal, the cards, the calls and the pegs."""

from retro_crib.c64.screen import Box
from retro_crib.rules.calls import short_calls
from retro_crib.rules.cards import Card, Cards
from retro_crib.rules.classic import ClassicDeal
from retro_crib.rules.events import Event
from retro_crib.rules.moves import TURN, Move
from retro_crib.rules.pairs import replace_at
from retro_crib.rules.shuffle import cut_for_deal
from retro_crib.scenes.classic import felt
from retro_crib.scenes.classic.pegboard import Pegs, pegs_of
from retro_crib.scenes.club.seats import YOU
from retro_crib.scenes.table.table import Table
from retro_crib.scenes.ui.stage import Script


class Motion:
    def __init__(self, table: Table[ClassicDeal]) -> None:
        self.table = table
        self.walking: tuple[Pegs, Pegs] | None = None  # the pegs, while they lag behind the score
        self.told: int | None = None  # how many phrases of the show have been said, while it is being counted
        self.away: Cards = ()  # cards that have left a hand, and not landed
        self.cuts: dict[int, Card] | None = None  # by seat, during the cut for deal
        self.dealt = 0  # cards to each so far, during the deal

    def pegs(self) -> tuple[Pegs, Pegs]:
        return self.walking or (pegs_of(self.table.game, 0), pegs_of(self.table.game, 1))

    def cut_box(self, seat: int) -> Box:
        mine = seat == self.table.viewer
        return Box(14, 13 if mine else 6, 3, 4)

    def cutting(self) -> Script:
        table = self.table
        cuts, self.cuts = cut_for_deal(table.game.settings.seed, table.deal.dealer), {}
        table.message = "Cut for deal: the lower card deals."
        for seat in table.seats.order:
            yield from table.pause(0.6)
            yield from table.fly(cuts[seat], felt.DECK, self.cut_box(seat))
            table.platform.sound("place")
            self.cuts[seat] = cuts[seat]
        dealer = table.seats[table.deal.dealer]
        table.message = f"{dealer.does('cut')} lower, and {'deal' if dealer.name == YOU else 'deals'}."
        yield from table.pause(2)
        self.cuts, table.message = None, ""

    def dealing(self) -> Script:
        table, size = self.table, self.table.settings.hand_size
        for turn in range(2 * size):
            seat, index, self.dealt = (table.deal.pone + turn) % 2, turn // 2, turn // 2
            table.platform.sound("deal")
            yield from table.fly(
                None,
                felt.DECK,
                felt.hand_box(index, size) if seat == table.viewer else felt.their_box(index, size),
                0.09,
            )
        self.dealt = 0

    def laying(self, seat: int, move: Move) -> Script:
        table, deal = self.table, self.table.deal
        hand, mine = sorted(table.view.hand), seat == table.viewer
        crib = felt.CRIBS[0 if deal.dealer == table.viewer else 1]
        to = crib if move.verb == "toss" else felt.pile_box(len(deal.pile), len(deal.pile) + 1)
        for card in move.cards:
            self.away += (card,)
            start = (
                felt.hand_box(hand.index(card), len(hand))
                if mine
                else felt.their_box(deal.held(seat) - len(self.away), deal.held(seat))
            )
            yield from table.fly(card if move.verb == "play" else None, start, to, 0.25)
        self.away = ()
        if move.cards or move == TURN:
            table.platform.sound("place")

    def calling(self, word: str, seconds: float) -> Script:
        voice = self.table.settings.voice
        if voice != "none":
            self.table.platform.sound(f"{voice}/{word}")
        if voice != "none" or word == "go":
            yield from self.table.pause(seconds)

    def counting(self, count: Event) -> Script:
        table, self.told = self.table, 0
        yield from table.pause(0.5)
        for phrase in range(len(short_calls(count.items))):
            self.told = phrase + 1
            table.platform.sound("count")
            yield from table.pause(0.5 if table.settings.quick_peg or table.settings.pace == "brisk" else 1)
        self.told = None
        if table.seats[count.seat].mover and count.points:
            yield from self.calling(str(count.points), 0.5)
        yield from table.admire(count)

    def walk(self, seat: int) -> Script:
        assert self.walking
        front, end = self.walking[seat][1], pegs_of(self.table.game, seat)
        holes = range(front + 1, end[1] + 1)
        for hole in holes[-1:] if self.table.settings.quick_peg or not self.table.platform.animated else holes:
            self.walking = replace_at(self.walking, seat, (front, hole))
            self.table.platform.sound("peg")
            yield from self.table.pause(0.09)
        self.walking = replace_at(self.walking, seat, end)
