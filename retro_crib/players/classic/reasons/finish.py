"""Reasons for a card when the game, or a lurch, may be settled in this deal."""

import numpy as np

from retro_crib.players.classic.board import ESCAPE, GAME, Board
from retro_crib.players.classic.hands import COPIES, SIZE
from retro_crib.players.classic.inference import race_now
from retro_crib.players.classic.reasons.comparison import NOTABLE, Comparison, how_often
from retro_crib.players.classic.reasons.replies import Replies, named, telling_ranks
from retro_crib.players.classic.tables import Array
from retro_crib.players.wording import Wordings
from retro_crib.rules.counting import count_play, total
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
    fatal = settles_worse & ~settles_better & telling_ranks(pair)
    extra_risk = worse.risks @ settles_worse - better.risks @ settles_better
    if not fatal.any() or extra_risk <= max(NOTABLE / 2, pair.gains[pair.deciding] / 3):
        return ()
    is_game = pair.deciding == GAME or pair.deciding >= ESCAPE
    outcome = "peg out" if is_game else f"escape {pair.the_lurch}"
    lets = f"{pair.other_name} would let" if pair.for_better else "it lets"
    reason = f"{lets} them {outcome} with {named(fatal)}"
    other_risk = better.risks @ settles_better
    if other_risk < NOTABLE / 2:
        return (reason,)
    safer = "this card" if pair.for_better else pair.other_name
    return (f"{reason}; {safer} runs a smaller risk, from {named(settles_better & (better.risks > 1e-6))}", reason)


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
    gains = (at_least[:, 0] - at_least[:, 1]) * point_worths
    side, point = divmod(int(gains.argmax()), points)
    if gains.max() < pair.utility_gain / 2:
        return ()
    who = "they" if side else "you"
    event = f"{who} peg at least {point + 1} more point{'s' if point else ''}"
    return how_often(pair, event, *at_least[side, :, point])
