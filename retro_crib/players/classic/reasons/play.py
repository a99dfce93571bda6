"""Reasons for a card in the play."""

from collections.abc import Callable

import numpy as np

from retro_crib.players.classic.evaluation import THEY_PEG, WE_PEG
from retro_crib.players.classic.inference import laid_by
from retro_crib.players.classic.reasons import finish
from retro_crib.players.classic.reasons.comparison import (
    NOTABLE,
    Comparison,
    lurch_reason,
    pegging_out_reason,
    race_reason,
    slight_reason,
)
from retro_crib.players.classic.reasons.replies import Replies, made_by, named, telling_ranks, threats
from retro_crib.players.wording import Wordings, listed, percent, the_rank
from retro_crib.rules.counting import count_play, total

_SLIGHT = 0.05  # in points
_SURE = 1 - 1e-6
_LIKELY_REPLY = 0.02  # A trap is not named for a reply that they make less often than this.
_CARDS_KEPT = 4

_Reason = Callable[[Comparison, Replies, Replies], Wordings]


def why(pair: Comparison) -> Wordings:
    """Return the wordings of each reason that applies, the most telling first. The last always fits."""
    better = Replies.to(pair.view, pair.better.move)
    worse = Replies.to(pair.view, pair.worse.move)
    decisive = (
        *finish.line_reason(pair, better, worse),
        *_points_now(pair, better, worse),
        *finish.fatal_reply_reason(pair, better, worse),
        *finish.last_card_reason(pair),
        *pegging_out_reason(pair),
    )
    cause = (*_next_cards(pair, better, worse), *_rest_of_play(pair, 1 / 2), *finish.one_point_reason(pair))
    stake = lurch_reason(pair, 2 * NOTABLE)
    plain_cause = next((wording for wording in cause if ";" not in wording), "")
    both = [f"{plain_cause}; in the end, {stake[2]}"] if stake and plain_cause else []
    wordings = (*decisive, *both, *cause, *race_reason(pair), *_rest_of_play(pair, 0), *slight_reason(pair))
    return (*_despite_points(pair, better, worse, wordings[0]), *wordings)


def _despite_points(pair: Comparison, better: Replies, worse: Replies, reason: str) -> Wordings:
    """If the worse card pegs more now, a whole reason must own up to that."""
    if worse.points <= better.points or f" {worse.points}, but " in reason:
        return ()
    if pair.for_better:
        would = f"{pair.other_name} would "
        return (f"{would}peg {worse.points} now, but {reason.removeprefix(would)}",)
    return (f"it pegs {worse.points} now, but {reason.removeprefix('it ')}",)


def _points_now(pair: Comparison, better: Replies, worse: Replies) -> Wordings:
    if better.points <= worse.points:
        return ()
    pegs = f"{better.points} for {made_by(better.pile)}"
    if pair.for_better:
        return (f"it pegs {pegs}", f"it pegs {better.points}")
    opening = f"it pegs {f'only {worse.points}' if worse.points else 'nothing'}"
    return (
        f"{opening}, while {pair.other_name} would peg {pegs}",
        f"{opening}, while {pair.other_name} would peg {better.points}",
    )


def _next_cards(pair: Comparison, better: Replies, worse: Replies) -> Wordings:
    """Tell what the next card or two will bring, if that is a fair share of the difference."""
    we_peg_more = pair.gains[WE_PEG]
    they_peg_less = -pair.gains[THEY_PEG]
    smaller_reply = worse.risks @ worse.reply_points - better.risks @ better.reply_points
    likelier_go = better.go_chance - worse.go_chance
    larger_answer = better.reply_chances @ better.answer_points - worse.reply_chances @ worse.answer_points
    larger_follow_up = _follow_up_points(better) - _follow_up_points(worse)

    def worth(points: float, utility_of_point: float, in_whole_play: float) -> float:
        """A part counts only if the side that it concerns does come out ahead over the whole play."""
        return points * utility_of_point if points >= _SLIGHT and in_whole_play > 0 else 0

    our_point = pair.evaluation.our_point
    worths: dict[_Reason, float] = {
        _open_to_reply: worth(smaller_reply, pair.evaluation.their_point, they_peg_less),
        _forces_go: worth(likelier_go, our_point, max(we_peg_more, they_peg_less)),
        _sets_trap: worth(larger_answer, our_point, we_peg_more),
        _follows_up: worth(larger_follow_up, our_point, we_peg_more),
    }
    largest_first = sorted(worths, key=lambda reason: -worths[reason])
    enough = [reason for reason in largest_first if worths[reason] > pair.utility_gain / 3]
    wordings = tuple(wording for reason in enough for wording in reason(pair, better, worse))
    if not wordings or ";" in wordings[0] or we_peg_more + they_peg_less < _SLIGHT:
        return wordings
    in_all = f"this card {'gains' if pair.for_better else 'loses'} {we_peg_more + they_peg_less:.1f} in pegging"
    return (f"{wordings[0]}; in all, {in_all} on average", *wordings)


def _open_to_reply(pair: Comparison, better: Replies, worse: Replies) -> Wordings:
    ranks = (worse.reply_points > better.reply_points) & telling_ranks(pair)
    if not ranks.any():
        return ()
    costliest, *others = threats(worse, ranks)
    if worse.points > better.points:
        opening = f"{pair.other_name} would peg" if pair.for_better else "it pegs"
        lets = f"{opening} {worse.points}, but {'let' if pair.for_better else 'lets'} them make"
    else:
        lets = f"{pair.other_name} would let them make" if pair.for_better else "it lets them make"
    whole = f"{lets} {', or '.join([costliest, *others])}"
    wordings = (whole, f"{lets} {costliest}", f"{lets} {costliest.partition(' with ')[0]}")

    better_risk = float(better.risks.sum())
    worse_risk = float(worse.risks.sum())
    if worse_risk < better_risk + NOTABLE:
        return wordings
    this, other = pair.this_and_other(percent(better_risk), percent(worse_risk))
    chances = f"they can score on it {this} of the time"
    in_all = f"{whole}; they can score {this} of the time after this card, against {other} after {pair.other_name}"
    if better_risk > worse_risk / 2 and worse.points <= better.points:
        # Both cards can be scored on, so it would mislead to name the threats to one of them alone.
        return (in_all, f"{chances}, against {other} on {pair.other_name}", f"{chances}, not {other}")
    return (in_all, *wordings)


def _forces_go(pair: Comparison, better: Replies, worse: Replies) -> Wordings:
    if len(laid_by(pair.view, me=False)) == _CARDS_KEPT or worse.points > better.points:
        return ()
    forces = "it makes" if pair.for_better else f"{pair.other_name} would make"
    the_worse = pair.other_name if pair.for_better else "this card"
    reason = f"{forces} them say go {percent(better.go_chance)} of the time"
    if worse.go_chance < 1 - _SURE:
        return (f"{reason}, while {the_worse} never does", reason)
    return (f"{reason}, against {percent(worse.go_chance)} for {the_worse}", reason)


def _sets_trap(pair: Comparison, better: Replies, worse: Replies) -> Wordings:
    """Name the replies on which we peg more than they did, and come off better than after the other card."""
    answers = better.answer_points
    net = answers - better.reply_points
    they_play_on = better.reply_points < pair.view.target - pair.view.scores[1]
    is_trap = (net > 0) & (net > worse.answer_points - worse.reply_points) & they_play_on & telling_ranks(pair)
    expected = better.reply_chances * net * is_trap
    likeliest = int(expected.argmax())
    if not is_trap[likeliest]:
        return ()
    made = made_by(better.best_on(better.after(likeliest)))
    is_alike = is_trap & (answers == answers[likeliest])
    for rank in np.flatnonzero(is_alike).tolist():
        is_alike[rank] = made_by(better.best_on(better.after(rank))) == made
    if better.reply_chances @ is_alike < _LIKELY_REPLY:
        return ()
    reply = named(is_alike)
    points = answers[likeliest]
    if pair.for_better:
        return (f"if they play {reply}, you peg {points} for {made}", f"if they play {reply}, you peg {points}")
    return (
        f"with {pair.other_name} instead, you could peg {points} for {made} if they play {reply}",
        f"with {pair.other_name}, you could peg {points} if they play {reply}",
    )


def _follow_up_points(card: Replies) -> int:
    """Return what our next card pegs, if they surely cannot play in between."""
    pile = card.best_on(card.pile) if card.go_chance > _SURE else ()
    return total(count_play(pile)) if pile else 0


def _follows_up(pair: Comparison, better: Replies, worse: Replies) -> Wordings:
    pile = better.best_on(better.pile)
    follow = "you can follow it" if pair.for_better else f"you could follow {pair.other_name}"
    reason = f"{follow} with {the_rank(pile[-1].rank)}, and peg {total(count_play(pile))}"
    return (f"they cannot play, so {reason} for {made_by(pile)}", reason)


def _rest_of_play(pair: Comparison, share: float) -> Wordings:
    """Compare what each side pegs from here on, if that is at least this share of the difference."""
    ours, theirs = pair.gains[[WE_PEG, THEY_PEG]]
    worths = {"you": ours * pair.evaluation.our_point, "they": -theirs * pair.evaluation.their_point}
    if ours - theirs < _SLIGHT or sum(worths.values()) < share * pair.utility_gain:
        return ()
    sign = 1 if pair.for_better else -1
    changes = {"you": sign * ours, "they": sign * theirs}
    sides = [side for side in sorted(worths, key=lambda side: -worths[side]) if abs(changes[side]) >= _SLIGHT]
    clauses = [f"{side} peg {abs(changes[side]):.1f} {'more' if changes[side] > 0 else 'less'}" for side in sides]
    if not clauses or worths[sides[0]] <= 0:
        return ()
    both = listed(clauses) if worths[sides[-1]] > 0 else ", though ".join(clauses)
    net = f"you {'gain' if pair.for_better else 'lose'} {ours - theirs:.1f}"
    return (
        f"in the rest of the play {both} on average, compared with {pair.other_name}",
        f"on average {both}, compared with {pair.other_name}",
        f"on average {net} in pegging, compared with {pair.other_name}",
        f"on average {net} in the rest of the play",
    )
