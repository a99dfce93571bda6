"""The odds of the cards that a seat cannot see, and of what they will score. Odds run from 0 points to 29."""

from collections.abc import Sequence

import numpy as np

from retro_crib.players.classic import finish, hands, pegging
from retro_crib.players.classic.board import Board, Race
from retro_crib.players.classic.counting import FIRST_JACK, JACKS, SCORES
from retro_crib.players.classic.pegging import Plays
from retro_crib.players.classic.tables import TABLES, Array
from retro_crib.rules.cards import DECK, JACK, Card, Cards, without
from retro_crib.rules.counting import LIMIT, count_play, pips, total
from retro_crib.rules.views import ClassicView

HEELS = 2

_SURPRISE, _FINISH_SURPRISE = 0.03, 0.1  # the weight of a card that the model would not have laid
_MISCALL = 1e-9  # and of a go said with a card to lay, so that no history is left without a hand to explain it


def laid_by(view: ClassicView, *, me: bool) -> Cards:
    return tuple(card for pile in view.piles for mine, card in pile if mine == me)


def own_cards(view: ClassicView) -> Cards:
    """Those that the other side cannot have been dealt."""
    return (*view.hand, *view.tossed, *laid_by(view, me=True), *([view.cut] if view.cut else []))


def pegged_so_far(view: ClassicView) -> list[tuple[int, int]]:
    """Our points in this deal and theirs: before each card that has been laid, and now."""
    pegged, found = {True: 0, False: 0}, []
    pegged[view.dealer] = HEELS if view.cut and view.cut.rank == JACK else 0
    for index, pile in enumerate(view.piles):
        cards: Cards = ()
        for me, card in pile:
            found.append((pegged[True], pegged[False]))
            cards = (*cards, card)
            pegged[me] += total(count_play(cards))
        if index < len(view.piles) - 1 and pips(cards) < LIMIT:
            pegged[pile[-1][0]] += 1
    return [*found, (pegged[True], pegged[False])]


def race_at_toss(view: ClassicView) -> Race | None:
    """The race that was at its finish when this deal began, as it stood then."""
    ours, theirs = pegged_so_far(view)[-1]
    board = Board.of(view).after(-ours, -theirs)
    closest = board.finish()
    return None if closest is None else board.races[closest]


def their_choices(view: ClassicView) -> tuple[Array, Array]:
    """How often, at this score, the other side keeps each four ranks and tosses each two."""
    race, role = race_at_toss(view), int(not view.dealer)
    return finish.choices(race.turned()) if race else (TABLES["keeps"][role], TABLES["tosses"][role])


def their_hands(view: ClassicView) -> tuple[Array, Array, Array]:
    """Each hand that they may have kept, what is left of it, and its chance after all that they have done."""
    assert view.cut
    kept = hands.FOURS[(hands.COPIES[hands.FOURS] >= hands.COPIES[hands.number(laid_by(view, me=False))]).all(1)]
    chances = their_choices(view)[0][kept] * hands.still_there(kept, own_cards(view))
    kept, chances = kept[chances > 0], chances[chances > 0]
    left, mine = kept, hands.number(view.hand + laid_by(view, me=True))
    race, pegged = race_at_toss(view), iter(pegged_so_far(view))
    shows = TABLES["rank_points"][kept, hands.rank_of(view.cut)]
    for index, pile in enumerate(view.piles):
        cards: Cards = ()
        mine_last = None
        for (me, card), points in zip(pile, pegged, strict=False):
            if me:
                if mine_last:
                    chances = chances * _chance_of_go(left, cards)
                mine = hands.MINUS[mine, hands.rank_of(card)]
            else:
                plays = Plays.of(left, mine, False, pegging.pile_of(cards), alone=mine_last is False)
                laid = pegging.lays(plays)
                habits = finish.habits(plays, laid, race and race.after(*points), shows, guessing=True)
                chances = chances * (
                    habits[laid.rank == hands.rank_of(card)] + (_FINISH_SURPRISE if race else _SURPRISE)
                )
                left = hands.MINUS[left, hands.rank_of(card)]
            cards, mine_last = (*cards, card), me
        if mine_last or index < len(view.piles) - 1:
            chances = chances * _chance_of_go(left, cards)
    return kept, left, chances / chances.sum()


def _chance_of_go(held: Array, pile: Cards) -> Array:
    return np.where(pegging.LOWEST[held] > LIMIT - pips(pile), 1.0, _MISCALL)


def nobs_chances(held: Array, starter: Card, gone: Cards) -> Array:
    """How often each hand of unseen cards holds the jack of the starter's suit."""
    jacks = without(DECK[FIRST_JACK : FIRST_JACK + 4], (*gone, starter))
    return hands.COPIES[held, JACKS] / len(jacks) if FIRST_JACK + starter.suit in jacks else np.zeros(len(held))


def mean_nobs(held: Array, starters: Array) -> Array:
    """How often hands hold the jack of the starter's suit, when only their ranks and the starter's are known."""
    chances: Array = hands.COPIES[held, JACKS] / 4 * (starters != JACKS)
    return chances


def tally(points: Array, chances: Array, nobs: Array) -> Array:
    """The odds of each score, over the hands along the last axis. `nobs` is each hand's chance of 1 more."""
    points, chances, nobs = np.broadcast_arrays(points, chances, nobs)
    shape = points.shape[:-1]
    starts = SCORES * np.arange(np.prod(shape, dtype=int)).reshape(*shape, 1)
    cells, size = (starts + points).ravel(), SCORES * starts.size
    odds = np.bincount(cells, (chances * (1 - nobs)).ravel(), size)
    odds[1:] += np.bincount(cells, (chances * nobs).ravel(), size)[:-1]
    odds = odds.reshape(*shape, SCORES)
    shares: Array = odds / odds.sum(-1, keepdims=True)
    return shares


def perhaps(odds: Array, points: int, chance: Array | float) -> Array:
    """The odds when there is a chance of some more points."""
    more = np.zeros_like(odds)
    more[..., points:] = odds[..., :-points]
    more[..., -1] += odds[..., -points:].sum(-1)
    mixed: Array = odds + (more - odds) * np.asarray(chance)[..., None]
    return mixed


def by_starter(shares: Array, held: Array, gone: Cards) -> Array:
    """[starter's rank, hand]: how likely some hands are, from their shares of all, with these and the starter gone."""
    spared = (1 - hands.COPIES[held] / hands.left_of_each_rank(gone).clip(1)).clip(0).T
    chances: Array = shares[held] * hands.still_there(held, gone) * spared
    return chances


def crib_odds(tosses: Sequence[Cards], starters: Cards, gone: Cards, theirs: Array, suits: bool = True) -> Array:
    """By our toss and the starter, given how often the other side tosses each two ranks."""
    ours, cuts = np.array(tosses), np.array(starters)
    chances = by_starter(theirs, hands.TWOS, gone)[hands.rank_of(cuts)]
    cribs = hands.numbers(4 * hands.MEMBERS[hands.TWOS, :2], hands.numbers(ours)[:, None])
    points = TABLES["rank_points"][cribs[:, None], hands.rank_of(cuts[:, None])]
    if not suits:
        return tally(points, chances, mean_nobs(cribs[:, None], hands.rank_of(cuts[:, None])))
    odds = tally(points, chances, np.array([nobs_chances(hands.TWOS, starter, gone) for starter in starters]))
    odds = perhaps(odds, 1, (ours[..., None] == FIRST_JACK + hands.suit_of(cuts)).any(1))
    unseen = len(DECK) - len(gone)
    in_suit = 12 - np.bincount([card.suit for card in gone], minlength=4)[hands.suit_of(cuts)]
    suited = (hands.suit_of(ours[..., None]) == hands.suit_of(cuts)).all(1)
    return perhaps(odds, 5, suited * in_suit * (in_suit - 1) / ((unseen - 1) * (unseen - 2)))
