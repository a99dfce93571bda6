"""Who may come in: an invitation is for one seat of one match, or for the player's own screen."""

from dataclasses import dataclass
from secrets import token_hex
from typing import NamedTuple, Protocol

OWN_SCREEN = "own-screen"  # The name of the one invitation that belongs to no match.


class Route(NamedTuple):
    """Where a guest calls."""

    address: str  # A host and a port, the path of a serial port, or the URL of the server where friends meet.
    baud: int = 0  # It is 0 on a network.
    setting: str = ""  # The settings' `listen` line, if the address came from there and not from a flag.
    transit: str = ""  # The server that carries a game over the internet.

    @property
    def is_online(self) -> bool:
        return bool(self.transit)


class Invitee(NamedTuple):
    """To whom the host means to offer a seat."""

    is_online: bool
    friend: str = ""  # The id of a friend who needs no code.


NEARBY = Invitee(is_online=False)
NEW_FRIEND = Invitee(is_online=True)


@dataclass(frozen=True)
class Invitation:
    name: str  # The match's record holds this, and nothing else of the invitation.
    route: Route
    code: str
    secret: str = ""  # The guest who took the seat was given this. It is empty while the seat is free.
    former_secret: str = ""  # That of the guest whose seat was given away, so that they can be told.
    friend: str = ""  # Over the internet, the id of the friend whose seat it is. That stands for code and secret.
    first_game: int = 0  # The friend is sent no copy of the match's games before this one.

    @property
    def invitee(self) -> Invitee:
        return Invitee(self.route.is_online, self.friend)

    def shares_line_with(self, other: "Invitation") -> bool:
        """Whether a line that is open for one of the two will do for the other."""
        if self.route.is_online:
            return self.friend == other.friend and (bool(self.friend) or self.name == other.name)
        return (self.route.address, self.route.baud) == (other.route.address, other.route.baud)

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
