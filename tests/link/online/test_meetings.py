"""Meetings through the library's own two servers, on this computer."""

import subprocess
import sys
import time
from functools import partial

import pytest

from retro_crib.link.network import Network
from retro_crib.link.online import attempt
from retro_crib.link.online.meeting import LONGEST_NOTE, Fault, Progress, Servers
from retro_crib.link.online.rendezvous import Rendezvous, _meeting_place
from tools.verify.friend_servers import FriendServers, free_port

PATIENCE = 90


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    with FriendServers(tmp_path_factory.mktemp("servers")) as servers:
        yield servers


@pytest.fixture
def seek(running):
    made = []

    def make(is_host, servers=running.servers, **how):
        meet = partial(Network().meet, servers=servers, is_host=is_host, wake=lambda: None)
        made.append(Rendezvous(meet, is_host=is_host, **how))
        return made[-1]

    yield make
    for each in made:
        each.close()


def until(is_so, *sides):
    end = time.monotonic() + PATIENCE
    while not (found := is_so()):
        assert time.monotonic() < end, [(side.fault, side._progress) for side in sides]
        for side in sides:
            side.poll(time.monotonic())
            if side.line:
                side.line.write(b"")  # It stands for the link's heartbeat.
                side.line.read()
        time.sleep(0.02)
    return found


def pair(seek, **how):
    host = seek(True, **how)
    until(lambda: host.is_waiting, host)
    code = host.code
    guest = seek(False, code=code, **how)
    until(lambda: host.line and guest.line, host, guest)
    return host, guest, code


def test_the_servers_see_neither_the_code_nor_what_is_sent(seek, running):
    host, guest, code = pair(seek)
    host.line.write_note(b"Wilhelmina" * 20)
    assert until(guest.line.read_note, host, guest) == b"Wilhelmina" * 20
    assert host.bond == guest.bond != ""
    stored = b"".join(path.read_bytes() for path in running.mailbox._folder.glob("relay.sqlite*"))
    assert stored
    assert len(running.to_transit.seen) > 200
    for secret in (code[3:].encode(), b"Wilhelmina", host.bond.encode()):
        assert secret not in running.to_transit.seen + stored
        assert secret.hex().encode() not in stored


def test_a_wrong_code_gets_one_try_and_both_are_told(seek):
    host = seek(True)
    until(lambda: host.is_waiting, host)
    first = host.code
    guest = seek(False, code=first[:-1] + str((int(first[-1]) + 1) % 10))
    until(lambda: guest.has_given_up and host.wrong_codes and host.is_waiting, host, guest)
    assert guest.fault is host.fault is Fault.WRONG_CODE
    assert host.code != first
    again = seek(False, code=host.code)
    until(lambda: host.line and again.line, host, again)


def test_what_is_sent_just_before_hanging_up_arrives(seek):
    host, guest, _ = pair(seek)
    line = guest.line
    host.line.write_note(b"goodbye")
    host.close()
    assert until(line.read_note) == b"goodbye"


def test_a_message_that_is_too_long_ends_the_line(seek):
    host, guest, _ = pair(seek)
    line = guest.line
    host.line.write_note(bytes(LONGEST_NOTE))
    until(lambda: line.fault)
    assert line.read_note() is None


def test_friends_meet_again_though_one_was_killed_while_waiting(seek, running):
    bond = "ab" * 32
    program = (
        "import sys, time; from retro_crib.link.network import Network, Servers\n"
        f"meeting = Network().meet({_meeting_place(bond, 0)!r}, Servers(*{tuple(running.servers)}), True, str)\n"
        "while not meeting.progress: time.sleep(0.02)\n"
        "time.sleep(1); print(flush=True); time.sleep(60)"
    )
    with subprocess.Popen([sys.executable, "-c", program], stdout=subprocess.PIPE) as waiting:
        waiting.stdout.readline()
        waiting.kill()
    host = seek(True, bond=bond)
    guest = seek(False, bond=bond)
    until(lambda: host.line and guest.line, host, guest)
    assert host.bond == guest.bond == bond


def test_a_place_at_which_three_arrive_together_is_given_up(seek):
    """The library reports the server's refusal to only some. The first may be in before the third, and waits on."""
    sides = [seek(True, code="555246810")._meet("555-246810") for _ in range(3)]
    until(lambda: sum(bool(side.fault) or side.progress >= Progress.SOMEONE_CAME for side in sides) >= 2)
    for side in sides:
        side.close()


def test_two_who_both_invite_are_told(seek):
    first = seek(True, bond="cd" * 32)
    second = seek(True, bond="cd" * 32)
    until(lambda: first.fault is second.fault is Fault.SAME_ROLE, first, second)


def test_a_friend_with_another_version_is_told(seek, monkeypatch):
    host = seek(True)
    until(lambda: host.is_waiting, host)
    monkeypatch.setattr(attempt, "VERSION", attempt.VERSION + 1)
    guest = seek(False, code=host.code)
    until(lambda: guest.has_given_up, host, guest)
    assert guest.fault is Fault.OTHER_VERSION


def test_a_meeting_server_that_is_down_is_named(seek, running):
    host = seek(True, servers=Servers(f"ws://127.0.0.1:{free_port()}/v1", running.servers.transit))
    assert until(lambda: host.fault, host) is Fault.SERVER_DOWN


def test_packages_that_cannot_be_loaded_are_not_taken_for_a_server_that_is_down(seek, monkeypatch):
    monkeypatch.setitem(sys.modules, attempt.__name__, None)
    host = seek(True)
    assert until(lambda: host.fault, host) is Fault.BROKEN


def test_a_transit_server_that_is_down_is_named(seek, running):
    servers = Servers(running.servers.relay, f"tcp:127.0.0.1:{free_port()}")
    host = seek(True, servers=servers, bond="ef" * 32)
    guest = seek(False, servers=servers, bond="ef" * 32)
    until(lambda: Fault.TRANSIT_DOWN in (host.fault, guest.fault), host, guest)


@pytest.mark.parametrize(("flag", "fault"), [("--motd", None), ("--signal-error", Fault.TURNED_AWAY)])
def test_a_servers_notice_is_passed_on(seek, tmp_path, flag, fault):
    with FriendServers(tmp_path, mailbox_flags=(f"{flag}=Closing in March",)) as other:
        host = seek(True, servers=other.servers)
        assert until(lambda: host.notice, host) == "Closing in March"
        until(lambda: host.fault is fault, host)


def test_a_message_is_acknowledged_only_along_with_the_next_one_back(seek, running):
    """A packet that went by itself would hold up the next at the transit server."""
    host, guest, _ = pair(seek)
    time.sleep(0.5)
    before = len(running.to_transit.seen)
    sizes = []
    for _ in range(3):
        host.line.write_note(bytes(1000))
        until(guest.line.read_note)
        time.sleep(0.1)
        sizes.append(len(running.to_transit.seen) - before)
        before += sizes[-1]
    framing = 4 + 16 + 9 + 4 + 1  # The library's length, tag and header, and then our length and kind.
    assert sizes[1:] == [1000 + framing] * 2
