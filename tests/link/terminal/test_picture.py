"""The shipped program in VICE: what it shows and plays."""

from itertools import groupby
from random import Random

import pytest

from retro_crib.c64.font import face
from retro_crib.c64.screen import Screen
from retro_crib.c64.sound import EFFECTS
from retro_crib.link import draw_commands
from retro_crib.link.packets import ACK, DATA, WELCOME, Packet
from retro_crib.link.picture import SHOWN, SIZE, Frame, draw
from tests.controls.rig import need
from tools.assets.screens import TOURS, every_screen
from tools.terminal import build
from tools.verify.far_ends import Host, Script, show, shows


def test_the_source_assembles_to_the_shipped_bytes():
    need("acme", "acme")
    assert build.assemble() == build.SHIPPED.read_bytes(), "run python -m tools.terminal.build"


@pytest.mark.parametrize("tour", TOURS)
def test_the_contact_sheet_matches_pixel_for_pixel(switch_on, tmp_path, quick_coach, tour):
    c64 = switch_on(host := Host())
    right = {name: show(c64, host, rig.page) for name, rig in every_screen(tmp_path, tour)}
    assert right and [name for name in right if not right[name]] == []


def _any_order(dice):
    length = dice.choice((1, 2, 64, dice.randint(1, 64)))
    place = dice.choice((0, 0x0BD0, 0x13F0, SIZE - length, SIZE - length + 1, 0xFFF0, *dice.sample(range(SIZE), 9)))
    return dice.choices(
        (
            bytes((draw_commands.WRITE + length - 1,)) + dice.randbytes(length),
            bytes((draw_commands.COPY + length - 1, dice.choice((0, 255, dice.randrange(256))))),
            bytes((draw_commands.SKIP + length - 1,)),
            bytes((draw_commands.AT, place % 256, place // 256)),
            dice.randbytes(1),
        ),
        (6, 6, 2, 4, 1),
    )[0]


def test_any_orders_leave_the_picture_that_a_computer_would_have(switch_on):
    c64, canvas, dice = switch_on(script := Script()), draw_commands.Canvas(), Random(1)
    script.send(c64, Packet(WELCOME, 7, body=b"\1"))
    for number in range(1, 281):  # past 255
        body = b"".join(_any_order(dice) for _ in range(12))[: dice.choice((240, dice.randrange(241)))]
        if number % 20 == 0:  # with no sprites, as the chip wraps those round that are far off the screen
            body = bytes((draw_commands.AT, SHOWN % 256, SHOWN // 256, draw_commands.WRITE, 0, draw_commands.SHOW))
        canvas.obey(body)
        script.send(c64, Packet(DATA, 7, number % 256, body), Packet(ACK, 7, number % 256))
        if number % 20 == 0:
            assert c64.read(0x4000, SIZE) == canvas.shown
            draw(canvas.shown, screen := Screen(face()), (160, 100))
            c64.run(0.06)
            assert shows(c64, screen)


def test_nothing_is_seen_before_show_and_a_slow_frame_stripes_the_border(switch_on, rig, table):
    c64 = switch_on(host := Host(), "--direct --baud 9600")
    assert show(c64, host, table)
    before = c64.pixels(0)
    host.frame = Frame(rig.begin("classic", seed=1).page)
    c64.run(0.4)
    assert shows(c64, table)
    c64.run(0.4)
    assert (c64.pixels(0) == before).all() and len(set(c64.pixels()[:, 0])) == 2
    assert show(c64, host, rig.page)


def _notes(c64, clock, frames):
    """Each waveform and pitch that the SID holds with a gate open, and for how many frames."""
    heard = []
    for _ in range(frames):
        c64.frame()
        sid = c64.read(0xD400, 25)
        for voice in (sid[first : first + 7] for first in (0, 7, 14)):
            if voice[4] & 1 and sid[24] == 15:
                waveform = {0x10: "triangle", 0x20: "saw", 0x40: "pulse", 0x80: "noise"}[voice[4] & 0xF0]
                pitch = int.from_bytes(voice[:2], "little") * clock / 2**24
                heard.append((waveform, round(pitch * 16 if waveform == "noise" else pitch)))
    return [(*note, len(list(run))) for note, run in groupby(heard)]


@pytest.mark.parametrize(("model", "clock", "frame"), [("c64", 985248, 19.95), ("ntsc", 1022727, 16.72)])
def test_the_sid_plays_each_effect(switch_on, table, model, clock, frame):
    c64 = switch_on(host := Host(), model=model)
    assert show(c64, host, table)
    tunes = {"win": "win", "loss": "lose", "lurch": "win", "lurched": "lose", "twenty-nine": "win", "title": ""}
    sounds = {name: name for name in EFFECTS} | {f"tune/{tune}": name for tune, name in tunes.items()}
    for sound, effect in (sounds | {"male/31": ""}).items():
        host.connection.sound(sound)
        notes = EFFECTS.get(effect, [])
        assert _notes(c64, clock, 10 + round(sum(note[2] for note in notes) / frame)) == [
            (waveform, pytest.approx(pitch, abs=1), pytest.approx(milliseconds / frame, abs=1.3))
            for waveform, pitch, milliseconds in notes
        ], sound
