"""What each legal move is worth, to a mind that may overlook things."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from retro_crib.players.grid import winning
from retro_crib.players.grid.baselines import best, seeded_chance
from retro_crib.players.grid.crib import besides, company, share, unrolled
from retro_crib.players.grid.endgame import SOLVED, solve
from retro_crib.players.grid.lines import EMPTY, SIGNS, Array, Boards, Lines, placements
from retro_crib.players.grid.network import MARGIN, TURNED, forecast, replies
from retro_crib.players.grid.plan import kept
from retro_crib.rules.cards import Cards, without
from retro_crib.rules.grid_lines import CRIB_FACE
from retro_crib.rules.moves import SIDE, Move
from retro_crib.rules.views import CENTRE, TOSSES, GridView

Value = Callable[[GridView, Array], Array]  # of forecasts of the whole deal

CANDIDATES, CLOSE, REPLIES = 4, 0.4, 3  # Expert looks further at this many moves within so many points of the best
# A die still to be rolled doubles one line in six, and leaves some doubt even when the grid is full.
_DIE_SCALE, _DIE_DOUBT = np.array([7 / 6, 7 / 6, 1.5]), np.array([0, 0, 20])


class Mind(NamedTuple):
    overlooks: float = 0  # how often it sees only the points made in a line, and not what the line may become
    plans: bool = True  # whether, with look-ahead, it thinks of the cards that it keeps
    searches: bool = False


EXPERT = Mind(searches=True)


def play(mind: Mind, view: GridView) -> Move:
    moves = view.moves()
    return moves[best(view, values(view, mind, outlook(view, mind)))] if len(moves) > 1 else moves[0]


def values(view: GridView, mind: Mind, forecasts: Array, value: Value = winning.worth) -> Array:
    """The value of each of `view.moves()`, from its outlook and whatever search this mind makes."""
    found, empty = value(view, forecasts), view.grid.count(None)
    if mind.searches and empty <= SOLVED and not Boards.of(view).tosses.any():
        found[: empty * len(view.hand)] = _solved(view, value)
    elif mind.searches and not view.look_ahead:
        found = _deeper(view, forecasts, found, value)
    return found


def outlook(view: GridView, mind: Mind) -> Array:
    """[move, 3]: the forecast of the whole deal after each of `view.moves()`."""
    if view.grid[CENTRE] is None:
        return _tosses(view, mind)
    boards, (cards, cells) = Boards.of(view), placements(view)
    after = boards.placed(0, cards, cells)
    lines = TURNED * forecast(after)
    if mind.overlooks:
        seen = _glance(view, after, mind.overlooks)
        lines[:, MARGIN] = seen - seen.max() + lines[:, MARGIN].max()  # on the scale by which a toss is judged
    if view.look_ahead and mind.plans:
        lines[:, MARGIN] += kept(after, np.array([without(view.hand, (card,)) for card in cards.tolist()]))
    found = whole(view, lines)
    if view.crib and len(view.tossed) < TOSSES:
        return np.vstack([found, *(whole(view, forecast(boards.tossing()), (card,)) for card in view.hand)])
    return found


def whole(view: GridView, lines: Array, tossing: Cards = ()) -> Array:
    """Forecasts of the whole deal from those of its lines, once this seat has placed its card or tossed it."""
    rest = besides(view, Boards.of(view), np.array([view.tossed + tossing], int))[0]
    if view.crib and not view.look_ahead:
        rest[MARGIN] += share(view) * company(view, view.tossed + tossing)
    found: Array = (lines * _DIE_SCALE + _DIE_DOUBT if unrolled(view) else lines) + rest
    return found


def _glance(view: GridView, after: Boards, overlooks: float) -> Array:
    """What each placing seems to gain: the mean of a line that is noticed this turn, but only the points of another."""
    chance, now, then = seeded_chance(view), Lines.of(Boards.of(view)), Lines.of(after)
    missed = np.array([[chance.random() < overlooks] for _ in SIGNS])
    points, means = (np.roll(figure, SIDE, 0) for figure in (then.points, then.means))
    seen: Array = SIGNS @ np.where(missed, points - now.points, means - now.means)
    return seen


def _tosses(view: GridView, mind: Mind) -> Array:
    """Before the cut: each toss, over a cut of each rank."""
    unseen, moves = Boards.of(view).unseen[0], view.moves()
    by_rank = [[card for card in range(first, first + 4) if unseen[card]] for first in range(0, EMPTY, 4)]
    tossed = np.array([view.tossed + move.cards for move in moves])
    hands = np.array([without(view.hand, move.cards) for move in moves])
    found = np.zeros((len(moves), 3))
    for rank, cuts in enumerate(by_rank):
        if cuts:
            cut = cuts[rank % len(cuts)]  # so that the suits take turns
            boards = Boards.of(view).placed(np.zeros(len(moves), int), cut, CENTRE)
            deal = besides(view, boards, tossed) + forecast(boards.take(slice(1))) * (TURNED if view.dealer else 1)
            deal[:, MARGIN] += kept(boards, hands) if mind.plans else 0
            found += deal * len(cuts) / unseen.sum()
    return found


def _deeper(view: GridView, forecasts: Array, found: Array, value: Value) -> Array:
    """These values, with those of the best few moves taken over every card that may be turned up next."""
    worths = winning.worth(view, forecasts)
    _, distinct = np.unique(-worths.round(4), return_index=True)  # of cells that are alike, one will do
    behind = forecasts[distinct[0], MARGIN] - forecasts[:, MARGIN]
    tried = sorted(index for index in distinct[:CANDIDATES] if behind[index] < CLOSE)
    boards, (cards, cells) = Boards.of(view), placements(view)
    if len(tried) == 1 or len(cells) == 1:
        return found
    placings, unseen = [index for index in tried if index < len(cells)], np.flatnonzero(boards.unseen[0])
    theirs = replies(boards.placed(0, cards[placings], cells[placings]), np.tile(unseen, (len(placings), 1)), REPLIES)
    deeper = value(view, whole(view, TURNED * theirs)).min(2).mean(1)
    if placings != tried:
        ours = replies(boards.tossing(), unseen[None], REPLIES)
        deeper = np.append(deeper, value(view, whole(view, ours, view.hand)).max(2).mean(1))
    found += (deeper - found[tried]).mean()
    found[found > deeper.max()] = deeper.max() - 1e-3
    for index, figure in zip(tried, deeper, strict=True):
        found[worths.round(4) == worths[index].round(4)] = figure
    return found


def _solved(view: GridView, value: Value) -> list[float]:
    rolls = [replace(view, die=die) for die in range(1, CRIB_FACE + 1)] if unrolled(view) else [view]
    rests = [whole(roll, np.zeros(3)) for roll in rolls]

    def judge(lines: list[Array]) -> Array:
        found = np.zeros(())
        for roll, rest in zip(rolls, rests, strict=True):
            doubled = [points * 2 if roll.die == line % SIDE + 1 else points for line, points in enumerate(lines)]
            mine, theirs = (sum(half, np.zeros((), int)) for half in (doubled[:SIDE], doubled[SIDE:]))
            rows, columns = np.mgrid[mine.min() : mine.max() + 1, theirs.min() : theirs.max() + 1]
            table = value(view, np.stack([rows - columns, rows + columns, np.zeros_like(rows)], 2) + rest)
            found = found + table[mine - mine.min(), theirs - theirs.min()]
        return found / len(rolls)

    boards, found = Boards.of(view), []
    for card, cell in zip(*placements(view), strict=True):
        grid = boards.grids[0].copy()
        grid[cell] = card
        found.append(solve(grid, boards.unseen[0], without(view.hand, (card,)), judge))
    return found
