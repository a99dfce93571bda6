"""The files that the player names, and the folders in which they are looked for."""

import os
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from retro_crib.app.storage.files import write_whole
from retro_crib.app.storage.privacy import make_folder
from retro_crib.app.storage.scratch import clear_abandoned


def first_folder(*candidates: str | Path) -> Path:
    """Return the first of these that is a folder, or else the user's home, or else the root."""
    places = (*candidates, os.path.expanduser("~"), os.sep)
    return Path(os.path.abspath(next(place for place in places if os.path.isdir(place))))


def contents(folder: Path) -> tuple[list[Path], list[Path]]:
    """Return the folders and the matches in a folder, without those that are hidden."""
    shown = [each for each in folder.iterdir() if not each.name.startswith(".")]
    shown.sort(key=lambda each: each.name.casefold())
    folders = [each for each in shown if os.path.isdir(each)]
    matches = [each for each in shown if each.suffix.lower() == ".crib" and os.path.isfile(each)]
    return folders, matches


def write(path: Path, data: bytes, backups: Path) -> None:
    """Write a file, and keep the one that it replaces in the folder `backups`, out of the player's way."""
    with suppress(OSError):
        make_folder(backups)
    tag = sha256(os.fsencode(path.absolute())).hexdigest()[:8]
    clear_abandoned(path.parent)
    write_whole(path, data, backup=backups / f"{path.stem[:40]}-{tag}.bak")
