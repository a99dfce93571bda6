"""Whichever row has the focus, and whatever its value, its note and its words have room."""

import pytest

from retro_crib.controls.actions import RIGHT, Command
from retro_crib.scenes.ui import stage
from retro_crib.scenes.ui.menu import TITLES
from tests.scenes.lettering import Proofread
from tools.verify.rig import reachable


@pytest.fixture(autouse=True)
def proofread(monkeypatch):
    monkeypatch.setattr(stage, "Page", Proofread)


def read_every_row(rig):
    for name in reachable(rig.page):
        for device in ("keyboard", "joystick"):
            rig.platform.devices.in_hand = device
            rig.stage.top.focus = name
            rig.stage.touch()
            assert not rig.page.damage(), rig.text
        if rig.control(name).turn:
            for _ in range(4):
                rig.act(RIGHT)
                rig.wait(20)
                assert not rig.page.damage(), rig.text


@pytest.mark.parametrize("game", ["grid", "classic"])
def test_the_options(rig, game):
    rig.press(game)
    read_every_row(rig)


@pytest.mark.parametrize("opponent", ["computer", "person"])
@pytest.mark.parametrize("game", ["grid", "classic"])
def test_the_menus(rig, game, opponent):
    rig.begin(game, seed=1, opponent=opponent, open_cards="on")
    for title in TITLES:
        rig.press(f"{title} menu")
        if title == "Table":
            # The table shows clear behind this menu, and its words may lie partly under it.
            rig.stage.top.backdrop = stage.Backdrop.DIMMED
        read_every_row(rig)
        rig.act(Command.CANCEL)


def test_the_lengths_and_the_controls(rig):
    rig.begin("classic", seed=1)
    for name in ("length", "controls"):
        rig.press("Options menu", name)
        read_every_row(rig)
        rig.back_to_table()
