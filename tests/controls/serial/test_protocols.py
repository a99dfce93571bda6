"""The four decoders, fed by pyserial from a pseudo-terminal, with the stream split and corrupted."""

from contextlib import closing
from itertools import accumulate

import pytest
from hypothesis import given
from hypothesis import strategies as st

from retro_crib.controls.reports import REST, Report, direction_of, pressed
from retro_crib.controls.serial.adapter import decoder_for
from retro_crib.controls.serial.db9 import Db9
from retro_crib.controls.serial.firmata import Firmata
from retro_crib.controls.serial.mice import Microsoft, MouseSystems
from retro_crib.controls.serial.port import Port
from retro_crib.controls.setup import PROTOCOLS, Setup
from tests.controls.rig import Wire, firmata, frame, microsoft, mousesystems, pot

PINS = (2, 3, 4, 5, 6)
cuts = st.lists(st.integers(1, 25), max_size=40)
noise = st.binary(max_size=40)
counts = st.integers(-128, 127)
mouse_packets = st.lists(st.tuples(counts, counts, st.booleans(), st.booleans()), max_size=20)
switches = st.lists(st.integers(0, 31), max_size=20)
MICE = pytest.mark.parametrize(("kind", "packet"), [(Microsoft, microsoft), (MouseSystems, mousesystems)])


@pytest.fixture(scope="module")
def carry(tmp_path_factory):
    def carry(decoder, stream, cuts=()):
        """The reports for a stream that arrives in pieces of these lengths, and then the rest, and then silence."""
        reports, ends = [], list(accumulate(cuts))
        for start, end in zip([0, *ends], [*ends, None], strict=True):
            wire.send(stream[start:end])
            unread = len(stream[start:end])
            while unread:
                if data := port.read():
                    unread -= len(data)
                    reports += decoder.feed(data)
        return reports + decoder.feed(b"")

    with Wire(tmp_path_factory.mktemp("wire") / "port").plug() as wire, closing(Port(wire.path, Db9(False))) as port:
        yield carry


def changes(reports):
    """Those that move, or differ from the one before."""
    before = [Report(), *(Report(report.direction, report.buttons) for report in reports)]
    return [report for report, held in zip(reports, before, strict=False) if report != held]


def stick(pins):
    return Report(direction_of(pins & 1, pins & 2, pins & 4, pins & 8), pressed(fire=pins & 16))


def mouse(dx, dy, left, right):
    return Report(REST, pressed(left=left, right=right), dx, dy)


def travel(reports):
    return sum(report.dx for report in reports), sum(report.dy for report in reports)


@pytest.mark.parametrize(
    ("protocol", "stream", "report"),
    [
        ("db9", b":14FFFFEE\n", Report((-1, 0), pressed(fire=True))),
        ("db9", b":14ffffee\r\n", Report((-1, 0), pressed(fire=True))),
        ("firmata", b"\x90\x2c\x00", Report((-1, 0), pressed(fire=True))),
        ("microsoft", b"M\x6c\x03\x3e", mouse(3, -2, True, False)),
        ("microsoft", b"\xcd\xec\x83\xbe\xa0", mouse(3, -2, True, False)),
        ("mousesystems", b"\x86\x01\x03\x02\xff", mouse(3, -2, False, True)),
    ],
)
def test_literal_packets(carry, protocol, stream, report):
    assert carry(decoder_for(Setup(protocol=protocol)), stream) == [report]


@given(switches, cuts)
def test_db9_stick(carry, states, cuts):
    assert carry(Db9(mouse=False), b"".join(map(frame, states)), cuts) == changes([*map(stick, states)])


@given(st.lists(st.tuples(st.integers(-31, 31), st.integers(-31, 31)), max_size=30), st.integers(0, 63), cuts)
def test_a_1351_is_followed_exactly_across_the_wrap(carry, moves, origin, cuts):
    xs, ys = (accumulate([move[axis] for move in moves], initial=origin) for axis in (0, 1))
    stream = b"".join(frame(0, pot(x), pot(y)) for x, y in zip(xs, ys, strict=True))
    assert carry(Db9(mouse=True), stream, cuts) == changes([Report(dx=dx, dy=-dy) for dx, dy in moves])


@given(st.lists(st.tuples(st.integers(-3, 3), st.integers(0, 1)), max_size=60))
def test_noise_in_a_moving_1351_never_adds_up(carry, moves):
    places = list(accumulate((dx for dx, _ in moves), initial=0))
    readings = map(pot, places, [0, *(noise for _, noise in moves)])
    dx, dy = travel(carry(Db9(mouse=True), b"".join(frame(0, x, 100) for x in readings)))
    assert abs(dx - places[-1]) <= 1
    assert dy == 0


@pytest.mark.parametrize("guess", [False, True])
def test_a_1351_at_rest_does_not_drift_at_any_reading(carry, guess):
    for low in range(64, 192):
        high = 64 + (low - 63) % 128
        stream = b"".join(frame(0, x, y) for x in (low, high) for y in (high, low)) * 3
        assert carry(Db9(True, guess), stream, [10] * 12) == []


def test_a_1351_that_is_plugged_in_again_does_not_jump(carry):
    stream = frame(0, pot(3), pot(3)) + frame() + frame(0, pot(30), pot(50)) + frame(0, pot(31), pot(50))
    assert carry(Db9(mouse=True), stream) == [Report(dx=1)]


@given(st.lists(st.tuples(st.integers(0, 31), st.integers(0, 9), st.integers(0, 255), noise), max_size=12), cuts)
def test_db9_drops_every_damaged_frame_and_keeps_every_whole_one(carry, parts, cuts):
    stream = b""
    for pins, place, byte, junk in parts:
        damaged = bytearray(frame(pins ^ 16))
        if bytes([byte]).upper() != damaged[place : place + 1] and byte != ord("\r"):
            damaged[place] = byte
            stream += damaged
        stream += junk + b"!" + frame(pins ^ 16)[:place] + frame(pins)
    assert carry(Db9(mouse=False), stream, cuts) == changes([stick(part[0]) for part in parts])


readings = st.sampled_from([0, 64, 65, 66, 80, 191, 255])


@given(st.lists(st.tuples(st.sampled_from([0, 0, 0, 1, 8, 16]), readings, readings, st.integers(1, 6))), st.data())
def test_the_short_cut_for_idle_frames_changes_nothing(states, data):
    choice = data.draw(st.tuples(st.booleans(), st.booleans()))
    frames = [frame(pins, x, y) for pins, x, y, times in states for _ in range(times)]
    one_by_one = Db9(*choice)
    assert [report for text in frames for report in one_by_one.feed(text)] == Db9(*choice).feed(b"".join(frames))


def test_in_the_game_a_moving_1351_is_a_mouse_and_a_stick_is_a_stick_whatever_was_chosen(carry):
    moving = b"".join(frame(0, pot(x), 100) for x in range(0, 12, 2))
    assert carry(Db9(mouse=False, guess=True), moving + frame(16, pot(10), 100))[-2:] == [
        Report(dx=2),
        mouse(0, 0, True, False),
    ]
    assert carry(Db9(mouse=False), moving) == []
    assert carry(Db9(mouse=True, guess=True), frame(4) * 30 + frame(16)) == [stick(4), stick(16)]


def test_in_the_game_a_1350_is_known_by_its_pulses_or_its_right_button(carry):
    pulse = frame(2) * 5 + frame() * 3
    reports = carry(Db9(mouse=True, guess=True), pulse * 5 + frame(16))
    assert (travel(reports), reports[-1].buttons) == ((0, 6), {"left"})
    assert travel(carry(Db9(mouse=True, guess=True), frame(0, 20) + frame() + pulse)) == (0, 2)


@MICE
@given(mouse_packets, cuts)
def test_serial_mice(carry, kind, packet, packets, cuts):
    packets = [(1, 0, False, False), *packets]  # from rest, one very fast move looks like a greeting
    stream = b"".join(packet(*parts) for parts in packets)
    assert carry(kind(), stream, cuts) == changes([mouse(*parts) for parts in packets])


@given(st.tuples(*[st.integers(0, 255)] * 4), cuts)
def test_a_mouse_systems_move_may_look_like_a_first_byte(carry, moves, cuts):
    x1, y1, x2, y2 = (byte - 256 * (byte > 127) for byte in (0x80 | moves[0] & 7, *moves[1:]))
    packet = bytes([0x87, x1 & 255, *moves[1:]])
    assert carry(MouseSystems(), packet * 3, cuts) == changes([Report(dx=x1 + x2, dy=-y1 - y2)] * 3)


@MICE
@given(st.integers(1, 2), st.integers(1, 50), cuts)
def test_half_a_mouse_packet_is_dropped(carry, kind, packet, length, dx, cuts):
    stream = packet(dx) + packet(9, 9, left=True)[:length] + packet(0, dx) * 2
    assert carry(kind(), stream, cuts) == [Report(dx=dx), Report(dy=dx), Report(dy=dx)]


@MICE
@given(noise, cuts)
def test_serial_mice_recover_from_noise_within_a_packet(carry, kind, packet, junk, cuts):
    reports = carry(kind(), packet(1) + junk + packet() + packet(3, -2, right=True) + packet(-5, 1), cuts)
    assert reports[-2:] == [mouse(3, -2, False, True), mouse(-5, 1, False, False)]


PLUG_AND_PLAY = b"\x01\x24MSH0001\\00000000\\MOUSE\\PNP0F0C\\Microsoft IntelliMouse3A".upper()
IDS = [b"", b"(" + PLUG_AND_PLAY + b")", b"\x08\x01\x24" + bytes(byte - 32 for byte in PLUG_AND_PLAY[2:]) + b"\x09"]


@pytest.mark.parametrize("greeting", [b"M", b"M3", b"MZ", b"MZ@\0\0\0", b"\0M"])
@pytest.mark.parametrize("name", IDS, ids=["no ID", "ASCII", "6-bit"])
def test_a_greeting_moves_nothing_and_the_packet_straight_after_it_counts(carry, greeting, name):
    decoder = Microsoft()
    for cuts in (), [1] * 80:  # the second time, the mouse was plugged in again
        stream = greeting + name + microsoft(3, -2) + microsoft(104, -1)
        assert carry(decoder, stream, cuts) == [Report(dx=3, dy=-2), Report(dx=104, dy=-1)]


def test_an_id_that_is_cut_short_ends_with_the_silence(carry):
    decoder = Microsoft()
    assert carry(decoder, b"M3(\x01\x24LGI80") + carry(decoder, microsoft(3)) == [Report(dx=3)]


def closed(pins):
    return firmata(*(pin for bit, pin in enumerate(PINS) if pins >> bit & 1))


chatter = st.sampled_from([b"", b"\xe3\x10\x01", b"\xf0\x79\x02\x05S\x00t\x00\xf7", b"\x91\x00\x00", b"\x90\x00"])


@given(st.lists(st.tuples(chatter, st.integers(0, 30)), max_size=20), cuts)
def test_firmata_among_other_messages_and_half_ones(carry, parts, cuts):
    stream = b"".join(other + closed(pins) for other, pins in parts)
    assert carry(Firmata(PINS), stream, cuts) == changes([stick(pins) for _, pins in parts])


@given(noise, cuts)
def test_firmata_recovers_from_noise_at_once(carry, junk, cuts):
    assert carry(Firmata(PINS), junk + closed(0) + closed(17) + closed(8), cuts)[-2:] == [stick(17), stick(8)]


def test_firmata_pins_on_two_ports(carry):
    stream = firmata(7) + firmata(12, port=1) + firmata() + firmata(8, port=1)
    assert carry(Firmata((7, 8, 9, 10, 12)), stream) == [stick(1), stick(17), stick(16), stick(2)]


def test_firmata_pins_that_are_not_yet_inputs_press_nothing(carry):
    assert carry(Firmata(PINS), b"\x90\x00\x00") == []


@pytest.mark.parametrize("protocol", PROTOCOLS)
@given(st.binary(max_size=400), cuts)
def test_any_bytes_decode_alike_however_they_are_split(carry, protocol, stream, cuts):
    setup = Setup(device="mouse", protocol=protocol)
    whole = decoder_for(setup)
    assert carry(decoder_for(setup), stream, cuts) == whole.feed(stream) + whole.feed(b"")
