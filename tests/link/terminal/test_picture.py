"""The shipped program in VICE: what it shows and plays."""

from itertools import groupby
from random import Random

import pytest

from retro_crib.c64.font import face
from retro_crib.c64.screen import Screen
from retro_crib.c64.sound import EFFECTS
from retro_crib.link import bits
from retro_crib.link.canvas import Canvas
from retro_crib.link.draw_commands import CODES, Command
from retro_crib.link.packets import ACK, DATA, WELCOME, Packet
from retro_crib.link.picture import REGISTERS, SHOWN, Frame, draw
from tests.controls.rig import need
from tools.assets.screens import TOURS, every_screen
from tools.terminal import build
from tools.verify.far_ends import Host, Script, seconds_to_draw, show, shows
from tools.verify.scribbles import scribble


def test_the_source_assembles_to_the_shipped_bytes():
    need("acme", "acme")
    assert build.assemble() == build.SHIPPED.read_bytes(), "run python -m tools.terminal.build"


@pytest.mark.parametrize("tour", TOURS)
def test_the_contact_sheet_matches_pixel_for_pixel_within_half_a_second(switch_on, tmp_path, quick_coach, tour):
    c64 = switch_on(host := Host())
    seconds = {}
    wrong = []
    for name, rig in every_screen(tmp_path, tour):
        seconds[name] = seconds_to_draw(c64, host, rig.page)
        c64.run(0.04)
        if not shows(c64, rig.page):
            wrong.append(name)
    assert seconds and wrong == []
    assert {name: seconds[name] for name in seconds if seconds[name] > 0.5} == {}


def test_any_screen_matches_pixel_for_pixel(switch_on):
    c64 = switch_on(host := Host())
    assert [seed for seed in range(10) if not show(c64, host, scribble(seed))] == []


def test_any_bits_leave_the_picture_that_a_computer_would_have(switch_on):
    c64 = switch_on(script := Script())
    canvas = Canvas()
    dice = Random(1)
    # It hides the sprites, since the chip wraps those round that are far off the screen.
    show_cells = CODES[Command.SHOW] + "0" * (SHOWN - REGISTERS) + "100000000" + "0" * 26
    script.send(c64, Packet(WELCOME, 7))
    for number in range(1, 271):  # A packet's number wraps round after 255.
        command = dice.choice([*CODES.values()])
        body = bits.packed(command + bits.data(dice.randbytes(dice.choice((1, 20, 60)))))
        if number % 15 == 0:
            body = bits.packed(show_cells)
        canvas.obey(body)
        script.send(c64, Packet(DATA, 7, number % 256, body), Packet(ACK, 7, number % 256))
        if number % 15 == 0:
            draw(canvas.shown, screen := Screen(face()), (160, 100))
            c64.run(0.06)
            assert shows(c64, screen), number


def test_nothing_is_seen_before_show_and_a_slow_frame_stripes_the_border(switch_on, rig, table):
    c64 = switch_on(host := Host(), "--direct --baud 2400")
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
