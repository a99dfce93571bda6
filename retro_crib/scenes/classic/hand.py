"""The player's own cards: choosing one by key, click, double click or drag."""

from functools import partial
from math import dist, inf

from retro_crib.rules.cards import Card, Cards
from retro_crib.rules.classic import ClassicDeal
from retro_crib.rules.counting import LIMIT, playable
from retro_crib.rules.moves import Move
from retro_crib.scenes.classic import felt
from retro_crib.scenes.pieces import cards
from retro_crib.scenes.table.table import Table
from retro_crib.scenes.ui.page import Control, Page

DOUBLE_CLICK = 0.6  # seconds
DRAG = 6  # pixels


class Hand:
    def __init__(self, table: Table[ClassicDeal]) -> None:
        self.table = table
        self.grip: tuple[Card, tuple[float, float]] | None = None  # a card under the button, and where that was
        self.clicked: tuple[Card | None, float] = (None, -inf)

    @property
    def held(self) -> list[Card]:
        return sorted(self.table.view.hand)

    @property
    def one_click(self) -> bool:
        return self.table.settings.one_click or self.table.settings.pace == "brisk"

    @property
    def dragged(self) -> cards.Flight | None:
        pointer = self.table.stage.pointer
        if self.grip and dist(self.grip[1], pointer) > DRAG:
            return cards.Flight(self.grip[0], pointer[0] - 12, pointer[1] - 16)
        return None

    def paint(self, page: Page, away: Cards, offered: bool) -> None:
        hand, dragged, doubted = self.held, self.dragged, self.table.doubted
        for index, card in enumerate(hand):
            box = felt.hand_box(index, len(hand), card in (doubted.cards if doubted else self.table.chosen))
            if card not in away and not (dragged and dragged.card == card):
                cards.card(page, box, card)
            whole = felt.hand_box(index, len(hand), True)._replace(height=5)
            control = Control(str(card), whole, partial(self.use, card), str(index + 1), partial(self.click, card))
            if offered and page.offer(control) and not dragged:
                page.ring("cursor-4", box, page.cycled(cards.contrast(self.table.settings)))

    def next(self) -> None:
        names, table = [str(card) for card in self.held], self.table
        table.focus = names[(names.index(table.focus) + 1) % len(names) if table.focus in names else 0]

    def use(self, card: Card) -> None:
        table = self.table
        if table.deal.phase == "toss":
            table.choose_toss(card)
        elif playable([card], table.deal.pile):
            table.attempt(Move("play", (card,)))
        else:
            table.refuse(f"The {cards.named([card])} would pass {LIMIT}.")

    def click(self, card: Card) -> None:
        table, now, (before, then) = self.table, self.table.platform.now(), self.clicked
        self.clicked = card, now
        if table.deal.phase == "toss" or self.one_click or (before == card and now - then < DOUBLE_CLICK):
            self.use(card)
        else:
            self.grip, table.message = (card, table.stage.pointer), "Double-click it, or drag it up."

    def release(self, offered: bool) -> None:
        dragged, self.grip = self.dragged, None
        dropped = self.table.stage.pointer[1] < 8 * felt.hand_box(0, 1).y
        if offered and dropped and dragged and dragged.card and dragged.card in self.held:
            self.use(dragged.card)
