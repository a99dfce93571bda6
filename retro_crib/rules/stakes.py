"""What the game in play is worth to one side, in the match as it stands."""

from math import comb
from typing import NamedTuple

Worths = tuple[float, float, float]  # These are for a plain result, a lurch and a double lurch.


class Stakes(NamedTuple):
    """What one side gains by each kind of win, and gives up by each kind of loss.

    The scale makes a plain win and a plain loss worth 1 each. The defaults are those of a match without an end.
    """

    wins: Worths = (1, 2, 3)
    losses: Worths = (1, 2, 3)

    def for_other_side(self) -> "Stakes":
        return Stakes(self.losses, self.wins)


OPEN_STAKES = Stakes()
CLUB_STAKES = Stakes((1, 1.5, 1.5), (1, 1.5, 1.5))  # A win is 2 game points, and any skunk is 3.


def _chance_of_match(our_need: int, their_need: int) -> float:
    """Return our chance of winning so many games first, if each game is even and counts once."""
    if our_need <= 0:
        return 1
    if their_need <= 0:
        return 0
    games = our_need + their_need - 1
    return sum(comb(games, won) for won in range(our_need, games + 1)) / (1 << games)


def best_of_stakes(our_need: int, their_need: int) -> Stakes:
    """Value each result by the chance of the match that it leaves. Each side needs so many more games."""
    after_win = _chance_of_match(our_need - 1, their_need)
    after_loss = _chance_of_match(our_need, their_need - 1)
    middle = (after_win + after_loss) / 2

    def worth(our_games: int, their_games: int) -> float:
        chance = _chance_of_match(our_need - our_games, their_need - their_games)
        return abs(chance - middle) / (after_win - middle)

    return Stakes((1, worth(2, 0), worth(3, 0)), (1, worth(0, 2), worth(0, 3)))
