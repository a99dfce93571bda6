"""Who may come in: an invitation is for one seat of one match, or for the player's own screen."""

from dataclasses import dataclass
from secrets import token_hex
from typing import NamedTuple, Protocol

OWN_SCREEN = "own-screen"  # The name of the one invitation that belongs to no match.


class Route(NamedTuple):
    """Where a guest calls."""

    address: str  # A host and a port, or the path of a serial port.
    baud: int = 0  # It is 0 on a network.
    setting: str = ""  # The settings' `listen` line, if the address came from there and not from a flag.

    def is_same_line(self, other: "Route") -> bool:
        return (self.address, self.baud) == (other.address, other.baud)


@dataclass(frozen=True)
class Invitation:
    name: str  # The match's record holds this, and nothing else of the invitation.
    route: Route
    code: str
    secret: str = ""  # The guest who took the seat was given this. It is empty while the seat is free.
    former_secret: str = ""  # That of the guest whose seat was given away, so that they can be told.

    @property
    def is_for_own_screen(self) -> bool:
        return self.name == OWN_SCREEN


def fresh_name() -> str:
    return token_hex(8)


class Invitations(Protocol):
    """The invitations that stand. They are kept privately, beside the autosaves."""

    def find(self, name: str) -> Invitation | None: ...

    def keep(self, invitation: Invitation) -> None: ...

    def withdraw(self, name: str) -> None: ...
