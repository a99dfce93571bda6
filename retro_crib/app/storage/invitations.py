"""The invitations that stand, each in a private file beside the autosaves. docs/files.md describes the file."""

import json
import logging
from functools import partial
from pathlib import Path

from retro_crib.app.storage.files import read_bytes, taking_turns, write_whole
from retro_crib.app.storage.writer import Writer
from retro_crib.link.greeting import is_code, is_secret
from retro_crib.matches.invitation import Invitation, Route

FORMAT = 1
_LARGEST = 10_000

log = logging.getLogger(__name__)


def _encode(invitation: Invitation) -> bytes:
    fields = {
        "format": FORMAT,
        **invitation.route._asdict(),
        "code": invitation.code,
        "secret": invitation.secret,
        "former-secret": invitation.former_secret,
    }
    return json.dumps(fields, indent=2).encode() + b"\n"


def _decode(name: str, data: bytes) -> Invitation:
    """Raise ValueError for anything but an invitation of our format."""
    match json.loads(data):
        case {
            "format": 1,
            "address": str(address),
            "baud": int(baud),
            "setting": str(setting),
            "code": str(code),
            "secret": str(secret),
            "former-secret": str(former_secret),
        } if is_code(code) and (is_secret(secret) or not secret):
            return Invitation(name, Route(address, baud, setting), code, secret, former_secret)
    raise ValueError("not an invitation")


class DiskInvitations:
    def __init__(self, matches: Path, writer: Writer) -> None:
        self._folder = matches
        self._writer = writer
        self._latest: dict[str, Invitation | None] = {}  # What was last asked for. It holds until it is written.

    def _path(self, name: str) -> Path:
        return self._folder / f"{name}.invitation"

    def find(self, name: str) -> Invitation | None:
        """A file that cannot be read lets no one in. The host can then invite the guest again."""
        path = self._path(name)
        if self._writer.holds(path):
            return self._latest[name]
        if not path.is_file():
            return None
        try:
            return _decode(name, read_bytes(path, _LARGEST))
        except (OSError, ValueError):
            log.warning("%s cannot be read.", path.name)
            return None

    def keep(self, invitation: Invitation) -> None:
        self._latest[invitation.name] = invitation
        self._writer.submit(self._path(invitation.name), "The invitation", partial(self._write, invitation))

    def withdraw(self, name: str) -> None:
        path = self._path(name)
        self._latest[name] = None
        self._writer.submit(path, "The end of the invitation", partial(path.unlink, missing_ok=True))

    def _write(self, invitation: Invitation) -> None:
        with taking_turns(self._folder):
            write_whole(self._path(invitation.name), _encode(invitation), private=True)
