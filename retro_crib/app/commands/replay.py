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
from retro_crib.rules.counting import total
from retro_crib.rules.deal import Deal
from retro_crib.rules.errors import CribError
from retro_crib.rules.events import Event
from retro_crib.rules.grid import GridDeal
from retro_crib.rules.match import Game

SUMMARY = "check records and print how they went"
EXAMPLE = "retro-crib replay sunday.crib --json"


class Told(NamedTuple):
    """What is kept of a deal."""

    events: tuple[Event, ...]
    unknown: tuple[tuple[int, str], ...]  # a seat, and its "cards" or its "crib"

    @staticmethod
    def of(deal: Deal) -> "Told":
        cards = ((1, "cards"),) if deal.pack.unknown else ()
        return Told(deal.events, (*cards, (deal.dealer, "crib")) if deal.crib_unknown else cards)


Story = list[list[Told]]  # for each game, each deal


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE", help="* and ? match as in a shell")
    parser.add_argument("--json", action="store_true", help="print one JSON object a file")


def _matching(path: Path) -> list[Path]:
    """Windows leaves wildcards to the program. A file that has the very name comes first."""
    found = [] if os.path.lexists(path) else glob.glob(str(path).replace("[", "[[]"))
    return sorted(map(Path, found)) or [path]


def _replay(path: Path) -> tuple[Record, Story]:
    story: Story = []

    def tell(game: Game) -> None:
        story.append(list(map(Told.of, game.deals)))

    record = read_record(path, tell)
    record.settle()
    if "cut" in record.unstated:  # a stand-in for the cut must not score his knees
        record.match = record.match.at(record.match.deal.unscored())
    if record.match.game:
        tell(record.match.game)
    return record, story


def _as_json(path: Path, record: Record, story: Story) -> str:
    match, game = record.match, record.match.game
    deals = [(number, deal, told) for number, each in enumerate(story, 1) for deal, told in enumerate(each, 1)]
    report: dict[str, object] = {
        "file": str(path),
        "game": match.settings.game,
        "names": [name or None for name in match.settings.names],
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
        for game_number, deal_number, told in deals
        for event in told.events
    ]
    report["unknown"] = [
        {"seat": seat + 1, "what": what, "game": game_number, "deal": deal_number}
        for game_number, deal_number, told in deals
        for seat, what in told.unknown
    ]
    return json.dumps(report)


def _counted(event: Event) -> str:
    if not event.cards:
        return "as claimed" if event.kind == "crib" else ""
    worth = total(event.items)
    note = "" if event.points == worth else "; doubled" if event.points > worth else f"; {worth - event.points} missed"
    return f"{spell(event.cards)}: {aloud(event.items)}{note}"


def _deal_lines(told: Told, names: list[str]) -> list[str]:
    lines, width = [], max(map(len, names))
    for event in told.events:
        what = f"{event.kind} {event.line or ''}"
        lines.append(f"  {names[event.seat]:{width}} {event.points:3} {what:9} {_counted(event)}".rstrip())
    for seat, what in reversed(told.unknown):
        if what == "crib":
            lines.append(f"  {names[seat]:{width}}   ? crib      not counted, since its cards are unknown")
        else:
            lines.append(f"  Some of {names[seat]}'s cards are unknown.")
    return lines


def _as_text(path: Path, record: Record, story: Story) -> str:
    match = record.match
    names = [printable(match.settings.called(seat)) for seat in (0, 1)]
    lines = [f"{printable(str(path))}: {match.settings.game}"]
    lines += (f"The die at line {place + 1} doubles nothing, since the cube is off." for place in record.idle_dice)
    for number, (deals, result) in enumerate(zip(story, match.results(), strict=True), 1):
        for deal_number, told in enumerate(deals, 1):
            lines += [f"Game {number}, deal {deal_number}", *_deal_lines(told, names)]
        still_open = number == len(story) and match.open_game
        ending = "is still open" if still_open else "is drawn"
        if result.winner is not None:
            ending = f"goes to {names[result.winner]}{('', ', a lurch', ', a double lurch')[result.worth - 1]}"
        lines.append(f"Game {number} {ending}: {result.scores[0]} to {result.scores[1]}.")
        if any(what == "crib" for told in deals for _, what in told.unknown):
            lines.append(
                "That leaves out each crib that was not counted, so the result at the table may have differed."
            )
    games, natural = match.tally(), match.tally(natural=True)
    lines.append(f"Match: {games[0]} to {games[1]} in games, {natural[0]} to {natural[1]} natural.")
    return "\n".join(lines)


def run(args: argparse.Namespace) -> int:
    status = 0
    for path in (path for typed in args.files for path in _matching(typed)):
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
