"""The classic game's computer players. Each level below Expert overlooks something that the next one sees."""

from collections.abc import Callable
from functools import partial
from random import Random

import numpy as np

from retro_crib.players.classic import pegging
from retro_crib.players.classic.counting import bulk_points
from retro_crib.players.classic.hands import left_of_each_rank, number
from retro_crib.players.classic.judge import rank
from retro_crib.players.classic.odds import laid_by, own_cards
from retro_crib.players.classic.tables import TABLES
from retro_crib.rules.cards import DECK, Cards, without
from retro_crib.rules.counting import count_line, count_play, total
from retro_crib.rules.moves import Move
from retro_crib.rules.views import ClassicView

Worth = Callable[[ClassicView, Cards], float]  # of tossing or laying some cards


def simple(of_toss: Worth, of_play: Worth, view: ClassicView) -> Move:
    """The move that looks best by one measure for the toss and one for the play."""
    moves, worth = view.moves(), of_play if view.cut else of_toss
    return moves[0] if len(moves) == 1 else max(moves, key=lambda move: worth(view, move.cards))


def points_kept(view: ClassicView, toss: Cards) -> float:
    return total(count_line(without(view.hand, toss)))


def hand_and_crib(view: ClassicView, toss: Cards) -> float:
    hand = float(bulk_points(np.array(without(view.hand, toss)), np.array(without(DECK, own_cards(view)))).mean())
    crib: float = TABLES["crib_worth"].item(int(view.dealer), number(view.tossed + toss))
    return hand + crib if view.dealer else hand - crib


def points_pegged(view: ClassicView, card: Cards) -> float:
    return total(count_play(view.pile + card))


def less_reply(view: ClassicView, card: Cards) -> float:
    """The points pegged, less what any one unseen card would peg in reply."""
    shown = laid_by(view, me=False)
    if len(shown) == 4:
        return points_pegged(view, card)
    unseen = left_of_each_rank(own_cards(view) + shown)
    reply = TABLES["pile_points"][pegging.pile_of(view.pile + card)] @ unseen / unseen.sum()
    return points_pegged(view, card) - float(reply)


def expert(view: ClassicView) -> Move:
    moves = view.moves()
    return moves[0] if len(moves) == 1 else rank(view)[0].move


def at_random(view: ClassicView) -> Move:
    return Random(repr(view)).choice(view.moves())


LEVELS: dict[str, Callable[[ClassicView], Move]] = {
    "1": partial(simple, points_kept, points_pegged),
    "2": partial(simple, points_kept, less_reply),
    "3": partial(simple, hand_and_crib, less_reply),
    "4": expert,
    "random": at_random,
    "greedy": partial(simple, points_kept, points_pegged),
    "average": partial(simple, hand_and_crib, less_reply),
}
