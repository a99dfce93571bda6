"""The people whom this computer has played over the internet, and what passes between two friends besides pictures."""

from dataclasses import dataclass
from hashlib import sha256
from typing import Protocol

from retro_crib.record.lines import SEATS, split
from retro_crib.record.reader import read
from retro_crib.record.record import Record
from retro_crib.rules.errors import CribError

MOST_LINES = 10_000  # A game's record that is longer than this is refused unread.


@dataclass(frozen=True)
class Friend:
    bond: str  # The key that the two share. Whoever has it can take that friend's place.
    name: str
    relay: str  # The servers through which they met.
    transit: str

    @property
    def id(self) -> str:
        """A name for its file and for invitations, which gives nothing of the key away."""
        return friend_id(self.bond)


def friend_id(bond: str) -> str:
    return sha256(f"{bond} id".encode()).hexdigest()[:16]


class Friends(Protocol):
    def all(self) -> list[Friend]:
        """List them, the latest met first. It reads the disk."""

    def find(self, id: str) -> Friend | None: ...

    def keep(self, friend: Friend) -> None: ...

    def forget(self, id: str) -> None: ...

    def keep_game(self, text: str) -> None:
        """Store a friend's copy of a game among the autosaves. It raises CribError as `read_copy` does."""


def copy_of_game(record: Record, index: int) -> str:
    """Write one finished game as a record of its own. It holds nothing of later games, or of the invitation."""
    start, *later = record.starts[index:]
    lines = record.lines[start.line : later[0].line if later else None]
    last_move = max(number for number, line in enumerate(lines) if split(line)[0] in SEATS)
    kept = [line for line in lines[: last_move + 1] if split(line)[0] not in ("", "guest", "seed", "date")]
    settings = start.settings.without_guest().for_lone_game()
    return "\n".join([*Record.new(settings).lines, *kept, ""])


def read_copy(text: str) -> Record:
    """Replay a game that a friend has sent. It raises CribError for anything but one whole game between two people."""
    lines = text.splitlines()
    if len(lines) > MOST_LINES or not all(line.isprintable() for line in lines):
        raise CribError("it is too long, or is not plain text")
    record = read(lines)
    record.check_known()
    record.settle()
    match = record.match
    if match.past or not match.finished or not match.settings.two_people or match.settings.has_guest or record.unstated:
        raise CribError("it is not one whole game between two people")
    if match.scorecard.has_end:
        raise CribError("it is one game, and so cannot be a match that ends")
    return record
