"""A real process, with a disk that takes nothing, is ended by each signal."""

import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from retro_crib.app.application import Application
from retro_crib.app.storage.files import read_record
from retro_crib.app.storage.folders import Folders
from retro_crib.app.storage.settings_file import Remembered
from retro_crib.controls.actions import Command
from retro_crib.scenes.grid.table import GridTable
from retro_crib.scenes.ui.platform import at_once

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
PLAY = [sys.executable, "-m", "retro_crib", "--game", "grid", "--seed", "1", "--no-window", "--listen", "127.0.0.1:0"]


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_the_match_is_rescued_named_and_offered_at_the_next_start(tmp_path, own_home, monkeypatch, name):
    number = getattr(signal, name)
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    (own_home / "matches").write_text("in the way")
    with subprocess.Popen([*PLAY, "--verbose"], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as game:
        while "could not be saved" not in game.stderr.readline():
            assert game.poll() is None
        game.send_signal(number)
        game.send_signal(number)
        said = game.stderr.read()
    assert game.returncode == 128 + number
    rescued = Path(re.search(r"The match is safe in (\S+),", said)[1])
    assert read_record(rescued).match.game.settings.seed == "1"

    os.remove(own_home / "matches")
    again = Application(Folders.under(own_home), Remembered(), Remembered())
    again._work = again.platform.work = at_once
    again.offer_rescued_match()
    again.update()
    assert "rescued" in again.stage.page().text()
    again.stage.act(Command.FIRE)
    assert isinstance(again.stage.top, GridTable)
    again.close()
    assert not rescued.exists() and len(again.store.earlier()) == 1
