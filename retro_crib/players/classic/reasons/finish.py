"""Reasons for a card when the game, or a lurch, may be settled in this deal."""

import numpy as np

from retro_crib.players.classic.board import ESCAPE, GAME, Board
from retro_crib.players.classic.hands import COPIES, RANKS, SIZE
from retro_crib.players.classic.inference import laid_by, race_now
from retro_crib.players.classic.reasons.comparison import NOTABLE, Comparison, how_often_by_search
from retro_crib.players.classic.reasons.replies import Replies, is_telling, named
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
    """This applies if only the better card pegs out, or reaches the lurch line."""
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
    """This applies if a reply to the worse card would settle the deciding race, and that is much of the difference."""
    need = max(pair.deciding_race.their_need, 1)
    settles_worse = worse.reply_points >= need
    settles_better = better.reply_points >= need
    fatal = settles_worse & ~settles_better & [is_telling(pair, rank) for rank in np.eye(RANKS, dtype=bool)]
    extra_risk = worse.risks @ settles_worse - better.risks @ settles_better
    gain = pair.gains[pair.deciding]
    is_game = pair.deciding == GAME or pair.deciding >= ESCAPE
    would_escape_anyway = not is_game and extra_risk > 4 * gain
    if not fatal.any() or extra_risk <= max(NOTABLE / 2, gain / 3) or gain < NOTABLE / 2 or would_escape_anyway:
        return ()
    outcome = "peg out" if is_game else f"escape {pair.the_lurch}"
    lets = f"{pair.other_name} would let" if pair.for_better else "it lets"
    reason = f"{lets} them {outcome} with {named(fatal)}"
    if better.risks @ settles_better < NOTABLE / 2:
        return (reason,)
    # Some replies may settle it after either card, and those are not named.
    unlike = f"unlike {'this card' if pair.for_better else pair.other_name}"
    return (f"{unlike}, {reason}",)


def last_card_reason(pair: Comparison) -> Wordings:
    """When they have one card left at the finish, name the cards against which the two moves end differently."""
    outcomes = pair.evaluation.pegging
    assert outcomes
    if SIZE[outcomes.their_cards[0]] != 1 or race_now(pair.view) is None:
        return ()
    is_rank = COPIES[outcomes.their_cards].T  # [rank, their hand]
    better, worse = outcomes.by_hand[pair.indices] @ is_rank.T  # [rank]
    gains = better - worse
    least = max(_LEAST_GAIN, _SHARE_OF_LARGEST * gains.max())
    helps: Array = gains >= least
    harms: Array = -gains >= least
    if not helps.any():
        return ()

    the_better, the_worse = pair.this_and_other("this card", pair.other_name)
    supposing = f"if their last card is {named(helps)}"
    reason = f"{supposing}, {the_better} does better than {the_worse}"
    short = f"{the_better} does better if they hold {named(helps)}"
    wins, losses = pair.view.stakes
    if np.allclose([better[helps] - wins[0], worse[helps] + losses[0]], 0, atol=_ROUNDING):
        this, other = pair.this_and_other("win", "lose")
        reason = f"{supposing}, you {this} with this card but {other} with {pair.other_name}"
        short = f"only {the_better} wins if they hold {named(helps)}"
    if harms.any():
        return (f"{reason}; with {named(harms)} it is the other way round, but that matters less", reason, short)
    return (reason, short)


def one_point_reason(pair: Comparison) -> Wordings:
    """At the finish, name the one point of either side's pegging on which most of the difference hangs."""
    if race_now(pair.view) is None:
        return ()
    assert pair.evaluation.pegging
    odds = pair.evaluation.pegging.odds[pair.indices]
    utilities = pair.evaluation.pegging.utilities
    our_odds = odds.sum(2)  # [move, points]
    their_odds = odds.sum(1)
    at_least = 1 - np.array([our_odds, their_odds]).cumsum(2)[..., :-1].clip(0, 1)  # [side, move, points less 1]
    point_worths = np.diff([utilities @ their_odds.mean(0), our_odds.mean(0) @ utilities])  # [side, points less 1]
    points = point_worths.shape[1]
    point_worths *= np.arange(points) < np.array(Board.of(pair.view).needs)[:, None]  # none is pegged past the target
    gains = (at_least[:, 0] - at_least[:, 1]) * point_worths
    side, point = divmod(int(gains.argmax()), points)
    after_better, after_worse = at_least[side, :, point]
    if gains.max() < pair.utility_gain / 2 or abs(after_better - after_worse) < NOTABLE:
        return ()
    return how_often_by_search(pair, _pegging(pair, point + 1, is_ours=not side), after_better, after_worse)


def _pegging(pair: Comparison, points: int, *, is_ours: bool) -> str:
    """Word one side's pegging at least so many, with what hangs on it if that is plain."""
    view = pair.view
    assert view.cut
    the_points = "the point" if points == 1 else f"the {points} points"
    need = pair.deciding_race.our_need
    if is_ours and points == need:
        return f"you peg {the_points} you need"
    in_hand = total(count_hand(view.hand + laid_by(view, me=True), view.cut, suited=has_suits(view)))
    if is_ours and points == need - in_hand:
        return f"your hand is {points} short, and you peg the rest"
    return f"{'you' if is_ours else 'they'} peg {'something' if points == 1 else f'at least {points}'} from here"
