"""retro-crib arena"""

import argparse
import json
import math
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from retro_crib.app.commands.options import RULES, add_settings, chosen_settings
from retro_crib.app.terminal import printable
from retro_crib.rules.errors import CribError
from retro_crib.rules.games import GAMES
from retro_crib.rules.house_rules import EXPERT
from retro_crib.rules.moves import parse_number
from retro_crib.rules.settings import Settings
from retro_crib.rules.shuffle import fresh_seed

if TYPE_CHECKING:
    from retro_crib.players.arena.contest import Contest
    from retro_crib.players.arena.standings import Estimate, Standings

SUMMARY = "play two computer players against each other, on the same cards from both seats"
EXAMPLE = "retro-crib arena --game classic --pairs 200 4 greedy"

_FAR_TARGET = 500  # This is so far off that the first deal's margin is all that matters.
_LONGEST_WAIT = 86400  # seconds


def add_arguments(parser: argparse.ArgumentParser) -> None:
    players = "a level from 1 to 4, a simple player such as random, greedy or average, or cmd:COMMAND for your own"
    parser.add_argument("first", metavar="A", help=players)
    parser.add_argument("second", metavar="B", help="its opponent, named in the same way")
    parser.add_argument("--game", required=True, choices=tuple(GAMES), help="the game to play; grid is +CRIB+")
    parser.add_argument(
        "--pairs", default="100", metavar="N", help="how many sets of cards to play twice (default: 100)"
    )
    parser.add_argument(
        "--measure",
        choices=("points", "wins", "games"),
        help="what to compare. With points, only the first deal of each game is played; that is the default for "
        "+CRIB+ with no --target. With games, a lurch counts as it does in a match.",
    )
    parser.add_argument("--without-luck", action="store_true", help="take the luck of the cards out of the figures")
    parser.add_argument(
        "--seed", dest="seed_stem", metavar="WORD", help="deal pair N from the seed WORD-N (default: a new word)"
    )
    parser.add_argument("--jobs", metavar="N", help="how many processes play (default: one for each core)")
    parser.add_argument("--records", type=Path, metavar="FOLDER", help="write each game there, as a .crib file")
    parser.add_argument(
        "--level", dest="request_level", metavar="N", help="the level to ask of a cmd: player (default: the highest)"
    )
    parser.add_argument(
        "--timeout",
        type=float,
        default=10,
        metavar="SECONDS",
        help="how long a cmd: player may take over a move (default: 10)",
    )
    parser.add_argument("--json", action="store_true", help="print the result as one JSON object")
    add_settings(parser, (*RULES, "pegging", "muggins"))


def run(args: argparse.Namespace) -> int:
    from tqdm import tqdm

    from retro_crib.app.storage.files import write_whole
    from retro_crib.players.arena.standings import Standings
    from retro_crib.players.arena.workers import cores, exit_on_signal, play_in_parallel

    pairs = parse_number(args.pairs, 1, 10**8, "--pairs")
    jobs = cores() if args.jobs is None else parse_number(args.jobs, 1, 256, "--jobs")
    contest = _contest(args)
    standings = Standings()
    if args.records:
        args.records.mkdir(parents=True, exist_ok=True)
        if any(args.records.glob("*.crib")):
            raise CribError(f"{args.records} already holds records; name another folder")
    with (
        exit_on_signal(),
        closing(play_in_parallel(contest, pairs, jobs)) as finished,
        tqdm(finished, total=pairs, unit="pair", leave=False, delay=1, mininterval=1) as progress,
    ):
        for pair in progress:
            standings.add(pair)
            if args.records:
                for letter, game in zip("ab", pair.games, strict=True):
                    write_whole(args.records / f"{pair.number:05}{letter}.crib", game.record.encode(errors="replace"))
    measure = args.measure or ("points" if contest.one_deal else "wins")
    report = _as_json if args.json else _as_text
    print(report(contest, pairs, standings, measure))
    return 0


def _contest(args: argparse.Namespace) -> "Contest":
    from retro_crib.players.arena.contest import Contest

    base = Settings.of(args.game)
    has_target = base.target is not None or args.target is not None
    one_deal = args.measure == "points" if args.measure else not has_target
    if one_deal and base.target is None:
        base = replace(base, target=_FAR_TARGET)
    seed_stem = fresh_seed()[:8] if args.seed_stem is None else args.seed_stem
    settings = chosen_settings(args, base).set("seed", seed_stem)
    settings.set("seed", f"{settings.seed}-{args.pairs}")  # This refuses a last seed that a record could not hold.
    top_level = EXPERT - 1 if settings.look_ahead else EXPERT
    level = top_level if args.request_level is None else settings.set("level", args.request_level).level
    if not (math.isfinite(args.timeout) and 0 < args.timeout <= _LONGEST_WAIT):
        raise CribError(f"--timeout must be more than 0 seconds, and at most {_LONGEST_WAIT}")
    contest = Contest(
        settings=replace(settings, level=level),
        names=(args.first, args.second),
        one_deal=one_deal,
        timeout=args.timeout,
        records=bool(args.records),
        without_luck=args.without_luck,
    )
    contest.check()
    return contest


def _as_json(contest: "Contest", pairs: int, standings: "Standings", measure: str) -> str:
    return json.dumps(
        {
            "game": contest.settings.game,
            "players": contest.names,
            "pairs": pairs,
            "seed": contest.settings.seed,
            "measure": measure,
            "without_luck": contest.without_luck,
            "wins": None if contest.one_deal else standings.wins()._asdict(),
            "games": None if contest.one_deal else standings.games()._asdict(),
            "points": standings.points()._asdict(),
            "thinking": [standings.thinking(side)._asdict() for side in (0, 1)],
        }
    )


def _as_text(contest: "Contest", pairs: int, standings: "Standings", measure: str) -> str:
    first, second = map(printable, contest.names)
    unit = "first deals" if contest.one_deal else "games"
    lines = [f"{first} against {second}: {contest.settings.game}, {2 * pairs:,} {unit}, seed {contest.settings.seed}"]
    if contest.without_luck:
        lines[0] += ", without luck"
    if measure == "games":
        games = standings.games()
        lines.append(f"{first} gains {games.mean:+.3f} games a game, with lurches{_interval(games, 1, '.3f')}")
    if not contest.one_deal:
        wins = standings.wins()
        lines.append(f"{first} wins {wins.mean:.1%}{_interval(wins, 100, '.1f')}")
    points = standings.points()
    lines.append(f"{first} gains {points.mean:+.2f} points a deal{_interval(points, 1, '.2f')}")
    for side, name in enumerate((first, second)):
        mean, slowest = standings.thinking(side)
        lines.append(f"{name} thinks for {mean:.1f} ms a move; 99th percentile {slowest:.1f} ms")
    return "\n".join(lines)


def _interval(figure: "Estimate", scale: int, style: str) -> str:
    return "" if figure.error is None else f" ± {scale * figure.error:{style}} (95% interval)"
