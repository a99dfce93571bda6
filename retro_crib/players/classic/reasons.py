"""Why a move is good or bad, in a player's words. Each reason fits one line of the screen."""

import numpy as np

from retro_crib.players.advice import Option
from retro_crib.players.classic import pegging
from retro_crib.players.classic.hands import COPIES, PIPS, RANKS, rank_of
from retro_crib.players.classic.odds import laid_by, their_hands
from retro_crib.players.classic.tables import TABLES
from retro_crib.players.classic.toss import Tosses
from retro_crib.rules.cards import RANKS as RANK_NAMES
from retro_crib.rules.cards import Card
from retro_crib.rules.counting import LIMIT, count_play, pips, total
from retro_crib.rules.moves import GO, Move
from retro_crib.rules.views import ClassicView

_SAME = 0.05  # in points: a smaller difference would not show in a figure with one decimal
_OFTEN = 0.05  # the least difference in a chance that is worth naming
_THREATS = ("fifteen", "thirty-one", "a pair", "a run")
_ANY_THREAT, _ANY_CARD = 4, 5  # in `_replies`, after the threats
_HAND, _CRIB, _PLAY = range(3)  # in `_toss_figures`


def explain(view: ClassicView, option: Option, options: tuple[Option, ...]) -> str:
    """For the best option why it is good; for any other, why it is worse."""
    move, best = option.move, options[0].move
    if len(options) == 1:
        return "no card fits under 31" if move == GO else "the only card that you can play"
    if move != best:
        if option.loss < _SAME:
            return "as good as the best"
        return _worse_play(view, move, best) if view.cut else _worse_toss(view, move, best)
    rival = next((other.move for other in options if other.loss >= _SAME), None)
    if rival is None:
        return "it makes no difference here"
    return _good_play(view, best, rival) if view.cut else _good_toss(view, best, rival)


def _toss_figures(view: ClassicView, move: Move, other: Move) -> tuple[list[float], list[float], list[float]]:
    """The means of hand, crib and play for two tosses, and what the first gains in each."""
    means, moves = Tosses.of(view).means(), view.moves()
    first, second = means[moves.index(move)], means[moves.index(other)]
    return first.tolist(), second.tolist(), ((first - second) * [1, 1 if view.dealer else -1, 1]).tolist()


def _good_toss(view: ClassicView, move: Move, rival: Move) -> str:
    (hand, crib, _), _, gains = _toss_figures(view, move, rival)
    if sum(gains) < -_SAME:
        return f"keeps {hand:.1f}; best odds at this score"
    if gains[_PLAY] == max(gains):
        return f"keeps {hand:.1f} on average, and pegs well"
    given = f"{crib:.1f} in your crib" if view.dealer else f"gives their crib {crib:.1f}"
    return f"keeps {hand:.1f}, and {given}"


def _worse_toss(view: ClassicView, move: Move, best: Move) -> str:
    (hand, crib, _), (best_hand, best_crib, _), gains = _toss_figures(view, move, best)
    if sum(gains) > 0 or min(gains) > -2 * _SAME:
        return "wins less often from this score"
    if gains[_HAND] == min(gains):
        return f"keeps {hand:.1f} on average, not {best_hand:.1f}"
    if gains[_CRIB] == min(gains):
        return f"gives {'your' if view.dealer else 'their'} crib {crib:.1f}, not {best_crib:.1f}"
    return f"these cards do {-gains[_PLAY]:.1f} worse in the play"


def _named(card: Card) -> str:
    name = {1: "ace", 11: "jack", 12: "queen", 13: "king"}.get(card.rank, RANK_NAMES[card.rank - 1])
    return f"{'an' if card.rank in (1, 8) else 'a'} {name}"


def _replies(view: ClassicView, move: Move) -> list[float]:
    """The chances that they hold a reply for each of the threats, for any of them, and that they can play at all."""
    _, left, chances = their_hands(view)
    pile, ranks = view.pile + move.cards, np.arange(RANKS)
    counts = pips(pile) + PIPS[:RANKS].astype(int)
    points, pairs = TABLES["pile_points"][pegging.pile_of(pile)], ranks == rank_of(pile[-1])
    runs = ~pairs & (points > 2 * np.isin(counts, (15, LIMIT)))
    kinds = np.array([counts == 15, counts == LIMIT, pairs, runs, points > 0, ranks >= 0]) & (counts <= LIMIT)
    replies: list[float] = ((kinds @ (COPIES[left] > 0).T) @ chances).tolist()
    return replies


def _good_play(view: ClassicView, move: Move, rival: Move) -> str:
    items, card = count_play(view.pile + move.cards), move.cards[0]
    if total(items) >= view.target - view.scores[0]:
        return "pegs out, and wins the game"
    if items:
        kinds = (item.kind if item.kind in _THREATS else f"a {item.kind}" for item in items)
        return f"pegs {total(items)} for {' and '.join(kinds)}"
    ours, others = _replies(view, move), _replies(view, rival)
    if len(laid_by(view, me=False)) == 4 or ours[_ANY_CARD] == others[_ANY_CARD] == 0:
        return "your own cards peg most in this order"
    if others[_ANY_CARD] - ours[_ANY_CARD] > 3 * _OFTEN:
        return f"they must say go {1 - ours[_ANY_CARD]:.0%} of the time"
    if others[_ANY_THREAT] - ours[_ANY_THREAT] > _OFTEN:
        return f"{_named(card)} is safe {1 - ours[_ANY_THREAT]:.0%} of the time"
    return f"{_named(card)} now leaves you good replies"


def _worse_play(view: ClassicView, move: Move, best: Move) -> str:
    pegs, most = total(count_play(view.pile + move.cards)), total(count_play(view.pile + best.cards))
    card = move.cards[0]
    if most >= view.target - view.scores[0]:
        return f"{_named(best.cards[0])} would win the game"
    if most > pegs:
        return f"pegs {pegs or 'nothing'}, where {_named(best.cards[0])} pegs {most}"
    risks = np.subtract(_replies(view, move), _replies(view, best))
    threat = int(risks[: len(_THREATS)].argmax())
    if risks[threat] > _OFTEN and (risks[_ANY_THREAT] > 0 or _THREATS[threat] == "a run" or pegs > most):
        return f"{_named(card)} gives them {_THREATS[threat].replace('thirty-one', '31')} too often"
    if risks[_ANY_CARD] > 3 * _OFTEN:
        return f"{_named(best.cards[0])} forces a go more often"
    return f"{_named(card)} is worth more held back"
