"""The ledger of the autosaves. Its index lies in the cache, and can be thrown away."""

import json
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from statistics import fmean
from threading import Lock
from typing import NamedTuple

from retro_crib import __version__
from retro_crib.app.storage.files import read_bytes, read_lines, write_whole
from retro_crib.app.storage.folders import Folders
from retro_crib.app.storage.played import placed, played
from retro_crib.app.storage.privacy import make_folder
from retro_crib.app.storage.text import readable
from retro_crib.matches.career import BestHand, CareerIndex, Findings, Played, Stopped
from retro_crib.players import coach
from retro_crib.players.advice import loss_of
from retro_crib.players.coach.choices import choices_in
from retro_crib.record.reader import game_of, read
from retro_crib.record.record import Record
from retro_crib.rules.errors import CribError
from retro_crib.rules.match import Game

_TELLING = 0.25  # seconds between findings
_SAVING = 5.0  # and between writings of the index


class _Entry(NamedTuple):
    stamp: list[int]  # the file's time and size when it was read
    games: list[Played] | None  # None if it was skipped


def _seal(body: bytes) -> bytes:
    return sha256(f"{__version__} {Played._fields}".encode() + body).hexdigest().encode()


def _revived(row: list[object]) -> Played:
    game = Played._make(row)
    return game._replace(names=(game.names[0], game.names[1]), feats=tuple(map(BestHand._make, game.feats)))


def _check(stopped: Stopped) -> None:
    if stopped():
        raise CancelledError


def _mean_loss(game: Game, stopped: Stopped) -> float:
    """As the coach's, but it can be stopped at any move."""
    losses = []
    for choice in choices_in(game):
        if choice.seat == 0:
            _check(stopped)
            losses.append(loss_of(choice.move, coach.rank(choice.before.view(0))))
    return fmean(losses or [0])


class DiskCareerIndex(CareerIndex):
    def __init__(self, folders: Folders, autosaves: Callable[[], list[Path]]) -> None:
        self._folder, self._index, self._autosaves = folders.matches, folders.cache / "ledger.json", autosaves
        self._entries: dict[str, _Entry] = {}
        self._unread: set[str] = set()
        self._lock = Lock()  # a second worker may begin before the first has seen that it is to stop
        self._changed = False
        self._told = self._saved = 0.0

    def scan(self, stopped: Stopped) -> Findings:
        with self._lock:
            if not self.findings and (known := self._recall()):  # it can be shown while it is being checked
                self._entries = known
                self._tell()
        stamps = {}
        for path in self._autosaves():
            with suppress(OSError):
                status = path.stat()
                stamps[path.name] = [status.st_mtime_ns, status.st_size]
        with self._lock:
            known = self._entries
            self._entries = {name: known[name] for name in stamps if name in known}
            self._unread = {name for name in stamps if name not in known or known[name].stamp != stamps[name]}
            self._tell()
        with self._working():
            for name, stamp in stamps.items():
                if name in self._unread:
                    _check(stopped)
                    self._note(name, self._entry(name, stamp, stopped))
        assert self.findings
        return self.findings

    def rate(self, games: Sequence[Played], stopped: Stopped) -> None:
        records: dict[str, Record] = {}
        with self._working():
            for game in games:
                _check(stopped)
                with suppress(CribError, OSError, LookupError):  # it has changed since, and the next scan will see that
                    if game.file not in records:
                        records[game.file] = self._read(game.file, lambda _: _check(stopped))
                    stamp, rows = self._entries[game.file]
                    place = {row.key: place for place, row in enumerate(rows or ())}[game.key]
                    rated = game._replace(loss=_mean_loss(game_of(records[game.file], place), stopped))
                    self._note(game.file, _Entry(stamp, [rated if row.key == game.key else row for row in rows or ()]))

    def _read(self, name: str, each_game: Callable[[Game], None]) -> Record:
        record = read(list(map(readable, read_lines(self._folder / name))), each_game)
        record.check_known()
        return record

    def _entry(self, name: str, stamp: list[int], stopped: Stopped) -> _Entry:
        games, undated = [], time.strftime("%Y-%m-%d", time.localtime(stamp[0] / 1e9))

        def add(game: Game) -> None:
            _check(stopped)
            games.append(played(game, name, undated))

        try:
            record = self._read(name, add)
        except CribError:
            return _Entry(stamp, None)
        except OSError:
            return _Entry([], None)  # so that it is tried again
        if not record.match.game:
            return _Entry(stamp, [])
        add(record.match.game)
        before = self._entries.get(name, _Entry([], None)).games or ()
        losses = {game.key: game.loss for game in before}
        for number in range(len(games)):
            _check(stopped)
            game = placed(games[number], record, number)
            games[number] = game._replace(loss=losses.get(game.key))
        return _Entry(stamp, games)

    @contextmanager
    def _working(self) -> Iterator[None]:
        """What has been done is told and saved, even if the work is stopped."""
        self._saved = time.monotonic()
        try:
            yield
        finally:
            with self._lock:
                if self._changed:
                    self._tell()
                    self._save()

    def _note(self, name: str, entry: _Entry) -> None:
        with self._lock:
            self._entries[name], self._changed = entry, True
            self._unread.discard(name)
            if time.monotonic() > self._saved + _SAVING:
                self._save()
                self._changed = True  # there may be more to tell
            if time.monotonic() > self._told + _TELLING:
                self._tell()

    def _tell(self) -> None:
        """Of a game's copies, the one in the oldest autosave that finishes it counts. Their names tell their age."""
        once: dict[str, Played] = {}
        for _, entry in sorted(self._entries.items()):
            for game in entry.games or ():
                if game.key not in once or not once[game.key].over:
                    once[game.key] = game
        skipped = sum(entry.games is None for entry in self._entries.values())
        self.findings = Findings(sorted(once.values(), key=lambda game: game.date), len(self._unread), skipped)
        self._told = time.monotonic()

    def _recall(self) -> dict[str, _Entry]:
        try:
            seal, _, body = read_bytes(self._index, 10**9).partition(b"\n")
        except (OSError, CribError):
            return {}
        entries = json.loads(body) if seal == _seal(body) else {}
        return {name: _Entry(stamp, rows and list(map(_revived, rows))) for name, (stamp, rows) in entries.items()}

    def _save(self) -> None:
        body = json.dumps(self._entries, separators=(",", ":")).encode()
        self._changed, self._saved = False, time.monotonic()
        with suppress(OSError):
            make_folder(self._index.parent)
            write_whole(self._index, _seal(body) + b"\n" + body, private=True)
