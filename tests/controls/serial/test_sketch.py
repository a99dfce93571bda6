"""The compiled sketch, under simavr, through a pseudo-terminal and pyserial into the game's decoder."""

import os
import subprocess
from contextlib import closing
from itertools import groupby
from pathlib import Path

import pytest

from retro_crib.controls.reports import Report, pressed
from retro_crib.controls.serial.db9 import Db9
from retro_crib.controls.serial.port import Port
from tests.controls.rig import Wire, need

BUILD = Path(__file__).parents[3] / "tools" / "firmware" / "build.sh"
LAGS = range(80, 96, 2)  # sixteenths of a microsecond: a capacitor's delay, and every phase against the timer


@pytest.fixture(scope="module")
def bench(tmp_path_factory):
    """The command that runs the sketch."""
    for program, package in ("arduino-builder", "arduino-builder"), ("avr-gcc", "gcc-avr"), ("cc", "gcc"):
        need(program, package)
    for path, package in {
        "/usr/share/arduino/hardware/arduino/avr": "arduino-core-avr",
        "/usr/include/simavr/sim_avr.h": "libsimavr-dev",
        "/usr/include/libelf.h": "libelf-dev",
    }.items():
        if not os.path.exists(path):
            pytest.skip(f"needs the system package {package}")
    folder = tmp_path_factory.mktemp("adapter")
    subprocess.run(["sh", BUILD, folder], check=True)
    return [folder / "bench", folder / "sketch" / "db9_adapter.ino.elf"]


@pytest.fixture
def simulate(bench, tmp_path):
    def simulate(script, mouse):
        """The reports for a script of bench.c's lines."""
        (tmp_path / "script").write_text("".join(f"{line}\n" for line in script))
        frames = sum(int(line.split()[0]) for line in script)
        decoder, reports = Db9(mouse), []
        with (
            Wire(tmp_path / "port").plug() as wire,
            closing(Port(wire.path, decoder)) as port,
            open(tmp_path / "script") as lines,
            subprocess.Popen(bench, stdin=lines, stdout=wire) as board,
        ):
            unread = 1 + 10 * frames  # the sketch begins with a line feed
            while unread > 0 and not board.poll():
                data = port.read()
                unread -= len(data)
                reports += decoder.feed(data)
        assert board.returncode == 0
        assert decoder.streak == frames
        return reports

    return simulate


def test_all_64_positions_on_both_axes_both_ways(simulate):
    there_and_back = [*range(64), 0, *range(63, -1, -1)]
    places = [(x, 0) for x in there_and_back] + [(0, y) for y in there_and_back]
    reports = simulate([f"2 mouse 0 {x} {y}" for x, y in places], mouse=True)
    runs = [(move, len(list(run))) for move, run in groupby((report.dx, report.dy) for report in reports)]
    assert runs == [((1, 0), 64), ((-1, 0), 64), ((0, -1), 64), ((0, 1), 64)]


@pytest.mark.parametrize("lag", LAGS)
def test_slow_edges_lose_no_distance(simulate, lag):
    reports = simulate([f"2 mouse 0 {place % 64} {-place % 64} {lag}" for place in range(0, 198, 3)], mouse=True)
    assert abs(sum(report.dx for report in reports) - 195) <= 1
    assert abs(sum(report.dy for report in reports) - 195) <= 1


@pytest.mark.parametrize("lag", LAGS)
def test_a_mouse_at_rest_stays_within_the_dead_band(bench, lag):
    run = subprocess.run(bench, input=f"250 mouse 0 5 6 {lag}", capture_output=True, text=True, check=True)
    _, xs, ys, _ = zip(*(bytes.fromhex(line[1:]) for line in run.stdout.split()), strict=True)
    assert max(xs) - min(xs) <= 1
    assert max(ys) - min(ys) <= 1


def test_both_buttons(simulate):
    reports = simulate([f"2 mouse {pins} 7 40" for pins in (0, 16, 0, 1, 17, 0)], mouse=True)
    assert [report.buttons for report in reports] == [{"left"}, set(), {"right"}, {"left", "right"}, set()]


def test_all_five_switches_and_a_second_button(simulate):
    script = [f"2 stick {pins} 0" for pins in (1, 2, 4, 8, 16, 1 | 8 | 16, 0)] + ["2 stick 0 1", "2 stick 0 0"]
    assert simulate(script, mouse=False) == [
        *(Report(direction) for direction in [(0, -1), (0, 1), (-1, 0), (1, 0)]),
        Report(buttons=pressed(fire=True)),
        Report((1, -1), pressed(fire=True)),
        Report(),
        Report(buttons=pressed(right=True)),
        Report(),
    ]


def test_1350_mode(simulate):
    reports = simulate(["2 stick 0 0", "5 stick 8 0", "2 stick 0 0", "2 stick 16 0", "2 stick 0 1"], mouse=True)
    assert [(report.dx, report.dy) for report in reports[:2]] == [(1, 0), (1, 0)]
    assert [report.buttons for report in reports[2:]] == [{"left"}, {"right"}]
