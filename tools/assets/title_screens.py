"""The title and the endings."""

from collections.abc import Iterator

from retro_crib.controls.actions import Command
from retro_crib.scenes.grid.demo import Demo
from retro_crib.scenes.table.ending import Ending, TwentyNine
from tools.assets.shots import BEST_HAND, NewRig, Shot, typed, until

_PEOPLE = "opponent person;name 1 Wilhelmina;name 2 Maximilian"
_HEADERS = {
    "win": "level 3;start 118 110",
    "loss": "level 2;start 95 120",
    "lurch": "level 4;start 118 70",
    "lurched": "start 30 120",
    "two-people": f"{_PEOPLE};target 361;start 358 350",
    "double-lurch": "level 2;start 118 30",
}


def title(new: NewRig) -> Iterator[Shot]:
    rig = new(fast=False, writes=True)
    yield "title", rig
    rig.press("more")
    yield "title-more", rig
    rig.act(Command.CANCEL)
    rig.wait(5.2)
    yield "title-moving", rig
    until(rig, lambda: rig.scene is Demo and rig.stage.top.view.placed == 6).wait(1)
    yield "demonstration", rig
    rig.act(Command.CANCEL)
    rig = new().begin("grid", seed=1)
    rig.keys("1", "1", "q", "y")
    yield "title-continue", rig


def endings(new: NewRig) -> Iterator[Shot]:
    for name, header in _HEADERS.items():
        rig = typed(new(fast=False), BEST_HAND.format(header).split("1 play")[0].replace("JS", "JC"))
        rig.play_on(lambda rig=rig: rig.scene is Ending)
        rig.wait(5)
        yield f"ending-{name}", rig
    rig = new(fast=False).begin("grid", seed=5)  # The rig and Pip score the same.
    rig.play_on(lambda: rig.scene is Ending)
    rig.wait(5)
    yield "ending-draw", rig
    rig = typed(new(fast=False), BEST_HAND.format(_PEOPLE) + "paused")
    rig.press("next")
    until(rig, lambda: rig.scene is TwentyNine).wait(5)
    yield "ending-29", rig
