"""The fault report. Any report that is dropped into reports/ is replayed, and must give the actions that it lists."""

import json
import signal
from pathlib import Path

import pyglet
import pytest

from retro_crib.app import fault_report
from retro_crib.app.cli import main
from retro_crib.app.storage import settings_file
from retro_crib.controls.recording import MOST_EVENTS, Recording
from retro_crib.controls.replay import replay
from retro_crib.controls.setup import Setup
from tests.controls.rig import (
    Wire,
    devices_command,
    firmata,
    frame,
    microsoft,
    mousesystems,
    need_pyglets_libraries,
    pot,
)

HERE = Path(__file__).parent
REPORTS = [*HERE.parent.glob("samples/devices-*.json"), *HERE.glob("reports/*.json")]
DRIVERS = fault_report.Drivers("graphics", "sound")


@pytest.mark.parametrize("path", sorted(REPORTS), ids=lambda path: path.name)
def test_a_reports_raw_events_give_its_actions(path):
    need_pyglets_libraries()
    pyglet.options["shadow_window"] = False
    pyglet.options["win32_disable_xinput"] = True  # as the game does
    report = json.loads(path.read_text("utf-8"))
    assert any(report["actions"])
    assert replay(report) == report["actions"]


def report_of(setup, *reads):
    """Each read comes a quarter of a second after the one before."""
    times = iter(step / 4 for step in range(100))
    recording = Recording(lambda: next(times))
    for data in reads:
        recording.hear_port(data)
    return json.loads(fault_report.as_bytes(fault_report.gather(recording, 5, setup, [], DRIVERS)))


@pytest.mark.parametrize(
    ("setup", "reads", "actions"),
    [
        (Setup(), [frame(5), frame(), frame(16), frame(), frame(16)], ["up left", "fire", "menu"]),
        (Setup("mouse"), [frame(0, pot(0), pot(0)), frame(1, pot(3), pot(2))], ["move 3 -2", "cancel"]),
        (Setup(protocol="firmata", pins=(7, 6, 5, 4, 3)), [firmata(6), firmata()], ["down"]),
        (Setup(protocol="microsoft"), [b"M", microsoft(left=True), microsoft()], ["press", "release"]),
        (Setup(protocol="mousesystems"), [mousesystems(-250, 0)], ["move -250 0"]),
    ],
)
def test_each_protocol_is_replayed(setup, reads, actions):
    setup = Setup(setup.device, "COM3", setup.protocol, setup.pins)
    report = report_of(setup, *reads)
    assert report["actions"] == replay(report) == [actions]


def test_a_wild_device_cannot_make_it_endless():
    recording = Recording(lambda: 0)
    for _ in range(MOST_EVENTS + 5):
        recording.hear_port(b"x")
    assert len(recording.serial) == MOST_EVENTS


def test_it_names_nobody(monkeypatch, tmp_path):
    listing = tmp_path / "devices"
    listing.write_text(
        'I: Bus=0005 Vendor=054c Product=09cc\nN: Name="Zoltan\'s pad"\n'
        "P: Phys=aa:bb:cc\nU: Uniq=dd:ee:ff\nB: ABS=3\n\n"
        'I: Bus=0003 Vendor=046d Product=c077\nN: Name="Mouse"\nB: REL=3\n'
    )
    monkeypatch.setattr(fault_report, "_LINUX_DEVICES", listing)
    monkeypatch.setattr(fault_report.getpass, "getuser", lambda: "zoltan")
    monkeypatch.setattr(Path, "home", lambda: Path("/srv/z7"))
    port = str(Path("/srv/z7/ZoltansPort"))
    setup = Setup(port=port, taught={"ZOLTAN-stick": "up=axis0-"}, adapter="2341:0043 number 7563")
    drivers = fault_report.Drivers(f"no window: {port}", "zoltan")
    report = fault_report.gather(Recording(lambda: 0), 0, setup, [f"Port {port} is busy."], drivers)
    text = fault_report.as_bytes(report).decode().lower()
    assert [word for word in ("zoltan", "z7", "aa:bb", "dd:ee", "number 7563") if word in text] == []
    assert report["linux_devices"] == [
        'Bus=0005 Vendor=054c Product=09cc; Name="USER\'s pad"; ABS=3',
        'Bus=0003 Vendor=046d Product=c077; Name="Mouse"; REL=3',
    ]


def test_the_command_records_the_remembered_adapter_with_no_display_until_ctrl_c(tmp_path, own_home):
    path = tmp_path / "report.json"
    path.write_bytes(REPORTS[0].read_bytes())  # An earlier report may be replaced.
    with Wire(tmp_path / "port").plug() as wire:
        setup = Setup("joystick", wire.path, "firmata")
        settings_file.save(own_home / "settings.ini", settings_file.Remembered(setup=setup))
        with devices_command("--report", str(path), "--seconds", "60") as command:
            assert "Recording for 60 seconds" in command.stderr.readline()
            wire.expect(b"\xf9")
            wire.send(firmata(4) + firmata() + b"\xf9\x02\x03")
            wire.expect(b"\xf4\x02\x00")  # The answer to the last message shows that all have been heard.
            command.send_signal(signal.SIGINT)
            out, err = command.communicate()
    assert (command.returncode, out.split()[0]) == (0, "Wrote"), err
    report = json.loads(path.read_text())
    assert (report["actions"][-1], report["setup"]["protocol"]) == (["left"], "firmata")
    assert all(report[key] for key in ("system", "graphics", "sound"))
    assert report["versions"]["pyglet"] == pyglet.version


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("--report {folder}/no/report.json", "its folder does not exist"),
        ("--report {folder}", "is not a file"),
        ("--report {folder}/sunday.crib", "is not an earlier report"),
        ("--report {folder}/report.json --watch", "cannot go with"),
        ("--report {folder}/report.json --seconds nan", "from 0 to 60"),
        ("--seconds 3", "needs --report"),
    ],
)
def test_a_mistake_gets_one_line_and_loses_nothing(tmp_path, capsys, flags, words):
    (tmp_path / "sunday.crib").write_text("retro-crib 1")
    assert main(["devices", *(flag.format(folder=tmp_path) for flag in flags.split())]) == 2
    assert words in capsys.readouterr().err
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"sunday.crib": "retro-crib 1"}
