"""The last resort on closing: a match that could not be autosaved is written to any other place that works.

A rescue file is an ordinary record. Its name says which folder of autosaves it belongs to, and gives the match's
arrival if it has one. Results of practice are rescued likewise. docs/reference/files.md describes both.
"""

import logging
import os
import re
import secrets
import stat
import sys
import tempfile
import time
from functools import partial
from hashlib import sha256
from pathlib import Path

from retro_crib.app.storage.attempt import Attempt
from retro_crib.app.storage.autosaver import Snapshot
from retro_crib.app.storage.files import write_whole
from retro_crib.app.storage.folders import Folders
from retro_crib.app.storage.match_files import KnownFile
from retro_crib.app.storage.privacy import is_ours, is_private
from retro_crib.app.storage.scratch import clear_abandoned
from retro_crib.app.storage.text import split_lines
from retro_crib.matches.arrival import Arrival

PATIENCE = 2.0  # Each place is given so many seconds to answer.
_NAME = re.compile(
    r"retro-crib-(?P<home>[0-9a-f]{8})-[0-9]{4}-[0-9]{2}-[0-9]{2}-[0-9]{6}-[0-9a-f]{12}"
    r"(?:-from-(?P<game>[1-9][0-9]*)-(?P<steps>[0-9]+))?\.crib"
)
_PRACTICE_NAME = re.compile(r"retro-crib-(?P<home>[0-9a-f]{8})-practice-[0-9a-f]{12}\.txt")

logger = logging.getLogger(__name__)


def places() -> list[Path]:
    """List the folders to try, in order, without touching any disk as `tempfile.gettempdir` does."""
    names = [os.environ.get(variable) for variable in ("TMPDIR", "TEMP", "TMP")]
    names.append(tempfile.tempdir)
    if sys.platform == "win32":
        names.append(os.path.expanduser("~"))
    else:
        names += ["/tmp", "/var/tmp", os.path.expanduser("~"), os.environ.get("XDG_RUNTIME_DIR"), "/dev/shm"]
    return list(dict.fromkeys(Path(name) for name in names if name and os.path.isabs(name)))


def arrival_in(path: Path) -> Arrival | None:
    """Return the arrival that a rescue file's name gives."""
    name = _NAME.fullmatch(path.name)
    return Arrival(int(name["game"]) - 1, int(name["steps"])) if name and name["game"] else None


class Rescuer:
    def __init__(self, folders: Folders) -> None:
        home = os.path.normcase(os.path.realpath(folders.matches))
        self._home = sha256(os.fsencode(home)).hexdigest()[:8]

    def rescue(self, snapshots: list[Snapshot]) -> list[str]:
        """Write each match somewhere, and return the lines that say where, or else hold its record."""
        folders = places()
        lines = []
        for snapshot in snapshots:
            path = self._write_somewhere(snapshot, folders)
            if path:
                logger.warning("A match that could not be autosaved was written to %s", path.parent)
                lines.append(f"The match is safe in {path}, and will be offered at the next start.")
            else:
                logger.warning("A match could not be written anywhere")
                lines.append("# The match could not be written anywhere. To play on, copy it into a .crib file:")
                lines += split_lines(snapshot.record.text(snapshot.length).expandtabs())
        return lines

    def _write_somewhere(self, snapshot: Snapshot, folders: list[Path]) -> Path | None:
        """Try each folder in turn. One that does not answer is taken out of the list, so it is waited for only once."""
        for folder in list(folders):
            attempt = Attempt(partial(self._write, snapshot, folder))
            if attempt.succeeds_within(PATIENCE) and snapshot.files.rescue:
                return snapshot.files.rescue.path
            if attempt.running:
                folders.remove(folder)
        return None

    def _write(self, snapshot: Snapshot, folder: Path) -> None:
        files = snapshot.files
        earlier = files.rescue
        if earlier and earlier.path.parent == folder and earlier.is_unchanged():
            path = earlier.path  # A match that is rescued twice is still offered once.
        else:
            path = folder / self._new_name(files.arrival)
        self._write_privately(path, snapshot.encode(), _NAME)
        files.rescued_lines = snapshot.length
        files.filed_lines = snapshot.length
        files.rescue = KnownFile.as_it_is(path)

    def _write_privately(self, path: Path, data: bytes, pattern: re.Pattern[str]) -> None:
        write_whole(path, data, private=True)
        if not self._is_own(path, pattern):  # Some disks, such as those with FAT, let everyone read every file.
            path.unlink()
            raise PermissionError(path)

    def rescue_practice(self, data: bytes) -> Path | None:
        """Write results of practice to the first place that works, and return the file."""
        for folder in places():
            path = folder / f"retro-crib-{self._home}-practice-{secrets.token_hex(6)}.txt"
            if Attempt(partial(self._write_privately, path, data, _PRACTICE_NAME)).succeeds_within(PATIENCE):
                logger.warning("Practice that could not be saved was written to %s", folder)
                return path
        logger.warning("Practice could not be written anywhere")
        return None

    def _new_name(self, arrival: Arrival | None) -> str:
        """Make a name that no other user can guess, and so cannot have put a link under."""
        name = f"retro-crib-{self._home}-{time.strftime('%Y-%m-%d-%H%M%S')}-{secrets.token_hex(6)}"
        if arrival:
            name += f"-from-{arrival.game + 1}-{arrival.steps}"
        return f"{name}.crib"

    def is_rescue_file(self, path: Path) -> bool:
        return self._is_own(path, _NAME)

    def _is_own(self, path: Path, pattern: re.Pattern[str]) -> bool:
        """Return whether this user left this file for this home. Anyone can put such a name in a shared folder."""
        name = pattern.fullmatch(path.name)
        if not name or name["home"] != self._home:
            return False
        try:
            status = path.lstat()
        except OSError:
            return False
        return stat.S_ISREG(status.st_mode) and status.st_nlink == 1 and is_ours(status) and is_private(status)

    def waiting(self) -> list[Path]:
        """Return the rescue files that are not in an autosave yet, the latest first."""
        return self._find(_NAME)

    def waiting_practice(self) -> list[Path]:
        return self._find(_PRACTICE_NAME)

    def _find(self, pattern: re.Pattern[str]) -> list[Path]:
        found: dict[str, Path] = {}  # Two places may be one folder, so the files are told apart by name.

        def search(folder: Path) -> None:
            for name in os.listdir(folder):
                if pattern.fullmatch(name) and self._is_own(folder / name, pattern):
                    found.setdefault(name, folder / name)
            clear_abandoned(folder)

        for folder in places():
            Attempt(partial(search, folder)).succeeds_within(PATIENCE)
        return [path for _, path in sorted(found.copy().items(), reverse=True)]
