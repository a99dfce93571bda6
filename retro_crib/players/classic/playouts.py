"""At the finish of a race a toss is judged by playing the deal out, since the pegging then depends on the hands.

Every toss meets the same deals, which are spread evenly over all that may come. None is drawn at random.
"""

import numpy as np

from retro_crib.players.classic import finish_play, pegging, pegging_model
from retro_crib.players.classic.board import Board, Race
from retro_crib.players.classic.counting import HEELS, JACK_RANK, SCORES
from retro_crib.players.classic.evaluation import make_figures, utility
from retro_crib.players.classic.hands import FOURS, rank_of
from retro_crib.players.classic.odds import mean_nobs
from retro_crib.players.classic.pegging import PEG_LIMIT, Positions
from retro_crib.players.classic.tables import TABLES, Array
from retro_crib.players.classic.toss import Tosses

GREATEST_NEED = 10  # While both sides need more than this, the tables choose as well as play-outs do.
_FIRST_PASS = 10  # deals for each starter, with every toss
_SECOND_PASS = 60  # deals for each starter, with the best few tosses
_BEST_FEW = 4
# The fractional parts of the multiples of these fall evenly between 0 and 1, and independently of one another.
_STEPS = np.sqrt([2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37])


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
    offsets = np.arange(0.5, len(ranks))[:, None] * _STEPS[2] % 1
    quantiles = (np.arange(count) + offsets) / count  # [starter, sample]
    places = [
        cumulative[rank].searchsorted(wanted * cumulative[rank, -1])
        for rank, wanted in zip(ranks, quantiles, strict=True)
    ]
    hands: Array = FOURS[poorest_first[ranks[:, None], places]].ravel()
    return hands


def _play_out(tosses: Tosses, chosen: Array, board: Board, race: Race, count: int) -> Array:
    """Return [chosen toss, figure]: the means over `count` deals for each starter."""
    starter = np.repeat(np.arange(len(tosses.starters)), count)  # [deal]
    starter_rank = rank_of(tosses.starters)[starter]
    rolls = (np.arange(0.5, len(starter)) * _STEPS[:, None] % 1).clip(1e-6, 1 - 1e-6)  # [roll, deal]
    hand_roll, crib_roll, nobs_roll, flush_roll, *card_rolls = rolls

    def draw_points(odds: Array, roll: Array) -> Array:
        points: Array = (odds[chosen].cumsum(2)[:, starter] < roll[:, None]).sum(2).ravel()
        return points

    def for_each_toss(by_deal: Array) -> Array:
        return np.tile(by_deal, len(chosen))

    sampled = _sample_their_hands(tosses, count)
    nobs = nobs_roll < mean_nobs(sampled, starter_rank)
    flush = flush_roll < TABLES["flushes"][0]

    # From here on, each array has a row for each chosen toss with each deal.
    our_hand = np.repeat(tosses.kept[chosen], len(starter))
    their_hand = for_each_toss(sampled)
    we_show = draw_points(tosses.hand_odds, hand_roll)
    they_show = for_each_toss(TABLES["rank_points"][sampled, starter_rank] + nobs + 4 * flush)
    crib = draw_points(tosses.crib_odds, crib_roll)
    heels = for_each_toss(HEELS * (starter_rank == JACK_RANK)).astype(np.int8)
    if race.dealer:
        positions = Positions.of(their_hand, our_hand, our_turn=False)._replace(we_pegged=heels)
    else:
        positions = Positions.of(our_hand, their_hand, our_turn=True)._replace(they_pegged=heels)

    for roll in card_rolls:
        cards = pegging.candidates(positions)
        chances = finish_play.card_chances(positions, cards, race, np.where(positions.our_turn, we_show, they_show))
        picked = pegging_model.pick(chances, for_each_toss(roll))
        positions = pegging.advance(positions, cards.take(picked), board.needs)

    if race.dealer:
        we_show = we_show + crib
    else:
        they_show = they_show + crib
    we_peg = positions.we_pegged
    they_peg = positions.they_pegged
    at_show = board.at_show(PEG_LIMIT + 3 * SCORES)[:, we_peg + we_show, they_peg + they_show]
    by_row = make_figures(board, board.after_pegging(at_show, we_peg, they_peg), we_peg, they_peg, we_show - they_show)
    means: Array = by_row.reshape(len(by_row), len(chosen), -1).mean(2).T
    return means
