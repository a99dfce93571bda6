import json
import os
import re
import shlex
import signal
import subprocess
import sys
import time

import pytest

from retro_crib.app.cli import main
from retro_crib.app.storage.files import read_record


@pytest.fixture
def arena(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")
    return lambda words: (main(["arena", "--jobs", "1", "--pairs", "3", *words.split()]), *capsys.readouterr())


def test_the_report_gives_wins_and_points_with_their_intervals(arena):
    status, out, _ = arena("--game classic --target 31 --seed s 3 random")
    title, wins, points, *thinking = out.splitlines()
    assert (status, title, len(thinking)) == (0, "3 against random: classic, 6 games, seed s", 2)
    assert re.fullmatch(r"3 wins [\d.]+% ± [\d.]+ \(95% interval\)", wins)
    assert re.fullmatch(r"3 gains \+[\d.]+ points a deal ± [\d.]+ \(95% interval\)", points)


def test_the_seed_that_is_printed_repeats_the_run(arena):
    first = json.loads(arena("--game grid --json greedy random")[1])
    again = json.loads(arena(f"--game grid --json --seed {first['seed']} greedy random")[1])
    assert (first["measure"], first["wins"]) == ("points", None)
    assert first["points"] == again["points"]


@pytest.mark.parametrize(
    ("flags", "settings"),
    [
        ("--game grid --target 100 --crib --cube pre --look-ahead", {"crib": True, "cube": "pre", "look_ahead": True}),
        ("--game classic --target 61 --start 40 45 --lurch 50 30", {"start": (40, 45), "lurch": (50, 30)}),
        ("--game classic --target 31 --pegging manual --muggins", {"pegging": "manual", "muggins": True}),
    ],
)
def test_the_records_replay_with_the_options_given(arena, tmp_path, flags, settings):
    assert arena(f"{flags} --pairs 1 --records games greedy random")[0] == 0
    files = sorted((tmp_path / "games").iterdir())
    assert [file.name for file in files] == ["00001a.crib", "00001b.crib"]
    for file in files:
        record = read_record(file)
        record.settle()
        assert record.match.game.over
        assert {name: getattr(record.match.game.settings, name) for name in settings} == settings
    assert "already holds records" in arena(f"{flags} --records games greedy random")[2]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--game classic 5 1", "'5' is not a player; choose from 1, 2, 3, 4, random"),
        ("--game classic --pairs 0 1 1", "--pairs must be a number from 1"),
        ("--game classic --timeout nan 1 1", "--timeout must be more than 0"),
        ("--game classic --target 20 1 1", "from 31 to 361"),
        ("--game classic --cube pre 1 1", "a setting of the grid game"),
        ("--game grid --target single --crib on 1 1", "a single deal has no crib"),
        ("--game classic 1 cmd:./no-such-engine", "cannot be started"),
        ("1 1", "--game"),
    ],
)
def test_a_mistake_gets_one_line(arena, words, cause):
    status, out, err = arena(words)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err


def test_games_count_lurches_as_the_match_does(arena, tmp_path):
    words = "--game classic --start 70 100 --seed s --pairs 6 --measure games"
    found = json.loads(arena(f"{words} --json --records games 3 random")[1])
    tallies = []
    for file in (tmp_path / "games").iterdir():
        record = read_record(file)
        record.settle()
        first, second = record.match.tally()
        tallies.append(first - second if file.stem.endswith("a") else second - first)
    assert max(tallies) > 1
    assert (found["measure"], found["games"]["mean"]) == ("games", pytest.approx(sum(tallies) / 12))
    assert "games a game, with lurches ± " in arena(f"{words} 3 random")[1]


def test_without_luck_the_interval_is_narrower_about_the_same_mean(arena):
    words = "--game classic --start 85 80 --seed s --pairs 60 --json 3 2"
    plain, fair = (json.loads(arena(f"{words} {flag}")[1]) for flag in ("", "--without-luck"))
    for figure in ("wins", "games", "points"):
        assert fair[figure]["error"] < plain[figure]["error"]
        assert abs(fair[figure]["mean"] - plain[figure]["mean"]) < plain[figure]["error"]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signals")
@pytest.mark.parametrize(("name", "jobs"), [("SIGTERM", 1), ("SIGHUP", 2)])
def test_a_signal_to_end_ends_the_engines_too(tmp_path, name, jobs):
    code = "import os, time; input(); open(str(os.getpid()), 'w'); time.sleep(100)"
    player = "cmd:" + shlex.join([sys.executable, "-c", code])
    words = ["arena", "--game", "classic", "--jobs", str(jobs), "--timeout", "100", player, "1"]
    with subprocess.Popen([sys.executable, "-m", "retro_crib", *words], cwd=tmp_path, stderr=subprocess.PIPE) as run:
        while len(engines := list(tmp_path.iterdir())) < jobs and run.poll() is None:
            time.sleep(0.05)
        run.send_signal(getattr(signal, name))
        assert (run.wait(60), run.stderr.read()) == (128 + getattr(signal, name), b"")
    for engine in engines:
        with pytest.raises(ProcessLookupError):
            os.kill(int(engine.name), 0)
