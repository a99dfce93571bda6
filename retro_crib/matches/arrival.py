"""How far a match had gone when it was opened from a file. Only what is played after that joins the player's career."""

from collections.abc import Iterable
from typing import NamedTuple

from retro_crib.rules.deal import Deal
from retro_crib.rules.match import Match


class Arrival(NamedTuple):
    """A point in a match. An earlier point compares as less."""

    game: int  # The index of the game that the match was in.
    steps: int  # How many steps had been made in that game, with or without a choice.

    @staticmethod
    def at_end_of(match: Match) -> "Arrival":
        return Arrival(len(match.past), steps_in(match.game.deals) if match.game else 0)


def steps_in(deals: Iterable[Deal]) -> int:
    return sum(len(list(deal.history())) - 1 for deal in deals)
