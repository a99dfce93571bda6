"""Reasons for a card in the play."""

from collections.abc import Callable

import numpy as np

from retro_crib.players.classic.board import GAME
from retro_crib.players.classic.evaluation import THEY_PEG, WE_PEG
from retro_crib.players.classic.hands import RANKS
from retro_crib.players.classic.inference import laid_by
from retro_crib.players.classic.reasons import finish
from retro_crib.players.classic.reasons.comparison import (
    NOTABLE,
    Comparison,
    how_often,
    lurch_reason,
    pegging_out_reason,
    race_reason,
    settled_reason,
    slight_reason,
)
from retro_crib.players.classic.reasons.replies import Replies, is_telling, made_by, named, threats
from retro_crib.players.classic.tables import Array
from retro_crib.players.wording import Wordings, listed, percent, the_rank
from retro_crib.rules.counting import count_play, total

_SLIGHT = 0.05  # in points
_SURE = 1 - 1e-6
_DECISIVE = 0.15  # A difference in the chance of winning that is told even beside points pegged.
_MUCH_MORE = 1.4
_CARDS_KEPT = 4

_Reason = Callable[[Comparison, Replies, Replies], Wordings]


def why(pair: Comparison) -> Wordings:
    """Return the wordings of each reason that applies, the most telling first. The last always fits."""
    better = Replies.to(pair.view, pair.better.move)
    worse = Replies.to(pair.view, pair.worse.move)
    next_cards = _next_cards(pair, better, worse, 1 / 3)
    lesser_cause = _next_cards(pair, better, worse, 1 / 8)
    stake = lurch_reason(pair, 2 * NOTABLE)
    points_now = _points_now(pair, better, worse)
    chances = race_reason(pair)
    wordings = (
        *finish.line_reason(pair, better, worse),
        *(_with_outcome(points_now, chances) if pair.gains[GAME] > _DECISIVE else ()),
        *points_now,
        *finish.fatal_reply_reason(pair, better, worse),
        *finish.last_card_reason(pair),
        *settled_reason(pair, _rest_of_play(pair, 0)),
        *pegging_out_reason(pair),
        *_with_outcome(next_cards, stake),
        *next_cards,
        *_with_outcome(lesser_cause, stake),
        *stake,
        *_rest_of_play(pair, 1 / 2),
        *finish.one_point_reason(pair),
        *_with_outcome(lesser_cause, chances),
        *chances,
        *_rest_of_play(pair, 0),
        *slight_reason(pair),
    )
    return (*_despite_points(pair, better, worse, wordings[0]), *wordings)


def _with_outcome(cause: Wordings, chances: Wordings) -> Wordings:
    """Follow a cause with the chances that it leads to."""
    plain_cause = next((wording for wording in cause if ";" not in wording), "")
    return (f"{plain_cause}; with this card {chances[0]}",) if plain_cause and chances else ()


def _despite_points(pair: Comparison, better: Replies, worse: Replies, reason: str) -> Wordings:
    """If the worse card pegs more now, a whole reason must own up to that."""
    if worse.points <= better.points or "but" in reason.split():
        return ()
    if pair.for_better:
        return (f"{reason}, although {pair.other_name} pegs {worse.points} now",)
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


def _next_cards(pair: Comparison, better: Replies, worse: Replies, share: float) -> Wordings:
    """Tell what the next card or two will bring, if that is more than this share of the difference."""
    we_peg_more = pair.gains[WE_PEG]
    they_peg_less = -pair.gains[THEY_PEG]
    smaller_reply = worse.risks @ worse.reply_points - better.risks @ better.reply_points
    likelier_go = better.go_chance - worse.go_chance
    larger_answer = better.reply_chances @ better.answer_points - worse.reply_chances @ worse.answer_points
    larger_follow_up = _follow_up_points(better) - _follow_up_points(worse)

    def worth(points: float, utility_of_point: float, in_whole_play: float) -> float:
        """A part counts only as far as the side that it concerns does come out ahead over the whole play."""
        return min(points, in_whole_play) * utility_of_point if points >= _SLIGHT else 0

    our_point = pair.evaluation.our_point
    worths: dict[_Reason, float] = {
        _open_to_reply: worth(smaller_reply, pair.evaluation.their_point, they_peg_less),
        _forces_go: worth(likelier_go, our_point, max(we_peg_more, they_peg_less)),
        _sets_trap: worth(larger_answer, our_point, we_peg_more),
        _follows_up: worth(larger_follow_up, our_point, we_peg_more),
    }
    largest_first = sorted(worths, key=lambda reason: -worths[reason])
    enough = [reason for reason in largest_first if worths[reason] > share * pair.utility_gain]
    return tuple(wording for reason in enough for wording in reason(pair, better, worse))


def _open_to_reply(pair: Comparison, better: Replies, worse: Replies) -> Wordings:
    found = threats(pair, worse, better)
    pegs_more = worse.points > better.points
    if pair.for_better and pegs_more:
        lets = f"{pair.other_name} would peg {worse.points}, but would let them"
    elif pair.for_better:
        lets = f"it is safer than {pair.other_name}, which lets them"
    else:
        lets = f"it pegs {worse.points}, but lets them" if pegs_more else "it lets them"
    if pair.for_better:
        found = [threat.replace(f"pair {pair.other_name}", "make a pair") for threat in found]

    better_risk = float(better.risks.sum())
    worse_risk = float(worse.risks.sum())
    is_likelier = worse_risk > better_risk + NOTABLE
    is_larger = worse.risks @ worse.reply_points > _MUCH_MORE * (better.risks @ better.reply_points)
    chances = how_often(pair, "they can score on it", better_risk, worse_risk) if is_likelier else ()
    if not (found and (is_larger or pegs_more)):
        # Both cards can be scored on, so it would mislead to name the threats to one of them alone.
        return chances
    whole = f"{lets} {', or '.join(found[:2])}"
    wordings = (whole, f"{lets} {found[0]}", *chances)
    if pair.for_better or pegs_more or not chances:
        return wordings
    return (f"{whole}; in all, {chances[0]}", *wordings)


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
    by_name: dict[tuple[int, str], Array] = {}  # all the ranks on which we make each thing
    for rank in np.flatnonzero((net > 0) & they_play_on).tolist():
        made = made_by(better.best_on(better.after(rank)))
        # Whichever card is kept may make a pair, so that tells nothing.
        if made != "a pair":
            by_name.setdefault((answers[rank], made), np.zeros(RANKS, bool))[rank] = True
    gains = better.reply_chances * (net - np.maximum(worse.answer_points - worse.reply_points, 0))
    traps = [key for key, ranks in by_name.items() if gains @ ranks >= _SLIGHT and is_telling(pair, ranks)]
    if not traps:
        return ()
    points, made = max(traps, key=lambda key: gains @ by_name[key])
    trap = f"if they play {named(by_name[points, made])}, you peg {points}"
    if not pair.for_better:
        trap = f"{pair.other_name} is better: {trap}"
    return f"{trap} for {made}", trap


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
    worth = ours * pair.evaluation.our_point - theirs * pair.evaluation.their_point
    if ours - theirs < _SLIGHT or worth < share * pair.utility_gain:
        return ()
    sides = sorted([(ours, "peg", "more", "less"), (-theirs, "give away", "less", "more")], reverse=True)
    clauses = [
        f"{verb} {gain:.1f} {if_good}" if gain > 0 else f"{verb} only {-gain:.1f} {if_bad}"
        for gain, verb, if_good, if_bad in sides
        if abs(gain) >= _SLIGHT
    ]
    (main_gain, *_), (other_gain, *_) = sides
    if not clauses or -other_gain > main_gain * 2 / 3:
        return ()
    if pair.for_better:
        return (
            f"on average you {listed(clauses)} than with {pair.other_name}",
            f"you {clauses[0]} than with {pair.other_name}",
        )
    would = f"with {pair.other_name} you would"
    return f"{would} {listed(clauses)}, on average", f"{would} {clauses[0]}, on average"
