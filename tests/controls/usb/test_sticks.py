import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pyglet
import pytest

from retro_crib.controls.actions import Key
from retro_crib.controls.reports import Report
from retro_crib.controls.usb import sticks
from retro_crib.controls.usb.managed import ManagedFinder
from retro_crib.controls.usb.pad import Pad
from tests.controls.rig import Rig, need, need_pyglets_libraries


def test_emulated_adapters_through_pyglet_with_no_display(tmp_path):
    need("umockdev-wrapper", "umockdev")
    need_pyglets_libraries()
    scenarios = Path(__file__).with_name("scenarios.py")
    command = ["umockdev-wrapper", sys.executable, "-m", "pytest", "-q", f"--basetemp={tmp_path}", str(scenarios)]
    environment = {name: value for name, value in os.environ.items() if "DISPLAY" not in name and "PYTEST" not in name}
    run = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=600)
    assert run.returncode == 0, run.stdout + run.stderr


@pytest.fixture
def stick():
    """A maker of pyglet's own base devices, which stand in for those of Windows and macOS."""
    need_pyglets_libraries()
    pyglet.options["shadow_window"] = False
    pyglet.options["win32_disable_xinput"] = True  # as the game does
    from pyglet.input import AbsoluteAxis, Device

    def stick(hat_range=(0, 7)):
        device = Device(None, "Stick")
        device.hat = AbsoluteAxis("hat", *hat_range)
        device.hat.value = 0xFFFFFFFF
        device.get_controls = lambda: [device.hat]
        return device

    return stick


@pytest.mark.parametrize(
    ("hat_range", "values"),
    [
        pytest.param((0, 0xFFFFFFFF), [0, 9000, 22500, 27000, 0xFFFFFFFF], id="Windows"),
        pytest.param((0, 7), [0, 2, 5, 6, 8], id="macOS"),
        pytest.param((1, 8), [1, 3, 6, 7, 0], id="macOS, from 1"),
    ],
)
def test_a_hat_that_is_one_control(stick, hat_range, values):
    device = stick(hat_range)
    pad = Pad(device, lambda: None)
    for value in values:
        device.hat.value = value
    reports = [pad.report(signals, {}) for signals in pad.take()]
    assert reports == [Report(direction) for direction in [(0, -1), (1, 0), (-1, 1), (-1, 0), (0, 0)]]


def directions(stick, names, first_values, changes):
    """Return the directions that a device with these axes gives. Each change is an axis's place and its new value."""
    from pyglet.input import AbsoluteAxis

    axes = [AbsoluteAxis(name, 0, 255) for name in names.split()]
    for axis, value in zip(axes, first_values, strict=True):
        axis.value = value
    device = stick()
    device.get_controls = lambda: axes
    pad = Pad(device, lambda: None)
    for index, value in changes:
        axes[index].value = value
    return [pad.report(signals, {}).direction for signals in pad.take()]


def test_a_dualshocks_triggers_do_not_steer_under_directinput(stick):
    """There an axis has no value until its first event."""
    changes = [(2, 0), (3, 0), (0, 255), (0, 128)]
    assert directions(stick, "x y rx ry", [None] * 4, changes) == [(1, 0), (0, 0)]


@pytest.mark.parametrize("port", [0, 1])
def test_the_first_push_counts_on_either_of_mcgurks_ports_on_macos(stick, port):
    """The board sends nothing until a stick moves, so a push to the left changes only Y."""
    assert directions(stick, "x x y y", [0] * 4, [(2 + port, 127)]) == [(-1, 0)]


def test_an_unused_x_that_stays_at_its_end_does_not_steer(stick):
    first_report = [(0, 1), (1, 127), (2, 127), (3, 127), (4, 127)]
    assert directions(stick, "x x x x y", [0] * 5, [*first_report, (3, 255)]) == [(0, 0), (1, 0)]


@pytest.mark.parametrize("step", ["making the finder", "listing", "reading a stick's controls"])
def test_any_fault_in_finding_sticks_is_told_once_and_the_game_goes_on(monkeypatch, step):
    def fail(*_):
        raise KeyError("odd driver")

    listing = fail if step == "listing" else lambda: [SimpleNamespace(name="Stick", get_controls=fail)]
    finder = SimpleNamespace(ready=True, devices=listing, close=fail)
    monkeypatch.setitem(sticks.FINDERS, sys.platform, fail if step == "making the finder" else lambda _: finder)
    monkeypatch.setitem(sys.modules, "pyglet.input", SimpleNamespace(AbsoluteAxis=None, Button=None))
    rig = Rig()
    rig.manager.start()
    [notice] = rig.take()
    assert "odd driver" in notice.text
    rig.manager.text("q")
    assert (rig.take(), rig.manager.reading().fault) == ([Key("q")], notice.text)
    rig.manager.close()


def test_a_managed_list_is_followed_without_a_rescan(stick):
    class Manager(pyglet.event.EventDispatcher):
        event_types = ["on_connect", "on_disconnect"]
        devices = ["keyboard"]

    def refuse():
        raise OSError

    manager, wakes, good = Manager(), [], stick()
    devices = {"good": good, "taken": SimpleNamespace(open=refuse)}
    finder = ManagedFinder(lambda: wakes.append(True), manager, devices.get)
    assert (finder.devices(), finder.faults) == ([], [])

    wakes.clear()
    manager.devices += devices
    manager.dispatch_event("on_connect", "good")
    assert wakes
    assert finder.devices() == finder.devices() == [good]
    assert good.is_open
    assert "would not open" in finder.faults[0]

    manager.devices = []
    assert (finder.devices(), finder.faults, good.is_open) == ([], [], False)
