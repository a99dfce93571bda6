"""What one toss gains or loses against another in the hand, in the crib and in pegging."""

from collections.abc import Iterable
from typing import NamedTuple

_ROUNDING = 0.05  # in points


class Parts(NamedTuple):
    """The mean points that a toss loses against the best. They are in tenths, so that they add up exactly."""

    hand: int
    crib: int
    pegging: int

    @staticmethod
    def of(best_means: Iterable[float], means: Iterable[float], crib_sign: int, loss: float) -> "Parts":
        """The means are of the hand, the crib and pegging. The first two are subtracted as the screens show them.

        Pegging is the roughest part, so it takes up the rounding. The parts then add up to the loss, unless the
        score makes points worth more or less than usual.
        """
        best_hand, best_crib, best_pegging = best_means
        made_hand, made_crib, made_pegging = means
        hand = in_tenths(best_hand) - in_tenths(made_hand)
        crib = crib_sign * (in_tenths(best_crib) - in_tenths(made_crib))
        pegging = in_tenths(best_pegging - made_pegging)
        rest = in_tenths(loss) - hand - crib - pegging
        points_lost = best_hand - made_hand + crib_sign * (best_crib - made_crib) + best_pegging - made_pegging
        if abs(rest) == 1 or abs(points_lost - loss) < _ROUNDING:
            pegging += rest
        return Parts(hand, crib, pegging)


def in_tenths(points: float) -> int:
    """Round points as they are shown."""
    return round(10 * round(float(points), 1))
