"""A press meant for one screen never acts on the next."""

import pytest

from retro_crib.controls.actions import Click, Command, Key, Point
from retro_crib.scenes.table.ending import Ending
from retro_crib.scenes.ui.double_press import DOUBLE_PRESS
from tools.assets.shots import BEST_HAND, typed, until
from tools.verify.rig import Rig, as_a_stick, wanted

GAMES = [
    ("classic", {"target": 31, "pegging": "manual", "muggins": "on"}),
    ("classic", {"target": 31, "pace": "brisk"}),
    ("classic", {"target": 31, "opponent": "person", "one_click": "on"}),
    ("grid", {"target": 100, "start": "90 90", "crib": "on", "look_ahead": "on"}),
]


def presses_for(rig, name, device):
    """Go to a control, and return the actions of one press on it."""
    control = rig.control(name)
    if device == "mouse":
        rig.act(Point(*rig.centre(name)))
        return [Click(True), Click(False)]
    if device == "keyboard" and control.key and control.key != "esc":
        return [Key(control.key)]
    with as_a_stick(rig.stage):
        rig.act(*rig.route(name))
    return [Command.FIRE]


def whole_game(home, game, options, device, gap):
    """Play a game at its real pace. With a gap, every press is made again after so many seconds."""
    rig = Rig(home, fast=False).begin(game, seed=5, **options | ({"one_click": "on"} if device == "mouse" else {}))
    rig.platform.animated = False
    scenes = []
    while rig.scene is not Ending:
        if rig.stage.top is rig.table and rig.table.script:
            rig.wait(1)
            continue
        for name in wanted(rig.table):
            actions = presses_for(rig, name, device)
            rig.act(*actions)
            rig.wait(gap or 0.1)
            # Pressing these again is a way to peg, and stays on the same screen.
            if gap and name not in ("+1", "+5"):
                for action in actions:
                    rig.stage.act(action)
            rig.wait(0.6)
            scenes.append(rig.scene)
    return [line for line in rig.record.lines if line[:1] in "12"], scenes


@pytest.mark.parametrize("device", ["keyboard", "joystick", "mouse"])
@pytest.mark.parametrize(("game", "options"), GAMES)
def test_doubling_every_press_of_a_whole_game_changes_nothing(tmp_path, game, options, device):
    once = whole_game(tmp_path, game, options, device, 0)
    assert whole_game(tmp_path, game, options, device, 0.1) == once


def at_the_show(home):
    rig = typed(Rig(home, fast=False), BEST_HAND.format("pegging manual;muggins on") + "2 claim go 1;paused")
    return until(rig, lambda: rig.offers("next"))


def test_a_double_click_on_continue_does_not_finish_the_pegging(tmp_path):
    rig = at_the_show(tmp_path)
    rig.click("next")
    rig.wait(0.3)
    rig.stage.act(Click(True))
    assert rig.offers("done") and rig.deal.due.points == 29


def test_a_doubled_return_pegs_no_hole_and_a_quick_second_hole_is_pegged(tmp_path):
    rig = at_the_show(tmp_path)
    for _ in range(2):
        rig.stage.act(Command.FIRE)
        rig.wait(0.1)
    assert rig.deal.pegged == 0
    rig.wait(DOUBLE_PRESS)
    for _ in range(3):
        rig.stage.act(Command.FIRE)
        rig.wait(0.05)
    assert rig.deal.pegged == 3


def test_a_brisk_player_who_presses_as_soon_as_the_table_waits_loses_no_press(tmp_path):
    rig = Rig(tmp_path, fast=False).begin("classic", seed=5, pace="brisk")
    rig.play_on(lambda: rig.deal.cut_shown)
    while len(rig.game.deals) == 1:
        until(rig, lambda: not rig.table.script)
        before = rig.table.moment()
        rig.stage.act(Command.FIRE)
        assert rig.table.moment() != before
