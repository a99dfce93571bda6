"""Reading files within limits, and writing them whole or not at all."""

import errno
import os
import re
import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from retro_crib.app.storage.text import as_typed, readable, split_lines
from retro_crib.record.reader import RecordError, read
from retro_crib.record.record import Record
from retro_crib.rules.errors import CribError
from retro_crib.rules.match import Game

LARGEST_RECORD = 20_000_000
LONGEST_LINE = 100_000
IN_USE = (5, 32)  # Windows' errors for a file that another program has open
WAITS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5)  # seconds for it to let go, as a virus scanner soon does


def read_bytes(path: Path, largest: int, longest_line: int | None = None) -> bytes:
    """A file's bytes. One that is past a limit is refused as soon as that shows."""
    chunks, size, line = [], 0, 0
    with path.open("rb") as file:
        stated = os.fstat(file.fileno()).st_size  # 0 for a pipe or a device
        while max(size, stated) <= largest and (chunk := file.read(longest_line or 65536)):
            chunks.append(chunk)
            size += len(chunk)
            first_end = re.search(b"[\r\n]", chunk)
            if longest_line and line + (first_end.start() if first_end else len(chunk)) > longest_line:
                number = len((b"".join(chunks[:-1]) + b".").splitlines())
                raise CribError(f"{path}: line {number} is longer than the limit of {longest_line:,} bytes")
            line = len(chunk) - 1 - max(chunk.rfind(b"\n"), chunk.rfind(b"\r")) + (0 if first_end else line)
    if max(size, stated) > largest:
        limit = f"{largest // 10**6} MB" if largest >= 10**6 else f"{largest:,} bytes"
        raise CribError(f"{path}: the file is too large; the limit is {limit}")
    return b"".join(chunks)


def read_lines(path: Path) -> list[str]:
    """A record's lines as they were typed; see `as_typed`."""
    return split_lines(as_typed(read_bytes(path, LARGEST_RECORD, LONGEST_LINE)))


def read_record(path: Path, each_game: Callable[[Game], None] | None = None) -> Record:
    """Replay a file as far as it is written. `each_game` is given every game but the last."""
    try:
        return read(list(map(readable, read_lines(path))), each_game)
    except RecordError as error:
        raise CribError(f"{path}: {error}") from None


def write_whole(path: Path, data: bytes, *, backup: Path | None = None) -> None:
    """Replace a file in one step, so that a kill leaves the old one or the new. The old one is kept as `backup`."""
    if path.exists() and not path.is_file():  # a pipe or a device must stay what it is
        path.write_bytes(data)
        return
    named, path = path, Path(os.path.realpath(path))
    scratch = path.with_name(f".{secrets.token_hex(6)}.tmp")
    try:
        if path.exists() and not os.access(path, os.W_OK):  # a rename would pass over that
            raise OSError(errno.EACCES, os.strerror(errno.EACCES))
        with scratch.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            with suppress(OSError):
                scratch.chmod(path.stat().st_mode & 0o777)
            if backup:
                _keep(path, backup)
        _replace(scratch, path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(named)) from None
    finally:
        with suppress(OSError):
            scratch.unlink()
    with suppress(OSError):  # Windows cannot open a folder
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


@contextmanager
def taking_turns(folder: Path) -> Iterator[None]:
    """Make a folder, and keep other copies of the game from writing in it."""
    from filelock import FileLock  # too slow to import at launch

    folder.mkdir(parents=True, exist_ok=True)
    with ExitStack() as held:
        with suppress(OSError):  # some network disks have no locks, and the file must still be saved
            held.enter_context(FileLock(folder / ".lock", timeout=10))
        yield


def _replace(scratch: Path, path: Path) -> None:
    for wait in (0, *WAITS):
        time.sleep(wait)
        try:
            scratch.replace(path)
            return
        except OSError as error:
            if getattr(error, "winerror", None) not in IN_USE:
                raise
    raise OSError(errno.EACCES, "another program has the file open")


def _keep(path: Path, backup: Path) -> None:
    try:
        backup.unlink(missing_ok=True)
        os.link(path, backup)
    except OSError:  # FAT has no links, and none crosses to another disk
        with suppress(OSError):
            write_whole(backup, path.read_bytes())
