"""Where the game keeps things: in the platform's user folders, or all under $RETRO_CRIB_HOME."""

import os
from pathlib import Path
from typing import NamedTuple

import platformdirs


class Folders(NamedTuple):
    settings: Path  # The settings file.
    matches: Path  # The folder of autosaves.
    cache: Path
    log: Path  # The log file.
    saves: Path  # The folder that Save As offers first.
    own_parents: tuple[Path, ...] = ()  # The folders round those that hold nothing but the game's files.

    @staticmethod
    def under(home: Path) -> "Folders":
        """Return the places in a folder that the player chose, and which may hold other things too."""
        return Folders(home / "settings.ini", home / "matches", home / "cache", home / "crash.log", home)

    @property
    def practice(self) -> Path:
        """The file of the player's results in practice."""
        return self.matches / "practice.txt"

    @property
    def own(self) -> tuple[Path, ...]:
        """The folders that belong to the game, and whose modes it may change."""
        return (*self.own_parents, self.matches, self.cache)


def folders() -> Folders:
    if home := os.environ.get("RETRO_CRIB_HOME"):
        return Folders.under(Path(home).expanduser().absolute())
    places = platformdirs.PlatformDirs("retro-crib", appauthor=False)
    return Folders(
        settings=places.user_config_path / "settings.ini",
        matches=places.user_data_path / "matches",
        cache=places.user_cache_path,
        log=places.user_log_path / "crash.log",
        saves=places.user_documents_path,
        own_parents=(places.user_config_path, places.user_data_path, places.user_log_path),
    )
