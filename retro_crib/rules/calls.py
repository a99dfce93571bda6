"""A count in the words that players use."""

from itertools import groupby

from retro_crib.rules.cards import Cards
from retro_crib.rules.counting import Item, Items, total

_SMALL = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_NUMBERS = (*_SMALL.split(), "seventeen", "eighteen", "nineteen")
_PAIRS = {2: "a pair", 3: "a pair royal", 4: "a double pair royal"}
_ALIKE = {2: "a pair", 3: "three of a kind", 4: "four of a kind"}
_RUNS = {2: "a double run", 3: "a triple run", 4: "a double-double run"}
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


def _phrase(words: str, points: int, place: int, phrases: int) -> str:
    if words == "fifteen":
        return f"fifteen {number(points)}"
    if place == 0:
        return f"{words} for {number(points)}"
    return f"{'and ' if place == phrases - 1 else ''}{words} is {number(points)}"


def calls(items: Items) -> list[str]:
    """One phrase for each combination, with the running total."""
    return [_phrase(name(item), total(items[: place + 1]), place, len(items)) for place, item in enumerate(items)]


def short_calls(items: Items) -> list[tuple[str, Cards]]:
    """The count as it is called in a club, each phrase with its cards.

    >>> from retro_crib.rules.cards import parse_cards
    >>> from retro_crib.rules.counting import count_line
    >>> [phrase for phrase, _ in short_calls(count_line(parse_cards("6H 7S 8C 8D KS")))]
    ['fifteen four', 'and a double run is twelve']
    """
    fifteens, runs = ([item for item in items if item.kind == kind] for kind in ("fifteen", "run"))
    groups = [("fifteen", fifteens)] if fifteens else []
    rest = [item for item in gathered(items) if item.kind != "fifteen"]
    if len(runs) > 1:  # its pairs are then called with it
        length = " of four" if len(runs[0].cards) == 4 else ""
        groups.append((_RUNS[len(runs)] + length, [item for item in rest if item.kind in ("run", "pair")]))
        rest = [item for item in rest if item.kind not in ("run", "pair")]
    groups += [(_ALIKE[len(item.cards)] if item.kind == "pair" else name(item), [item]) for item in rest]
    phrases: list[tuple[str, Cards]] = []
    points = 0
    for words, group in groups:
        points += total(group)
        cards = tuple(sorted({card for item in group for card in item.cards}))
        phrases.append((_phrase(words, points, len(phrases), len(groups)), cards))
    return phrases


def aloud(items: Items) -> str:
    """The whole count.

    >>> from retro_crib.rules.cards import parse_cards
    >>> from retro_crib.rules.counting import count_line
    >>> aloud(count_line(parse_cards("7H 7S 8C KD 2S")))
    'fifteen two, fifteen four, and a pair is six'
    """
    return ", ".join(calls(items)) or "no points"
