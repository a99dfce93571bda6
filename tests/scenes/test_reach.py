"""Four directions and fire reach every control of every scene. A new scene fails here until the walk finds it."""

import importlib
import pkgutil
import re
from itertools import count

import pytest

from retro_crib import scenes
from retro_crib.controls.actions import RIGHT, Command
from retro_crib.scenes.context.context import ContextScene, MatchScene, TableScene
from retro_crib.scenes.grid.chooser import CELLS
from retro_crib.scenes.link.hosts_picture import HostsPicture
from retro_crib.scenes.menus.device_lamps import LampScene
from retro_crib.scenes.menus.files import Browser
from retro_crib.scenes.practice.drills import Drill
from retro_crib.scenes.practice.sheet import Sheet
from retro_crib.scenes.review.statistics import _UnderTheScore
from retro_crib.scenes.table.ending import Fanfare
from retro_crib.scenes.table.table import Table
from retro_crib.scenes.ui.controls import POINTER
from retro_crib.scenes.ui.dialogs import Question
from retro_crib.scenes.ui.name_entry import NameEntry
from retro_crib.scenes.ui.stage import Scene
from tools.assets import screens
from tools.verify.rig import Rig, reachable, routes

BASES = (
    LampScene,
    _UnderTheScore,
    HostsPicture,
    ContextScene,
    MatchScene,
    TableScene,
    Table,
    Browser,
    NameEntry,
    Fanfare,
    Sheet,
    Drill,
)
STARTS = (
    lambda rig: None,
    lambda rig: rig.stage.push(Question(rig.stage, "Title", "Text")),
    lambda rig: rig.begin("grid", seed=1, target=100, crib="on", look_ahead="on"),
    lambda rig: rig.begin("grid", seed=1, target=100, crib="on").finish_deal(),
    lambda rig: rig.begin("grid", seed=2).finish_game(),
    lambda rig: rig.begin("classic", seed=1, target=31),
    lambda rig: rig.begin("classic", seed=1, target=31).finish_game(),
    lambda rig: rig.begin("classic", seed=1, pegging="manual").play_on(lambda: rig.deal.shown and rig.deal.due),
)


def drawn_scenes(base=Scene):
    for scene in base.__subclasses__():
        if scene.__module__.startswith("retro_crib") and scene not in BASES:
            yield scene
        yield from drawn_scenes(scene)


def kind(name):
    """Cards, cells and letters are many, and lead to the same places."""
    return "one of many" if len(name) <= 3 and name != "OK" else re.sub(r"\d+|/.*/", "", name)


def test_every_control_of_every_scene_can_be_reached(tmp_path, quick_coach):
    for module in pkgutil.walk_packages(scenes.__path__, "retro_crib.scenes."):
        importlib.import_module(module.name)
    visited, pressed, homes = set(), set(), count()

    def look(rig):
        visited.add(rig.scene)
        only_a_picture = isinstance(rig.stage.top, HostsPicture) and not rig.page.controls
        if not only_a_picture and not (rig.stage.top.keeps_focus and rig.stage.top.script):
            assert reachable(rig.page) <= set(routes(rig.stage)), f"{rig.scene}:\n{rig.text}"
        keys = [control.key for control in rig.page.controls.values() if control.key]
        assert len(keys) == len(set(keys))
        assert not set(keys) & set("wasde")  # a keypad adapter sends these

    def follow(start, path):
        rig = Rig(home := tmp_path / str(next(homes)))
        home.mkdir()
        start(rig)
        push = rig.stage.push
        rig.stage.push = lambda scene: (push(scene), scene.keeps_focus or look(rig))  # some scenes are gone at once
        for name in path:
            rig.press(name)
            rig.wait(0.2)
        return rig

    for start in STARTS:
        for path in (queue := [()]):
            rig = follow(start, path)
            look(rig)
            for name, control in rig.page.controls.items():
                place = (
                    rig.scene,
                    kind(control.label or name),
                    start if control.label in ("Review", "Hint", "Game menu", "Options menu") else None,
                )
                if place not in pressed and control.zone != POINTER and "/" not in name:
                    pressed.add(place)
                    queue.append((*path, name))
    for _, rig in screens.every_screen(tmp_path):  # with the screens that time brings, and no press
        look(rig)
    assert visited == set(drawn_scenes())


def test_holding_fire_and_pushing_right_shows_each_menu(rig):
    rig.begin("classic", seed=1).act(Command.MENU)
    for first in ("New Match", "Hint", "Game Length…", "Board", "How to play", "New Match"):
        assert rig.control(rig.page.focus).label == first
        rig.act(RIGHT)


@pytest.mark.parametrize(("options", "most"), [({}, 4), ({"target": 100, "crib": "on"}, 5), ({"look_ahead": "on"}, 6)])
def test_any_cell_is_a_few_pushes_from_any_other(rig, options, most):
    """The focus wraps round the grid, but on the right it must pass Toss or the hand."""
    rig.begin("grid", seed=1, **options)
    for start in CELLS:
        rig.table.focus = start
        rig.stage.touch()
        assert max(len(route) for name, route in routes(rig.stage).items() if name in CELLS) <= most
