"""Cards from a seed, the same on every machine. docs/reference/record.md gives the recipe."""

from hashlib import sha256
from secrets import token_hex
from typing import NamedTuple

from retro_crib.rules.cards import DECK, Card, Cards, without

# Each hand and the cut have a fixed place in the shuffled pack, whatever the size of a hand.
_PONES_PLACE = 0
_DEALERS_PLACE = 14
_CUTS_PLACE = 28


class Pack(NamedTuple):
    """All that chance decides in one deal."""

    hands: tuple[Cards, Cards]
    cut: Card
    die: int = 1
    unknown: Cards = ()  # These cards of the second hand only stand in for some that a typed record does not give.
    # This is false if the record gives ranks alone. The suits are then made up, and must never be scored or shown.
    suited: bool = True


class Stated(NamedTuple):
    """The parts of a pack that a record spells out."""

    hands: tuple[Cards, Cards] = ((), ())
    cut: Card | None = None
    die: int | None = None
    unknown: Cards = ()
    suited: bool = True

    @property
    def cards(self) -> Cards:
        """Every card that is stated."""
        cut = (self.cut,) if self.cut else ()
        return self.hands[0] + self.hands[1] + cut


UNSTATED = Stated()


def fresh_seed() -> str:
    return token_hex(12)


def _draw(seed: str, deal: int, what: str) -> int:
    """Return the large number that a seed gives for one thing in one deal."""
    text = f"{seed.lower()}:{deal}:{what}"
    digest = sha256(text.encode(errors="replace")).digest()
    return int.from_bytes(digest, "big")


def first_dealer(seed: str) -> int:
    return _draw(seed, 0, "dealer") % 2


def shuffled(seed: str, deal: int) -> Cards:
    return tuple(sorted(DECK, key=lambda card: _draw(seed, deal, str(card))))


def cut_for_deal(seed: str, dealer: int) -> Cards:
    """Return the card that each seat cuts at the start of a match. The dealer's is the lower."""
    first, *rest = shuffled(seed, 0)
    second = next(card for card in rest if card.rank != first.rank)
    low, high = sorted((first, second))
    return (low, high) if dealer == 0 else (high, low)


def make_pack(seed: str, deal: int, dealer: int, size: int, stated: Stated = UNSTATED) -> Pack:
    """Deal from a seed whatever is not stated.

    The cards go by role and not by seat, so the same seed with the other dealer gives each seat the other's cards.
    """
    die = stated.die or _draw(seed, deal, "die") % 6 + 1
    if all(stated.hands) and stated.cut:
        return Pack(stated.hands, stated.cut, die, stated.unknown, stated.suited)
    deck = shuffled(seed, deal)

    def seeded_hand(seat: int) -> Cards:
        start = _DEALERS_PLACE if seat == dealer else _PONES_PLACE
        return deck[start : start + size]

    first = stated.hands[0] or seeded_hand(0)
    second = stated.hands[1] or seeded_hand(1)
    cut = stated.cut or deck[_CUTS_PLACE]
    unused = list(without(deck, (*first, *second, cut)))
    taken = stated.cards

    def replace_if_taken(card: Card) -> Card:
        return unused.pop() if card in taken else card

    if not stated.hands[0]:
        first = tuple(map(replace_if_taken, first))
    if not stated.hands[1]:
        second = tuple(map(replace_if_taken, second))
    if not stated.cut:
        cut = replace_if_taken(cut)
    return Pack((first, second), cut, die, stated.unknown, stated.suited)
