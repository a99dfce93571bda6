"""A table's timing: its pauses, the card in flight, and what a press may hurry."""

from collections.abc import Iterator

from retro_crib.c64.geometry import Box
from retro_crib.rules.cards import Card
from retro_crib.scenes.pieces.cards import Flight
from retro_crib.scenes.ui.stage import FRAME, Scene, Script


class Animator:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self.platform = scene.platform
        self.flight: Flight | None = None
        self.is_skippable = False
        self.is_hurried = False

    def sound(self, name: str) -> None:
        self.platform.sound(name)

    def pause(self, seconds: float) -> Script:
        return self._scene.pause(seconds / 12 if self.is_hurried else seconds)

    def frames(self, seconds: float) -> Iterator[float]:
        return self._scene.frames(seconds / 4 if self.is_hurried else seconds)

    def fly(self, card: Card | None, start: Box, end: Box, seconds: float = 0.3) -> Script:
        """Move a card across the table. None is a card that is face down."""
        for done in self.frames(seconds):
            eased = 1 - (1 - done) ** 2
            x = start.x + (end.x - start.x) * eased
            y = start.y + (end.y - start.y) * eased
            self.flight = Flight(card, 8 * x, 8 * y)
            yield FRAME
        self.flight = None

    def skippable(self, script: Script) -> Script:
        """Show something that any press hurries."""
        focus = self._scene.focus
        self._scene.focus = "faster"
        self.is_skippable = True
        yield from script
        self._scene.focus = focus
        self.is_skippable = False
        self.is_hurried = False

    def hurry(self) -> None:
        self.is_hurried = True
        if isinstance(self._scene.waits_for, float):
            self._scene.waits_for = 0.0
