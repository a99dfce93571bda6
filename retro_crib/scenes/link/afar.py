"""A stage whose screen and devices are at the other end of a line."""

from collections.abc import Iterable

from retro_crib.controls.actions import Action, From
from retro_crib.controls.setup import DEVICES, Reading, Setup
from retro_crib.link.caller import Caller
from retro_crib.link.picture import Frame
from retro_crib.scenes.ui.platform import Platform, Preferences
from retro_crib.scenes.ui.stage import Stage

SLOW = 19200  # baud; below it nothing is animated


class FarDevices:
    """The guest sets them up itself, and says only which was used."""

    setup, in_hand = Setup(), "keyboard"

    def share(self, on: bool) -> None:
        """Every action comes with its device."""

    def configure(self, setup: Setup) -> None:
        """No screen that a guest sees offers this."""

    def teach(self, on: bool) -> None:
        """Nor this."""

    def reading(self) -> Reading:
        return Reading(sources=DEVICES)

    def ports(self) -> list[tuple[str, str]]:
        return []


def far_stage(near: Platform) -> Stage:
    """An empty one, with this host's clock and threads."""
    looks = Preferences(letters=near.preferences.letters, four_colours=near.preferences.four_colours)
    return Stage(Platform(FarDevices(), looks, near.charset, near.fast, near.now, work=near.work, afar=True))


def act(stage: Stage, done: Iterable[tuple[str, Action]]) -> None:
    for device, action in done:
        stage.platform.devices.in_hand = device
        stage.act(From(device))
        stage.act(action)
    stage.tick()


def show(stage: Stage, caller: Caller) -> None:
    stage.platform.animated = not 0 < caller.baud < SLOW
    caller.show(lambda: Frame(stage.page(), stage.page().hot_spot, stage.top.typing), stage.platform.now())
