"""The shipped program in VICE: what it shows."""

from itertools import chain
from random import Random

from retro_crib.c64.font import face
from retro_crib.c64.screen import Screen
from retro_crib.link import bits
from retro_crib.link.canvas import Canvas
from retro_crib.link.draw_commands import CODES, Command
from retro_crib.link.packets import ACK, DATA, WELCOME, Packet
from retro_crib.link.picture import REGISTERS, SHOWN, Frame, draw
from tests.controls.rig import need
from tools.assets.screens import every_screen
from tools.assets.title_screens import title
from tools.terminal import build
from tools.verify.c64 import LONGEST_DRAW, draw_each
from tools.verify.far_ends import Host, Script, show, shows
from tools.verify.scribbles import scribble


def test_the_source_assembles_to_the_shipped_bytes():
    need("acme", "acme")
    assert build.assemble() == build.SHIPPED.read_bytes(), "run python -m tools.terminal.build"


def test_the_title_and_the_tables_match_pixel_for_pixel_within_half_a_second(switch_on, tmp_path, rig):
    """`python -m tools.verify.c64 screens` does this for the whole contact sheet."""
    tables = ((game, rig.begin(game, seed=3)) for game in ("grid", "classic"))
    c64 = switch_on(host := Host(), exact=True)
    drawn = list(draw_each(c64, host, chain(every_screen(tmp_path, title), tables)))
    assert [each for each in drawn if not each.is_right or each.seconds > LONGEST_DRAW] == []
    assert len(drawn) > 2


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
