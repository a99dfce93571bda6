"""A guest's own name, looks and pace. They pass between two friends' computers as a note, in either direction."""

import json
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from retro_crib.c64.font import faces
from retro_crib.rules.errors import CribError
from retro_crib.rules.settings import Settings, parse_name
from retro_crib.rules.taste import LOOKS, TASTES
from retro_crib.scenes.ui.platform import Preferences

OWN_SETTINGS = (*TASTES, *LOOKS)


class Profile(NamedTuple):
    name: str
    letters: str
    four_colours: bool
    games: dict[str, dict[str, str]]  # For each game, the words of its settings that are a player's own.

    @staticmethod
    def of(name: str, preferences: Preferences, *games: Settings) -> "Profile":
        words = {settings.game: {setting: settings.get(setting) for setting in OWN_SETTINGS} for settings in games}
        return Profile(name, preferences.letters, preferences.four_colours, words)

    def as_note(self) -> dict[str, Any]:
        return {"profile": self._asdict()}

    @staticmethod
    def from_note(note: object) -> "Profile | None":
        match note:
            case {
                "profile": {
                    "name": str(name),
                    "letters": str(letters),
                    "four_colours": bool(four),
                    "games": dict(games),
                }
            }:
                with suppress(CribError):
                    return Profile(parse_name(name), letters, four, games)
        return None

    def applied_to_settings(self, settings: Settings) -> Settings:
        """Whatever is not a value of one of the player's own settings is passed over."""
        words = self.games.get(settings.game)
        for name in OWN_SETTINGS:
            word = words.get(name) if isinstance(words, dict) else None
            if isinstance(word, str):
                with suppress(CribError):
                    settings = settings.set(name, word)
        return settings

    def applied_to_preferences(self, preferences: Preferences) -> Preferences:
        letters = self.letters if self.letters in faces() else preferences.letters
        return replace(preferences, letters=letters, four_colours=self.four_colours)


def encode_note(note: dict[str, Any]) -> bytes:
    return json.dumps(note).encode()


def decode_note(data: bytes) -> object:
    """Return None for bytes that are not JSON."""
    try:
        return json.loads(data)
    except (ValueError, RecursionError):
        return None
