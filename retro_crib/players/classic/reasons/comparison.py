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
from retro_crib.players.classic.evaluation import THEY_PEG_OUT, WE_PEG_OUT, Evaluation, utility
from retro_crib.players.classic.tables import Array
from retro_crib.players.wording import Wordings, look_alike, percent, rank_list, the_rank
from retro_crib.rules.cards import spell
from retro_crib.rules.views import ClassicView

T = TypeVar("T")

NOTABLE = 0.02  # the least difference in a chance that is worth naming
_VISIBLE = 0.005  # the least that shows in whole percentages
_SETTLED = 0.025  # A race is as good as over if one side has no more chance than this.
UNGRADED = 0.3  # in points: a smaller loss earns no grade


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
    def other_move(self) -> str:
        """Name the other move, as in "the 4" or "tossing 9-J"."""
        return self.other_name if self.view.cut else f"tossing {self.other_name}"

    @property
    def otherwise(self) -> str:
        """Return words that suppose the other move, such as "with the 4" or "if you toss 9-J"."""
        return f"with {self.other_name}" if self.view.cut else f"if you toss {self.other_name}"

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

    @property
    def the_line(self) -> str:
        return "the double lurch line" if self.deciding in (DOUBLE_LURCH, DOUBLE_ESCAPE) else "the lurch line"

    @property
    def is_near_end(self) -> bool:
        """Return whether the game may well end in this deal, so that some points may never be counted."""
        return min(Board.of(self.view).needs) <= FINISH_LEADER_NEEDS

    @property
    def for_what(self) -> str:
        """Return what our need in the deciding race is for, as words to follow it, unless it is to go out."""
        return f" to escape {self.the_lurch}" if self.deciding >= ESCAPE else ""


def how_often(pair: Comparison, event: str, after_better: float, after_worse: float) -> Wordings:
    """Say how often something happens after each move, unless the two figures would look the same."""
    this, other = pair.this_and_other(after_better, after_worse)
    if look_alike(this, other) or abs(this - other) < _VISIBLE:
        return ()
    figures = f"{event} {percent(this)} of the time, against {percent(other)} {pair.otherwise}"
    return figures, *_tendency(pair, event, is_likelier=this > other)


def _tendency(pair: Comparison, event: str, *, is_likelier: bool) -> Wordings:
    tendency = f"{event} {'more' if is_likelier else 'less'} often"
    return f"{tendency} than {pair.otherwise}", f"{tendency} this way", tendency


def unnamed(pair: Comparison, chances: str) -> str:
    """Take the other move out of a wording of `how_often`, for a sentence that has named that move already."""
    return chances.removesuffix(f" {pair.otherwise}").removesuffix(" than").replace(", against", " instead of")


def how_often_by_search(pair: Comparison, event: str, after_better: float, after_worse: float) -> Wordings:
    """Like `how_often`, for chances that come from the search alone.

    Near the finish the stated chances come from play-outs. Where those disagree with the search, its figures would
    contradict them, and only its tendency is told.
    """
    wordings = how_often(pair, event, after_better, after_worse)
    if not wordings or np.allclose(_stated(pair), pair.figures[[GAME, LURCH, ESCAPE]], atol=NOTABLE):
        return wordings
    return wordings[1:]


def _stated(pair: Comparison) -> Array:
    """Return [race, move]: the chances that a hint states of winning, of lurching them and of escaping the lurch."""
    return np.array([(option.win, option.lurching, 1 - option.lurched) for option in (pair.better, pair.worse)]).T


def race_reason(pair: Comparison) -> Wordings:
    """Give the two chances in the race that decides."""
    if pair.deciding == GAME:
        is_borne_out = pair.better.win > pair.worse.win
        wordings = how_often(pair, "you win", pair.better.win, pair.worse.win) if is_borne_out else ()
        # Rough chances are not known well enough to be quoted.
        return wordings[1:] if pair.better.is_rough or pair.worse.is_rough else wordings
    if pair.deciding >= ESCAPE:
        event = f"you escape {pair.the_lurch}"
    else:
        event = "you lurch them" if pair.deciding == LURCH else "you double-lurch them"
    if pair.deciding == LURCH:
        wordings = how_often(pair, event, pair.better.lurching, pair.worse.lurching)
        return wordings[1:] if pair.better.is_lurching_rough or pair.worse.is_lurching_rough else wordings
    if pair.deciding == ESCAPE:
        wordings = how_often(pair, event, 1 - pair.better.lurched, 1 - pair.worse.lurched)
        return wordings[1:] if pair.better.is_lurched_rough or pair.worse.is_lurched_rough else wordings
    return how_often_by_search(pair, event, *pair.figures[pair.deciding])


def lurch_reason(pair: Comparison, least: float = NOTABLE) -> Wordings:
    """Give the two chances of a lurch, if that decides and they differ by at least `least`."""
    if pair.deciding == GAME or pair.gains[pair.deciding] < least:
        return ()
    return race_reason(pair)


def pegging_out_reason(pair: Comparison, share: float = 1 / 2) -> Wordings:
    """Say how often one side pegs out, if that explains this share of the difference.

    Our pegging out gains only the games that we would lose in the show, and theirs costs only those that we would win.
    """
    played_on = 1 - pair.figures[WE_PEG_OUT].mean() - pair.figures[THEY_PEG_OUT].mean()
    won_later = (pair.figures[GAME] - pair.figures[WE_PEG_OUT]).mean()
    chance_later = float(np.clip(won_later / max(played_on, _VISIBLE), 0, 1))
    ours = pair.gains[WE_PEG_OUT] * (1 - chance_later)
    theirs = -pair.gains[THEY_PEG_OUT] * chance_later
    if pair.deciding != GAME or max(ours, theirs) < max(_VISIBLE, share * pair.gains[GAME]):
        return ()
    wins = np.array([pair.better.win, pair.worse.win])
    if ours > theirs:
        event = "you peg out"
        chances = pair.figures[WE_PEG_OUT]
        most = wins
    else:
        event = "they peg out"
        chances = pair.figures[THEY_PEG_OUT]
        most = 1 - wins
    wordings = how_often(pair, event, *chances) if np.ptp(chances) >= NOTABLE else ()
    # The chance of winning is forecast apart from these, and no reason may contradict it.
    is_borne_out = ((chances >= 0) & (chances <= most + _VISIBLE)).all()
    return wordings if is_borne_out else wordings[1:]


def settled_reason(pair: Comparison) -> Wordings:
    """Say that the move hardly matters, if the end is near and neither move leaves the game or a lurch in doubt."""
    chances = pair.figures[:RACES].copy()
    chances[[GAME, LURCH, ESCAPE]] = _stated(pair)
    is_at_stake = Board.of(pair.view).weights > 0
    doubts = abs(chances - chances[:, :1].round())[is_at_stake]
    if not pair.is_near_end or doubts.max() > _SETTLED or np.ptp(doubts, axis=1).max() > NOTABLE / 2:
        return ()
    is_ours = chances[:, 0] > 1 / 2
    if is_ours[GAME]:
        outcome = "lurch them" if is_ours[LURCH] and is_at_stake[LURCH] else "win"
    else:
        outcome = "be lurched" if not is_ours[ESCAPE] and is_at_stake[ESCAPE] else "lose"
    verdict = f"you will almost surely {outcome} either way"
    other = pair.other_move
    edge = f"it is a little better than {other}" if pair.for_better else f"{other} is a little better"
    return f"{verdict}, but {edge}", verdict, "it hardly matters now"


def slight_reason(pair: Comparison) -> Wordings:
    """Say only which move is better. This is the last resort, when no figure would show a cause."""
    other = pair.other_move
    if pair.worse.loss < UNGRADED:
        return f"there is little to choose between it and {other}", "there is little in it"
    comparison = f"at this score it is {'better' if pair.for_better else 'worse'}"
    return *race_reason(pair), f"{comparison} than {other}", comparison
