"""Measure whether the chances that the classic Expert states come true when it plays itself.

python -m tools.bench.odds [--positions 30] [--playouts 1000] [--keep FILE] [--lead] [--games 0] [--seed 24]

The play-outs take about half an hour. With --keep they are stored, so that a run can be stopped and taken up again, and
a change to the stated chances can be scored in a minute. Delete the file after a change to Expert's moves.
"""

import argparse
import time
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from retro_crib.players import coach
from retro_crib.players.arena.standings import estimate
from retro_crib.players.classic import judge, luck
from retro_crib.players.classic.board import GAME, Board
from retro_crib.players.classic.experts_keeps import experts_keeps
from retro_crib.players.classic.finish_toss import toss_habits
from retro_crib.players.classic.hands import rank_of
from retro_crib.players.classic.levels import expert
from retro_crib.players.classic.tables import Array
from retro_crib.rules.cards import DECK, Card, spell, without
from retro_crib.rules.classic import ClassicDeal
from retro_crib.rules.deal import Deal
from retro_crib.rules.match import Match
from retro_crib.rules.settings import Settings
from retro_crib.rules.views import ClassicView
from tools.bench.finishes import PONE, Playout, after_cut, close_finishes, is_in_doubt, play_from_cut, played_out
from tools.train.classic_deals import DealtCards
from tools.train.finish_deals import Deals, play_to_end, pone_results

CLASSIC = Settings.of("classic")
MODEL_DEALS = 45_000  # how many deals the model plays for each position
REPEATS = 20  # how many times the model plays each of Expert's deals
STARTERS_TRIED = 10
LEAD_PLAYOUTS = 400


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


def by_model(view: ClassicView, decks: Array, random: Generator) -> Array:
    """Return the pone's results when the model plays. Each deck holds the dealer's six cards and then the starter."""
    race = Board.of(view).races[GAME]
    deals = Deals.of(random, DealtCards(np.tile(view.hand, (len(decks), 1)), decks[:, :6], decks[:, 6]))
    deals.toss_bonuses[0, :, view.moves().index(expert(view))] = np.inf  # This makes the pone toss as Expert did.
    start = deals.after_tosses(race)
    return pone_results(race, start, play_to_end(random, start, race))


def results_without_luck(
    view: ClassicView, playouts: list[Playout], random: Generator, starter: Card | None = None
) -> Array:
    """What the model makes of a play-out's cards, over its mean for all cards, is their luck, and is taken out."""
    decks = np.array([(*playout.dealers_six, playout.starter) for playout in playouts])
    known = (starter,) if starter else ()
    any_decks = random.permuted(np.tile(without(DECK, view.hand + known), (MODEL_DEALS, 1)), axis=1)
    if starter:
        any_decks[:, 6] = starter
    lucks = by_model(view, np.repeat(decks, REPEATS, 0), random).reshape(-1, REPEATS).mean(1)
    lucks -= by_model(view, any_decks, random).mean()
    results: Array = np.array([playout.result for playout in playouts]) - lucks
    return results


def standard_error(results: Array, playouts: list[Playout]) -> float:
    """Play-outs that draw the same six from the stock share much of their luck, so they count as one observation."""
    sixes = np.sort(rank_of(np.array([playout.dealers_six for playout in playouts])))
    _, six = np.unique(sixes, axis=0, return_inverse=True)
    return float(np.linalg.norm(np.bincount(six.ravel(), results - results.mean())) / len(results))


class Trial(NamedTuple):
    """A position of the pone's, and how Expert fared from it."""

    view: ClassicView
    playouts: list[Playout]
    results: Array  # without their luck


def at_the_toss(finishes: Iterable[tuple[ClassicView, list[Playout]]], random: Generator) -> Iterator[Trial]:
    for view, playouts in finishes:
        yield Trial(view, playouts, results_without_luck(view, playouts, random))


def at_the_lead(finishes: Iterable[tuple[ClassicView, list[Playout]]], random: Generator) -> Iterator[Trial]:
    """Cut for each finish the first of its starters that leaves it in doubt, and play its deals again with that one."""
    for view, playouts in finishes:
        for first in playouts[:STARTERS_TRIED]:
            deal = after_cut(view, first.dealers_six, first.dealers_toss, first.starter)
            if deal.won or not is_in_doubt(deal.view(PONE)):
                continue
            possible = [playout for playout in playouts if first.starter not in playout.dealers_six][:LEAD_PLAYOUTS]
            again = [play_from_cut(view, each.dealers_six, each.dealers_toss, first.starter) for each in possible]
            yield Trial(deal.view(PONE), again, results_without_luck(view, again, random, first.starter))
            break


def report(trials: Iterable[Trial]) -> None:
    rows = []
    print("score    hand and starter     found  stated     won")
    for view, playouts, results in trials:
        won = 100 * results.mean()
        noise = 100 * standard_error(results, playouts)
        for cached in (judge.evaluate, toss_habits, experts_keeps):
            cached.cache_clear()
        began = time.process_time()
        best = judge.rank(view)[0]
        seconds = time.process_time() - began
        found = 100 * judge.evaluate(view).figures[view.moves().index(best.move), GAME]
        rows.append((found - won, 100 * best.win - won, noise, seconds))
        cards = [*sorted(view.hand), view.cut] if view.cut else sorted(view.hand)
        position = f"{view.scores[0]}-{view.scores[1]}  {spell(cards):20}"
        print(f"{position}{found:6.1f}{100 * best.win:8.1f}{won:8.1f} ± {1.96 * noise:.1f}", flush=True)
    found_errors, stated_errors, noises, times_taken = np.transpose(rows)
    for name, errors in (("found", found_errors), ("stated", stated_errors)):
        sizes = abs(errors)
        print(f"{name}: {np.median(sizes):.1f} points out at the median and {sizes.max():.1f} at worst;", end=" ")
        print(f"{errors.mean():+.1f} on average")
    print(f"one position's play-outs have a standard error of {noises.mean():.1f}")
    print(f"the chances took {times_taken.mean():.2f} s on average, and {times_taken.max():.2f} s at most")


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
    parser.add_argument("--positions", type=int, default=30, help="close finishes, with the pone to toss")
    parser.add_argument("--playouts", type=int, default=1000, help="of each")
    parser.add_argument("--keep", type=Path, metavar="FILE", help="where the play-outs are stored")
    parser.add_argument("--lead", action="store_true", help="measure each at the pone's lead, and not at its toss")
    parser.add_argument("--games", type=int, default=0, help="whole games")
    parser.add_argument("--seed", type=int, default=24)
    args = parser.parse_args()
    if args.positions:
        with TemporaryDirectory() as folder:
            views = islice(close_finishes(args.seed), args.positions)
            finishes = played_out(views, args.playouts, args.keep or Path(folder, "playouts"))
            trials = at_the_lead if args.lead else at_the_toss
            report(trials(finishes, np.random.default_rng(args.seed)))
    if args.games:
        report_games(args.games, args.seed)


if __name__ == "__main__":
    main()
