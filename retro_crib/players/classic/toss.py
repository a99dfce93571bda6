"""What each toss is worth: in points, and as a chance in each race."""

from functools import cache
from typing import NamedTuple

import numpy as np

from retro_crib.players.classic import pegging
from retro_crib.players.classic.board import ESCAPE, MARGIN, RACES, REACH, Board, Outlook, prospects
from retro_crib.players.classic.counting import JACKS, SCORES, bulk_points, suited
from retro_crib.players.classic.hands import FOURS, KEPT, RANKS, TOSSED, numbers, rank_of
from retro_crib.players.classic.odds import HEELS, by_starter, crib_odds, mean_nobs, perhaps, tally, their_choices
from retro_crib.players.classic.tables import TABLES, Array
from retro_crib.rules.cards import DECK, without
from retro_crib.rules.views import ClassicView

_SHOWN, _TOTALS = 2 * SCORES, 80  # more than a side can make in the show, and with the table of pegging
_SECOND_OPINION, _RIVALS = 1 / 3, 8  # the tables' weight, and the best tosses on whose mean they are made to agree
_FLUSH = 4 + 9 / 46  # with the chance of a starter of the same suit


def toss_worths(sixes: Array, dealer: bool) -> Array:
    """The points that each of the 15 tosses is worth to the tables' sound player. The six lie along the last axis."""
    kept = sixes[..., KEPT]
    hand = TABLES["keep_worth"][int(dealer)].take(numbers(kept)) + _FLUSH * suited(kept)
    crib = TABLES["crib_worth"][int(dealer)].take(numbers(sixes[..., TOSSED]))
    worths: Array = hand + crib if dealer else hand - crib
    return worths


class Tosses(NamedTuple):
    """The first four arrays run first over the view's moves."""

    hands: Array  # the odds of the hand kept, by starter
    cribs: Array  # and of the crib
    pegged: Array  # the chance of each result of the play, by our points and theirs
    kept: Array  # the hand's number
    starters: Array
    theirs: Array  # how likely each four ranks are to be their hand, by the starter's rank
    dealer: bool

    @staticmethod
    def of(view: ClassicView, suits: bool = True) -> "Tosses":
        """Without `suits`, no flush is counted, and nobs is taken at its mean."""
        six, moves, (keeps, tosses) = view.hand + view.tossed, view.moves(), their_choices(view)
        starters = without(DECK, six)
        cards, cuts = np.array([without(view.hand, move.cards) for move in moves]), np.array(starters)
        kept = numbers(cards)
        if suits:
            hands = np.eye(SCORES)[bulk_points(cards[:, None], cuts)]
        else:
            hands = np.eye(SCORES)[TABLES["rank_points"][kept[:, None], rank_of(cuts)]]
            hands = perhaps(hands, 1, mean_nobs(kept[:, None], rank_of(cuts)))
        cribs = crib_odds([view.tossed + move.cards for move in moves], starters, six, tosses, suits)
        trials = TABLES["pegged"][int(view.dealer), kept]
        pegged = trials / trials.sum((1, 2), keepdims=True)
        return Tosses(hands, cribs, pegged, kept, cuts, by_starter(keeps, FOURS, six), view.dealer)

    def means(self) -> Array:
        """For each toss: the hand, the crib, and our gain over the other side in the play."""
        pegs = np.arange(self.pegged.shape[1])
        play = (self.pegged * (pegs[:, None] - pegs)).sum((1, 2))
        return np.column_stack([*(odds.mean(1) @ np.arange(SCORES) for odds in (self.hands, self.cribs)), play])

    def their_hand(self) -> Array:
        """Its odds, by starter."""
        nobs = mean_nobs(FOURS, np.arange(RANKS)[:, None])
        by_rank = perhaps(tally(TABLES["rank_points"][FOURS].T, self.theirs, nobs), 4, TABLES["flushes"][0])
        odds: Array = by_rank[rank_of(self.starters)]
        return odds

    def shows(self) -> tuple[Array, Array]:
        """[toss, our points in the show, theirs]: the chance of each with a jack for the starter, and with another."""
        our_crib, their_crib = (self.cribs, np.ones(1))[:: self.sign]
        ours, theirs = np.broadcast_arrays(_added(self.hands, our_crib), _added(self.their_hand(), their_crib))
        jacks = rank_of(self.starters) == JACKS
        heels, plain = (ours[:, these].transpose(0, 2, 1) @ theirs[:, these] / len(jacks) for these in (jacks, ~jacks))
        return heels, plain

    @property
    def sign(self) -> int:
        """What a point in the crib is to us."""
        return 1 if self.dealer else -1


def outlook(tosses: Tosses, board: Board, played: Array | None = None) -> Outlook:
    """From the tables, or from the figures of deals that were played out.

    Those favour the tosses that happen to suit the model, so the tables have a say in how the tosses differ.
    """
    heels, plain = tosses.shows()
    after_heels = board.after(HEELS, 0) if tosses.dealer else board.after(0, HEELS)
    figures = _figures(tosses, heels, after_heels) + _figures(tosses, plain, board)
    figures[:, MARGIN] = tosses.means() @ [1, tosses.sign, 1]
    if played is not None:
        played[:, MARGIN] = figures[:, MARGIN]
        rivals = prospects(played).argsort(kind="stable")[-_RIVALS:]
        figures = played + _SECOND_OPINION * (figures - played - (figures - played)[rivals].mean(0))
    shows = (heels + plain)[prospects(figures).argmax()]
    boards = board, board.after(REACH, 0), board.after(0, REACH)
    return Outlook.of(figures, *(each.settled((each.at_show(_SHOWN) * shows).sum((1, 2)), 0, 0) for each in boards))


def _added(first: Array, second: Array) -> Array:
    """The odds of the sum of two scores."""
    odds: Array = np.fft.irfft(np.fft.rfft(first, _SHOWN) * np.fft.rfft(second, _SHOWN), _SHOWN)
    return odds


def _figures(tosses: Tosses, shows: Array, board: Board) -> Array:
    """[toss, figure], times the chance of the starters that are in `shows`. The play is taken apart from the show."""
    pegged, share, size = tosses.pegged, shows[0].sum(), (_TOTALS, _TOTALS)
    spectrum, pegs = np.fft.rfft2(shows, size), pegged.shape[1]

    @cache
    def totals(ours: int, theirs: int) -> Array:
        """The odds of both sides' points in the deal, in which neither has pegged so many."""
        odds: Array = np.fft.irfft2(np.fft.rfft2(pegged[:, :ours, :theirs], size) * spectrum, size)
        return odds.reshape(len(odds), -1)

    we_peg, they_peg = np.indices((pegs, pegs))
    figures = share * np.einsum("tij,fij->tf", pegged, board.figures(np.zeros(RACES), we_peg, they_peg, 0))
    for index, race in enumerate(board.races):
        if min(race.ours, race.theirs) <= 0:
            figures[:, index] = share * (race.ours <= 0 if index >= ESCAPE else race.theirs > 0)
            continue
        both_out = pegged[:, race.ours :, race.theirs :].sum((1, 2)) * pegging.first_out(race, tosses.kept)
        pegging_out = pegged[:, race.ours :, : race.theirs].sum((1, 2)) + both_out
        at_show = totals(min(race.ours, pegs), min(race.theirs, pegs)) @ race.at_show(_TOTALS).ravel()
        figures[:, index] = share * pegging_out + at_show
    return np.asarray(figures)
