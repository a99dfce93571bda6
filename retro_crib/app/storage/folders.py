"""Where the game keeps things: the platform's user folders, or all under $RETRO_CRIB_HOME."""

import os
from pathlib import Path
from typing import NamedTuple

import platformdirs


class Folders(NamedTuple):
    settings: Path  # a file
    matches: Path  # the autosaves
    cache: Path
    log: Path  # a file
    saves: Path  # where Save As looks first

    @staticmethod
    def under(home: Path) -> "Folders":
        return Folders(home / "settings.ini", home / "matches", home / "cache", home / "crash.log", home)


def folders() -> Folders:
    if home := os.environ.get("RETRO_CRIB_HOME"):
        return Folders.under(Path(home).expanduser().absolute())
    places = platformdirs.PlatformDirs("retro-crib", appauthor=False)
    return Folders(
        places.user_config_path / "settings.ini",
        places.user_data_path / "matches",
        places.user_cache_path,
        places.user_log_path / "crash.log",
        places.user_documents_path,
    )
