"""What one toss gains or loses against another in the hand, in the crib and in pegging."""

from typing import NamedTuple

from retro_crib.players.classic.tables import Array


class Parts(NamedTuple):
    """What a toss loses against the best, in tenths of a point, so that the four add up to its loss exactly."""

    hand: int
    crib: int
    pegging: int
    score: int  # the rest, which is there because points are worth more or less than usual at this score

    @staticmethod
    def of(best_means: Array, means: Array, crib_sign: int, loss: float) -> "Parts":
        """The means are a row of `Tosses.means`. Pegging is the roughest part, so it takes up a tenth of rounding."""
        hand, crib, pegging = (round(10 * lost) for lost in ((best_means - means) * [1, crib_sign, 1]).tolist())
        rest = round(10 * round(loss, 1)) - hand - crib - pegging
        if abs(rest) <= 1:
            return Parts(hand, crib, pegging + rest, 0)
        return Parts(hand, crib, pegging, rest)
