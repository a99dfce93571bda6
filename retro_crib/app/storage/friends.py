"""Friends, each in a private file beside the autosaves, and the games that they send.

docs/reference/files.md describes both.
"""

from dataclasses import asdict
from hashlib import sha256
from pathlib import Path

from retro_crib.app.storage.files import taking_turns, write_whole
from retro_crib.app.storage.private_notes import PrivateNotes
from retro_crib.app.storage.writer import Writer
from retro_crib.matches.friends import Friend, read_copy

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

    def keep_game(self, text: str) -> None:
        """Its name comes from its text, so a game that is sent twice is stored once, and can replace no other file."""
        data = read_copy(text).text().encode()
        path = self._folder / f"from-a-friend-{sha256(data).hexdigest()[:16]}.crib"

        def write() -> None:
            with taking_turns(self._folder):
                if not path.exists():
                    write_whole(path, data, private=True)

        self._writer.submit(path, "Your friend's copy of the game", write)
