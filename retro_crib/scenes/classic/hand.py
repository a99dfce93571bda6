"""The player's own cards: choosing one by key, click, double click or drag."""

from collections.abc import Callable, Collection
from functools import partial
from math import dist, inf
from typing import NamedTuple

from retro_crib.matches.cursor import Cursor
from retro_crib.rules.cards import Card
from retro_crib.scenes.classic import felt
from retro_crib.scenes.pieces import old_cards as cards
from retro_crib.scenes.table.status import Status
from retro_crib.scenes.ui.controls import Control
from retro_crib.scenes.ui.page import Page
from retro_crib.scenes.ui.stage import Stage

DOUBLE_CLICK = 0.6  # The most seconds between the two clicks.
DRAG = 6  # The pointer must move this many pixels before a card comes with it.


class Grip(NamedTuple):
    """A card under the mouse's button, and where the button went down."""

    card: Card
    place: tuple[float, float]


class Hand:
    def __init__(self, stage: Stage, cursor: Cursor, status: Status, use: Callable[[Card], object]) -> None:
        self._stage = stage
        self._cursor = cursor
        self._status = status
        self._use = use
        self.grip: Grip | None = None
        self._last_clicked: Card | None = None
        self._last_click_at = -inf

    @property
    def held(self) -> list[Card]:
        return sorted(self._cursor.view.hand)

    @property
    def takes_one_click(self) -> bool:
        return self._cursor.taste.one_click or self._cursor.taste.brisk

    @property
    def dragged(self) -> cards.Flight | None:
        x, y = self._stage.pointer
        if self.grip and dist(self.grip.place, (x, y)) > DRAG:
            return cards.Flight(self.grip.card, x - 12, y - 16)
        return None

    def paint(self, page: Page, raised: Collection[Card], away: Collection[Card | None], offered: bool) -> None:
        hand = self.held
        dragged = self.dragged
        for index, card in enumerate(hand):
            box = felt.hand_box(index, len(hand), card in raised)
            if card not in away and not (dragged and dragged.card == card):
                cards.card(page, box, card)
            if not offered:
                continue
            reach = felt.hand_box(index, len(hand), True)._replace(height=5)
            control = Control(str(card), reach, partial(self._use, card), str(index + 1), partial(self._click, card))
            if page.offer(control) and not dragged:
                page.old_ring("cursor-4", box, page.old_cycled(cards.contrast(self._cursor.settings)))

    def card_after(self, focus: str) -> str:
        """Return the id of the card that Tab goes to."""
        names = [str(card) for card in self.held]
        return names[(names.index(focus) + 1) % len(names)] if focus in names else names[0]

    def _click(self, card: Card) -> None:
        now = self._stage.platform.now()
        is_double = card == self._last_clicked and now - self._last_click_at < DOUBLE_CLICK
        self._last_clicked = card
        self._last_click_at = now
        is_tossing = self._cursor.view.cut is None
        if is_tossing or self.takes_one_click or is_double:
            self._use(card)
        else:
            self.grip = Grip(card, self._stage.pointer)
            self._status.message = "Double-click it, or drag it up."

    def release(self, offered: bool) -> None:
        """Play a card that has been dragged up from the hand."""
        dragged = self.dragged
        self.grip = None
        is_over_table = self._stage.pointer[1] < 8 * felt.hand_box(0, 1).y
        if offered and is_over_table and dragged and dragged.card and dragged.card in self.held:
            self._use(dragged.card)
