"""The matches on disk. `retro_crib.matches.store.Store` describes the methods that the scenes use."""

import logging
import os
from pathlib import Path
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from retro_crib.app.storage import arrivals, descriptions, named_files
from retro_crib.app.storage.autosaver import Autosaver
from retro_crib.app.storage.files import NO_FILE, read_lines, stamp_of
from retro_crib.app.storage.folders import Folders
from retro_crib.app.storage.friends import is_guests_copy
from retro_crib.app.storage.match_files import KnownFile, MatchFiles
from retro_crib.app.storage.opener import Opened, Opener
from retro_crib.app.storage.rescue import Rescuer
from retro_crib.app.storage.writer import Writer
from retro_crib.matches.seats import GUEST_SEAT, HOST_SEAT
from retro_crib.matches.store import Keeping, OpenMatch, Summary
from retro_crib.record.record import Record
from retro_crib.rules.errors import CribError

if TYPE_CHECKING:
    from retro_crib.app.storage.practice_journal import DiskJournal
    from retro_crib.app.storage.practice_mistakes import DiskMistakes

logger = logging.getLogger(__name__)


class MatchStore:
    """Knows which files belong to each open match, and hands the work to the autosaver, the opener and the rescuer.

    Until a match has been written, its autosave's path stands for the match in memory.
    """

    def __init__(self, folders: Folders, writer: Writer) -> None:
        self.mirror: Path | None = None  # This file is to be kept up to date with the next match that is played.
        self._folders = folders
        self._writer = writer
        self._journal: DiskJournal | None = None
        self._mistakes: DiskMistakes | None = None
        self._autosaver = Autosaver(folders, writer)
        self._rescuer = Rescuer(folders)
        self._opener = Opener(folders, self._autosaver, self._rescuer)
        self._files: WeakKeyDictionary[OpenMatch, MatchFiles] = WeakKeyDictionary()

    def _files_of(self, match: OpenMatch) -> MatchFiles:
        if match in self._files:
            return self._files[match]
        return self._files.setdefault(match, self._opener.new_files())  # A Save's thread may have come first.

    @property
    def played(self) -> bool:
        return self._autosaver.current is not None

    @property
    def journal(self) -> "DiskJournal":
        from retro_crib.app.storage.practice_journal import DiskJournal  # It would slow the launch.

        self._journal = self._journal or DiskJournal(self._folders, self._writer, self._rescuer)
        return self._journal

    @property
    def mistakes(self) -> "DiskMistakes":
        from retro_crib.app.storage.practice_mistakes import DiskMistakes  # It would slow the launch.

        self._mistakes = self._mistakes or DiskMistakes(self._folders, self.earlier)
        return self._mistakes

    def keep(self, match: OpenMatch) -> None:
        files = self._files_of(match)
        files.mirror = files.mirror or self.mirror
        self.mirror = None
        self._autosaver.submit(match, files)

    def fault(self, match: OpenMatch) -> str:
        return self._autosaver.fault(self._files.get(match))

    def keeping(self, match: OpenMatch) -> Keeping:
        return self._autosaver.keeping(self._files.get(match))

    def at_risk(self) -> list[OpenMatch]:
        return [snapshot.match for snapshot in self._autosaver.at_risk()]

    def rescue(self) -> list[str]:
        """Write each match or practice that is at risk to another place, and return the lines for standard error.

        They name each file, or hold the record itself if no place works. A disk that does not answer is given up.
        """
        lines = self._rescuer.rescue(self._autosaver.at_risk())
        if self._journal:
            lines += self._journal.rescue()
        return lines

    def rescued(self) -> list[Path]:
        """Return the files that `rescue` has left, the latest first. It may be slow.

        `open` continues one, and it is removed once its match is in an autosave.
        """
        return self._rescuer.waiting()

    def latest(self) -> Path | None:
        return self._autosaver.latest()

    def earlier(self) -> list[Path]:
        return self._autosaver.latest_first()

    def resume(self) -> OpenMatch:
        return self._as_open_match(self._opener.open_latest())

    def open(self, path: Path) -> OpenMatch:
        return self._as_open_match(self._opener.open(path))

    def _as_open_match(self, opened: Opened) -> OpenMatch:
        named = opened.files.named
        person = GUEST_SEAT if is_guests_copy(opened.files.autosave.path) else HOST_SEAT
        match = OpenMatch(opened.record, named.path if named else None, opened.damage, person)
        self._files[match] = opened.files
        return match

    def folder(self, folder: str) -> Path:
        return named_files.first_folder(folder, self._folders.saves)

    def browse(self, folder: str) -> tuple[Path, list[Path], list[Path]]:
        path = self.folder(folder)
        folders, matches = named_files.contents(path)
        return path, folders, matches

    def describe(self, path: Path) -> Summary:
        if snapshot := self._autosaver.unwritten_at(path):
            return descriptions.describe(snapshot.record.match, saved_at=None)
        try:
            record = self._opener.replay(read_lines(path))
        except (CribError, OSError):
            return Summary(path.stem)
        is_nameless = self._opener.is_autosave(path) or self._rescuer.is_rescue_file(path)
        return descriptions.describe(record.match, stamp_of(path).modified_ns / 1e9, "" if is_nameless else path.stem)

    def save(self, match: OpenMatch, path: Path, *, replace: bool, record: Record | None = None) -> None:
        files = self._files_of(match)
        record = record or match.record
        target = KnownFile.as_it_is(path)
        is_as_we_left_it = path == match.file and target == files.named
        if target.stamp != NO_FILE and not is_as_we_left_it:
            self._check_replaceable(path)
            if not replace:
                raise FileExistsError(path)
        if files.arrival and self._opener.is_autosave(path):  # The career reads every match in that folder.
            arrivals.save(path, files.arrival)
        named_files.write(path, files.encode(record), backups=self._folders.matches)
        for snapshot in self._autosaver.unwritten():
            if snapshot.files.named and snapshot.files.named.path == path:  # That match has just been overwritten.
                snapshot.files.filed_lines = 0
        files.named = KnownFile.as_it_is(path)
        files.filed_lines = len(record.lines)
        logger.info("Saved %d lines in %s", len(record.lines), path)

    def _check_replaceable(self, path: Path) -> None:
        if not os.path.isfile(path):
            raise CribError(f"{path.name} is a folder or a device. Choose another name.")
        try:
            self._opener.replay(read_lines(path))
        except CribError:
            raise CribError(f"{path.name} is damaged, and is never overwritten. Choose another name.") from None
