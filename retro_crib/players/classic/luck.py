"""What the cards were worth, to an onlooker who sees both hands but not the starter before it is turned.

Both sides are taken to play as the tables suppose, so the mean over all deals is the tables' own figure.
"""

from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from retro_crib.players.classic import pegging_model
from retro_crib.players.classic.board import GAME, Board
from retro_crib.players.classic.counting import HEELS, JACK_RANK, SCORES, bulk_points
from retro_crib.players.classic.hands import KEPT, TOSSED, hand_number, rank_of
from retro_crib.players.classic.pegging import PEG_LIMIT, Positions
from retro_crib.players.classic.tables import TABLES, Array
from retro_crib.players.classic.toss import toss_worths
from retro_crib.rules.cards import DECK, Cards, without
from retro_crib.rules.classic import ClassicDeal


class _Outcomes(NamedTuple):
    """The ways in which a deal may go. Each array has an entry for each way."""

    chance: Array
    dealer_pegs: Array
    pone_pegs: Array
    dealer_shows: Array  # with the crib
    pone_shows: Array


def luck(deal: ClassicDeal) -> list[float]:
    """Return what the cards dealt, and then the starter, added to seat 0's likely margin at the end of the game."""
    dealer_need = deal.target - deal.start[deal.dealer]
    pone_need = deal.target - deal.start[deal.pone]
    before_deal = TABLES["margin"][dealer_need, pone_need].astype(float)
    return [float(gain) for gain in _gains(deal, _final_margin, before_deal)]


def in_games(deal: ClassicDeal) -> tuple[float, float]:
    """Return what they added to seat 0's chance of winning, and to the games that it stands to win less those lost."""
    first_moment = next(deal.history())
    board = Board.of(first_moment.view(deal.dealer))
    before_deal = board.after_pegging(np.array([race.chance(TABLES["wins"]) for race in board.races]), 0, 0)
    gained = np.sum(_gains(deal, _race_chances, before_deal), 0)  # [race]
    return float(gained[GAME]), float(gained @ board.weights)


def _gains(deal: ClassicDeal, measure: Callable[[Board, _Outcomes], Array], before_deal: Array) -> list[Array]:
    """Return what each turn of chance gained seat 0, given a measure of how the dealer stands and its usual value."""

    def measured(moment: ClassicDeal) -> Array:
        heels_due = moment.due.points if moment.due else 0
        board = Board.of(moment.view(moment.dealer)).after(heels_due, 0)
        return measure(board, _outcomes(moment, board))

    moments = list(deal.history())
    gains = [measured(moments[0]) - before_deal]
    for before, after in pairwise(moments):
        if after.cut_shown and not before.cut_shown:
            gains.append(measured(after) - measured(before))
    return gains if deal.dealer == 0 else [-gain for gain in gains]


def _outcomes(deal: ClassicDeal, board: Board) -> _Outcomes:
    """The play must not have begun, and the board must be the dealer's."""
    dealer_kept, dealer_tossed = _kept_and_tossed(deal, deal.dealer)
    pone_kept, pone_tossed = _kept_and_tossed(deal, deal.pone)
    crib = dealer_tossed + pone_tossed
    starters = np.array([deal.pack.cut] if deal.cut_shown else without(DECK, dealer_kept + pone_kept + crib))

    def count(cards: Cards, *, crib: bool = False) -> Array:
        if deal.pack.suited:
            return bulk_points(np.array(cards), starters, crib=crib)
        by_ranks: Array = TABLES["rank_points"][hand_number(cards), rank_of(starters)]
        return by_ranks

    pone_shows = count(pone_kept)
    dealer_shows = count(dealer_kept) + count(crib, crib=True)
    heels_to_come = np.where((rank_of(starters) == JACK_RANK) & (not deal.cut_shown), HEELS, 0)  # [starter]

    start = Positions.of(hand_number(pone_kept), hand_number(dealer_kept), our_turn=False)
    parts = []
    for heels in set(heels_to_come.tolist()):
        ends, chances = pegging_model.play_out(start._replace(we_pegged=start.we_pegged + heels), board.needs)
        these = heels_to_come == heels
        by_starter_and_play = np.broadcast_arrays(
            chances / len(starters),
            ends.we_pegged,
            ends.they_pegged,
            dealer_shows[these, None],
            pone_shows[these, None],
        )
        parts.append([field.ravel() for field in by_starter_and_play])
    chance, *points = (np.concatenate(field) for field in zip(*parts, strict=True))
    return _Outcomes(chance, *(field.astype(int) for field in points))


def _final_margin(board: Board, outcomes: _Outcomes) -> Array:
    """Return the dealer's mean margin at the end of the game."""
    dealer_need = board.needs[0] - outcomes.dealer_pegs
    pone_need = board.needs[1] - outcomes.pone_pegs
    pone_need = (pone_need - outcomes.pone_shows * (dealer_need > 0)).clip(0)
    dealer_need = (dealer_need - outcomes.dealer_shows * (pone_need > 0)).clip(0)
    game_ends = (dealer_need == 0) | (pone_need == 0)
    margins = np.where(game_ends, pone_need - dealer_need, -TABLES["margin"][pone_need, dealer_need])
    mean: Array = outcomes.chance @ margins
    return mean


def _race_chances(board: Board, outcomes: _Outcomes) -> Array:
    """Return [race]: the dealer's chance."""
    table = board.at_show(PEG_LIMIT + 2 * SCORES, TABLES["wins"])
    at_show = table[:, outcomes.dealer_pegs + outcomes.dealer_shows, outcomes.pone_pegs + outcomes.pone_shows]
    chances: Array = board.after_pegging(at_show, outcomes.dealer_pegs, outcomes.pone_pegs) @ outcomes.chance
    return chances


def _kept_and_tossed(deal: ClassicDeal, seat: int) -> tuple[Cards, Cards]:
    """Return a seat's hand and its toss. Whatever it has yet to toss is chosen as a sound player would."""
    six = np.sort(deal.pack.hands[seat])
    is_possible = np.isin(six[TOSSED], deal.tossed[seat]).sum(1) == len(deal.tossed[seat])  # [toss]
    best = np.where(is_possible, toss_worths(six, seat == deal.dealer), -np.inf).argmax()
    return tuple(DECK[card] for card in six[KEPT[best]]), tuple(DECK[card] for card in six[TOSSED[best]])
