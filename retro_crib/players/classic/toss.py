"""What each toss is worth: in points, and as a chance of winning."""

from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from retro_crib.players.classic import board
from retro_crib.players.classic.counting import bulk_points, suited
from retro_crib.players.classic.hands import COPIES, FOURS, RANKS, numbers, rank_of
from retro_crib.players.classic.odds import HEELS, JACKS, SCORES, by_starter, crib_odds, perhaps, tally
from retro_crib.players.classic.tables import TABLES, Array
from retro_crib.rules.cards import DECK, Cards, without
from retro_crib.rules.views import ClassicView

# The places in six cards of each toss, and of the cards that it keeps.
TOSSED = np.array(list(combinations(range(6), 2)))
KEPT = np.array([[place for place in range(6) if place not in toss] for toss in TOSSED])

_FLUSH = 4 + 9 / 46  # with the chance of a starter of the same suit


def toss_worths(sixes: Array, dealer: bool) -> Array:
    """The points that each of the 15 tosses is worth to the tables' sound player. The six lie along the last axis."""
    kept = sixes[..., KEPT]
    hand = TABLES["keep_worth"][int(dealer)].take(numbers(kept)) + _FLUSH * suited(kept)
    crib = TABLES["crib_worth"][int(dealer)].take(numbers(sixes[..., TOSSED]))
    worths: Array = hand + crib if dealer else hand - crib
    return worths


class Tosses(NamedTuple):
    """Each array runs first over the view's moves."""

    hands: Array  # the points kept, by starter
    cribs: Array  # the crib's odds, by starter
    pegged: Array  # the chance of each result of the play, by our points and theirs
    kept: Array  # the hand's number
    starters: Array

    @staticmethod
    def of(view: ClassicView) -> "Tosses":
        six, moves = view.hand + view.tossed, view.moves()
        starters = without(DECK, six)
        kept, cuts = np.array([without(view.hand, move.cards) for move in moves]), np.array(starters)
        cribs = crib_odds([view.tossed + move.cards for move in moves], starters, six, view.dealer)
        trials = TABLES["pegged"][int(view.dealer), numbers(kept)]
        pegged = trials / trials.sum((1, 2), keepdims=True)
        return Tosses(bulk_points(kept[:, None], cuts), cribs, pegged, numbers(kept), cuts)

    def means(self) -> Array:
        """For each toss: the hand, the crib, and our gain over the other side in the play."""
        pegs = np.arange(self.pegged.shape[1])
        play = (self.pegged * (pegs[:, None] - pegs)).sum((1, 2))
        return np.column_stack([self.hands.mean(1), self.cribs.mean(1) @ np.arange(SCORES), play])


def toss_prospects(view: ClassicView) -> tuple[Array, float]:
    """Each toss's prospect, and what a point adds to the best."""
    tosses = Tosses.of(view)
    theirs = _their_odds(view.hand + view.tossed, view.dealer)[rank_of(tosses.starters)]
    ours = np.eye(SCORES)[tosses.hands]
    if view.dealer:
        ours, theirs = _added(ours, tosses.cribs), np.broadcast_to(theirs, ours.shape)
    else:
        theirs = _added(theirs, tosses.cribs)
    jacks, after_play = rank_of(tosses.starters) == JACKS, np.zeros(tosses.pegged.shape)
    for heels, starters in ((0, ~jacks), (HEELS, jacks)):
        we_need, they_need = board.needs_of(view)
        needs = (we_need - heels, they_need) if view.dealer else (we_need, they_need - heels)
        shows = ours[:, starters].transpose(0, 2, 1) @ theirs[:, starters]
        after_play += _after_play(tosses, shows, int(starters.sum()), needs, view.dealer) / len(jacks)
    prospects = (after_play * tosses.pegged).sum((1, 2))
    return prospects, board.worth_of_point(after_play[prospects.argmax()])


def _their_odds(six: Cards, dealer: bool) -> Array:
    """The odds of their hand, by the starter's rank."""
    chances = by_starter(TABLES["keeps"][int(not dealer)], FOURS, six)
    nobs = COPIES[FOURS, JACKS] / 4 * (np.arange(RANKS) != JACKS)[:, None]
    return perhaps(tally(TABLES["rank_points"][FOURS].T, chances, nobs), 4, TABLES["flushes"][0])


def _added(first: Array, second: Array) -> Array:
    """The odds of the sum of two scores."""
    size = 2 * SCORES
    odds: Array = np.fft.irfft(np.fft.rfft(first, size) * np.fft.rfft(second, size), size)
    return odds


def _after_play(tosses: Tosses, shows: Array, starters: int, needs: tuple[int, int], dealer: bool) -> Array:
    """The prospects by toss and by the points that we and they peg, summed over some starters.

    `shows` is the like sum of the chances of our points in the show and theirs.
    """
    pegs = tosses.pegged.shape[1]
    windows = sliding_window_view(board.prospects(needs, dealer, pegs + 2 * SCORES), shows.shape[1:])
    flat = shows.reshape(len(shows), -1)
    table = np.stack([flat @ row.reshape(pegs, -1).T for row in windows[:pegs, :pegs]], 1)
    ours, theirs = max(needs[0], 0), max(needs[1], 0)
    first = TABLES["first"][int(dealer), tosses.kept]
    if min(needs) <= 0:
        race = np.array(float(needs[0] <= 0))
    else:
        race = first[:, min(ours, first.shape[1]) - 1, min(theirs, first.shape[1]) - 1, None, None] / 255
    table[:, ours:], table[:, :, theirs:] = starters * board.WON, starters * board.LOST
    table[:, ours:, theirs:] = starters * (race * board.WON + (1 - race) * board.LOST)
    return table
