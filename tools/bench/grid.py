"""Measure the grid players: their use of each option, Expert's last moves, and what a deal usually comes to."""

import argparse
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache, partial
from statistics import fmean, variance
from typing import NamedTuple
from unittest.mock import patch

import numpy as np

from retro_crib.players.arena.standings import Estimate, estimate
from retro_crib.players.grid.baselines import average
from retro_crib.players.grid.boards import Boards
from retro_crib.players.grid.endgame import SOLVED_CELLS
from retro_crib.players.grid.levels import NUMBERED_LEVELS
from retro_crib.players.grid.search import EXPERT, Level, move_forecasts, move_values, play
from retro_crib.players.grid.ties import best_index
from retro_crib.rules.cards import DECK, JACK, Card, without
from retro_crib.rules.counting import count_line, total
from retro_crib.rules.match import Match
from retro_crib.rules.moves import SIDE, Move
from retro_crib.rules.settings import Settings
from retro_crib.rules.views import CENTRE, COLUMN_CELLS, ROW_CELLS, TOSSES, GridView

Player = Callable[[GridView], Move]
Grid = tuple[Card | None, ...]

FAR = Settings("grid", 500)


def in_dealt_order(level: Level, view: GridView) -> Move:
    return play(level, replace(view, hand=view.hand[:1], look_ahead=False))


def best_card_first(level: Level, view: GridView) -> Move:
    return play(level._replace(plans=False), view)


def never_tossing(level: Level, view: GridView) -> Move:
    return play(level, replace(view, crib=False, their_tosses=0))


def anyones_crib(level: Level, view: GridView) -> Move:
    """Place cards as usual, but judge a toss as if the crib were as likely to be one's own as the other seat's."""
    if len(view.tossed) == TOSSES:
        return play(level, view)
    views = [replace(view, dealer=dealer) for dealer in (False, True)]
    as_pone, as_dealer = (move_values(each, level, move_forecasts(each, level)) for each in views)
    return view.moves()[best_index(view, np.add(as_pone, as_dealer))]


def impatient(level: Level, view: GridView) -> Move:
    """Toss the first card that gains by it, and never save a toss for a later one."""
    boards = Boards.of(view)
    with patch.object(Boards, "of", lambda _: boards._replace(tosses_left=0 * boards.tosses_left)):
        return play(level, view)


def blind_to_the_die(level: Level, view: GridView) -> Move:
    return play(level, replace(view, cube="off", die=None))


def for_points(level: Level, view: GridView) -> Move:
    return play(level, replace(view, target=FAR.target, scores=(0, 0)))


class Trial(NamedTuple):
    level: str
    settings: Settings  # far from the target, the first deal's points are measured; otherwise, games won
    opponent: Callable[[Level, GridView], Move]  # the same level, without the knowledge that is being measured
    pairs: int


TRIALS = {
    "order": Trial("3", replace(FAR, look_ahead=True), in_dealt_order, 50),
    "plan": Trial("3", replace(FAR, look_ahead=True), best_card_first, 100),
    "toss": Trial("4", replace(FAR, crib=True), never_tossing, 200),
    "whose": Trial("4", replace(FAR, crib=True), anyones_crib, 200),
    "when": Trial("4", replace(FAR, crib=True), impatient, 300),
    "early-toss": Trial("3", replace(FAR, crib=True, look_ahead=True), anyones_crib, 100),
    "cube": Trial("4", replace(FAR, cube="pre"), blind_to_the_die, 500),
    "target": Trial("4", Settings("grid", 100, start=(84, 80)), for_points, 6000),
}


def played(settings: Settings, players: list[Player]) -> Match:
    """Play a game, or only its first deal if the target is far off."""
    match = Match(settings)
    while not match.game or (match.open_game and settings.target != FAR.target):
        match = match.dealt(match.next_dealer())
        while (turn := match.deal.turn) is not None:
            match = match.play(turn, players[turn](match.deal.view(turn)))
    return match


def result(trial: Trial, seed: str, seat: int) -> float:
    players = [partial(play if each == seat else trial.opponent, NUMBERED_LEVELS[trial.level]) for each in (0, 1)]
    scores = played(replace(trial.settings, seed=seed), players).scores
    margin = scores[seat] - scores[1 - seat]
    return margin if trial.settings.target == FAR.target else 50 + 50 * float(np.sign(margin))


def measure(trial: Trial, pairs: int, seed: str) -> Estimate:
    sums = [sum(result(trial, f"{seed}-{pair}", seat) for seat in (0, 1)) for pair in range(pairs)]
    return estimate(sums, [2] * pairs)


def options(name: str, count: int | None, seed: str) -> Iterator[str]:
    trial = TRIALS[name]
    pairs = count or trial.pairs
    mean, error = measure(trial, pairs, seed)
    unit = "points a deal" if trial.settings.target == FAR.target else "% of games"
    against = trial.opponent.__name__.replace("_", " ")
    yield f"level {trial.level} against {against}, {pairs} pairs: {mean:.2f} ± {error or 0:.2f} {unit}"


def exact(view: GridView, value: Callable[[int], float] = float) -> dict[Move, float]:
    """Return the mean value of the lines' margin after each placement, using the plain counter and no player's code."""
    mine = 1 if view.rows else -1

    @cache
    def points(cards: frozenset[Card | None], line: int) -> int:
        """A line counts nothing until it is full."""
        if None in cards:
            return 0
        return total(count_line(sorted(cards), view.grid[CENTRE])) * (2 if view.die == line + 1 else 1)

    def row_less_column(grid: Grid, row: int, column: int) -> int:
        across, down = (frozenset(grid[cell] for cell in cells) for cells in (ROW_CELLS[row], COLUMN_CELLS[column]))
        return mine * (points(across, row) - points(down, column))

    def value_after(grid: Grid, margin: int, cell: int, card: Card, sign: int) -> float:
        grid = (*grid[:cell], card, *grid[cell + 1 :])
        margin += row_less_column(grid, *divmod(cell, SIDE))
        return value_before_card(grid, margin, -sign) if None in grid else value(margin)

    @cache
    def value_before_card(grid: Grid, margin: int, sign: int) -> float:
        empty = [cell for cell, card in enumerate(grid) if card is None]
        return sign * fmean(
            max(sign * value_after(grid, margin, cell, card, sign) for cell in empty) for card in without(DECK, grid)
        )

    made = sum(row_less_column(view.grid, line, line) for line in range(SIDE))
    return {move: value_after(view.grid, made, move.cell, move.cards[0], 1) for move in view.moves()}


def endgame(count: int | None, seed: str) -> Iterator[str]:
    losses = []

    def checked(view: GridView) -> Move:
        move = play(EXPERT, view)
        if 1 < view.grid.count(None) <= SOLVED_CELLS:
            margins = exact(view)
            losses.append(max(margins.values()) - margins[move])
        return move

    for number in range(count or 50):
        played(replace(FAR, seed=f"{seed}-{number}"), [checked, checked])
    yield f"{len(losses)} moves with a choice: mean loss {fmean(losses):.6f}, largest {max(losses):.6f}"


def finish(count: int | None, seed: str) -> Iterator[str]:
    """Measure what playing for the win adds to a seat's chance in a single deal's last cells, which are solved."""
    gains: list[float] = []

    def checked(view: GridView) -> Move:
        if view.grid.count(None) > SOLVED_CELLS:
            return average(view)
        move = play(EXPERT, view)
        other = for_points(EXPERT, view)
        if move != other:
            knees = (2 if view.dealer else -2) * (view.grid[CENTRE].rank == JACK)
            chances = exact(view, lambda margin: 50 + 50 * float(np.sign(margin + knees)))
            gains[-1] += chances[move] - chances[other]
        return move

    for number in range(count or 200):
        gains.append(0)
        played(Settings("grid", seed=f"{seed}-{number}"), [checked, checked])
    mean, error = estimate(gains, [2] * len(gains))
    yield f"{len(gains)} deals: playing for the win gains {mean:.2f} ± {error or 0:.2f} % of games"


def next_deal(count: int | None, seed: str) -> Iterator[str]:
    """Measure the forecasts of a deal to come that winning.py holds."""
    players = [partial(play, EXPERT._replace(searches=False))] * 2
    for option in ({}, {"crib": True}, {"cube": "pre"}, {"look_ahead": True}):
        deals = [played(replace(FAR, seed=f"{seed}-{n}", **option), players).deal for n in range(count or 200)]
        margins = [deal.scores[deal.dealer] - deal.scores[deal.pone] for deal in deals]
        figures = f"dealer's margin {fmean(margins):.1f}, total {fmean(sum(deal.scores) for deal in deals):.1f}"
        yield f"{''.join(option) or 'plain'}: {figures}, margin's variance {variance(margins):.0f}"


def main() -> None:
    measures = {
        **{name: partial(options, name) for name in TRIALS},
        "endgame": endgame,
        "finish": finish,
        "next-deal": next_deal,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=measures, nargs="+", default=measures, help="what to measure (all)")
    parser.add_argument("--count", type=int, metavar="N", help="pairs or deals for each (as many as it needs)")
    parser.add_argument("--seed", default="options")
    args = parser.parse_args()
    for name in args.only:
        for line in measures[name](args.count, args.seed):
            print(f"{name}: {line}", flush=True)


if __name__ == "__main__":
    main()
