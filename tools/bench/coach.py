"""Measure the coach on either game: the levels' ratings, how much of a result is luck, and its speed."""

import argparse
import time
from dataclasses import replace
from statistics import fmean, stdev

from retro_crib.players import choose, coach
from retro_crib.players.arena.standings import estimate
from retro_crib.players.coach.choices import choices_in
from retro_crib.record.record import Record
from retro_crib.rules.match import Game
from retro_crib.rules.settings import Settings

GAMES = {
    "grid": Settings("grid"),
    "grid-crib": Settings("grid", 100, crib=True, cube="post"),
    "grid-look-ahead": Settings("grid", look_ahead=True),
    "grid-every-option": Settings("grid", 100, start=(90, 90), crib=True, cube="post", look_ahead=True),
    "classic": Settings.of("classic"),
}


def played(settings: Settings, seed: str, levels: tuple[int, int]) -> Game:
    record = Record.new(replace(settings, seed=seed))
    while not record.match.game or record.match.open_game:
        record.deal()
        while (seat := record.match.deal.turn) is not None:
            record.play(seat, choose(record.match.deal.view(seat), levels[seat]))
            record.settle()
    return record.match.game


def interval(figures: list[float], places: int = 2) -> str:
    mean, error = estimate(figures, [1] * len(figures))
    return f"{mean:.{places}f} ± {error or 0:.{places}f}"


def ratings(settings: Settings, games: int, seed: str) -> None:
    for level in (1, 2, 3, 4):
        losses = [coach.mean_loss(played(settings, f"{seed}-{n}", (level, 3)), 0) or 0 for n in range(games)]
        marks, word = coach.rating(settings.game, fmean(losses))
        print(f"  level {level}, {games} games: mean loss {interval(losses, 3)}, rated {marks} ({word})")


def luck(settings: Settings, games: int, seed: str, levels: tuple[int, int]) -> None:
    margins = []
    lucks = []
    for number in range(games):
        game = played(settings, f"{seed}-{number}", levels)
        margins.append(game.deal.scores[0] - game.deal.scores[1])
        lucks.append(sum(coach.luck(settings.game, deal) for deal in game.deals))
    before = stdev(margins)
    after = stdev(margin - luck for margin, luck in zip(margins, lucks, strict=True))
    print(f"  level {levels[0]} against {levels[1]}, {games} games: mean luck {interval(lucks)}; the margin's standard")
    print(f"  deviation is {before:.1f}, and {after:.1f} without luck, which is {1 - after / before:.0%} less")


def speed(settings: Settings, games: int, seed: str) -> None:
    hints = []
    reviews = []
    for number in range(games):
        # Each is timed on a game of its own, so that it finds nothing that the other left in a cache.
        for choice in choices_in(played(settings, f"{seed}-hint-{number}", (1, 2))):
            began = time.process_time()
            view = choice.before.view(choice.seat)
            coach.reason(view, coach.rank(view)[0].move)
            hints.append(1000 * (time.process_time() - began))
        game = played(settings, f"{seed}-review-{number}", (1, 2))
        began = time.process_time()
        coach.review(game)
        reviews.append((time.process_time() - began) / (len(game.deals) if settings.game == "grid" else 1))
    print(f"  {len(hints)} hints: mean {fmean(hints):.0f} ms, slowest {max(hints):.0f} ms")
    print(
        f"  {games} reviews of a grid deal or classic game: mean {fmean(reviews):.2f} s, slowest {max(reviews):.2f} s"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="+", choices=GAMES)
    parser.add_argument("--ratings", type=int, default=50, metavar="N", help="games for each level (50)")
    parser.add_argument("--luck", type=int, default=1000, metavar="N", help="games (1000)")
    parser.add_argument("--speed", type=int, default=10, metavar="N", help="games (10)")
    parser.add_argument("--levels", type=int, nargs=2, default=(3, 4), choices=(1, 2, 3, 4), help="for luck (3 4)")
    parser.add_argument("--seed", default="coach")
    args = parser.parse_args()
    for name in args.games:
        print(name)
        if args.speed:
            speed(GAMES[name], args.speed, args.seed)
        if args.ratings:
            ratings(GAMES[name], args.ratings, args.seed)
        if args.luck > 1:
            luck(GAMES[name], args.luck, args.seed, tuple(args.levels))


if __name__ == "__main__":
    main()
