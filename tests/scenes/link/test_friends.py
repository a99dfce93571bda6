"""Playing a friend by a code, over meetings in memory."""

import json
import shutil
from pathlib import Path

import pytest

from retro_crib.app.storage.files import read_record
from retro_crib.controls.actions import Command, Key
from retro_crib.link.online.meeting import Fault, Servers
from retro_crib.matches.access import Refused
from retro_crib.matches.career import standings
from retro_crib.matches.friends import MOST_LINES, Friend, copy_of_games
from retro_crib.matches.invitation import NEW_FRIEND
from retro_crib.matches.seats import HOST_SEAT
from retro_crib.scenes.grid.table import GridTable
from retro_crib.scenes.link import hosting
from retro_crib.scenes.link.friend_dialogs import FriendInvitation
from retro_crib.scenes.link.profile import encode_note
from retro_crib.scenes.link.visit import Visit
from retro_crib.scenes.menus import files
from retro_crib.scenes.review.fair_deal import FairDeal
from retro_crib.scenes.review.review import Review
from retro_crib.scenes.table.table import Table
from retro_crib.scenes.ui.dialogs import Question
from tools.verify.fake_network import FakeNetwork
from tools.verify.rig import settings_of, wanted
from tools.verify.two_friends import TwoFriends

SAMPLES = Path(__file__).parents[2] / "samples"


@pytest.fixture
def friends(tmp_path):
    return TwoFriends(tmp_path)


def test_nothing_is_sent_until_a_player_asks_and_nothing_listens(friends):
    friends.host.press("screens", "invite", "classic", "play")
    friends.wait(1)
    assert not friends.network.meetings.calls
    friends.host.press("play")
    friends.wait(0.2)
    code = friends.host.server.rendezvous.code
    assert f"{code[:3]} {code[3:6]} {code[6:]}" in friends.host.words
    assert not friends.network.listening


@pytest.mark.parametrize("game", ["classic", "grid"])
def test_the_guest_keeps_each_game_and_it_joins_their_record(friends, game):
    friends.invite(game).enter()
    assert friends.host.record.match.settings.names == ("Ann", "Jo")
    assert not friends.copies
    friends.finish_game()
    (copy,) = friends.copies
    assert read_record(copy).match.game.deals == friends.host.record.match.game.deals
    (standing,) = standings(friends.guest.career.scan(lambda: False).games, game)
    assert standing.names == ("Ann", "Jo")
    friends.guest.stage.home()
    friends.guest.stage.prefer(visiting="")
    friends.guest.resume(copy.read_text()).back_to_table()
    next(row for row in friends.guest.table.menus.rows("Game") if row.id == "fair").press()
    assert friends.guest.scene is FairDeal
    assert read_record(copy).match.game.settings.seed == friends.host.record.match.game.settings.seed != ""


def open_copy(friends):
    friends.invite().enter().finish_game()
    friends.guest.stage.home()
    files.load(friends.guest.context, friends.copies[0])
    friends.wait(1)
    friends.guest.back_to_table()
    return friends.guest


def test_a_copy_is_reviewed_from_the_guests_side(friends):
    guest = open_copy(friends)
    guest.context.opener(Review, guest.table.cursor)()
    friends.wait(1)
    assert "Jo's chance of winning" in guest.words


def test_a_guest_who_invites_someone_to_go_on_with_a_copy_is_not_shown_their_cards(friends):
    guest = open_copy(friends)
    hosting.offer(guest.context, guest.library.current, NEW_FRIEND)
    assert guest.library.current.settings.has_guest
    guest.back_to_table()
    assert guest.table.cursor.seat == HOST_SEAT


def test_a_copy_holds_nothing_of_the_next_game(friends):
    friends.invite().enter().finish_game()
    session = friends.host.library.current
    first = copy_of_games(session.record, 0, 0)
    session.deal()
    assert copy_of_games(session.record, 0, 0) == first
    assert session.match.game.settings.seed not in first
    assert session.settings.guest not in first


def play_best_of_3(friends, between_games=lambda: None):
    friends.host.library.defaults.by_game = {"classic": settings_of("classic", target=31, match="best-of-3")}
    friends.invite().enter().finish_game()
    while not friends.host.record.match.over:
        between_games()
        friends.finish_game()
    return friends.host.record.match


def test_a_match_that_ends_is_one_file_for_the_guest_and_its_result_joins_their_record(friends):
    match = play_best_of_3(friends)
    (copy,) = friends.copies
    assert read_record(copy).match.scorecard == match.scorecard
    games = friends.guest.career.scan(lambda: False).games
    assert len(games) == match.finished
    assert [game.ended.winner for game in games if game.ended] == [match.scorecard.winner]


def test_a_later_copy_never_replaces_what_the_guest_has_written_in_an_earlier_one(friends):
    def annotate():
        copy = friends.copies[0]
        copy.write_text(f"{copy.read_text()}# my note\n")
        annotated[copy] = copy.read_text()

    annotated = {}
    match = play_best_of_3(friends, annotate)
    assert annotated
    assert {copy: copy.read_text() for copy in annotated} == annotated
    assert len(friends.guest.career.scan(lambda: False).games) == match.finished


def test_a_wrong_code_gets_one_try(friends):
    code = friends.invite().host.server.rendezvous.code
    friends.enter(code[:3] + ("000000" if code[3:] != "000000" else "111111"))
    assert "one try" in friends.guest.words
    assert "wrong code" in friends.host.words
    assert friends.host.server.rendezvous.code != code
    assert not friends.host.library.friends.all()
    friends.guest.stage.home()
    assert friends.enter().is_seated


def test_a_code_that_no_one_offers_says_so(friends):
    friends.enter("123456789").wait(11)
    assert "No one is offering" in friends.guest.words


@pytest.mark.parametrize("killed", [("host",), ("guest",), ("host", "guest"), ("guest", "host", "guest", "host")])
def test_continue_on_both_finds_the_other_on_the_same_step(friends, killed):
    friends.invite().enter().play(1)
    before = friends.host.record.text(), friends.tables[1].view
    for who in killed:
        rig = friends.restart(who)
        friends.wait(1)
        if len(killed) > 2:
            rig.press("continue")
            friends.wait(0)
    for rig in friends.host, friends.guest:
        if len(rig.stage.scenes) == 1:
            rig.press("continue")
    friends.wait(40, 0.5)
    assert friends.is_seated
    assert (friends.host.record.text(), friends.tables[1].view) == before


def test_either_can_choose_the_other_by_name_next_week(friends):
    friends.invite().enter()
    ann = friends.restart("host")
    jo = friends.restart("guest")
    friends.host, friends.guest = jo, ann
    jo.press("screens", "friends", "Ann", "invite", "grid", "play", "play")
    ann.press("screens", "friends", "Jo", "join")
    assert friends.wait(2).is_seated
    assert jo.record.match.settings.names == ("Jo", "Ann")


def test_a_forgotten_friend_cannot_come_back(friends):
    friends.invite().enter()
    ann = friends.restart("host")
    ann.press("screens", "friends", "Jo", "forget", "yes")
    assert not list(ann.folders.matches.glob("*.friend"))
    ann.stage.home()
    ann.press("continue")
    friends.wait(40, 0.5)
    assert ann.server is None
    assert "no invitation" in ann.words
    assert friends.guest.stage.top.guest.picture is None


def test_a_damaged_friend_is_listed_with_the_cause_until_forgotten(friends):
    friends.invite().enter()
    ann = friends.restart("host")
    (path,) = ann.folders.matches.glob("*.friend")
    path.write_text(path.read_text().replace('"relay"', '"rely"'))
    ann.press("screens", "friends")
    assert "Jo Cannot be read" in ann.words
    ann.press("Jo")
    assert path.name in ann.words
    assert 'its "relay" is missing' in ann.stage.top.text
    ann.press("forget")
    assert path.exists()
    ann.press("yes")
    assert not path.exists()
    assert "No one yet" in ann.words


@pytest.mark.parametrize("who", ["host", "guest"])
def test_continue_names_a_damaged_friend_and_works_once_the_file_is_mended(friends, who):
    friends.invite().enter()
    rig = friends.restart(who)
    (path,) = rig.folders.matches.glob("*.friend")
    sound = path.read_text()
    path.write_text(sound[:40])
    rig.press("continue")
    assert f"{path.name} in its matches folder: line 3 is damaged" in rig.stage.top.text
    assert not rig.stage.peers
    path.write_text(sound)
    rig.stage.home()
    rig.press("continue")
    assert friends.wait(40, 0.5).is_seated


def test_a_new_code_takes_the_seat_from_the_friend_who_is_told(friends):
    friends.invite().enter().host.server.open_dialog()
    friends.host.press("renew")
    assert "will see Jo's cards" in friends.host.words
    friends.host.press("offer")
    friends.wait(1)
    assert "given your seat" in friends.guest.words
    friends.guest.stage.home()
    friends.guest.press("continue")
    friends.wait(40, 0.5)
    assert friends.host.scene is FriendInvitation
    assert not friends.host.server.admission.has_guest


def test_a_new_match_keeps_the_friend_on_the_line(friends):
    friends.invite().enter().menu(0, "File", "new")
    first = friends.host.library.current
    friends.host.press("play", "play")
    assert friends.wait(1.5).is_seated
    assert friends.host.library.current is not first
    assert friends.tables[1].cursor._session is friends.host.library.current


def test_the_guests_looks_and_pace_are_their_own_and_go_home_with_them(friends):
    friends.guest.library.defaults.by_game = {"classic": settings_of("classic", table="blue", pace="easy")}
    friends.guest.stage.prefer(four_colours=True)
    host, guest = friends.invite().enter().tables
    assert (host.cursor.settings.table, host.cursor.settings.pace) == ("green", "brisk")
    assert (guest.cursor.settings.table, guest.cursor.settings.pace) == ("blue", "easy")
    assert friends.far.platform.preferences.four_colours
    assert not friends.host.platform.preferences.four_colours
    friends.menu(1, "Table", "board")
    assert friends.guest.library.defaults.of("classic").board == guest.cursor.settings.board != "standard"
    assert host.cursor.settings.board == "standard"


def test_the_coach_needs_both_and_a_hint_is_shown_to_the_other(friends):
    host, guest = friends.invite(coach=True).enter().tables
    for table in host, guest:
        with pytest.raises(Refused):
            table.cursor.consult_coach()
    assert "Ann would like the coach" in " ".join(friends.far.page().text().split())
    friends.host.keys("h")
    assert "The coach is off until both want it." in friends.host.words
    friends.menu(1, "Game", "coach")
    assert host.cursor.has_coach
    assert guest.cursor.has_coach
    friends.wait(20, 1).act(Key("h"))
    assert "Jo has taken a hint." in friends.host.words


def test_a_guest_alone_cannot_turn_the_coach_on(friends):
    host, guest = friends.invite().enter().tables
    friends.menu(1, "Game", "coach")
    assert not guest.cursor.has_coach
    friends.menu(0, "Game", "coach")
    assert "next game" in host.status.message
    assert not host.cursor.has_coach
    friends.host.keys("h")
    assert "The coach is off until this game ends." in friends.host.words
    friends.finish_game()
    assert host.cursor.has_coach
    assert friends.host.library.defaults.of("classic").coach


def test_a_stick_can_say_good_game(friends):
    friends.invite().enter().tables[1].open_menu(1)
    friends.wait(0.1).press("say", "GOOD_GAME")
    assert "Jo: Good game." in friends.host.words
    assert isinstance(friends.far.top, Table)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "retro-crib 1\ngame classic\nopponent person\ndeal 1\n",
        (SAMPLES / "classic-finished.crib").read_text(),
        "retro-crib 1\ngame classic\nname 1 \x1b[2J\n",
        "retro-crib 1\ngame classic\n" + "\n" * MOST_LINES,
        "retro-crib 1\ngame classic\nname 1 \ud800\n",
    ],
    ids=["empty", "unfinished", "against the computer", "control codes", "too long", "not text"],
)
def test_a_bad_copy_is_refused_and_the_game_goes_on(friends, text):
    friends.invite().enter().host.server.rendezvous.line.write_note(encode_note({"game": text}))
    friends.wait(0.2)
    assert not friends.copies
    assert "has not been kept" in friends.guest.words
    assert friends.is_seated


@pytest.mark.parametrize(
    "note",
    [
        b"\xff",
        b"[" * 50_000,
        b'{"host": "\\ud800"}',
        b'{"profile": {"name": "a\\nb", "letters": "x", "four_colours": true, "games": {"classic": 5}}}',
        b'{"profile": {"name": "Jo", "letters": "x", "four_colours": true, "games": {"classic": {"level": "4"}}}}',
    ],
    ids=range(5),
)
def test_a_bad_note_changes_nothing_of_the_match(friends, note):
    before = friends.invite().enter().host.record.text()
    friends.host.server.rendezvous.line.write_note(note)
    friends.guest.stage.top.rendezvous.line.write_note(note)
    assert friends.wait(0.2).is_seated
    assert friends.host.record.text() == before
    assert [friend.name for friend in friends.guest.library.friends.all()] == ["Ann"]


@pytest.mark.parametrize("fault", [Fault.NO_INTERNET, Fault.SERVER_DOWN, Fault.TURNED_AWAY])
def test_a_failure_says_why_and_the_host_keeps_trying(friends, fault):
    friends.network.meetings.fault = fault
    friends.network.meetings.notice = "Closing in March"
    friends.invite()
    assert f"{fault.value} The server says: Closing in March" in friends.host.words
    friends.network.meetings.fault = None
    assert friends.wait(6).enter().is_seated


def test_without_the_extra_the_button_says_how_to_get_it(friends, monkeypatch):
    monkeypatch.setattr(FakeNetwork, "can_meet", lambda self: False)
    friends.host.press("screens", "invite")
    assert 'pip install ".[online]"' in friends.host.words


def test_a_misspelt_server_is_not_replaced_by_the_public_one(friends):
    friends.host.stage.prefer(relay="wz://127.0.0.1/v1")
    friends.host.press("screens", "invite")
    assert friends.host.scene is Question
    assert not friends.network.meetings.calls


def test_friends_meet_again_through_the_servers_that_they_met_by(friends):
    own = Servers("ws://127.0.0.1:4000/v1", "tcp:127.0.0.1:4001")
    for rig in friends.host, friends.guest:
        rig.stage.prefer(**own._asdict())
    friends.invite().enter()
    for who in "host", "guest":
        rig = friends.restart(who)
        rig.stage.prefer(relay="", transit="")
        rig.press("continue")
    assert friends.wait(2).is_seated
    assert set(friends.network.meetings.calls) == {own}


def test_a_guest_can_leave_while_the_host_is_away(friends):
    friends.invite().enter().restart("host")
    friends.wait(2)
    assert friends.guest.scene is Visit
    assert "Looking for Ann" in friends.guest.words
    friends.guest.act(Command.CANCEL)
    assert not friends.guest.stage.peers


def test_the_sample_of_a_friend_opens(friends):
    fields = json.loads((SAMPLES / "friend-1.json").read_text())
    friend = Friend(fields["bond"], "Jo", "ws://example.org:4000/v1", "tcp:example.org:4001")
    friends.host.folders.matches.mkdir(parents=True, exist_ok=True)
    shutil.copy(SAMPLES / "friend-1.json", friends.host.folders.matches / f"{friend.id}.friend")
    assert friends.host.library.friends.all() == [friend]


def test_a_host_who_joins_their_friend_does_not_meet_their_own_offer(friends):
    ann, jo = friends.invite().enter().host, friends.guest
    jo.stage.home()
    ann.stage.home()
    friends.wait(1)
    ann.stage.home()
    ann.press("screens", "friends", "Jo", "join")
    friends.wait(1)
    assert ann.stage.top.guest.picture is None
    assert [friend.name for friend in ann.library.friends.all()] == ["Jo"]
    friends.host, friends.guest = jo, ann
    jo.press("screens", "friends", "Ann", "invite", "grid", "play", "play")
    assert friends.wait(2).is_seated


def test_the_same_cards_are_played_again_with_the_same_friend(friends):
    first = friends.invite().enter().finish_game().host.library.current
    friends.menu(0, "Game", "fair")
    friends.host.press("swapped")
    assert not friends.network.listening
    assert friends.wait(1.5).is_seated
    assert friends.tables[1].cursor._session is friends.host.library.current is not first
    assert len(friends.finish_game().copies) == 2


def test_continue_still_leads_to_your_own_match_if_the_friend_never_answered(friends):
    friends.invite().enter().restart("host")
    jo = friends.restart("guest").begin("grid")
    jo.stage.home()
    jo.press("screens", "friends", "Ann", "join")
    friends.wait(5)
    jo.press("close", "continue")
    assert jo.scene is GridTable


def test_a_friend_who_comes_back_has_their_own_looks_from_the_first_picture(friends):
    friends.guest.library.defaults.by_game = {"classic": settings_of("classic", table="blue")}
    friends.invite().enter().play(1)
    friends.restart("host").press("continue")
    while not friends.host.server.admission.has_guest:
        for rig in friends.guest, friends.host:
            rig.time += 0.1
            rig.stage.exchange()
    assert friends.tables[1].cursor.settings.table == "blue"


def test_no_step_of_a_game_waits_for_a_heartbeat(friends):
    """An acknowledgement waits for the next packet, so nothing may count on one to wake the other side."""
    friends.invite().enter()
    while not friends.host.record.match.finished:
        for rig, table in zip((friends.host, friends.guest), friends.tables, strict=True):
            for name in [] if table.script or friends.host.record.match.finished else wanted(table):
                table.stage.top.focus = name
                table.stage.touch()
                table.stage.last_press = None
                rig.act(Command.FIRE)
                rig.stage.exchange()
                friends.settle()
                assert not friends.far._is_due(friends.far.top)
    assert friends.copies
