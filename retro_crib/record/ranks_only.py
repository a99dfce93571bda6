"""Classic deals that are written as ranks alone, as published games and pegging puzzles often are.

The rules tell cards apart by their suits, so such a deal's statements are rewritten with made-up ones. Its pack is
marked as not `suited`, so that no suit is scored or shown.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from retro_crib.record.errors import RecordError
from retro_crib.record.lines import SEATS, Statement, split, split_seat
from retro_crib.record.unseen import remove_question_marks
from retro_crib.rules.card_text import RANK_LETTERS, card_codes, has_suit
from retro_crib.rules.cards import DECK, RANKS, SUITS, Card, Cards
from retro_crib.rules.errors import Illegal, Unreadable, quoted
from retro_crib.rules.moves import FORMS
from retro_crib.rules.settings import Settings

# Reading every line twice would slow a long replay down, so lines in the game's own form are recognised at a glance.
_AS_THE_GAME_WRITES = re.compile(r"(?:[12] |play |toss )?(?:(?:10|[2-9AJQK])[CDHS] ?)+")
_MIXED = "give every suit in a deal, or none"


class _CardList(NamedTuple):
    """The cards that one statement names."""

    statement: Statement
    kind: str  # This is "cut", "hand", "toss" or "play".
    seat: int  # It means nothing for the cut.
    codes: list[str]  # These are as `card_codes` returns them.
    hidden: int  # This many question marks stand for further cards.


def with_made_up_suits(lines: Sequence[str], statements: list[Statement], settings: Settings) -> list[Statement] | None:
    """Rewrite a classic deal's statements with made-up suits. Return None unless they give ranks alone."""
    if settings.game != "classic" or not any(_lacks_a_suit(word, rest) for _, word, rest in statements):
        return None
    card_lists = [card_list for card_list in map(_card_list, statements) if card_list]
    try:
        for card_list in card_lists:
            _check_suits(card_list, card_lists[0], settings)
        suits = _Suits()
        rewritten = {}
        # The cut and the hands may be stated anywhere in the deal, and the moves have to take their cards from them.
        for card_list in sorted(card_lists, key=lambda each: (each.kind != "cut", each.kind != "hand")):
            _check_length(card_list)
            rewritten[card_list.statement] = _rewrite(card_list, suits.cards_for(card_list))
    except (Illegal, Unreadable) as error:
        line = card_list.statement.line
        raise RecordError(line + 1, error, lines[line]) from None
    return [rewritten.get(statement, statement) for statement in statements]


@lru_cache(maxsize=8192)
def _lacks_a_suit(word: str, rest: str) -> bool:
    if _AS_THE_GAME_WRITES.fullmatch(rest):
        return False
    card_list = _card_list(Statement(0, word, rest))
    return card_list is not None and not all(map(has_suit, card_list.codes))


def _card_list(statement: Statement) -> _CardList | None:
    """Return the cards that a statement names, or None if it names none."""
    kind = statement.word
    if kind == "cut":
        seat = 0
        text = statement.rest
    elif kind == "hand":
        seat, text = split_seat(statement.rest)
    elif kind in SEATS:
        seat = SEATS.index(statement.word)
        kind, text = split(statement.rest.replace(",", " "))
        if kind not in ("toss", "play"):
            return None
    else:
        return None
    named, hidden = remove_question_marks(text)
    try:
        codes = card_codes(named)
    except Unreadable:
        return None  # The reader reports the fault when it comes to that line.
    return _CardList(statement, kind, seat, codes, hidden) if codes else None


def _check_suits(card_list: _CardList, first: _CardList, settings: Settings) -> None:
    """Refuse cards that are not written the same way as the deal's first."""
    suited = has_suit(card_list.codes[0])
    if any(has_suit(code) != suited for code in card_list.codes):
        raise Unreadable(f"some of these cards have a suit and some have none; {_MIXED}")
    first_line = first.statement.line + 1
    if suited and not has_suit(first.codes[0]):
        raise Unreadable(f"this line gives a suit, but line {first_line} gives ranks alone; {_MIXED}")
    if not suited and has_suit(first.codes[0]):
        raise Unreadable(f"this line gives no suit, but line {first_line} does; {_MIXED}")
    if not suited and settings.seed:
        raise Unreadable("this line gives no suit, but the game's seed deals suits; write them, or take the seed out")


def _check_length(card_list: _CardList) -> None:
    """Refuse a line with too many cards here, since the reader's message would quote it with the made-up suits."""
    text = quoted(card_list.statement.rest)
    if card_list.kind == "cut" and len(card_list.codes) + card_list.hidden > 1:
        raise Unreadable(f"the cut is one card, not {text}")
    most = {"play": 1, "toss": 2}.get(card_list.kind)
    if most and len(card_list.codes) > most:
        raise Unreadable(f"expected '{FORMS[card_list.kind]}', not {text}")


def _rewrite(card_list: _CardList, cards: Cards) -> Statement:
    words = [str(card) for card in cards] + ["?"] * card_list.hidden
    if card_list.kind == "hand":
        words.insert(0, SEATS[card_list.seat])
    elif card_list.kind != "cut":
        words.insert(0, card_list.kind)
    return card_list.statement._replace(rest=" ".join(words))


class _Suits:
    """Gives each rank of one deal a card of its own.

    The coach sees these suits too. So that it finds no flush or nobs among them, a hand takes the suit that it has
    least of, and takes the cut's suit only as the last card of a rank.
    """

    def __init__(self) -> None:
        self.pack = list(DECK)
        self.cut_suit: int | None = None
        self.hands: tuple[list[Card], list[Card]] = ([], [])
        self.moved: set[Card] = set()

    def cards_for(self, card_list: _CardList) -> Cards:
        ranks = [RANK_LETTERS.index(code) + 1 for code in card_list.codes]
        if card_list.kind == "cut":
            cut = self._draw(ranks[0], [])
            self.cut_suit = cut.suit
            return (cut,)
        hand = self.hands[card_list.seat]
        if card_list.kind == "hand":
            return tuple(self._draw(rank, hand) for rank in ranks)
        return tuple(self._move(rank, hand) for rank in ranks)

    def _move(self, rank: int, hand: list[Card]) -> Card:
        """Return a card of the hand that has not moved yet, or else a new one, which the rules may then refuse."""
        held = [card for card in hand if card.rank == rank and card not in self.moved]
        card = held[0] if held else self._draw(rank, hand)
        self.moved.add(card)
        return card

    def _draw(self, rank: int, hand: list[Card]) -> Card:
        """Move a card of this rank from the pack to the hand."""
        candidates = [card for card in self.pack if card.rank == rank]
        if not candidates:
            raise Illegal(f"{RANKS[rank - 1]} appears more than {len(SUITS)} times in this deal")
        suits_held = [card.suit for card in hand]
        card = min(candidates, key=lambda each: (each.suit == self.cut_suit, suits_held.count(each.suit)))
        self.pack.remove(card)
        hand.append(card)
        return card
