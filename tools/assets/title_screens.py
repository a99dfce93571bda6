"""The title and the endings."""

from collections.abc import Iterator

from retro_crib.controls.actions import Command
from retro_crib.scenes.grid.demo import Demo
from retro_crib.scenes.table.ending import Ending
from tools.assets.shots import BEST_HAND, NewRig, Shot, typed, until


def title(new: NewRig) -> Iterator[Shot]:
    rig = new(fast=False, writes=True)
    yield "title", rig
    until(rig, lambda: rig.scene is Demo and rig.stage.top.view.placed == 6).wait(1)
    yield "demonstration", rig
    rig.act(Command.CANCEL)


def endings(new: NewRig) -> Iterator[Shot]:
    for name, start in {"win": "118 110", "loss": "95 120", "lurch": "118 70", "lurched": "30 120"}.items():
        rig = typed(new(fast=False), BEST_HAND.format(f"start {start}").split("1 play")[0].replace("JS", "JC"))
        rig.play_on(lambda rig=rig: rig.scene is Ending)
        rig.wait(5)
        yield f"ending-{name}", rig
