"""Reasons for a card in the play."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from retro_crib.players.classic.board import GAME
from retro_crib.players.classic.evaluation import WE_PEG
from retro_crib.players.classic.hands import CARDS_KEPT, RANKS
from retro_crib.players.classic.inference import laid_by, race_now
from retro_crib.players.classic.reasons import finish
from retro_crib.players.classic.reasons.comparison import (
    NOTABLE,
    UNGRADED,
    Comparison,
    how_often,
    lurch_reason,
    pegging_out_reason,
    race_reason,
    settled_reason,
    slight_reason,
    unnamed,
)
from retro_crib.players.classic.reasons.replies import SURE, Replies, is_telling, made_by, named, threats
from retro_crib.players.classic.tables import Array
from retro_crib.players.wording import Wordings, percent, the_rank
from retro_crib.rules.counting import count_play, total

_SLIGHT = 0.05  # in points: a smaller gain would not show in a figure with one decimal
_PEGS_MORE = 0.3  # in points: a card that pegs this much more has a plainer merit than its safety
_TELLS_AT_SCORE = 0.2  # in points: a smaller mean does not explain a loss that the score has made
_DECISIVE = 0.15  # So great a difference in the chance of winning is told even beside points pegged.
_MUCH_MORE = 1.4  # One card's threats are named alone only if they cost this many times the other's.
_LIKELIER_GO = 0.12  # A smaller difference in the chance of a go is a weak cause.
_MUCH = 1 / 3  # the least share of the difference that a cause must explain

_Reason = Callable[[Comparison, Replies, Replies], Wordings]


def why(pair: Comparison) -> Wordings:
    """Return the wordings of the most telling reason that applies."""
    better = Replies.to(pair.view, pair.better.move)
    worse = Replies.to(pair.view, pair.worse.move)
    stake = lurch_reason(pair, NOTABLE / 2 if pair.worse.converted else 2 * NOTABLE)
    decisive = race_reason(pair) if pair.gains[GAME] > _DECISIVE else ()
    reaches_line = finish.line_reason(pair, better, worse)
    if not reaches_line and (settled := settled_reason(pair)):
        points_now = _points_now(pair, better, worse)
        return (f"{points_now[0]}, though {settled[1]}", *settled[1:]) if points_now else settled
    wordings = (
        reaches_line
        or _with_outcome(pair, _points_now(pair, better, worse), decisive)
        or finish.fatal_reply_reason(pair, better, worse)
        or _with_outcome(pair, finish.last_card_reason(pair), stake)
        or pegging_out_reason(pair)
        or _with_outcome(pair, _next_cards(pair, better, worse), stake)
        or _with_outcome(pair, finish.one_point_reason(pair), lurch_reason(pair)[-1:])
        or _with_outcome(pair, _rest_of_play(pair, 1 / 2), stake)
        or _with_outcome(pair, _costliest_reply(pair, better, worse), stake)
        or _with_outcome(pair, _rest_of_play(pair, 0), stake)
        or stake
    )
    # A long list of cards can outgrow a small screen, so a wording that always fits comes last.
    wordings = (*wordings, *slight_reason(pair))
    return *_despite_points(pair, better, worse, wordings[0]), *wordings


def _with_outcome(pair: Comparison, cause: Wordings, chances: Wordings) -> Wordings:
    """Follow the fullest wording of a cause with the chances that it leads to."""
    if not (cause and chances) or "lurch" in cause[0]:
        return cause
    is_chance = "%" in cause[0] or " often" in cause[0]
    if is_chance and cause[0].startswith(("you ", "they ")):
        return f"{cause[0]}, so {chances[-1]}", *cause
    outcome = chances[-1] if is_chance else chances[0]
    if pair.other_name in cause[0]:
        outcome = unnamed(pair, outcome)
    this, _ = pair.this_and_other(pair.better, pair.worse)
    return f"{cause[0]}; with {the_rank(this.move.cards[0].rank)} {outcome}", *cause


def _despite_points(pair: Comparison, better: Replies, worse: Replies, reason: str) -> Wordings:
    """If the worse card pegs more now, the fullest reason must say so."""
    if worse.points <= better.points or "but" in reason.split():
        return ()
    if pair.for_better and reason.startswith(f"{pair.other_name} would"):
        return (reason.replace(" would", f" pegs {worse.points}, but would", 1),)
    if pair.for_better:
        return (f"{reason}, although {pair.other_name} pegs {worse.points} now",)
    return (f"it pegs {worse.points} now, but {reason.removeprefix('it ')}",)


def _points_now(pair: Comparison, better: Replies, worse: Replies) -> Wordings:
    worse_points = worse.points + worse.takes_go
    if better.points <= worse_points:
        return ()
    pegs = f"{better.points} for {made_by(better.pile)}"
    if pair.for_better:
        return (f"it pegs {pegs}", f"it pegs {better.points}")
    opening = f"it pegs {f'only {worse_points}' if worse_points else 'nothing'}"
    return (
        f"{opening}, while {pair.other_name} would peg {pegs}",
        f"{opening}, while {pair.other_name} would peg {better.points}",
    )


def _next_cards(pair: Comparison, better: Replies, worse: Replies) -> Wordings:
    """Tell what the next card or two will bring, if that is much of the difference."""
    we_peg_more, they_peg_less = finish.pegging_gains(pair)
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
    enough = [reason for reason in largest_first if worths[reason] > _MUCH * pair.utility_gain]
    return next(filter(None, (reason(pair, better, worse) for reason in enough)), ())


def _open_to_reply(pair: Comparison, better: Replies, worse: Replies) -> Wordings:
    found = threats(pair, worse, better)
    is_larger = worse.risks @ worse.reply_points > _MUCH_MORE * (better.risks @ better.reply_points)
    if found and (is_larger or worse.points > better.points):
        return _lets_them(pair, better, worse, found)
    # Both cards can be scored on, so it would mislead to name the threats to one of them alone.
    better_risk = float(better.risks.sum())
    worse_risk = float(worse.risks.sum())
    is_likelier = worse_risk > better_risk + NOTABLE
    return how_often(pair, "they can score on it", better_risk, worse_risk) if is_likelier else ()


def _lets_them(pair: Comparison, better: Replies, worse: Replies, found: list[str]) -> Wordings:
    """Word the threats to the worse card, and what it pegs if that is more."""
    openings = [f"{pair.other_name} would let them" if pair.for_better else "it lets them"]
    if worse.points > better.points:
        openings.insert(0, f"{pair.other_name if pair.for_better else 'it'} pegs {worse.points}, but lets them")
    elif pair.for_better:
        openings.insert(0, f"it is safer than {pair.other_name}, which lets them")
    return tuple(f"{opening} {', or '.join(found[:count])}" for count in (2, 1) for opening in openings)


def _costliest_reply(pair: Comparison, better: Replies, worse: Replies) -> Wordings:
    """At the finish a reply can decide although the two cards give away as many points on average."""
    found = threats(pair, worse, better, 1 / 2)
    if not found or race_now(pair.view) is None or pair.gains[WE_PEG] > _PEGS_MORE:
        return ()
    wordings = _lets_them(pair, better, worse, found[:1])
    return f"{wordings[0]}, and at this score that is the reply to fear", *wordings


def _forces_go(pair: Comparison, better: Replies, worse: Replies) -> Wordings:
    if len(laid_by(pair.view, me=False)) == CARDS_KEPT or worse.points > better.points:
        return ()
    if better.go_chance - worse.go_chance < _LIKELIER_GO:
        return ()
    forces = "it makes" if pair.for_better else f"{pair.other_name} would make"
    the_worse = pair.other_name if pair.for_better else "this card"
    reason = f"{forces} them say go {percent(better.go_chance)} of the time"
    if worse.go_chance < 1 - SURE:
        return (f"{reason}, while {the_worse} never does", reason)
    return (f"{reason}, against {percent(worse.go_chance)} for {the_worse}", reason)


def _sets_trap(pair: Comparison, better: Replies, worse: Replies) -> Wordings:
    """Name the replies on which we peg more than they did, and come off better than after the other card."""
    answers = better.answer_points
    net = answers - better.reply_points
    they_play_on = better.reply_points < pair.view.target - pair.view.scores[1]
    extra = net - np.maximum(worse.answer_points - worse.reply_points, 0)
    by_name: dict[tuple[int, str], Array] = {}  # all the ranks on which we make each thing
    for rank in np.flatnonzero((extra > 0) & they_play_on).tolist():
        made = made_by(better.best_on(better.after(rank)))
        # Whichever card is kept may make a pair, so that tells nothing.
        if made != "a pair":
            by_name.setdefault((answers[rank], made), np.zeros(RANKS, bool))[rank] = True
    gains = better.reply_chances * extra
    traps = [key for key, ranks in by_name.items() if gains @ ranks >= _SLIGHT and is_telling(pair, ranks, _MUCH)]
    if not traps:
        return ()
    points, made = max(traps, key=lambda key: gains @ by_name[key])
    reply = f"if they play {named(by_name[points, made])}"
    if pair.for_better:
        return f"{reply}, you peg {points} for {made}", f"{reply}, you peg {points}"
    trap = f"{pair.other_name} is better: {reply}, you peg {points}"
    return f"{trap} for {made}", trap, f"with {pair.other_name} you peg {points} {reply}"


def _follow_up_points(card: Replies) -> int:
    """Return what our next card pegs, if they surely cannot play in between."""
    pile = card.best_on(card.pile) if card.go_chance > SURE else ()
    return total(count_play(pile)) if pile else 0


def _follows_up(pair: Comparison, better: Replies, worse: Replies) -> Wordings:
    pile = better.best_on(better.pile)
    follow = "you can follow it" if pair.for_better else f"you could follow {pair.other_name}"
    reason = f"{follow} with {the_rank(pile[-1].rank)}, and peg {total(count_play(pile))}"
    return (f"they cannot play, so {reason} for {made_by(pile)}", reason)


class _Edge(NamedTuple):
    """What the better card gains in one side's pegging."""

    worth: float  # in utility
    gain: float  # in points
    words: str
    priority: str  # It says why this gain outweighs a loss in the other side's pegging.


def _rest_of_play(pair: Comparison, share: float) -> Wordings:
    """Compare what each side pegs from here on, if that is at least this share of the difference."""
    we_peg_more, they_peg_less = finish.pegging_gains(pair)
    sides = [
        _Edge(
            worth=we_peg_more * pair.evaluation.our_point,
            gain=we_peg_more,
            words=f"peg {we_peg_more:.1f} more",
            priority="points matter more than safety",
        ),
        _Edge(
            worth=they_peg_less * pair.evaluation.their_point,
            gain=they_peg_less,
            words=f"give away {they_peg_less:.1f} less",
            priority="safety comes first",
        ),
    ]
    larger, smaller = sorted(sides, reverse=True)
    if larger.gain < _SLIGHT or (share and larger.worth + smaller.worth < share * pair.utility_gain):
        return ()
    is_trade = -smaller.gain > larger.gain * 2 / 3
    is_weak = pair.worse.converted and larger.gain < _TELLS_AT_SCORE
    if is_weak or (is_trade and (pair.worse.loss < UNGRADED or larger.gain < 2 * _SLIGHT)):
        return ()

    def compared(what: str) -> str:
        return f"you {what} than {pair.otherwise}" if pair.for_better else f"{pair.otherwise} you would {what}"

    chief = larger.words
    both = f"{chief} and {smaller.words}" if smaller.gain >= _SLIGHT else chief
    if is_trade:
        return f"at this score {larger.priority}, and {compared(chief)}, on average", compared(chief)
    return f"{compared(both)}, on average", f"{compared(chief)}, on average", compared(chief)
