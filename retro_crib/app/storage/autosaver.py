"""Writing each match to its autosave, and holding it in memory until that has been done."""

import logging
import os
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from retro_crib.app.storage import arrivals, autosaves, cache
from retro_crib.app.storage.files import NO_FILE, taking_turns, write_whole
from retro_crib.app.storage.folders import Folders
from retro_crib.app.storage.match_files import KnownFile, MatchFiles
from retro_crib.app.storage.privacy import restrict_folder
from retro_crib.app.storage.scratch import clear_abandoned
from retro_crib.app.storage.writer import Writer
from retro_crib.matches.store import Keeping, OpenMatch
from retro_crib.record.record import Record

logger = logging.getLogger(__name__)


@dataclass
class Snapshot:
    """A match as it was when it was to be saved. Play goes on while it is written."""

    match: OpenMatch
    files: MatchFiles
    record: Record
    length: int  # The record had so many lines. It shares their list with the match, which goes on adding to it.
    first_bookmark: str | None = None  # The folder's bookmark, as it stood at the first try.

    @property
    def is_filed(self) -> bool:
        """Whether every line is in some file, even if not in the autosave."""
        return self.files.filed_lines == self.length

    def encode(self) -> bytes:
        return self.files.encode(self.record, self.length)


class Autosaver:
    def __init__(self, folders: Folders, writer: Writer) -> None:
        self._folders = folders
        self._writer = writer
        self.current: MatchFiles | None = None  # These belong to the match that was last on this window's table.
        self._written: dict[Path, MatchFiles] = {}
        self._snapshots: dict[MatchFiles, Snapshot] = {}  # Other threads read it, so it is replaced and never changed.

    def submit(self, match: OpenMatch, files: MatchFiles) -> None:
        """Have a match written as it is now, in place of any earlier snapshot that is still waiting."""
        self.current = files
        snapshot = Snapshot(match, files, replace(match.record), len(match.record.lines))
        others = {each.files: each for each in self.unwritten() if each.files is not files}
        self._snapshots = others | {files: snapshot}
        if files.mirror:
            self._writer.submit(files.mirror, files.mirror.name, partial(self._write_mirror, files.mirror, snapshot))
        self._writer.submit(files, "The match", partial(self._write, snapshot))

    def unwritten(self) -> list[Snapshot]:
        """Return the matches that are not in their autosaves yet, the latest last."""
        return [snapshot for files, snapshot in self._snapshots.items() if self._writer.holds(files)]

    def unwritten_of(self, files: MatchFiles | None) -> Snapshot | None:
        return next((each for each in self.unwritten() if each.files is files), None)

    def unwritten_at(self, autosave: Path) -> Snapshot | None:
        return next((each for each in reversed(self.unwritten()) if each.files.autosave.path == autosave), None)

    def at_risk(self) -> list[Snapshot]:
        return [snapshot for snapshot in self.unwritten() if not snapshot.is_filed]

    def files_of(self, autosave: Path) -> MatchFiles | None:
        """Return the files of the match that this window wrote there, so that it keeps them when it is continued."""
        return self._written.get(autosave)

    def fault(self, files: MatchFiles | None) -> str:
        return self._writer.fault(files)

    def keeping(self, files: MatchFiles | None) -> Keeping:
        snapshot = self.unwritten_of(files)
        if snapshot is None:
            return "kept"
        if snapshot.is_filed:
            return "filed"
        return "unsaved" if self.fault(files) else "writing"

    def latest(self) -> Path | None:
        current = self.current
        if current and (self._writer.holds(current) or os.path.isfile(current.autosave.path)):
            return current.autosave.path
        folder = self._folders.matches
        return autosaves.bookmarked(folder) or next(iter(autosaves.newest_first(folder)), None)

    def latest_first(self) -> list[Path]:
        """Try once more to write what is waiting, and then list the autosaves, with those that are only in memory."""
        self._writer.finish()
        in_memory = [snapshot.files.autosave.path for snapshot in reversed(self.unwritten())]
        paths = [self.latest(), *in_memory, *autosaves.newest_first(self._folders.matches)]
        return [path for path in dict.fromkeys(paths) if path]

    # The rest runs on the writer's thread.

    def _write_mirror(self, path: Path, snapshot: Snapshot) -> None:
        if not path.exists():
            clear_abandoned(path.parent)
        write_whole(path, snapshot.encode())
        logger.info("Wrote %d lines to %s", snapshot.length, path)

    def _write(self, snapshot: Snapshot) -> None:
        folder = self._folders.matches
        files = snapshot.files
        with taking_turns(folder):
            restrict_folder(folder)
            bookmark = autosaves.read_bookmark(folder)
            if snapshot.first_bookmark is None:
                snapshot.first_bookmark = bookmark
            self._write_autosave(snapshot)
            # A late retry must not displace a match that has been played since, here or in another copy of the game.
            if files is self.current and snapshot.first_bookmark in ("", bookmark):
                autosaves.set_bookmark(files.autosave.path)
        self._written[files.autosave.path] = files
        logger.info("Autosaved %d lines in %s", snapshot.length, files.autosave.path)
        self._remove_rescue_file(snapshot)
        finished_games = len(snapshot.record.match.past)
        if files.cached_games != finished_games:
            files.cached_games = finished_games
            cache.store(self._folders.cache, snapshot.record)

    def _write_autosave(self, snapshot: Snapshot) -> None:
        files = snapshot.files
        if not files.autosave.is_unchanged():
            # Another copy of the game has played on in this match, so each goes on in a file of its own.
            files.autosave = KnownFile(autosaves.new_path(self._folders.matches))
        path = files.autosave.path
        if files.arrival and files.autosave.stamp == NO_FILE:
            arrivals.save(path, files.arrival)  # It comes first, or a kill would make the whole match the player's.
        write_whole(path, snapshot.encode(), backup=path.with_suffix(".bak"), private=True)
        files.autosave = KnownFile.as_it_is(path)

    def _remove_rescue_file(self, snapshot: Snapshot) -> None:
        """Remove the match's rescue file, if all that it holds has just been autosaved."""
        files = snapshot.files
        rescue = files.rescue
        if rescue and files.rescued_lines <= snapshot.length and rescue.is_unchanged():
            with suppress(OSError):
                rescue.path.unlink()
                files.rescue = None
