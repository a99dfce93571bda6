"""What one toss gains or loses against another in the hand, in the crib and in pegging."""

from typing import NamedTuple

from retro_crib.players.classic.tables import Array


class Parts(NamedTuple):
    """The mean points that a toss loses against the best. They are in tenths, so that they add up exactly."""

    hand: int
    crib: int
    pegging: int

    @staticmethod
    def of(best_means: Array, means: Array, crib_sign: int, loss: float) -> "Parts":
        """The means are a row of `Tosses.means`. Pegging is the roughest part, so it takes up a tenth of rounding.

        The parts then add up to the loss, unless the score makes points worth more or less than usual.
        """
        hand, crib, pegging = (round(10 * lost) for lost in ((best_means - means) * [1, crib_sign, 1]).tolist())
        rest = in_tenths(loss) - hand - crib - pegging
        return Parts(hand, crib, pegging + rest if abs(rest) <= 1 else pegging)


def in_tenths(loss: float) -> int:
    """Round a loss as it is shown."""
    return round(10 * round(loss, 1))
