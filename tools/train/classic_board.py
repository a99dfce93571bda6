"""The tables of what each score is worth, worked back from the end of the game."""

from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from retro_crib.players.classic.counting import HEELS, JACK_RANK, bulk_points
from retro_crib.players.classic.hands import hand_numbers, rank_of
from retro_crib.players.classic.tables import TABLES, Array
from retro_crib.rules.settings import LONGEST
from tools.train.classic_deals import BATCH, deal, peg, rounds, sound_toss

DEAL_LIMIT = 96  # more than a side can make in a deal


class DealOdds(NamedTuple):
    """How deals go between sound players."""

    totals: Array  # [dealer's points, pone's points]
    reaching: Array  # [role, n, m]: the chance that it reaches n points in the deal, with the other on m at that moment


def running_scores(random: Generator) -> Array:
    """Return [moment, role, deal]: the points so far, from the start of a batch of deals to their cribs."""
    cards = deal(random)
    pone_kept, pone_tossed = sound_toss(cards.pone, dealer=False)
    dealer_kept, dealer_tossed = sound_toss(cards.dealer, dealer=True)
    zeros = np.zeros(BATCH, int)
    heels = HEELS * (rank_of(cards.starters) == JACK_RANK)
    crib = bulk_points(np.hstack([pone_tossed, dealer_tossed]), cards.starters, crib=True)
    scores = [np.array([zeros, zeros]), np.array([zeros, heels])]
    scores += list(scores[-1] + peg(random, hand_numbers(pone_kept), hand_numbers(dealer_kept)))
    scores.append(scores[-1] + [bulk_points(pone_kept, cards.starters), zeros])
    scores.append(scores[-1] + [zeros, bulk_points(dealer_kept, cards.starters) + crib])
    return np.array(scores)


def count_pairs(first: Array, second: Array) -> Array:
    """Return [first, second]: how often each pair of points occurs."""
    counts = np.bincount((first * DEAL_LIMIT + second).ravel(), minlength=DEAL_LIMIT**2)
    return counts.reshape(DEAL_LIMIT, DEAL_LIMIT)


def deal_odds(random: Generator, batches: float) -> DealOdds:
    totals = np.zeros((DEAL_LIMIT, DEAL_LIMIT))
    steps = np.zeros((2, DEAL_LIMIT, DEAL_LIMIT))
    for _ in rounds(batches, "deals"):
        scores = running_scores(random)
        pone_total, dealer_total = scores[-1]
        totals += count_pairs(dealer_total, pone_total)
        for role in (0, 1):
            # A score reaches each number from just above the old points to the new. The cumsum below fills that in.
            others = scores[1:, 1 - role]
            steps[role] += count_pairs(scores[:-1, role] + 1, others)
            steps[role] -= count_pairs(scores[1:, role] + 1, others)
    return DealOdds(totals / totals.sum(), steps.cumsum(1) / totals.sum())


def add_later_deals(values: Array, totals: Array) -> None:
    """To [dealer's need, pone's need], which is what this deal brings the dealer, add what the deals after it bring."""
    size = DEAL_LIMIT + LONGEST + 1
    for_next_pone = np.zeros((size, size))  # It is offset by DEAL_LIMIT, and holds 0 past the end of the game.
    for both_needs in range(2, 2 * LONGEST + 1):
        for dealer in range(max(1, both_needs - LONGEST), min(both_needs, LONGEST + 1)):
            pone = both_needs - dealer
            later = for_next_pone[dealer + 1 : dealer + 1 + DEAL_LIMIT, pone + 1 : pone + 1 + DEAL_LIMIT]
            values[dealer, pone] += np.einsum("ij,ij", later, totals[::-1, ::-1])
            for_next_pone[DEAL_LIMIT + pone, DEAL_LIMIT + dealer] = -values[dealer, pone]


def solve_board(odds: DealOdds) -> None:
    pone_reaching, dealer_reaching = np.pad(odds.reaching, ((0, 0), (0, LONGEST + 1 - DEAL_LIMIT), (0, 0)))

    def dealers_values(prizes: Array) -> Array:
        """The winner's prizes are [loser's points in the deal, loser's need before it]."""
        values: Array = dealer_reaching @ prizes - (pone_reaching @ prizes).T
        add_later_deals(values, odds.totals)
        return values

    winning_margins = (np.arange(LONGEST + 1) - np.arange(DEAL_LIMIT)[:, None]).clip(0)
    TABLES["wins"] = ((dealers_values(winning_margins > 0) + 1) / 2).astype(np.float32)
    TABLES["margin"] = dealers_values(winning_margins).astype(np.float32)
