import errno
import os
import subprocess
import sys
from pathlib import Path
from threading import Event

import filelock
import pytest

from retro_crib.app.application import Application
from retro_crib.app.storage import cache
from retro_crib.app.storage.files import read_record
from retro_crib.app.storage.folders import Folders
from retro_crib.app.storage.settings_file import Remembered, load
from retro_crib.controls.actions import Key
from retro_crib.matches.store import OpenMatch
from retro_crib.record import reader
from retro_crib.record.record import Record
from retro_crib.scenes.link import hosting
from retro_crib.scenes.ui.platform import Preferences, at_once
from tools.verify.rig import settings_of

SAMPLES = sorted((Path(__file__).parents[2] / "samples").glob("*.crib"))


def step(record):
    deal = record.match.game and record.match.deal
    if deal and deal.turn is not None:
        record.play(deal.turn, deal.moves()[0])
    else:
        record.deal()


def start(home, flagged=None):
    application = Application(Folders.under(home), Remembered(), flagged or Remembered())
    application.platform.fast, application.platform.work = True, at_once
    return application


def move(application, match, count=1):
    for _ in range(count):
        step(match.record)
        application.store.keep(match)
    return application.store.earlier()


@pytest.fixture
def application(tmp_path):
    yield (application := start(tmp_path))
    application.close()


@pytest.fixture
def match():
    return OpenMatch(Record.new(settings_of("classic", seed=1, target=31)))


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.name)
def test_each_sample_opens_at_its_table_and_can_be_played_on(rig, sample):
    rig.sit(rig.store.open(sample))
    rig.stage.tick()
    rig.finish_deal()
    assert reader.read(rig.record.text().splitlines()).match.deal == rig.deal


def test_each_move_is_saved_and_the_last_good_copy_kept(application, match):
    move(application, match, 3)
    before = match.record.text()
    [path] = move(application, match)
    assert (path.read_text(), path.with_suffix(".bak").read_text()) == (match.record.text(), before)


def test_a_move_does_not_wait_for_the_disk(application, match, monkeypatch):
    disk = Event()
    monkeypatch.setattr(os, "fsync", lambda handle: disk.wait(20))
    for _ in range(5):
        step(match.record)
        application.store.keep(match)
    assert not list(application.store._folders.matches.glob("*.crib"))
    disk.set()
    assert application.store.earlier()[0].read_text() == match.record.text()


def test_a_full_disk_is_told_once_and_the_match_is_saved_when_there_is_room(application, match, monkeypatch):
    def full(handle):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    [path] = move(application, match, 2)
    before = path.read_text()
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        move(application, match, 3)
        assert path.read_text() == before
    application.update()
    assert ["No space left" in notice for notice in application.stage.notices.texts] == [True]
    assert (move(application, match), path.read_text()) == ([path], match.record.text())


def test_a_match_that_could_not_be_saved_is_listed_as_such_and_tried_again(application, match, tmp_path):
    (tmp_path / "matches").write_text("in the way")
    [path] = move(application, match, 3)
    assert application.store.describe(path).time == ""
    (tmp_path / "matches").unlink()
    assert application.store.earlier()[0].read_text() == match.record.text()


def test_two_copies_of_the_game_never_overwrite_each_other(application, match, tmp_path):
    [path] = move(application, match, 2)
    other = start(tmp_path)
    twin = other.store.open(path)
    move(other, twin, 4)
    move(application, match, 1)
    paths = move(other, twin, 1)
    assert {path.read_text() for path in paths} == {match.record.text(), twin.record.text()}


def test_an_autosave_is_written_under_the_lock(application, match, tmp_path, monkeypatch):
    held = []

    def try_the_lock(handle):
        try:
            with filelock.FileLock(tmp_path / "matches/.lock", timeout=0):
                held.append(False)
        except filelock.Timeout:
            held.append(True)

    monkeypatch.setattr(os, "fsync", try_the_lock)
    move(application, match)
    assert set(held) == {True}


def test_a_disk_without_locks_still_saves(application, match, monkeypatch):
    def no_locks(*_, **__):
        raise OSError(errno.ENOLCK, os.strerror(errno.ENOLCK))

    monkeypatch.setattr(filelock.FileLock, "acquire", no_locks)
    assert move(application, match)[0].read_text() == match.record.text()


TYPED = "retro-crib 1\ngame classic\nseed 7\ndeal 1\n"


@pytest.mark.parametrize("bad_line", ["", "nonsense\n"])
@pytest.mark.parametrize(
    ("comment", "encoding"),
    [("Четверг… Ђорђе", "cp1251"), ("Zoë’s", "cp1252"), ("クリベッジ、", "shift_jis"), ("♥", "utf-8")],
)
def test_a_comment_is_written_back_as_it_was_read(application, tmp_path, comment, encoding, bad_line):
    text = f"# {comment}\n{TYPED}"
    (typed := tmp_path / "typed.crib").write_bytes((text + bad_line).encode(encoding))
    [autosave] = move(application, application.store.open(typed), 2)
    later = start(tmp_path)
    continued = later.store.open(autosave)
    later.store.save(continued, saved := tmp_path / "saved.crib", replace=False)
    assert saved.read_bytes().startswith(text.encode(encoding))
    assert read_record(saved).match == continued.record.match


def test_a_windows_1252_seed_keeps_its_bytes_and_a_new_one_may_be_in_any_script(application, tmp_path):
    (typed := tmp_path / "typed.crib").write_bytes(data := TYPED.replace("7", "señor").encode("cp1252"))
    opened = application.store.open(typed)
    opened.record.change(opened.record.match.settings.set("seed", "четверг"))
    application.store.save(opened, typed, replace=False)
    assert typed.read_bytes() == data + "seed четверг\n".encode()
    assert read_record(typed).match == opened.record.match


@pytest.mark.parametrize("damage", [b"", bytes(300), b"retro-crib 1\ngame classic\ndeal 1\nha"])
def test_a_ruined_autosave_falls_back_on_its_last_good_copy(application, match, damage):
    move(application, match, 5)
    before = match.record.match
    [path] = move(application, match)
    path.write_bytes(damage)
    found = application.store.open(path)
    assert (found.record.match, "line" in found.damage) == (before, True)
    assert len(move(application, found)) == 2
    assert path.read_bytes() == damage


def test_a_last_good_copy_that_is_opened_goes_on_in_an_autosave_of_its_own(application, match):
    move(application, match, 2)
    [path] = move(application, match)
    reopened = application.store.open(path.with_suffix(".bak"))
    move(application, reopened, 4)
    autosaves = move(application, match)
    assert all(each.suffix == ".crib" for each in autosaves)
    assert [each.read_text() for each in autosaves] == [match.record.text(), reopened.record.text()]


def test_a_long_match_opens_without_a_replay_of_its_earlier_games(application, match, tmp_path, monkeypatch):
    while len(match.record.match.past) < 6:
        step(match.record)
    [path] = move(application, match, 3)
    whole, known = read_record(path), []
    monkeypatch.setattr(cache, "read", lambda lines, **more: known.append(more["known"]) or reader.read(lines, **more))
    assert application.store.open(path).record == whole
    assert len(known.pop()[1]) == 6
    for spoil in (lambda text: text[:-9], lambda text: text.replace(",31]", ",30]"), lambda text: ""):
        [file] = (tmp_path / "cache").iterdir()
        file.write_text(spoil(file.read_text()))
        assert (application.store.open(path).record, known.pop()) == (whole, None)
    path.write_text(path.read_text().replace("\n\ndeal", "\nhelped\n\ndeal", 5))
    assert application.store.open(path).record == read_record(path) != whole


PLAYER = """
import sys
from pathlib import Path
from tests.app.storage.test_store import *
application, match = start(Path(sys.argv[1])), OpenMatch(Record.new(settings_of("classic")))
while True:
    move(application, match)
    print(len(match.record.lines), flush=True)
"""


@pytest.mark.parametrize("moves", [1, 17, 60])
def test_a_kill_loses_at_most_the_move_in_progress(tmp_path, moves):
    root = Path(__file__).parents[3]
    with subprocess.Popen([sys.executable, "-c", PLAYER, tmp_path], stdout=subprocess.PIPE, cwd=root) as child:
        said = [child.stdout.readline() for _ in range(moves)]
        child.kill()
        said += child.stdout.readlines()
    [path] = (tmp_path / "matches").glob("*.crib")
    assert len(read_record(path).lines) >= int(said[-1])


def test_changes_are_remembered_but_not_the_flags_of_one_run(tmp_path):
    application = start(tmp_path, Remembered(Preferences(sound=False)))
    application.stage.act(Key("f11"))
    application.update()
    application.close()
    assert load(tmp_path / "settings.ini") == (Remembered(Preferences(full_screen=True)), "")


def test_a_bug_is_logged_and_the_player_is_told_where(application, match, tmp_path, capsys):
    hosting.sit(application.context, application.library.session_of(match))
    application.recover(ZeroDivisionError("a bug"))
    assert "ZeroDivisionError: a bug" in (tmp_path / "crash.log").read_text()
    assert str(tmp_path / "crash.log") in capsys.readouterr().err
    assert str(tmp_path / "crash.log") in "".join(application.stage.page().text().split())
    assert len(application.store.earlier()) == 1
