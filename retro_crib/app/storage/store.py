"""The matches on disk: each one's autosave, and the files that the player names."""

import filecmp
import os
import secrets
import time
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field, replace
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple
from weakref import WeakKeyDictionary

from retro_crib.app.storage import cache
from retro_crib.app.storage.files import read_lines, write_whole
from retro_crib.app.storage.folders import Folders
from retro_crib.app.storage.text import readable
from retro_crib.app.storage.writer import Writer
from retro_crib.rules.errors import CribError
from retro_crib.rules.games import GAMES
from retro_crib.rules.reader import RecordError, salvage
from retro_crib.rules.record import Record
from retro_crib.scenes.club.open_match import OpenMatch, Summary


class _Stamp(NamedTuple):
    """What changes whenever a file is written."""

    modified_ns: int = 0
    size: int = 0
    inode: int = 0


_NO_FILE = _Stamp()


def _stamp(path: Path) -> _Stamp:
    try:
        status = path.stat()
    except OSError:
        return _NO_FILE
    return _Stamp(status.st_mtime_ns, status.st_size, status.st_ino)


@dataclass
class _Files:
    """Where one open match is written, and how those files were left."""

    typed: list[str] = field(default_factory=list)  # the lines that were read, which go back as they came
    autosave: Path | None = None
    autosave_stamp: _Stamp = _NO_FILE
    named: Path | None = None
    named_stamp: _Stamp = _NO_FILE
    mirror: Path | None = None
    cached_games: int = 0

    def encode(self, record: Record, length: int | None = None) -> bytes:
        lines = self.typed + record.lines[len(self.typed) :]
        return replace(record, lines=lines).text(length).encode(errors="surrogateescape")


class MatchStore:
    def __init__(self, folders: Folders, writer: Writer) -> None:
        self._folders, self._writer = folders, writer
        self.mirror: Path | None = None  # a file to be kept up to date with the next match that is played
        self._by_match: WeakKeyDictionary[OpenMatch, _Files] = WeakKeyDictionary()
        self._by_autosave: dict[Path, _Files] = {}  # so that a match that is continued keeps its other files

    def keep(self, opened: OpenMatch) -> None:
        files = self._by_match.setdefault(opened, _Files())
        record, length = replace(opened.record), len(opened.record.lines)  # play goes on while it is written
        files.mirror = files.mirror or self.mirror
        self.mirror = None
        if path := files.mirror:
            self._writer.submit(path, path.name, lambda: write_whole(path, files.encode(record, length)))
        self._writer.submit(id(files), "The match", lambda: self._autosave(files, record, length))

    def _autosave(self, files: _Files, record: Record, length: int) -> None:
        from filelock import FileLock  # too slow to import at launch

        folder = self._folders.matches
        folder.mkdir(parents=True, exist_ok=True)
        with ExitStack() as held:
            with suppress(OSError):  # some network disks have no locks, and the match must still be saved
                held.enter_context(FileLock(folder / ".lock", timeout=10))
            if files.autosave is None or _stamp(files.autosave) != files.autosave_stamp:
                # If another copy of the game has played on in this match, each goes on in a file of its own.
                files.autosave = folder / f"{time.strftime('%Y-%m-%d-%H%M%S')}-{secrets.token_hex(3)}.crib"
                files.autosave_stamp = _NO_FILE
            write_whole(files.autosave, files.encode(record, length), backup=files.autosave.with_suffix(".bak"))
            files.autosave_stamp = _stamp(files.autosave)
        self._by_autosave[files.autosave] = files
        if files.cached_games != len(record.match.past):
            files.cached_games = len(record.match.past)
            cache.store(self._folders.cache, record)

    def earlier(self) -> list[Path]:
        self._writer.finish()
        try:
            return sorted(self._folders.matches.glob("*.crib"), key=lambda path: (_stamp(path).modified_ns, path))[::-1]
        except OSError:
            return []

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
        try:
            match = self._replay(read_lines(path)).match
        except (CribError, OSError):
            return Summary(path.stem, "Damaged, or cannot be read")
        settings = match.game.settings if match.game else match.settings
        saved = time.localtime(_stamp(path).modified_ns / 1e9)
        date = settings.date or time.strftime("%Y-%m-%d", saved)
        details = "{:<11}{:>3} to {:<3}{:>15}".format(GAMES[settings.game].title, *match.scores, date)
        game = match.open_game
        state = f"deal {len(game.deals)}, step {len(list(game.deal.history()))}" if game else "finished"
        title = f"Game {len(match.past) + 1}, {state}, {time.strftime('%H:%M', saved)}"
        return Summary(title if self._is_autosave(path) else path.stem, details)

    def _is_autosave(self, path: Path) -> bool:
        return os.path.realpath(path.parent) == os.path.realpath(self._folders.matches)

    def _replay(self, typed: list[str]) -> Record:
        return cache.read_cached(self._folders.cache, list(map(readable, typed)))

    def open(self, path: Path) -> OpenMatch:
        self._writer.finish()
        stamp, typed = _stamp(path), read_lines(path)
        try:
            record = self._replay(typed)
        except RecordError as error:
            return self._salvage(path, typed, error)
        if self._is_autosave(path):
            files = replace(self._by_autosave.get(path, _Files()), autosave=path, autosave_stamp=stamp)
        else:
            files = _Files(named=path, named_stamp=stamp)
            files.autosave, files.autosave_stamp = self._same_autosave(path)
        files.typed, files.cached_games = typed[: len(record.lines)], len(record.match.past)
        opened = OpenMatch(record, files.named)
        self._by_match[opened] = files
        return opened

    def _same_autosave(self, path: Path) -> tuple[Path | None, _Stamp]:
        """A late autosave that is the same as this file, so that opening a file does not add one each time."""
        with suppress(OSError):
            for autosave in self.earlier()[:20]:
                stamp = _stamp(autosave)
                if stamp != _NO_FILE and filecmp.cmp(autosave, path, shallow=False):
                    return autosave, stamp
        return None, _NO_FILE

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
        self._by_match[opened] = _Files(typed[: len(record.lines)])
        return opened

    def save(self, opened: OpenMatch, path: Path, *, replace: bool) -> None:
        files, stamp = self._by_match.setdefault(opened, _Files()), _stamp(path)
        as_we_left_it = path == opened.file and stamp == files.named_stamp
        if stamp != _NO_FILE and not as_we_left_it:
            try:
                self._replay(read_lines(path))
            except CribError:
                raise CribError(f"{path.name} is damaged, and is never overwritten. Choose another name.") from None
            if not replace:
                raise FileExistsError(path)
        with suppress(OSError):
            self._folders.matches.mkdir(parents=True, exist_ok=True)
        tag = sha256(os.fsencode(path.absolute())).hexdigest()[:8]
        backup = self._folders.matches / f"{path.stem[:40]}-{tag}.bak"
        write_whole(path, files.encode(opened.record), backup=backup)
        files.named, files.named_stamp = path, _stamp(path)
