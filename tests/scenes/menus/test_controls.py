"""The Controls screen, and the questions about devices. tests/controls/serial/test_finder.py has Find my adapter."""

from dataclasses import replace
from pathlib import Path
from unittest.mock import Mock

import pytest

from retro_crib.controls.actions import DOWN, LEFT, RIGHT, Command, Point
from retro_crib.controls.setup import Reading, Setup
from retro_crib.scenes.menus.controls import Controls
from retro_crib.scenes.menus.device_choice import DeviceChoice
from retro_crib.scenes.menus.device_report import DeviceRecorder
from retro_crib.scenes.menus.two_people import Claims
from retro_crib.scenes.ui.dialogs import Confirm


@pytest.mark.parametrize(
    ("setup", "rows"),
    [
        (Setup(), ""),
        (Setup(protocol="firmata"), ""),
        (Setup("mouse"), "capture"),
        (Setup(capture=True), "capture speed"),
        (Setup("joystick", "COM3"), "protocol"),
        (Setup("mouse", "COM3"), "protocol capture speed"),
        (Setup("joystick", "COM3", "firmata"), "protocol pins"),
        (Setup("keyboard", "COM3", "microsoft"), "protocol speed"),
    ],
)
def test_only_the_settings_that_apply_are_shown(rig, setup, rows):
    rig.platform.devices.configure(setup)
    rig.press("controls")
    assert [row.id for row in rig.stage.top.rows()] == ["device", "port", *rows.split()]


def test_the_protocol_pins_and_pointer_are_set_by_hand(rig):
    rig.platform.devices.configure(Setup("mouse", "/dev/ttyUSB0"))
    rig.press("Controls", "Protocol", "Firmata's pins", "Up")
    rig.act(*rig.route("Fire"), LEFT)
    rig.press("Done", "Capture pointer")
    rig.act(*rig.route("Pointer speed"), RIGHT)
    assert rig.platform.devices.setup == Setup("mouse", "/dev/ttyUSB0", "firmata", (7, 3, 4, 5, 2), 4, True)


@pytest.mark.parametrize("presses", [("port", "Use no adapter"), ("protocol",), ("device",)])
def test_no_single_press_cuts_off_a_working_adapter(rig, presses):
    devices = rig.platform.devices
    devices.configure(before := replace(devices.setup, device="joystick", port="/dev/unlisted"))
    devices.in_hand, devices.reading = "joystick", lambda: Reading(adapter=True)
    rig.press("controls", *presses)
    assert (rig.scene, devices.setup) == (Confirm, before)
    rig.press("yes")
    assert devices.setup != before


@pytest.mark.parametrize(("in_hand", "lit", "dark"), [("mouse", "Right", "Back"), ("joystick", "Back", "Right")])
def test_the_device_test_is_live_and_its_buttons_do_not_close_it(rig, in_hand, lit, dark):
    rig.press("Controls", "Test")
    rig.platform.devices.in_hand = in_hand
    reading = Reading(("Retronic",), direction=(-1, 0), buttons=frozenset(["fire", "right"]))
    rig.platform.devices.reading = lambda: reading
    rig.wait(0.1)
    rig.act(Command.FIRE, Command.CANCEL, Point(12, 34))
    words = "▸◄◂", "▸Fire◂", f"▸{lit}◂", f" {dark} ", " Left ", "Retronic", "x  12   y  34"
    assert all(word in rig.text for word in words)
    rig.press("Done")
    assert rig.scene is Controls


def test_calibration_follows_the_stick(rig):
    rig.press("Controls", "Teach")
    assert "Push UP" in rig.text
    devices = rig.platform.devices
    devices.configure(replace(devices.setup, taught={"Odd": "b0 up"}))
    devices.teach(False)
    rig.wait(0.1)
    assert (rig.scene, "is learned" in rig.text) == (Controls, True)


@pytest.mark.parametrize(
    ("write", "words"),
    [(lambda: Path("/saves/report.json"), "report.json"), (Mock(side_effect=OSError(28, "Disk full")), "Disk full")],
)
def test_a_report_outlasts_every_press_of_the_stick_and_says_what_became_of_it(rig, write, words):
    reporter = rig.platform.reporter = Mock(finish=lambda: write)
    rig.press("controls", "report", "record")
    rig.platform.devices.reading = lambda: Reading(buttons=frozenset(["fire"]))
    rig.act(DOWN, Command.FIRE, Command.MENU, Command.CANCEL)
    rig.wait(9)
    assert (rig.scene, reporter.begin.call_count, reporter.stop.call_count) == (DeviceRecorder, 1, 0)
    rig.wait(2)
    assert words in rig.words


def test_esc_calls_a_report_off(rig):
    reporter = rig.platform.reporter = Mock()
    rig.press("controls", "report", "record")
    rig.act(Command.CANCEL)
    rig.wait(20)
    assert (rig.scene, reporter.stop.called, reporter.finish.called) == (Controls, True, False)


def test_the_device_is_asked_for_before_the_first_game_of_the_grid_only(rig):
    def is_asked(game):
        rig.stage.home()
        rig.press(game, "play")
        return rig.scene is DeviceChoice

    assert [is_asked("classic"), is_asked("grid"), is_asked("grid")] == [False, True, True]
    rig.press("keyboard")
    assert [is_asked("grid"), is_asked("classic")] == [False, False]
    rig.stage.prefer(device_asked=False, guided="grid")
    assert not is_asked("grid")


@pytest.mark.parametrize(
    ("reading", "is_asked"),
    [
        (Reading(), False),
        (Reading(sources=("keyboard", "adapter", "mouse"), adapter_holds="mouse"), False),
        (Reading(sources=("keyboard", "adapter", "mouse")), True),
        (Reading(sources=("keyboard", "mouse", "Retronic 1")), True),
    ],
)
def test_two_people_are_told_to_press_fire_only_if_there_is_a_stick(rig, reading, is_asked):
    rig.platform.devices.reading = lambda: reading
    rig.context.claims = "keyboard", "mouse"
    for name in ("grid", "opponent", "play", "play"):
        rig.click(name)
    assert (rig.scene is Claims) == is_asked
    if not is_asked:
        assert rig.context.claims == ("", "")
        rig.click("Options menu")
        rig.click("claims")
    assert ("fire" in rig.text) == is_asked


@pytest.mark.parametrize("game", ["grid", "classic"])
def test_a_stick_is_told_how_to_reach_the_menu(rig, game):
    rig.begin(game, seed=1)
    assert "Hold fire" not in rig.text
    rig.platform.devices.in_hand = "joystick"
    rig.act(RIGHT)
    assert "Hold fire for the menu" in rig.text
    rig.act(Command.MENU)
    assert "File Game Options Table Help" in rig.words
