"""retro-crib replay"""

import argparse
import gc
import json
from pathlib import Path

from retro_crib.app.commands.score import items_json
from retro_crib.app.storage.files import read_record
from retro_crib.app.terminal import complain, printable
from retro_crib.rules.calls import aloud
from retro_crib.rules.cards import spell
from retro_crib.rules.counting import total
from retro_crib.rules.deal import Event
from retro_crib.rules.errors import CribError
from retro_crib.rules.grid import GridDeal
from retro_crib.rules.match import Game, Match

SUMMARY = "check records and print how they went"
EXAMPLE = "retro-crib replay sunday.crib --json"

Story = list[list[tuple[Event, ...]]]  # for each game, each deal's events


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
    parser.add_argument("--json", action="store_true", help="print one JSON object a file")


def _replay(path: Path) -> tuple[Match, Story]:
    story: Story = []

    def tell(game: Game) -> None:
        story.append([deal.events for deal in game.deals])

    record = read_record(path, tell)
    record.settle()
    match = record.match
    if "cut" in record.unstated:  # a stand-in for the cut must not score his knees
        match = match.at(match.deal.unscored())
    if match.game:
        tell(match.game)
    return match, story


def _as_json(path: Path, match: Match, story: Story) -> str:
    game = match.game
    report: dict[str, object] = {
        "file": str(path),
        "game": match.settings.game,
        "scores": match.scores,
        "over": bool(game and game.over),
        "winner": game.winner + 1 if game and game.winner is not None else None,
        "helped": bool(game and game.helped),
        "match": {"games": match.tally(), "natural": match.tally(natural=True)},
    }
    if game and isinstance(game.deal, GridDeal) and game.deal.turn is None:
        for kind in ("row", "column"):
            report[f"{kind}s"] = [event.points for event in game.deal.events if event.kind == kind]
    report["events"] = [
        {"seat": event.seat + 1, "points": event.points, "for": event.kind, "game": game_number, "deal": deal_number}
        | ({"line": event.line} if event.line else {})
        | {"items": items_json(event.items)}
        for game_number, deals in enumerate(story, 1)
        for deal_number, events in enumerate(deals, 1)
        for event in events
    ]
    return json.dumps(report)


def _counted(event: Event) -> str:
    worth = total(event.items)
    note = "" if event.points == worth else "; doubled" if event.points > worth else f"; {worth - event.points} missed"
    return f"{spell(event.cards)}: {aloud(event.items)}{note}" if event.cards else ""


def _as_text(path: Path, match: Match, story: Story) -> str:
    lines = [f"{printable(str(path))}: {match.settings.game}"]
    for number, (deals, result) in enumerate(zip(story, match.results(), strict=True), 1):
        for deal_number, events in enumerate(deals, 1):
            lines.append(f"Game {number}, deal {deal_number}")
            for event in events:
                what = f"{event.kind} {event.line or ''}"
                lines.append(f"  seat {event.seat + 1} {event.points:3} {what:9} {_counted(event)}".rstrip())
        still_open = number == len(story) and match.open_game
        ending = "is still open" if still_open else "is drawn"
        if result.winner is not None:
            ending = f"goes to seat {result.winner + 1}{('', ', a lurch', ', a double lurch')[result.worth - 1]}"
        lines.append(f"Game {number} {ending}: {result.scores[0]} to {result.scores[1]}.")
    games, natural = match.tally(), match.tally(natural=True)
    lines.append(f"Match: {games[0]} to {games[1]} in games, {natural[0]} to {natural[1]} natural.")
    return "\n".join(lines)


def run(args: argparse.Namespace) -> int:
    status = 0
    for path in args.files:
        gc.disable()  # a replay makes no cycles, and searching a long one for them takes a quarter of its time
        try:
            report = (_as_json if args.json else _as_text)(path, *_replay(path))
        except (CribError, OSError) as error:
            complain(error)
            status = 2
        else:
            print(report)
        finally:
            gc.enable()
    return status
