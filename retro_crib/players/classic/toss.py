"""What each toss is worth: in points, and as a chance in each race."""

from functools import cache
from typing import NamedTuple

import numpy as np

from retro_crib.players.classic.board import ESCAPE, RACES, Board
from retro_crib.players.classic.counting import HEELS, JACK_RANK, SCORES, bulk_points, is_flush
from retro_crib.players.classic.evaluation import GAMES, MARGIN, SLOPE_POINTS, Evaluation, make_figures, utility
from retro_crib.players.classic.hands import FOURS, KEPT, RANKS, TOSSED, hand_numbers, rank_of
from retro_crib.players.classic.inference import their_toss_habits
from retro_crib.players.classic.odds import (
    NO_POINTS,
    crib_odds,
    mean_nobs,
    mean_points,
    score_odds,
    weights_by_starter,
    with_bonus,
)
from retro_crib.players.classic.pegging_model import chance_of_pegging_out_first
from retro_crib.players.classic.tables import TABLES, Array
from retro_crib.players.ranks_only import has_suits
from retro_crib.rules.cards import DECK, without
from retro_crib.rules.views import ClassicView

_SHOW_LIMIT = 2 * SCORES  # more than a side can make in the show
_TABLE_DEAL_LIMIT = 80  # more than it can make in the show and by the table of pegging together
TABLES_SHARE = 1 / 3  # the weight that the tables keep when deals have been played out
_ALIGNED_TOSSES = 8  # the tables and the play-outs are made to agree on the mean of this many best tosses
_MEAN_FLUSH = 4 + 9 / 46  # with the chance of a starter of the same suit


def toss_worths(sixes: Array, dealer: bool) -> Array:
    """Return [..., toss]: the points that each toss is worth to the tables' sound player, given [..., six cards]."""
    kept = sixes[..., KEPT]
    hand = TABLES["keep_worth"][int(dealer)].take(hand_numbers(kept)) + _MEAN_FLUSH * is_flush(kept)
    crib = TABLES["crib_worth"][int(dealer)].take(hand_numbers(sixes[..., TOSSED]))
    worths: Array = hand + crib if dealer else hand - crib
    return worths


class Tosses(NamedTuple):
    """The odds of all that follows each toss. The tosses are in the order of the view's moves."""

    hand_odds: Array  # [toss, starter, points]
    crib_odds: Array  # [toss, starter, points]
    pegging_odds: Array  # [toss, our points, their points]
    kept: Array  # [toss]: the hand's number
    starters: Array  # [starter]: the card
    their_hands: Array  # [starter's rank, hand of four]: how likely they are to have kept it
    dealer: bool

    @staticmethod
    def of(view: ClassicView) -> "Tosses":
        suits = has_suits(view)
        six = view.hand + view.tossed
        moves = view.moves()
        habits = their_toss_habits(view)
        unseen = without(DECK, six)
        starters = np.array(unseen)
        kept_cards = np.array([without(view.hand, move.cards) for move in moves])
        kept = hand_numbers(kept_cards)
        if suits:
            hand_odds = np.eye(SCORES)[bulk_points(kept_cards[:, None], starters)]
        else:
            hand_odds = np.eye(SCORES)[TABLES["rank_points"][kept[:, None], rank_of(starters)]]
            hand_odds = with_bonus(hand_odds, 1, mean_nobs(kept[:, None], rank_of(starters)))
        trials = TABLES["pegged"][int(view.dealer), kept]
        return Tosses(
            hand_odds=hand_odds,
            crib_odds=crib_odds([view.tossed + move.cards for move in moves], unseen, six, habits.tosses, suits),
            pegging_odds=trials / trials.sum((1, 2), keepdims=True),
            kept=kept,
            starters=starters,
            their_hands=weights_by_starter(habits.keeps, FOURS, six),
            dealer=view.dealer,
        )

    @property
    def crib_sign(self) -> int:
        """Return 1 if the crib is ours, and -1 if it is theirs."""
        return 1 if self.dealer else -1

    def means(self) -> Array:
        """Return [toss, 3]: the mean hand, the mean crib, and our mean gain over the other side in the play."""
        hand = self.hand_odds.mean(1) @ np.arange(SCORES)
        crib = self.crib_odds.mean(1) @ np.arange(SCORES)
        pegs = np.arange(self.pegging_odds.shape[1])
        play = (self.pegging_odds * (pegs[:, None] - pegs)).sum((1, 2))
        return np.column_stack([hand, crib, play])

    def their_hand_odds(self) -> Array:
        """Return [starter, points]."""
        nobs = mean_nobs(FOURS, np.arange(RANKS)[:, None])
        by_rank = score_odds(TABLES["rank_points"][FOURS].T, self.their_hands, nobs)
        odds: Array = with_bonus(by_rank, 4, TABLES["flushes"][0])[rank_of(self.starters)]
        return odds

    def show_odds(self) -> tuple[Array, Array]:
        """Return the chance of each show with his heels, and without. Each is [toss, our points, their points]."""
        ours = _odds_of_sum(self.hand_odds, self.crib_odds if self.dealer else NO_POINTS)
        theirs = _odds_of_sum(self.their_hand_odds(), NO_POINTS if self.dealer else self.crib_odds)
        ours, theirs = np.broadcast_arrays(ours, theirs)  # [toss, starter, points]

        def over(starters: Array) -> Array:
            odds: Array = ours[:, starters].transpose(0, 2, 1) @ theirs[:, starters] / len(self.starters)
            return odds

        is_jack = rank_of(self.starters) == JACK_RANK
        return over(is_jack), over(~is_jack)


def evaluate_tosses(tosses: Tosses, board: Board, played_out: Array | None = None) -> Evaluation:
    """Judge the tosses by the tables, or by the figures [toss, figure] of deals that were played out.

    Play-outs favour the tosses that happen to suit the model, so the tables keep some weight in how the tosses differ.
    """
    with_heels, without_heels = tosses.show_odds()
    after_heels = board.after(HEELS, 0) if tosses.dealer else board.after(0, HEELS)
    figures = _figures(tosses, with_heels, after_heels) + _figures(tosses, without_heels, board)
    figures[:, GAMES] = board.mean_games(figures[:, :RACES].T)
    figures[:, MARGIN] = tosses.means() @ [1, tosses.crib_sign, 1]
    if played_out is not None:
        played_out[:, MARGIN] = figures[:, MARGIN]
        best_few = utility(played_out).argsort(kind="stable")[-_ALIGNED_TOSSES:]
        disagreement = figures - played_out
        figures = played_out + TABLES_SHARE * (disagreement - disagreement[best_few].mean(0))
    best_show_odds = (with_heels + without_heels)[utility(figures).argmax()]

    def games_on(board: Board) -> float:
        chances = board.after_pegging((board.at_show(_SHOW_LIMIT) * best_show_odds).sum((1, 2)), 0, 0)
        return float(board.mean_games(chances))

    mean_shows = (mean_points(best_show_odds.sum(1)), mean_points(best_show_odds.sum(0)))
    if_ahead = games_on(board.after(SLOPE_POINTS, 0))
    if_behind = games_on(board.after(0, SLOPE_POINTS))
    return Evaluation.of(figures, mean_shows, games_on(board), if_ahead, if_behind)


def _odds_of_sum(first: Array, second: Array) -> Array:
    """Return the odds of the sum of two independent scores, by convolving their odds."""
    odds: Array = np.fft.irfft(np.fft.rfft(first, _SHOW_LIMIT) * np.fft.rfft(second, _SHOW_LIMIT), _SHOW_LIMIT)
    return odds


def _figures(tosses: Tosses, show_odds: Array, board: Board) -> Array:
    """Return [toss, figure], weighted by the chance of the starters that `show_odds` covers.

    The play is taken to be independent of the show.
    """
    pegging_odds = tosses.pegging_odds
    pegs = pegging_odds.shape[1]
    weight = show_odds[0].sum()
    shape = (_TABLE_DEAL_LIMIT, _TABLE_DEAL_LIMIT)
    show_spectrum = np.fft.rfft2(show_odds, shape)

    @cache
    def deal_odds(our_limit: int, their_limit: int) -> Array:
        """Return [toss, both sides' points in the deal], for the plays in which each pegs less than its limit."""
        odds: Array = np.fft.irfft2(
            np.fft.rfft2(pegging_odds[:, :our_limit, :their_limit], shape) * show_spectrum, shape
        )
        return odds.reshape(len(odds), -1)

    we_peg, they_peg = np.indices((pegs, pegs))
    by_pegging = make_figures(board, np.zeros(RACES), we_peg, they_peg, 0)  # [figure, our points, their points]
    figures = weight * np.einsum("tij,fij->tf", pegging_odds, by_pegging)
    for index, race in enumerate(board.races):
        our_need, their_need = race.needs
        if min(race.needs) <= 0:
            is_won = our_need <= 0 if index >= ESCAPE else their_need > 0
            figures[:, index] = weight * is_won
            continue
        only_we_reach = pegging_odds[:, our_need:, :their_need].sum((1, 2))
        both_reach = pegging_odds[:, our_need:, their_need:].sum((1, 2))
        wins_in_play = only_we_reach + both_reach * chance_of_pegging_out_first(race, tosses.kept)
        wins_later = deal_odds(min(our_need, pegs), min(their_need, pegs)) @ race.at_show(_TABLE_DEAL_LIMIT).ravel()
        figures[:, index] = weight * wins_in_play + wins_later
    return np.asarray(figures)
