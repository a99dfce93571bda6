"""Two moves side by side, and what the score makes of the difference: a lurch, or a race to peg out.

A function that words a reason returns no wording if that reason does not apply.
"""

from typing import NamedTuple, TypeVar

import numpy as np

from retro_crib.players.advice import Option
from retro_crib.players.classic.board import (
    DOUBLE_ESCAPE,
    DOUBLE_LURCH,
    ESCAPE,
    FINISH_LEADER_NEEDS,
    GAME,
    LURCH,
    RACES,
    Board,
    Race,
)
from retro_crib.players.classic.evaluation import THEY_PEG_OUT, WE_PEG_OUT, Evaluation, mean_games, utility
from retro_crib.players.classic.tables import Array
from retro_crib.players.wording import Wordings, percent, rank_list, the_rank
from retro_crib.rules.cards import spell
from retro_crib.rules.views import ClassicView

T = TypeVar("T")

NOTABLE = 0.02  # the least difference in a chance that is worth naming
_VISIBLE = 0.005  # the least that shows in whole percentages
_WITH_FIGURES = 3  # This many of the wordings of `how_often` give both figures.
_SHADE = 0.3  # in points: a smaller loss earns no grade


class Comparison(NamedTuple):
    view: ClassicView
    evaluation: Evaluation
    better: Option
    worse: Option
    for_better: bool  # whether the reason is for the better move, and not against the worse

    def this_and_other(self, of_better: T, of_worse: T) -> tuple[T, T]:
        """Put first what belongs to the move that the reason is about."""
        return (of_better, of_worse) if self.for_better else (of_worse, of_better)

    @property
    def other_name(self) -> str:
        """Name the cards of the move that the reason is not about, with their suits if only those differ."""
        this, other = self.this_and_other(self.better.move.cards, self.worse.move.cards)
        if self.view.cut:
            return the_rank(other[0].rank)
        return spell(sorted(other)) if rank_list(this) == rank_list(other) else rank_list(other)

    @property
    def otherwise(self) -> str:
        """Return words that suppose the other move, such as "if you play the 4"."""
        return f"if you {self.better.move.verb} {self.other_name}"

    @property
    def instead(self) -> str:
        """Return words that lead to what the other move would do, such as "play the 4 and"."""
        return f"{self.better.move.verb} {self.other_name} and"

    @property
    def indices(self) -> list[int]:
        """Return the places of the two among the view's moves, the better first."""
        moves = self.view.moves()
        return [moves.index(self.better.move), moves.index(self.worse.move)]

    @property
    def figures(self) -> Array:
        """Return [figure, move], the better move first."""
        return self.evaluation.figures[self.indices].T

    @property
    def gains(self) -> Array:
        """Return [figure]: what the better move adds to it."""
        gains: Array = self.figures[:, 0] - self.figures[:, 1]
        return gains

    @property
    def utility_gain(self) -> float:
        better, worse = utility(self.figures.T)
        return float(better - worse)

    @property
    def deciding(self) -> int:
        """Return the index of the race in which the better move gains most."""
        gains = Board.of(self.view).weights * self.gains[:RACES]
        return int(gains.argmax()) if gains.max() > self.utility_gain / 4 else GAME

    @property
    def deciding_race(self) -> Race:
        return Board.of(self.view).races[self.deciding]

    @property
    def the_lurch(self) -> str:
        return "a double lurch" if self.deciding in (DOUBLE_LURCH, DOUBLE_ESCAPE) else "the lurch"


def how_often(pair: Comparison, event: str, after_better: float, after_worse: float) -> Wordings:
    """Say how often something happens after each move, unless the two figures would look the same."""
    this, other = pair.this_and_other(after_better, after_worse)
    this_text = percent(this)
    other_text = percent(other)
    if this_text == other_text or abs(this - other) < _VISIBLE:
        return ()
    return (
        f"{event} {this_text} of the time, against {other_text} {pair.otherwise}",
        f"{event} {this_text} of the time; {pair.instead} it is {other_text}",
        f"{event} {this_text} of the time, not {other_text}",
        f"{event} {'more' if this > other else 'less'} often this way",
        f"{event} {'more' if this > other else 'less'} often",
    )


def how_often_by_search(pair: Comparison, event: str, after_better: float, after_worse: float) -> Wordings:
    """Like `how_often`, for chances that come from the search alone.

    Near the finish the stated chances come from play-outs. Where those disagree with the search, its figures would
    contradict them, and only its tendency is told.
    """
    wordings = how_often(pair, event, after_better, after_worse)
    stated = [(option.win, option.lurching, 1 - option.lurched) for option in (pair.better, pair.worse)]
    if not wordings or np.allclose(stated, pair.figures[[GAME, LURCH, ESCAPE]].T, atol=NOTABLE):
        return wordings
    return (f"{wordings[-1]} than {pair.otherwise}", *wordings[_WITH_FIGURES:])


def race_reason(pair: Comparison) -> Wordings:
    """Give the two chances in the race that decides."""
    if pair.deciding == GAME:
        is_borne_out = pair.better.win > pair.worse.win
        wordings = how_often(pair, "you win", pair.better.win, pair.worse.win) if is_borne_out else ()
        if wordings and (pair.better.is_rough or pair.worse.is_rough):
            # The two chances are not known well enough to be quoted.
            wins = f"you win {'more' if pair.for_better else 'less'} often"
            return f"{wins} than {pair.otherwise}", wins
        return wordings
    if pair.deciding >= ESCAPE:
        event = f"you escape {pair.the_lurch}"
    else:
        event = "you lurch them" if pair.deciding == LURCH else "you double-lurch them"
    if pair.deciding == LURCH:
        return how_often(pair, event, pair.better.lurching, pair.worse.lurching)
    if pair.deciding == ESCAPE:
        return how_often(pair, event, 1 - pair.better.lurched, 1 - pair.worse.lurched)
    return how_often_by_search(pair, event, *pair.figures[pair.deciding])


def lurch_reason(pair: Comparison, least: float = NOTABLE) -> Wordings:
    """This applies if a lurch decides, by at least the chance `least`."""
    if pair.deciding == GAME or pair.gains[pair.deciding] < least:
        return ()
    return race_reason(pair)


def pegging_out_reason(pair: Comparison) -> Wordings:
    """This applies if one side's pegging out explains most of the difference."""
    ours = pair.gains[WE_PEG_OUT]
    theirs = -pair.gains[THEY_PEG_OUT]
    if max(ours, theirs) < max(NOTABLE, pair.gains[GAME] * 2 / 3) or pair.gains[GAME] < NOTABLE / 4:
        return ()
    wins = np.array([pair.better.win, pair.worse.win])
    if ours > theirs:
        event, chances, most = "you peg out", pair.figures[WE_PEG_OUT], wins
    else:
        event, chances, most = "they peg out", pair.figures[THEY_PEG_OUT], 1 - wins
    if (chances <= most + _VISIBLE).all():
        return how_often(pair, event, *chances)
    # The chance of winning is forecast apart from these, and no reason may contradict it.
    tendency = f"{event} {'more' if (ours > theirs) == pair.for_better else 'less'} often"
    return (*(f"{tendency}, so {wording}" for wording in race_reason(pair)[:_WITH_FIGURES]), tendency)


def settled_reason(pair: Comparison, by_points: Wordings) -> Wordings:
    """This applies if the game is about to end, and much the same after either move, so that only points are left."""
    is_ending = min(Board.of(pair.view).needs) <= FINISH_LEADER_NEEDS
    games_gained = mean_games(pair.figures.T) @ [1, -1]
    if not is_ending or games_gained >= 2 * _VISIBLE or NOTABLE < pair.better.win < 1 - NOTABLE:
        return ()
    if pair.for_better and pair.worse.win < pair.better.win < NOTABLE:
        return ("you are almost sure to lose, but this is your best chance", "it is the best chance, if a slim one")
    outcome = f"you are almost sure to {'win' if pair.better.win > 1 / 2 else 'lose'} anyway"
    return (*(f"{outcome}; still, {wording}" for wording in by_points), outcome)


def slight_reason(pair: Comparison) -> Wordings:
    """This is the last resort, when no figure would show the difference."""
    by_how_much = "a shade " if pair.worse.loss < _SHADE else ""
    comparison = f"it is {by_how_much}{'better' if pair.for_better else 'worse'}"
    other = pair.other_name if pair.view.cut else f"tossing {pair.other_name}"
    return f"at this score {comparison} than {other}", f"at this score {comparison}"
