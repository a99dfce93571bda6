"""The matches on disk: each one's autosave, and the files that the player names."""

import filecmp
import logging
import os
import time
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from hashlib import sha256
from pathlib import Path
from weakref import WeakKeyDictionary

from retro_crib.app.storage import autosaves, cache
from retro_crib.app.storage.files import NO_FILE, Stamp, read_lines, stamp_of, taking_turns, write_whole
from retro_crib.app.storage.folders import Folders
from retro_crib.app.storage.privacy import make_folder, restrict_folder
from retro_crib.app.storage.text import readable, split_lines
from retro_crib.app.storage.writer import Writer
from retro_crib.matches.store import Keeping, OpenMatch, Summary
from retro_crib.record.reader import RecordError, salvage
from retro_crib.record.record import Record
from retro_crib.rules.errors import CribError
from retro_crib.rules.games import GAMES

log = logging.getLogger(__name__)


@dataclass(eq=False)
class _Files:
    """Where one open match is written, and how those files were left."""

    autosave: Path
    autosave_stamp: Stamp = NO_FILE
    typed: list[str] = field(default_factory=list)  # the lines that were read, which go back as they came
    named: Path | None = None
    named_stamp: Stamp = NO_FILE
    mirror: Path | None = None
    cached_games: int = 0
    filed_lines: int = 0  # how many the file had that it was opened from, or last saved to by name

    def text(self, record: Record, length: int | None = None) -> str:
        return replace(record, lines=self.typed + record.lines[len(self.typed) :]).text(length)

    def encode(self, record: Record, length: int | None = None) -> bytes:
        return self.text(record, length).encode(errors="surrogateescape")


@dataclass
class _Moment:
    """A match as it was when it was to be kept. Play goes on while it is written."""

    opened: OpenMatch
    record: Record
    length: int
    bookmark: str | None = None  # as it stood at the first try


class MatchStore:
    """Until a match has been written, its autosave's path stands for the match in memory."""

    def __init__(self, folders: Folders, writer: Writer) -> None:
        self._folders, self._writer = folders, writer
        self.mirror: Path | None = None  # a file to be kept up to date with the next match that is played
        self._by_match: WeakKeyDictionary[OpenMatch, _Files] = WeakKeyDictionary()
        self._by_autosave: dict[Path, _Files] = {}  # so that a match that is continued keeps its other files
        self._last: _Files | None = None  # on this window's table
        self._moments: dict[_Files, _Moment] = {}  # other threads read it, so it is replaced and never changed

    @property
    def played(self) -> bool:
        return self._last is not None

    def _new_files(self) -> _Files:
        return _Files(autosaves.new_path(self._folders.matches))

    def _files(self, opened: OpenMatch) -> _Files:
        return self._by_match.get(opened) or self._by_match.setdefault(opened, self._new_files())

    def _unwritten(self) -> dict[_Files, _Moment]:
        return {files: moment for files, moment in self._moments.items() if self._writer.holds(files)}

    def keep(self, opened: OpenMatch) -> None:
        self._last = files = self._files(opened)
        moment = _Moment(opened, replace(opened.record), len(opened.record.lines))
        self._moments = {each: held for each, held in self._unwritten().items() if each is not files} | {files: moment}
        files.mirror = files.mirror or self.mirror
        self.mirror = None
        if path := files.mirror:
            self._writer.submit(path, path.name, lambda: write_whole(path, files.encode(moment.record, moment.length)))
        self._writer.submit(files, "The match", partial(self._autosave, files, moment))

    def _autosave(self, files: _Files, moment: _Moment) -> None:
        folder, record = self._folders.matches, moment.record
        with taking_turns(folder):
            bookmark = autosaves.read_bookmark(folder)
            moment.bookmark = bookmark if moment.bookmark is None else moment.bookmark
            if stamp_of(files.autosave) != files.autosave_stamp:
                # If another copy of the game has played on in this match, each goes on in a file of its own.
                files.autosave, files.autosave_stamp = autosaves.new_path(folder), NO_FILE
            restrict_folder(folder)
            data = files.encode(record, moment.length)
            write_whole(files.autosave, data, backup=files.autosave.with_suffix(".bak"), private=True)
            log.info("Autosaved %d lines in %s", moment.length, files.autosave)
            files.autosave_stamp = stamp_of(files.autosave)
            # A late retry must not displace a match that has been played since, here or in another copy.
            if files is self._last and moment.bookmark in ("", bookmark):
                autosaves.set_bookmark(files.autosave)
        self._by_autosave[files.autosave] = files
        if files.cached_games != len(record.match.past):
            files.cached_games = len(record.match.past)
            cache.store(self._folders.cache, record)

    def fault(self, opened: OpenMatch) -> str:
        return self._writer.fault(self._by_match.get(opened))

    def keeping(self, opened: OpenMatch) -> Keeping:
        files = self._by_match.get(opened)
        if not (files and self._writer.holds(files)):
            return "kept"
        if files.filed_lines == self._moments[files].length:
            return "filed"
        return "unsaved" if self._writer.fault(files) else "writing"

    def at_risk(self) -> list[OpenMatch]:
        return [moment.opened for files, moment in self._unwritten().items() if files.filed_lines != moment.length]

    def latest(self) -> Path | None:
        if (last := self._last) and (self._writer.holds(last) or os.path.isfile(last.autosave)):
            return last.autosave
        folder = self._folders.matches
        return autosaves.bookmarked(folder) or next(iter(autosaves.newest_first(folder)), None)

    def resume(self) -> OpenMatch:
        if self._last and (moment := self._unwritten().get(self._last)):
            return self._recall(self._last, moment)
        if (path := self.latest()) is None:
            raise CribError("There is no match to continue yet.")
        return self.open(path)

    def earlier(self) -> list[Path]:
        self._writer.finish()
        first = [self.latest(), *(files.autosave for files in reversed(self._unwritten()))]
        return [path for path in dict.fromkeys([*first, *autosaves.newest_first(self._folders.matches)]) if path]

    def _held(self, path: Path) -> tuple[_Files, _Moment] | None:
        return next((held for held in reversed(self._unwritten().items()) if held[0].autosave == path), None)

    def _recall(self, files: _Files, moment: _Moment) -> OpenMatch:
        """It shares its files with the match that it was, so that its next move takes the place of the failed one."""
        record = self._replay(split_lines(files.text(moment.record, moment.length)))
        self._by_match[opened := OpenMatch(record, files.named)] = files
        return opened

    def folder(self, folder: str) -> Path:
        places = (folder, self._folders.saves, os.path.expanduser("~"), os.sep)
        return Path(os.path.abspath(next(place for place in places if os.path.isdir(place))))

    def browse(self, folder: str) -> tuple[Path, list[Path], list[Path]]:
        path = self.folder(folder)
        shown = [each for each in path.iterdir() if not each.name.startswith(".")]
        shown.sort(key=lambda each: each.name.casefold())
        matches = [each for each in shown if each.suffix.lower() == ".crib" and os.path.isfile(each)]
        return path, [each for each in shown if os.path.isdir(each)], matches

    def describe(self, path: Path) -> Summary:
        held = self._held(path)
        try:
            match = (held[1].record if held else self._replay(read_lines(path))).match
        except (CribError, OSError):
            return Summary(path.stem, "Damaged, or cannot be read")
        settings = match.game.settings if match.game else match.settings
        saved = time.localtime(None if held else stamp_of(path).modified_ns / 1e9)
        date = settings.date or time.strftime("%Y-%m-%d", saved)
        details = "{:<11}{:>3} to {:<3}{:>15}".format(GAMES[settings.game].title, *match.scores, date)
        game = match.open_game
        state = f"deal {len(game.deals)}, step {len(list(game.deal.history()))}" if game else "finished"
        title = f"Game {len(match.past) + 1}, {state}, {'not saved' if held else time.strftime('%H:%M', saved)}"
        return Summary(title if self._is_autosave(path) else path.stem, details)

    def _is_autosave(self, path: Path) -> bool:
        return os.path.realpath(path.parent) == os.path.realpath(self._folders.matches)

    def _replay(self, typed: list[str]) -> Record:
        return cache.read_cached(self._folders.cache, list(map(readable, typed)))

    def open(self, path: Path) -> OpenMatch:
        if held := self._held(path):
            return self._recall(*held)
        stamp, typed = stamp_of(path), read_lines(path)
        try:
            record = self._replay(typed)
        except RecordError as error:
            return self._salvage(path, typed, error)
        if self._is_autosave(path):
            files = replace(self._by_autosave.get(path, _Files(path)), autosave=path, autosave_stamp=stamp)
        else:
            files = replace(self._same_autosave(path) or self._new_files(), named=path, named_stamp=stamp)
        files.typed, files.cached_games = typed[: len(record.lines)], len(record.match.past)
        files.filed_lines = len(record.lines)
        opened = OpenMatch(record, files.named)
        self._by_match[opened] = files
        return opened

    def _same_autosave(self, path: Path) -> _Files | None:
        """A late autosave that is the same as this file, so that opening a file does not add one each time."""
        with suppress(OSError):
            for autosave in self.earlier()[:20]:
                stamp = stamp_of(autosave)
                if stamp != NO_FILE and not self._held(autosave) and filecmp.cmp(autosave, path, shallow=False):
                    return _Files(autosave, stamp)
        return None

    def _salvage(self, path: Path, typed: list[str], error: RecordError) -> OpenMatch:
        """The lines before the bad one, or an autosave's last good copy if that holds more."""
        record = salvage(list(map(readable, typed)), error.line)
        if self._is_autosave(path):
            with suppress(CribError, OSError):
                backup_lines = read_lines(path.with_suffix(".bak"))
                backup = self._replay(backup_lines)
                if record is None or len(backup.lines) > len(record.lines):
                    record, typed = backup, backup_lines
        if record is None:
            raise CribError(f"{path.name}: {error}")
        opened = OpenMatch(record, damage=f"{path.name}: {error}")
        self._by_match[opened] = replace(self._new_files(), typed=typed[: len(record.lines)])
        return opened

    def save(self, opened: OpenMatch, path: Path, *, replace: bool, record: Record | None = None) -> None:
        files, stamp, record = self._files(opened), stamp_of(path), record or opened.record
        as_we_left_it = path == opened.file and stamp == files.named_stamp
        if stamp != NO_FILE and not as_we_left_it:
            if not os.path.isfile(path):
                raise CribError(f"{path.name} is a folder or a device. Choose another name.")
            try:
                self._replay(read_lines(path))
            except CribError:
                raise CribError(f"{path.name} is damaged, and is never overwritten. Choose another name.") from None
            if not replace:
                raise FileExistsError(path)
        with suppress(OSError):
            make_folder(self._folders.matches)
        tag = sha256(os.fsencode(path.absolute())).hexdigest()[:8]
        backup = self._folders.matches / f"{path.stem[:40]}-{tag}.bak"
        write_whole(path, files.encode(record), backup=backup)
        for other in self._unwritten():
            if other.named == path:
                other.filed_lines = 0
        files.named, files.named_stamp, files.filed_lines = path, stamp_of(path), len(record.lines)
