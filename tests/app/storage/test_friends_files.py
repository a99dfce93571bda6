"""The friends' files, and the copies of games that a guest keeps."""

import json
import sys
from dataclasses import replace

import pytest

from retro_crib.app.storage.files import read_record
from retro_crib.app.storage.friends import DiskFriends
from retro_crib.matches.friends import DamagedFriend, Friend, copy_of_games
from retro_crib.record.reader import read
from retro_crib.rules.errors import CribError
from tools.verify.matches import match_of
from tools.verify.rig import ImmediateWriter, settings_of

ANN = Friend("a" * 64, "Ann", "ws://127.0.0.1:1/v1", "tcp:127.0.0.1:2")
JO = replace(ANN, bond="b" * 64, name="Jo")


@pytest.fixture
def friends(tmp_path):
    return DiskFriends(tmp_path, ImmediateWriter())


def game_between(*names):
    return match_of(settings_of("grid", names=names, opponent="person"), 1)


def only_copy(folder):
    (path,) = folder.glob("*.crib")
    return read_record(path)


def test_the_friend_who_was_met_last_comes_first(friends):
    for friend in ANN, JO, ANN:
        friends.keep(friend)
    assert friends.all() == [ANN, JO]


@pytest.mark.skipif(sys.platform == "win32", reason="needs symbolic links")
def test_a_file_that_has_gone_does_not_hide_the_other_friends(friends, tmp_path):
    friends.keep(ANN)
    (tmp_path / f"{JO.id}.friend").symlink_to(tmp_path / "gone")
    assert friends.all() == [ANN]


def fields_of_jo(**changes):
    return json.dumps({"format": 1, **vars(JO), **changes}, indent=2)


@pytest.mark.parametrize(
    ("text", "name", "cause"),
    [
        ("", "", "line 1 is damaged"),
        (fields_of_jo()[:40], "", "line 3 is damaged"),
        ("null", "", "it holds something else"),
        ("[" * 4900 + "]" * 4900, "", "it holds something else"),
        (" " * 20_000, "", "it is too large"),
        (fields_of_jo(format=2), "Jo", "it is from a newer version of the game"),
        (fields_of_jo(format="1"), "Jo", 'its "format" is missing or wrong'),
        (fields_of_jo(relay=None), "Jo", 'its "relay" is missing or wrong'),
        (fields_of_jo(name=7), "", 'its "name" is missing or wrong'),
        (fields_of_jo(bond="c" * 64), "Jo", 'its "bond" or its own name has been changed'),
        (fields_of_jo(bond="\ud800"), "Jo", 'its "bond" or its own name has been changed'),
    ],
    ids=range(11),
)
def test_a_damaged_file_is_named_with_its_cause_and_left_alone(friends, tmp_path, text, name, cause):
    friends.keep(ANN)
    path = tmp_path / f"{JO.id}.friend"
    path.write_text(text)
    assert friends.all() == [ANN]
    assert friends.damaged() == [DamagedFriend(JO.id, name, path.name, cause)]
    assert path.read_text() == text


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_friends_file_is_read_as_an_editor_saves_it(friends, tmp_path, encoding):
    zoe = replace(ANN, name="Zoë")
    text = json.dumps({"format": 1, **vars(zoe)}, ensure_ascii=False)
    (tmp_path / f"{zoe.id}.friend").write_bytes(text.encode(encoding))
    assert friends.all() == [zoe]


@pytest.mark.parametrize("name", ["Jo\N{NO-BREAK SPACE}B", "\N{WOMAN}\N{ZERO WIDTH JOINER}\N{ROCKET}"])
def test_a_game_is_kept_under_any_name_that_a_player_may_have(friends, tmp_path, name):
    friends.keep_game(copy_of_games(game_between("Ann", name), 0, 0))
    assert only_copy(tmp_path).match.settings.names == ("Ann", name)


@pytest.mark.parametrize("seat_1", ["1\t", "Ann: "])
def test_a_game_that_the_host_began_by_typing_is_kept(friends, tmp_path, seat_1):
    played = game_between("Ann", "Jo")
    typed = read(played.text().replace("\n1 ", f"\n{seat_1}").replace("\n2 ", "\nJo: ").splitlines())
    friends.keep_game(copy_of_games(typed, 0, 0))
    assert only_copy(tmp_path).match.game.deals == played.match.game.deals


@pytest.mark.parametrize("character", ["\x1b", "\0", "\ud800", "\u202e"])
def test_a_copy_that_is_not_plain_text_is_refused(friends, character):
    with pytest.raises(CribError, match="not plain text"):
        friends.keep_game(f"{game_between('Ann', 'Jo').text()}# {character}\n")
