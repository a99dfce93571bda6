"""The computer's four players, one for each level."""

from typing import NamedTuple


class Opponent(NamedTuple):
    name: str
    animal: str  # Its portraits are named after this.


OPPONENTS = {
    1: Opponent("Pip", "chick"),
    2: Opponent("Bruno", "bear"),
    3: Opponent("Rusty", "fox"),
    4: Opponent("Hoot", "owl"),
}
