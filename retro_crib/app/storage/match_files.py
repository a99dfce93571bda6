"""The files that belong to one open match."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from retro_crib.app.storage.files import NO_FILE, Stamp, stamp_of
from retro_crib.matches.arrival import Arrival
from retro_crib.record.record import Record


class KnownFile(NamedTuple):
    """A file as it was when this copy of the game last read or wrote it."""

    path: Path
    stamp: Stamp = NO_FILE

    @staticmethod
    def as_it_is(path: Path) -> "KnownFile":
        return KnownFile(path, stamp_of(path))

    def is_unchanged(self) -> bool:
        return stamp_of(self.path) == self.stamp


@dataclass(eq=False)
class MatchFiles:
    autosave: KnownFile
    arrival: Arrival | None = None  # It is None if the whole match was played here.
    named: KnownFile | None = None  # The match was opened from this file of the player's, or last saved to it.
    mirror: Path | None = None  # This is the file of `--record`.
    rescue: KnownFile | None = None  # This file holds the match until it is in its autosave.
    rescued_lines: int = 0  # The rescue file has so many lines.
    filed_lines: int = 0  # So many lines are safe in a file, whatever becomes of the next autosave.
    cached_games: int = 0  # The cache has the results of so many games.
    typed: list[str] = field(default_factory=list)  # The lines that were read. They are written back as they came.

    def text(self, record: Record, length: int | None = None) -> str:
        lines = self.typed + record.lines[len(self.typed) :]
        return replace(record, lines=lines).text(length)

    def encode(self, record: Record, length: int | None = None) -> bytes:
        return self.text(record, length).encode(errors="surrogateescape")
