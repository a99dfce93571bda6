"""The matches on disk: each one's autosave, and the files that the player names."""

import filecmp
import os
import secrets
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from hashlib import sha256
from pathlib import Path
from weakref import WeakKeyDictionary

from retro_crib.app.storage import cache
from retro_crib.app.storage.files import read_lines, write_whole
from retro_crib.app.storage.folders import Folders
from retro_crib.app.storage.writer import Writer
from retro_crib.rules.errors import CribError
from retro_crib.rules.games import GAMES
from retro_crib.rules.reader import RecordError, salvage
from retro_crib.rules.record import Record
from retro_crib.scenes.ui.host import OpenMatch, Summary

Stamp = tuple[int, int, int] | None


def _stamp(path: Path) -> Stamp:
    """What changes whenever a file is written."""
    with suppress(OSError):
        return (found := path.stat()).st_ino, found.st_size, found.st_mtime_ns
    return None


@dataclass
class _Places:
    """Where one sitting is written, and how those files were left."""

    autosave: Path | None = None
    autosave_stamp: Stamp = None
    file: Path | None = None
    file_stamp: Stamp = None
    mirror: Path | None = None
    cached: int = 0  # games


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """Keep other copies of the game out between a look at a file and its writing. Windows has no such lock."""
    if sys.platform == "win32":
        yield
        return
    import fcntl

    handle = os.open(folder, os.O_RDONLY)
    try:
        with suppress(OSError):  # nor have some network disks
            fcntl.flock(handle, fcntl.LOCK_EX)
        yield
    finally:
        os.close(handle)


def _bytes(record: Record, length: int | None = None) -> bytes:
    return record.text(length).encode(errors="replace")


class MatchStore:
    def __init__(self, folders: Folders, writer: Writer) -> None:
        self._folders, self._writer = folders, writer
        self.mirror: Path | None = None  # a file to be kept up to date with the next match that is played
        self._left: dict[Path, _Places] = {}  # by autosave, so that a match that is continued keeps its other files
        self._places: WeakKeyDictionary[OpenMatch, _Places] = WeakKeyDictionary()

    def _of(self, sitting: OpenMatch) -> _Places:
        return self._places.setdefault(sitting, _Places())

    def keep(self, sitting: OpenMatch) -> None:
        places, record, length = self._of(sitting), replace(sitting.record), len(sitting.record.lines)
        places.mirror, self.mirror = places.mirror or self.mirror, None
        if path := places.mirror:
            self._writer.submit(path, path.name, lambda: write_whole(path, _bytes(record, length)))
        self._writer.submit(id(places), "The match", lambda: self._autosave(places, record, length))

    def _autosave(self, places: _Places, record: Record, length: int) -> None:
        folder = self._folders.matches
        folder.mkdir(parents=True, exist_ok=True)
        with _locked(folder):
            if places.autosave is None or _stamp(places.autosave) != places.autosave_stamp:
                # If another copy of the game has played on in this match, each goes on in a file of its own.
                places.autosave = folder / f"{time.strftime('%Y-%m-%d-%H%M%S')}-{secrets.token_hex(3)}.crib"
                places.autosave_stamp = None
            write_whole(places.autosave, _bytes(record, length), backup=places.autosave.with_suffix(".bak"))
            places.autosave_stamp = _stamp(places.autosave)
        self._left[places.autosave] = places
        if places.cached != len(record.match.past):
            places.cached = len(record.match.past)
            cache.store(self._folders.cache, record)

    def earlier(self) -> list[Path]:
        self._writer.finish()
        with suppress(OSError):
            paths = list(self._folders.matches.glob("*.crib"))
            return sorted(paths, key=lambda path: ((_stamp(path) or (0, 0, 0))[2], path), reverse=True)
        return []

    def browse(self, folder: str) -> tuple[Path, list[Path], list[Path]]:
        places = (folder, self._folders.saves, os.path.expanduser("~"), os.sep)
        path = Path(os.path.abspath(next(place for place in places if os.path.isdir(place))))
        shown = sorted(
            (each for each in path.iterdir() if not each.name.startswith(".")), key=lambda each: each.name.casefold()
        )
        matches = [each for each in shown if each.suffix.lower() == ".crib" and os.path.isfile(each)]
        return path, [each for each in shown if os.path.isdir(each)], matches

    def describe(self, path: Path) -> Summary:
        try:
            match = self._read(path).match
        except (CribError, OSError):
            return Summary(path.stem, "Damaged, or cannot be read")
        settings = match.game.settings if match.game else match.settings
        saved = time.localtime((_stamp(path) or (0, 0, 0))[2] / 1e9)
        date = settings.date or time.strftime("%Y-%m-%d", saved)
        details = "{:<11}{:>3} to {:<3}{:>15}".format(GAMES[settings.game].title, *match.scores, date)
        game = match.open_game
        state = f"deal {len(game.deals)}, step {len(list(game.deal.history()))}" if game else "finished"
        title = f"Game {len(match.past) + 1}, {state}, {time.strftime('%H:%M', saved)}"
        return Summary(title if self._is_autosave(path) else path.stem, details)

    def _is_autosave(self, path: Path) -> bool:
        return os.path.realpath(path.parent) == os.path.realpath(self._folders.matches)

    def _read(self, path: Path) -> Record:
        return cache.read_cached(self._folders.cache, read_lines(path))

    def open(self, path: Path) -> OpenMatch:
        self._writer.finish()
        stamp = _stamp(path)
        try:
            record = self._read(path)
        except RecordError as error:
            return self._salvage(path, error)
        if self._is_autosave(path):
            places = replace(self._left.get(path, _Places()), autosave=path, autosave_stamp=stamp)
        else:
            places = _Places(*self._twin(path), path, stamp)
        places.cached = len(record.match.past)
        sitting = OpenMatch(record, places.file)
        self._places[sitting] = places
        return sitting

    def _twin(self, path: Path) -> tuple[Path | None, Stamp]:
        """A late autosave that is the same as this file, so that opening a file does not add one each time."""
        with suppress(OSError):
            for autosave in self.earlier()[:20]:
                if (stamp := _stamp(autosave)) and filecmp.cmp(autosave, path, shallow=False):
                    return autosave, stamp
        return None, None

    def _salvage(self, path: Path, error: RecordError) -> OpenMatch:
        """The lines before the bad one, or an autosave's last good copy if that holds more."""
        found = [salvage(read_lines(path), error.line)]
        if self._is_autosave(path):
            with suppress(CribError, OSError):
                found.append(self._read(path.with_suffix(".bak")))
        if best := max((record for record in found if record), key=lambda record: len(record.lines), default=None):
            return OpenMatch(best, damage=f"{path.name}: {error}")
        raise CribError(f"{path.name}: {error}")

    def save(self, sitting: OpenMatch, path: Path, *, replace: bool) -> None:
        places = self._of(sitting)
        if (stamp := _stamp(path)) and (path, stamp) != (sitting.file, places.file_stamp):
            try:
                self._read(path)
            except CribError:
                raise CribError(f"{path.name} is damaged, and is never overwritten. Choose another name.") from None
            if not replace:
                raise FileExistsError(path)
        with suppress(OSError):
            self._folders.matches.mkdir(parents=True, exist_ok=True)
        tag = sha256(os.fsencode(path.absolute())).hexdigest()[:8]
        write_whole(path, _bytes(sitting.record), backup=self._folders.matches / f"{path.stem[:40]}-{tag}.bak")
        places.file, places.file_stamp = path, _stamp(path)
