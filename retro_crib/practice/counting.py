"""Hands to count against the clock, and what a wrong count most likely missed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, count
from typing import NamedTuple

from retro_crib.rules.calls import gathered
from retro_crib.rules.cards import Card, Cards
from retro_crib.rules.counting import Item, Items, count_hand, count_line, total
from retro_crib.rules.shuffle import shuffled

SECONDS = 60
PENALTY = 5  # A wrong count costs this many seconds, so that guessing does not pay.
HIGHEST = 29
KINDS = ("nobs", "flush", "fifteen", "run", "pair")  # The easiest to overlook comes first.
_HELD = 4
_DEALT = 6
_CRIB_EVERY = 4
_AIMED_EVERY = 3


class Hand(NamedTuple):
    cards: Cards
    starter: Card
    is_crib: bool = False

    @property
    def items(self) -> Items:
        return gathered(count_hand(self.cards, self.starter, crib=self.is_crib))

    @property
    def points(self) -> int:
        return total(self.items)

    @property
    def has_false_flush(self) -> bool:
        """Whether this is a crib with four cards of a suit, which would be a flush in a hand."""
        suits = {card.suit for card in self.cards}
        return self.is_crib and len(suits) == 1 and self.starter.suit not in suits


def hands(seed: str, weaknesses: Sequence[str] = ()) -> Iterator[Hand]:
    """Yield hands as players keep them, and some cribs. Every third holds one of the kinds that are often missed."""
    packs = (shuffled(seed, deal) for deal in count(1))
    aims = weaknesses or KINDS[:2]
    for number in count(1):
        is_crib = number % _CRIB_EVERY == 0
        dealt = (_hand_from(pack, is_crib) for pack in packs)
        if number % _AIMED_EVERY:
            yield next(dealt)
        else:
            aim = aims[number // _AIMED_EVERY % len(aims)]
            yield next(hand for hand in dealt if _trains(hand, aim))


def _hand_from(pack: Cards, is_crib: bool) -> Hand:
    """The cards stay in the order of the deal, since no one sorts a crib or another's hand for the player."""
    if is_crib:
        return Hand(pack[:_HELD], pack[_DEALT], is_crib=True)
    kept = max(combinations(pack[:_DEALT], _HELD), key=lambda cards: total(count_line(cards)))
    return Hand(kept, pack[_DEALT])


def _trains(hand: Hand, kind: str) -> bool:
    """Nearly every hand has a fifteen, so only one of three or more cards is practice at finding them."""
    if kind == "fifteen":
        return any(item.kind == kind and len(item.cards) > 2 for item in hand.items)
    if kind == "flush" and hand.has_false_flush:
        return True
    return any(item.kind == kind for item in hand.items)


def likely_missed(hand: Hand, claimed: int) -> Items:
    """Return the fewest and least obvious combinations that make up a shortfall, or none if no set of them does.

    A total does not say what the player saw, so this is a guess.

    >>> from retro_crib.rules.cards import parse_cards
    >>> likely_missed(Hand(parse_cards("2C 3D KS KH"), Card.parse("5D")), claimed=8)
    (Item(kind='fifteen', cards=(2C, 3D, KH), points=2),)
    """
    shortfall = hand.points - claimed
    hardest_first = sorted(hand.items, key=_obviousness)
    sets = (items for size in range(len(hardest_first)) for items in combinations(hardest_first, size + 1))
    return next((items for items in sets if total(items) == shortfall), ())


def _obviousness(item: Item) -> tuple[int, int]:
    return KINDS.index(item.kind), -len(item.cards)


@dataclass
class Round:
    """One minute of counting. The clock runs only while a hand waits for its count."""

    seconds_left: float = SECONDS
    right: int = 0
    wrong: int = 0
    missed: tuple[str, ...] = ()  # The kinds of combination that were most likely missed, once for each wrong count.

    def answer(self, hand: Hand, claimed: int) -> None:
        if claimed == hand.points:
            self.right += 1
            return
        self.wrong += 1
        self.spend(PENALTY)
        self.missed += tuple(dict.fromkeys(item.kind for item in likely_missed(hand, claimed)))
        if hand.has_false_flush and claimed == hand.points + _HELD:
            self.missed += ("flush",)

    def spend(self, seconds: float) -> None:
        self.seconds_left = max(self.seconds_left - seconds, 0)
