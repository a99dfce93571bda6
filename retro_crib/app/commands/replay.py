"""retro-crib replay"""

import argparse
import gc
import glob
import json
import os
from pathlib import Path
from typing import NamedTuple

from retro_crib.app.commands.score import items_json
from retro_crib.app.storage.files import read_record
from retro_crib.app.terminal import complain, printable
from retro_crib.record.record import Record
from retro_crib.rules.calls import aloud
from retro_crib.rules.cards import spell
from retro_crib.rules.counting import NEED_SUITS, total
from retro_crib.rules.deal import Deal
from retro_crib.rules.errors import CribError
from retro_crib.rules.events import Event
from retro_crib.rules.grid import GridDeal
from retro_crib.rules.match import Game, Match, Result
from retro_crib.rules.scorecard import Scorecard

SUMMARY = "check saved matches against the rules, and print how they went"
EXAMPLE = "retro-crib replay sunday.crib --json"

_LURCH_WORDS = {1: "", 2: ", a lurch", 3: ", a double lurch"}  # The key is how many games the win counts as.


class DealSummary(NamedTuple):
    """What the report needs of a deal. The deal itself holds all its moments, and is too large to keep."""

    events: tuple[Event, ...]
    dealer: int
    has_unknown_cards: bool
    crib_unknown: bool
    suited: bool


GameSummary = list[DealSummary]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="+", type=Path, metavar="FILE", help="a .crib file; the name may hold the wildcards * and ?"
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object for each file")


def run(args: argparse.Namespace) -> int:
    write_report = _as_json if args.json else _as_text
    status = 0
    for pattern in args.files:
        for path in _expand_wildcards(pattern):
            # A replay makes no reference cycles, and searching a long one for them takes a quarter of its time.
            gc.disable()
            try:
                report = write_report(path, *_replay(path))
            except (CribError, OSError) as error:
                complain(error)
                status = 2
            else:
                print(report)
            finally:
                gc.enable()
    return status


def _expand_wildcards(path: Path) -> list[Path]:
    """Expand * and ?, which Windows leaves to the program. A file that has the very name comes first."""
    if os.path.lexists(path):
        return [path]
    pattern = str(path).replace("[", "[[]")
    return sorted(map(Path, glob.glob(pattern))) or [path]


def _summarize(deal: Deal) -> DealSummary:
    return DealSummary(deal.events, deal.dealer, bool(deal.pack.unknown), deal.crib_unknown, deal.pack.suited)


def _replay(path: Path) -> tuple[Record, list[GameSummary]]:
    games: list[GameSummary] = []

    def add_game(game: Game) -> None:
        games.append([_summarize(deal) for deal in game.deals])

    record = read_record(path, add_game)
    record.settle()
    if "cut" in record.unstated:
        # The cut was drawn at random, so it must not score his knees.
        record.match = record.match.at(record.match.deal.unscored())
    if record.match.game:
        add_game(record.match.game)
    return record, games


def _as_json(path: Path, record: Record, games: list[GameSummary]) -> str:
    match = record.match
    game = match.game
    report: dict[str, object] = {
        "file": str(path),
        "game": match.settings.game,
        "names": [name or None for name in match.settings.names],
        "scores": match.scores,
        "over": bool(game and game.over),
        "winner": game.winner + 1 if game and game.winner is not None else None,
        "helped": bool(game and game.helped),
        "match": _match_json(match),
    }
    if game and isinstance(game.deal, GridDeal) and game.deal.turn is None:
        report["rows"] = [event.points for event in game.deal.events if event.kind == "row"]
        report["columns"] = [event.points for event in game.deal.events if event.kind == "column"]
    events = []
    unknown = []
    ranks_only = []
    for game_number, deals in enumerate(games, 1):
        for deal_number, deal in enumerate(deals, 1):
            where = {"game": game_number, "deal": deal_number}
            events += [_event_json(event, where, deal.suited) for event in deal.events]
            if deal.has_unknown_cards:
                unknown.append({"seat": 2, "what": "cards", **where})
            if deal.crib_unknown:
                unknown.append({"seat": deal.dealer + 1, "what": "crib", **where})
            if not deal.suited:
                ranks_only.append(where)
    report["events"] = events
    report["unknown"] = unknown
    if ranks_only:
        report["uncounted"] = NEED_SUITS
        report["ranks_only"] = ranks_only
    return json.dumps(report)


def _match_json(match: Match) -> dict[str, object]:
    card = match.scorecard
    report: dict[str, object] = {
        "games": match.tally(),
        "natural": match.tally(natural=True),
        "over": card.over,
        "winner": None if card.winner is None else card.winner + 1,
    }
    if card.is_club:
        report["points"] = card.points
        report["spread"] = card.spread(0)
    return report


def _event_json(event: Event, where: dict[str, int], suited: bool) -> dict[str, object]:
    report: dict[str, object] = {"seat": event.seat + 1, "points": event.points, "for": event.kind, **where}
    if event.line:
        report["line"] = event.line
    report["items"] = items_json(event.items, suited)
    return report


def _as_text(path: Path, record: Record, games: list[GameSummary]) -> str:
    match = record.match
    names = [printable(match.settings.called(seat)) for seat in (0, 1)]
    lines = [f"{printable(str(path))}: {match.settings.game}"]
    for index in record.idle_dice:
        lines.append(f"The die at line {index + 1} doubles nothing, since the cube is off.")
    for number, (deals, result) in enumerate(zip(games, match.results(), strict=True), 1):
        for deal_number, deal in enumerate(deals, 1):
            lines.append(f"Game {number}, deal {deal_number}")
            lines += _deal_lines(deal, names)
        outcome = _outcome(result, names) if number <= match.finished else "is still open"
        lines.append(f"Game {number} {outcome}: {result.scores[0]} to {result.scores[1]}.")
        if any(deal.crib_unknown for deal in deals):
            lines.append(
                "That leaves out each crib that was not counted, so the result at the table may have differed."
            )
        if not all(deal.suited for deal in deals):
            lines.append(
                "Without suits, flushes and nobs were not counted, so the score at the table may have differed."
            )
    won = match.tally()
    natural = match.tally(natural=True)
    lines.append(f"Match: {won[0]} to {won[1]} in games, {natural[0]} to {natural[1]} natural.")
    if match.scorecard.has_end:
        lines += _scorecard_lines(match.scorecard, names)
    return "\n".join(lines)


def _scorecard_lines(card: Scorecard, names: list[str]) -> list[str]:
    """Say how a match that ends stands. Like all the other pairs, these have seat 1's figure first."""
    lines = []
    title = f"The best of {card.length}"
    if card.is_club:
        title = "The club card"
        lines.append(
            f"Club card after {len(card.entries)} of {card.length} games: {card.points[0]} to {card.points[1]} "
            f"in game points, and a spread of {card.spread(0):+} for {names[0]}."
        )
    if card.winner is not None:
        lines.append(f"{title} goes to {names[card.winner]}.")
    elif not card.is_club:
        lines.append(f"{title} is still open: {card.games_to_win} games win it.")
    return lines


def _outcome(result: Result, names: list[str]) -> str:
    if result.winner is None:
        return "is drawn"
    return f"goes to {names[result.winner]}{_LURCH_WORDS[result.worth]}"


def _deal_lines(deal: DealSummary, names: list[str]) -> list[str]:
    width = max(map(len, names))
    lines = []
    for event in deal.events:
        kind = f"{event.kind} {event.line or ''}"
        count = _count_in_words(event, deal.suited)
        lines.append(f"  {names[event.seat]:{width}} {event.points:3} {kind:9} {count}".rstrip())
    if deal.crib_unknown:
        lines.append(f"  {names[deal.dealer]:{width}}   ? crib      not counted, since its cards are unknown")
    if deal.has_unknown_cards:
        lines.append(f"  Some of {names[1]}'s cards are unknown.")
    return lines


def _count_in_words(event: Event, suited: bool) -> str:
    if not event.cards:
        return "as claimed" if event.kind == "crib" else ""
    said = f"{spell(event.cards, suited)}: {aloud(event.items)}"
    worth = total(event.items)
    if event.points > worth:
        return f"{said}; doubled"
    if event.points < worth:
        return f"{said}; {worth - event.points} missed"
    return said
