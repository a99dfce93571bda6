"""A stage whose screen and devices are at the other end of a line."""

from collections.abc import Iterable

from retro_crib.controls.actions import Action, From
from retro_crib.controls.setup import DEVICES, Reading, Setup
from retro_crib.link.connection import Connection
from retro_crib.link.picture import Frame
from retro_crib.scenes.ui.platform import Platform, Preferences
from retro_crib.scenes.ui.stage import Stage

SLOW = 19200  # Below this many baud, nothing is animated.


class RemoteDevices:
    """The guest sets its devices up itself, and says only which one was used. So there is nothing to do here."""

    setup = Setup()
    in_hand = "keyboard"

    def share(self, on: bool) -> None:
        pass

    def configure(self, setup: Setup) -> None:
        pass

    def teach(self, on: bool) -> None:
        pass

    def find(self, port: str) -> None:
        pass

    def reading(self) -> Reading:
        return Reading(sources=DEVICES)

    def ports(self) -> list[tuple[str, str]]:
        return []


def remote_stage(local: Platform) -> Stage:
    """Make an empty stage that shares this computer's clock and threads."""
    looks = Preferences(letters=local.preferences.letters, four_colours=local.preferences.four_colours)
    return Stage(Platform(RemoteDevices(), looks, local.charset, local.fast, local.now, work=local.work))


def act(stage: Stage, connection: Connection, done: Iterable[tuple[str, Action]]) -> None:
    """Carry out what was done at the other end, and whatever else is due."""
    stage.platform.animated = connection.baud == 0 or connection.baud >= SLOW
    if stage.platform.is_c64 != connection.is_c64:
        stage.platform.is_c64 = connection.is_c64
        stage.touch()
    for device, action in done:
        # Saying it each time would have the page composed twice for each press.
        if stage.source != device or stage.platform.devices.in_hand != device:
            stage.platform.devices.in_hand = device
            stage.act(From(device))
        stage.act(action)
    stage.tick()


def show(stage: Stage, connection: Connection) -> None:
    def frame() -> Frame:
        page = stage.page()
        return Frame(page, page.hot_spot, stage.top.typing)

    connection.show(frame, stage.platform.now())
