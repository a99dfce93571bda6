"""Six cards and a score, from a seed. Only whole numbers decide them, so they are the same on every computer.

docs/reference/record.md gives the recipe.
"""

from datetime import date
from itertools import combinations, count

from retro_crib.rules.cards import DECK, Cards, without
from retro_crib.rules.counting import count_hand, total
from retro_crib.rules.shuffle import first_dealer, shuffled
from retro_crib.rules.views import ClassicView

_DEALT = 6
_KEPT = 4


def hand_of_the_day(day: date) -> ClassicView:
    """Return the toss that everyone is asked for on this day.

    >>> hand_of_the_day(date(2026, 12, 25)).hand
    (AC, 4C, 5C, 9C, QC, KC)
    """
    return toss_question(f"hand-{day.isoformat()}")


def toss_question(seed: str) -> ClassicView:
    """Deal until a hand comes that needs thought. The three cards below it in the pack give the score."""
    packs = (shuffled(seed, deal) for deal in count(1))
    pack = next(pack for pack in packs if _needs_thought(pack[:_DEALT]))
    both, mine, theirs = pack[_DEALT : _DEALT + 3]
    scores = 2 * both + mine.rank, 2 * both + theirs.rank
    return ClassicView(dealer=first_dealer(seed) == 0, hand=tuple(sorted(pack[:_DEALT])), scores=scores)


def _needs_thought(hand: Cards) -> bool:
    """Whether the two best sets of ranks to keep are within a point of each other, on average over the starters."""
    starters = without(DECK, hand)
    points: dict[tuple[int, ...], int] = {}
    for kept in combinations(sorted(hand), _KEPT):
        ranks = tuple(card.rank for card in kept)
        over_all_starters = sum(total(count_hand(kept, starter)) for starter in starters)
        points[ranks] = max(points.get(ranks, 0), over_all_starters)
    best, second, *_ = sorted(points.values(), reverse=True)
    return best - second < len(starters)
