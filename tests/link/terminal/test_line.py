"""The shipped program in VICE: its interfaces, a bad line, and a modem."""

from random import Random

import pytest

from retro_crib.c64.screen import Sprite
from retro_crib.controls.actions import RIGHT, Command
from retro_crib.link import bits
from retro_crib.link.encoder import Encoder
from retro_crib.link.greeting import Farewell, Hello, Key
from retro_crib.link.packets import ACK, DATA, HELLO, WELCOME, Packet
from retro_crib.link.picture import SIZE, Frame
from tools.verify import vice
from tools.verify.far_ends import Host, Script, noise, show, shows

FIRE = ("joystick", Command.FIRE)


@pytest.mark.parametrize(
    ("interface", "baud", "options"),
    [
        ("swiftlink", 38400, {"model": "ntsc"}),
        ("swiftlink", 38400, {"on_irq": True, "base": 0xDF00}),
        ("swiftlink", 4800, {"base": 0xDF00, "exact": False}),
        ("turbo232", 38400, {"model": "c64c"}),
        ("userport", 2400, {"model": "c64c"}),
        ("userport", 2400, {"model": "ntsc"}),
        ("userport", 1200, {"exact": False}),
    ],
)
def test_no_byte_is_lost_either_way_under_eight_sprites(switch_on, rig, interface, baud, options):
    flags = f"--direct --baud {baud} --interface {interface.replace('turbo232', 'swiftlink')}"
    c64 = switch_on(host := Host(), flags, interface, **{"exact": True, **options})
    for number in range(8):
        host.frame.screen.add(Sprite((0xFFFFFF >> number,) * 21, 38 * number, 60 + number, 2 + number, tall=True))
    assert show(c64, host, host.frame.screen)
    sent = []
    host.spoil_out = lambda data: sent.append(data) or data
    host.frame, pushes = Frame(rig.begin("grid", seed=3).page), 0
    start = c64.now
    while not host.delivered:
        c64.push(vice.RIGHT, 0.1)
        c64.run(0.2 * (baud < 2400))  # eight events go with each answer, and answers wait behind the picture
        pushes += 1
    took = c64.now - start
    c64.run(3)
    assert shows(c64, rig.page) and host.take() == [("joystick", RIGHT)] * pushes
    assert len(long := [data for data in sent if len(data) > 20]) == len(set(long)), "a packet had to be sent again"
    on_the_line = 10 * len(b"".join(long)) / baud
    assert host.connection.baud == baud and 0.9 * on_the_line < took < 1.5 + 2 * on_the_line


@pytest.mark.parametrize("interface", ["swiftlink", "userport"])
def test_noise_and_lost_bytes_end_in_the_right_picture_and_make_no_move(switch_on, rig, table, interface):
    c64, dice = switch_on(host := Host(), f"--direct --interface {interface}", interface), Random(2)
    host.spoil_out = host.spoil_in = noise(dice, 0.002)
    assert show(c64, host, table)
    host.spoil_out = host.spoil_in = noise(dice, 0.03)
    for _ in range(10):
        c64.push(vice.FIRE)
    host.spoil_out = host.spoil_in = bytes
    host.write(dice.randbytes(600))
    rig.act(RIGHT, Command.FIRE)
    assert show(c64, host, rig.page)
    c64.run(2)
    assert host.take() in [[FIRE] * presses for presses in range(1, 11)]  # those made on a dead line are dropped


def test_presses_on_a_dead_line_do_not_arrive_later_as_moves(switch_on, table):
    c64 = switch_on(host := Host())
    assert show(c64, host, table)
    host.spoil_in = lambda data: b""
    c64.push(vice.RIGHT)
    c64.run(1.5)
    c64.push(vice.FIRE)
    host.spoil_in = bytes
    c64.run(2)
    assert host.take() == [("joystick", RIGHT)]


@pytest.mark.parametrize("interface", ["swiftlink", "userport"])
@pytest.mark.parametrize("mishap", ["noise", "a lost byte", "a restart"])
def test_the_screen_is_right_within_a_redraw_and_three_seconds(switch_on, rig, table, interface, mishap):
    c64 = switch_on(host := Host(table), f"--direct --interface {interface}", interface)
    c64.until(lambda: host.connection.present)
    redraw = c64.until(lambda: host.delivered)
    rig.act(Command.FIRE)
    host.frame = Frame(rig.page)
    if mishap == "a restart":
        c64.restart()
    else:
        host.spoil_out = host.spoil_in = (
            noise(Random(3), 0.3) if mishap == "noise" else lambda data: data[:3] + data[4:]
        )
        c64.run(4 if mishap == "noise" else 0.1)
        host.spoil_out = host.spoil_in = bytes
    assert not shows(c64, rig.page)
    assert c64.until(lambda: shows(c64, rig.page)) < redraw + 3 and host.take() == []


def test_a_press_is_sent_again_until_it_is_answered_and_counts_once(switch_on, table):
    c64 = switch_on(host := Host())
    assert show(c64, host, table)
    host.spoil_out = lambda data: b""
    c64.push(vice.FIRE)
    c64.run(2)
    host.spoil_out = bytes
    c64.run(1)
    host.packets, sent = [], [packet for packet in host.packets if packet.kind == DATA]
    c64.run(5)
    assert len(sent) == 5 and len(set(sent)) == 1 and host.take() == [FIRE]
    assert [packet.kind for packet in host.packets] == [ACK] * 5


@pytest.mark.parametrize("interface", ["swiftlink", "userport"])
def test_a_restart_in_the_middle_of_a_frame_makes_no_move(switch_on, table, interface):
    c64 = switch_on(host := Host(table), f"--direct --interface {interface}", interface)
    c64.until(lambda: any(packet.number == 2 for packet in host.packets))
    c64.restart()
    c64.push(vice.FIRE)
    c64.push(vice.RIGHT)
    c64.switches(vice.FIRE)
    assert "RETRO CRIB" in c64.words
    c64.until(lambda: not c64.words)
    c64.switches(0)
    c64.run(1)
    assert shows(c64, table) and host.take() == []
    c64.push(vice.FIRE)
    assert host.take() == [FIRE]


def test_it_says_when_the_host_is_awaited_lost_or_gone(switch_on, table):
    c64 = switch_on(silence := Script())
    c64.run(3.5)
    assert "Waiting for the host" in c64.words
    assert silence.packets == [Packet(HELLO, body=Hello(240, 38400, is_c64=True, has_window=False).encode())] * 4
    c64.far = host = Host()
    assert show(c64, host, table)
    c64.far = silence
    assert 5 < c64.until(lambda: "Lost the host" in c64.words) < 6.2
    c64.far = host
    c64.until(lambda: shows(c64, table))

    c64.far = host = Host(table)  # one that has been restarted
    assert c64.until(lambda: host.delivered) < 3
    host.connection.close(Farewell.ENDED)
    c64.until(lambda: "has been closed. RETURN or fire calls again" in c64.words)
    c64.far = silence = Script()
    c64.run(8)
    assert silence.packets == []
    c64.push(vice.FIRE)
    assert [packet.kind for packet in silence.packets] == [HELLO]


def test_it_says_why_it_was_sent_away_and_keeps_its_secret_while_that_is_of_use(switch_on, table):
    c64 = switch_on(Script())
    secret = bytes(range(16)).hex()
    for farewell, words, kept in (
        (Farewell.ENDED, "has been closed", secret),
        (Farewell.OTHER_VERSION, "Write this program again", secret),
        (Farewell.SEAT_GIVEN_AWAY, "given your seat, and its cards, to someone else", ""),
        (Farewell.HAND_SHOWN, "where your cards can be seen", ""),
        (Farewell.OTHER_WINDOW, "from another screen", secret),
        (Farewell.NOT_LET_IN, "has not let you in", ""),
        (99, "has been closed", secret),
    ):
        c64.far = host = Host()
        c64.until(lambda host=host: host.connection.present)
        host.connection.give_key(Key("123456", secret))
        c64.until(lambda host=host: host.connection.has_taken_key)
        host.connection.close(farewell)
        c64.until(lambda words=words: words in c64.words)
        c64.far = script = Script()
        c64.push(vice.FIRE)
        hello = Hello.decode(script.packets[0].body)
        assert (hello.code, hello.secret) == ("", kept)


def test_packets_that_are_too_long_or_out_of_turn_are_not_obeyed(switch_on):
    c64 = switch_on(script := Script())
    blank = bits.packed("".join(Encoder().encode(bytes(SIZE))))
    script.send(c64, Packet(WELCOME, 1))
    script.send(c64, Packet(DATA, 1, 1, blank.ljust(241, b"\xff")))
    script.send(c64, Packet(DATA, 1, 1, blank.ljust(257, b"\xff")))
    script.send(c64, Packet(ord("X"), 2, 1, blank))
    script.send(c64, Packet(DATA, 1, 2, blank), Packet(ACK, 1, 0))
    assert "on the way" in c64.words
    script.send(c64, Packet(DATA, 1, 1, blank.ljust(240, b"\xff")), Packet(ACK, 1, 1))
    assert not c64.words


def test_it_says_when_there_is_no_swiftlink(switch_on):
    c64 = switch_on(Script(), interface="none")
    c64.run(0.5)
    assert "There is no SwiftLink at $DE00" in c64.words
