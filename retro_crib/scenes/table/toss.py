"""The cards that the player has picked for the crib, and has not yet sent."""

from retro_crib.matches.cursor import Cursor
from retro_crib.rules.cards import Card
from retro_crib.rules.moves import Move
from retro_crib.scenes.table.status import Status


class TossChoice:
    def __init__(self, cursor: Cursor, status: Status) -> None:
        self._cursor = cursor
        self._status = status
        self.cards: list[Card] = []

    @property
    def missing(self) -> int:
        """How many more cards must be picked."""
        return self._cursor.view.owed - len(self.cards)

    @property
    def move(self) -> Move:
        return Move("toss", tuple(card for card in self._cursor.view.hand if card in self.cards))

    def toggle(self, card: Card) -> bool:
        """Pick a card, or put it back. Say whether it was the last one needed."""
        self._status.clear()
        if card in self.cards:
            self.cards.remove(card)
            return False
        if not self.missing:
            self._status.refuse("Only two cards go to the crib.")
            return False
        self.cards.append(card)
        return not self.missing

    def forget_played(self) -> None:
        self.cards = [card for card in self.cards if card in self._cursor.view.hand]
