"""Who may read the game's files, and what becomes of the temporary ones."""

import errno
import os
import subprocess
import sys
import time
from pathlib import Path

import pytest

from retro_crib.app import logs
from retro_crib.app.storage import scratch, settings_file
from retro_crib.app.storage.files import write_whole
from retro_crib.app.storage.folders import Folders, folders
from retro_crib.app.storage.housekeeping import tidy
from retro_crib.app.storage.settings_file import Remembered
from retro_crib.matches.store import OpenMatch
from tools.verify.matches import match_of
from tools.verify.rig import Rig, settings_of

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX modes and locks")
ABANDONED = ".retro-crib-0123456789ab.tmp"
BARE = ".0123456789ab.tmp"


@pytest.fixture(autouse=True)
def usual_umask():
    before = os.umask(0o022)
    yield
    os.umask(before)


def mode(path):
    return path.stat().st_mode & 0o777


def open_to_others(folder):
    return {str(path.relative_to(folder)) for path in folder.rglob("*") if mode(path) & 0o077}


def plant(folder, *names, age=0):
    for name in names:
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("text")
        os.utime(path, (time.time() - age,) * 2)


def test_all_that_the_game_keeps_is_private_and_what_the_player_names_is_not(tmp_path):
    tmp_path.chmod(0o755)
    rig = Rig(tmp_path, writes=True)
    rig.store.mirror = tmp_path / "mirror.crib"
    match = OpenMatch(match_of(settings_of("grid"), 1, games=4))
    rig.folders.settings.write_text("damaged")
    for _ in range(2):
        rig.store.keep(match)
        rig.store.save(match, tmp_path / "named.crib", replace=True)
        settings_file.save(rig.folders.settings, Remembered())
    (tmp_path / "theirs.crib").write_text(match_of(settings_of("grid"), 2).text())
    rig.store.keep(rig.store.open(tmp_path / "theirs.crib"))
    rig.career.scan(lambda: False)
    logs.log_crash(KeyError(), rig.folders.log)
    assert {path.suffix for path in tmp_path.rglob("*")} >= {".crib", ".bak", ".json", ".ini", ".log", ".arrival"}
    assert open_to_others(tmp_path) == {"mirror.crib", "named.crib", "theirs.crib"}
    assert (mode(tmp_path), mode(rig.folders.matches), mode(tmp_path / "named.crib")) == (0o755, 0o700, 0o644)


def test_a_private_file_is_private_before_anything_is_in_it(tmp_path, monkeypatch):
    plant(tmp_path, "old")
    modes = []
    monkeypatch.setattr(scratch, "_lock", lambda file, wait: modes.append(os.fstat(file.fileno()).st_mode & 0o777))
    write_whole(tmp_path / "old", b"secret", backup=tmp_path / "copy", private=True)
    assert (modes, open_to_others(tmp_path)) == ([0o600], set())


def test_files_that_were_left_readable_are_made_private_and_no_others(tmp_path):
    tmp_path.chmod(0o755)
    plant(tmp_path, "settings.ini", "settings.bak", "settings-damaged-1.ini", "crash.log", "cache/a.json")
    plant(tmp_path, "matches/a.crib", "matches/a.bak", "matches/.latest", "sunday.crib", "notes/a.txt")
    plant(tmp_path, "matches/a.friend", "matches/a.invitation", "crash.old.log")
    os.link(tmp_path / "sunday.crib", tmp_path / "matches/sunday.bak")
    tidy(Folders.under(tmp_path))
    assert open_to_others(tmp_path) == {"sunday.crib", "matches/sunday.bak", "notes", "notes/a.txt"}
    assert mode(tmp_path) == 0o755


def test_a_folder_that_a_link_leads_to_keeps_its_mode(tmp_path):
    plant(tmp_path, "Documents/a.txt")
    (tmp_path / "matches").symlink_to(tmp_path / "Documents")
    tidy(Folders.under(tmp_path))
    assert mode(tmp_path / "Documents") == 0o755


def test_of_the_platforms_folders_only_the_games_own_become_private(tmp_path, monkeypatch):
    for name in [name for name in os.environ if name.startswith(("XDG_", "RETRO_CRIB_HOME"))]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("HOME", str(tmp_path))
    places = folders()
    for folder in (*places.own, places.saves):
        folder.mkdir(parents=True, exist_ok=True)
    tidy(places)
    assert {mode(each) for each in (places.settings.parent, places.log.parent, places.matches, places.cache)} == {0o700}
    assert all("retro-crib" in str(path.relative_to(tmp_path)) for path in tmp_path.rglob("*") if mode(path) != 0o755)


def test_tidying_creates_nothing(tmp_path):
    tidy(Folders.under(tmp_path / "home"))
    assert list(tmp_path.iterdir()) == []


def test_only_the_games_abandoned_temporary_files_are_cleared(tmp_path):
    others = ["matches/notes.tmp", "matches/.abc.tmp", f"elsewhere/{ABANDONED}"]
    plant(tmp_path, ABANDONED, f"matches/{ABANDONED}", f"cache/{ABANDONED}", f"cache/{BARE}")
    plant(tmp_path, f"matches/{BARE}", *others, age=scratch.ABANDONED_AFTER + 60)
    tidy(Folders.under(tmp_path))
    assert {str(path.relative_to(tmp_path)) for path in tmp_path.rglob("*.tmp")} == {*others, f"cache/{BARE}"}


@pytest.mark.parametrize("use", ["open", "save", "mirror"])
def test_a_folder_of_the_players_is_cleared_when_the_game_uses_it(tmp_path, use):
    store = Rig(tmp_path / "home", writes=True).store
    match = OpenMatch(match_of(settings_of("grid"), 1))
    path = tmp_path / "named.crib"
    plant(tmp_path, ABANDONED, BARE, age=scratch.ABANDONED_AFTER + 60)
    if use == "open":
        path.write_text(match.record.text())
        store.open(path)
    elif use == "save":
        store.save(match, path, replace=False)
    else:
        store.mirror = path
        store.keep(match)
    assert [each.name for each in tmp_path.glob(".*.tmp")] == [BARE]


def test_a_link_or_another_users_file_is_not_cleared(tmp_path, monkeypatch):
    plant(tmp_path, "target", f"theirs/{ABANDONED}")
    (tmp_path / ABANDONED).symlink_to(tmp_path / "target")
    scratch.clear_abandoned(tmp_path)
    monkeypatch.setattr(os, "geteuid", lambda: os.getuid() + 1)
    scratch.clear_abandoned(tmp_path / "theirs")
    assert len(list(tmp_path.rglob("*.tmp"))) == 2


def test_on_a_disk_without_locks_only_an_old_file_is_cleared(tmp_path, monkeypatch):
    def no_locks(file, wait):
        raise OSError(errno.ENOLCK, os.strerror(errno.ENOLCK))

    monkeypatch.setattr(scratch, "_lock", no_locks)
    plant(tmp_path, ABANDONED)
    plant(tmp_path, ABANDONED.replace("0", "f"), age=scratch.ABANDONED_AFTER + 60)
    scratch.clear_abandoned(tmp_path)
    assert os.listdir(tmp_path) == [ABANDONED]


def test_a_file_that_is_cleared_before_it_is_locked_is_made_again(tmp_path, monkeypatch):
    lock = scratch._lock

    def clear_first(file, wait):
        monkeypatch.setattr(scratch, "_lock", lock)
        scratch.clear_abandoned(tmp_path)

    monkeypatch.setattr(scratch, "_lock", clear_first)
    write_whole(tmp_path / "file", b"whole")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"whole"]


STALLED_WRITER = """
import os, sys
from pathlib import Path
from retro_crib.app.storage.files import write_whole
os.fsync = lambda handle: (print(flush=True), sys.stdin.read())
write_whole(Path(sys.argv[1], "settings.ini"), b"text")
"""


def test_a_file_is_cleared_only_once_its_writer_is_dead(tmp_path):
    command = [sys.executable, "-c", STALLED_WRITER, tmp_path]
    root = Path(__file__).parents[3]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=root) as writer:
        writer.stdout.readline()
        [path] = tmp_path.iterdir()
        os.utime(path, (0, 0))
        tidy(Folders.under(tmp_path))
        assert path.exists()
        writer.kill()
    tidy(Folders.under(tmp_path))
    assert not path.exists()
