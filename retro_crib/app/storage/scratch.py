"""The temporary file that is written before it replaces the real one, and the clearing of those that a kill leaves.

A writer locks its file. The system drops that lock when the writer dies, so a file that can be locked is abandoned.
"""

import os
import re
import secrets
import stat
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from retro_crib.app.storage.privacy import PRIVATE_FILE, is_ours

_NAME = re.compile(r"\.retro-crib-[0-9a-f]{12}\.tmp")
_BARE_NAME = re.compile(r"\.[0-9a-f]{12}\.tmp")  # Earlier releases write these, and do not lock them.
_USUAL_MODE = 0o666
ABANDONED_AFTER = 600  # Where no lock can tell, a file is abandoned once it is this many seconds old.

if sys.platform == "win32":

    def _lock(file: BinaryIO, *, wait: bool) -> None:
        raise OSError("Windows cannot rename a file that is locked")

else:
    import fcntl

    def _lock(file: BinaryIO, *, wait: bool) -> None:
        """Raise BlockingIOError if the lock is held, and another OSError if the disk has no locks."""
        fcntl.flock(file, fcntl.LOCK_EX if wait else fcntl.LOCK_EX | fcntl.LOCK_NB)


@contextmanager
def scratch_file(folder: Path, *, private: bool) -> Iterator[tuple[Path, BinaryIO]]:
    """Create a new file and open it for writing. It is removed afterwards, unless it has been renamed."""
    mode = PRIVATE_FILE if private else _USUAL_MODE
    while True:
        path = folder / f".retro-crib-{secrets.token_hex(6)}.tmp"
        try:
            with open(path, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
                with suppress(OSError):
                    _lock(file, wait=True)
                if path.exists():  # Another copy may have cleared it away just before it was locked.
                    yield path, file
                    return
        finally:
            with suppress(OSError):
                path.unlink()


def clear_abandoned(folder: Path, *, bare_names: bool = False) -> None:
    """Remove the temporary files whose writers have died.

    Any program might use a name as bare as those of earlier releases, so ask for them only where the game keeps files.
    """
    try:
        names = os.listdir(folder)
    except OSError:
        return
    for name in names:
        with suppress(OSError):
            if _NAME.fullmatch(name):
                _remove_if_unlocked(folder / name)
            elif bare_names and _BARE_NAME.fullmatch(name):
                _remove_if_old(folder / name)


def _is_our_plain_file(path: Path) -> bool:
    status = path.lstat()
    return stat.S_ISREG(status.st_mode) and is_ours(status)


def _remove_if_unlocked(path: Path) -> None:
    if not _is_our_plain_file(path):
        return
    with path.open("r+b") as file:
        try:
            _lock(file, wait=False)
        except BlockingIOError:
            return
        except OSError:
            pass
        else:
            path.unlink()
            return
    _remove_if_old(path)


def _remove_if_old(path: Path) -> None:
    if _is_our_plain_file(path) and time.time() - path.stat().st_mtime > ABANDONED_AFTER:
        path.unlink()
