"""The review of a game from a real table, in some of whose deals seat 2's cards are not known."""

from collections.abc import Callable
from dataclasses import replace
from statistics import fmean

from retro_crib.players import coach
from retro_crib.rules.match import Game


def review(game: Game, progress: Callable[[int, int], None]) -> coach.Review:
    """In such a deal only seat 1 is graded, and luck and skill, which need both hands, leave it out."""
    if not any(deal.pack.unknown for deal in game.deals):
        return coach.review(game, progress)
    verdicts: list[coach.Verdict] = []
    luck = skill = 0.0
    for index, deal in enumerate(game.deals):
        part = coach.review(replace(game, deals=(deal,)))
        verdicts += [each._replace(deal=index) for each in part.verdicts if each.seat == 0 or not deal.pack.unknown]
        if not deal.pack.unknown:
            luck, skill = luck + part.luck[0], skill + part.skill[0]
        progress(index + 1, len(game.deals))
    first, second = (fmean([each.loss for each in verdicts if each.seat == seat] or [0]) for seat in (0, 1))
    return coach.Review(tuple(verdicts), (first, second), (luck, 0 - luck), (skill, 0 - skill))
