"""Batches of classic deals at the finish of a race. "We" are the pone, whose role is 0, and each race is the pone's."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from retro_crib.players.classic import finish_play, finish_toss, pegging
from retro_crib.players.classic.board import Race
from retro_crib.players.classic.counting import HEELS, JACK_RANK, bulk_points, is_flush
from retro_crib.players.classic.hands import KEPT, TOSSED, hand_numbers, rank_of
from retro_crib.players.classic.pegging import CARDS_IN_PLAY, Positions
from retro_crib.players.classic.tables import TABLES, Array
from tools.train.classic_board import DEAL_LIMIT
from tools.train.classic_deals import DealtCards, deal, pick

_toss_worths = cache(finish_toss.toss_worths)


class Start(NamedTuple):
    """A batch of deals at the start of the play."""

    positions: Positions
    show_points: Array  # [role, deal]: what its hand will count
    crib_points: Array  # [deal]

    def twice(self) -> "Start":
        positions = Positions(*(np.tile(field, 2) for field in self.positions))
        return Start(positions, np.tile(self.show_points, 2), np.tile(self.crib_points, 2))


class Deals(NamedTuple):
    """A batch of deals before the tosses."""

    kept: Array  # [role, deal, toss]: the hand's number
    tossed: Array  # [role, deal, toss]: the hand's number
    show_points: Array  # [role, deal, toss]
    toss_bonuses: Array  # [role, deal, toss]: noise, and what a flush adds
    tossed_cards: Array  # [role, deal, toss, card]
    starters: Array  # [deal]

    @staticmethod
    def of(random: Generator, cards: DealtCards | None = None) -> "Deals":
        cards = cards or deal(random)
        sixes = np.array([cards.pone, cards.dealer])
        kept = sixes[..., KEPT]
        tossed = sixes[..., TOSSED]
        return Deals(
            kept=hand_numbers(kept),
            tossed=hand_numbers(tossed),
            show_points=bulk_points(kept, cards.starters[:, None]),
            toss_bonuses=random.gumbel(0, finish_toss.TOSS_NOISE, kept.shape[:-1]) + 2 * is_flush(kept),
            tossed_cards=tossed,
            starters=cards.starters,
        )

    def take(self, which: Array) -> "Deals":
        *by_role, starters = self
        return Deals(*(field[:, which] for field in by_role), starters[which])

    def _best_tosses(self, role: int, race: Race | None) -> Array:
        if race:
            keeping, tossing, _ = _toss_worths(race.for_other_side() if role else race)
        else:
            keeping = TABLES["keep_worth"][role]
            tossing = TABLES["crib_worth"][role] * (1 if role else -1)
        best: Array = (
            keeping.take(self.kept[role]) + tossing.take(self.tossed[role]) + self.toss_bonuses[role]
        ).argmax(1)
        return best

    def after_tosses(self, race: Race | None) -> Start:
        """Both sides toss for this race, or without one as they would at any score."""
        tosses = np.array([self._best_tosses(role, race) for role in (0, 1)])
        chosen = (np.arange(2)[:, None], np.arange(len(self.starters)), tosses)
        pone_hands, dealer_hands = self.kept[chosen]
        heels = (HEELS * (rank_of(self.starters) == JACK_RANK)).astype(np.int8)
        positions = Positions.of(pone_hands, dealer_hands, our_turn=True)._replace(they_pegged=heels)
        crib_points = bulk_points(np.hstack(self.tossed_cards[chosen]), self.starters, crib=True)
        return Start(positions, self.show_points[chosen], crib_points)


def play_to_end(random: Generator, start: Start, race: Race | None) -> Array:
    """Return [moment, role, deal]: the points pegged as the model plays all eight cards, even past the target."""
    positions = start.positions
    pegged = [(positions.we_pegged, positions.they_pegged)]
    for _ in range(CARDS_IN_PLAY):
        cards = pegging.candidates(positions)
        chances = finish_play.card_chances(positions, cards, race, np.where(positions.our_turn, *start.show_points))
        positions = pegging.advance(positions, cards.take(pick(random, cards, chances)))
        pegged.append((positions.we_pegged, positions.they_pegged))
    return np.array(pegged)


def pone_wins(race: Race, start: Start, pone_pegs: Array, dealer_pegs: Array) -> Array:
    """Return [deal]: the pone's chance once the pegging is over."""
    pone_shows, dealer_shows = start.show_points
    at_show = race.at_show(DEAL_LIMIT)[pone_pegs + pone_shows, dealer_pegs + dealer_shows + start.crib_points]
    return np.where(pone_pegs >= race.our_need, 1, np.where(dealer_pegs >= race.their_need, 0, at_show))


def pone_results(race: Race, start: Start, pegged: Array) -> Array:
    """Return [deal]: the pone's chance, with the pegging of `play_to_end` stopped where either side has its need."""
    pone_pegs = pegged[:, 0]
    dealer_pegs = pegged[:, 1]
    last_moment = ((pone_pegs < race.our_need) & (dealer_pegs < race.their_need))[:-1].sum(0)
    each_deal = np.arange(len(last_moment))
    return pone_wins(race, start, pone_pegs[last_moment, each_deal], dealer_pegs[last_moment, each_deal])
