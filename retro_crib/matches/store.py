"""A match on the table, and where matches are kept."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple, Protocol

from retro_crib.record.record import Record

# How a match stands: in its autosave; on its way there; not there, but whole in another file; or only in memory.
Keeping = Literal["kept", "writing", "filed", "unsaved"]


@dataclass(eq=False)
class OpenMatch:
    record: Record
    file: Path | None = None  # where Save writes
    damage: str = ""  # why only a part of its file could be read
    losses: dict[tuple[int, int], float | None] = field(default_factory=dict)  # the mean, by finished game and seat
    person: int = 0  # the seat of this screen's player
    guided: bool = False  # whether its table is to give the newcomer's tips


class Summary(NamedTuple):
    title: str
    details: str


class Store(Protocol):
    """The matches on disk. From `latest` on, all may be slow, and raise CribError or OSError."""

    @property
    def played(self) -> bool:
        """Whether any match has been on this window's table."""

    def keep(self, match: OpenMatch, /) -> None:
        """Save the match to its own autosave, in the background."""

    def keeping(self, match: OpenMatch, /) -> Keeping: ...

    def fault(self, match: OpenMatch, /) -> str:
        """Why its autosave could not be written, if that is so."""

    def at_risk(self) -> list[OpenMatch]:
        """Those that closing would take moves from, the latest last."""

    def latest(self) -> Path | None:
        """The autosave of the match that was last on the table."""

    def resume(self) -> OpenMatch:
        """That match."""

    def earlier(self) -> list[Path]:
        """The autosaves, latest first, with those that are still only in memory."""

    def folder(self, folder: str) -> Path:
        """This folder, or the usual one if it is gone."""

    def browse(self, folder: str) -> tuple[Path, list[Path], list[Path]]:
        """That folder; then the folders and the matches in it."""

    def describe(self, path: Path) -> Summary: ...

    def open(self, path: Path) -> OpenMatch: ...

    def save(self, match: OpenMatch, path: Path, /, *, replace: bool, record: Record | None = None) -> None:
        """Raises FileExistsError, unless `replace` is set or the file is as this match left it.

        `record` is a copy to be written, where play may go on meanwhile.
        """
