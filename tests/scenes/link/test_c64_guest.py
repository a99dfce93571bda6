"""What a host does differently for a C64, and for a guest of another version."""

import pytest

from retro_crib.controls.actions import From
from retro_crib.link.greeting import Farewell, Hello
from retro_crib.link.guest import Guest
from retro_crib.link.packets import BYE, HELLO, LARGEST, VERSION, Packet, Unpacker
from retro_crib.scenes.menus.help import Manual
from retro_crib.scenes.menus.leaving import close_game, close_window
from retro_crib.scenes.ui.dialogs import Confirm
from tools.verify.pair import ADDRESS, CODE, Pair

C64 = Hello(240, 38400, CODE, is_c64=True, has_window=False)
COMPUTER = Hello(LARGEST, 0, CODE)


def called(folder, hello):
    """Return a host that has let this guest in to the player's own screen, and the guest's end of the line."""
    host = Pair.under(folder).offer(own=True).host
    line = host.platform.network.dial(ADDRESS)
    guest = Guest(lambda: line, CODE, 0)
    guest._hello = hello
    for _ in range(30):
        guest.update(0)
        host.stage.exchange()
    assert host.server.admission.has_guest
    return host, line


def farewells(line):
    packets = Unpacker(LARGEST).feed(b"".join(iter(line.read, b"")))
    return [packet.body[0] for packet in packets if packet.kind == BYE]


def test_a_c64_is_shown_its_own_key_for_esc_in_the_same_room(tmp_path):
    pages = []
    for name, hello in (("computer", COMPUTER), ("c64", C64)):
        host, _ = called(tmp_path / name, hello)
        host.act(From("keyboard"))
        host.stage.push(Confirm(host.stage, "Quit", "Leave this game?", print))
        pages.append(host.page)
    computer, c64 = pages
    assert "Esc No" in computer.text() and "R/S No" in c64.text() and "Esc" not in c64.text()
    assert c64.controls["close"].box == computer.controls["close"].box and c64.clashes == computer.clashes
    host.server.close(None)
    assert not host.platform.is_c64


def test_the_manual_names_a_c64s_keys(tmp_path):
    host, _ = called(tmp_path, C64)
    host.stage.push(Manual(host.stage, "grid", "keys"))
    text = host.page.text()
    host.press("next")
    text += host.page.text()
    assert "RUN/STOP" in text and "They also go back." in " ".join(text.split()) and "CTRL" in text
    assert "Esc" not in text and "Tab" not in text and "F11" not in text


@pytest.mark.parametrize(
    ("hello", "has_window", "sent", "ends"),
    [(C64, False, [Farewell.EXITED], False), (C64, True, [Farewell.EXITED], True), (COMPUTER, False, [], True)],
)
def test_exit_sends_a_c64_to_basic_and_leaves_a_host_with_no_window_waiting(tmp_path, hello, has_window, sent, ends):
    host, line = called(tmp_path, hello)
    host.server.has_window = has_window
    close_game(host.context)
    assert (farewells(line), host.platform.closing) == (sent, ends)


def test_closing_the_window_is_not_the_c64s_exit(tmp_path):
    host, line = called(tmp_path, C64)
    close_window(host.context)
    assert (farewells(line), host.platform.closing) == ([], True)


@pytest.mark.parametrize(("version", "advice"), [(1, "They must update"), (VERSION + 1, "Update this game")])
def test_the_host_is_told_which_end_is_out_of_date(tmp_path, version, advice):
    host = Pair.under(tmp_path).offer().host
    told = []
    host.server.tell = told.append
    line = host.platform.network.dial(ADDRESS)
    line.write(Packet(HELLO, body=bytes((version, 240, 0, 128, 1))).encode())
    host.stage.exchange()
    assert farewells(line) == [Farewell.OTHER_VERSION]
    assert [advice in news for news in (*told, *host.stage.notices.texts)] == [True, True]
