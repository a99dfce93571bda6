"""The results of a long match's earlier games, so that opening it need not replay them. They can be thrown away."""

from hashlib import sha256
from pathlib import Path

from retro_crib.app.storage import checked_json
from retro_crib.app.storage.checked_json import as_tuples
from retro_crib.record.reader import read
from retro_crib.record.record import Record, Start
from retro_crib.rules.match import Result
from retro_crib.rules.settings import Settings

FEWEST_GAMES = 3
_NAMING_LINES = 30  # A record's first lines hold its first cards, so they tell matches apart.
_DEFAULTS = vars(Settings())
_LAYOUT = f"earlier games {Result._fields} {_DEFAULTS}"


def _digest(lines: list[str]) -> str:
    return sha256("\n".join(lines).encode(errors="replace")).hexdigest()


def _path(folder: Path, lines: list[str]) -> Path:
    return folder / f"{_digest(lines[:_NAMING_LINES])[:32]}.json"


def _digest_up_to(last_start: Start, lines: list[str]) -> str:
    """Return a digest of the lines that the cached results follow from."""
    return _digest(lines[: last_start.line + 1])


def _unusual(settings: Settings) -> dict[str, object]:
    return {name: value for name, value in vars(settings).items() if value != _DEFAULTS[name]}


def store(folder: Path, record: Record) -> None:
    past = record.match.past
    starts = record.starts[: len(past) + 1]
    if len(starts) < FEWEST_GAMES:
        return
    cached = {
        "digest": _digest_up_to(starts[-1], record.lines),
        "starts": [(start.line, _unusual(start.settings)) for start in starts],
        "results": past,
    }
    checked_json.save(_path(folder, record.lines), _LAYOUT, cached)


def _load(folder: Path, lines: list[str]) -> tuple[list[Start], tuple[Result, ...]] | None:
    cached = checked_json.load(_path(folder, lines), _LAYOUT)
    if cached is None:
        return None
    starts = []
    for line, unusual in cached["starts"]:
        settings = Settings(**{name: as_tuples(value) for name, value in unusual.items()})
        starts.append(Start(line, settings))
    if cached["digest"] != _digest_up_to(starts[-1], lines):
        return None
    return starts, tuple(Result(*as_tuples(row)) for row in cached["results"])


def read_cached(folder: Path, lines: list[str]) -> Record:
    """Replay a record from the last game that the cache knows, and bring the cache up to date."""
    known = _load(folder, lines)
    record = read(lines, known=known)
    known_games = len(known[0]) if known else 0
    if known_games < len(record.starts):
        store(folder, record)
    return record
