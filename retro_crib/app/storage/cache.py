"""The results of a long match's earlier games, so that opening it need not replay them. It can be thrown away."""

import json
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from retro_crib import __version__
from retro_crib.app.storage.files import read_bytes, write_whole
from retro_crib.record.reader import read
from retro_crib.record.record import Record, Start
from retro_crib.rules.match import Result
from retro_crib.rules.settings import Settings

FEWEST_GAMES = 3
_NAMING_LINES = 30  # they hold the first cards, so they tell matches apart


def _digest(lines: list[str]) -> str:
    return sha256("\n".join([__version__, *lines]).encode(errors="replace")).hexdigest()


def _path(folder: Path, lines: list[str]) -> Path:
    return folder / f"{_digest(lines[:_NAMING_LINES])[:32]}.json"


def store(folder: Path, record: Record) -> None:
    starts, past = record.starts[: len(record.match.past) + 1], record.match.past
    if len(starts) >= FEWEST_GAMES:
        defaults = vars(Settings())
        games = [(line, {k: v for k, v in vars(settings).items() if v != defaults[k]}) for line, settings in starts]
        body = json.dumps([games, past], separators=(",", ":"))
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            seal = _digest([*record.lines[: starts[-1].line + 1], body])
            write_whole(_path(folder, record.lines), f"{seal}\n{starts[-1].line}\n{body}".encode())


def _recall(folder: Path, lines: list[str]) -> tuple[list[Start], tuple[Result, ...]] | None:
    try:
        seal, line, body = read_bytes(_path(folder, lines), 10**8).decode().split("\n")
        if seal != _digest([*lines[: int(line) + 1], body]):
            return None
    except (OSError, ValueError):
        return None
    games, past = json.loads(body)
    starts = [
        Start(line, Settings(**{name: tuple(v) if isinstance(v, list) else v for name, v in settings.items()}))  # type: ignore[arg-type]
        for line, settings in games
    ]
    return starts, tuple(
        Result(tuple(scores), winner, worth, tuple(map(tuple, deals)), helped)
        for scores, winner, worth, deals, helped in past
    )


def read_cached(folder: Path, lines: list[str]) -> Record:
    known = _recall(folder, lines)
    record = read(lines, known=known)
    if not known or len(known[0]) < len(record.starts):
        store(folder, record)
    return record
