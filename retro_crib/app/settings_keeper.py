"""Saving the settings that the player changes. What a flag has set for one run is not saved."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from retro_crib.app.storage import settings_file
from retro_crib.app.storage.settings_file import Remembered
from retro_crib.app.storage.writer import Writer
from retro_crib.matches.defaults import differences


class SettingsKeeper:
    def __init__(self, path: Path, writer: Writer, stored: Remembered, in_use: Remembered) -> None:
        self._path = path
        self._writer = writer
        self._stored = stored
        self._last_in_use = in_use
        self._written = stored  # Only the writer's thread touches this.

    def ignore_changes(self, in_use: Remembered) -> None:
        self._last_in_use = in_use

    def save_changes(self, in_use: Remembered) -> None:
        before = self._last_in_use
        self._last_in_use = in_use
        preferences = replace(self._stored.preferences, **differences(before.preferences, in_use.preferences))
        games = {game: settings for game, settings in in_use.games.items() if settings != before.games.get(game)}
        stored = Remembered(preferences, in_use.setup, {**self._stored.games, **games})
        if stored != self._stored:
            self._stored = stored
            self._writer.submit("settings", "The settings", partial(self._write, stored))

    def _write(self, stored: Remembered) -> None:
        settings_file.save(self._path, stored, self._written)
        self._written = stored
