"""`play`, `screen` and `register`, as far as they go without a display."""

import argparse
import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import png
import pytest

from retro_crib.app.cli import COMMANDS, build_parser, main
from retro_crib.app.commands import join, play
from retro_crib.app.commands.windows import start_application
from retro_crib.app.storage import settings_file
from retro_crib.app.storage.folders import folders
from tests.controls.rig import need
from tools.verify.rig import settings_of

SAMPLES = Path(__file__).parents[2] / "samples"
GRID = str(SAMPLES / "grid-mid-deal.crib")


def command(*words):
    environment = {name: value for name, value in os.environ.items() if name != "DISPLAY"}
    return subprocess.run([sys.executable, *words], env=environment, capture_output=True, text=True, timeout=120)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("play --game grid --crib on", "single deal has no crib"),
        ("play --game grid --level 4 --look-ahead on", "not offered at level 4"),
        ("play --game classic --cube pre", "setting of the grid game"),
        ("play --game classic --target 20", "from 31 to 361"),
        ("play --game grid --match club", "club card is for the classic game"),
        ("play --game classic --match club --target 61", "played to 121, not to 61"),
        ("play --match club --target 100", "played to 121, not to 100"),
        ("play --match club --lurch 80 50", "one lurch mark"),
        ("play --match best-of-4", "match must be one of"),
        ("play {} --match best-of-3", "cannot change after the first deal"),
        ("play --level 9", "level must be one of"),
        ("play --scale 0", "--scale must be"),
        ("play --protocol db9", "need --port"),
        ("play --start 1 2", "need --game"),
        ("play --game grid --record {}", "exists already"),
        ("play --game grid --record nowhere/x.crib", "folder does not exist"),
        ("play --game grid {}", "cannot go with a FILE"),
        ("play --charset {}", "not a character set"),
        ("play --no-window", "need --listen or --link-port"),
        ("play --listen 127.0.0.1:99999", "port up to 65535"),
        ("play --listen 127.0.0.1:0 --code 12345", "six digits"),
        ("play --listen 127.0.0.1:0 --baud 2400", "needs --link-port"),
        ("play --listen 127.0.0.1:0 --opponent Person --no-window", "seat 1 needs this window"),
        ("play --link-port nowhere/tty --no-window", "cannot open nowhere/tty"),
        ("join 127.0.0.1:x", "a host and a port"),
        ("missing.crib", "No such file"),
        ("screen {0} --png {0}", "the record itself"),
    ],
)
def test_bad_input_gets_one_line_that_names_the_cause(capsys, words, cause):
    assert main([word.format(GRID) for word in words.split()]) == 2
    [line] = capsys.readouterr().err.splitlines()
    assert cause in line


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can be without a display")
def test_with_no_display_one_line_says_so_and_nothing_is_written(tmp_path, own_home):
    done = command("-m", "retro_crib", "play", "--game", "grid", "--record", str(tmp_path / "new.crib"))
    assert (done.returncode, len(done.stderr.splitlines())) == (2, 1)
    assert "no display" in done.stderr or "OpenGL" in done.stderr
    assert [*tmp_path.iterdir(), *own_home.iterdir()] == []


def test_only_play_and_devices_import_pyglet():
    script = "import sys, retro_crib.app.cli as cli; cli.build_parser(); cli.main(sys.argv[1:]); print(*sys.modules)"
    modules = command("-c", script, "screen", GRID).stdout.split()
    assert "retro_crib.scenes.grid.table" in modules
    assert "pyglet" not in modules


def test_help_has_an_example_of_each_command(capsys):
    with pytest.raises(SystemExit):
        main(["--help"])
    examples = capsys.readouterr().out.partition("examples:")[2]
    assert all(f"retro-crib {name}" in examples for name in COMMANDS)


@pytest.mark.parametrize("sample", sorted(SAMPLES.glob("*.crib")), ids=lambda path: path.name)
def test_screen_prints_25_lines_of_40_and_writes_a_frame(capsys, tmp_path, own_home, sample):
    assert main(["screen", str(sample)]) == 0
    assert [len(line) for line in capsys.readouterr().out.splitlines()] == [40] * 25
    assert main(["screen", str(sample), "--png", str(tmp_path / "a.png")]) == 0
    assert png.Reader(bytes=(tmp_path / "a.png").read_bytes()).read()[:2] == (384, 272)
    assert not list(own_home.iterdir())


def test_register_makes_a_valid_launcher_for_crib_files_and_can_take_it_away(tmp_path, monkeypatch):
    need("desktop-file-validate", "desktop-file-utils")
    need("update-mime-database", "shared-mime-info")
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    monkeypatch.setattr(sys, "executable", "/a $trange 100% path/python")
    assert main(["register"]) == 0
    subprocess.run(["desktop-file-validate", tmp_path / "applications/retro-crib.desktop"], check=True)
    assert "application/x-retro-crib:*.crib" in (tmp_path / "mime/globs2").read_text()
    assert "application/x-retro-crib=retro-crib.desktop" in (tmp_path / "applications/mimeinfo.cache").read_text()
    assert main(["register", "--remove"]) == 0
    assert not [*tmp_path.rglob("retro-crib.*")]


@pytest.mark.parametrize(
    ("remembered", "flags", "offered"),
    [
        ({"target": 61}, {"match": "club"}, ("club", 121)),
        ({"match": "club"}, {"target": "61"}, ("open", 61)),
        ({"match": "club"}, {"level": "4"}, ("club", 121)),
    ],
)
def test_a_flag_overrules_a_remembered_club_card_or_length(remembered, flags, offered):
    defaults = {"grid": settings_of("grid"), "classic": settings_of("classic", **remembered)}
    settings = play._preset(argparse.Namespace(**flags), defaults)["classic"]
    assert (settings.match, settings.target) == offered


def test_a_seed_waits_for_the_first_game_though_the_player_practises_first():
    args = build_parser(["play"]).parse_args(["play", "--seed", "seven"])
    application = start_application(args)
    play._apply_flags(args, application)
    library = application.library
    practice_seed = library.practice.fresh_seed()
    sessions = [library.begin(settings_of("grid")) for _ in range(2)]
    for session in sessions:
        session.deal()
    seeds = [practice_seed, *(session.match.game.settings.seed for session in sessions)]
    assert [seed == "seven" for seed in seeds] == [False, True, False]


def test_the_name_that_is_given_to_join_is_remembered(monkeypatch):
    monkeypatch.setattr(join, "open_window", lambda args, application: SimpleNamespace(run=application.close))
    monkeypatch.setattr(join, "on_ending_signal", lambda end: None)
    assert main(["join", "127.0.0.1:1", "--name", "Jo", "--mute"]) == 0
    remembered, _ = settings_file.load(folders().settings)
    assert (remembered.preferences.first_name, remembered.preferences.sound) == ("Jo", True)
