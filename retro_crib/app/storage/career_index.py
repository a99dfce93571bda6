"""The index of the games in the autosaves. It lies in the cache, and can be thrown away."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from threading import Lock
from typing import Any, NamedTuple

from retro_crib.app.storage import arrivals, checked_json
from retro_crib.app.storage.files import NO_FILE, Stamp, replay_and_find_damage, replay_up_to_damage, stamp_of
from retro_crib.app.storage.folders import Folders
from retro_crib.matches.career import BestHand, CareerIndex, EndedMatch, Findings, PlayedGame, Stopped, Sums
from retro_crib.matches.career_games import Checkpoint, GameCopy, Scores, checkpoint_for, each_once, games_in, mean_loss
from retro_crib.record.reader import game_of, read
from retro_crib.record.record import Record
from retro_crib.rules.errors import CribError

FILE_NAME = "career.json"
_LAYOUT = f"career, rated with miscounts {GameCopy._fields} {PlayedGame._fields} {Sums._fields} {EndedMatch._fields}"
_PUBLISH_EVERY = 0.25  # seconds
_SAVE_EVERY = 5.0  # seconds


class _Stamps(NamedTuple):
    autosave: Stamp = NO_FILE
    arrival_note: Stamp = NO_FILE


class _Entry(NamedTuple):
    """What one autosave held when it was read."""

    stamps: _Stamps
    games: list[GameCopy] | None  # It is None if the match was skipped.

    @property
    def is_counted_in_part(self) -> bool:
        """A damaged autosave's stamp is not kept, so it is read at every scan."""
        return self.games is not None and self.stamps.autosave == NO_FILE


def _scores_from_json(best_hands: list[list[Any]], sums: dict[str, list[int]]) -> Scores:
    return Scores(tuple(map(BestHand._make, best_hands)), {name: Sums._make(row) for name, row in sums.items()})


def _ended_from_json(row: list[Any]) -> EndedMatch:
    return EndedMatch._make(tuple(value) if isinstance(value, list) else value for value in row)


def _copy_from_json(row: list[Any]) -> GameCopy:
    fields = dict(zip(GameCopy._fields, row, strict=True))
    played = dict(zip(PlayedGame._fields, fields["played"], strict=True))
    played["names"] = tuple(played["names"])
    played["best_hands"], played["sums"] = _scores_from_json(played["best_hands"], played["sums"])
    played["ended"] = _ended_from_json(played["ended"]) if played["ended"] else None
    fields["played"] = PlayedGame(**played)
    fields["deals_from_file"] = tuple(_scores_from_json(*deal) for deal in fields["deals_from_file"])
    return GameCopy(**fields)


def _entry_from_json(stamps: list[list[int]], rows: list[list[Any]] | None) -> _Entry:
    games = None if rows is None else list(map(_copy_from_json, rows))
    return _Entry(_Stamps(*map(Stamp._make, stamps)), games)


def _with_loss(copy: GameCopy, loss: float | None) -> GameCopy:
    return copy._replace(played=copy.played._replace(loss=loss))


class DiskCareerIndex(CareerIndex):
    def __init__(self, folders: Folders, autosaves: Callable[[], list[Path]]) -> None:
        self._folder = folders.matches
        self._path = folders.cache / FILE_NAME
        self._autosaves = autosaves
        self._entries: dict[str, _Entry] = {}  # The key is the autosave's name.
        self._unread: set[str] = set()
        self._lock = Lock()  # A second worker may begin before the first has seen that it is to stop.
        self._changed = False
        self._published_at = 0.0
        self._saved_at = 0.0

    def scan(self, stopped: Stopped) -> Findings:
        with self._lock:
            if self.findings is None:
                self._load()
        stamps = self._stamps()
        with self._lock:
            self._entries = {name: entry for name, entry in self._entries.items() if name in stamps}
            current = {name for name, entry in self._entries.items() if entry.stamps == stamps[name]}
            self._unread = stamps.keys() - current
            self._publish()
        checkpoint = checkpoint_for(stopped)
        with self._working():
            for name in stamps:
                if name in self._unread:
                    checkpoint()
                    self._update(name, self._read_entry(name, stamps[name], checkpoint))
        assert self.findings
        return self.findings

    def rate(self, games: Sequence[PlayedGame], stopped: Stopped) -> None:
        checkpoint = checkpoint_for(stopped)
        replay = partial(read, each_game=lambda game: checkpoint())
        records: dict[str, Record] = {}
        with self._working():
            for game in games:
                checkpoint()
                with suppress(CribError, OSError, LookupError):  # The match has changed, as the next scan will see.
                    if game.file not in records:
                        records[game.file] = replay_up_to_damage(self._folder / game.file, replay)
                    self._rate(game, records[game.file], checkpoint)

    def _rate(self, game: PlayedGame, record: Record, checkpoint: Checkpoint) -> None:
        entry = self._entries[game.file]
        copies = {copy.played.key: copy for copy in entry.games or ()}
        copy = copies[game.key]
        loss = mean_loss(game_of(record, copy.number), copy.steps_from_file, checkpoint)
        copies[game.key] = _with_loss(copy, loss)
        self._update(game.file, _Entry(entry.stamps, list(copies.values())))

    def _stamps(self) -> dict[str, _Stamps]:
        stamps = {}
        for path in self._autosaves():
            stamp = stamp_of(path)
            if stamp != NO_FILE:
                stamps[path.name] = _Stamps(stamp, stamp_of(arrivals.note_of(path)))
        return stamps

    def _read_entry(self, name: str, stamps: _Stamps, checkpoint: Checkpoint) -> _Entry:
        day_written = time.strftime("%Y-%m-%d", time.localtime(stamps.autosave.modified_ns / 1e9))
        path = self._folder / name
        try:
            arrival = arrivals.load(path)
            games, is_damaged = replay_and_find_damage(
                path, lambda lines: games_in(lines, name, day_written, arrival, checkpoint)
            )
        except CribError:
            return _Entry(stamps, None)
        except OSError:
            return _Entry(_Stamps(), None)  # No file has these stamps, so it will be tried again.
        if is_damaged:
            stamps = stamps._replace(autosave=NO_FILE)
        before = self._entries.get(name)
        if not (before and before.games and before.stamps.arrival_note == stamps.arrival_note):
            return _Entry(stamps, games)
        losses = {copy.played.key: copy.played.loss for copy in before.games}  # Ratings are too slow to find again.
        return _Entry(stamps, [_with_loss(copy, losses.get(copy.played.key)) for copy in games])

    @contextmanager
    def _working(self) -> Iterator[None]:
        """Publish and save what has been done, even if the work is stopped."""
        self._saved_at = time.monotonic()
        try:
            yield
        finally:
            with self._lock:
                if self._changed:
                    self._changed = False
                    self._publish()
                    self._save()

    def _update(self, name: str, entry: _Entry) -> None:
        with self._lock:
            self._entries[name] = entry
            self._unread.discard(name)
            self._changed = True
            if time.monotonic() > self._saved_at + _SAVE_EVERY:
                self._save()
            if time.monotonic() > self._published_at + _PUBLISH_EVERY:
                self._publish()

    def _publish(self) -> None:
        oldest_first = [self._entries[name] for name in sorted(self._entries)]
        games = each_once(copy for entry in oldest_first for copy in entry.games or ())
        skipped = sum(entry.games is None for entry in oldest_first)
        counted_in_part = sum(entry.is_counted_in_part for entry in oldest_first)
        self.findings = Findings(games, len(self._unread), skipped, counted_in_part)
        self._published_at = time.monotonic()

    def _load(self) -> None:
        """Publish the saved index, so that it can be shown while it is being checked."""
        if saved := checked_json.load(self._path, _LAYOUT):
            self._entries = {name: _entry_from_json(*row) for name, row in saved.items()}
            self._publish()

    def _save(self) -> None:
        checked_json.save(self._path, _LAYOUT, self._entries)
        self._saved_at = time.monotonic()
