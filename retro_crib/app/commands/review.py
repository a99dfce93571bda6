"""retro-crib review"""

import argparse
import json
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from retro_crib.app.storage.files import read_record
from retro_crib.app.terminal import printable
from retro_crib.players import coach
from retro_crib.players.coach import Miscount, Review, Verdict
from retro_crib.players.coach.findings import for_both_seats
from retro_crib.players.wording import CONVERTED
from retro_crib.rules.errors import CribError
from retro_crib.rules.grid import GridDeal
from retro_crib.rules.match import Game
from retro_crib.rules.settings import Settings

SUMMARY = "grade the moves of a saved match, and tell luck from skill"
EXAMPLE = "retro-crib review sunday.crib"


class DealNumber(NamedTuple):
    """Both are counted from 1."""

    game: int
    deal: int


class Report(NamedTuple):
    settings: Settings
    reviews: list[Review]  # by game
    totals: Review
    unknown: list[DealNumber]  # the deals in which some of seat 2's cards are not known
    ranks_only: list[DealNumber]
    withheld: DealNumber | None  # a deal in play that was left out, so as not to spoil it
    has_luck: bool  # It is false if every deal has unknown cards.


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a .crib file")
    parser.add_argument("--all", action="store_true", help="list the good moves too")
    parser.add_argument(
        "--spoilers", action="store_true", help="include a deal that is still in play, although that shows its cards"
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object, with every move")


def run(args: argparse.Namespace) -> int:
    report = _review_record(args.file, args.spoilers)
    print(_as_json(args.file, report) if args.json else _as_text(args.file, report, args.all))
    return 0


def _review_record(path: Path, spoilers: bool) -> Report:
    games: list[Game] = []
    record = read_record(path, games.append)
    if spoilers and record.match.bars_help and record.match.deal.turn is not None:
        raise CribError(f"{path}: the coach is off, so --spoilers cannot show a deal in play until this game ends")
    # The steps that a paused record has yet to take may show cards, such as the crib, that nobody has seen.
    if spoilers or not (record.paused and record.match.game and record.match.game.settings.seed):
        record.settle()
    last = record.match.game
    withheld = None
    if last:
        _check_seen(path, last, record.unstated)
        if last.settings.seed and last.deal.turn is not None and not spoilers:
            withheld = DealNumber(len(games) + 1, len(last.deals))
            last = replace(last, deals=last.deals[:-1])
        games.append(last)
    reviews = _review_games(games)

    settings = record.match.settings
    has_made_up_cards = any(part != "die" for part in record.unstated)
    if last and has_made_up_cards and not last.deal.pack.unknown:
        # Cards that only stand in for the real ones bring no luck.
        luck = reviews[-1].luck[0] - coach.luck(settings.game, last.deal)
        reviews[-1] = reviews[-1]._replace(luck=for_both_seats(luck))

    packs = {
        DealNumber(game_number, deal_number): deal.pack
        for game_number, game in enumerate(games, 1)
        for deal_number, deal in enumerate(game.deals, 1)
    }
    unknown = [number for number, pack in packs.items() if pack.unknown]
    return Report(
        settings=settings,
        reviews=reviews,
        totals=Review.combined(settings.game, reviews),
        unknown=unknown,
        ranks_only=[number for number, pack in packs.items() if not pack.suited],
        withheld=withheld,
        has_luck=not unknown or len(unknown) < len(packs),
    )


def _check_seen(path: Path, game: Game, unstated: tuple[str, ...]) -> None:
    """Refuse to judge moves that were made in sight of a cut or a die that the record does not give."""
    deal = game.deal
    if deal.before is None:
        return
    for name, was_seen in (("cut", deal.before.cut_shown), ("die", isinstance(deal, GridDeal) and deal.die)):
        if was_seen and name in unstated:
            raise CribError(f"{path}: the last deal has no '{name}' line, and its moves cannot be judged without it")


def _review_games(games: list[Game]) -> list[Review]:
    from tqdm import tqdm

    reviews: list[Review] = []
    with tqdm(total=len(games), leave=False, delay=1, bar_format="{l_bar}{bar}| {elapsed}<{remaining}") as bar:

        def progress(done: int, steps: int) -> None:
            games_done = len(reviews) + done / max(steps, 1)
            bar.update(min(games_done, len(games) - 1e-9) - bar.n)  # tqdm warns if rounding takes it past the end.

        for game in games:
            reviews.append(coach.review(game, progress))
    return reviews


def _reason(verdict: Verdict) -> str:
    return coach.reason(verdict.view, verdict.move) if verdict.grade else ""


def _as_json(path: Path, report: Report) -> str:
    totals = report.totals
    ratings = [totals.rating(seat) for seat in (0, 1)]
    luck_and_skill = [totals.luck_and_skill(seat, 2) if report.has_luck else (None, None) for seat in (0, 1)]
    games = list(enumerate(report.reviews, 1))
    return json.dumps(
        {
            "file": str(path),
            "game": report.settings.game,
            "loss": [round(loss, 3) for loss in totals.loss],
            "rating": [rating.marks if rating else None for rating in ratings],
            "mistakes": [totals.mistake_count(seat) for seat in (0, 1)],
            "lost": [_losses_json(totals.losses(seat)) for seat in (0, 1)],
            "luck": [luck for luck, _ in luck_and_skill],
            "skill": [skill for _, skill in luck_and_skill],
            "unknown": [{"seat": 2, "what": "cards", **number._asdict()} for number in report.unknown],
            "ranks_only": [number._asdict() for number in report.ranks_only],
            "withheld": report.withheld._asdict() if report.withheld else None,
            "moves": [_verdict_json(game, verdict) for game, review in games for verdict in review.verdicts],
            "chances": [[_rounded_chance(verdict, seat) for verdict in totals.verdicts] for seat in (0, 1)],
            "miscounts": [_miscount_json(game, miscount) for game, review in games for miscount in review.miscounts],
        }
    )


def _rounded_chance(verdict: Verdict, seat: int) -> float | None:
    chance = verdict.chances[seat]
    return None if chance is None else round(chance, 4)


def _losses_json(losses: coach.Losses) -> dict[str, float]:
    return {
        "total": round(losses.total, 3),
        "in_moves": round(losses.in_moves, 3),
        "not_pegged": losses.not_pegged,
        "to_muggins": losses.to_muggins,
    }


def _verdict_json(game: int, verdict: Verdict) -> dict[str, object]:
    suited = verdict.before.pack.suited
    return {
        "game": game,
        "deal": verdict.deal + 1,
        "seat": verdict.seat + 1,
        "move": verdict.move.spell(suited),
        "best": verdict.best.spell(suited),
        "loss": round(verdict.loss, 3),
        "converted": verdict.converted,
        "win": round(verdict.win, 4),
        "grade": verdict.grade,
        "reason": _reason(verdict),
    }


def _miscount_json(game: int, miscount: Miscount) -> dict[str, object]:
    return {
        "game": game,
        "deal": miscount.deal + 1,
        "seat": miscount.seat + 1,
        "for": miscount.kind,
        "due": miscount.due,
        "claimed": miscount.claimed,
        "lost": miscount.lost,
        "given": miscount.given,
    }


def _as_text(path: Path, report: Report, everything: bool) -> str:
    names = [printable(report.settings.called(seat)) for seat in (0, 1)]
    lines = [f"{printable(str(path))}: {report.settings.game}"]
    lines += _finding_lines(report.reviews, names, everything)
    for seat, name in enumerate(names):
        lines += _seat_lines(report, seat, name if report.settings.names[seat] else name.capitalize())
    if report.unknown:
        deals = _count(len(report.unknown), "deal")
        lines.append(
            f"In {deals} some of {names[1]}'s cards are unknown, so that seat's moves, luck and skill are left out."
        )
    if report.ranks_only:
        lines.append(f"In {_count(len(report.ranks_only), 'deal')} no suits are given, so no flush is counted.")
    if report.withheld:
        game, deal = report.withheld
        lines.append(f"Game {game}, deal {deal} is still in play, so it is left out; --spoilers shows its cards.")
    return "\n".join(lines)


def _count(number: int, noun: str) -> str:
    return f"1 {noun}" if number == 1 else f"{number} {noun}s"


def _finding_lines(reviews: list[Review], names: list[str], everything: bool) -> list[str]:
    lines = []
    last_heading = ""
    has_converted_loss = False
    width = max(map(len, names))
    for game, review in enumerate(reviews, 1):
        for finding in review.in_order():
            if isinstance(finding, Miscount):
                text = _miscount_text(finding)
            elif finding.grade or everything:
                text = _verdict_text(finding)
                has_converted_loss |= finding.converted
            else:
                continue
            heading = f"Game {game}, deal {finding.deal + 1}"
            if heading != last_heading:
                lines.append(heading)
                last_heading = heading
            lines.append(f"  {names[finding.seat]:{width}} {text}")
    if has_converted_loss:
        lines.append(CONVERTED)
    return lines


def _verdict_text(verdict: Verdict) -> str:
    suited = verdict.before.pack.suited
    mark = "*" if verdict.converted else " "
    text = f"{verdict.move.spell(suited):13} {verdict.loss:5.2f}{mark}"
    if not verdict.grade:
        return text.rstrip()
    return f"{text} {verdict.grade}: {_reason(verdict)}; best was {verdict.best.spell(suited)}"


def _miscount_text(miscount: Miscount) -> str:
    claim = f"claim {miscount.kind} {miscount.claimed}"
    costs = []
    if miscount.lost:
        costs.append(f"{miscount.lost} not pegged")
    if miscount.given:
        costs.append(f"{miscount.given} to muggins")
    return f"{claim:13} {miscount.loss:5.2f}  miscount: {miscount.due} due; {', '.join(costs) or 'no harm done'}"


def _seat_lines(report: Report, seat: int, name: str) -> list[str]:
    totals = report.totals
    rating = totals.rating(seat)
    losses = totals.losses(seat)
    if rating:
        summary = f"rated {rating.marks} ({rating.word}), mean loss {losses.mean:.2f} in {_count(losses.moves, 'move')}"
    elif seat == 1 and report.unknown:
        summary = "not graded"
    elif report.withheld:
        return []
    else:
        summary = "no move had a choice"
    if report.has_luck:
        luck, skill = totals.luck_and_skill(seat, 1)
        summary += f"; luck {luck:+.1f}, skill {skill:+.1f}"
    lines = [f"{name}: {summary}."]

    mistakes = totals.mistake_count(seat)
    if mistakes:
        lost = f"{losses.total:.2f} points lost in all"
        if losses.in_counting:
            lost += f": {losses.in_moves:.2f} in moves, {losses.not_pegged} not pegged, {losses.to_muggins} to muggins"
        lines.append(f"  {_count(mistakes, 'mistake')}; {lost}.")
    return lines
