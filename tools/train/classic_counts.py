"""The classic tables that follow from the rules alone: what hands count, and what each card does to each pile."""

import numpy as np

from retro_crib.players.classic.hands import FOURS, HANDS, PIPS, RANKS
from retro_crib.players.classic.tables import TABLES, Array
from retro_crib.rules.cards import DECK, Cards
from retro_crib.rules.counting import LIMIT, count_line, count_play, total

Ranks = tuple[int, ...]
Pile = tuple[int, Ranks]  # its count, and those of its last cards that can still matter


def cards_of(ranks: Ranks) -> Cards:
    """Return some cards with these ranks."""
    return tuple(DECK[4 * rank + ranks[:place].count(rank)] for place, rank in enumerate(ranks))


def points_for(ranks: Ranks, *, play: bool) -> int:
    """Count without flushes, and in the play without what depends on the count."""
    if max(map(ranks.count, ranks)) > 4:
        return 0
    if play:
        return total(item for item in count_play(cards_of(ranks)) if item.kind in ("pair", "run"))
    return total(item for item in count_line(cards_of(ranks)) if item.kind in ("pair", "run", "fifteen"))


def build_counts() -> None:
    table = np.zeros((len(HANDS), RANKS), np.int8)
    table[FOURS] = [[points_for((*HANDS[hand], rank), play=False) for rank in range(RANKS)] for hand in FOURS]
    TABLES["rank_points"] = table


def live_tail(ranks: Ranks, room: int) -> Ranks:
    """Return the last cards of a count that can still be part of a pair or a run."""
    if len(set(ranks)) == 1:
        return ranks[-4:]
    gaps = set(range(min(ranks), max(ranks))) - set(ranks)
    if len(set(ranks)) == len(ranks) and sum(min(rank + 1, 10) for rank in gaps) <= room:
        return ranks
    return live_tail(ranks[1:], room)


def shape_of(count: int, tail: Ranks) -> tuple[int, int, int]:
    """Return a pile's count, its last rank, and the step to that rank if it is small enough to make a run."""
    last_rank = tail[-1] if tail else 0
    if len(tail) > 1 and abs(tail[-1] - tail[-2]) <= 2:
        return count, last_rank, tail[-1] - tail[-2]
    return count, last_rank, RANKS


def group_numbers(rows: Array) -> Array:
    """Return a number for each row, which equal rows share."""
    return np.unique(rows, axis=0, return_inverse=True)[1].ravel()


def all_piles() -> tuple[list[Pile], Array, Array]:
    """Return every pile that can arise, and [pile, rank] twice: the pile that a card makes, and what it pegs."""
    piles: list[Pile] = [(0, ())]
    numbers = {piles[0]: 0}
    after = []
    points = []
    for count, tail in piles:  # The list grows as new piles are found.
        for rank in range(RANKS):
            new_count = count + int(PIPS[rank])
            if new_count > LIMIT:
                after.append(0)
                points.append(0)
                continue
            pile = (new_count, live_tail((*tail, rank), LIMIT - new_count))
            if pile not in numbers:
                numbers[pile] = len(piles)
                piles.append(pile)
            after.append(numbers[pile])
            points.append(points_for((*tail, rank), play=True) + 2 * (new_count in (15, LIMIT)))
    return piles, np.reshape(after, (-1, RANKS)), np.reshape(points, (-1, RANKS))


def build_piles() -> None:
    piles, after, points = all_piles()
    shapes = group_numbers(np.array([shape_of(count, tail) for count, tail in piles]))
    # Piles that no further cards can tell apart become one. The groups are split until no card splits them further.
    groups = group_numbers(np.column_stack([shapes, points]))
    while True:
        finer = group_numbers(np.column_stack([groups, groups[after]]))
        if finer.max() == groups.max():
            break
        groups = finer
    _, examples = np.unique(groups, return_index=True)
    TABLES["pile_after"] = groups[after[examples]].astype(np.uint16)
    TABLES["pile_points"] = points[examples].astype(np.int8)
    TABLES["pile_count"] = np.array([piles[pile][0] for pile in examples], np.int8)
    TABLES["pile_shape"] = shapes[examples].astype(np.int16)
