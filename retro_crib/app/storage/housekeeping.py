"""What is put right on the disk each time that the game starts."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from retro_crib.app.storage.folders import Folders
from retro_crib.app.storage.privacy import restrict_file, restrict_folder
from retro_crib.app.storage.scratch import clear_abandoned


def tidy(folders: Folders) -> None:
    """Make the game's files private, and clear away the temporary files that kills have left.

    It creates nothing and raises nothing. It may be slow, so call it off the window's thread.
    """
    for folder in folders.own:
        restrict_folder(folder)
    for path in _private_files(folders):
        restrict_file(path)
    for folder in {*folders.own, folders.settings.parent}:
        clear_abandoned(folder, bare_names=True)


def _private_files(folders: Folders) -> Iterator[Path]:
    settings = folders.settings
    yield settings
    yield settings.with_suffix(".bak")
    yield settings.with_name(".lock")
    yield folders.log
    yield folders.log.with_suffix(".old.log")
    yield from _matching(settings.parent, f"{settings.stem}-damaged-*{settings.suffix}")
    yield from _matching(folders.cache, "*.json")
    yield from _matching(folders.matches, f"{folders.practice.stem}*.txt")
    for pattern in ("*.crib", "*.arrival", "*.friend", "*.invitation", ".latest", ".lock"):
        yield from _matching(folders.matches, pattern)
    for backup in _matching(folders.matches, "*.bak"):
        with suppress(OSError):
            if backup.stat().st_nlink == 1:  # Otherwise it may share its mode with a file that the player named.
                yield backup


def _matching(folder: Path, pattern: str) -> list[Path]:
    try:
        return list(folder.glob(pattern))
    except OSError:
        return []
