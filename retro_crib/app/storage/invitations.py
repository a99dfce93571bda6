"""The invitations that stand, each in a private file beside the autosaves.

docs/reference/files.md describes the file.
"""

from pathlib import Path

from retro_crib.app.storage.private_notes import PrivateNotes
from retro_crib.app.storage.writer import Writer
from retro_crib.link.greeting import is_code, is_secret
from retro_crib.matches.invitation import Invitation, Route

FORMAT = 1


class DiskInvitations:
    def __init__(self, matches: Path, writer: Writer) -> None:
        self._notes = PrivateNotes(matches, "invitation", writer)

    def find(self, name: str) -> Invitation | None:
        """A file that cannot be read lets no one in. The host can then invite the guest again."""
        match self._notes.find(name):
            case {
                "format": 1,
                "address": str(address),
                "baud": int(baud),
                "setting": str(setting),
                "transit": str(transit),
                "code": str(code),
                "secret": str(secret),
                "former-secret": str(former_secret),
                "friend": str(friend),
                "first-game": int(first_game),
            } if is_code(code) and (is_secret(secret) or not secret) and (friend.isalnum() or not friend):
                route = Route(address, baud, setting, transit)
                return Invitation(name, route, code, secret, former_secret, friend, first_game)
        return None

    def keep(self, invitation: Invitation) -> None:
        fields = {
            "format": FORMAT,
            **invitation.route._asdict(),
            "code": invitation.code,
            "secret": invitation.secret,
            "former-secret": invitation.former_secret,
            "friend": invitation.friend,
            "first-game": invitation.first_game,
        }
        self._notes.keep(invitation.name, fields)

    def withdraw(self, name: str) -> None:
        self._notes.remove(name)
