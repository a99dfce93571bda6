"""What each legal move is worth, to a player of some level."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from retro_crib.players.grid import winning
from retro_crib.players.grid.boards import Boards, placements
from retro_crib.players.grid.crib import crib_weight, die_to_come, knees_and_crib, their_toss_bias
from retro_crib.players.grid.endgame import SOLVED_CELLS, solve
from retro_crib.players.grid.features import MARGIN
from retro_crib.players.grid.lines import SIGNS, Lines
from retro_crib.players.grid.network import FOR_OTHER_SEAT, forecast, forecasts_after
from retro_crib.players.grid.plan import hand_values
from retro_crib.players.grid.tables import EMPTY, Array
from retro_crib.players.grid.ties import best_index, random_for
from retro_crib.rules.cards import Cards, without
from retro_crib.rules.grid_lines import CRIB_FACE
from retro_crib.rules.moves import SIDE, Move
from retro_crib.rules.views import CENTRE, TOSSES, GridView

Measure = Callable[[GridView, Array], Array]  # It turns forecasts of the whole deal into values.

_MOVES_SEARCHED = 4  # Expert looks one card further at this many moves at most.
_CLOSE = 0.4  # A move is searched only if it is within this many points of the best.
CELLS_TRIED = 3  # The next card is tried in this many cells.

# A die that is still to be rolled doubles one line in six, and leaves some doubt even when the grid is full.
_DIE_SCALE = np.array([7 / 6, 7 / 6, 1.5])
_DIE_VARIANCE = np.array([0, 0, 20])


class Level(NamedTuple):
    overlooks: float = 0  # how often it sees only the points made in a line, and not what the line may become
    plans: bool = True  # whether, with look-ahead, it thinks of the cards that it keeps
    searches: bool = False


EXPERT = Level(searches=True)


def play(level: Level, view: GridView) -> Move:
    moves = view.moves()
    if len(moves) == 1:
        return moves[0]
    return moves[best_index(view, move_values(view, level, move_forecasts(view, level)))]


def move_values(view: GridView, level: Level, forecasts: Array, measure: Measure = winning.utility) -> Array:
    """Return the value of each of `view.moves()`, from its forecast and whatever search this level makes."""
    values = measure(view, forecasts)
    if not level.searches:
        return values
    empty_count = view.grid.count(None)
    if empty_count <= SOLVED_CELLS and not Boards.of(view).tosses_left.any():
        placement_count = empty_count * len(view.hand)
        values[:placement_count] = _solved_values(view, measure)
    elif not view.look_ahead:
        values = _searched_values(view, forecasts, values, measure)
    return values


def move_forecasts(view: GridView, level: Level) -> Array:
    """Return [move, 3]: the forecast of the whole deal after each of `view.moves()`."""
    if view.grid[CENTRE] is None:
        return _forecasts_before_cut(view, level)
    boards = Boards.of(view)
    cards, cells = placements(view)
    after = boards.after_placing(0, cards, cells)
    lines = FOR_OTHER_SEAT * forecast(after)
    if level.overlooks:
        gains = _apparent_gains(view, after, level.overlooks)
        lines[:, MARGIN] = gains - gains.max() + lines[:, MARGIN].max()  # on the scale by which a toss is judged
    if view.look_ahead and level.plans:
        hands_left = np.array([without(view.hand, (card,)) for card in cards.tolist()])
        lines[:, MARGIN] += hand_values(after, hands_left)
    placing = _whole_deal(view, lines)
    if not view.crib or len(view.tossed) == TOSSES:
        return placing
    tossing = [_whole_deal(view, forecast(boards.after_tossing()), (card,)) for card in view.hand]
    return np.vstack([placing, *tossing])


def _whole_deal(view: GridView, lines: Array, tossing: Cards = ()) -> Array:
    """Turn forecasts of the lines into forecasts of the whole deal, once this seat has placed or tossed its card."""
    tossed = view.tossed + tossing
    rest = knees_and_crib(view, Boards.of(view), np.array([tossed], int))[0]
    if view.crib and not view.look_ahead:
        rest[MARGIN] += crib_weight(view) * their_toss_bias(view, tossed)
    if die_to_come(view):
        lines = lines * _DIE_SCALE + _DIE_VARIANCE
    whole: Array = lines + rest
    return whole


def _apparent_gains(view: GridView, after: Boards, overlooks: float) -> Array:
    """Return what each placement seems to gain: the mean of a line that is noticed, but only the points of another."""
    random = random_for(view)
    is_overlooked = np.array([[random.random() < overlooks] for _ in SIGNS])
    old = Lines.of(Boards.of(view))
    new = Lines.of(after)  # These are turned for the other seat, so the rolls turn them back.
    points_gained = np.roll(new.points, SIDE, 0) - old.points
    mean_gained = np.roll(new.means, SIDE, 0) - old.means
    gains: Array = SIGNS @ np.where(is_overlooked, points_gained, mean_gained)
    return gains


def _forecasts_before_cut(view: GridView, level: Level) -> Array:
    """Return [toss, 3]: each toss's mean forecast over a cut of each rank."""
    uncut = Boards.of(view)
    unseen = uncut.unseen[0]
    moves = view.moves()
    tossed = np.array([view.tossed + move.cards for move in moves])
    hands = np.array([without(view.hand, move.cards) for move in moves])
    means = np.zeros((len(moves), 3))
    for rank, first_card in enumerate(range(0, EMPTY, 4)):
        cuts = [card for card in range(first_card, first_card + 4) if unseen[card]]
        if not cuts:
            continue
        cut = cuts[rank % len(cuts)]  # so that the suits take turns
        boards = uncut.after_placing(np.zeros(len(moves), int), cut, CENTRE)
        lines = forecast(boards.take(slice(1)))  # for the pone, who moves first
        forecasts = knees_and_crib(view, boards, tossed) + (lines * FOR_OTHER_SEAT if view.dealer else lines)
        if level.plans:
            forecasts[:, MARGIN] += hand_values(boards, hands)
        means += forecasts * len(cuts) / unseen.sum()
    return means


def _searched_values(view: GridView, forecasts: Array, values: Array, measure: Measure) -> Array:
    """Return the values, with those of the best few moves taken over every card that may be turned up next."""
    utilities = winning.utility(view, forecasts).round(4)
    _, best_first = np.unique(-utilities, return_index=True)  # Of moves that are alike, one will do.
    points_behind = forecasts[best_first[0], MARGIN] - forecasts[:, MARGIN]
    searched = sorted(index for index in best_first[:_MOVES_SEARCHED] if points_behind[index] < _CLOSE)
    boards = Boards.of(view)
    cards, cells = placements(view)
    if len(searched) == 1 or len(cells) == 1:
        return values

    unseen = np.flatnonzero(boards.unseen[0])
    placing = [index for index in searched if index < len(cells)]
    after = boards.after_placing(0, cards[placing], cells[placing])
    their_replies = forecasts_after(after, np.tile(unseen, (len(placing), 1)), CELLS_TRIED)
    by_reply = measure(view, _whole_deal(view, FOR_OTHER_SEAT * their_replies))  # [our move, their card, their move]
    deeper = by_reply.min(2).mean(1)
    if placing != searched:  # The toss is among them, and after it we move again.
        our_moves = forecasts_after(boards.after_tossing(), unseen[None], CELLS_TRIED)
        by_next_move = measure(view, _whole_deal(view, our_moves, view.hand))  # [1, our next card, our move]
        deeper = np.append(deeper, by_next_move.max(2).mean(1))

    # The other moves shift with those that were searched, but may not overtake the best of them.
    values += (deeper - values[searched]).mean()
    values[values > deeper.max()] = deeper.max() - 1e-3
    for index, value in zip(searched, deeper, strict=True):
        values[utilities == utilities[index]] = value
    return values


def _solved_values(view: GridView, measure: Measure) -> list[float]:
    """Return the exact value of each placement."""
    rolls = [replace(view, die=die) for die in range(1, CRIB_FACE + 1)] if die_to_come(view) else [view]
    besides_lines = [_whole_deal(roll, np.zeros(3)) for roll in rolls]

    def value_of(line_points: list[Array]) -> Array:
        values = np.zeros(())
        for roll, besides in zip(rolls, besides_lines, strict=True):
            doubled = [points * 2 if roll.die == line % SIDE + 1 else points for line, points in enumerate(line_points)]
            ours = sum(doubled[:SIDE], np.zeros((), int))
            theirs = sum(doubled[SIDE:], np.zeros((), int))
            # There are far fewer pairs of scores than ways to fill the grid, so each pair is measured once.
            rows, columns = np.mgrid[ours.min() : ours.max() + 1, theirs.min() : theirs.max() + 1]
            by_scores = measure(view, np.stack([rows - columns, rows + columns, np.zeros_like(rows)], 2) + besides)
            values = values + by_scores[ours - ours.min(), theirs - theirs.min()]
        return values / len(rolls)

    boards = Boards.of(view)
    solved = []
    for card, cell in zip(*placements(view), strict=True):
        grid = boards.grids[0].copy()
        grid[cell] = card
        solved.append(solve(grid, boards.unseen[0], without(view.hand, (card,)), value_of))
    return solved
