"""The folder of autosaves: what is in it, and which match was last on a table."""

import os
import secrets
import time
from contextlib import suppress
from pathlib import Path

from retro_crib.app.storage.files import read_bytes, stamp_of, write_whole
from retro_crib.rules.errors import CribError

_BOOKMARK = ".latest"
_LARGEST_BOOKMARK = 1000


def new_path(folder: Path) -> Path:
    """Return a name for a new autosave. Such names sort by age."""
    return folder / f"{time.strftime('%Y-%m-%d-%H%M%S')}-{secrets.token_hex(3)}.crib"


def newest_first(folder: Path) -> list[Path]:
    """List the autosaves by the times of their files, without opening any."""
    try:
        paths = [path for path in folder.glob("*.crib") if os.path.isfile(path)]
    except OSError:
        return []
    return sorted(paths, key=lambda path: (stamp_of(path).modified_ns, path.name), reverse=True)


def read_bookmark(folder: Path) -> str:
    """Return the bookmark's text, which is empty if it cannot be read.

    It is a word that is new at each writing, and then the name of the autosave that was last on a table.
    """
    with suppress(OSError, CribError):
        if os.path.isfile(folder / _BOOKMARK):
            return os.fsdecode(read_bytes(folder / _BOOKMARK, _LARGEST_BOOKMARK))
    return ""


def set_bookmark(autosave: Path) -> None:
    text = f"{secrets.token_hex(6)} {autosave.name}\n"
    write_whole(autosave.with_name(_BOOKMARK), os.fsencode(text), private=True)


def bookmarked(folder: Path) -> Path | None:
    _, _, name = read_bookmark(folder).rstrip("\r\n").partition(" ")
    path = folder / Path(name).name
    return path if os.path.isfile(path) else None
