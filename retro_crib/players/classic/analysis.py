"""Every toss from six cards, with the parts of its worth shown apart."""

from typing import NamedTuple

from retro_crib.players.advice import Option
from retro_crib.players.classic import judge
from retro_crib.players.classic.toss import Tosses
from retro_crib.players.ranks_only import RanksOnlyView
from retro_crib.rules.cards import Cards
from retro_crib.rules.views import ClassicView


class Toss(NamedTuple):
    """One toss. Its figures are mean points."""

    cards: Cards
    hand: float  # exact, over the 46 starters
    crib: float  # when the other side tosses well
    play: float  # what the cards kept peg, less what the other side pegs
    value: float  # all three together, with the crib taken off for the pone
    option: Option | None = None  # its chances, when there is a score

    def rounded(self) -> "Toss":
        """Return it to two decimals, with parts that still add up. The play is the roughest part, so it gives way."""
        hand = round(self.hand, 2)
        signed_crib = round(self.value - self.hand - self.play, 2)
        value = round(self.value, 2)
        play = round(value - hand - signed_crib, 2)
        # Adding 0.0 turns -0.0 into 0.0.
        return self._replace(hand=hand, crib=abs(signed_crib), play=play + 0.0, value=value + 0.0)


def by_points(view: ClassicView, suits: bool = True) -> list[Toss]:
    """Return the tosses by value, whatever the score. Without `suits`, there is no flush and nobs is at its mean."""
    odds = Tosses.of(view if suits else RanksOnlyView.of(view))
    tosses = [
        Toss(move.cards, hand, crib, play, value=hand + odds.crib_sign * crib + play)
        for move, (hand, crib, play) in zip(view.moves(), odds.means().tolist(), strict=True)
    ]
    return sorted(tosses, key=lambda toss: -round(toss.value, 9))


def by_chance(view: ClassicView, suits: bool = True) -> list[Toss]:
    """Return the tosses in Expert's order, which is by the games that it stands to win from the view's score."""
    tosses = {toss.cards: toss for toss in by_points(view, suits)}
    options = judge.rank(view if suits else RanksOnlyView.of(view))
    return [tosses[option.move.cards]._replace(option=option) for option in options]
