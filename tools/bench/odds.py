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
from tools.train.classic_deals import DealtCards
from tools.train.finish_deals import Deals, play_to_end, pone_results

CLASSIC = Settings.of("classic")
CLOSE = 10  # the most that either side needs, in a close finish
MODEL_DEALS = 8000  # how many deals the model plays for each position
REPEATS = 16  # how many times the model plays each of Expert's deals


def to_the_end(match: Match) -> Iterator[tuple[Deal, float | None]]:
    """Yield each moment of Expert against itself and, after a choice, seat 0's chance as the mover stated it."""
    while match.open_game:
        deal = match.deal
        if deal.turn is None:
            match = match.dealt(match.next_dealer())
            continue
        move, *other_moves = deal.moves()
        stated = None
        if other_moves:
            best = coach.rank(deal.view(deal.turn))[0]
            move = best.move
            stated = 1 - best.win if deal.turn else best.win
        match = match.play(deal.turn, move)
        yield match.deal, stated


def by_model(race: Race, six: Array, toss: int, decks: Array, random: Generator) -> Array:
    """Return the pone's results when the model plays. Each deck holds the dealer's six cards and then the starter."""
    deals = Deals.of(random, DealtCards(np.tile(six, (len(decks), 1)), decks[:, :6], decks[:, 6]))
    deals.toss_bonuses[0, :, toss] = np.inf  # This makes the pone toss as Expert did.
    start = deals.after_tosses(race)
    return pone_results(race, start, play_to_end(random, start, race))


def shortfalls(view: ClassicView, playouts: int, random: Generator) -> Array:
    """Return the pone's stated chance less its result, in each playout.

    What the model makes of the same cards, over its mean for all cards, is their luck, and is taken out.
    """
    best = coach.rank(view)[0]
    six = np.array(view.hand)
    race = Race(view.target - view.scores[0], view.target - view.scores[1], dealer=False)
    toss = view.moves().index(best.move)
    decks = random.permuted(np.tile(np.setdiff1d(range(len(DECK)), six), (MODEL_DEALS, 1)), axis=1)
    lucks = by_model(race, six, toss, np.repeat(decks[:playouts], REPEATS, 0), random).reshape(-1, REPEATS).mean(1)
    lucks -= by_model(race, six, toss, decks, random).mean()
    won = []
    for deck in decks[:playouts]:
        stated = Stated((view.hand, tuple(DECK[card] for card in deck[:6])), DECK[deck[6]])
        match = Match(replace(CLASSIC, start=view.scores, seed=str(random.integers(1 << 60)))).dealt(1, stated)
        last, _ = list(to_the_end(match))[-1]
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
    """Return the chances stated in one game, and for each its result less the luck of the deals still to come."""
    moments = list(to_the_end(Match(replace(CLASSIC, seed=seed)).dealt(0)))
    last, _ = moments[-1]
    result = float(last.scores[0] > last.scores[1])
    found = []
    for deal, stated in reversed(moments):
        if deal.pack != last.pack:
            assert isinstance(last, ClassicDeal)
            result -= luck.in_games(last)[0]
            last = deal
        if stated is not None:
            mover = deal.last[0] if deal.last else 0
            found.append((1 - stated, 1 - result) if mover else (stated, result))
    chances, outcomes = np.transpose(found)
    return chances, outcomes


def report_games(games: int, seed: int) -> None:
    gap_sums = np.zeros((10, games))  # [tenth of the stated chance, game]
    move_counts = np.zeros((10, games))
    for number in range(games):
        chances, outcomes = statements(f"odds{seed}-{number}")
        tenths = np.minimum(10 * chances, 9).astype(int)
        gap_sums[:, number] = np.bincount(tenths, 100 * (chances - outcomes), 10)
        move_counts[:, number] = np.bincount(tenths, minlength=10)
    print(f"{games} whole games: the mover's stated chance less its wins, in points")
    for tenth, (gaps, counts) in enumerate(zip(gap_sums.tolist(), move_counts.tolist(), strict=True)):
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
