"""The words of the coach's reasons.

A reason is one sentence, without its capital and its full stop. It is worded for the seat that moves, in a few
lengths, and a screen takes the first that it has room for. "You" is never an object in one, so that it can be turned
for the other seat word by word.
"""

import re
from collections.abc import Iterable, Sequence
from textwrap import wrap
from typing import NamedTuple

from retro_crib.rules.cards import RANKS, Card

Wordings = tuple[str, ...]  # the longest first

CONVERTED = "* This loss is in chances of winning. The figure is the points that would cost as much."
WITHOUT_SUITS = "Without suits, no flush is counted, and nobs is at its mean."
_FOR_OTHER_SEAT = {"you": "they", "your": "their", "they": "you", "them": "you", "their": "your"}
_RANK_NAMES = {1: "ace", 11: "jack", 12: "queen", 13: "king"}
_TENS = {10, 11, 12, 13}
_LEAST_RANGE = 4  # This many ranks in a row are named by their two ends.


class Room(NamedTuple):
    """The place that a screen has for a reason, in letters."""

    columns: int
    lines: int

    def holds(self, wording: str) -> bool:
        return len(wrap(f"{wording}.", self.columns, break_on_hyphens=False)) <= self.lines


# Every reason has a wording that fits the first two of these, and a classic toss has one that fits the third too.
STRIP = Room(31, 2)
MARGIN = Room(13, 6)
ONE_LINE = Room(38, 1)


def choose_wording(wordings: Wordings, *, mover: bool = True, room: Room | None = None) -> str:
    """Return the fullest wording that there is room for, addressed to the mover or to the other seat.

    >>> choose_wording(("it spoils their 5-5, and your column",), mover=False)
    'it spoils your 5-5, and their column'
    """
    if not mover:
        wordings = tuple(map(_for_other_seat, wordings))
    return next((wording for wording in wordings if room is None or room.holds(wording)), wordings[-1])


def as_sentence(wording: str) -> str:
    return f"{wording[:1].upper()}{wording[1:]}."


def _for_other_seat(wording: str) -> str:
    return re.sub(r"\w+", lambda word: _FOR_OTHER_SEAT.get(word[0], word[0]), wording)


def cost(loss: float, converted: bool) -> str:
    return f"chances worth {loss:.1f} points" if converted else f"{loss:.1f} points"


def rank_name(rank: int) -> str:
    return _RANK_NAMES.get(rank, RANKS[rank - 1])


def the_rank(rank: int) -> str:
    return f"the {rank_name(rank)}"


def rank_list(cards: Iterable[Card]) -> str:
    """Return the ranks as players write them, such as "5-5-J"."""
    return "-".join(RANKS[card.rank - 1] for card in sorted(cards))


def listed(words: Sequence[str], last: str = "and") -> str:
    """Join words as in "a, b and c"."""
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def any_of(ranks: Iterable[int]) -> str:
    """Name a card that may have any of these ranks.

    >>> any_of([5, 8, 10, 11, 12, 13]), any_of(range(1, 6))
    ('a 5, 8 or ten-card', 'any card from ace to 5')
    """
    ordered = sorted(set(ranks))
    if len(ordered) == len(RANKS):
        return "any card"
    is_unbroken = len(ordered) == ordered[-1] - ordered[0] + 1
    if is_unbroken and len(ordered) >= _LEAST_RANGE and set(ordered) != _TENS:
        return f"any card from {rank_name(ordered[0])} to {rank_name(ordered[-1])}"
    names = list(map(rank_name, ordered))
    if _TENS.issubset(ordered):
        names[-len(_TENS) :] = ["ten-card"]
    article = "an" if ordered[0] in (1, 8) else "a"
    return f"{article} {listed(names, 'or')}"


def percent(chance: float) -> str:
    """Return a chance as a whole percentage. Only a certainty, but for rounding errors, is given as 0% or 100%."""
    if 1e-6 < chance < 0.01:
        return "under 1%"
    if 0.99 < chance < 1 - 1e-6:
        return "over 99%"
    return f"{min(max(chance, 0), 1):.0%}"


def look_alike(chance: float, other: float) -> bool:
    """Return whether two chances are told by the same figure, as "under 1%" and "1%" are."""
    return percent(chance).split()[-1] == percent(other).split()[-1]
