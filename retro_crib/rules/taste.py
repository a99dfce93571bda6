"""The settings that are each person's own. None of them changes a score."""

from typing import NamedTuple

TASTES = ("tutor", "pace", "one-click")
LOOKS = ("board", "table", "shading", "quick-peg")  # Each screen has its own. The record holds only the host's.


class Taste(NamedTuple):
    tutor: bool = False
    pace: str = "easy"
    one_click: bool = False

    @property
    def brisk(self) -> bool:
        return self.pace == "brisk"
