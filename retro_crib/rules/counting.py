"""What cards are worth: in a hand, a crib, a line of the grid, or the play."""

from collections.abc import Iterable, Sequence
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
NEED_SUITS = ("flush", "nobs")  # These combinations of a hand cannot be counted from ranks alone.
_get_points = attrgetter("points")
_get_pips = attrgetter("pips")
_get_rank = attrgetter("rank")


class Item(NamedTuple):
    """One scoring combination."""

    kind: Combination
    cards: Cards
    points: int


Items = tuple[Item, ...]


def total(items: Iterable[Item]) -> int:
    return sum(map(_get_points, items))


def pips(cards: Iterable[Card]) -> int:
    return sum(map(_get_pips, cards))


def playable(hand: Iterable[Card], pile: Iterable[Card]) -> Cards:
    """Return the cards that would not take the count past 31."""
    room = LIMIT - pips(pile)
    return tuple([card for card in hand if card.pips <= room])


class _Pattern(NamedTuple):
    """A combination among ranks. Since it names positions and not cards, one serves every choice of suits."""

    kind: Combination
    positions: tuple[int, ...]
    points: int


def _pips_of_ranks(ranks: Sequence[int]) -> int:
    return sum(min(rank, 10) for rank in ranks)


def _is_run(ranks: Sequence[int]) -> bool:
    return len(ranks) >= 3 and len(set(ranks)) == len(ranks) == max(ranks) - min(ranks) + 1


@lru_cache(maxsize=16384)
def _hand_patterns(ranks: tuple[int, ...]) -> tuple[_Pattern, ...]:
    """Find the fifteens, pairs and runs among sorted ranks."""
    fifteens = []
    pairs = []
    runs = []
    for size in range(2, len(ranks) + 1):
        for positions in combinations(range(len(ranks)), size):
            group = [ranks[position] for position in positions]
            if _pips_of_ranks(group) == 15:
                fifteens.append(_Pattern("fifteen", positions, 2))
            if size == 2 and group[0] == group[1]:
                pairs.append(_Pattern("pair", positions, 2))
            if _is_run(group):
                runs.append(_Pattern("run", positions, size))
    longest_runs = [run for run in runs if run.points == runs[-1].points]
    return (*fifteens, *pairs, *longest_runs)


def _fifteens_pairs_and_runs(cards: Iterable[Card]) -> list[Item]:
    ordered = sorted(cards)
    items = []
    for kind, positions, points in _hand_patterns(tuple(map(_get_rank, ordered))):
        items.append(Item(kind, tuple([ordered[position] for position in positions]), points))
    return items


def _jack_of_cuts_suit(kind: Combination, cards: Iterable[Card], cut: Card) -> list[Item]:
    return [Item(kind, (card,), 1) for card in cards if card.rank == JACK and card.suit == cut.suit and card != cut]


def count_hand(hand: Sequence[Card], starter: Card, *, crib: bool = False, suited: bool = True) -> Items:
    """Count four cards and the starter, as a hand or as a crib. If `suited` is false, only their ranks count."""
    if len(hand) != 4:
        raise Illegal(f"a hand has four cards besides the starter, not {len(hand)}")
    cards = (*hand, starter)
    check_distinct(cards)
    items = _fifteens_pairs_and_runs(cards)
    if not suited:
        return tuple(items)
    same_suit = tuple([card for card in cards if card.suit == hand[0].suit])
    if len(same_suit) == 5 or (same_suit == tuple(hand) and not crib):
        items.append(Item("flush", same_suit, len(same_suit)))
    items += _jack_of_cuts_suit("nobs", hand, starter)
    return tuple(items)


def count_line(cards: Sequence[Card], cut: Card | None = None) -> Items:
    """Count a row or a column of up to five cards. Knobs counts if the cut is named and lies in the line."""
    if len(cards) > 5:
        raise Illegal(f"a line holds five cards at most, not {len(cards)}")
    check_distinct(cards)
    items = _fifteens_pairs_and_runs(cards)
    # Four of a suit among five cards must include one of the first two.
    for suit in {card.suit for card in cards[:2]}:
        same_suit = tuple([card for card in cards if card.suit == suit])
        if len(same_suit) >= 4:
            items.append(Item("flush", same_suit, len(same_suit)))
    if cut and cut in cards:
        items += _jack_of_cuts_suit("knobs", cards, cut)
    return tuple(items)


class _PlayPattern(NamedTuple):
    """A combination in the play, which is made by the latest `size` cards."""

    kind: Combination
    size: int
    points: int


@lru_cache(maxsize=16384)
def _play_patterns(ranks: tuple[int, ...]) -> tuple[_PlayPattern, ...]:
    """Find what the last of these ranks pegs."""
    count = _pips_of_ranks(ranks)
    if count > LIMIT:
        raise Illegal(f"the count would be {count}, and may not pass {LIMIT}")
    patterns = []
    if count == 15:
        patterns.append(_PlayPattern("fifteen", len(ranks), 2))
    elif count == LIMIT:
        patterns.append(_PlayPattern("thirty-one", len(ranks), 2))
    for size in range(len(ranks), 1, -1):
        latest = ranks[-size:]
        if len(set(latest)) == 1:
            patterns.append(_PlayPattern("pair", size, size * (size - 1)))
            break
        if _is_run(latest):
            patterns.append(_PlayPattern("run", size, size))
            break
    return tuple(patterns)


def count_play(pile: Sequence[Card]) -> Items:
    """Count what the last card of a pile pegs. That includes 2 for thirty-one, but not the point for a go."""
    cards = tuple(pile)
    check_distinct(cards)
    patterns = _play_patterns(tuple(map(_get_rank, cards)))
    if not patterns:
        return ()
    return tuple([Item(kind, cards[-size:], points) for kind, size, points in patterns])
