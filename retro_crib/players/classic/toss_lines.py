"""The figures of each toss as the screens list them, beside the coach's reasons."""

from typing import NamedTuple

from retro_crib.players.advice import Option
from retro_crib.players.classic.analysis import by_chance
from retro_crib.players.classic.reasons.parts import Parts, in_tenths
from retro_crib.rules.cards import Cards
from retro_crib.rules.views import ClassicView


class TossLine(NamedTuple):
    """Mean points, in tenths so that they add up exactly. The other side's crib has a minus."""

    option: Option
    hand: int
    crib: int
    pegging: int

    @property
    def cards(self) -> Cards:
        return self.option.move.cards

    @property
    def total(self) -> int:
        return self.hand + self.crib + self.pegging


def toss_lines(view: ClassicView) -> list[TossLine]:
    """Return them in Expert's order. Each differs from the first by the very parts that its reason gives."""
    tosses = by_chance(view)
    best = tosses[0]
    best_means = best.hand, best.crib, best.play
    crib_sign = 1 if view.dealer else -1
    hand = in_tenths(best.hand)
    crib = crib_sign * in_tenths(best.crib)
    pegging = in_tenths(best.value) - hand - crib
    lines = []
    for toss in tosses:
        assert toss.option
        lost = Parts.of(best_means, (toss.hand, toss.crib, toss.play), crib_sign, toss.option.loss)
        lines.append(TossLine(toss.option, hand - lost.hand, crib - lost.crib, pegging - lost.pegging))
    return lines
