"""Reasons for a toss."""

import numpy as np

from retro_crib.players.classic.board import GAME, Board
from retro_crib.players.classic.evaluation import MARGIN
from retro_crib.players.classic.reasons.comparison import (
    NOTABLE,
    Comparison,
    how_often_by_search,
    lurch_reason,
    pegging_out_reason,
    race_reason,
    settled_reason,
    slight_reason,
)
from retro_crib.players.classic.reasons.parts import Parts, in_tenths
from retro_crib.players.classic.toss import Tosses
from retro_crib.players.wording import Wordings, listed

_VISIBLE = 0.12  # in points: the least difference that is worth showing in figures with one decimal
_LIKELY = 0.5  # The mean points say little if the crib is less likely than this to be counted.
_OFTEN = 0.1
_PLACES = ("in the hand", "in the crib", "in pegging")
_LABELS = ("hand", "crib", "pegging")


def why(pair: Comparison) -> Wordings:
    """Go by the mean points, unless the score says more about the difference than they do."""
    tosses = Tosses.of(pair.view)
    better, worse = tosses.means()[pair.indices]
    parts = Parts.of(better, worse, tosses.crib_sign, pair.worse.loss)
    loss = in_tenths(pair.worse.loss)
    is_told_by_points = abs(loss - sum(parts)) <= max(loss / 3, 2)
    crib_counts = _crib_is_likely_counted(pair, tosses)
    if Board.of(pair.view).race_at_finish() or not (is_told_by_points and crib_counts):
        # The pone's hand is counted first, and so may matter even if the crib does not.
        is_counted = crib_counts or (max(parts) == parts.hand and not tosses.dealer) or max(parts) == parts.pegging
        is_main = is_counted and sum(parts) >= max(parts) / 2
        main_part = _main_part(pair, tosses, parts) if is_main else ()
        by_points = _loses(pair, parts, loss)[:1] if sum(parts) == loss and not pair.for_better else ()
        by_score = settled_reason(pair, by_points) or _score_reason(pair, tosses, sum(parts), main_part)
        if by_score:
            return by_score
    if sum(parts) <= 0:
        pegging = _main_part(pair, tosses, parts) if max(parts) == parts.pegging else ()
        matters = (f"{wording}, which matters more at this score" for wording in pegging)
        return (*matters, *race_reason(pair), *slight_reason(pair))
    if not pair.for_better:
        return _loses(pair, parts, loss)
    whole = f"compared with tossing {pair.other_name}, {_gains_and_losses(pair, parts)}"
    return (whole, *_main_part(pair, tosses, parts))


def _main_part(pair: Comparison, tosses: Tosses, parts: Parts) -> Wordings:
    """Give the figures of the part that does most for the better toss."""
    if max(parts) <= 0:
        return ()
    if parts.pegging > max(parts.hand, parts.crib):
        how = "better" if pair.for_better else "worse"
        return f"you peg {how} than {pair.otherwise}", f"these four cards peg {how}"
    part = int(parts.crib > parts.hand)
    this, other = pair.this_and_other(*tosses.means()[pair.indices, part])
    what = ("your hand", "your crib" if tosses.dealer else "their crib")[part]
    averages = f"{what} averages {this:.1f}"
    return f"{averages}; {pair.instead} it is {other:.1f}", f"{averages}, not {other:.1f}"


def _clauses(tenths_gained: Parts, sign: int, *, is_our_crib: bool) -> str:
    """Word the parts that are gains, or with a sign of -1 those that are losses."""
    by_place = zip(_PLACES, tenths_gained, strict=True)
    amounts = {place: abs(tenths) / 10 for place, tenths in by_place if tenths * sign > 0}
    in_their_crib = 0.0 if is_our_crib else amounts.pop("in the crib", 0.0)
    clauses = []
    if amounts:
        verb = "gains" if sign > 0 else "loses"
        clauses.append(f"{verb} {listed([f'{amount:.1f} {place}' for place, amount in amounts.items()])}")
    if in_their_crib:
        clauses.append(f"gives their crib {in_their_crib:.1f} {'less' if sign > 0 else 'more'}")
    return " and ".join(clauses)


def _gains_and_losses(pair: Comparison, parts: Parts) -> str:
    """Tell first what the better toss gains, or what the worse one loses."""
    sign = 1 if pair.for_better else -1
    gained = Parts(*(sign * tenths for tenths in parts))
    chief = _clauses(gained, sign, is_our_crib=pair.view.dealer)
    against = _clauses(gained, -sign, is_our_crib=pair.view.dealer)
    return f"it {chief}, but {against}" if against else f"it {chief}"


def _loses(pair: Comparison, parts: Parts, loss: int) -> Wordings:
    """Every wording gives all the parts. The fullest also accounts for a loss that the score has changed."""
    whole = _gains_and_losses(pair, parts)
    signed = ", ".join(f"{label} {-tenths / 10:+.1f}" for tenths, label in zip(parts, _LABELS, strict=True) if tenths)
    wordings = (whole, whole.replace("in the ", "in "), signed)
    if sum(parts) == loss:
        return wordings
    return (f"{whole}; at this score, that is like losing {loss / 10:.1f}", *wordings)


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
    if pair.gains[GAME] < NOTABLE / 2 or better - worse < max(2 * NOTABLE, pair.gains[GAME] * 2 / 3):
        return ()
    # They would often peg out before the count.
    if better > pair.better.win + _OFTEN / 2 or worse > pair.worse.win + NOTABLE:
        return ()
    whole = how_often_by_search(pair, f"you need {need}, and your hand and pegging get there", better, worse)
    return (*whole[:1], *how_often_by_search(pair, "you make enough to go out", better, worse))


def _score_reason(pair: Comparison, tosses: Tosses, tenths_gained: int, main_part: Wordings) -> Wordings:
    """Give the chance that decides. Where it does not tell its own cause, the whole reason gives the points too."""
    least = NOTABLE / 2 if pair.gains[MARGIN] < _VISIBLE else NOTABLE
    chances = lurch_reason(pair, least)
    if not chances and (going_out := _counting_out_reason(pair, tosses) or pegging_out_reason(pair)):
        return going_out
    if not chances and (pair.worse.converted or pair.gains[GAME] >= _OFTEN):
        chances = race_reason(pair)
    if chances and tenths_gained < 0:
        more_or_less = "less" if pair.for_better else "more"
        return (f"it scores {-tenths_gained / 10:.1f} {more_or_less} on average, but {chances[0]}", *chances)
    if chances and main_part:
        return (f"{main_part[-1]}, and {chances[0]}", *chances)
    return chances
