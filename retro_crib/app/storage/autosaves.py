"""The folder of autosaves: what is in it, and which match was last on a table. Only `written` goes by the clock."""

import os
import secrets
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from retro_crib.app.storage.files import read_bytes, write_whole
from retro_crib.rules.errors import CribError

_BOOKMARK = ".latest"


class Stamp(NamedTuple):
    """What changes whenever a file is written."""

    modified_ns: int = 0
    size: int = 0
    inode: int = 0


NO_FILE = Stamp()


def stamp(path: Path) -> Stamp:
    try:
        status = path.stat()
    except OSError:
        return NO_FILE
    return Stamp(status.st_mtime_ns, status.st_size, status.st_ino)


def fresh(folder: Path) -> Path:
    return folder / f"{time.strftime('%Y-%m-%d-%H%M%S')}-{secrets.token_hex(3)}.crib"


def written(folder: Path) -> list[Path]:
    """The newest first. None is opened."""
    try:
        paths = [path for path in folder.glob("*.crib") if os.path.isfile(path)]
    except OSError:
        return []
    return sorted(paths, key=lambda path: (stamp(path).modified_ns, path.name), reverse=True)


def bookmark(folder: Path) -> str:
    """A word that is new each time, and the name of an autosave. Empty if it cannot be read."""
    with suppress(OSError, CribError):
        if os.path.isfile(folder / _BOOKMARK):
            return os.fsdecode(read_bytes(folder / _BOOKMARK, 1000))
    return ""


def set_bookmark(autosave: Path) -> None:
    write_whole(autosave.with_name(_BOOKMARK), os.fsencode(f"{secrets.token_hex(6)} {autosave.name}\n"))


def bookmarked(folder: Path) -> Path | None:
    path = folder / Path(bookmark(folder).partition(" ")[2].rstrip("\r\n")).name
    return path if os.path.isfile(path) else None
