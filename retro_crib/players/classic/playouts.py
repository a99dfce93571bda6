"""At the finish of a race a toss is judged by playing the deal out, since the pegging then depends on the hands.

Every toss meets the same deals, which are spread evenly over all that may come. None is drawn at random.
"""

from typing import NamedTuple

import numpy as np

from retro_crib.players.classic import finish_play, pegging, pegging_model
from retro_crib.players.classic.board import Board, Race
from retro_crib.players.classic.counting import HEELS, JACK_RANK
from retro_crib.players.classic.evaluation import make_figures, utility
from retro_crib.players.classic.hands import FOURS, rank_of
from retro_crib.players.classic.odds import mean_nobs
from retro_crib.players.classic.pegging import CARDS_IN_PLAY, DEAL_LIMIT, Positions
from retro_crib.players.classic.tables import TABLES, Array
from retro_crib.players.classic.toss import Tosses

GREATEST_NEED = 10  # While both sides need more than this, the tables choose as well as play-outs do.
_FIRST_PASS = 10  # deals for each starter, with every toss
_SECOND_PASS = 60  # deals for each starter, with the best few tosses
_BEST_FEW = 4
# The fractional parts of the multiples of these fall evenly between 0 and 1, and independently of one another.
_STEPS = np.sqrt([2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37])


class Deals(NamedTuple):
    """Each array has an entry for each deal."""

    our_hand: Array
    their_hand: Array
    starter_rank: Array
    we_show: Array  # what the hand will count
    they_show: Array

    def take(self, indices: Array) -> "Deals":
        return Deals(*(field.take(indices) for field in self))

    def for_other_side(self) -> "Deals":
        return Deals(self.their_hand, self.our_hand, self.starter_rank, self.they_show, self.we_show)

    def start(self, *, dealer: bool) -> Positions:
        """Return the positions before the lead, with his heels pegged."""
        heels = (HEELS * (self.starter_rank == JACK_RANK)).astype(np.int8)
        if dealer:
            return Positions.of(self.their_hand, self.our_hand, our_turn=False)._replace(we_pegged=heels)
        return Positions.of(self.our_hand, self.their_hand, our_turn=True)._replace(they_pegged=heels)

    def show_points(self, positions: Positions) -> Array:
        """Return what each mover's hand will count."""
        return np.where(positions.our_turn, self.we_show, self.they_show)


def figures(tosses: Tosses, board: Board, race: Race) -> Array:
    """Return [toss, figure]."""
    rough = _play_out(tosses, np.arange(len(tosses.kept)), board, race, _FIRST_PASS)
    # Tosses that come out alike share a place in the ranking, and one of them stands for the rest.
    _, ranking, places = np.unique(-utility(rough).round(9), return_index=True, return_inverse=True)
    best_few = ranking[:_BEST_FEW]
    fine = _play_out(tosses, best_few, board, race, _SECOND_PASS)
    combined: Array = rough + (fine - rough[best_few]).mean(0)
    is_among_best = places < _BEST_FEW
    combined[is_among_best] = fine[places[is_among_best]]
    return combined


def _sample_their_hands(tosses: Tosses, count: int) -> Array:
    """Return `count` hands for each starter in turn, spread evenly from their poorest to their best."""
    ranks = rank_of(tosses.starters)
    poorest_first = TABLES["rank_points"][FOURS].T.argsort(1, kind="stable")  # [starter's rank, place]
    cumulative = np.take_along_axis(tosses.their_hands, poorest_first, 1).cumsum(1)
    offsets = np.arange(0.5, len(ranks))[:, None] * _STEPS[2] % 1  # so that each starter meets other hands
    quantiles = (np.arange(count) + offsets) / count  # [starter, sample]
    places = [
        cumulative[rank].searchsorted(wanted * cumulative[rank, -1])
        for rank, wanted in zip(ranks, quantiles, strict=True)
    ]
    hands: Array = FOURS[poorest_first[ranks[:, None], places]].ravel()
    return hands


def even_rolls(count: int) -> Array:
    """Return [roll, deal]: twelve numbers between 0 and 1 for each deal, which stand in for random ones."""
    rolls: Array = (np.arange(0.5, count) * _STEPS[:, None] % 1).clip(1e-6, 1 - 1e-6)
    return rolls


def deals_after(tosses: Tosses, chosen: Array, count: int) -> tuple[Deals, Array]:
    """Return `count` deals for each starter, for each chosen toss in turn, and what the crib of each counts."""
    starter = np.repeat(np.arange(len(tosses.starters)), count)  # [deal]
    starter_rank = rank_of(tosses.starters)[starter]
    hand_roll, crib_roll, nobs_roll, flush_roll, *_ = even_rolls(len(starter))

    def draw_points(odds: Array, roll: Array) -> Array:
        points: Array = (odds[chosen].cumsum(2)[:, starter] < roll[:, None]).sum(2).ravel()
        return points

    def for_each_toss(by_deal: Array) -> Array:
        return np.tile(by_deal, len(chosen))

    sampled = _sample_their_hands(tosses, count)
    nobs = nobs_roll < mean_nobs(sampled, starter_rank)
    flush = flush_roll < TABLES["flushes"][0]
    deals = Deals(
        our_hand=np.repeat(tosses.kept[chosen], len(starter)),
        their_hand=for_each_toss(sampled),
        starter_rank=for_each_toss(starter_rank),
        we_show=draw_points(tosses.hand_odds, hand_roll),
        they_show=for_each_toss(TABLES["rank_points"][sampled, starter_rank] + nobs + 4 * flush),
    )
    return deals, draw_points(tosses.crib_odds, crib_roll)


def by_model(positions: Positions, deals: Deals, race: Race, needs: tuple[int, int], card_rolls: Array) -> Positions:
    """Return the ends of the play, when the model lays a card for each of the rolls [card, deal]."""
    for rolls in card_rolls:
        cards = pegging.candidates(positions)
        chances = finish_play.card_chances(positions, cards, race, deals.show_points(positions))
        positions = pegging.advance(positions, cards.take(pegging_model.pick(chances, rolls)), needs)
    return positions


def _play_out(tosses: Tosses, chosen: Array, board: Board, race: Race, count: int) -> Array:
    """Return [chosen toss, figure]: the means over `count` deals for each starter."""
    deals, crib = deals_after(tosses, chosen, count)
    card_rolls = np.tile(even_rolls(count * len(tosses.starters))[-CARDS_IN_PLAY:], len(chosen))
    positions = by_model(deals.start(dealer=race.dealer), deals, race, board.needs, card_rolls)
    we_show = deals.we_show
    they_show = deals.they_show
    if race.dealer:
        we_show = we_show + crib
    else:
        they_show = they_show + crib
    we_peg = positions.we_pegged
    they_peg = positions.they_pegged
    at_show = board.at_show(DEAL_LIMIT)[:, we_peg + we_show, they_peg + they_show]
    by_row = make_figures(board, board.after_pegging(at_show, we_peg, they_peg), we_peg, they_peg, we_show - they_show)
    means: Array = by_row.reshape(len(by_row), len(chosen), -1).mean(2).T
    return means
