"""The chances that Expert states at the finish of a race.

Its search finds what does best against a model of the other side, and its tosses are played out by that model. Either
is a good way to choose, but a poor forecast: a side that searches too is caught less often, and sets traps of its own.
So one move is rehearsed, with the other side keeping what Expert would and both sides searching. The chances of all the
moves are then shifted to agree with that.
"""

import numpy as np

from retro_crib.players.classic import playouts, rehearsal
from retro_crib.players.classic.board import DOUBLE_ESCAPE, DOUBLE_LURCH, ESCAPE, GAME, LURCH, Board, Race
from retro_crib.players.classic.experts_keeps import experts_keeps
from retro_crib.players.classic.finish_toss import toss_habits
from retro_crib.players.classic.hands import CARDS_KEPT, FOURS, hand_number, rank_of
from retro_crib.players.classic.inference import laid_by, race_at_toss, race_now, their_hands
from retro_crib.players.classic.odds import NO_POINTS, weights_by_starter
from retro_crib.players.classic.playouts import Deals
from retro_crib.players.classic.rehearsal import Finish
from retro_crib.players.classic.show import Show
from retro_crib.players.classic.tables import Array
from retro_crib.players.classic.toss import Tosses
from retro_crib.rules.moves import Move
from retro_crib.rules.views import ClassicView

_REHEARSED_DEALS = 1_840  # That is 40 for each of the 46 starters.
_SURE = 0.03  # A chance within this of 0 or 1 has too little room for error to be worth a rehearsal.
_HARDEST_FIRST = (DOUBLE_LURCH, LURCH, GAME, ESCAPE, DOUBLE_ESCAPE)


def stated(view: ClassicView, found: Array, best_first: Array) -> tuple[Array, Array]:
    """Return the chances [move, race] that were `found`, with those of the race at its finish put right.

    Return also whether each is known only roughly. The moves keep their order, and a certainty stays certain.
    """
    is_rough = np.zeros(found.shape, bool)
    race = race_at_toss(view)
    now = race_now(view)
    if race is None or now is None or min(now.needs) > playouts.GREATEST_NEED or not _has_choices_left(view):
        return found, is_rough
    index = Board.of(view).races.index(now)
    chances = found[:, index]
    in_doubt = best_first[_is_in_doubt(chances[best_first])]
    if not in_doubt.size:
        return found, is_rough
    forecast = np.clip(rehearsed(view, view.moves()[in_doubt[0]], race), _SURE / 2, 1 - _SURE / 2)
    factor = _odds_on(forecast) / _odds_on(chances[in_doubt[0]])
    corrected = found.copy()
    corrected[:, index] = factor * chances / (factor * chances + (1 - chances))
    # A lurch is never likelier than the win, nor the win than the escape from a lurch.
    place = _HARDEST_FIRST.index(index)
    for harder in _HARDEST_FIRST[:place]:
        corrected[:, harder] = np.minimum(found[:, harder], corrected[:, index])
    for easier in _HARDEST_FIRST[place + 1 :]:
        corrected[:, easier] = np.maximum(found[:, easier], corrected[:, index])
    is_rough[:, index] = _is_in_doubt(corrected[:, index])
    return corrected, is_rough


def _has_choices_left(view: ClassicView) -> bool:
    """Return whether the other side may still choose a card. If not, the search has nothing to be wrong about."""
    return len(laid_by(view, me=False)) < CARDS_KEPT - 1


def _is_in_doubt(chances: Array) -> Array:
    in_doubt: Array = (chances > _SURE) & (chances < 1 - _SURE)
    return in_doubt


def _odds_on(chance: float) -> float:
    return chance / (1 - chance)


def rehearsed(view: ClassicView, move: Move, race: Race) -> float:
    """Return our chance in the race after a move, over deals that are spread evenly over all that may come."""
    finish, deals = _in_play(view, race) if view.cut else _at_toss(view, move, race)
    cards_laid = [card for pile in view.piles for _, card in pile] + list(move.cards if view.cut else ())
    return float(rehearsal.by_search(finish, deals, [rank_of(card) for card in cards_laid]).mean())


def _at_toss(view: ClassicView, move: Move, race: Race) -> tuple[Finish, Deals]:
    keeps = experts_keeps(race.for_other_side())
    tosses = Tosses.of(view)._replace(their_hands=weights_by_starter(keeps, FOURS, view.hand + view.tossed))
    toss = view.moves().index(move)
    crib = tosses.crib_odds[toss].mean(0)
    deals, _ = playouts.deals_after(tosses, np.array([toss]), _REHEARSED_DEALS // len(tosses.starters))
    extras = (crib, NO_POINTS) if view.dealer else (NO_POINTS, crib)
    return Finish.of(race, *extras), deals


def _in_play(view: ClassicView, race: Race) -> tuple[Finish, Deals]:
    assert view.cut
    theirs = their_hands(view)
    show = Show.of(view, theirs)
    # The search began from the model's keeps. Expert's take their place, and what the play has shown still counts.
    their_race = race.for_other_side()
    weights = theirs.chances * experts_keeps(their_race)[theirs.kept] / toss_habits(their_race).keeps[theirs.kept]
    quantiles = np.arange(0.5, _REHEARSED_DEALS) / _REHEARSED_DEALS
    drawn = (weights / weights.sum()).cumsum().searchsorted(quantiles)
    nobs = playouts.even_rolls(_REHEARSED_DEALS)[0] < show.their_nobs[drawn]
    they_show = show.their_points[drawn] + nobs
    our_hand = hand_number(view.hand + laid_by(view, me=True))
    deals = Deals(*np.broadcast_arrays(our_hand, theirs.kept[drawn], rank_of(view.cut), show.our_points, they_show))
    return Finish.of(race, show.our_extras, show.their_extras), deals
