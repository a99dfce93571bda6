"""The scores of a deal, which both seats see."""

from typing import Literal, NamedTuple

from retro_crib.rules.cards import Cards
from retro_crib.rules.counting import Items

Scoring = Literal["heels", "play", "go", "hand", "crib", "muggins", "knees", "row", "column"]


class Event(NamedTuple):
    """Points scored by a seat. Seats are 0 and 1 here, and 1 and 2 in all text."""

    seat: int
    kind: Scoring
    points: int
    items: Items = ()
    cards: Cards = ()  # The cards that were counted.
    line: int = 0  # The number of the row or the column, from 1.
