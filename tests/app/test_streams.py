"""The command with its standard streams redirected, closed or missing."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.controls.rig import posix

GAME = [sys.executable, "-m", "retro_crib"]
SAMPLE = str(Path(__file__).parents[1] / "samples/classic-mid-deal.crib")


def test_suits_reach_a_pipe_as_utf_8():
    environment = {name: value for name, value in os.environ.items() if name not in ("PYTHONUTF8", "PYTHONIOENCODING")}
    text = subprocess.check_output([*GAME, "screen", SAMPLE], env={**environment, "LC_ALL": "C.UTF-8"}).decode("utf-8")
    assert set(text) & set("♠♥♦♣")


def test_a_reader_that_has_gone_is_no_fault():
    reading, writing = os.pipe()
    os.close(reading)
    run = subprocess.run([*GAME, "replay", SAMPLE], stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (run.returncode, run.stderr) == (0, b"")


@posix
@pytest.mark.parametrize("closed", ["<&-", ">&-", "2>&-", "<&- >&- 2>&-"])
@pytest.mark.parametrize(("words", "status"), [(["engine"], 0), (["replay", SAMPLE], 0), (["replay", "missing"], 2)])
def test_closed_streams(closed, words, status):
    run = subprocess.run(["sh", "-c", f'exec "$@" {closed}', "sh", *GAME, *words], input=b"", capture_output=True)
    assert run.returncode == status
    assert b"Traceback" not in run.stderr
    assert b"missing" not in run.stdout


def test_no_console():
    code = "import sys; sys.stdin = sys.stdout = sys.stderr = None; from retro_crib.app.cli import main; exit(main())"
    assert subprocess.run([sys.executable, "-c", code, "replay", SAMPLE]).returncode == 0
