"""What a seat can work out from the play so far, and above all which cards the other side is likely to hold."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from retro_crib.players.classic import finish_play, finish_toss, pegging
from retro_crib.players.classic.board import Board, Race
from retro_crib.players.classic.counting import HEELS
from retro_crib.players.classic.hands import COPIES, FOURS, WITHOUT_RANK, hand_number, rank_of, share_still_possible
from retro_crib.players.classic.pegging import Positions
from retro_crib.players.classic.tables import TABLES, Array
from retro_crib.rules.cards import JACK, Cards
from retro_crib.rules.counting import LIMIT, count_play, pips, total
from retro_crib.rules.views import ClassicView

# The weight that is left to a hand when they lay a card that the model would not have laid from it.
_SURPRISE = 0.03
SURPRISE_AT_FINISH = 0.1
# The weight that is left to a hand that could have played when they said go. It keeps any history explicable.
_FALSE_GO = 1e-9


class TheirHands(NamedTuple):
    """Each array has an entry for each hand that the other side may have kept."""

    kept: Array
    left: Array  # what it has not yet laid
    chances: Array


def laid_by(view: ClassicView, *, me: bool) -> Cards:
    return tuple(card for pile in view.piles for mine, card in pile if mine == me)


def not_theirs(view: ClassicView) -> Cards:
    """Return the cards that the other side cannot have been dealt."""
    cut = (view.cut,) if view.cut else ()
    return view.hand + view.tossed + laid_by(view, me=True) + cut


def pegged_so_far(view: ClassicView) -> list[tuple[int, int]]:
    """Return our points and theirs in this deal: before each card that has been laid, and lastly as they stand."""
    pegged = {True: 0, False: 0}  # by whether the points are ours
    if view.cut and view.cut.rank == JACK:
        pegged[view.dealer] = HEELS
    history = []
    for index, pile in enumerate(view.piles):
        cards: Cards = ()
        for mine, card in pile:
            history.append((pegged[True], pegged[False]))
            cards = (*cards, card)
            pegged[mine] += total(count_play(cards))
        ended_by_go = index < len(view.piles) - 1 and pips(cards) < LIMIT
        if ended_by_go:
            mine_last, _ = pile[-1]
            pegged[mine_last] += 1
    history.append((pegged[True], pegged[False]))
    return history


@lru_cache(maxsize=8)  # one search asks several times
def race_at_toss(view: ClassicView) -> Race | None:
    """Return the race that was at its finish when this deal began, as it stood then."""
    our_points, their_points = pegged_so_far(view)[-1]
    return Board.of(view).after(-our_points, -their_points).race_at_finish()


def race_now(view: ClassicView) -> Race | None:
    """Return the same race as `race_at_toss`, as it stands after the pegging so far."""
    race = race_at_toss(view)
    return race.after(*pegged_so_far(view)[-1]) if race else None


def their_toss_habits(view: ClassicView) -> finish_toss.TossHabits:
    """Return how the other side tosses at this score."""
    race = race_at_toss(view)
    if race:
        return finish_toss.toss_habits(race.for_other_side())
    role = int(not view.dealer)
    return finish_toss.TossHabits(TABLES["keeps"][role], TABLES["tosses"][role])


def _hands_before_play(view: ClassicView) -> tuple[Array, Array]:
    """Return the hands that hold every card that they have laid, and how likely they were to keep each."""
    laid = hand_number(laid_by(view, me=False))
    hands = FOURS[(COPIES[FOURS] >= COPIES[laid]).all(1)]
    weights = their_toss_habits(view).keeps[hands] * share_still_possible(hands, not_theirs(view))
    return hands[weights > 0], weights[weights > 0]


def their_hands(view: ClassicView) -> TheirHands:
    """Weigh each hand by how likely the model would be, holding it, to lay each card and say each go as they did."""
    assert view.cut
    kept, weights = _hands_before_play(view)
    left = kept
    our_hand = hand_number(view.hand + laid_by(view, me=True))
    show_points = TABLES["rank_points"][kept, rank_of(view.cut)]
    race = race_at_toss(view)
    surprise = SURPRISE_AT_FINISH if race else _SURPRISE
    pegged = iter(pegged_so_far(view))
    for index, pile in enumerate(view.piles):
        cards: Cards = ()
        we_laid_last = False
        for mine, card in pile:
            pegged_before = next(pegged)
            if mine:
                if we_laid_last:
                    weights = weights * _chance_of_go(left, cards)
                our_hand = WITHOUT_RANK[our_hand, rank_of(card)]
            else:
                we_said_go = bool(cards) and not we_laid_last
                pile_before = pegging.pile_of(cards)
                positions = Positions.of(left, our_hand, our_turn=False, pile=pile_before, other_said_go=we_said_go)
                choices = pegging.candidates(positions)
                race_then = race.after(*pegged_before) if race else None
                chances = finish_play.card_chances(positions, choices, race_then, show_points, guessing=True)
                weights = weights * (chances[choices.rank == rank_of(card)] + surprise)
                left = WITHOUT_RANK[left, rank_of(card)]
            cards = (*cards, card)
            we_laid_last = mine
        if we_laid_last or index < len(view.piles) - 1:
            weights = weights * _chance_of_go(left, cards)
    return TheirHands(kept, left, weights / weights.sum())


def _chance_of_go(hands: Array, pile: Cards) -> Array:
    return np.where(pegging.LOWEST_PIPS[hands] > LIMIT - pips(pile), 1.0, _FALSE_GO)
