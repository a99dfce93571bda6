"""Cards, and their text form."""

from collections.abc import Iterable
from itertools import filterfalse
from typing import NamedTuple

from retro_crib.rules.card_text import HOW_TO_WRITE, RANK_LETTERS, SUIT_LETTERS, card_codes, has_suit
from retro_crib.rules.card_text import plain as plain
from retro_crib.rules.errors import Illegal, Unreadable, quoted

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = SUIT_LETTERS
JACK = 11

_NUMBER_FORMATS = tuple("bcdoxXneEfFgG%")


class Card(int):
    """One of 52 cards. As a number it is 4 * (rank - 1) + suit, so that it can index a table.

    >>> card = Card.parse("t♥")
    >>> card, card.rank, card.pips
    (10H, 10, 10)
    """

    rank: int  # An ace is 1, and a king is 13.
    suit: int  # This is an index into SUITS.
    pips: int

    def __init__(self, number: int) -> None:
        self.rank = number // 4 + 1
        self.suit = number % 4
        self.pips = min(self.rank, 10)
        self._name = RANKS[self.rank - 1] + SUITS[self.suit]

    def __repr__(self) -> str:
        return self._name

    def __bool__(self) -> bool:
        """Every card is true, even the ace of clubs, whose number is 0."""
        return True

    def __format__(self, spec: str) -> str:
        """Format the card's name, unless the format asks for a number."""
        if spec.endswith(_NUMBER_FORMATS):
            return format(int(self), spec)
        return format(self._name, spec)

    @staticmethod
    def parse(text: str) -> "Card":
        """Read one card, in any form that `parse_cards` reads."""
        if text in _CARD_BY_NAME:
            return _CARD_BY_NAME[text]
        codes = card_codes(text)
        if len(codes) != 1 or not has_suit(codes[0]):
            raise Unreadable(f"{quoted(text)} is not a card; {HOW_TO_WRITE}")
        return _CARD_BY_CODE[codes[0]]


Cards = tuple[Card, ...]

DECK: Cards = tuple(Card(number) for number in range(52))
_CARD_BY_NAME = {str(card): card for card in DECK}
_CARD_BY_CODE = {RANK_LETTERS[card.rank - 1] + SUITS[card.suit]: card for card in DECK}


def parse_cards(text: str) -> Cards:
    """Read cards that are all different and each have a suit.

    >>> parse_cards("as, 2♣ TH"), parse_cards("5h5d-SJ + king of clubs 🂥")
    ((AS, 2C, 10H), (5H, 5D, JS, KC, 5S))
    """
    try:
        # The form that the game writes is tried first, since a long record has to be read quickly.
        cards = tuple([_CARD_BY_NAME[word] for word in text.split()])
    except KeyError:
        cards = tuple(map(_suited_card, card_codes(text)))
    check_distinct(cards)
    return cards


def _suited_card(code: str) -> Card:
    if not has_suit(code):
        rank = RANKS[RANK_LETTERS.index(code)]
        raise Unreadable(f"'{rank}' is not a card: it has no suit; {HOW_TO_WRITE}")
    return _CARD_BY_CODE[code]


class Written(NamedTuple):
    """Cards that may have been written as ranks alone.

    If `suited` is false, their suits are made up. Such a suit must never be shown, and cannot score nobs.
    """

    cards: Cards
    suited: bool

    def names(self, cards: Iterable[Card]) -> list[str]:
        """Name some of these cards, with a suit only if one was written."""
        return card_names(cards, self.suited)


def parse_written(text: str) -> Written:
    """Read cards as `parse_cards` does, or ranks alone. Made-up suits form no flush among twelve cards or fewer.

    >>> hand = parse_written("A5699K")
    >>> hand.suited, hand.names(hand.cards)
    (False, ['A', '5', '6', '9', '9', 'K'])
    """
    codes = card_codes(text)
    if all(map(has_suit, codes)):
        return Written(parse_cards(text), suited=True)
    if any(map(has_suit, codes)):
        raise Unreadable(f"some cards of {quoted(text)} have a suit and some have none; give every suit, or none")
    for letter, rank in zip(RANK_LETTERS, RANKS, strict=True):
        if codes.count(letter) > len(SUITS):
            raise Illegal(f"{rank} appears {codes.count(letter)} times, and a pack has only four")
    return Written(_with_made_up_suits(codes), suited=False)


def _with_made_up_suits(letters: list[str]) -> Cards:
    """Hand out the suits in rotation from the lowest rank up, so that cards of one rank never share a suit."""
    positions_by_rank = sorted(range(len(letters)), key=lambda position: RANK_LETTERS.index(letters[position]))
    codes = list(letters)
    for turn, position in enumerate(positions_by_rank):
        codes[position] += SUITS[turn % len(SUITS)]
    return tuple(_CARD_BY_CODE[code] for code in codes)


def check_distinct(cards: Iterable[Card]) -> None:
    """Raise `Illegal` if a card appears twice."""
    listed = tuple(cards)
    if len(set(listed)) == len(listed):
        return
    for position, card in enumerate(listed):
        if card in listed[:position]:
            raise Illegal(f"{card} appears twice")


def card_names(cards: Iterable[Card], suited: bool = True) -> list[str]:
    """Name each card. If `suited` is false, the suits are made up and so are left out."""
    if suited:
        return list(map(str, cards))
    return [RANKS[card.rank - 1] for card in cards]


def spell(cards: Iterable[Card], suited: bool = True) -> str:
    """Write cards as a record does. For the cards of a deal, pass its `pack.suited`.

    >>> spell(parse_cards("10H QS")), spell(parse_cards("10H QS"), suited=False)
    ('10H QS', '10 Q')
    """
    return " ".join(card_names(cards, suited))


def without(cards: Cards, gone: Cards) -> Cards:
    """Return the cards that are not among `gone`, in their order."""
    return tuple(filterfalse(gone.__contains__, cards))
