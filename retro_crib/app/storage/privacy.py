"""Files and folders that only their owner may read, since they hold seeds, hands and codes.

Windows has no such modes. There the folders lie in the user's profile, which is private already.
"""

import os
import stat
import sys
from contextlib import suppress
from pathlib import Path

PRIVATE_FILE = 0o600
PRIVATE_FOLDER = 0o700
_GROUP_AND_OTHERS = 0o077


def is_ours(status: os.stat_result) -> bool:
    """Return whether a file belongs to the user who is running the game."""
    if sys.platform == "win32":
        return True
    return status.st_uid == os.geteuid()


def is_private(status: os.stat_result) -> bool:
    return sys.platform == "win32" or not status.st_mode & _GROUP_AND_OTHERS


def make_folder(folder: Path) -> None:
    """Create a folder and its missing parents as private ones. A folder that exists keeps its mode."""
    if folder.parent != folder and not folder.parent.exists():
        make_folder(folder.parent)
    folder.mkdir(PRIVATE_FOLDER, exist_ok=True)


def restrict_file(path: Path) -> None:
    """Take a plain file away from other users, if its disk allows that."""
    with suppress(OSError):
        status = path.stat()
        if stat.S_ISREG(status.st_mode):
            _restrict(path, status)


def restrict_folder(folder: Path) -> None:
    """Take one of the game's own folders away from other users. A link leads to a folder that is not the game's."""
    with suppress(OSError):
        status = folder.lstat()
        if stat.S_ISDIR(status.st_mode):
            _restrict(folder, status)


def _restrict(path: Path, status: os.stat_result) -> None:
    if is_ours(status) and not is_private(status):
        path.chmod(stat.S_IMODE(status.st_mode) & ~_GROUP_AND_OTHERS)
