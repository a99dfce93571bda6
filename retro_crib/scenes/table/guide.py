"""The guided deal: a few tips for a newcomer, each at the moment when it is needed."""

from collections.abc import Callable
from typing import NamedTuple

from retro_crib.scenes.table.aside import ShowAside
from retro_crib.scenes.ui.controls import Button, closing


class Tip(NamedTuple):
    is_due: Callable[[], object]
    text: str


class Guide:
    def __init__(self, show_aside: ShowAside) -> None:
        self._show_aside = show_aside
        self.remaining_tips: list[Tip] = []

    def stop(self) -> None:
        self.remaining_tips = []

    def show_next(self) -> None:
        """Show the first tip that is due, if any is."""
        tip = next((tip for tip in self.remaining_tips if tip.is_due()), None)
        if tip:
            self.remaining_tips.remove(tip)
            got_it = Button("next", "Got it", self.show_next, "n")
            self._show_aside("Guide", tip.text, [got_it, closing(self.stop, "No more tips")])
