"""Measure whether the chances that the classic Expert states come true when it plays itself.

python -m tools.bench.odds [--positions 40] [--playouts 30] [--games 200] [--seed 1]
"""

import argparse
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from retro_crib.players import coach
from retro_crib.players.arena.standings import estimate
from retro_crib.players.classic import luck
from retro_crib.players.classic.board import Race
from retro_crib.players.classic.tables import Array
from retro_crib.rules.cards import DECK
from retro_crib.rules.classic import ClassicDeal
from retro_crib.rules.deal import Deal
from retro_crib.rules.match import Match
from retro_crib.rules.settings import Settings
from retro_crib.rules.shuffle import Stated
from retro_crib.rules.views import ClassicView
from tools.train.finish import Dealt, played, results

CLASSIC = Settings.of("classic")
CLOSE = 10  # the most that either side needs, in a close finish
CHEAP, REPEATS = 8000, 16  # deals that the model plays for each position, and times that it plays each of Expert's


def to_the_end(match: Match) -> Iterator[tuple[Deal, float | None]]:
    """Each moment of Expert against itself, and where there is a choice, seat 0's chance as the mover states it."""
    while match.open_game:
        deal, stated = match.deal, None
        if deal.turn is None:
            match = match.dealt(match.next_dealer())
            continue
        move = deal.implied
        if move is None and len(moves := deal.view(deal.turn).moves()) == 1:
            move = moves[0]
        if move is None:
            best = coach.rank(deal.view(deal.turn))[0]
            move, stated = best.move, 1 - best.win if deal.turn else best.win
        match = match.play(deal.turn, move)
        yield match.deal, stated


def by_model(race: Race, six: Array, toss: int, decks: Array, random: Generator) -> Array:
    """The pone's result when the model plays out these deals: the dealer's six cards, and then the starter."""
    dealt = Dealt.of(random, (np.tile(six, (len(decks), 1)), decks[:, :6], decks[:, 6]))
    dealt.whims[0, :, toss] = np.inf
    start = dealt.after_tosses(race)
    return results(race, list(played(random, start, race)), *start[1:])


def shortfalls(view: ClassicView, playouts: int, random: Generator) -> Array:
    """The pone's stated chance less its result, in each playout.

    What the model makes of the same cards, over its mean for all cards, is their luck, and is taken out.
    """
    best, six = coach.rank(view)[0], np.array(view.hand)
    race, toss = Race(*(view.target - score for score in view.scores), False), view.moves().index(best.move)
    decks = random.permuted(np.tile(np.setdiff1d(range(len(DECK)), six), (CHEAP, 1)), axis=1)
    lucks = by_model(race, six, toss, np.repeat(decks[:playouts], REPEATS, 0), random).reshape(-1, REPEATS).mean(1)
    lucks -= by_model(race, six, toss, decks, random).mean()
    won = []
    for deck in decks[:playouts]:
        stated = Stated((view.hand, tuple(DECK[card] for card in deck[:6])), DECK[deck[6]])
        match = Match(replace(CLASSIC, start=view.scores, seed=str(random.integers(1 << 60)))).dealt(1, stated)
        *_, (last, _) = to_the_end(match)
        won.append(last.scores[0] > last.scores[1])
    gaps: Array = best.win - (np.array(won) - lucks)
    return gaps


def close_finishes(random: Generator) -> Iterator[ClassicView]:
    while True:
        hand = tuple(DECK[card] for card in random.choice(len(DECK), 6, replace=False))
        ours, theirs = (ClassicView.target - random.integers(1, CLOSE + 1, 2)).tolist()
        view = ClassicView(dealer=False, hand=hand, scores=(ours, theirs))
        if 0.2 < coach.rank(view)[0].win < 0.8:
            yield view


def report_finishes(positions: int, playouts: int, random: Generator) -> None:
    views = close_finishes(random)
    gaps = 100 * np.array([shortfalls(next(views), playouts, random) for _ in range(positions)])
    mean, error = estimate(gaps.mean(1).tolist(), [1] * positions)
    square = (gaps.mean(1) ** 2 - gaps.var(1, ddof=1) / playouts).mean()
    print(f"{positions} close finishes, {playouts} playouts each: the pone's stated chance less its wins is", end=" ")
    print(
        f"{mean:+.1f} ± {error or 0:.1f} points; in one position, less the playouts' noise, {max(square, 0) ** 0.5:.1f}"
    )


def statements(seed: str) -> tuple[Array, Array]:
    """The chances stated in one game, and for each its result, less the luck of the deals that were still to come."""
    moments = list(to_the_end(Match(replace(CLASSIC, seed=seed)).dealt(0)))
    result, found = float(moments[-1][0].scores[0] > moments[-1][0].scores[1]), []
    last = moments[-1][0]
    for deal, stated in reversed(moments):
        if deal.pack != last.pack:
            assert isinstance(last, ClassicDeal)
            result, last = result - luck.in_games(last)[0], deal
        if stated is not None:
            mover = deal.last[0] if deal.last else 0
            found.append((1 - stated, 1 - result) if mover else (stated, result))
    chances, outcomes = np.transpose(found)
    return chances, outcomes


def report_games(games: int, seed: int) -> None:
    sums = np.zeros((2, 10, games))
    for number in range(games):
        chances, outcomes = statements(f"odds{seed}-{number}")
        tenths = np.minimum(10 * chances, 9).astype(int)
        sums[:, :, number] = np.bincount(tenths, 100 * (chances - outcomes), 10), np.bincount(tenths, minlength=10)
    print(f"{games} whole games: the mover's stated chance less its wins, in points")
    for tenth, (gaps, counts) in enumerate(zip(*sums.tolist(), strict=True)):
        if any(counts):
            mean, error = estimate(gaps, counts)
            print(f"  {10 * tenth}% to {10 * tenth + 10}%: {mean:+.1f} ± {error or 0:.1f} in {sum(counts):.0f} moves")


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure whether the classic Expert's stated chances come true.")
    parser.add_argument("--positions", type=int, default=40, help="close finishes, with the pone to toss")
    parser.add_argument("--playouts", type=int, default=30, help="of each")
    parser.add_argument("--games", type=int, default=200, help="whole games")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    if args.positions:
        report_finishes(args.positions, args.playouts, np.random.default_rng(args.seed))
    if args.games:
        report_games(args.games, args.seed)


if __name__ == "__main__":
    main()
