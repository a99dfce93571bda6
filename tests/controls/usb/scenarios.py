"""Unmodified pyglet reading emulated adapters. test_sticks.py runs this file under umockdev."""

import json
import logging
import os
import time
from contextlib import closing
from importlib import import_module
from pathlib import Path
from struct import Struct
from types import SimpleNamespace

import pytest

from retro_crib.app.window.reporter import WindowReporter
from retro_crib.controls.actions import DOWN, LEFT, RIGHT, UP, Command, Notice, Step
from retro_crib.controls.replay import replay
from retro_crib.controls.usb import linux
from tests.controls.rig import PATIENCE, Rig, devices_command, read_events
from tests.controls.usb import fake_usb
from tests.controls.usb.fake_usb import ABS, BYTE, HAT_X, HAT_Y, KEY, RX, RY, UNIT, X, Y, Z, button

FIRE = Command.FIRE


class UsbRig(Rig):
    def __init__(self, **setup):
        import pyglet.app

        self._loop = pyglet.app.platform_event_loop
        super().__init__(**setup)

    def sleep(self):
        end = time.monotonic() + PATIENCE
        while not self.woken.is_set():
            assert time.monotonic() < end, f"never woken: {self.manager.reading()}"
            self._loop.step(0.01)

    def sticks(self, number):
        self.until(lambda reading: len(reading.sticks) == number)

    def do(self, adapter, *packets):
        """Send each packet, and let a fifth of a second pass after it."""
        for packet in packets:
            self.woken.clear()
            adapter.send(packet)
            self.sleep()
            self.wait(0.2)


@pytest.fixture(scope="module")
def testbed(tmp_path_factory):
    with closing(fake_usb.Testbed(tmp_path_factory.mktemp("usb"))) as testbed:
        yield testbed


@pytest.fixture
def usb(testbed):
    yield testbed
    while testbed.plugged:
        testbed.plugged[0].unplug()


@pytest.fixture
def start(usb, monkeypatch):
    monkeypatch.setattr(linux, "RESCAN_SECONDS", 0.02)
    rigs = []

    def start(sticks=1, **setup):
        rig = UsbRig(**setup)
        rigs.append(rig)
        rig.manager.start()
        rig.until(lambda _: rig.manager._usb.ready)
        rig.sticks(sticks)
        return rig

    yield start
    for rig in rigs:
        rig.manager.close()


def round_trip(across, along, low, centre, high):
    pushes = (along, low), (along, high), (across, low), (across, high)
    return [packet for axis, value in pushes for packet in ({axis: value}, {axis: centre})]


def click(control):
    return {control: 1}, {control: 0}


ADAPTERS = {
    "Retronic": ("0810:e501", {X: BYTE, Y: BYTE}, 1, round_trip(X, Y, 0, 128, 255)),
    "Stelladaptor": ("04d8:beef", {X: BYTE, Y: BYTE, Z: (0, 0, 255)}, 2, [{Z: 255}, *round_trip(X, Y, 0, 127, 255)]),
    "Competition Pro": ("040b:6533", {X: BYTE, Y: BYTE}, 4, round_trip(X, Y, 0, 128, 255)),
    "THEC64": ("1c59:0024", {X: BYTE, Y: BYTE}, 8, round_trip(X, Y, 0, 127, 255)),
    "DaemonBite": ("2341:8036", {X: UNIT, Y: UNIT}, 1, round_trip(X, Y, -1, 0, 1)),
    "raphnet": ("1781:0a96", {HAT_X: UNIT, HAT_Y: UNIT}, 1, round_trip(HAT_X, HAT_Y, -1, 0, 1)),
    "DragonRise": ("0079:0011", {X: BYTE, Y: BYTE}, 10, round_trip(X, Y, 0, 127, 255)),
    "An axis with no range": ("1234:5678", {X: BYTE, Y: BYTE, RX: (5, 5, 5)}, 1, round_trip(X, Y, 0, 128, 255)),
}


@pytest.mark.parametrize("name", ADAPTERS)
def test_an_adapter_works_with_no_set_up_and_any_button_is_fire(usb, start, name):
    usb_id, axes, buttons, packets = ADAPTERS[name]
    adapter = usb.plug(name, usb_id, axes, [button(number) for number in range(buttons)])
    rig = start()
    rig.do(adapter, *packets, *(packet for number in range(buttons) for packet in click(button(number))))
    assert rig.take() == [UP, DOWN, LEFT, RIGHT, *[FIRE] * buttons]
    assert rig.manager.reading().in_use == name


@pytest.mark.parametrize(("first", "step"), [({X: 128}, UP), ({Y: 128}, LEFT), ({X: 255, Y: 128}, RIGHT)])
def test_the_monster_is_at_rest_until_its_first_move_and_that_move_counts(usb, start, first, step):
    adapter = usb.plug("Monster", "16c0:27dc", {X: (0, 0, 255), Y: (0, 0, 255)}, [button(each) for each in range(8)])
    rig = start()
    rig.do(adapter, *click(button(0)), first, {X: 128, Y: 128})
    rig.wait(2)
    assert rig.take() == [FIRE, step]


def test_a_game_pads_triggers_and_trembling_do_not_step(usb, start):
    pad = usb.plug(axes={X: BYTE, Y: BYTE, RX: (0, 0, 255), RY: BYTE}, buttons=[button(0), (KEY, 0x221)])
    rig = start()
    rig.do(pad, {RX: 255}, {RX: 0}, {RY: 90}, {RY: 0}, {X: 150}, {X: 195})
    for value in 185, 195, 128:
        rig.woken.clear()
        pad.send({X: value})
        rig.sleep()
        rig.wait(0.05)
    rig.do(pad, *click((KEY, 0x221)))
    assert rig.take() == [RIGHT, DOWN]


def test_rx_and_ry_that_go_to_an_end_and_rest_there_do_not_steer(usb, start):
    """The Arduino Joystick library sends the axes that a sketch does not use at their minimum."""
    centred = (0, -32767, 32767)
    pad = usb.plug("Arduino Leonardo", "2341:8036", dict.fromkeys((X, Y, RX, RY), centred))
    rig = start()
    rig.do(pad, {RX: -32767, RY: -32767})
    rig.wait(2)
    rig.do(pad, {X: 32767}, {X: 0})
    assert rig.take() == [RIGHT]


def test_an_axis_that_moves_between_finding_and_opening_is_read_again(usb, start, monkeypatch):
    """Otherwise its next move, back to the value that was read first, would pass for no change."""
    import_module("retro_crib.controls.usb.evdev")  # It lets pyglet.input load with no display.
    evdev = import_module("pyglet.input.linux.evdev")

    first_answers = [SimpleNamespace(value=0, minimum=0, maximum=255)]
    ask = evdev.EVIOCGABS
    monkeypatch.setattr(evdev, "EVIOCGABS", lambda *which: first_answers.pop() if first_answers else ask(*which))
    adapter = usb.plug()
    rig = start()
    rig.do(adapter, {X: 0})
    assert rig.take() == [LEFT]


def test_both_axes_in_one_packet_are_one_diagonal(usb, start):
    adapter = usb.plug()
    rig = start()
    rig.do(adapter, {X: 255, Y: 0}, {X: 128, Y: 128})
    assert rig.take() == [Step(1, -1)]


def test_events_are_neither_lost_nor_reordered_across_reads(usb, start):
    adapter = usb.plug()
    rig = start()
    rig.woken.clear()
    adapter.send({button(0): 1, (0, 0): 0, X: 0}, end=False)
    rig.sleep()
    rig.wait(0.1)
    adapter.send({}, {X: 128}, {Y: 255}, {Y: 128}, {button(0): 0})
    rig.until(lambda reading: not reading.buttons)
    assert rig.take() == [LEFT, DOWN, FIRE]


def test_of_two_sticks_on_one_board_the_one_that_fires_is_in_use(usb, start):
    """Linux gives mcgurk's board a node for each port only with the quirk that docs/reference/devices.md names."""
    one, two = (usb.plug("mcgurk", "2341:8036") for _ in range(2))
    rig = start(sticks=2)
    rig.do(one, {X: 0}, {X: 128})
    rig.do(two, *click(button(0)), {Y: 0}, {Y: 128})
    rig.do(one, {X: 255}, {X: 128})
    assert (rig.take(), rig.manager.reading().in_use) == ([LEFT, FIRE, UP], "mcgurk 2")
    two.unplug()
    rig.sticks(1)
    rig.do(one, {X: 255})
    assert rig.take()[1:] == [RIGHT]


def test_plugging_and_unplugging_in_mid_game(usb, start):
    rig = start(sticks=0)
    for _ in range(2):
        adapter = usb.plug("Old \x1b[2Jfaithful")
        rig.sticks(1)
        rig.do(adapter, {X: 0, button(0): 1})
        assert rig.take() == [Notice("Old ?[2Jfaithful is plugged in."), LEFT]
        adapter.unplug()
        rig.sticks(0)
        rig.wait(2)
        [notice] = rig.take()
        assert "faithful was unplugged" in notice.text
        assert (rig.manager.reading().direction, rig.manager.reading().buttons) == ((0, 0), set())


def test_a_stick_is_logged_as_it_comes_and_goes(usb, start, caplog):
    caplog.set_level(logging.DEBUG, "retro_crib")
    adapter = usb.plug("Retronic")
    rig = start()
    rig.do(adapter, {X: 0}, *click(button(0)))
    adapter.unplug()
    rig.sticks(0)
    assert caplog.messages == ["Found the USB stick 'Retronic'", "Lost the USB stick 'Retronic'"]


def bits(text):
    """The codes in a bitmap as /proc/bus/input/devices prints it on a 64-bit system."""
    number = int("".join(word.zfill(16) for word in text.split()), 16)
    return [code for code in range(number.bit_length()) if number >> code & 1]


def plug_as(usb, name, keys, axes, wheels="0"):
    axes, buttons = {(ABS, code): BYTE for code in bits(axes)}, [(KEY, code) for code in bits(keys)]
    return usb.plug(name, axes=axes, buttons=buttons, wheels=bits(wheels))


# KEY, ABS and REL, from owners' public listings of /proc/bus/input/devices.
NO_STICKS = {
    "Logitech K400": (
        "3007f 0 0 483ffff17aff32d bf54444600000000 ffff0001 130f938b17c007 ffff7bfad9415fff febeffdfffefffff "
        "fffffffffffffffe",
        "100000000",
        "1c3",
    ),
    "Keychron K1 Pro": (
        "3f000307ff 0 0 483ffff17aff32d bfd4444600000000 1 130ff38b17d007 ffff7bfad9415fff ffbeffdfffefffff "
        "fffffffffffffffe",
        "100000000",
        "1040",
    ),
    "A4Tech keyboard, which claims 37 axes": (
        "3007f 0 0 4c3ffff17aff32d bf54445600000000 c00000000000001 130c130b17c007 ffa67bfad951dfff febeffdfffefffff "
        "fffffffffffffffe",
        "ffffff01000701ff",
        "40",
    ),
    "Ultimate Hacking Keyboard's media keys": (
        "3f000301ff 0 0 483ffff17aff32d bfd4444600000000 1 130ff38b17c000 677bfad9415fed 19ed68000004400 10000002",
        "100000000",
        "1040",
    ),
    "A4Tech mouse": ("ffff0000 0 0 0 0", "0", "143"),
    "Hauppauge remote": ("14afc336 294284f00000000 0 480158000 219040000801 9e96c000000000 90024010004ffc", "0"),
    "Gaomon tablet's dial": ("1 0 0 0 0", "10000000003", "900"),
    "Lumio touch screen": ("420 1 0 0 0 0", "10000000003"),
    "Elo touch screen": ("10000 0 0 0 0", "10000000003"),
    "Synaptics touchpad": ("e520 10000 0 0 0 0", "660800011000003"),
}
PADS = {
    "Xbox 360 pad": ("7cdb000000000000 0 0 0 0", "3003f"),
    "Betop T6, which has a menu key": ("3ff000000000000 0 800 0 0", "3003f"),
    "Arduino Leonardo": ("ffff 0 0 0 0 0 0 ffff00000000 0 0 0 0", "f003f"),
}


@pytest.mark.parametrize("name", NO_STICKS)
def test_keyboards_mice_remotes_tablets_and_touchpads_are_left_alone(usb, start, name):
    plug_as(usb, name, *NO_STICKS[name])
    usb.plug("Stick")
    assert start().manager.reading().sticks == ("Stick",)


@pytest.mark.parametrize("name", PADS)
def test_game_pads_are_sticks_and_only_their_own_buttons_fire(usb, start, name):
    pad = plug_as(usb, name, *PADS[name])
    rig = start()
    codes = bits(PADS[name][0])
    rig.do(pad, *(packet for code in codes for packet in click((KEY, code))))
    assert rig.take() == [FIRE for code in codes if code >= 0x120]


def test_a_32_bit_systems_short_events(usb, start, monkeypatch):
    from retro_crib.controls.usb import evdev

    monkeypatch.setattr(evdev, "EVENT", Struct(evdev.EVENT.format.replace("l", "i")))  # a long, as it is there
    adapter = usb.plug()
    rig = start()
    adapter.send({X: 0}, {X: 128}, {button(0): 1}, layout="=iiHHi")
    rig.until(lambda reading: reading.buttons)
    assert rig.take() == [LEFT]


def test_after_an_overrun_the_packet_is_dropped_and_the_controls_are_read_afresh(usb, start, monkeypatch):
    from retro_crib.controls.usb import evdev

    adapter = usb.plug()
    rig = start()
    monkeypatch.setattr(
        evdev.EventDevice, "_resync_control_state", lambda device: setattr(device.controls[1], "value", 0)
    )
    rig.do(adapter, {(0, 3): 0, X: 255})
    assert rig.take() == [UP]


def test_a_node_that_does_not_answer_leaks_nothing(tmp_path):
    from retro_crib.controls.usb.evdev import EventDevice

    (tmp_path / "event0").touch()
    with pytest.raises(OSError):
        EventDevice(str(tmp_path / "event0"))
    assert tmp_path / "event0" not in [link.resolve() for link in Path("/proc/self/fd").iterdir()]


def test_a_stick_is_ignored_without_the_focus(usb, start):
    adapter = usb.plug()
    rig = start()
    rig.manager.focus(False)
    rig.do(adapter, *click(button(0)), {X: 0, button(0): 1})
    rig.manager.focus(True)
    rig.wait(2)
    rig.do(adapter, {X: 128, button(0): 0}, {Y: 0})
    assert rig.take() == [UP]


def test_a_forbidden_stick_names_the_cure_once_and_works_when_cured(usb, start, monkeypatch):
    adapter = usb.plug()
    usb.plug("Keyboard", axes={}, buttons=[(KEY, 30)])
    link = adapter.node.parent / "by-id" / "usb-Stick-event-joystick"
    link.parent.mkdir()
    link.symlink_to(f"../{adapter.node.name}")
    with monkeypatch.context() as patch:
        patch.setattr(os, "access", lambda path, mode: False)  # file modes do not stop root, as whom CI may run
        rig = start(sticks=0)
        [notice] = rig.take()
        assert "group 'input'" in notice.text
        assert rig.manager.reading().fault == notice.text
    rig.until(lambda reading: reading.sticks and not reading.fault)


def test_an_odd_stick_is_taught_and_remembered(usb, start):
    axes = {X: BYTE, Y: BYTE, Z: BYTE, RX: BYTE}
    adapter = usb.plug("Odd", axes=axes)
    rig = start()
    rig.manager.teach(True)
    rig.wait(1)
    prompts = []
    sloppy = {X: 255}, {Z: 0}, {Z: 128}, {X: 128}
    for packets in [({RX: 0}, *sloppy), ({X: 255}, {X: 128}), ({Z: 0}, {Z: 128}), click(button(0))]:
        prompts.append(rig.manager.reading().calibration)
        rig.do(adapter, *packets)
    assert (prompts, rig.manager.reading().calibration, rig.take()) == (["up", "up", "right", "fire"], "", [])
    rig.manager.close()
    again = start(taught=rig.manager.setup.taught)
    again.do(adapter, *round_trip(Z, X, 255, 128, 0), *click(button(0)))
    assert again.take() == [UP, DOWN, LEFT, RIGHT, FIRE]


def test_a_stick_of_buttons_is_taught_all_four_directions(usb, start):
    adapter = usb.plug(axes={}, buttons=[button(number) for number in range(5)])
    rig = start()
    rig.manager.teach(True)
    rig.wait(1)
    prompts = []
    for number in [*range(5)] * 2:
        prompts.append(rig.manager.reading().calibration)
        rig.do(adapter, *click(button(number)))
    assert prompts[:6] == ["up", "right", "down", "left", "fire", ""]
    assert rig.take() == [UP, RIGHT, DOWN, LEFT, FIRE]


@pytest.mark.parametrize(
    ("answer", "second_button"),
    [(click(button(2)), [Command.CANCEL]), (click(button(0)), []), ((), [])],
    ids=["a second button", "fire again", "no answer"],
)
def test_a_pad_with_more_buttons_is_asked_for_back(usb, start, answer, second_button):
    pad = usb.plug(axes={X: BYTE, Y: BYTE, Z: BYTE}, buttons=[button(number) for number in range(4)])
    rig = start()
    rig.manager.teach(True)
    rig.wait(1)
    rig.do(pad, {Y: 0}, {Y: 128}, {X: 255}, {X: 128}, *click(button(0)), {Z: 0}, {Z: 128})
    assert rig.manager.reading().calibration == "back"
    rig.do(pad, *answer)
    rig.wait(0 if answer else 21)
    assert (rig.manager.reading().calibration, rig.take()) == ("", [])
    rig.manager.close()
    again = start(taught=rig.manager.setup.taught)
    again.do(pad, *click(button(2)))
    assert again.take() == second_button
    assert again.manager.in_hand == ("joystick" if second_button else "keyboard")
    again.do(pad, *click(button(0)))
    assert again.take() == [FIRE]


def test_a_calibration_that_nobody_answers_ends_and_damaged_teaching_is_ignored(usb, start):
    adapter = usb.plug()
    rig = start(taught={"Stick": "up=axis0+ dow"})
    rig.manager.teach(True)
    rig.wait(21)
    rig.do(adapter, {Y: 0})
    notice, step = rig.take()
    assert "calibration ended" in notice.text
    assert step == UP


def test_the_command_lists_and_watches_a_stick_with_no_display(usb):
    adapter = usb.plug("Retronic")
    with devices_command("--json") as lister:
        assert read_events(lister, 1) == [{"kind": "joystick", "name": "Retronic"}]
    with devices_command("--watch", "--json") as watcher:
        assert read_events(watcher, 1) == [{"event": "connected"}]
        adapter.send({X: 0})
        assert read_events(watcher, 1) == [{"event": "direction", "x": -1, "y": 0}]
        adapter.unplug()
        assert read_events(watcher, 2) == [{"event": "direction", "x": 0, "y": 0}, {"event": "disconnected"}]


def test_a_report_from_the_game_replays_as_the_stick_played_and_has_no_key(usb, start, tmp_path, monkeypatch):
    from retro_crib.app.window import reporter

    adapter = usb.plug("Monster", "16c0:27dc", {X: (0, 0, 255), Y: (0, 0, 255)}, [button(0), (KEY, 0x221)])
    rig = start()
    monkeypatch.setattr(reporter, "time", SimpleNamespace(monotonic=lambda: rig.time))
    rig.do(adapter, {X: 128}, {Y: 128})
    assert rig.take() == [UP]
    recorder = WindowReporter(rig.manager, tmp_path / "saves", lambda: "llvmpipe", lambda: "none")
    recorder.begin()
    rig.wait(1)
    rig.do(adapter, {X: 0, Y: 0}, {X: 128, Y: 128}, *click(button(0)), *click((KEY, 0x221)))
    assert rig.take() == [Step(-1, -1), FIRE, DOWN]
    rig.manager.text("ZZZ")
    paths = [recorder.finish()() for _ in range(2)]
    assert [path.name for path in paths] == ["crib-devices-1.json", "crib-devices-2.json"]
    report = json.loads(paths[0].read_text())
    assert report["actions"] == replay(report) == [["up left", "fire", "down"]]
    assert (report["sticks"][0]["usb_id"], "ZZZ" in paths[0].read_text()) == ("16c0:27dc", False)


def test_the_command_reports_a_stick(usb, tmp_path):
    adapter = usb.plug("Retronic", "0810:e501")
    with devices_command("--report", str(tmp_path / "report.json"), "--seconds", "2") as command:
        assert "Recording" in command.stderr.readline()
        adapter.send({X: 255}, {X: 128})
        assert command.wait() == 0
    report = json.loads((tmp_path / "report.json").read_text())
    assert (report["sticks"][0]["name"], report["actions"]) == ("Retronic", [["right"]])
