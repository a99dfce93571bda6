"""The settings that are offered for a new match."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from retro_crib.rules.settings import Settings


def differences(before: object, after: object) -> dict[str, Any]:
    """Return the fields in which two dataclasses differ, with their new values."""
    return {name: value for name, value in vars(after).items() if value != getattr(before, name)}


@dataclass
class Defaults:
    """Each game is offered as it was last played."""

    by_game: Mapping[str, Settings] = field(default_factory=dict)

    def of(self, game: str) -> Settings:
        return self.by_game.get(game) or Settings.of(game)

    def remember(self, before: Settings, after: Settings) -> None:
        """Offer what the player has changed for the next match of this game, too."""
        settings = replace(self.of(after.game), **differences(before, after))
        self.by_game = {**self.by_game, after.game: settings.without_seats().consistent()}
