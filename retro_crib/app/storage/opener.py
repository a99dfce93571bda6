"""Reading a match from a file, and choosing the autosave in which it goes on."""

import filecmp
import logging
import os
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from retro_crib.app.storage import arrivals, autosaves, cache, rescue
from retro_crib.app.storage.autosaver import Autosaver, Snapshot
from retro_crib.app.storage.files import read_lines
from retro_crib.app.storage.folders import Folders
from retro_crib.app.storage.match_files import KnownFile, MatchFiles
from retro_crib.app.storage.rescue import Rescuer
from retro_crib.app.storage.scratch import clear_abandoned
from retro_crib.app.storage.text import readable, split_lines
from retro_crib.matches.arrival import Arrival
from retro_crib.record.reader import RecordError, salvage
from retro_crib.record.record import Record
from retro_crib.rules.errors import CribError

logger = logging.getLogger(__name__)


class Opened(NamedTuple):
    record: Record
    files: MatchFiles
    damage: str = ""  # It says why only a part of the file could be read.


class Opener:
    def __init__(self, folders: Folders, autosaver: Autosaver, rescuer: Rescuer) -> None:
        self._folders = folders
        self._autosaver = autosaver
        self._rescuer = rescuer

    def new_files(self, arrival: Arrival | None = None) -> MatchFiles:
        return MatchFiles(KnownFile(autosaves.new_path(self._folders.matches)), arrival)

    def is_autosave(self, path: Path) -> bool:
        """A `.bak` lies in the same folder, but no match may go on in one, since the next save would replace it."""
        return path.match("*.crib") and os.path.realpath(path.parent) == os.path.realpath(self._folders.matches)

    def replay(self, typed: list[str]) -> Record:
        return cache.read_cached(self._folders.cache, list(map(readable, typed)))

    def _from_memory(self, snapshot: Snapshot) -> Opened:
        """The match keeps its files, so that its next move takes the place of the write that is waiting."""
        text = snapshot.files.text(snapshot.record, snapshot.length)
        return Opened(self.replay(split_lines(text)), snapshot.files)

    def open_latest(self) -> Opened:
        if snapshot := self._autosaver.unwritten_of(self._autosaver.current):
            return self._from_memory(snapshot)
        path = self._autosaver.latest()
        if path is None:
            raise CribError("There is no match to continue yet.")
        return self.open(path)

    def open(self, path: Path) -> Opened:
        if snapshot := self._autosaver.unwritten_at(path):
            return self._from_memory(snapshot)
        source = KnownFile.as_it_is(path)
        typed = read_lines(path)
        try:
            record = self.replay(typed)
        except RecordError as error:
            logger.warning("A match is damaged at line %d", error.line)
            return self._salvage(path, typed, error)
        files = self._files_for(source, record)
        files.typed = typed[: len(record.lines)]
        files.cached_games = len(record.match.past)
        files.filed_lines = len(record.lines)
        logger.info("Opened %s", path)
        return Opened(record, files)

    def _files_for(self, source: KnownFile, record: Record) -> MatchFiles:
        if self.is_autosave(source.path):
            return self._going_on_in(source) or self.new_files(Arrival.at_end_of(record.match))
        files = self._in_identical_autosave(source) or self.new_files(self._arrival_from(source.path, record))
        if self._rescuer.is_rescue_file(source.path):
            files.rescue = source
            files.rescued_lines = len(record.lines)
        else:
            files.named = source
            clear_abandoned(source.path.parent)
        return files

    def _going_on_in(self, autosave: KnownFile) -> MatchFiles | None:
        """Return the files with which a match goes on in its autosave, or None if its arrival note cannot be read."""
        try:
            arrival = arrivals.load(autosave.path)
        except (CribError, OSError):
            return None
        files = self._autosaver.files_of(autosave.path) or MatchFiles(autosave)
        return replace(files, autosave=autosave, arrival=arrival)

    def _in_identical_autosave(self, source: KnownFile) -> MatchFiles | None:
        """Look for an autosave that is the same as a file, so that opening the file does not add one each time."""
        for path in self._autosaver.latest_first():
            autosave = KnownFile.as_it_is(path)
            if autosave.stamp.size != source.stamp.size or self._autosaver.unwritten_at(path):
                continue
            with suppress(CribError, OSError):
                if filecmp.cmp(path, source.path, shallow=False):
                    return MatchFiles(autosave, arrivals.load(path))
        return None

    def _arrival_from(self, path: Path, record: Record) -> Arrival | None:
        """Return the arrival of a match that goes on in a new autosave, from this much of this file."""
        end = Arrival.at_end_of(record.match)
        if self._rescuer.is_rescue_file(path):
            known = rescue.arrival_in(path)
        elif self.is_autosave(path):
            try:
                known = arrivals.load(path)
            except (CribError, OSError):
                return end
        else:
            return end
        return None if known is None else min(known, end)

    def _salvage(self, path: Path, typed: list[str], error: RecordError) -> Opened:
        """Take the lines before the bad one, or an autosave's last good copy if that holds more."""
        record = salvage(list(map(readable, typed)), error.line)
        if self.is_autosave(path):
            with suppress(CribError, OSError):
                backup_lines = read_lines(path.with_suffix(".bak"))
                backup = self.replay(backup_lines)
                if record is None or len(backup.lines) > len(record.lines):
                    record = backup
                    typed = backup_lines
        damage = f"{path.name}: {error}"
        if record is None:
            raise CribError(damage)
        files = self.new_files(self._arrival_from(path, record))
        files.typed = typed[: len(record.lines)]
        return Opened(record, files, damage)
