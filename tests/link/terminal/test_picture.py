"""The shipped program in VICE: what it shows."""

from random import Random

import pytest

from retro_crib.c64.font import face
from retro_crib.c64.screen import Screen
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
