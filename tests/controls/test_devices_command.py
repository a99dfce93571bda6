import argparse
import json
import signal

import pytest
from serial.tools.list_ports_common import ListPortInfo

from retro_crib.app.cli import main
from retro_crib.app.commands.devices import add_device_arguments, chosen_setup
from retro_crib.controls import watch
from retro_crib.controls.serial import listing
from retro_crib.controls.setup import Setup
from tests.controls.rig import Wire, devices_command, firmata, frame, microsoft, mousesystems, posix, pot, read_events

CONNECTED, DISCONNECTED = {"event": "connected"}, {"event": "disconnected"}
MOVE = {"event": "move", "dx": 3, "dy": -2}


def direction(x, y):
    return {"event": "direction", "x": x, "y": y}


def button(name, down):
    return {"event": "button", "button": name, "down": down}


STICK = [direction(-1, 0), button("fire", True)], [direction(0, 0), button("fire", False)]
MOUSE = [MOVE, button("right", True)], [button("right", False)]


@pytest.mark.parametrize(
    ("flags", "stream", "events"),
    [
        ("--device joystick", frame() + frame(4) * 3 + frame(20), STICK),
        ("--device mouse", frame(0, pot(62), pot(9)) + frame(1, pot(1), pot(11)), MOUSE),
        ("--protocol firmata", firmata(4) + firmata(4, 6), STICK),
        ("--protocol microsoft", b"M" + microsoft(3, -2, right=True), MOUSE),
        ("--protocol mousesystems", mousesystems(3, -2, right=True), MOUSE),
    ],
    ids=["stick", "1351", "firmata", "microsoft", "mousesystems"],
)
def test_watching_a_port_through_unplugging_until_ctrl_c(tmp_path, flags, stream, events):
    pressing, releasing = events
    with (
        Wire(tmp_path / "port").plug() as wire,
        devices_command("--watch", "--json", "--port", wire.path, *flags.split()) as watcher,
    ):
        for _ in range(2):
            assert read_events(watcher, 1) == [CONNECTED]
            wire.send(stream)
            assert read_events(watcher, len(pressing)) == pressing
            wire.unplug()
            assert read_events(watcher, len(releasing) + 1) == [*releasing, DISCONNECTED]
            wire.plug()
        watcher.send_signal(signal.SIGINT)
        assert watcher.wait() == 130
        assert "Traceback" not in watcher.stderr.read()


def test_watching_in_words(tmp_path):
    with Wire(tmp_path / "po\x1brt").plug() as wire, devices_command("--watch", "--port", wire.path) as watcher:
        assert watcher.stdout.readline() == f"{tmp_path}/po\\x1brt: connected\n"
        wire.send(frame(20))
        lines = [watcher.stdout.readline().split(": ")[-1] for _ in range(2)]
        assert lines == ["direction x -1 y +0\n", "fire down\n"]


def test_listing_needs_no_display():
    with devices_command() as lister:
        out, err = lister.communicate()
    assert lister.returncode == 0, err
    assert [line for line in out.splitlines() if not line.startswith("  ")] == ["USB joysticks:", "Serial ports:"]


def test_the_list_puts_usb_ports_first_and_keeps_control_characters_out(monkeypatch, capsys):
    built_in, uno = (ListPortInfo(path, skip_link_detection=True) for path in ("/dev/ttyS0", "/dev/ttyUSB0"))
    uno.vid, uno.pid, uno.description = 0x2341, 0x43, "Uno\x1b[2J"
    monkeypatch.setattr(listing, "comports", lambda: [built_in, uno])
    monkeypatch.setattr(watch, "find_sticks", lambda: ([], []))
    assert main(["devices", "--json"]) == 0
    assert [json.loads(line) for line in capsys.readouterr().out.splitlines()] == [
        {"kind": "port", "port": "/dev/ttyUSB0", "description": "Uno?[2J"},
        {"kind": "port", "port": "/dev/ttyS0", "description": ""},
    ]


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("--watch --port {folder}/missing", "{folder}/missing was not found"),
        pytest.param("--watch --port {folder}", "{folder} does not work as a serial port", marks=posix),
        ("--port {folder}/missing", "need --watch"),
        ("--watch --protocol db9", "need --port"),
        ("--watch --port {folder}/missing --protocol midi", "invalid choice"),
        ("--watch --port {folder}/missing --pins 2,3,4,5,6", "only for --protocol firmata"),
        ("--watch --pins 2,3,4,5,5", "five different pins"),
        ("--watch --pins 0,1,2,3,4", "five different pins"),
        ("--watch --device mouse", "cannot watch the system mouse"),
    ],
)
def test_a_mistake_gets_one_line(tmp_path, capsys, flags, words):
    assert main(["devices", *(flag.format(folder=tmp_path) for flag in flags.split())]) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert words.format(folder=tmp_path) in err


@pytest.mark.parametrize(
    ("flags", "setup"),
    [
        ("", Setup(port="COM3", protocol="firmata")),
        ("--port COM3 --pins D8,d9,10,11,12", Setup(port="COM3", protocol="firmata", pins=(8, 9, 10, 11, 12))),
        ("--port COM4 --device Mouse", Setup(device="mouse", port="COM4", protocol="db9")),
    ],
)
def test_flags_change_the_remembered_set_up(flags, setup):
    parser = argparse.ArgumentParser()
    add_device_arguments(parser)
    assert chosen_setup(parser.parse_args(flags.split()), Setup(port="COM3", protocol="firmata")) == setup


def test_a_port_that_a_flag_names_is_opened_whatever_adapter_is_remembered():
    parser = argparse.ArgumentParser()
    add_device_arguments(parser)
    remembered = Setup(port="COM3", adapter="2341:0043 number 7")
    assert chosen_setup(parser.parse_args([]), remembered) == remembered
    assert chosen_setup(parser.parse_args(["--port", "COM3"]), remembered) == Setup(port="COM3")
