"""What practice needs of the disk."""

from collections.abc import Callable
from datetime import date
from typing import Protocol

from retro_crib.practice.mistakes import Mistake
from retro_crib.practice.progress import Progress
from retro_crib.practice.results import Result
from retro_crib.record.record import Record


class Journal(Protocol):
    """The player's results."""

    @property
    def progress(self) -> Progress:
        """What the results add up to, whether or not they have been written yet."""

    @property
    def trouble(self) -> str:
        """What was wrong with the file when it was last read, in sentences for the player."""

    @property
    def is_unsaved(self) -> bool:
        """Whether there are results that could not be written."""

    def load(self) -> None:
        """Read the file again, since another copy of the game may have added to it. This is slow."""

    def add(self, result: Result) -> None:
        """Count a result at once, and write it in the background."""


class Mistakes(Protocol):
    """The mistakes in the player's finished games. Both methods are slow."""

    @property
    def found(self) -> list[Mistake]:
        """Those of the latest game come first. `search` keeps replacing the list."""

    def search(self, progress: Progress, today: date, stopped: Callable[[], bool]) -> None: ...

    def record_of(self, mistake: Mistake) -> Record:
        """Replay the match that holds a mistake. It may raise CribError or OSError."""
