"""Reasons for a card in the play."""

import numpy as np

from retro_crib.players.classic.board import ESCAPE, GAME, Board
from retro_crib.players.classic.evaluation import THEY_PEG, WE_PEG
from retro_crib.players.classic.reasons.comparison import (
    NOTABLE,
    Comparison,
    lurch_reason,
    pegging_out_reason,
    winning_reason,
)
from retro_crib.players.classic.reasons.replies import Replies, item_name
from retro_crib.players.wording import Wordings, the_rank
from retro_crib.rules.counting import count_play, total
from retro_crib.rules.moves import Move
from retro_crib.rules.views import ClassicView

_SLIGHT = 0.05  # in points

# The parts of a card's worth. A player can see the first four at once.
_NOW, _REPLY, _GO, _ANSWER, _OURS_LATER, _THEIRS_LATER = range(6)


def wins_game(view: ClassicView, move: Move) -> bool:
    return total(count_play(view.pile + move.cards)) >= view.target - view.scores[0]


def _deciding_part(pair: Comparison, better: Replies, worse: Replies) -> int | None:
    """Return the part that does most for the better card, if any does enough."""
    if better.points > worse.points:
        return _NOW
    we_peg_more = pair.gains[WE_PEG]
    they_peg_less = -pair.gains[THEY_PEG]
    smaller_reply = worse.risks @ worse.reply_points - better.risks @ better.reply_points
    likelier_go = better.go_chance - worse.go_chance
    larger_answer = better.reply_chances @ better.answer_points - worse.reply_chances @ worse.answer_points

    def worth(points: float, utility_of_point: float, in_whole_play: float) -> float:
        """A part counts only if the side that it concerns does come out ahead over the whole play."""
        return points * utility_of_point if points >= _SLIGHT and in_whole_play > 0 else 0

    our_point = pair.evaluation.our_point
    their_point = pair.evaluation.their_point
    worths = {
        _REPLY: worth(smaller_reply, their_point, they_peg_less),
        _GO: worth(likelier_go, our_point, max(we_peg_more, they_peg_less)),
        _ANSWER: worth(larger_answer, our_point, we_peg_more),
        _OURS_LATER: worth(we_peg_more, our_point, we_peg_more),
        _THEIRS_LATER: worth(they_peg_less, their_point, they_peg_less),
    }
    largest = max(worths, key=worths.__getitem__)
    if worths[largest] <= pair.utility_gain / 4:
        return None
    largest_in_sight = max((_REPLY, _GO, _ANSWER), key=worths.__getitem__)
    return largest_in_sight if worths[largest_in_sight] > worths[largest] / 2 else largest


def _fatal_reply(pair: Comparison, better: Replies, worse: Replies) -> str:
    """Name the reply to the worse card that would settle the deciding race, if that is what decides."""
    need = max(pair.deciding_race.their_need, 1)
    extra_risk = worse.chance_of_reply(need) - better.chance_of_reply(need)
    if extra_risk > max(NOTABLE / 2, pair.gains[pair.deciding] / 3):
        return worse.worst_threat(better, need).name
    return ""


def _stake(pair: Comparison) -> str:
    if pair.deciding == GAME:
        return "the game"
    return f"a {pair.lurch_name}" if pair.deciding >= ESCAPE else f"the {pair.lurch_name}"


def _lurch_line_reached(pair: Comparison, better: Replies, worse: Replies) -> int | None:
    """Return the lurch line, if only the better card reaches it."""
    need = pair.deciding_race.our_need
    if pair.deciding >= ESCAPE and worse.points < need <= better.points:
        return pair.view.scores[0] + need
    return None


def _score_reason(pair: Comparison, *, for_better: bool) -> Wordings:
    pegging_out = pegging_out_reason(pair, for_better=for_better)
    return pegging_out or lurch_reason(pair, for_better=for_better, least=2 * NOTABLE)


def _one_point_reason(pair: Comparison, *, for_better: bool) -> Wordings:
    """Name the one point of either side's pegging on which most of the difference hangs."""
    assert pair.evaluation.pegging
    odds = pair.evaluation.pegging.odds[pair.indices]
    utilities = pair.evaluation.pegging.utilities
    our_odds = odds.sum(2)  # [move, points]
    their_odds = odds.sum(1)
    at_least = 1 - np.array([our_odds, their_odds]).cumsum(2)[..., :-1].clip(0, 1)  # [side, move, points less 1]
    point_worths = np.diff([utilities @ their_odds.mean(0), our_odds.mean(0) @ utilities])  # [side, points less 1]
    points = point_worths.shape[1]
    point_worths *= np.arange(points) < np.array(Board.of(pair.view).needs)[:, None]  # none is pegged past the target
    side, point = divmod(int(((at_least[:, 0] - at_least[:, 1]) * point_worths).argmax()), points)
    better, worse = (f"{chance:.0%}" for chance in at_least[side, :, point])
    if better == worse:
        return ()
    who = "they" if side else "you"
    chances = f"{better}, not {worse}" if for_better else f"{worse}, not {better}"
    return (f"{who} peg {point + 1} or more {chances}",)


def why_better(pair: Comparison) -> Wordings:
    card = Replies.to(pair.view, pair.better)
    rival = Replies.to(pair.view, pair.worse)
    the_rival = the_rank(rival.rank)
    if line := _lurch_line_reached(pair, card, rival):
        return (f"pegs {card.points} to reach {line}: no {pair.lurch_name}",)
    if card.points > rival.points:
        made = " and ".join(map(item_name, count_play(card.pile)))
        return f"pegs {card.points} for {made}", f"pegs {card.points}"
    if reply := _fatal_reply(pair, card, rival):
        return f"{the_rival} risks {reply}, and {_stake(pair)}", f"guards against {reply}"
    if wordings := _score_reason(pair, for_better=True):
        return wordings

    part = _deciding_part(pair, card, rival)
    if part == _REPLY and rival.points > card.points:
        threat = rival.worst_threat(card)
        opening = f"pegging {rival.points} would risk"
        return f"{opening} {threat.points}: {threat.name}", f"{opening} {threat.name}"
    if card.points:
        return (f"pegs {card.points}, and saves {the_rival}",)
    if part == _REPLY:
        return (_why_safer(card, rival),)
    if part == _GO:
        return (f"they must say go {card.go_chance:.0%} of the time",)
    if part == _ANSWER:
        return (f"sets up {card.trap()}",)
    if part == _OURS_LATER:
        return (f"saves {the_rival} to peg {pair.gains[WE_PEG]:.1f} more later",)
    if part == _THEIRS_LATER:
        return (f"they peg {-pair.gains[THEY_PEG]:.1f} less than after {the_rival}",)
    return _one_point_reason(pair, for_better=True) or (f"a hair better than {the_rival}",)


def _why_safer(card: Replies, rival: Replies) -> str:
    safety = 1 - card.risks.sum()
    rival_safety = max(1 - rival.risks.sum(), 0)
    if safety > 0.995:
        return f"they cannot score on {the_rank(card.rank)}"
    if safety < rival_safety + NOTABLE:
        return f"{the_rank(rival.rank)} would risk {rival.worst_threat(card).name}"
    return f"{the_rank(card.rank)} is safe {safety:.0%}, {the_rank(rival.rank)} {rival_safety:.0%}"


def why_worse(pair: Comparison) -> Wordings:
    best = Replies.to(pair.view, pair.better)
    card = Replies.to(pair.view, pair.worse)
    the_best = the_rank(best.rank)
    if wins_game(pair.view, pair.better):
        return (f"{the_best} would win the game",)
    if line := _lurch_line_reached(pair, best, card):
        return f"{the_best} reaches {line}, the {pair.lurch_name} line", f"{the_best} escapes the {pair.lurch_name}"
    if reply := _fatal_reply(pair, best, card):
        return f"risks {reply}, and {_stake(pair)}", f"risks {reply}"

    part = _deciding_part(pair, best, card)
    if part == _NOW:
        return (f"pegs {card.points or 'nothing'}, where {the_best} pegs {best.points}",)
    if wordings := _score_reason(pair, for_better=False):
        return wordings
    if part == _REPLY:
        threat = card.worst_threat(best)
        if card.points:
            return (f"pegs {card.points}, but risks {threat.points}: {threat.name}",)
        how_often = f"{threat.chance:.0%} of the time"
        return f"gives them {threat.name} {how_often}", f"risks {threat.name} {how_often}"
    if part == _GO:
        return (f"{the_best} forces a go {best.go_chance:.0%} of the time",)
    if part == _ANSWER:
        return f"{the_best} sets up {best.trap()}", f"misses {best.trap()}"
    if part == _OURS_LATER:
        return (f"{the_rank(card.rank)} pegs {pair.gains[WE_PEG]:.1f} more if held back",)
    if part == _THEIRS_LATER and card.points:
        return (f"pegs {card.points}, but gives them {-pair.gains[THEY_PEG]:.1f} more",)
    if part == _THEIRS_LATER:
        return (f"they peg {-pair.gains[THEY_PEG]:.1f} more than after {the_best}",)
    return _one_point_reason(pair, for_better=False) or winning_reason(pair)
