"""The two kinds of screen that a host can serve: a guest's seat, and the player's own."""

from collections.abc import Callable
from typing import Protocol

from retro_crib.matches.access import Role
from retro_crib.matches.cursor import PlayCursor
from retro_crib.matches.session import MatchSession
from retro_crib.scenes.context.context import Arrival, Context
from retro_crib.scenes.link.dialogs import Lobby
from retro_crib.scenes.link.remote import RemoteDevices, remote_stage
from retro_crib.scenes.ui.controls import Act
from retro_crib.scenes.ui.stage import Stage

Sound = Callable[[str], None]


class ServedScreen(Protocol):
    stage: Stage

    def close(self) -> None: ...


class OwnScreen:
    """This computer's own stage, with no more rights than a screen at the end of a line may have."""

    def __init__(self, context: Context, sound: Sound) -> None:
        self.stage = context.stage
        self._library = context.library
        platform = self.stage.platform
        self._before = platform.devices, platform.sound, platform.music
        self._library.role = Role.OWN_SCREEN
        platform.devices = RemoteDevices()
        platform.sound = platform.music = sound

    def close(self) -> None:
        platform = self.stage.platform
        platform.devices, platform.sound, platform.music = self._before
        platform.animated = True
        platform.is_c64 = False
        self._library.role = Role.LOCAL


class GuestScreen:
    """A stage of its own, which shows a lobby or seat 2's table."""

    def __init__(self, host: Context, sound: Sound, hang_up: Act) -> None:
        self.stage = remote_stage(host.stage.platform)
        self.stage.platform.sound = self.stage.platform.music = sound
        self.context = Context(self.stage, host.catalogue, host.library.for_guest(), hang_up=hang_up)
        self.stage.push(Lobby(self.context))
        self.cursor: PlayCursor | None = None

    def sit(self, session: MatchSession, arrival: Arrival) -> None:
        self.cursor = PlayCursor(session, Role.GUEST)
        table = self.context.table(self.cursor)
        self.stage.show(table)
        table.start(arrival)

    def close(self) -> None:
        """Leave the table for the lobby."""
        self.cursor = None
        self.stage.home()
