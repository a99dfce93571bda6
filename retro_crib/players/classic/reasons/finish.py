"""Reasons for a card when the game, or a lurch, may be settled in this deal."""

import numpy as np

from retro_crib.players.classic.board import ESCAPE, GAME, Board
from retro_crib.players.classic.evaluation import THEY_PEG, WE_PEG
from retro_crib.players.classic.hands import COPIES, RANKS, SIZE
from retro_crib.players.classic.inference import laid_by, race_now
from retro_crib.players.classic.reasons.comparison import NOTABLE, Comparison, how_often, how_often_by_search
from retro_crib.players.classic.reasons.replies import Replies, is_telling, made_by, named
from retro_crib.players.classic.tables import Array
from retro_crib.players.ranks_only import has_suits
from retro_crib.players.wording import Wordings
from retro_crib.rules.counting import count_hand, count_play, total
from retro_crib.rules.moves import Move
from retro_crib.rules.views import ClassicView

_LEAST_GAIN = 0.01  # in games: against a card that makes less difference than this, two moves end much the same
_SHARE_OF_LARGEST = 0.25  # Nor is a card named if another makes four times the difference.
_ROUNDING = 0.012  # in games: the most that the points of a settled game add to its utility


def wins_game(view: ClassicView, move: Move) -> bool:
    return total(count_play(view.pile + move.cards)) >= view.target - view.scores[0]


def line_reason(pair: Comparison, better: Replies, worse: Replies) -> Wordings:
    """Say that only the better card pegs out, or reaches the lurch line, if that is so."""
    if wins_game(pair.view, pair.better.move):
        return (f"{pair.other_name} would peg out, and win the game",)
    need = pair.deciding_race.our_need
    if pair.deciding < ESCAPE or not worse.points < need <= better.points:
        return ()
    card_pegs = "it pegs" if pair.for_better else f"{pair.other_name} would peg"
    saves = "escapes" if pair.for_better else "escape"
    return (
        f"{card_pegs} {better.points} to reach {pair.view.scores[0] + need}, and so {saves} {pair.the_lurch}",
        f"{card_pegs} {better.points}, and {saves} {pair.the_lurch}",
    )


def fatal_reply_reason(pair: Comparison, better: Replies, worse: Replies) -> Wordings:
    """Name a reply to the worse card that would settle the deciding race, if that is much of the difference."""
    need = max(pair.deciding_race.their_need, 1)
    settles_worse = worse.reply_points >= need
    settles_better = better.reply_points >= need
    tells_apart = [is_telling(pair, one_rank) for one_rank in np.eye(RANKS, dtype=bool)]
    fatal = settles_worse & ~settles_better & tells_apart
    better_risk = float(better.risks @ settles_better)
    worse_risk = float(worse.risks @ settles_worse)
    extra_risk = worse_risk - better_risk
    gain = pair.gains[pair.deciding]
    is_game = pair.deciding == GAME or pair.deciding >= ESCAPE
    would_escape_anyway = not is_game and extra_risk > 4 * gain
    if extra_risk <= max(NOTABLE / 2, gain / 3) or gain < NOTABLE / 2 or would_escape_anyway:
        return ()
    if not is_telling(pair, fatal, 1 / 2):
        return ()
    outcome = "peg out" if is_game else f"escape {pair.the_lurch}"
    if better_risk > worse_risk / 3:
        # Both cards run the risk, so it would mislead to name the replies to one of them alone.
        return how_often(pair, f"they can {outcome} with their next card", better_risk, worse_risk)
    lets = f"{pair.other_name} would let" if pair.for_better else "it lets"
    reason = f"{lets} them {outcome} with {named(fatal)}"
    if pair.deciding >= ESCAPE:
        return f"{reason}, before you can escape {pair.the_lurch}", reason
    if better_risk < NOTABLE / 2:
        return (reason,)
    return f"{reason}, and {'this card' if pair.for_better else pair.other_name} is much less of a risk", reason


def last_card_reason(pair: Comparison) -> Wordings:
    """When they have one card left at the finish, name the cards against which the better move ends better.

    It does not apply if other cards favour the worse move, since it would then mislead.
    """
    outcomes = pair.evaluation.pegging
    assert outcomes
    if SIZE[outcomes.their_cards[0]] != 1 or race_now(pair.view) is None:
        return ()
    is_rank = COPIES[outcomes.their_cards].T  # [rank, their hand]
    better, worse = outcomes.by_hand[pair.indices] @ is_rank.T  # [rank]
    gains = better - worse
    least = max(_LEAST_GAIN, _SHARE_OF_LARGEST * gains.max())
    helps: Array = gains >= least
    if not helps.any() or -gains.min() >= least:
        return ()

    the_better, the_worse = pair.this_and_other("this card", pair.other_name)
    supposing = f"if their last card is {named(helps)}"
    holding = f"if they hold {named(helps)}"
    wins, losses = pair.view.stakes
    if np.allclose([better[helps] - wins[0], worse[helps] + losses[0]], 0, atol=_ROUNDING):
        this, other = pair.this_and_other("win", "lose")
        whole = f"{supposing}, you {this} with this card but {other} {pair.otherwise}"
        return whole, f"only {the_better} wins {holding}"
    safer = Replies.to(pair.view, pair.better.move)
    riskier = Replies.to(pair.view, pair.worse.move)
    if (riskier.reply_points > safer.reply_points)[helps].all():
        made = {made_by(riskier.after(rank)) for rank in np.flatnonzero(helps).tolist()}
        lets = f"{pair.other_name if pair.for_better else 'it'} lets them"
        scoring = f"{lets} make {min(made)}" if len(made) == 1 else f"{lets} score more"
        # Other cards may make the same, and change nothing.
        others = np.flatnonzero(~helps & (riskier.risks > 0)).tolist()
        is_every_card = made.isdisjoint(made_by(riskier.after(rank)) for rank in others)
        whole = f"{supposing}, {scoring}" if is_every_card else f"{scoring}, which matters {supposing}"
        return whole, f"{the_better} is safer {holding}"
    if (safer.answer_points > riskier.answer_points)[helps].all():
        return f"{supposing}, you can score on it after {the_better}", f"{the_better} pegs more {holding}"
    return f"{supposing}, {the_better} does better than {the_worse}", f"{the_better} does better {holding}"


def _by_point(pair: Comparison) -> tuple[Array, Array]:
    """Return each side's chance of pegging each point, and what the better card gains by that point.

    They are [side, move, points less 1] and [side, points less 1], with our side first.
    """
    assert pair.evaluation.pegging
    odds = pair.evaluation.pegging.odds[pair.indices]
    utilities = pair.evaluation.pegging.utilities
    our_odds = odds.sum(2)  # [move, points]
    their_odds = odds.sum(1)
    at_least = 1 - np.array([our_odds, their_odds]).cumsum(2)[..., :-1].clip(0, 1)  # [side, move, points less 1]
    point_worths = np.diff([utilities @ their_odds.mean(0), our_odds.mean(0) @ utilities])  # [side, points less 1]
    points = point_worths.shape[1]
    point_worths *= np.arange(points) < np.array(Board.of(pair.view).needs)[:, None]  # none is pegged past the target
    return at_least, (at_least[:, 0] - at_least[:, 1]) * point_worths


def pegging_gains(pair: Comparison) -> tuple[float, float]:
    """Return how much more we peg after the better card, and how much less they do, on average.

    At the finish, a gain is left out if those points do little for the result.
    """
    gains = np.array([pair.gains[WE_PEG], -pair.gains[THEY_PEG]])
    if race_now(pair.view) is not None:
        _, worths = _by_point(pair)
        gains = np.where(worths.sum(1) < pair.utility_gain / 4, gains.clip(max=0), gains)
    return float(gains[0]), float(gains[1])


def one_point_reason(pair: Comparison) -> Wordings:
    """At the finish, name the one point of either side's pegging on which most of the difference hangs."""
    if race_now(pair.view) is None:
        return ()
    at_least, gains = _by_point(pair)
    side, point = divmod(int(gains.argmax()), gains.shape[1])
    after_better, after_worse = at_least[side, :, point]
    if gains.max() < pair.utility_gain / 2 or abs(after_better - after_worse) < NOTABLE:
        return ()
    whole, brief = _pegging(pair, point + 1, is_ours=not side)
    in_full = how_often_by_search(pair, whole, after_better, after_worse)
    return *in_full[:1], *how_often_by_search(pair, brief, after_better, after_worse)


def _pegging(pair: Comparison, points: int, *, is_ours: bool) -> tuple[str, str]:
    """Word one side's pegging at least so many, with what hangs on it if that is plain, in full and in brief."""
    view = pair.view
    assert view.cut
    the_points = "the point" if points == 1 else f"the {points} points"
    at_least = "something" if points == 1 else f"at least {points} points"
    our_need, their_need = pair.deciding_race.needs
    if not is_ours:
        if points != their_need:
            return f"they peg {at_least}", f"they peg {at_least}"
        goal = f"escape {pair.the_lurch}" if GAME < pair.deciding < ESCAPE else "go out"
        return f"they peg {the_points} they need to {goal}", f"they peg {the_points} they need"
    pegs_enough = f"you peg {the_points} you need"
    if points == our_need and pair.for_what:
        return f"you need {our_need}{pair.for_what}, and you peg {the_points}", f"you peg up to {pair.the_line}"
    if points == our_need:
        return pegs_enough, pegs_enough
    in_hand = total(count_hand(view.hand + laid_by(view, me=True), view.cut, suited=has_suits(view)))
    if points == our_need - in_hand:
        missing = "the missing point" if points == 1 else f"the missing {points} points"
        return f"you need {our_need}{pair.for_what} and hold {in_hand}; you peg {missing}", pegs_enough
    return f"you peg {at_least}", f"you peg {at_least}"
