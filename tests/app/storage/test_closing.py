"""A disk that fails or stalls, with the real threads."""

import os
import subprocess
import sys
from pathlib import Path
from threading import Event

import pytest

from retro_crib.app.storage import writer
from retro_crib.controls.actions import Command
from retro_crib.scenes.classic.table import ClassicTable
from retro_crib.scenes.menus import files
from retro_crib.scenes.menus.leaving import Closing
from tests.app.storage.test_promises import Copy

PATIENCE = 60  # seconds; no passing test waits for it
pipes = pytest.mark.skipif(sys.platform == "win32", reason="needs named pipes")


@pytest.fixture
def game(tmp_path):
    yield (game := Copy(tmp_path))
    game.application.close()


def until(game, there):
    woken = Event()
    game.application.wake = woken.set
    while True:
        woken.clear()
        game.time += 0.2
        game.application.update()
        if there():
            return
        assert woken.wait(PATIENCE), game.text


def test_a_match_is_written_as_soon_as_it_can_be_with_no_press(game, monkeypatch):
    monkeypatch.setattr(writer, "RETRY", 0.01)
    game.folders.matches.write_text("in the way")
    game.begin("classic", seed=1)
    until(game, lambda: "Not saved" in game.text)
    game.folders.matches.unlink()
    until(game, lambda: "Not saved" not in game.text and "at last" in game.words)
    assert [path.read_text() for path in game.folders.matches.glob("*.crib")] == [game.record.text()]


def test_leaving_all_the_same_says_what_was_lost(tmp_path, capsys):
    (tmp_path / "matches").write_text("in the way")
    game = Copy(tmp_path).begin("grid", seed=1)
    game.settle()
    game.press("File menu", "Exit")
    for _ in range(2):
        game.application.ask_to_close()
        game.update()
    assert (game.platform.closing, len(game.stage.scenes)) == (False, 3)
    game.press("Leave")
    assert game.platform.closing
    game.application.close()
    assert "The match could not be saved" in capsys.readouterr().err


def test_a_bug_does_not_call_an_unsaved_match_saved(game):
    game.folders.matches.write_text("in the way")
    game.begin("grid", seed=1).application.recover(ZeroDivisionError())
    assert "not saved yet" in game.words


@pytest.mark.parametrize(
    ("name", "news"), [("new", "Saved as new.crib"), ("old", "Nothing was saved"), ("gone/new", "Save failed")]
)
def test_going_back_from_save_still_tells_how_it_went(game, tmp_path, monkeypatch, name, news):
    (tmp_path / "old.crib").write_text("retro-crib 1\ngame grid\n")
    disk, save = Event(), game.store.save
    monkeypatch.setattr(game.store, "save", lambda *given, **more: disk.wait(PATIENCE) and save(*given, **more))
    before, path = game.begin("grid", seed=1).record.text(), tmp_path / f"{name}.crib"
    game.platform.work = game.application._work
    files.save(game.context, game.library.current.opened, path)
    game.act(Command.CANCEL)
    game.library.current.play(0, game.deal.moves()[0])
    game.application.ask_to_close()
    game.settle()
    assert (game.scene, game.platform.closing) == (Closing, False)
    game.act(Command.CANCEL)
    disk.set()
    until(game, lambda: news in game.words)
    assert name != "new" or path.read_text() == before


def test_continue_can_be_pressed_before_the_disk_has_answered(game, tmp_path, monkeypatch):
    game.begin("classic", seed=1).settle()
    later, disk = Copy(tmp_path), Event()
    latest = later.store.latest
    monkeypatch.setattr(later.store, "latest", lambda: disk.wait(PATIENCE) and latest())
    later.platform.work = later.application._work
    later.stage.scenes[:] = [type(later.stage.top)(later.context)]
    later.keys("c")
    disk.set()
    until(later, lambda: later.scene is ClassicTable)
    later.application.close()


def test_with_no_bookmark_continue_takes_the_newest_autosave(game, tmp_path):
    for seed, hour in (("new", 2), ("old", 1)):
        game.begin("classic", seed=seed).settle()
        os.utime(game.store.latest(), (3600 * hour,) * 2)
    (tmp_path / "matches/.latest").unlink()
    assert "seed new" in Copy(tmp_path).store.resume().record.lines


@pipes
@pytest.mark.parametrize("make", ["mkfifo", "mkdir"])
def test_a_pipe_or_a_folder_is_no_match(game, tmp_path, make):
    game.folders.matches.mkdir()
    for path in ("x.crib", "matches/x.crib", "matches/.latest"):
        getattr(os, make)(tmp_path / path)
    store = game.store
    assert (store.latest(), store.earlier(), store.browse(str(tmp_path))[2]) == (None, [], [])
    (tmp_path / "matches/.latest").rename(tmp_path / "away")
    files.save(game.context, game.begin("grid", seed=1).library.current.opened, tmp_path / "x.crib")
    game.update()
    assert "is a folder or a device" in game.words


STUCK = """
import sys
from pathlib import Path
from tests.app.storage.test_closing import Copy, files
game = Copy(home := Path(sys.argv[1])).begin("grid", seed=1)
game.finish_game()
game.settle()
game.platform.work = game.application._work
for _ in range(4):
    files.load(game.context, home / "pipe.crib")
    game.update()
game.stage.show(game.table)
game.keys("r")
game.application.ask_to_close()
game.update()
assert game.platform.closing
game.application.close()
"""


@pipes
def test_closing_waits_for_no_reading_or_review(tmp_path):
    os.mkfifo(tmp_path / "pipe.crib")
    command, root = [sys.executable, "-c", STUCK, tmp_path], Path(__file__).parents[3]
    done = subprocess.run(command, cwd=root, capture_output=True, text=True, timeout=PATIENCE)
    assert (done.returncode, done.stderr) == (0, "")
