"""Every toss from six cards, with the parts of its worth shown apart."""

from typing import NamedTuple

from retro_crib.players.advice import Option
from retro_crib.players.classic import judge
from retro_crib.players.classic.toss import Tosses
from retro_crib.rules.cards import Cards
from retro_crib.rules.views import ClassicView


class Toss(NamedTuple):
    """The figures are mean points."""

    cards: Cards
    hand: float  # exact, over the 46 starters
    crib: float  # when the other side tosses well
    play: float  # what the cards kept peg, less what the other side pegs
    value: float  # all three together, with the crib taken off for the pone
    option: Option | None = None  # its chances, when there is a score


def by_points(view: ClassicView, suits: bool = True) -> list[Toss]:
    """Best first, whatever the score. Without `suits`, no flush is counted, and nobs is taken at its mean."""
    sign = 1 if view.dealer else -1
    tosses = [
        Toss(move.cards, hand, crib, play, hand + sign * crib + play)
        for move, (hand, crib, play) in zip(view.moves(), Tosses.of(view, suits).means().tolist(), strict=True)
    ]
    return sorted(tosses, key=lambda toss: -round(toss.value, 9))


def by_chance(view: ClassicView, suits: bool = True) -> list[Toss]:
    """In Expert's order: by the games that it stands to win or lose from the view's score."""
    tosses = {toss.cards: toss for toss in by_points(view, suits)}
    return [tosses[each.move.cards]._replace(option=each) for each in judge.ranked(view, judge.outlook(view, suits))]
