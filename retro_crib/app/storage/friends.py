"""Friends, each in a private file beside the autosaves, and the games that they send.

docs/reference/files.md describes both.
"""

from dataclasses import asdict
from hashlib import sha256
from pathlib import Path
from typing import Any

from retro_crib.app.storage.files import taking_turns, write_whole
from retro_crib.app.storage.private_notes import PrivateNotes
from retro_crib.app.storage.writer import Writer
from retro_crib.matches.friends import DamagedFriend, Friend, copy_of_games, friend_id, read_copy
from retro_crib.rules.errors import Unreadable

FORMAT = 1
_COPY_PREFIX = "from-a-friend-"
_TEXT_KEYS = ("bond", "name", "relay", "transit")


def is_guests_copy(path: Path) -> bool:
    """Whether an autosave holds games that this computer's player played as a friend's guest."""
    return path.name.startswith(_COPY_PREFIX)


def _fault_in(fields: dict[str, Any], id: str) -> str:
    """Say why these are not the fields of the friend who has this id, or return nothing if they are."""
    format = fields.get("format")
    if isinstance(format, int) and format > FORMAT:
        return "it is from a newer version of the game"
    if format != FORMAT:
        return 'its "format" is missing or wrong'
    for key in _TEXT_KEYS:
        if not isinstance(fields.get(key), str):
            return f'its "{key}" is missing or wrong'
    if not fields["bond"].isascii() or friend_id(fields["bond"]) != id:
        return 'its "bond" or its own name has been changed'
    return ""


class DiskFriends:
    def __init__(self, matches: Path, writer: Writer) -> None:
        self._folder = matches
        self._writer = writer
        self._notes = PrivateNotes(matches, "friend", writer)

    def all(self) -> list[Friend]:
        return [friend for name in self._notes.names() if (friend := self.find(name))]

    def find(self, id: str) -> Friend | None:
        found = self._read(id) if id.isalnum() else None
        return found if isinstance(found, Friend) else None

    def damaged(self) -> list[DamagedFriend]:
        return [each for name in self._notes.names() if (each := self.find_damaged(name))]

    def find_damaged(self, id: str) -> DamagedFriend | None:
        found = self._read(id) if id.isalnum() else None
        return found if isinstance(found, DamagedFriend) else None

    def _read(self, id: str) -> Friend | DamagedFriend | None:
        file = self._notes.path(id).name
        try:
            fields = self._notes.read(id)
        except Unreadable as error:
            return DamagedFriend(id, "", file, str(error))
        if fields is None:
            return None
        if cause := _fault_in(fields, id):
            name = fields.get("name")
            return DamagedFriend(id, name if isinstance(name, str) else "", file, cause)
        return Friend(*(fields[key] for key in _TEXT_KEYS))

    def keep(self, friend: Friend) -> None:
        self._notes.keep(friend.id, {"format": FORMAT, **asdict(friend)})

    def forget(self, id: str) -> None:
        self._notes.remove(id)

    def _path_named_after(self, text: str) -> Path:
        return self._folder / f"{_COPY_PREFIX}{sha256(text.encode()).hexdigest()[:16]}.crib"

    def keep_game(self, text: str) -> None:
        """The file is named after its first game, so a match has one file, which grows. No stored line is replaced."""
        record = read_copy(text)
        data = record.text().encode()
        usual_path = self._path_named_after(copy_of_games(record, 0, 0))
        spare_path = self._path_named_after(f"spare {record.text()}")

        def write() -> None:
            with taking_turns(self._folder):
                # The spare is for a match whose file the player has changed or played on.
                for path in usual_path, spare_path:
                    stored = path.read_bytes() if path.exists() else b""
                    if stored.startswith(data):  # This copy, or a later one, has been stored already.
                        return
                    if data.startswith(stored):
                        write_whole(path, data, private=True)
                        return

        self._writer.submit(spare_path, "Your friend's copy of the game", write)
