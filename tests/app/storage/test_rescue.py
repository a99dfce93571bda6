"""A match that cannot be autosaved is not lost on closing."""

import os
import shutil
import sys
import tempfile
from pathlib import Path
from threading import Event

import pytest

from retro_crib.app.storage import rescue
from retro_crib.app.storage.files import read_record
from retro_crib.app.storage.folders import Folders
from retro_crib.app.storage.rescue import places as usual_places
from retro_crib.app.storage.store import MatchStore
from retro_crib.app.storage.writer import Writer
from retro_crib.app.terminal import print_error
from retro_crib.matches.store import OpenMatch
from retro_crib.record.reader import read
from tests.app.storage.test_career_index import games
from tools.verify.matches import finish_game, match_of
from tools.verify.rig import Rig, settings_of

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX links, owners and modes")


@pytest.fixture(autouse=True)
def places(tmp_path, monkeypatch):
    folders = [tmp_path / "temporary", tmp_path / "other"]
    for folder in folders:
        folder.mkdir()
    monkeypatch.setattr(rescue, "places", lambda: list(folders))
    monkeypatch.setattr(rescue, "PATIENCE", 60)
    return folders


@pytest.fixture
def home(tmp_path):
    """A home in which no autosave can be written, until `matches` is deleted."""
    (tmp_path / "home").mkdir()
    (tmp_path / "home/matches").write_text("in the way")
    return tmp_path / "home"


def start(home):
    return Rig(home, writes=True).store


def play(store, seed=1):
    match = OpenMatch(match_of(settings_of("grid"), seed, games=2))
    store.keep(match)
    return match


def rescued_file(home):
    play(store := start(home))
    store.rescue()
    [path] = store.rescued()
    return path


def test_the_temporary_folder_is_tried_first(tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    monkeypatch.setattr(tempfile, "tempdir", None)
    assert usual_places()[0] == Path(tempfile.gettempdir()) and Path.home() in usual_places()


def test_a_match_that_is_autosaved_needs_no_rescue(tmp_path):
    play(store := start(tmp_path / "sound"))
    assert (store.rescue(), store.rescued()) == ([], [])


def test_each_match_at_risk_is_written_named_and_offered_to_its_own_home(home, places, tmp_path):
    store = start(home)
    texts = {play(store, seed).record.text() for seed in (1, 2)}
    lines = store.rescue()
    paths = start(home).rescued()
    assert {path.read_text() for path in paths} == texts and {path.parent for path in paths} == {places[0]}
    assert [sum(str(path) in line for line in lines) for path in paths] == [1, 1]
    assert (store.at_risk(), store.rescue(), start(tmp_path / "another home").rescued()) == ([], [], [])


def test_it_goes_on_as_a_match_played_here_and_its_file_goes_only_once_it_is_autosaved(home):
    path = rescued_file(home)
    store = start(home)
    assert (store.describe(path).name, store.describe(path).game_number) == ("", 2)
    match = store.open(path)
    store.keep(match)
    assert (match.file, store.rescued()) == (None, [path])
    (home / "matches").unlink()
    store.keep(match)
    assert (store.rescued(), path.exists(), len(games(Folders.under(home)))) == ([], False, 2)


def test_a_match_that_is_rescued_twice_is_offered_once_with_every_move(home):
    store = start(home)
    match = store.open(rescued_file(home))
    match.record.deal()
    store.keep(match)
    store.rescue()
    assert [path.read_text() for path in start(home).rescued()] == [match.record.text()]


def test_a_rescue_does_not_make_someone_elses_games_the_players(home, tmp_path):
    (theirs := tmp_path / "theirs.crib").write_text("\n".join(match_of(settings_of("grid"), 1, games=3).lines[:-12]))
    store = start(home)
    match = store.open(theirs)
    finish_game(match.record, "here")
    store.keep(match)
    store.rescue()
    (home / "matches").unlink()
    later = start(home)
    later.keep(later.open(*later.rescued()))
    assert [game.over for game in games(Folders.under(home))] == [True]


def test_the_next_place_is_tried_where_one_fails(home, places):
    places[0].rmdir()
    assert rescued_file(home).parent == places[1]


def test_where_nowhere_works_what_is_printed_is_the_record(home, places, tmp_path, capsys):
    for folder in places:
        folder.rmdir()
    store = start(home)
    match = OpenMatch(read(["retro-crib 1", "game\tclassic", "seed 7", "deal 1  # \x1b[2J"]))
    store.keep(match)
    for line in store.rescue():
        print_error(line)
    (pasted := tmp_path / "pasted.crib").write_text(capsys.readouterr().err)
    assert read_record(pasted).match == match.record.match


def test_a_disk_that_does_not_answer_is_waited_for_once(tmp_path, places, monkeypatch):
    """Both the autosaves and the first place are on it."""
    answer = Event()
    stuck = []
    real_open = os.open

    def dead_open(path, *more):
        if Path(path).is_relative_to(places[0]):
            stuck.append(Path(path).parent)
            answer.wait(60)
            raise OSError("the disk has gone")
        return real_open(path, *more)

    monkeypatch.setattr(os, "open", dead_open)
    monkeypatch.setattr(os, "fsync", lambda handle: None)
    monkeypatch.setattr(rescue, "PATIENCE", 1)
    writer = Writer(lambda news: None)
    store = MatchStore(Folders.under(places[0] / "home"), writer)
    for seed in (1, 2):
        play(store, seed)
    writer.close(0)
    lines = store.rescue()
    answer.set()
    assert [str(places[1]) in line for line in lines] == [True, True] and stuck.count(places[0]) == 1


@posix
def test_the_file_is_private(home):
    assert rescued_file(home).stat().st_mode & 0o777 == 0o600


@posix
@pytest.mark.parametrize("planted", ["link", "hard link", "pipe", "writable", "another user's"])
def test_a_planted_file_is_not_offered(home, tmp_path, monkeypatch, planted):
    path = rescued_file(home)
    target = path.rename(tmp_path / "target")
    if planted == "link":
        path.symlink_to(target)
    elif planted == "hard link":
        os.link(target, path)
    elif planted == "pipe":
        os.mkfifo(path, 0o600)
    elif planted == "writable":
        shutil.copy(target, path)
        path.chmod(0o666)
    else:
        shutil.copy(target, path)
        monkeypatch.setattr(os, "geteuid", lambda: os.getuid() + 1)
    assert start(home).rescued() == [] and os.path.lexists(path)
