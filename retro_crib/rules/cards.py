"""Cards, and the one reader of the ways in which players write them. docs/record.md lists those."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import filterfalse
from typing import NamedTuple

from retro_crib.rules.errors import Illegal, Unreadable, quoted

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = "CDHS"
JACK = 11

# The reader first turns each rank and each suit into one letter.
_LETTERS = "A23456789TJQK"
_RANK, _SUIT = f"[{_LETTERS}]", f"[{SUITS}]"
_RANK_WORDS = "ACE TWO THREE FOUR FIVE SIX SEVEN EIGHT NINE TEN JACK QUEEN KING"
_WORDS = dict(zip(_RANK_WORDS.split(), _LETTERS, strict=True)) | {"DEUCE": "2", "TREY": "3", "KNAVE": "J"}
_WORDS |= {suit + plural: suit[0] for suit in ("CLUB", "DIAMOND", "HEART", "SPADE") for plural in ("", "S")}
_SIGNS = dict(zip(map(ord, "♣♦♥♠♧♢♡♤❤"), "CDHSCDHSH", strict=True)) | {
    0x1F0A1 + 16 * row + column: rank + suit  # Unicode's playing cards, which have a knight after the jack
    for row, suit in enumerate("SHDC")
    for column, rank in enumerate(_LETTERS.replace("J", "J?"))
}
_SEPARATORS = re.compile(r"""(?:[-\s,;:.+/|&_*·•()\[\]{}'"`‘’“”]|\band\b)""", re.IGNORECASE)
_WORD = re.compile(f"(?:{_RANK}{_SUIT}){{1,52}}|(?:{_SUIT}{_RANK}){{1,52}}|{_RANK}{{1,52}}|{_SUIT}|OF")
_LIKE = "cards are written like AS 2C 10H JD"
_DASHES = re.compile("[\u2010-\u2015\u2212]")
# Emoji selectors, joiners, direction marks, stray byte-order marks and soft hyphens.
_INVISIBLE = re.compile("[\ufe00-\ufe0f\u200b-\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff\u00ad]")


class Card(int):
    """One of 52 cards. As a number it is 4 * (rank - 1) + suit, so that it can index a table.

    >>> card = Card.parse("t♥")
    >>> card, card.rank, card.pips
    (10H, 10, 10)
    """

    rank: int  # 1 to 13
    suit: int  # an index into SUITS
    pips: int

    def __init__(self, number: int) -> None:
        self.rank = number // 4 + 1
        self.suit = number % 4
        self.pips = min(self.rank, 10)
        self._name = RANKS[self.rank - 1] + SUITS[self.suit]

    def __repr__(self) -> str:
        return self._name

    def __bool__(self) -> bool:
        return True  # even the ace of clubs, whose number is 0

    def __format__(self, spec: str) -> str:
        return format(int(self) if spec.endswith(tuple("bcdoxXneEfFgG%")) else self._name, spec)

    @staticmethod
    def parse(text: str) -> "Card":
        """Read one card, in any form that `parse_cards` reads."""
        if card := _NAMED.get(text):
            return card
        names = _names(text)
        if len(names) != 1 or len(names[0]) != 2:
            raise Unreadable(f"{quoted(text)} is not a card; {_LIKE}")
        return _card(names[0])


Cards = tuple[Card, ...]

DECK: Cards = tuple(Card(number) for number in range(52))
_NAMED = {str(card): card for card in DECK}


def plain(text: str) -> str:
    """The text without what word processors and phones add unseen."""
    return text if text.isascii() else _DASHES.sub("-", unicodedata.normalize("NFKC", _INVISIBLE.sub("", text)))


def _letters(word: str) -> str:
    letters = _WORDS.get(word.upper()) or word.upper().translate(_SIGNS).replace("10", "T")
    if letters == "X":
        raise Unreadable(f"{quoted(word)} is not a card: it could be a 10, J, Q or K, and they count differently")
    if not _WORD.fullmatch(letters):
        raise Unreadable(f"{quoted(word)} is not a card; {_LIKE}")
    return letters


def _names(text: str) -> list[str]:
    """Each card's letters: its rank and its suit in either order, or its rank alone."""
    letters = " ".join(_letters(word) for word in _SEPARATORS.split(plain(text)) if word)
    # In "H 5 D 6" and in "5 H 6 D", only the first letter tells which neighbour a suit belongs to.
    apart = rf"\b({_SUIT}) ({_RANK})\b" if re.match(_SUIT, letters) else rf"\b({_RANK}) (?:OF )?({_SUIT})\b"
    names: list[str] = []
    for word in re.sub(apart, r"\1\2", letters).split():
        if word == "OF" or word in SUITS:
            raise Unreadable(f"{quoted(text)} is not a card or cards: each suit needs one rank beside it")
        names += re.findall(".." if re.search(_SUIT, word) else ".", word)
    return names


def _card(name: str) -> Card:
    rank_first = name[::-1] if name[0] in SUITS else name
    return DECK[4 * _LETTERS.index(rank_first[0]) + SUITS.index(rank_first[1])]


def parse_cards(text: str) -> Cards:
    """Read cards, all different, each with its suit.

    >>> parse_cards("as, 2♣ TH"), parse_cards("5h5d-SJ + king of clubs 🂥")
    ((AS, 2C, 10H), (5H, 5D, JS, KC, 5S))
    """
    try:
        cards = tuple([_NAMED[word] for word in text.split()])  # as the game writes them, which must be quick
    except KeyError:
        names = _names(text)
        if bare := next((name for name in names if len(name) == 1), None):
            raise Unreadable(f"'{RANKS[_LETTERS.index(bare)]}' is not a card: it has no suit; {_LIKE}") from None
        cards = tuple(map(_card, names))
    check_distinct(cards)
    return cards


class Written(NamedTuple):
    """Cards that may have been written as ranks alone."""

    cards: Cards
    suited: bool  # if not, the suits are stand-ins, which must never be shown, and nobs among them means nothing

    def names(self, cards: Iterable[Card]) -> list[str]:
        """Some of these cards, with a suit only if one was written."""
        return [str(card) if self.suited else RANKS[card.rank - 1] for card in cards]


def parse_written(text: str) -> Written:
    """Read cards as `parse_cards` does, or ranks alone. Stand-in suits make no flush among twelve cards or fewer.

    >>> hand = parse_written("A5699K")
    >>> hand.suited, hand.names(hand.cards)
    (False, ['A', '5', '6', '9', '9', 'K'])
    """
    names = _names(text)
    if not any(len(name) == 1 for name in names):
        return Written(parse_cards(text), suited=True)
    if any(len(name) == 2 for name in names):
        raise Unreadable(f"some cards of {quoted(text)} have a suit and some have none; give every suit, or none")
    for letter, rank in zip(_LETTERS, RANKS, strict=True):
        if names.count(letter) > len(SUITS):
            raise Illegal(f"{rank} appears {names.count(letter)} times, and a pack has only four")
    by_rank = sorted(range(len(names)), key=lambda place: _LETTERS.index(names[place]))
    suits = {place: SUITS[turn % len(SUITS)] for turn, place in enumerate(by_rank)}
    return Written(tuple(_card(name + suits[place]) for place, name in enumerate(names)), suited=False)


def check_distinct(cards: Iterable[Card]) -> None:
    held = tuple(cards)
    if len(set(held)) < len(held):
        raise Illegal(f"{next(card for place, card in enumerate(held) if card in held[:place])} appears twice")


def spell(cards: Iterable[Card]) -> str:
    return " ".join(map(str, cards))


def without(cards: Cards, gone: Cards) -> Cards:
    return tuple(filterfalse(gone.__contains__, cards))
