"""What one toss gains or loses against another in the hand, in the crib and in pegging."""

from typing import NamedTuple

from retro_crib.players.classic.tables import Array

_LEAST_TO_ROUND = 2  # in tenths: rounding would make a fault out of a smaller part


class Parts(NamedTuple):
    """The mean points that a toss loses against the best. They are in tenths, so that they add up exactly."""

    hand: int
    crib: int
    pegging: int

    @staticmethod
    def of(best_means: Array, means: Array, crib_sign: int, loss: float) -> "Parts":
        """The means are a row of `Tosses.means`. A tenth of rounding goes to a part that is only an estimate.

        The parts then add up to the loss, unless the score makes points worth more or less than usual.
        """
        hand, crib, pegging = (round(10 * lost) for lost in ((best_means - means) * [1, crib_sign, 1]).tolist())
        rest = in_tenths(loss) - hand - crib - pegging
        if abs(rest) == 1 and (abs(pegging) >= _LEAST_TO_ROUND or pegging == -rest):
            pegging += rest
        elif abs(rest) == 1 and abs(crib) >= _LEAST_TO_ROUND:
            crib += rest
        return Parts(hand, crib, pegging)


def in_tenths(loss: float) -> int:
    """Round a loss as it is shown."""
    return round(10 * round(loss, 1))
