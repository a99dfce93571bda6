"""What keeps the launch short."""

import gc
import subprocess
import sys

import pytest

from retro_crib.app import headless
from retro_crib.app.application import Application
from retro_crib.app.cli import main
from retro_crib.app.commands import score
from retro_crib.app.storage.folders import folders
from retro_crib.app.storage.settings_file import Remembered

LEFT_FOR_LATER = [
    "retro_crib.link.connection",
    "retro_crib.link.guest",
    "retro_crib.practice",
    "retro_crib.players.interface",
    "retro_crib.scenes.table.table",
    "charset_normalizer",
    "filelock",
    "wormhole",
]


def test_the_title_needs_none_of_the_slow_imports():
    code = "import sys, retro_crib.app.commands.play; print(*sys.modules)"
    imported = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "retro_crib.scenes.menus.title" in imported
    assert [name for name in LEFT_FOR_LATER if name in imported] == []


def test_garbage_is_collected_again_while_a_command_runs(monkeypatch):
    monkeypatch.setattr(score, "run", lambda args: int(not gc.isenabled()))
    assert main(["score", "5H 5D 5S JC 5C"]) == 0


def test_garbage_is_collected_again_by_a_host_with_no_window(monkeypatch):
    application = Application(folders(), Remembered(), Remembered())
    monkeypatch.setattr(application, "run_once", lambda: sys.exit(int(not gc.isenabled())))
    gc.disable()
    with pytest.raises(SystemExit, match="0"):
        headless.run(application)
