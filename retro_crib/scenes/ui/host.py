"""All that the scenes need from outside: time, chance, sound, files and a second thread."""

import time
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from retro_crib.c64.font import Font
from retro_crib.controls.setup import Devices
from retro_crib.rules.record import Record
from retro_crib.rules.settings import Settings
from retro_crib.rules.shuffle import Stated, fresh_seed


@dataclass(frozen=True)
class Preferences:
    """What is remembered from one match to the next, besides the controls."""

    grid: Settings = Settings.of("grid")
    classic: Settings = Settings.of("classic")
    palette: str = "colodore"
    letters: str = "round"
    four_colours: bool = False
    scanlines: bool = False
    full_screen: bool = False
    sound: bool = True
    folder: str = ""  # where a match was last opened or saved

    def of(self, game: str) -> Settings:
        return self.grid if game == "grid" else self.classic


@dataclass(eq=False)
class OpenMatch:
    """A match on the table."""

    record: Record
    file: Path | None = None  # where Save writes
    damage: str = ""  # why only a part of its file could be read
    packs: list[Stated] = field(default_factory=list)  # cards to be played again
    losses: dict[int, float | None] = field(default_factory=dict)  # the player's mean loss in each finished game


class Summary(NamedTuple):
    title: str
    details: str


class MatchStore(Protocol):
    """The matches on disk. All but `keep` may be slow, and raise CribError or OSError."""

    def keep(self, sitting: OpenMatch) -> None:
        """Save the match to its own autosave, in the background."""

    def earlier(self) -> list[Path]:
        """The autosaves, latest first."""

    def browse(self, folder: str) -> tuple[Path, list[Path], list[Path]]:
        """This folder, or the usual one if it is gone; then the folders and the matches in it."""

    def describe(self, path: Path) -> Summary: ...

    def open(self, path: Path) -> OpenMatch: ...

    def save(self, sitting: OpenMatch, path: Path, *, replace: bool) -> None:
        """Raises FileExistsError, unless `replace` is set or the file is as this sitting left it."""


def changed(before: object, after: object) -> dict[str, Any]:
    """The fields in which one dataclass differs from another, with their new values."""
    return {name: value for name, value in vars(after).items() if value != getattr(before, name)}


def at_once(job: Callable[[], Any]) -> "Future[Any]":
    future: Future[Any] = Future()
    try:
        future.set_result(job())
    except Exception as error:
        future.set_exception(error)
    return future


@dataclass
class Host:
    """The defaults need no window. The window watches `preferences` and `closing`."""

    store: MatchStore
    devices: Devices
    preferences: Preferences = Preferences()
    charset: Font | None = None  # the player's own letters
    fast: bool = False
    now: Callable[[], float] = time.monotonic
    today: Callable[[], date] = date.today
    seed: Callable[[], str] = fresh_seed
    sound: Callable[[str], None] = lambda name: None
    work: Callable[[Callable[[], Any]], "Future[Any]"] = at_once
    closing: bool = False
