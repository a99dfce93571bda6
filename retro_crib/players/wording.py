"""A reason is worded for the seat that moves, in a few ways of which the first that fits a line is used.

"You" is never an object in one, so that it can be turned for the other seat word by word.
"""

import re
from collections.abc import Iterable

from retro_crib.rules.cards import RANKS, Card

Wordings = tuple[str, ...]

LONGEST = 38
CONVERTED = "* The chances that it gives up, as the points that would cost as much."
_TURNED = {"you": "they", "your": "their", "they": "you", "them": "you", "their": "your"}
_NAMES = {1: "ace", 11: "jack", 12: "queen", 13: "king"}


def worded(wordings: Wordings, *, mover: bool = True) -> str:
    """
    >>> worded(("spoils their 5-5, and your column",), mover=False)
    'spoils your 5-5, and their column'
    """
    if not mover:
        wordings = tuple(re.sub(r"\w+", lambda word: _TURNED.get(word[0], word[0]), words) for words in wordings)
    return next((words for words in wordings if len(words) <= LONGEST), wordings[-1])


def cost(loss: float, converted: bool) -> str:
    return f"{'chances worth ' if converted else ''}{loss:.1f} points"


def name(rank: int) -> str:
    return _NAMES.get(rank, RANKS[rank - 1])


def a(rank: int) -> str:
    return f"{'an' if rank in (1, 8) else 'a'} {name(rank)}"


def ranks(cards: Iterable[Card]) -> str:
    return "-".join(RANKS[card.rank - 1] for card in sorted(cards))
