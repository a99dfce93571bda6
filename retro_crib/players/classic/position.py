"""Board position: the par holes, and whether to play on or play off.

A par hole is where a side wants to be when it deals. From the last one, average cards take it out with first count in
the deal after. The others lie two average deals apart.
"""

from bisect import bisect
from functools import cache
from typing import NamedTuple

import numpy as np

from retro_crib.players.advice import BoardPosition
from retro_crib.players.classic import judge
from retro_crib.players.classic.board import ESCAPE, GAME, RACES, Board, Race
from retro_crib.players.classic.evaluation import POINT_UTILITY, THEY_PEG, WE_PEG, Evaluation, utility
from retro_crib.players.classic.tables import TABLES, Array
from retro_crib.rules.views import ClassicView

PLAY_ON = "Play on"
PLAY_OFF = "Play off"
BALANCED = "Balanced"

_PONES_DEAL = 10  # the points that a pone makes in an average deal
_WITHIN_REACH = 4  # A side that is heading for so few holes short of par may well make it.
_CLEARLY_MORE = 1.05  # One side's points must be worth this many of the other's to be favoured.
_FAR_MORE = 5  # A greater ratio is too rough to quote.
_SETTLED = 2 * POINT_UTILITY  # Once no point is worth more than this, the result is as good as known.


@cache
def _par_needs() -> tuple[int, ...]:
    """Return the needs at which it helps the dealer most that both sides move on together, by the board's table."""
    at_level_scores = np.diag(TABLES["wins"])
    needs = np.arange(_PONES_DEAL, len(at_level_scores) - 1)  # Nearer than this, the dealer hopes to peg out.
    gains = at_level_scores[needs - 1] - at_level_scores[needs + 1]
    is_peak = (gains[1:-1] > gains[:-2]) & (gains[1:-1] >= gains[2:])
    return tuple(needs[1:-1][is_peak].tolist())


def par_holes(target: int) -> tuple[int, ...]:
    """Return the par holes of a game, from the start.

    >>> par_holes(121)
    (15, 42, 69, 96)
    """
    return tuple(target - need for need in reversed(_par_needs()) if need < target)


class _Side(NamedTuple):
    name: str  # "You" or "They"
    deals: bool
    score: int
    shows: float  # what it should count in this deal's show
    reaches: float  # where it should be when this deal is over

    @property
    def deals_from(self) -> int:
        """Return where it should be when it next deals."""
        return round(self.reaches + _PONES_DEAL * self.deals)


def board_position(view: ClassicView) -> BoardPosition:
    """Say how to play, from what Expert finds a point to be worth to each side, with these cards in this match."""
    evaluation = judge.evaluate(view)
    figures = evaluation.figures[utility(evaluation.figures).argmax()]
    board = Board.of(view)
    chances = figures[:RACES].clip(0, 1)
    holes = par_holes(view.target)
    if max(evaluation.our_point, evaluation.their_point) < _SETTLED:
        standing = f"The game is as good as {'won' if chances[GAME] > 0.5 else 'lost'}."
        return BoardPosition(BALANCED, "Play for points.", (standing,), holes)

    us, them = _sides(view, evaluation, figures)
    most_at_stake = int((board.weights * np.sqrt(chances * (1 - chances))).argmax())
    we_lead = chances[most_at_stake] > 0.5
    if most_at_stake == GAME:
        standings = _race_for_game(us, them, view.target, we_lead=we_lead)
    else:
        standings = _race_for_lurch(us, them, board.races[most_at_stake], we_escape=most_at_stake >= ESCAPE)
    tactic, advice = _tactic(evaluation, we_lead=we_lead)
    return BoardPosition(tactic, advice, standings, holes)


def _sides(view: ClassicView, evaluation: Evaluation, figures: Array) -> tuple[_Side, _Side]:
    our_score, their_score = view.scores
    we_show, they_show = evaluation.mean_shows
    us = _Side("You", view.dealer, our_score, we_show, our_score + figures[WE_PEG] + we_show)
    them = _Side("They", not view.dealer, their_score, they_show, their_score + figures[THEY_PEG] + they_show)
    return us, them


def _tactic(evaluation: Evaluation, *, we_lead: bool) -> tuple[str, str]:
    ratio = evaluation.our_point / evaluation.their_point
    if ratio >= _CLEARLY_MORE:
        aim = "Peg, to stay in front" if we_lead else "Take risks, to catch up"
        return PLAY_ON, f"{aim}. A point of yours is worth {_so_many(ratio)} of theirs."
    if 1 / ratio >= _CLEARLY_MORE:
        aim = "Play safe, to stay ahead" if we_lead else "Play safe, to slow them"
        return PLAY_OFF, f"{aim}. A point of theirs is worth {_so_many(1 / ratio)} of yours."
    return BALANCED, "Play for points. Yours and theirs are worth the same."


def _so_many(ratio: float) -> str:
    return f"over {_FAR_MORE}" if ratio > _FAR_MORE else f"{ratio:.1f}"


def _race_for_game(us: _Side, them: _Side, target: int, *, we_lead: bool) -> tuple[str, str]:
    """Measure the likelier winner by the par hole that it should make, and the other by one that gets it out sooner."""
    ends_in_this_deal = max(us.reaches, them.reaches) >= target - 1
    if ends_in_this_deal:
        return _in_this_deal(us, target), _in_this_deal(them, target)
    leader, trailer = (us, them) if we_lead else (them, us)
    marks = [*par_holes(target), target]
    made = max(bisect(marks, leader.deals_from + _WITHIN_REACH) - 1, 0)
    leaders_mark = marks[made]
    # This deal's pone deals sooner, so the same hole will do for it. This deal's dealer must be at the next one.
    trailers_mark = marks[min(made + trailer.deals, len(marks) - 1)]
    our_mark, their_mark = (leaders_mark, trailers_mark) if we_lead else (trailers_mark, leaders_mark)
    return _heading_for(us, our_mark, target), _heading_for(them, their_mark, target)


def _in_this_deal(side: _Side, target: int) -> str:
    order = "last" if side.deals else "first"
    return f"{side.name} need {target - side.score}, and count {order}, with about {side.shows:.0f}."


def _heading_for(side: _Side, mark: int, target: int) -> str:
    if mark == target:
        role = "with first count" if side.deals else "as the dealer"
        return f"{side.name} should need {target - round(side.reaches)} next deal, {role}."
    past = side.deals_from - mark
    standing = f"{abs(past)} {'past' if past > 0 else 'short of'} par" if past else "par"
    return f"{side.name} should next deal from {side.deals_from}, which is {standing}."


def _race_for_lurch(us: _Side, them: _Side, race: Race, *, we_escape: bool) -> tuple[str, str]:
    if we_escape:
        ours = f"You need {race.our_need} to escape the lurch, at {us.score + race.our_need}."
        return ours, f"They need {race.their_need} to win."
    theirs = f"They need {race.their_need} to escape the lurch, at {them.score + race.their_need}."
    return f"You need {race.our_need} to win.", theirs
