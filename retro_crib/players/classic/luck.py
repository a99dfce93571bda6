"""What the cards were worth, to an onlooker who sees both hands but not the starter before it is turned.

Both sides are taken to play as the tables suppose. So the mean over all deals is the tables' own figure.
"""

from itertools import pairwise

import numpy as np

from retro_crib.players.classic import pegging
from retro_crib.players.classic.counting import bulk_points
from retro_crib.players.classic.hands import number, rank_of
from retro_crib.players.classic.odds import HEELS, JACKS
from retro_crib.players.classic.tables import TABLES
from retro_crib.players.classic.toss import KEPT, TOSSED, toss_worths
from retro_crib.rules.cards import DECK, Cards, without
from retro_crib.rules.classic import ClassicDeal


def luck(deal: ClassicDeal) -> list[float]:
    """What the cards dealt, and then the starter, added to seat 0's likely margin at the end of the game."""
    moments = list(deal.history())
    needs = deal.target - deal.start[deal.dealer], deal.target - deal.start[deal.pone]
    gains = [final_margin(moments[0]) - TABLES["margin"].item(needs)]
    for before, after in pairwise(moments):
        if after.cut_shown and not before.cut_shown:
            gains.append(final_margin(after) - final_margin(before))
    return gains if deal.dealer == 0 else [-gain for gain in gains]


def final_margin(deal: ClassicDeal) -> float:
    """The dealer's likely margin when the game ends. The play must not have begun."""
    scores = list(deal.scores)
    if deal.due:
        scores[deal.due.seat] += deal.due.points
    needs = deal.target - scores[deal.dealer], deal.target - scores[deal.pone]
    (dealers, own), (pones, given) = (_kept_and_tossed(deal, seat) for seat in (deal.dealer, deal.pone))
    starters = np.array([deal.pack.cut] if deal.cut_shown else without(DECK, dealers + own + pones + given))
    pone_shows = bulk_points(np.array(pones), starters)
    dealer_shows = bulk_points(np.array(dealers), starters) + bulk_points(np.array(own + given), starters, crib=True)
    plays = pegging.Plays.of(number(pones), number(dealers), our_turn=False)
    heels = np.where((rank_of(starters) == JACKS) & (not deal.cut_shown), HEELS, 0)
    margins = 0.0
    for points in set(heels.tolist()):
        left = needs[0] - points, needs[1]
        ends, chances = pegging.play_out(plays, left) if min(left) > 0 else (pegging.Plays.of(0, 0, True), np.ones(1))
        dealer, pone = left[0] - ends.ours.astype(int)[:, None], left[1] - ends.theirs.astype(int)[:, None]
        these = heels == points
        pone = pone - pone_shows[these] * (dealer > 0)
        dealer = dealer - dealer_shows[these] * (pone > 0)
        dealer, pone = dealer.clip(0), pone.clip(0)
        over = (dealer == 0) | (pone == 0)
        margins += float(chances @ np.where(over, pone - dealer, -TABLES["margin"][pone, dealer]).sum(1))
    return margins / len(starters)


def _kept_and_tossed(deal: ClassicDeal, seat: int) -> tuple[Cards, Cards]:
    """As they are, or as a sound player would have them."""
    six = np.sort(deal.pack.hands[seat])
    possible = np.isin(six[TOSSED], deal.tossed[seat]).sum(1) == len(deal.tossed[seat])
    best = np.where(possible, toss_worths(six, seat == deal.dealer), -np.inf).argmax()
    return tuple(DECK[card] for card in six[KEPT[best]]), tuple(DECK[card] for card in six[TOSSED[best]])
