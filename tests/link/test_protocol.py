"""Both ends of the protocol, over a line in memory."""

import copy
from random import Random
from unittest.mock import Mock

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from retro_crib.c64 import pixels
from retro_crib.c64.art import SOLID
from retro_crib.c64.font import face
from retro_crib.c64.geometry import WHOLE, Box
from retro_crib.c64.screen import Screen
from retro_crib.c64.sound import clip
from retro_crib.controls.actions import LEFT, RIGHT, Click, Command, Key, Notice, Point, Step
from retro_crib.link import bits, draw_commands, events, picture
from retro_crib.link.canvas import Canvas
from retro_crib.link.channel import SILENCE
from retro_crib.link.connection import SMALLEST, STALE, Connection
from retro_crib.link.encoder import Encoder
from retro_crib.link.guest import Guest
from retro_crib.link.packets import ACK, BYE, DATA, LARGEST, VERSION, WELCOME, Packet, Unpacker
from retro_crib.link.picture import SIZE, Frame
from tools.assets import screens
from tools.verify.fake_network import End
from tools.verify.scribbles import scribble


def looks_like(drawn, screen, pointer=(0, 0)):
    picture.draw(drawn, redrawn := Screen(face()), pointer)
    return np.array_equal(pixels.frame(redrawn), pixels.frame(screen))


class Line:
    def __init__(self, room=LARGEST, baud=0):
        self.near, self.now, self.room, self.baud = End(End()), 0.0, room, baud
        self.near.close = lambda: None  # a cable is not hung up
        self.connection, self.frame = Connection(self.near.other, 0), Frame(scribble(0))
        self.done, self.sounds = [], []
        self.restart()

    def restart(self):
        self.guest = Guest(lambda: self.near, "", self.now, self.room, self.baud)

    def spoil(self, spoil):
        self.near.spoil = self.near.other.spoil = spoil

    def wait(self, seconds):
        for _ in range(round(seconds * 10)):
            self.now += 0.1
            while True:
                self.sounds += self.guest.update(self.now)
                self.done += (action for _, action in self.connection.hear(self.now))
                self.connection.show(lambda: self.frame, self.now)
                if not (self.near.arrived or self.near.other.arrived):
                    break
        return self


def noise(seed, rate):
    dice = Random(seed)

    def spoil(data):
        data = bytearray(data)
        while data and dice.random() < rate:
            at = dice.randrange(len(data))
            data[at : at + dice.choice((1, 1, 50))] = dice.randbytes(dice.choice((0, 1, 1, 20)))
        cut = dice.randint(0, len(data))
        return [bytes(data[:cut]), bytes(data[cut:])]

    return spoil


@settings(max_examples=40)
@given(
    st.lists(st.tuples(st.integers(0, 999), st.sampled_from((0.1, 0.5, 8)), st.booleans()), min_size=1, max_size=6),
    st.integers(0, 999),
    st.sampled_from((0, 0.2, 0.6)),
    st.sampled_from((SMALLEST, 240, LARGEST)),
)
def test_any_pages_over_a_bad_line_end_in_the_right_picture(pages, seed, rate, room):
    line = Line(room)
    line.spoil(noise(seed, rate))
    for page, seconds, restarts in pages:
        line.frame = Frame(scribble(page))
        if restarts:
            line.restart()
        line.wait(seconds)
        assert line.guest.picture is None or any(looks_like(line.guest.picture, scribble(each[0])) for each in pages)
    line.spoil(noise(seed, 0))
    assert looks_like(line.wait(3).guest.picture, line.frame.screen)


@settings(max_examples=40)
@given(st.text("abcdef", min_size=1, max_size=20), st.integers(0, 999))
def test_noise_neither_repeats_nor_reorders_nor_invents_a_press(letters, seed):
    line = Line().wait(1)
    line.spoil(noise(seed, 0.15))
    for letter in letters:
        line.guest.act("keyboard", Key(letter))
        line.wait(0.3)
    line.spoil(noise(seed, 0))
    assert line.wait(2).done == [*map(Key, letters)]


def test_every_screen_of_the_game_arrives_pixel_for_pixel_with_its_pointer(tmp_path):
    line = Line(240)
    for name, rig in screens.every_screen(tmp_path, screens.boards, screens.endings, screens.two_people):
        line.frame = Frame(rig.page, rig.page.hot_spot)
        assert looks_like(line.wait(0.1).guest.picture, rig.page, rig.stage.pointer), name


def test_the_guest_moves_its_own_pointer_and_that_costs_the_host_nothing(rig):
    line = Line()
    rig.act(Point(3, 3))
    line.frame = Frame(rig.page, rig.page.hot_spot)
    before = line.wait(0.1).guest.picture
    rig.act(Point(300, 9))
    line.frame = Frame(rig.page, rig.page.hot_spot)
    assert line.wait(0.1).guest.picture is before and looks_like(before, rig.page, (300, 9))


def test_only_heartbeats_pass_while_nothing_happens():
    line = Line().wait(1)
    for end in line.near, line.near.other:
        end.sent.clear()
    line.wait(30)
    for end in line.near, line.near.other:
        packets = Unpacker(LARGEST).feed(bytes(end.sent))
        assert {packet.kind for packet in packets} == {ACK} and 25 <= len(packets) <= 30


def test_while_the_picture_is_stale_a_guest_can_move_and_not_press():
    line = Line().wait(1)
    line.near.other.spoil = lambda data: [] if len(data) > 20 else [data]
    line.frame = Frame(scribble(1))
    for wait, action in ((0.2, Command.FIRE), (STALE, Command.FIRE), (0.2, LEFT)):
        line.wait(wait).guest.act("joystick", action)
        line.wait(0.1)
    assert line.done == [Command.FIRE, LEFT]


def test_each_end_notices_silence_and_what_was_pressed_meanwhile_is_forgotten():
    line = Line().wait(1)
    line.spoil(lambda data: [])
    line.guest.act("keyboard", Command.FIRE)
    line.wait(SILENCE + 1)
    assert (line.connection.present, line.guest.picture) == (False, None)
    line.spoil(noise(0, 0))
    assert looks_like(line.wait(2).guest.picture, line.frame.screen) and line.done == []


def test_a_host_that_is_restarted_on_an_open_line_is_found_again():
    line = Line().wait(1)
    line.connection, line.frame = Connection(line.near.other, 0), Frame(scribble(5))
    assert looks_like(line.wait(2.5).guest.picture, line.frame.screen)


@pytest.mark.parametrize("version", [1, VERSION + 1])
def test_another_version_is_told_so_in_the_one_byte_that_every_version_knows(version):
    line = Line()
    line.guest._hello = Mock(encode=lambda: bytes((version, 240, 0, 0, 0)), room=240)
    assert "another version" in line.wait(1).guest.farewell and not line.connection.present
    assert Unpacker(LARGEST).feed(bytes(line.near.other.sent)) == [Packet(BYE, body=b"\1")]
    assert line.connection.other_version == version


def test_every_sound_is_one_that_we_have_and_arrives_once():
    line = Line().wait(1)
    line.spoil(noise(1, 0.2))
    for name in (*draw_commands.SOUNDS, "../../secret"):
        line.connection.sound(name)
        line.wait(4)
    assert line.sounds == [*draw_commands.SOUNDS]
    assert all(clip(name)[:4] == b"RIFF" for name in draw_commands.SOUNDS if name)


@pytest.mark.parametrize(
    "action", [RIGHT, Step(-1, 1), Command.MENU, Click(False), Key("f10"), Key("é"), Key("😀"), Point(319, 199)]
)
def test_an_action_arrives_with_its_device(action):
    assert [*events.actions(events.encode("joystick", action))] == [("joystick", action)]


def test_what_is_the_guests_own_business_is_not_sent():
    assert events.encode("keyboard", Key("f11")) == events.encode("keyboard", Notice("news")) == b""


@given(st.binary(max_size=300))
def test_no_byte_that_a_modem_would_take_is_on_the_line(body):
    sent = Packet(DATA, 1, 2, body).encode()
    assert not set(sent) & set(b"\0\r\x11\x13+\xff")
    assert Unpacker(300).feed(b"CONNECT 2400\r\n" + sent) == [Packet(DATA, 1, 2, body)]


def test_the_bytes_are_as_the_protocol_says():
    assert Packet(ACK, 1, 2).encode().hex(" ") == "7e e4 a4 a7 50 d7 7e"
    screen = Screen(face())
    screen.fill(Box(2, 0, 5, 1), paper=6, pattern=0xFFFF_0000_0000_0012, ink=1)
    assert Encoder().encode(picture.paint(Frame(screen))) == [
        "1101" "100",  # SKIP 2
        "00" "0" "10001" "0" "10000" "0000" "11100010010" "1111" "00010110",  # NEW_GLYPH 1, in white on blue
        "111101" "10100",  # COPY_LEFT 4
        "11111101" + "0" * 23 + "100000001" + "0" * 20,  # SHOW, with white as the second shared colour
    ]  # fmt: skip


PACKETS = st.builds(
    Packet, st.sampled_from(b"HWDDDDA?"), st.integers(0, 2), st.integers(0, 3), st.binary(max_size=90)
).map(Packet.encode)


@given(st.lists(PACKETS | st.binary(max_size=40), max_size=12))
def test_whatever_a_guest_sends_is_at_most_a_few_actions(chunks):
    line = Line().wait(0.1)
    for chunk in chunks:
        line.near.write(chunk)
        for _, action in line.connection.hear(line.now):
            assert not isinstance(action, Key) or action.name.isprintable()
        line.connection.show(lambda: line.frame, line.now)
    line.restart()
    assert looks_like(line.wait(3).guest.picture, line.frame.screen)


@given(st.lists(st.binary(max_size=200), max_size=6), st.lists(PACKETS, max_size=3))
def test_whatever_a_host_sends_is_a_picture(bodies, others):
    near = End(End())
    guest = Guest(lambda: near, "", 0)
    show = bits.packed(draw_commands.CODES[draw_commands.Command.SHOW])
    data = [Packet(DATA, 1, number, body).encode() for number, body in enumerate([*bodies, show], 1)]
    for chunk in (Packet(WELCOME, 1).encode(), *data, *others):
        near.other.write(chunk)
        assert set(guest.update(0)) <= set(draw_commands.SOUNDS)
        if guest.picture:
            picture.draw(guest.picture, screen := Screen(face()), (0, 0))
            assert len(guest.picture) == SIZE and pixels.frame(screen).max() < 16


def test_a_packet_that_never_ends_takes_no_memory():
    unpacker = Unpacker(32)
    for _ in range(1000):
        assert unpacker.feed(b"x" * 999) == []
    assert len(unpacker._unfinished) < 100 and unpacker.feed(Packet(ACK).encode()) == [Packet(ACK)]


def test_screens_with_more_glyphs_than_the_guest_keeps_arrive_exactly():
    encoder = Encoder()
    canvas = Canvas()
    for seed in (*range(30), *range(30, 0, -3)):
        screen = scribble(seed)
        for _ in range(2):
            painted = picture.paint(Frame(screen))
            commands = encoder.encode(painted)
            canvas.obey(bits.packed("".join(commands)))
            assert canvas.shown == painted and looks_like(painted, screen), seed
            assert max(map(len, commands)) <= 8 * SMALLEST
            screen.recolour(WHOLE, bytes(Random(seed).choices(range(16), k=16)))


@given(st.integers(1, 1023))
def test_every_count_is_read_as_it_was_written(value):
    reader = bits.Reader(bits.packed(bits.count(value) + "0110"))
    assert (reader.count(), reader.number(4)) == (value, 6)


def cost(encoder, screen):
    return len("".join(encoder.encode(picture.paint(Frame(screen))))) / 8


def test_a_glyph_and_its_inverse_make_one_picture():
    plain = Screen(face())
    plain.fill(Box(0, 0, 3, 1), paper=6, pattern=0x1234, ink=1)
    inverse = Screen(face())
    inverse.fill(Box(0, 0, 3, 1), paper=1, pattern=SOLID ^ 0x1234, ink=6)
    assert picture.paint(Frame(plain)) == picture.paint(Frame(inverse))


def test_dimming_a_table_and_coming_back_to_it_cost_next_to_nothing(rig):
    encoder = Encoder()
    table = rig.begin("classic", seed=1).page
    dimmed = copy.deepcopy(table, {id(table.controls): {}})
    dimmed.dim()
    assert cost(encoder, table) > 400
    assert cost(encoder, dimmed) < 40
    assert cost(encoder, table) < 30


@pytest.fixture
def online(monkeypatch):
    monkeypatch.setattr(End, "is_reliable", True)
    return Line().wait(2)


def test_over_the_internet_a_key_and_its_frame_are_one_write_each(online):
    writes = []
    online.spoil(lambda data: writes.append([packet.kind for packet in Unpacker(LARGEST).feed(data)]) or [data])
    for number in 1, 2:
        online.guest.act("keyboard", LEFT)
        online.frame = Frame(scribble(number))
        online.wait(0.1)
    assert writes == [[DATA], [ACK, DATA], [ACK, DATA], [ACK, DATA]]


def test_over_the_internet_a_press_counts_though_frames_never_stop_coming(online):
    online.connection.change_stage()
    on_their_way = []
    online.near.other.spoil = lambda data: on_their_way.append(data) or []
    for number in range(1, 40):
        online.frame = Frame(scribble(number))
        online.near.arrived += on_their_way[:-2]
        del on_their_way[:-2]
        if number in (1, 6, 39):
            online.guest.act("keyboard", Key(str(number % 10)))
        online.wait(0.1)
    assert online.done == [Key("6"), Key("9")]
