"""Reasons for a toss."""

from typing import NamedTuple

import numpy as np

from retro_crib.players.classic.board import GAME, Board
from retro_crib.players.classic.counting import SCORES
from retro_crib.players.classic.evaluation import MARGIN, THEY_PEG, WE_PEG, mean_games
from retro_crib.players.classic.reasons.comparison import (
    NOTABLE,
    Comparison,
    lurch_reason,
    pegging_out_reason,
    winning_reason,
)
from retro_crib.players.classic.tables import Array
from retro_crib.players.classic.toss import Tosses
from retro_crib.players.wording import Wordings, rank_list
from retro_crib.rules.cards import without

_HAND, _CRIB, _OUR_PEGGING, _THEIR_PEGGING = range(4)  # the parts of a toss's worth
_VISIBLE = 0.12  # in points: the least difference that is worth showing in figures with one decimal
_LIKELY = 0.2  # A hand or a crib is not named if it is less likely than this to be counted.


class _Parts(NamedTuple):
    """How two tosses differ in their mean points."""

    means: Array  # [part, move], the better move first
    deciding: int | None  # the part that does most for the better toss
    explain_enough: bool  # whether the means account for a fair share of the difference
    hand_counts: bool  # whether the game may well last until our hand is counted
    crib_counts: bool

    @staticmethod
    def of(pair: Comparison, tosses: Tosses) -> "_Parts":
        hand_counts, crib_counts = _likely_to_be_counted(pair, tosses)
        means = np.vstack([tosses.means()[pair.indices, :2].T, pair.figures[[WE_PEG, THEY_PEG]]])
        gains = means[:, 0] - means[:, 1]
        ours = pair.evaluation.our_point
        theirs = -pair.evaluation.their_point
        worths = gains * [ours, ours if tosses.dealer else theirs, ours, theirs] * (abs(gains) >= _VISIBLE)
        worths[_HAND] *= hand_counts
        worths[_CRIB] *= crib_counts
        deciding = int(worths.argmax()) if worths.max() > 0 else None
        return _Parts(means, deciding, bool(worths.sum() > pair.utility_gain / 3), hand_counts, crib_counts)


def _likely_to_be_counted(pair: Comparison, tosses: Tosses) -> tuple[bool, bool]:
    """Return whether the game may well last until our hand is counted, and until the crib is."""
    better, _ = pair.indices
    our_need, their_need = Board.of(pair.view).needs
    we_peg = tosses.pegging_odds[better].sum(1)
    they_peg = tosses.pegging_odds[better].sum(0)
    we_fall_short = np.convolve(we_peg, tosses.hand_odds[better].mean(0))[:our_need].sum()
    they_fall_short = np.convolve(they_peg, tosses.their_hand_odds().mean(0))[:their_need].sum()
    they_are_not_out_first = they_fall_short if tosses.dealer else they_peg[:their_need].sum()
    hand = we_peg[:our_need].sum() * they_are_not_out_first
    crib = we_fall_short * they_fall_short
    return bool(hand >= _LIKELY), bool(crib >= _LIKELY)


def _counting_out_reason(pair: Comparison, tosses: Tosses, *, for_better: bool) -> Wordings:
    """This applies if the pone's chance of going out with its pegging and its hand decides."""
    if pair.deciding != GAME or tosses.dealer:
        return ()
    need = pair.deciding_race.our_need
    hands = tosses.hand_odds[pair.indices].mean(1)  # [move, points]
    pegs = tosses.pegging_odds[pair.indices].sum(2)
    better, worse = (np.convolve(hand, pegged)[need:].sum() for hand, pegged in zip(hands, pegs, strict=True))
    if better - worse < max(2 * NOTABLE, pair.gains[GAME] / 2):
        return ()
    if for_better:
        return f"makes the {need} you need {better:.0%} of the time", f"makes the {need} you need {better:.0%}"
    return (f"makes the {need} you need {worse:.0%}, not {better:.0%}",)


def _spread_reason(pair: Comparison, tosses: Tosses, *, for_better: bool) -> Wordings:
    """This applies if a hand is more often big, or less often small, than its mean would say."""
    at_least = tosses.hand_odds[pair.indices].mean(1) @ np.tri(SCORES)  # [move, points]
    need = pair.view.target - pair.view.scores[0]
    points = int((at_least[0] - at_least[1])[: need + 1].round(6).argmax())
    better, worse = at_least[:, points]
    if better - worse < 2 * NOTABLE:
        return ()
    if not for_better:
        return (f"makes {points} or more {worse:.0%}, not {better:.0%}",)
    if better > 0.999:
        return (f"is sure of {points} in the hand",)
    return (f"makes {points} or more {better:.0%} of the time",)


def _score_reason(pair: Comparison, tosses: Tosses, parts: _Parts, *, for_better: bool) -> Wordings:
    """This applies if the score says more about the difference than the mean points do."""
    least = NOTABLE / 2 if pair.gains[MARGIN] < _VISIBLE else 2 * NOTABLE
    wordings = (
        lurch_reason(pair, for_better=for_better, least=least)
        or pegging_out_reason(pair, for_better=for_better)
        or _counting_out_reason(pair, tosses, for_better=for_better)
    )
    if not wordings and not parts.explain_enough:
        wordings = pegging_out_reason(pair, for_better=for_better, least=NOTABLE / 2)
        if not wordings and parts.hand_counts:
            wordings = _spread_reason(pair, tosses, for_better=for_better)
    return wordings


def _only_points_differ(pair: Comparison, parts: _Parts) -> bool:
    """Return whether the game ends before the crib, much the same after either toss, so that Expert goes by points."""
    if parts.deciding == _HAND or parts.crib_counts:
        return False
    better, worse = mean_games(pair.figures.T)
    return bool(better - worse < NOTABLE / 2 and pair.gains[MARGIN] >= _VISIBLE)


def why_better(pair: Comparison) -> Wordings:
    tosses = Tosses.of(pair.view)
    parts = _Parts.of(pair, tosses)
    if wordings := _score_reason(pair, tosses, parts, for_better=True):
        return wordings
    if _only_points_differ(pair, parts):
        return ("much the same result, and more points",)

    hand = parts.means[_HAND, 0]
    crib = parts.means[_CRIB, 0]
    if parts.deciding == _CRIB:
        effect = f"puts {crib:.1f} in your crib" if pair.view.dealer else f"holds their crib to {crib:.1f}"
        return (f"{rank_list(pair.better.cards)} {effect}",)
    if parts.deciding in (_OUR_PEGGING, _THEIR_PEGGING):
        kept = rank_list(without(pair.view.hand, pair.better.cards))
        pegs = "pegs well" if parts.deciding == _OUR_PEGGING else "pegs safely"
        if not parts.hand_counts:
            return (f"{kept} {pegs}",)
        return f"{kept} keeps {hand:.1f}, and {pegs}", f"keeps {hand:.1f}, and {pegs}"
    if parts.crib_counts:
        effect = f"puts {crib:.1f} in your crib" if pair.view.dealer else f"gives their crib {crib:.1f}"
        return (f"keeps {hand:.1f}, and {effect}",)
    if parts.deciding == _HAND:
        return (f"keeps {hand:.1f} on average",)
    return (f"a hair better than {rank_list(pair.worse.cards)}",)


def why_worse(pair: Comparison) -> Wordings:
    tosses = Tosses.of(pair.view)
    parts = _Parts.of(pair, tosses)
    if wordings := _score_reason(pair, tosses, parts, for_better=False):
        return wordings
    if _only_points_differ(pair, parts):
        return ("much the same result, but fewer points",)
    if parts.deciding is None:
        return winning_reason(pair)

    better, worse = parts.means[parts.deciding]
    if parts.deciding == _HAND:
        return (f"keeps {worse:.1f} on average, not {better:.1f}",)
    figures = f"{worse:.1f}, not {better:.1f}"
    if parts.deciding == _CRIB:
        effect = f"gives {'your' if pair.view.dealer else 'their'} crib {figures}"
        return f"{rank_list(pair.worse.cards)} {effect}", effect
    kept = rank_list(without(pair.view.hand, pair.worse.cards))
    pegs = "pegs" if parts.deciding == _OUR_PEGGING else "lets them peg"
    return f"{kept} {pegs} {figures}", f"this hand {pegs} {figures}"
