"""Ways in which a hand could reach the wrong person, one by one."""

import re
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from retro_crib.app.storage import settings_file
from retro_crib.app.storage.invitations import DiskInvitations
from retro_crib.controls.actions import Command, Key
from retro_crib.link.picture import SIZE
from retro_crib.matches.invitation import Invitation, Route
from retro_crib.scenes.classic.table import ClassicTable
from retro_crib.scenes.link.dialogs import InvitationDialog, SeatRequest
from retro_crib.scenes.menus import files
from retro_crib.scenes.menus.title import Title
from retro_crib.scenes.ui.dialogs import Confirm
from tools.verify.neighbourhood import LINES, LISTEN, Neighbourhood, cards_in
from tools.verify.rig import ImmediateWriter

CODE = "135790"
TWO = ("--game", "classic", "--opponent", "person", "--names", "Al", "Jo")
NETWORK = LINES["network"]
either_line = pytest.mark.parametrize("line", LINES)


@pytest.fixture
def place(tmp_path):
    with Neighbourhood(tmp_path).reading_pictures() as place:
        yield place


def hand(host, seat):
    return set(host.record.match.deal.hands[seat])


def seated(place, line="network"):
    """Start a match, and let Jo into it."""
    host = place.start(*TWO, *LINES[line], "--code", CODE)
    jo = place.visitor("jo").join(CODE, line)
    assert jo.cards == hand(host, 1)
    return host, jo


def one_screen_match(place):
    """Return the file of a match between two people at one screen."""
    other = place.start("--game", "classic", "--opponent", "person", "--names", "Al", "Cy")
    path = place.folder / "other.crib"
    path.write_text(other.record.text())
    place.kill(other)
    return path


@either_line
def test_a_guest_is_not_made_the_hosts_own_screen_by_the_same_code(place, line):
    host, jo = seated(place, line)
    place.kill(host)
    host = place.start(*LINES[line], "--code", CODE)
    place.wait(8)
    assert "not on offer" in jo.text
    host.act(Command.CANCEL)
    host.keys("c")
    place.wait(8)
    assert host.scene is ClassicTable
    assert jo.cards == hand(host, 1)


def test_the_players_own_screen_is_never_shown_a_two_screen_match(place):
    host, jo = seated(place)
    place.kill(host)
    jo.leave()
    host = place.start(*NETWORK, "--code", CODE, "--no-window")
    jo.join(CODE).rig.keys("c")
    place.wait(1)
    assert "between two screens" in " ".join(jo.text.split())
    assert host.library.current is None


@pytest.mark.parametrize("flags", [(), ("--code", CODE)])
def test_an_old_guest_is_not_seated_in_another_match(place, flags):
    other = one_screen_match(place)
    host, jo = seated(place)
    place.kill(host)
    place.start(other, *NETWORK, *flags)
    place.wait(8)
    assert (CODE in place.printed) == bool(flags)
    assert not jo.cards


def test_a_waiting_guest_is_not_shown_a_one_screen_match(place):
    other = one_screen_match(place)
    host, jo = seated(place)
    host.keys("q", "y")
    files.load(host.context, other)
    place.wait(3)
    assert host.table.seats.share_screen
    assert jo.window is None and not place.network.listening


def test_continue_does_not_offer_another_copys_match(place):
    host, jo = seated(place)
    one_screen_match(place)
    place.kill(host)
    host = place.start()
    host.keys("c")
    place.wait(3)
    assert host.table.seats[1].name == "Cy"
    assert not place.network.listening and not jo.cards


@either_line
def test_a_withdrawn_invitation_stays_withdrawn(place, line):
    host, jo = seated(place, line)
    host.press("File menu", "screens", "stop", "aside")
    place.wait(1)
    assert jo.window is None and host.scene is Title
    place.kill(host)
    host = place.start()
    host.keys("c")
    assert host.server is None and "no invitation" in host.words
    host.platform.preferences = replace(host.platform.preferences, listen=LISTEN)
    host.press("offer", "nearby")
    assert not jo.join(CODE).cards
    jo.type_code(host.server.invitation.code)
    assert jo.cards == hand(host, 1)


def test_a_changed_listen_line_is_obeyed(place):
    host = place.start()
    host.press("screens", "nearby", "classic", "play", "play")
    assert place.network.listening[6464].private
    place.kill(host)
    host = place.start()
    host.platform.preferences = replace(host.platform.preferences, listen="127.0.0.1:7000")
    host.keys("c")
    assert list(place.network.listening) == [7000]


@pytest.mark.parametrize("line", ["lisen = 127.0.0.1:6464", "listen = 127.0.0.1,6464", "listen ="])
def test_nothing_listens_after_a_misspelt_listen_line(place, tmp_path, line):
    path = tmp_path / "settings.ini"
    path.write_text(f"format = 1\n[window]\n{line}\n")
    host = place.start()
    host.platform.preferences = settings_file.load(path)[0].preferences
    host.press("screens", "nearby", "classic", "play", "play")
    assert not place.network.listening and "Cannot offer" in host.text


@pytest.mark.parametrize("code", ["", "000000"])
@pytest.mark.parametrize("pause", [1, 10])
def test_the_next_caller_on_a_serial_line_proves_itself_afresh(place, code, pause):
    _, jo = seated(place, "cable")
    place.silent.add(jo)
    place.wait(pause)
    stranger = place.visitor("stranger").join(code, "cable")
    assert "the code" in stranger.text and not stranger.cards


@either_line
@pytest.mark.parametrize("way", ["continue", "open", "saved file", "command line"])
def test_a_two_screen_match_comes_back_as_one(place, tmp_path, line, way):
    host, jo = seated(place, line)
    files.save(host.context, host.library.current.opened, saved := tmp_path / "sunday.crib")
    place.kill(host)
    host = place.start(*([saved] if way == "command line" else []))
    if way == "continue":
        host.keys("c")
    elif way != "command line":
        files.load(host.context, saved if way == "saved file" else host.store.latest())
    place.wait(8)
    host.act(Command.FIRE)
    assert cards_in(host.text) == hand(host, 0)
    assert jo.cards == hand(host, 1)


def test_a_two_screen_match_from_another_computer_asks_before_it_shows_both_hands(place):
    host, _ = seated(place)
    text = host.record.text()
    place.kill(host)
    shutil.rmtree(host.folders.matches)
    host = place.start().resume(text)
    assert "no invitation" in host.words
    host.act(Command.FIRE)
    assert host.scene is Title


def test_a_match_that_the_last_release_offered_asks_too(place):
    other = one_screen_match(place)
    host = place.start()
    host.platform.preferences = replace(host.platform.preferences, offered=f"{LISTEN} {CODE}")
    files.load(host.context, other)
    place.wait(0)
    assert "Cy plays this match at another screen" in host.words and not place.network.listening
    host.press("share", "yes")
    assert host.table.seats.share_screen and not host.platform.preferences.offered


def test_only_the_host_gives_a_silent_guests_seat_to_someone_else(place):
    host, jo = seated(place)
    bo = place.visitor("bo").join(CODE)
    place.silent.add(jo)
    place.wait(20)
    assert host.scene is SeatRequest and "see Jo's cards" in host.words and not bo.cards
    host.act(Command.FIRE)
    place.wait(1)
    assert "has not let you in" in bo.rig.words
    bo.join(CODE)
    host.press("admit")
    place.silent.clear()
    place.wait(10)
    assert bo.cards == hand(host, 1)
    assert "given your seat" in jo.rig.words


def test_the_question_goes_away_when_the_guest_comes_back(place):
    host, jo = seated(place)
    place.visitor("bo").join(CODE)
    place.silent.add(jo)
    place.wait(10)
    place.silent.clear()
    place.wait(10)
    assert host.scene is ClassicTable and jo.cards == hand(host, 1)


def test_a_new_match_seats_the_same_guest_only_if_the_host_says_so(place):
    host, jo = seated(place)
    host.press("File menu", "new", "play", "play", "keep")
    place.wait(1)
    assert jo.cards == hand(host, 1)
    host.press("File menu", "new", "play", "play", "other")
    place.wait(8)
    assert not jo.cards and host.scene is InvitationDialog


def test_another_copy_can_withdraw_an_invitation_that_this_one_is_serving(place):
    first = place.start(*TWO, *NETWORK, "--code", CODE)
    second = place.start()
    second.keys("c")
    second.press("share", "yes")
    assert not place.visitor("jo").join(CODE).cards
    assert first.server is None


def test_a_corrected_code_is_the_one_that_is_remembered(place):
    host = place.start(*TWO, *NETWORK, "--code", CODE)
    jo = place.visitor("jo").join("111111")
    jo.type_code(CODE)
    assert jo.rig.platform.preferences.joined == f"{LISTEN} {CODE}"
    jo.window.guest._line.close()
    place.wait(3)
    assert jo.cards == hand(host, 1) and host.server.admission.wrong_codes == 1


def test_the_players_own_window_comes_back_by_itself_while_the_code_is_the_same(place):
    flags = "--game", "classic", *NETWORK, "--code", CODE
    host = place.start(*flags)
    own = place.visitor("own").join(CODE)
    place.kill(host)
    host = place.start(*flags)
    place.wait(3)
    assert own.cards == hand(host, 0)


@pytest.mark.parametrize("action", [Command.CANCEL, Key("q")])
def test_a_guest_can_leave_a_host_that_sends_a_blank_picture(place, action):
    host, jo = seated(place)
    host.server.screen.stage.act = lambda action: None
    jo.window.guest._canvas.shown = bytes(SIZE)
    place.wait(0)
    jo.rig.act(action)
    place.wait(3)
    assert jo.rig.scene is Confirm
    jo.rig.keys("y")
    assert jo.rig.scene is Title


def test_the_record_and_the_settings_hold_neither_the_code_nor_the_secret(place):
    host, jo = seated(place)
    stored = host.store.latest().read_text() + repr(host.platform.preferences)
    assert not re.search(f"{CODE}|{jo.window.guest.key.secret}", stored)


def test_an_invitation_of_format_1_is_read(tmp_path):
    name = "0123456789abcdef"
    shutil.copy(Path(__file__).parents[2] / "samples/invitation-1.json", tmp_path / f"{name}.invitation")
    found = DiskInvitations(tmp_path, ImmediateWriter()).find(name)
    assert found == Invitation(name, Route("0.0.0.0:6464", 0, "0.0.0.0:6464"), "246810", "ab" * 16)


@pytest.mark.parametrize("text", ["", "{", "[]", '{"format": 2}', "\xff"])
def test_a_damaged_invitation_lets_no_one_in(tmp_path, text):
    (tmp_path / "a.invitation").write_text(text, "latin-1")
    assert DiskInvitations(tmp_path, ImmediateWriter()).find("a") is None
