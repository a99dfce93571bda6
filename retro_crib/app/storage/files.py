"""Reading files within limits, and writing them whole or not at all."""

import errno
import os
import re
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple, TypeVar

from retro_crib.app.storage.privacy import PRIVATE_FILE, make_folder, restrict_file
from retro_crib.app.storage.scratch import scratch_file
from retro_crib.app.storage.text import as_typed, readable, split_lines
from retro_crib.record.reader import RecordError, read, salvage
from retro_crib.record.record import Record
from retro_crib.rules.errors import CribError
from retro_crib.rules.match import Game

LARGEST_RECORD = 20_000_000
LONGEST_LINE = 100_000
_CHUNK = 65_536
_IN_USE = (5, 32)  # These are Windows' errors for a file that another program has open.
_WAITS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5)  # A virus scanner lets go of a file within these seconds.
_LOCK_WAIT = 10  # seconds
T = TypeVar("T")


class Stamp(NamedTuple):
    """The facts about a file that change whenever it is written."""

    modified_ns: int = 0
    size: int = 0
    inode: int = 0


NO_FILE = Stamp()


def stamp_of(path: Path) -> Stamp:
    try:
        status = path.stat()
    except OSError:
        return NO_FILE
    return Stamp(status.st_mtime_ns, status.st_size, status.st_ino)


def read_bytes(path: Path, largest: int, longest_line: int | None = None) -> bytes:
    """Return a file's bytes. A file that is past a limit is refused as soon as that shows."""
    data = bytearray()
    line_start = 0
    with path.open("rb") as file:
        _check_size(path, os.fstat(file.fileno()).st_size, largest)  # A pipe or a device states a size of 0.
        # No chunk is longer than a line may be, so only the line that runs into a chunk can be too long.
        while chunk := file.read(longest_line or _CHUNK):
            first_break = re.search(b"[\r\n]", chunk)
            line_end = len(data) + (first_break.start() if first_break else len(chunk))
            if longest_line and line_end - line_start > longest_line:
                number = len(data[:line_start].splitlines()) + 1
                raise CribError(f"{path}: line {number} is longer than the limit of {longest_line:,} bytes")
            if first_break:
                line_start = len(data) + max(chunk.rfind(b"\n"), chunk.rfind(b"\r")) + 1
            data += chunk
            _check_size(path, len(data), largest)
    return bytes(data)


def _check_size(path: Path, size: int, largest: int) -> None:
    if size > largest:
        limit = f"{largest // 10**6} MB" if largest >= 10**6 else f"{largest:,} bytes"
        raise CribError(f"{path}: the file is too large; the limit is {limit}")


def read_lines(path: Path) -> list[str]:
    """Return a record's lines as they were typed; see `as_typed`."""
    return split_lines(as_typed(read_bytes(path, LARGEST_RECORD, LONGEST_LINE)))


def read_record(path: Path, each_game: Callable[[Game], None] | None = None) -> Record:
    """Replay a file as far as it is written. `each_game` is given every game but the last."""
    try:
        return read(list(map(readable, read_lines(path))), each_game)
    except RecordError as error:
        raise CribError(f"{path}: {error}") from None


def replay_up_to_damage(path: Path, replay: Callable[[list[str]], T]) -> T:
    """Call `replay` with a file's lines. If it finds a bad one, call it again with those that can be read."""
    result, _ = replay_and_find_damage(path, replay)
    return result


def replay_and_find_damage(path: Path, replay: Callable[[list[str]], T]) -> tuple[T, bool]:
    """Return what `replay_up_to_damage` does, and whether the file has a bad line."""
    lines = list(map(readable, read_lines(path)))
    try:
        return replay(lines), False
    except RecordError as error:
        sound_part = salvage(lines, error.line)
        if sound_part is None:
            raise
    return replay(sound_part.lines), True


def write_whole(path: Path, data: bytes, *, backup: Path | None = None, private: bool = False) -> None:
    """Replace a file in one step, so that a kill leaves either the old one or the new one.

    Only its owner can read a `private` file, from the moment that it is created. Any other file keeps its mode.
    The old file is kept as `backup`, which is always private.
    """
    if path.exists() and not path.is_file():  # A pipe or a device must stay what it is.
        path.write_bytes(data)
        return
    target = Path(os.path.realpath(path))
    try:
        _write_and_rename(target, data, backup, private)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    _sync_folder(target.parent)


def _write_and_rename(path: Path, data: bytes, backup: Path | None, private: bool) -> None:
    replacing = path.exists()
    if replacing and not os.access(path, os.W_OK):  # A rename would take no notice that the file is read-only.
        raise OSError(errno.EACCES, os.strerror(errno.EACCES))
    with scratch_file(path.parent, private=private) as (scratch, file):
        if replacing and not private:
            with suppress(OSError):
                scratch.chmod(path.stat().st_mode & 0o777)
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
        if sys.platform == "win32":
            file.close()  # Windows cannot rename an open file.
        if replacing and backup:
            _back_up(path, backup, private)
        _replace(scratch, path)


def _back_up(path: Path, backup: Path, private: bool) -> None:
    """Keep a private copy of a file. A copy that cannot be made does not stop the save."""
    if private:  # A link is cheaper than a copy, but it shares the file's mode.
        with suppress(OSError):  # FAT has no links, and no link crosses to another disk.
            restrict_file(path)
            backup.unlink(missing_ok=True)
            os.link(path, backup)
            return
    with suppress(OSError):
        write_whole(backup, path.read_bytes(), private=True)


def _replace(scratch: Path, path: Path) -> None:
    for wait in (0, *_WAITS):
        time.sleep(wait)
        try:
            scratch.replace(path)
            return
        except OSError as error:
            if getattr(error, "winerror", None) not in _IN_USE:
                raise
    raise OSError(errno.EACCES, "another program has the file open")


def _sync_folder(folder: Path) -> None:
    """Make a rename outlast a power cut."""
    with suppress(OSError):  # Windows cannot open a folder.
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


@contextmanager
def taking_turns(folder: Path) -> Iterator[None]:
    """Keep other copies of the game from writing in a folder. A folder that is missing is created as a private one."""
    from filelock import FileLock  # It is too slow to import at launch.

    make_folder(folder)
    with ExitStack() as held:
        with suppress(OSError):  # Some network disks have no locks, and the file must still be saved.
            held.enter_context(FileLock(folder / ".lock", timeout=_LOCK_WAIT, mode=PRIVATE_FILE))
        yield
