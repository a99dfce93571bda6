"""The classic game's computer players. Each level below Expert overlooks something that the next one sees."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

import numpy as np

from retro_crib.players.classic import pegging
from retro_crib.players.classic.counting import bulk_points
from retro_crib.players.classic.hands import CARDS_KEPT, hand_number, left_of_each_rank
from retro_crib.players.classic.inference import laid_by, not_theirs
from retro_crib.players.classic.judge import best_move
from retro_crib.players.classic.tables import TABLES
from retro_crib.rules.cards import DECK, Cards, without
from retro_crib.rules.counting import count_line, count_play, total
from retro_crib.rules.moves import Move
from retro_crib.rules.views import ClassicView


@dataclass(frozen=True)
class SimplePlayer:
    """A player that makes the move that looks best by one measure for the toss, and another for the play."""

    toss_worth: Callable[[ClassicView, Cards], float]
    play_worth: Callable[[ClassicView, Cards], float]

    def __call__(self, view: ClassicView) -> Move:
        moves = view.moves()
        if len(moves) == 1:
            return moves[0]
        worth = self.play_worth if view.cut else self.toss_worth
        return max(moves, key=lambda move: worth(view, move.cards))


def points_kept(view: ClassicView, toss: Cards) -> float:
    return total(count_line(without(view.hand, toss)))


def mean_hand_and_crib(view: ClassicView, toss: Cards) -> float:
    kept = np.array(without(view.hand, toss))
    starters = np.array(without(DECK, not_theirs(view)))
    hand = float(bulk_points(kept, starters).mean())
    crib: float = TABLES["crib_worth"].item(int(view.dealer), hand_number(view.tossed + toss))
    return hand + crib if view.dealer else hand - crib


def points_pegged(view: ClassicView, card: Cards) -> float:
    return total(count_play(view.pile + card))


def points_less_reply(view: ClassicView, card: Cards) -> float:
    """Return the points pegged, less the mean that one unseen card would peg in reply."""
    their_laid = laid_by(view, me=False)
    if len(their_laid) == CARDS_KEPT:
        return points_pegged(view, card)
    unseen = left_of_each_rank(not_theirs(view) + their_laid)
    reply = TABLES["pile_points"][pegging.pile_of(view.pile + card)] @ unseen / unseen.sum()
    return points_pegged(view, card) - float(reply)


def expert(view: ClassicView) -> Move:
    moves = view.moves()
    return moves[0] if len(moves) == 1 else best_move(view)


def at_random(view: ClassicView) -> Move:
    return Random(repr(view)).choice(view.moves())


LEVELS: dict[str, Callable[[ClassicView], Move]] = {
    "1": SimplePlayer(points_kept, points_pegged),
    "2": SimplePlayer(points_kept, points_less_reply),
    "3": SimplePlayer(mean_hand_and_crib, points_less_reply),
    "4": expert,
    "random": at_random,
    "greedy": SimplePlayer(points_kept, points_pegged),
    "average": SimplePlayer(mean_hand_and_crib, points_less_reply),
}
