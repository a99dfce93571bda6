"""A count in the words that players use."""

from collections.abc import Sequence
from itertools import groupby

from retro_crib.rules.cards import Cards
from retro_crib.rules.counting import Item, Items, total

_BELOW_TWENTY = (
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine",
    "ten", "eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen",
)  # fmt: skip
_TENS = {2: "twenty", 3: "thirty"}
_PAIR_NAMES = {2: "a pair", 3: "a pair royal", 4: "a double pair royal"}
_CLUB_PAIR_NAMES = {2: "a pair", 3: "three of a kind", 4: "four of a kind"}
_MULTIPLE_RUN_NAMES = {2: "a double run", 3: "a triple run", 4: "a double-double run"}
_OTHER_NAMES = {"nobs": "his nobs", "knobs": "his knobs", "heels": "his heels", "knees": "his knees", "go": "the go"}


def number(value: int) -> str:
    """Spell a number below forty."""
    if value < 20:
        return _BELOW_TWENTY[value]
    tens, units = divmod(value, 10)
    if units == 0:
        return _TENS[tens]
    return f"{_TENS[tens]}-{_BELOW_TWENTY[units]}"


def name(item: Item) -> str:
    """Return what players call a combination."""
    if item.kind == "pair":
        return _PAIR_NAMES[len(item.cards)]
    if item.kind in ("run", "flush"):
        return f"a {item.kind} of {number(len(item.cards))}"
    return _OTHER_NAMES.get(item.kind, item.kind)


def _cards_in(items: Sequence[Item]) -> Cards:
    return tuple(sorted({card for item in items for card in item.cards}))


def _rank_of_pair(item: Item) -> int | None:
    return item.cards[0].rank if item.kind == "pair" else None


def gathered(items: Items) -> Items:
    """Merge the pairs of each rank, since players call three or four of a kind once and not pair by pair."""
    merged: list[Item] = []
    for rank, group in groupby(items, _rank_of_pair):
        members = list(group)
        if rank is None:
            merged += members
        else:
            merged.append(Item("pair", _cards_in(members), total(members)))
    return tuple(merged)


def _phrase(words: str, running_total: int, position: int, phrase_count: int) -> str:
    points = number(running_total)
    if words == "fifteen":
        return f"fifteen {points}"
    if position == 0:
        return f"{words} for {points}"
    if position == phrase_count - 1:
        return f"and {words} is {points}"
    return f"{words} is {points}"


def calls(items: Items) -> list[str]:
    """Return one phrase for each combination, with the running total."""
    phrases = []
    running_total = 0
    for position, item in enumerate(items):
        running_total += item.points
        phrases.append(_phrase(name(item), running_total, position, len(items)))
    return phrases


def _club_groups(items: Items) -> list[tuple[str, list[Item]]]:
    """Group the combinations that a club player calls in one breath, and name each group."""
    groups = []
    fifteens = [item for item in items if item.kind == "fifteen"]
    if fifteens:
        groups.append(("fifteen", fifteens))
    others = [item for item in gathered(items) if item.kind != "fifteen"]
    runs = [item for item in others if item.kind == "run"]
    if len(runs) > 1:
        words = _MULTIPLE_RUN_NAMES[len(runs)]
        if len(runs[0].cards) == 4:
            words += " of four"
        # The name of a multiple run covers its pairs too.
        groups.append((words, [item for item in others if item.kind in ("run", "pair")]))
        others = [item for item in others if item.kind not in ("run", "pair")]
    for item in others:
        words = _CLUB_PAIR_NAMES[len(item.cards)] if item.kind == "pair" else name(item)
        groups.append((words, [item]))
    return groups


def short_calls(items: Items) -> list[tuple[str, Cards]]:
    """Return the count as it is called in a club, each phrase with its cards.

    >>> from retro_crib.rules.cards import parse_cards
    >>> from retro_crib.rules.counting import count_line
    >>> [phrase for phrase, _ in short_calls(count_line(parse_cards("6H 7S 8C 8D KS")))]
    ['fifteen four', 'and a double run is twelve']
    """
    groups = _club_groups(items)
    phrases = []
    running_total = 0
    for position, (words, group) in enumerate(groups):
        running_total += total(group)
        phrases.append((_phrase(words, running_total, position, len(groups)), _cards_in(group)))
    return phrases


def aloud(items: Items) -> str:
    """Return the whole count as one sentence.

    >>> from retro_crib.rules.cards import parse_cards
    >>> from retro_crib.rules.counting import count_line
    >>> aloud(count_line(parse_cards("7H 7S 8C KD 2S")))
    'fifteen two, fifteen four, and a pair is six'
    """
    return ", ".join(calls(items)) or "no points"
