"""The README's two commands, with stand-ins for what they start."""

import signal
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from tests.controls.rig import PATIENCE, posix
from tools import run


def test_a_fault_that_mypy_finds_for_any_one_system_fails_the_check(monkeypatch):
    monkeypatch.setattr(run, "install", Mock())
    for system, status in ("linux", 1), ("win32", 1), ("darwin", 1), ("none", 0):
        monkeypatch.setattr(subprocess, "call", lambda command, cwd, bad=f"--platform={system}": int(bad in command))
        assert run.check([]) == status


@posix
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_reaches_the_game_which_may_take_its_time(tmp_path, number):
    (tmp_path / "retro_crib.py").write_text(
        "import signal, time\n"
        f"signal.signal({number:d}, lambda *_: (time.sleep(0.5), exit(7)))\n"
        "print(flush=True)\n"
        f"time.sleep({PATIENCE})\n"
    )
    code = f"import run; run.PYTHON = {sys.executable!r}; exit(run.play([]))"
    options = {"cwd": tmp_path, "env": {"PYTHONPATH": str(Path(run.__file__).parent)}, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", code], **options) as game:
        game.stdout.readline()
        game.send_signal(number)
        assert game.wait(PATIENCE) == 7


def test_on_windows_ctrl_c_does_not_cut_the_wait_for_the_game_short(monkeypatch):
    monkeypatch.setattr(run, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(subprocess, "call", lambda _: signal.raise_signal(signal.SIGINT) or 7)
    try:
        assert run.play([]) == 7
    except KeyboardInterrupt:
        pytest.fail("The wait was interrupted.")
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler)
