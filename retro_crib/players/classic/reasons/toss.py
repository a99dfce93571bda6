"""Reasons for a toss."""

import numpy as np

from retro_crib.players.classic.board import DOUBLE_LURCH, FINISH_LEADER_NEEDS, GAME, LURCH, Board
from retro_crib.players.classic.evaluation import WE_PEG_OUT, utility
from retro_crib.players.classic.reasons.comparison import (
    NOTABLE,
    Comparison,
    how_often,
    lurch_reason,
    pegging_out_reason,
    race_reason,
    settled_reason,
    slight_reason,
    unnamed,
)
from retro_crib.players.classic.reasons.parts import Parts, in_tenths
from retro_crib.players.classic.toss import Tosses, evaluate_tosses
from retro_crib.players.wording import Wordings, listed

_HAND, _CRIB, _PEGGING = range(3)
_LEAST_NAMED = 2  # in tenths: a smaller part may be mere rounding
_PLAIN_GAIN = 10  # in tenths: a hand that averages this much more is plainly the better
_MOST_PEGGED = 4  # A hand that is further than this from our need will seldom be made up by pegging.
_OVERSTATED = 5  # A chance misleads if it differs this many times as much as the result does.
_PLACES = ("in the hand", "in the crib", "in pegging")
_LABELS = ("hand", "crib", "pegging")


def why(pair: Comparison) -> Wordings:
    """Go by the mean points, unless the score says more about the difference than they do."""
    if settled := settled_reason(pair):
        return settled
    tosses = Tosses.of(pair.view)
    better, worse = tosses.means()[pair.indices]
    parts = Parts.of(better, worse, tosses.crib_sign, pair.worse.loss)
    do_means_mislead = pair.is_near_end or sum(parts) <= 0
    if do_means_mislead or Board.of(pair.view).race_at_finish() or pair.worse.converted:
        by_score = pegging_out_reason(pair) or _by_score(pair, tosses, parts)
        if by_score or do_means_mislead:
            return by_score or slight_reason(pair)
    if not pair.for_better:
        return _loses(pair, parts, in_tenths(pair.worse.loss))
    whole = f"compared with tossing {pair.other_name}, {_gains_and_losses(pair, parts)}"
    largest = _by_mean(pair, parts, parts.index(max(parts)))
    return whole, f"{largest} than {pair.otherwise}", f"{largest} this way", largest


def _by_mean(pair: Comparison, parts: Parts, part: int) -> str:
    """Say what the better toss gains in one part, or the worse one loses."""
    points = f"{parts[part] / 10:.1f}"
    more, less = pair.this_and_other("more", "less")
    if part == _PEGGING:
        return f"you do {points} {'better' if pair.for_better else 'worse'} in pegging"
    is_theirs = part == _CRIB and not pair.view.dealer
    return f"{_name(pair, part)} averages {points} {less if is_theirs else more}"


def _name(pair: Comparison, part: int) -> str:
    return ("your hand", "your crib" if pair.view.dealer else "their crib", "pegging")[part]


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
    way = "more" if loss > sum(parts) else "less"
    return f"{whole}; that is {sum(parts) / 10:.1f} in all, and it hurts {way} at this score", *wordings


def _worths(pair: Comparison, tosses: Tosses) -> list[float]:
    """Return what each part of the better toss is worth at this score, by lending it alone to the worse toss."""
    better, worse = pair.indices
    rows = np.full((len(_LABELS) + 1, len(_LABELS)), worse)  # [mixture, part]: the toss that it is taken from
    np.fill_diagonal(rows, better)
    mixtures = tosses._replace(
        hand_odds=tosses.hand_odds[rows[:, _HAND]],
        crib_odds=tosses.crib_odds[rows[:, _CRIB]],
        pegging_odds=tosses.pegging_odds[rows[:, _PEGGING]],
        kept=tosses.kept[rows[:, _PEGGING]],
    )
    *with_part, without = utility(evaluate_tosses(mixtures, Board.of(pair.view)).figures).tolist()
    return [worth - without for worth in with_part]


def _by_score(pair: Comparison, tosses: Tosses, parts: Parts) -> Wordings:
    """Name the part that does most at this score, and what hangs on it, unless the mean points say the same."""
    worths = _worths(pair, tosses)
    chief, second, _ = sorted(range(len(worths)), key=lambda part: -worths[part])
    for_lurch = lurch_reason(pair, NOTABLE / 2)
    chances = race_reason(pair)
    if chief == _HAND and (reaching := _hand_reaches(pair, tosses, parts)):
        if pair.deciding not in (LURCH, DOUBLE_LURCH):
            return reaching
        stake = f"so {chances[-1]}" if chances else f"and {pair.the_lurch} is at stake"
        return f"{reaching[0]}, {stake}", *reaching
    if chief == _PEGGING and (pegging_out := _pegs_out_for_lurch(pair, for_lurch)):
        return pegging_out
    if parts[chief] < _LEAST_NAMED or worths[chief] < pair.utility_gain / 4:
        return pegging_out_reason(pair, 1 / 4) or lurch_reason(pair)
    means_agree = parts[chief] == max(parts)
    adds_nothing = not chances or (means_agree and not pair.worse.converted and not lurch_reason(pair))
    if adds_nothing and sum(parts) > 0 and not pair.is_near_end:
        return ()

    against = parts.index(min(parts))
    # The dealer's hand and crib are counted together, so a point in one is worth a point in the other.
    if pair.view.dealer and {chief, against} == {_HAND, _CRIB} and -parts[against] > parts[chief] * 2 / 3:
        return ()

    has_second = parts[second] >= _LEAST_NAMED and worths[second] >= worths[chief] / 4
    if parts[second] > parts[chief] and worths[second] >= worths[chief] / 2:
        chief, second = second, chief  # Of two parts that both count, a player looks to the larger.
    cause = _by_mean(pair, parts, chief)
    causes = f"{cause} and {_by_mean(pair, parts, second)}" if has_second else cause
    whole = f"{causes} than {pair.otherwise}"
    can_they_count_out = pair.view.dealer and Board.of(pair.view).needs[1] <= FINISH_LEADER_NEEDS
    if chief == _PEGGING and can_they_count_out:
        whole = f"pegging matters most, since they count first: {whole}"
    elif -min(parts) >= 2 * _LEAST_NAMED and (sum(parts) <= 0 or -min(parts) >= parts[chief]):
        whole += f", which at this score matters more than {_name(pair, against)}"
    stake = "" if pair.deciding == GAME else f"with {pair.the_lurch} at stake, "
    brief = (f"{stake}{cause} than {pair.otherwise}", f"{cause} than {pair.otherwise}", f"{cause} this way", cause)
    if not chances:
        return stake + whole, *brief
    return f"{whole}, so {unnamed(pair, chances[0])}", f"{cause}, so {chances[-1]}", *brief


def _pegs_out_for_lurch(pair: Comparison, chances: Wordings) -> Wordings:
    """Say how often we peg out, if we lurch them mostly by doing so before they count."""
    is_ours = pair.deciding in (LURCH, DOUBLE_LURCH)
    if not (is_ours and chances) or pair.gains[WE_PEG_OUT] < max(NOTABLE, pair.gains[pair.deciding] * 2 / 3):
        return ()
    wordings = how_often(pair, "you peg out", *pair.figures[WE_PEG_OUT])
    return f"{wordings[0]}, so {chances[-1]}", *wordings


def _hand_reaches(pair: Comparison, tosses: Tosses, parts: Parts) -> Wordings:
    """Say how often the hand makes all that we need. Where its mean shows no gain, a lesser score may be named."""
    need = pair.deciding_race.our_need
    odds = tosses.hand_odds[pair.indices].mean(1)  # [move, points]
    at_least = odds[:, ::-1].cumsum(1)[:, ::-1]
    gains = at_least[0] - at_least[1]
    if not 0 < need < len(gains):
        return ()
    needs = f"you need {need}{pair.for_what}"
    gain = pair.gains[pair.deciding]
    # The dealer has a crib to come too, and counts last.
    if pair.view.dealer and gains[need] > _OVERSTATED * gain:
        return ()
    is_whole_gain = not pair.view.dealer and gain * 3 / 4 <= gains[need] <= 2 * gain
    if gains[need] >= max(NOTABLE, gain / 2, 0 if is_whole_gain else gains[:need].max() / 2):
        whole = how_often(pair, f"{needs}, and your hand alone makes that", *at_least[:, need])
        reaches = f"reaches {pair.the_line}" if pair.for_what else f"makes the {need} you need"
        brief = how_often(pair, f"your hand {reaches}", *at_least[:, need])
        return whole[0], *brief, *how_often(pair, f"your hand reaches {need}", *at_least[:, need])[1:]
    # Of the lesser scores, take the one in which the better hand gains most, and the highest if several tie.
    rest = 1 + int(gains[:need][::-1].round(6).argmax())
    points = need - rest
    if parts.hand >= _PLAIN_GAIN or rest > _MOST_PEGGED or gains[points] < NOTABLE or points < 2:
        return ()
    elsewhere = f"with {rest} from pegging and the crib" if pair.view.dealer else f"if you peg {rest}"
    whole = how_often(pair, f"{needs}: {elsewhere}, your hand must make {points}, which it does", *at_least[:, points])
    brief = how_often(pair, f"{needs}, and your hand reaches {points}", *at_least[:, points])
    return whole[0], *brief[1:], *how_often(pair, f"your hand reaches {points}", *at_least[:, points])[1:]
