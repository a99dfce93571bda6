"""A match on the table, and where matches are kept."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, Protocol

from retro_crib.rules.record import Record
from retro_crib.rules.shuffle import Stated


@dataclass(eq=False)
class OpenMatch:
    record: Record
    file: Path | None = None  # where Save writes
    damage: str = ""  # why only a part of its file could be read
    packs: list[Stated] = field(default_factory=list)  # cards to be played again
    losses: dict[int, float | None] = field(default_factory=dict)  # the player's mean loss in each finished game
    person: int = 0  # the seat of this screen's player
    guided: bool = False  # whether its table is to give the newcomer's tips


class Summary(NamedTuple):
    title: str
    details: str


class Store(Protocol):
    """The matches on disk. All but `keep` may be slow, and raise CribError or OSError."""

    def keep(self, match: OpenMatch, /) -> None:
        """Save the match to its own autosave, in the background."""

    def earlier(self) -> list[Path]:
        """The autosaves, latest first."""

    def folder(self, folder: str) -> Path:
        """This folder, or the usual one if it is gone."""

    def browse(self, folder: str) -> tuple[Path, list[Path], list[Path]]:
        """That folder; then the folders and the matches in it."""

    def describe(self, path: Path) -> Summary: ...

    def open(self, path: Path) -> OpenMatch: ...

    def save(self, match: OpenMatch, path: Path, /, *, replace: bool) -> None:
        """Raises FileExistsError, unless `replace` is set or the file is as this match left it."""
