"""What cards are worth: in a hand, a crib, a line of the grid, or the play."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import combinations
from operator import attrgetter
from typing import Literal, NamedTuple

from retro_crib.rules.cards import JACK, Card, Cards, check_distinct
from retro_crib.rules.errors import Illegal

Combination = Literal[
    "fifteen", "pair", "run", "flush", "thirty-one", "go", "last card", "nobs", "knobs", "heels", "knees"
]

LIMIT = 31
_POINTS, _PIPS, _RANK = attrgetter("points"), attrgetter("pips"), attrgetter("rank")


class Item(NamedTuple):
    """One scoring combination."""

    kind: Combination
    cards: Cards
    points: int


Items = tuple[Item, ...]


def total(items: Iterable[Item]) -> int:
    return sum(map(_POINTS, items))


def pips(cards: Iterable[Card]) -> int:
    return sum(map(_PIPS, cards))


def playable(hand: Iterable[Card], pile: Iterable[Card]) -> Cards:
    """The cards that would not take the count past 31."""
    room = LIMIT - pips(pile)
    return tuple([card for card in hand if card.pips <= room])


def _is_run(ranks: Sequence[int]) -> bool:
    return len(set(ranks)) == len(ranks) == max(ranks) - min(ranks) + 1


@lru_cache(maxsize=16384)
def _patterns(ranks: tuple[int, ...]) -> tuple[tuple[Combination, tuple[int, ...], int], ...]:
    """The fifteens, pairs and runs among sorted ranks, each as a kind, its places and its points."""
    groups = {
        places: [ranks[place] for place in places]
        for size in range(2, len(ranks) + 1)
        for places in combinations(range(len(ranks)), size)
    }
    runs = [places for places, group in groups.items() if len(group) >= 3 and _is_run(group)]
    found: list[tuple[Combination, tuple[int, ...], int]] = []
    found += [("fifteen", places, 2) for places, group in groups.items() if sum(min(rank, 10) for rank in group) == 15]
    found += [("pair", places, 2) for places, group in groups.items() if len(group) == 2 and group[0] == group[1]]
    found += [("run", places, len(places)) for places in runs if len(places) == len(runs[-1])]
    return tuple(found)


def _by_rank(cards: Iterable[Card]) -> Iterator[Item]:
    ordered = sorted(cards)
    for kind, places, points in _patterns(tuple(map(_RANK, ordered))):
        yield Item(kind, tuple([ordered[place] for place in places]), points)


def _jack(kind: Combination, cards: Iterable[Card], cut: Card) -> Iterator[Item]:
    for card in cards:
        if card.rank == JACK and card.suit == cut.suit and card != cut:
            yield Item(kind, (card,), 1)


def count_hand(hand: Sequence[Card], starter: Card, *, crib: bool = False) -> Items:
    """Count four cards and the starter, as a hand or as a crib."""
    if len(hand) != 4:
        raise Illegal(f"a hand has four cards besides the starter, not {len(hand)}")
    cards = (*hand, starter)
    check_distinct(cards)
    suited = tuple([card for card in cards if card.suit == hand[0].suit])
    flush = len(suited) == 5 or (suited == tuple(hand) and not crib)
    return (*_by_rank(cards), *([Item("flush", suited, len(suited))] if flush else []), *_jack("nobs", hand, starter))


def count_line(cards: Sequence[Card], cut: Card | None = None) -> Items:
    """Count a row or a column of up to five cards. Knobs counts if the cut is named and lies in the line."""
    if len(cards) > 5:
        raise Illegal(f"a line holds five cards at most, not {len(cards)}")
    check_distinct(cards)
    # Four of a suit among five cards must include one of the first two.
    suits = [tuple([card for card in cards if card.suit == suit]) for suit in {card.suit for card in cards[:2]}]
    flushes = (Item("flush", suited, len(suited)) for suited in suits if len(suited) >= 4)
    return (*_by_rank(cards), *flushes, *(_jack("knobs", cards, cut) if cut and cut in cards else ()))


@lru_cache(maxsize=16384)
def _play_patterns(ranks: tuple[int, ...]) -> tuple[tuple[Combination, int, int], ...]:
    """What the last rank pegs, each as a kind, how many of the latest cards make it, and its points."""
    count = sum(min(rank, 10) for rank in ranks)
    if count > LIMIT:
        raise Illegal(f"the count would be {count}, and may not pass {LIMIT}")
    found: list[tuple[Combination, int, int]] = []
    if count in (15, LIMIT):
        found.append(("fifteen" if count == 15 else "thirty-one", len(ranks), 2))
    for size in range(len(ranks), 1, -1):
        if len(set(ranks[-size:])) == 1:
            return (*found, ("pair", size, size * (size - 1)))
        if size >= 3 and _is_run(ranks[-size:]):
            return (*found, ("run", size, size))
    return tuple(found)


def count_play(pile: Sequence[Card]) -> Items:
    """What the last card of one count pegs, with 2 for thirty-one and no other go."""
    cards = tuple(pile)
    check_distinct(cards)
    patterns = _play_patterns(tuple(map(_RANK, cards)))
    return tuple([Item(kind, cards[-size:], points) for kind, size, points in patterns]) if patterns else ()
