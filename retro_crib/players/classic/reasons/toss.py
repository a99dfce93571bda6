"""Reasons for a toss."""

import numpy as np

from retro_crib.players.classic.board import GAME, Board
from retro_crib.players.classic.evaluation import MARGIN
from retro_crib.players.classic.reasons.comparison import (
    NOTABLE,
    Comparison,
    how_often,
    lurch_reason,
    pegging_out_reason,
    race_reason,
    slight_reason,
)
from retro_crib.players.classic.reasons.parts import Parts
from retro_crib.players.classic.toss import Tosses
from retro_crib.players.wording import Wordings, listed, rank_list
from retro_crib.rules.cards import without

_VISIBLE = 0.12  # in points: the least difference that is worth showing in figures with one decimal
_LIKELY = 0.5  # The mean points say little if the crib is less likely than this to be counted.
_PLACES = ("in the hand", "in the crib", "in pegging", "in board position")
_LABELS = ("hand", "crib", "pegging", "board")


def why(pair: Comparison) -> Wordings:
    """Go by the mean points, unless the score says more about the difference than they do."""
    tosses = Tosses.of(pair.view)
    better, worse = tosses.means()[pair.indices]
    parts = Parts.of(better, worse, tosses.crib_sign, pair.worse.loss)
    is_told_by_points = abs(parts.score) <= max(sum(parts) / 3, 2)
    is_usual = is_told_by_points and _crib_is_likely_counted(pair, tosses)
    if not is_usual and (wordings := _score_reason(pair, tosses, parts)):
        return wordings
    if not any(parts):
        return slight_reason(pair)
    if not pair.for_better:
        return _loses(parts)

    hand, crib, _ = better
    crib_gets = f"{'your' if pair.view.dealer else 'their'} crib gets {crib:.1f}"
    figures = f"on average you keep {hand:.1f}, and {crib_gets}"
    whole = f"{figures}; compared with tossing {pair.other_name}, {_gains_and_losses(parts, 'gains', 'loses')}"
    short = f"you keep {hand:.1f}; {crib_gets}"
    if parts.pegging < max(parts) or parts.hand + parts.crib > 0:
        return (whole, figures, short)
    kept = rank_list(without(pair.view.hand, pair.better.move.cards))
    return (whole, f"you keep {hand:.1f} on average, and {kept} pegs better", "these four cards peg better")


def _gains_and_losses(parts: Parts, if_positive: str, if_negative: str) -> str:
    def phrases(sign: int) -> str:
        amounts = zip(parts, _PLACES, strict=True)
        return listed([f"{abs(tenths) / 10:.1f} {place}" for tenths, place in amounts if tenths * sign > 0])

    reason = f"it {if_positive} {phrases(1)}"
    return f"{reason}, but {if_negative} {phrases(-1)}" if phrases(-1) else reason


def _loses(parts: Parts) -> Wordings:
    """Every wording but the last gives all the parts."""
    whole = _gains_and_losses(parts, "loses", "gains")
    signed = ", ".join(f"{label} {-tenths / 10:+.1f}" for tenths, label in zip(parts, _LABELS, strict=True) if tenths)
    return (
        whole,
        whole.replace("in the ", "in ").replace("board ", ""),
        signed,
        signed.replace("pegging", "play"),
        f"it loses most {_PLACES[parts.index(max(parts))]}",
    )


def _crib_is_likely_counted(pair: Comparison, tosses: Tosses) -> bool:
    better, _ = pair.indices
    our_need, their_need = Board.of(pair.view).needs
    we_peg = tosses.pegging_odds[better].sum(1)
    they_peg = tosses.pegging_odds[better].sum(0)
    we_fall_short = np.convolve(we_peg, tosses.hand_odds[better].mean(0))[:our_need].sum()
    they_fall_short = np.convolve(they_peg, tosses.their_hand_odds().mean(0))[:their_need].sum()
    return bool(we_fall_short * they_fall_short >= _LIKELY)


def _counting_out_reason(pair: Comparison, tosses: Tosses) -> Wordings:
    """This applies if the pone's chance of going out with its pegging and its hand decides."""
    if pair.deciding != GAME or tosses.dealer:
        return ()
    need = pair.deciding_race.our_need
    hands = tosses.hand_odds[pair.indices].mean(1)  # [move, points]
    pegs = tosses.pegging_odds[pair.indices].sum(2)
    better, worse = (np.convolve(hand, pegged)[need:].sum() for hand, pegged in zip(hands, pegs, strict=True))
    if pair.gains[GAME] < NOTABLE / 2 or better - worse < max(2 * NOTABLE, pair.gains[GAME] / 2):
        return ()
    whole = how_often(pair, f"your hand and pegging make the {need} you need", better, worse)
    return (*whole[:1], *how_often(pair, f"you make the {need} you need", better, worse))


def _score_reason(pair: Comparison, tosses: Tosses, parts: Parts) -> Wordings:
    """Give the chance that decides. Where it does not tell its own cause, the whole reason gives the points too."""
    least = NOTABLE / 2 if pair.gains[MARGIN] < _VISIBLE else NOTABLE
    chances = lurch_reason(pair, least)
    if not chances and (going_out := pegging_out_reason(pair) or _counting_out_reason(pair, tosses)):
        return going_out
    if not chances and pair.worse.converted:
        chances = race_reason(pair)
    points = parts.hand + parts.crib + parts.pegging
    if not (chances and points):
        return chances
    if abs(parts.score) > sum(parts) / 2:
        more_or_less = "more" if (points > 0) == pair.for_better else "less"
        worth = f"it is worth {abs(points) / 10:.1f} points {more_or_less} on average"
        return (f"{worth}, {'and' if points > 0 else 'but'} {chances[0]}", *chances)
    verbs = ("gains", "loses") if pair.for_better else ("loses", "gains")
    return (f"{chances[0]}; {_gains_and_losses(parts, *verbs)}", *chances)
