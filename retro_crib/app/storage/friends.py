"""Friends, each in a private file beside the autosaves, and the games that they send.

docs/reference/files.md describes both.
"""

from dataclasses import asdict
from hashlib import sha256
from pathlib import Path

from retro_crib.app.storage.files import taking_turns, write_whole
from retro_crib.app.storage.private_notes import PrivateNotes
from retro_crib.app.storage.writer import Writer
from retro_crib.matches.friends import Friend, copy_of_games, read_copy

FORMAT = 1


class DiskFriends:
    def __init__(self, matches: Path, writer: Writer) -> None:
        self._folder = matches
        self._writer = writer
        self._notes = PrivateNotes(matches, "friend", writer)

    def all(self) -> list[Friend]:
        return [friend for name in self._notes.names() if (friend := self.find(name))]

    def find(self, id: str) -> Friend | None:
        match self._notes.find(id) if id.isalnum() else None:
            case {"format": 1, "bond": str(bond), "name": str(name), "relay": str(relay), "transit": str(transit)}:
                return Friend(bond, name, relay, transit)
        return None

    def keep(self, friend: Friend) -> None:
        self._notes.keep(friend.id, {"format": FORMAT, **asdict(friend)})

    def forget(self, id: str) -> None:
        self._notes.remove(id)

    def _path_named_after(self, text: str) -> Path:
        return self._folder / f"from-a-friend-{sha256(text.encode()).hexdigest()[:16]}.crib"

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
