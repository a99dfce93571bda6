"""Cards from a seed, the same on every machine. docs/record.md gives the recipe."""

from hashlib import sha256
from secrets import token_hex
from typing import NamedTuple

from retro_crib.rules.cards import DECK, Card, Cards, without

_LARGEST_HAND = 14


class Pack(NamedTuple):
    """All that chance decides in one deal."""

    hands: tuple[Cards, Cards]  # by seat
    cut: Card
    die: int = 1
    unknown: Cards = ()  # those of the second hand that only stand in for cards that a typed record does not give


class Stated(NamedTuple):
    """The parts of a pack that a record spells out."""

    hands: tuple[Cards, Cards] = ((), ())
    cut: Card | None = None
    die: int | None = None
    unknown: Cards = ()


UNSTATED = Stated()


def fresh_seed() -> str:
    return token_hex(12)


def _draw(seed: str, deal: int, what: str) -> int:
    return int.from_bytes(sha256(f"{seed.lower()}:{deal}:{what}".encode(errors="replace")).digest(), "big")


def first_dealer(seed: str) -> int:
    return _draw(seed, 0, "dealer") % 2


def shuffled(seed: str, deal: int) -> Cards:
    return tuple(sorted(DECK, key=lambda card: _draw(seed, deal, str(card))))


def cut_for_deal(seed: str, dealer: int) -> Cards:
    """The card that each seat cuts at the start of a match. The dealer's is the lower."""
    first, *rest = shuffled(seed, 0)
    low, high = sorted((first, next(card for card in rest if card.rank != first.rank)))
    return (high, low) if dealer else (low, high)


def make_pack(seed: str, deal: int, dealer: int, size: int, stated: Stated = UNSTATED) -> Pack:
    """The cards go by role, not by seat, so the same seed with the other dealer gives each seat the other's cards."""
    die = stated.die or _draw(seed, deal, "die") % 6 + 1
    if all(stated.hands) and stated.cut:
        return Pack(stated.hands, stated.cut, die, stated.unknown)
    deck = shuffled(seed, deal)
    taken = (*stated.hands[0], *stated.hands[1], *([stated.cut] if stated.cut else []))
    pone, dealers, cut = deck[:size], deck[_LARGEST_HAND:][:size], deck[2 * _LARGEST_HAND]
    wanted = [(dealers if seat == dealer else pone) if not stated.hands[seat] else () for seat in (0, 1)]
    wanted.append(() if stated.cut else (cut,))
    spare = reversed(without(deck, (*taken, *wanted[0], *wanted[1], *wanted[2])))
    first, second, cuts = (tuple(next(spare) if card in taken else card for card in cards) for cards in wanted)
    return Pack((stated.hands[0] or first, stated.hands[1] or second), stated.cut or cuts[0], die, stated.unknown)
