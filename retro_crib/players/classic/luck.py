"""What the cards were worth, to an onlooker who sees both hands but not the starter before it is turned.

Both sides are taken to play as the tables suppose. So the mean over all deals is the tables' own figure.
"""

from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from retro_crib.players.classic import pegging
from retro_crib.players.classic.board import GAME, STAKES, Board
from retro_crib.players.classic.counting import JACKS, SCORES, bulk_points
from retro_crib.players.classic.hands import KEPT, TOSSED, number, rank_of
from retro_crib.players.classic.odds import HEELS
from retro_crib.players.classic.tables import TABLES, Array
from retro_crib.players.classic.toss import toss_worths
from retro_crib.rules.cards import DECK, Cards, without
from retro_crib.rules.classic import ClassicDeal


class _Ends(NamedTuple):
    """The ways in which a deal may go."""

    chance: Array
    dealer_pegs: Array
    pone_pegs: Array
    dealer_shows: Array  # with the crib
    pone_shows: Array


def luck(deal: ClassicDeal) -> list[float]:
    """What the cards dealt, and then the starter, added to seat 0's likely margin at the end of the game."""
    needs = deal.target - deal.start[deal.dealer], deal.target - deal.start[deal.pone]
    return [float(gain) for gain in _gains(deal, _final_margin, TABLES["margin"][needs].astype(float))]


def in_games(deal: ClassicDeal) -> tuple[float, float]:
    """What they added to seat 0's chance of winning, and to the games that it stands to win less those lost."""
    board = Board.of(next(iter(deal.history())).view(deal.dealer))
    usual = board.settled(np.array([race.chance(TABLES["wins"]) for race in board.races]), 0, 0)
    gained = np.sum(_gains(deal, _chances, usual), 0)
    return float(gained[GAME]), float(gained @ STAKES)


def _gains(deal: ClassicDeal, worth: Callable[[Board, _Ends], Array], usual: Array) -> list[Array]:
    """For seat 0, from what some ends are worth to the dealer, and the mean of that over all deals."""
    moments = list(deal.history())
    gains = [worth(*_ends(moments[0])) - usual]
    for before, after in pairwise(moments):
        if after.cut_shown and not before.cut_shown:
            gains.append(worth(*_ends(after)) - worth(*_ends(before)))
    return gains if deal.dealer == 0 else [-gain for gain in gains]


def _ends(deal: ClassicDeal) -> tuple[Board, _Ends]:
    """As the dealer sees them. The play must not have begun."""
    board = Board.of(deal.view(deal.dealer)).after(deal.due.points if deal.due else 0, 0)
    (dealers, own), (pones, given) = (_kept_and_tossed(deal, seat) for seat in (deal.dealer, deal.pone))
    starters = np.array([deal.pack.cut] if deal.cut_shown else without(DECK, dealers + own + pones + given))
    pone_shows = bulk_points(np.array(pones), starters)
    dealer_shows = bulk_points(np.array(dealers), starters) + bulk_points(np.array(own + given), starters, crib=True)
    plays = pegging.Plays.of(number(pones), number(dealers), our_turn=False)
    heels, parts = np.where((rank_of(starters) == JACKS) & (not deal.cut_shown), HEELS, 0), []
    for points in set(heels.tolist()):
        ends, chances = pegging.play_out(plays._replace(ours=plays.ours + points), board.needs)
        these = heels == points
        fields = chances / len(starters), ends.ours, ends.theirs, dealer_shows[these, None], pone_shows[these, None]
        parts.append([field.ravel() for field in np.broadcast_arrays(*fields)])
    chance, *points_made = (np.concatenate(field) for field in zip(*parts, strict=True))
    return board, _Ends(chance, *(field.astype(int) for field in points_made))


def _final_margin(board: Board, ends: _Ends) -> Array:
    dealer, pone = board.needs[0] - ends.dealer_pegs, board.needs[1] - ends.pone_pegs
    pone = pone - ends.pone_shows * (dealer > 0)
    dealer = dealer - ends.dealer_shows * (pone > 0)
    dealer, pone = dealer.clip(0), pone.clip(0)
    margin: Array = ends.chance @ np.where((dealer == 0) | (pone == 0), pone - dealer, -TABLES["margin"][pone, dealer])
    return margin


def _chances(board: Board, ends: _Ends) -> Array:
    table = board.at_show(pegging.PEGS + 2 * SCORES, TABLES["wins"])
    at_show = table[:, ends.dealer_pegs + ends.dealer_shows, ends.pone_pegs + ends.pone_shows]
    chances: Array = board.settled(at_show, ends.dealer_pegs, ends.pone_pegs) @ ends.chance
    return chances


def _kept_and_tossed(deal: ClassicDeal, seat: int) -> tuple[Cards, Cards]:
    """As they are, or as a sound player would have them."""
    six = np.sort(deal.pack.hands[seat])
    possible = np.isin(six[TOSSED], deal.tossed[seat]).sum(1) == len(deal.tossed[seat])
    best = np.where(possible, toss_worths(six, seat == deal.dealer), -np.inf).argmax()
    return tuple(DECK[card] for card in six[KEPT[best]]), tuple(DECK[card] for card in six[TOSSED[best]])
