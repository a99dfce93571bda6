"""The words of the coach's reasons.

A reason is worded for the seat that moves, in a few ways, of which the first that fits a line is used. "You" is never
an object in one, so that it can be turned for the other seat word by word.
"""

import re
from collections.abc import Iterable

from retro_crib.rules.cards import RANKS, Card

Wordings = tuple[str, ...]  # the longest first

LONGEST = 38  # characters
CONVERTED = "* The chances that it gives up, as the points that would cost as much."
WITHOUT_SUITS = "Without suits, no flush is counted, and nobs is at its mean."
_FOR_OTHER_SEAT = {"you": "they", "your": "their", "they": "you", "them": "you", "their": "your"}
_RANK_NAMES = {1: "ace", 11: "jack", 12: "queen", 13: "king"}


def choose_wording(wordings: Wordings, *, mover: bool = True) -> str:
    """Return the first wording that fits a line, addressed to the mover or to the other seat.

    >>> choose_wording(("spoils their 5-5, and your column",), mover=False)
    'spoils your 5-5, and their column'
    """
    if not mover:
        wordings = tuple(map(_for_other_seat, wordings))
    return next((wording for wording in wordings if len(wording) <= LONGEST), wordings[-1])


def _for_other_seat(wording: str) -> str:
    return re.sub(r"\w+", lambda word: _FOR_OTHER_SEAT.get(word[0], word[0]), wording)


def cost(loss: float, converted: bool) -> str:
    return f"chances worth {loss:.1f} points" if converted else f"{loss:.1f} points"


def rank_name(rank: int) -> str:
    return _RANK_NAMES.get(rank, RANKS[rank - 1])


def the_rank(rank: int) -> str:
    return f"the {rank_name(rank)}"


def a_rank(rank: int) -> str:
    article = "an" if rank in (1, 8) else "a"
    return f"{article} {rank_name(rank)}"


def rank_list(cards: Iterable[Card]) -> str:
    """Return the ranks as players write them, such as "5-5-J"."""
    return "-".join(RANKS[card.rank - 1] for card in sorted(cards))
