"""The people whom this computer has played over the internet, and what passes between two friends besides pictures."""

from dataclasses import dataclass
from hashlib import sha256
from typing import Protocol

from retro_crib.record.lines import SETTINGS, split
from retro_crib.record.reader import read
from retro_crib.record.record import PAUSED, Record
from retro_crib.rules.errors import CribError
from retro_crib.rules.settings import is_one_plain_line

MOST_LINES = 20_000  # A copy that is longer than this is refused unread.
_BETWEEN_GAMES = ("", "name", "helped", PAUSED, *SETTINGS)  # The lines after a game's last move begin with these.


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


@dataclass(frozen=True)
class DamagedFriend:
    """A friend whose file cannot be used. The file is left as it is."""

    id: str
    name: str  # It is empty if it cannot be read.
    file: str
    cause: str


def friend_id(bond: str) -> str:
    return sha256(f"{bond} id".encode()).hexdigest()[:16]


class Friends(Protocol):
    def all(self) -> list[Friend]:
        """List the friends, beginning with the one who was met last. It reads the disk."""

    def find(self, id: str) -> Friend | None: ...

    def damaged(self) -> list[DamagedFriend]:
        """List the friends that `all` leaves out. It reads the disk."""

    def find_damaged(self, id: str) -> DamagedFriend | None: ...

    def keep(self, friend: Friend) -> None: ...

    def forget(self, id: str) -> None: ...

    def keep_game(self, text: str) -> None:
        """Store a friend's copy among the autosaves. It raises CribError as `read_copy` does."""


def copy_of_games(record: Record, first: int, last: int) -> str:
    """Write some finished games as a record of their own. It holds nothing of later games, or of the invitation."""
    start = record.starts[first]
    last_start, *later = record.starts[last:]
    earlier_lines = record.lines[start.line : last_start.line]
    last_lines = record.lines[last_start.line : later[0].line if later else None]
    while split(last_lines[-1])[0] in _BETWEEN_GAMES:
        last_lines.pop()
    # A seed or a date among the last game's lines is that of the game after it.
    last_lines = [line for line in last_lines if split(line)[0] not in ("seed", "date")]
    kept = [line for line in (*earlier_lines, *last_lines) if split(line)[0] not in ("", "guest")]
    settings = start.settings.without_guest()
    if first > 0:
        settings = settings.for_lone_game()
    return "\n".join([*Record.new(settings).lines, *kept, ""])


def read_copy(text: str) -> Record:
    """Replay a friend's copy, which is one game, or the games so far of a match that ends.

    It raises CribError for anything else, and unless the games are whole and between two people.
    """
    lines = text.splitlines()
    if len(lines) > MOST_LINES or not all(is_one_plain_line(line.expandtabs()) for line in lines):
        raise CribError("it is too long, or is not plain text")
    record = read(lines)
    record.check_known()
    record.settle()
    match = record.match
    if not match.game or match.open_game or record.unstated:
        raise CribError("its last game is not whole")
    if not match.settings.two_people or match.settings.has_guest:
        raise CribError("it is not between two people")
    if match.past and not match.scorecard.has_end:
        raise CribError("it has several games, but is not a match that ends")
    return record
