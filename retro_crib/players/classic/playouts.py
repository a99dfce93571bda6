"""At the finish of a race, a toss is judged by playing the deal out, since the pegging then hangs on the hands.

Every toss meets the same deals, and those are spread evenly over all that may come. None is drawn by chance.
"""

import numpy as np

from retro_crib.players.classic import finish, pegging
from retro_crib.players.classic.board import Board, Race, prospects
from retro_crib.players.classic.counting import JACKS, SCORES
from retro_crib.players.classic.hands import FOURS, rank_of
from retro_crib.players.classic.odds import HEELS, mean_nobs
from retro_crib.players.classic.pegging import PEGS, Plays
from retro_crib.players.classic.tables import TABLES, Array
from retro_crib.players.classic.toss import Tosses

NEAR = 10  # while both sides need more, the tables choose as well
_GLANCE, _STUDY, _STUDIED = 10, 60, 4  # deals for each starter: with every toss, and then with the best few
_STEPS = np.sqrt([2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37])  # whose multiples fall evenly, each apart from the rest


def figures(tosses: Tosses, board: Board, race: Race) -> Array:
    """[toss, figure]"""
    found = _played(tosses, np.arange(len(tosses.kept)), board, race, _GLANCE)
    _, best, alike = np.unique(-prospects(found).round(9), return_index=True, return_inverse=True)
    best, studied = best[:_STUDIED], alike < _STUDIED
    closer = _played(tosses, best, board, race, _STUDY)
    found += (closer - found[best]).mean(0)
    found[studied] = closer[alike[studied]]
    return found


def _their_hands(tosses: Tosses, count: int) -> Array:
    """So many for each starter in turn, from the poorest to the best."""
    ranks = rank_of(tosses.starters)
    order = TABLES["rank_points"][FOURS].T.argsort(1, kind="stable")
    shares = np.take_along_axis(tosses.theirs, order, 1).cumsum(1)
    wanted = (np.arange(count) + np.arange(0.5, len(ranks))[:, None] * _STEPS[2] % 1) / count
    places = [shares[rank].searchsorted(row * shares[rank, -1]) for rank, row in zip(ranks, wanted, strict=True)]
    hands: Array = FOURS[order[ranks[:, None], places]].ravel()
    return hands


def _played(tosses: Tosses, which: Array, board: Board, race: Race, count: int) -> Array:
    starter = np.repeat(np.arange(len(tosses.starters)), count)
    dice = iter((np.arange(0.5, len(starter)) * _STEPS[:, None] % 1).clip(1e-6, 1 - 1e-6))
    theirs, rank = _their_hands(tosses, count), rank_of(tosses.starters)[starter]

    def drawn(odds: Array) -> Array:
        points: Array = (odds[which].cumsum(2)[:, starter] < next(dice)[:, None]).sum(2).ravel()
        return points

    we_show, crib = drawn(tosses.hands), drawn(tosses.cribs)
    nobs = next(dice) < mean_nobs(theirs, rank)
    they_show = TABLES["rank_points"][theirs, rank] + nobs + 4 * (next(dice) < TABLES["flushes"][0])
    ours = np.repeat(tosses.kept[which], len(starter))
    theirs, they_show, heels = (np.tile(row, len(which)) for row in (theirs, they_show, HEELS * (rank == JACKS)))
    if race.dealer:
        plays = Plays.of(theirs, ours, False)._replace(ours=heels.astype(np.int8))
    else:
        plays = Plays.of(ours, theirs, True)._replace(theirs=heels.astype(np.int8))
    for roll in dice:
        laid = pegging.lays(plays)
        chances = finish.habits(plays, laid, race, np.where(plays.our_turn, we_show, they_show))
        plays = pegging.advance(plays, laid.only(pegging.pick(chances, np.tile(roll, len(which)))), board.needs)
    we_show, they_show = (we_show + crib, they_show) if race.dealer else (we_show, they_show + crib)
    at_show = board.at_show(PEGS + 3 * SCORES)[:, plays.ours + we_show, plays.theirs + they_show]
    chances = board.settled(at_show, plays.ours, plays.theirs)
    found = board.figures(chances, plays.ours, plays.theirs, we_show - they_show)
    means: Array = found.reshape(len(found), len(which), -1).mean(2).T
    return means
