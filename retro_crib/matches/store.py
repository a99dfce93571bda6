"""A match that has been opened, and the place where matches are kept."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple, Protocol

from retro_crib.matches.seats import HOST_SEAT
from retro_crib.record.record import Record
from retro_crib.rules.house_rules import OPEN
from retro_crib.rules.scorecard import Scorecard
from retro_crib.rules.settings import Settings

if TYPE_CHECKING:
    from retro_crib.practice.keeping import Journal, Mistakes

# A match is in its autosave, on its way there, whole in a named file only, or nowhere but in memory.
Keeping = Literal["kept", "writing", "filed", "unsaved"]


@dataclass(eq=False)
class OpenMatch:
    record: Record
    file: Path | None = None  # Save writes here.
    damage: str = ""  # Why only a part of its file could be read.
    person: int = HOST_SEAT  # This computer's player sits here. In a friend's copy of a game, it is the guest's seat.


class Summary(NamedTuple):
    """What a list shows of a match."""

    name: str  # It is empty for an autosave.
    settings: Settings | None = None  # It is None for a file that cannot be read.
    scores: tuple[int, int] = (0, 0)
    game_number: int = 1
    date: str = ""
    time: str = ""  # It is empty for a match that is only in memory.
    scorecard: Scorecard = Scorecard(OPEN)
    bars_help: bool = False  # Whether a game is in play without the coach.


class Autosaves(Protocol):
    """The matches that the game has saved by itself. `latest`, `earlier` and `describe` read the disk."""

    @property
    def played(self) -> bool:
        """Whether any match has been on this window's table."""

    def keeping(self, match: OpenMatch, /) -> Keeping: ...

    def fault(self, match: OpenMatch, /) -> str:
        """Say why the match's autosave could not be written, if that is so."""

    def at_risk(self) -> list[OpenMatch]:
        """List the matches with moves that are in no file yet, the latest last."""

    def latest(self) -> Path | None:
        """Find the autosave of the match that was last on the table."""

    def earlier(self) -> list[Path]:
        """List the autosaves, latest first, with those that are still only in memory."""

    def rescued(self) -> list[Path]:
        """List the matches that an earlier run could save only in some other place, the latest first."""

    def describe(self, path: Path) -> Summary: ...


class Folders(Protocol):
    """The player's own folders."""

    def folder(self, folder: str) -> Path:
        """Return this folder, or the usual one if it is gone."""

    def browse(self, folder: str) -> tuple[Path, list[Path], list[Path]]:
        """Return that folder, the folders in it, and the matches in it."""


class Store(Autosaves, Folders, Protocol):
    """Each method but `keep` may be slow, and may raise CribError or OSError."""

    @property
    def journal(self) -> "Journal": ...

    @property
    def mistakes(self) -> "Mistakes": ...

    def keep(self, match: OpenMatch, /) -> None:
        """Save the match to its own autosave, in the background."""

    def resume(self) -> OpenMatch:
        """Open the match that was last on the table."""

    def open(self, path: Path) -> OpenMatch: ...

    def save(self, match: OpenMatch, path: Path, /, *, replace: bool, record: Record | None = None) -> None:
        """Raise FileExistsError, unless `replace` is set or the file is as this match left it.

        `record` is a copy to write in place of the match's own, so that play can go on meanwhile.
        """
