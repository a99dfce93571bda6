"""retro-crib review"""

import argparse
import json
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from retro_crib.app.storage.files import read_record
from retro_crib.app.terminal import printable
from retro_crib.players import coach
from retro_crib.players.coach import one_sided
from retro_crib.players.wording import CONVERTED
from retro_crib.rules.errors import CribError
from retro_crib.rules.grid import GridDeal
from retro_crib.rules.match import Game
from retro_crib.rules.settings import Settings

SUMMARY = "grade the moves of a record, and tell luck from skill"
EXAMPLE = "retro-crib review sunday.crib"


class Findings(NamedTuple):
    settings: Settings
    reviews: list[coach.Review]
    unknown: list[tuple[int, int]]  # the game and the deal, from 1, wherever seat 2's cards are not known
    has_luck: bool  # false if that is so of every deal


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument("--all", action="store_true", help="list the good moves too")
    parser.add_argument("--json", action="store_true", help="print one JSON object, with every move")


def run(args: argparse.Namespace) -> int:
    games: list[Game] = []
    record = read_record(args.file, games.append)
    record.settle()
    name, last = record.match.settings.game, record.match.game
    if last:
        _check_seen(args.file, last, record.unstated)
        games.append(last)
    reviews = _review(games)
    # Cards that only stand in for the real ones bring no luck.
    if last and {*record.unstated} - {"die"} and not last.deal.pack.unknown:
        luck = reviews[-1].luck[0] - coach.luck(name, last.deal)
        reviews[-1] = reviews[-1]._replace(luck=(luck, -luck))
    deals = {(number, at): deal for number, game in enumerate(games, 1) for at, deal in enumerate(game.deals, 1)}
    unknown = [place for place, deal in deals.items() if deal.pack.unknown]
    findings = Findings(record.match.settings, reviews, unknown, not unknown or len(unknown) < len(deals))
    print(_as_json(args.file, findings) if args.json else _as_text(args.file, findings, args.all))
    return 0


def _check_seen(path: Path, game: Game, unstated: tuple[str, ...]) -> None:
    """Refuse to judge moves that were made in sight of a cut or a die that the record does not give."""
    deal = game.deal
    if deal.before is None:
        return
    for name, seen in (("cut", deal.before.cut_shown), ("die", isinstance(deal, GridDeal) and deal.die)):
        if seen and name in unstated:
            raise CribError(f"{path}: the last deal has no '{name}' line, and its moves cannot be judged without it")


def _review(games: list[Game]) -> list[coach.Review]:
    from tqdm import tqdm

    with tqdm(total=len(games), leave=False, delay=1, bar_format="{l_bar}{bar}| {elapsed}<{remaining}") as bar:
        reviews: list[coach.Review] = []

        def progress(done: int, steps: int) -> None:
            bar.update(min(len(reviews) + done / steps, len(games) - 1e-9) - bar.n)

        for game in games:
            reviews.append(one_sided.review(game, progress))
    return reviews


def _losses(reviews: list[coach.Review]) -> list[list[float]]:
    return [[move.loss for review in reviews for move in review.verdicts if move.seat == seat] for seat in (0, 1)]


def _reason(verdict: coach.Verdict) -> str:
    return coach.reason(verdict.before.view(verdict.seat), verdict.move) if verdict.grade else ""


def _sums(pairs: list[tuple[float, float]]) -> list[float]:
    return [round(sum(pair[seat] for pair in pairs), 2) + 0.0 for seat in (0, 1)]  # the sum turns -0.0 into 0.0


def _as_json(path: Path, findings: Findings) -> str:
    name, reviews = findings.settings.game, findings.reviews
    losses = _losses(reviews)
    moves = [
        {
            "game": number,
            "deal": verdict.deal + 1,
            "seat": verdict.seat + 1,
            "move": str(verdict.move),
            "best": str(verdict.best),
            "loss": round(verdict.loss, 3),
            "converted": verdict.converted,
            "win": round(verdict.win, 4),
            "grade": verdict.grade,
            "reason": _reason(verdict),
        }
        for number, review in enumerate(reviews, 1)
        for verdict in review.verdicts
    ]
    return json.dumps(
        {
            "file": str(path),
            "game": name,
            "loss": [round(fmean(seat or [0]), 3) for seat in losses],
            "rating": [coach.rating(name, fmean(seat))[0] if seat else None for seat in losses],
            "luck": _sums([review.luck for review in reviews]) if findings.has_luck else [None, None],
            "skill": _sums([review.skill for review in reviews]) if findings.has_luck else [None, None],
            "unknown": [{"seat": 2, "what": "cards", "game": game, "deal": deal} for game, deal in findings.unknown],
            "moves": moves,
        }
    )


def _as_text(path: Path, findings: Findings, everything: bool) -> str:
    name, reviews = findings.settings.game, findings.reviews
    names = [printable(findings.settings.called(seat)) for seat in (0, 1)]
    lines, last_heading, converted = [f"{printable(str(path))}: {name}"], "", False
    for number, review in enumerate(reviews, 1):
        for verdict in review.verdicts:
            if not (verdict.grade or everything):
                continue
            heading = f"Game {number}, deal {verdict.deal + 1}"
            if heading != last_heading:
                lines.append(heading)
                last_heading = heading
            who = names[verdict.seat].ljust(max(map(len, names)))
            loss = f"{verdict.loss:5.2f}{'*' if verdict.converted else ' '}"
            lines.append(f"  {who} {verdict.move!s:13} {loss} {verdict.grade}".rstrip())
            converted |= verdict.converted
            if verdict.grade:
                lines[-1] += f": {_reason(verdict)}; best was {verdict.best}"
    if converted:
        lines.append(CONVERTED)
    luck, skill = _sums([review.luck for review in reviews]), _sums([review.skill for review in reviews])
    for seat, losses in enumerate(_losses(reviews)):
        rated = "not graded" if seat and findings.unknown else "no move had a choice"
        if losses:
            marks, word = coach.rating(name, fmean(losses))
            count = "1 move" if len(losses) == 1 else f"{len(losses)} moves"
            rated = f"rated {marks} ({word}), mean loss {fmean(losses):.2f} in {count}"
        if findings.has_luck:
            rated += f"; luck {luck[seat]:+.1f}, skill {skill[seat]:+.1f}"
        lines.append(f"{names[seat] if findings.settings.names[seat] else names[seat].capitalize()}: {rated}.")
    if findings.unknown:
        count = "1 deal" if len(findings.unknown) == 1 else f"{len(findings.unknown)} deals"
        lines.append(
            f"In {count} some of {names[1]}'s cards are unknown, so that seat's moves, luck and skill are left out."
        )
    return "\n".join(lines)
