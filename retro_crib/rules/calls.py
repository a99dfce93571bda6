"""A count in the words that players use."""

from itertools import groupby

from retro_crib.rules.counting import Item, Items, total

_SMALL = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_NUMBERS = (*_SMALL.split(), "seventeen", "eighteen", "nineteen")
_PAIRS = {2: "a pair", 3: "a pair royal", 4: "a double pair royal"}
_NAMES = {"nobs": "his nobs", "knobs": "his knobs", "heels": "his heels", "knees": "his knees", "go": "the go"}


def number(value: int) -> str:
    """A number below forty, in words."""
    if value < 20:
        return _NUMBERS[value]
    tens, units = divmod(value, 10)
    return ("twenty", "thirty")[tens - 2] + (f"-{_NUMBERS[units]}" if units else "")


def name(item: Item) -> str:
    if item.kind == "pair":
        return _PAIRS[len(item.cards)]
    if item.kind in ("run", "flush"):
        return f"a {item.kind} of {number(len(item.cards))}"
    return _NAMES.get(item.kind, item.kind)


def gathered(items: Items) -> Items:
    """The combinations as players call them: three or four of a kind once, and not pair by pair."""
    called: list[Item] = []
    for rank, group in groupby(items, lambda item: item.cards[0].rank if item.kind == "pair" else None):
        same = list(group)
        held = tuple(sorted({card for item in same for card in item.cards}))
        called += [Item("pair", held, total(same))] if rank else same
    return tuple(called)


def calls(items: Items) -> list[str]:
    """One phrase for each combination, with the running total."""
    phrases, points = [], 0
    for item in items:
        points += item.points
        if item.kind == "fifteen":
            phrases.append(f"fifteen {number(points)}")
        else:
            joint = "and " if phrases and item is items[-1] else ""
            phrases.append(f"{joint}{name(item)} {'is' if phrases else 'for'} {number(points)}")
    return phrases


def aloud(items: Items) -> str:
    """The whole count.

    >>> from retro_crib.rules.cards import parse_cards
    >>> from retro_crib.rules.counting import count_line
    >>> aloud(count_line(parse_cards("7H 7S 8C KD 2S")))
    'fifteen two, fifteen four, and a pair is six'
    """
    return ", ".join(calls(items)) or "no points"
