"""What the show will make of each way in which the play can end. The search takes its values from here.

An "ending" is one number for three things: the points that we have still to peg, theirs, and what their hand counts.
"""

from typing import NamedTuple

import numpy as np

from retro_crib.players.classic.board import RACES, Board
from retro_crib.players.classic.counting import FIRST_JACK, SCORES, hand_points
from retro_crib.players.classic.evaluation import POINT_UTILITY, make_figures
from retro_crib.players.classic.hands import hand_number, rank_of
from retro_crib.players.classic.inference import TheirHands, laid_by, not_theirs, their_toss_habits
from retro_crib.players.classic.odds import (
    NO_POINTS,
    crib_odds,
    mean_nobs,
    mean_points,
    nobs_chances,
    shifted_odds,
    with_bonus,
)
from retro_crib.players.classic.pegging import DEAL_LIMIT, PEG_LIMIT
from retro_crib.players.classic.tables import TABLES, Array
from retro_crib.players.ranks_only import has_suits
from retro_crib.rules.cards import DECK, Card, Cards, without
from retro_crib.rules.views import TOSSES, ClassicView

ENDING_SHAPE = (PEG_LIMIT, PEG_LIMIT, SCORES + 1)


class Endings(NamedTuple):
    """Ways in which the play ends. Each array has an entry for each way."""

    row: Array  # the position that it comes from
    ending: Array
    chance: Array

    def take(self, indices: Array) -> "Endings":
        return Endings(*(field.take(indices) for field in self))

    def odds(self) -> Array:
        """Return [our pegging, their pegging, their hand's points]."""
        return np.bincount(self.ending, self.chance, np.prod(ENDING_SHAPE)).reshape(ENDING_SHAPE)


class Show(NamedTuple):
    board: Board
    at_show: Array  # [race, our pegging, their pegging and hand]: our chance, if nobody pegs out
    utilities: Array  # [ending], raised by a constant so that all are positive
    their_points: Array  # [their hand]: what it counts for certain
    their_nobs: Array  # [their hand]: its chance of one more
    our_points: int  # what our hand counts for certain
    our_extras: Array  # the odds of what we count beyond that
    their_extras: Array  # the odds of their flush and their crib

    @staticmethod
    def of(view: ClassicView, theirs: TheirHands) -> "Show":
        assert view.cut
        board = Board.of(view)
        their_laid = laid_by(view, me=False)
        gone = without(not_theirs(view), (view.cut,)) + their_laid
        crib = _crib_odds(view, view.cut, gone)
        our_cards = view.hand + laid_by(view, me=True)
        starter_rank = rank_of(view.cut)
        their_points = TABLES["rank_points"][theirs.kept, starter_rank].astype(np.int32)
        our_extras = crib if view.dealer else NO_POINTS
        if has_suits(view):
            our_points = hand_points(our_cards, view.cut)
            their_points += FIRST_JACK + view.cut.suit in their_laid
            their_nobs = nobs_chances(theirs.left, view.cut, gone)
            their_flush = _their_flush_odds(their_laid, view.cut)
        else:
            our_points = TABLES["rank_points"].item(hand_number(our_cards), starter_rank)
            our_nobs = float(mean_nobs(np.array(hand_number(our_cards)), np.array(starter_rank)))
            our_extras = np.convolve(our_extras, [1 - our_nobs, our_nobs])
            their_nobs = mean_nobs(theirs.kept, np.array(starter_rank))
            their_flush = NO_POINTS
        their_extras = their_flush if view.dealer else np.convolve(their_flush, crib)

        # These two are [points that the ending gives, points in all]: the odds once the uncertain extras are added.
        our_totals = shifted_odds(our_extras, DEAL_LIMIT)[our_points : our_points + PEG_LIMIT]
        their_totals = shifted_odds(their_extras, DEAL_LIMIT)[: PEG_LIMIT + SCORES]

        at_show = our_totals @ board.at_show(DEAL_LIMIT) @ their_totals.T
        return Show(
            board=board,
            at_show=at_show,
            utilities=_utilities(board, at_show),
            their_points=their_points,
            their_nobs=their_nobs,
            our_points=our_points,
            our_extras=our_extras,
            their_extras=their_extras,
        )

    def means(self, their_chances: Array) -> tuple[float, float]:
        """Return what we and they should count, given the chance of each of their hands."""
        their_hand = float(their_chances @ (self.their_points + self.their_nobs))
        return self.our_points + mean_points(self.our_extras), their_hand + mean_points(self.their_extras)

    def endings(self, their_hand: Array, we_peg: Array, they_peg: Array, chances: Array) -> Endings:
        """Return the endings of some finished plays. A hand that may hold nobs gives two."""
        ending = (we_peg.astype(np.int32) * PEG_LIMIT + they_peg) * ENDING_SHAPE[2] + self.their_points.take(their_hand)
        nobs = self.their_nobs.take(their_hand)
        nobs_rows = np.flatnonzero(nobs)
        return Endings(
            row=np.concatenate([np.arange(len(their_hand)), nobs_rows]),
            ending=np.concatenate([ending, ending.take(nobs_rows) + 1]),
            chance=np.concatenate([chances * (1 - nobs), chances.take(nobs_rows) * nobs.take(nobs_rows)]),
        )

    def figures(self, endings: Endings) -> Array:
        """Return [figure]: the means over these endings."""
        odds = np.bincount(endings.ending, endings.chance)
        possible = np.flatnonzero(odds > 0)
        we_peg, they_peg, they_show = np.unravel_index(possible, ENDING_SHAPE)
        chances = self.board.after_pegging(self.at_show[:, we_peg, they_peg + they_show], we_peg, they_peg)
        means: Array = make_figures(self.board, chances, we_peg, they_peg, -they_show) @ odds[possible]
        return means


def _utilities(board: Board, at_show: Array) -> Array:
    """Return [ending]. The races that the pegging has left open are added up first, which spares most of the work."""
    we_peg, they_peg = np.indices(ENDING_SHAPE[:2], sparse=True)
    if_all_lost = board.after_pegging(np.zeros(RACES), we_peg, they_peg)  # [race, our pegging, their pegging]
    is_open = board.after_pegging(np.ones(RACES), we_peg, they_peg) - if_all_lost
    by_pegging = np.tensordot(board.weights, if_all_lost, 1) + POINT_UTILITY * (we_peg - they_peg) + 1
    by_their_total = (board.weights[:, None, None] * is_open).transpose(1, 2, 0) @ at_show.transpose(1, 0, 2)
    they_show = np.arange(ENDING_SHAPE[2])
    by_show = by_their_total[:, they_peg.T, they_peg.T + they_show]
    utilities: Array = by_show + by_pegging[..., None] - POINT_UTILITY * they_show
    return utilities.ravel()


def _crib_odds(view: ClassicView, starter: Card, gone: Cards) -> Array:
    # A request to the engine may leave out our toss. Cards that are far apart in rank then stand in for it.
    stand_ins = without(DECK, (*gone, starter))[::17]
    tossed = (view.tossed + stand_ins)[:TOSSES]
    odds: Array = crib_odds([tossed], (starter,), gone, their_toss_habits(view).tosses, has_suits(view))[0, 0]
    return odds


def _their_flush_odds(their_laid: Cards, starter: Card) -> Array:
    no_flush: Array = np.eye(SCORES)[0]
    suits = {card.suit for card in their_laid}
    if len(suits) > 1:
        return no_flush
    return with_bonus(no_flush, 5 if starter.suit in suits else 4, TABLES["flushes"][len(their_laid)])
