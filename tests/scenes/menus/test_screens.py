from dataclasses import replace

import pytest

from retro_crib import __version__
from retro_crib.c64 import pixels
from retro_crib.controls.actions import LEFT, RIGHT, Click, Command, Notice, Point
from retro_crib.controls.setup import Reading
from retro_crib.scenes.menus.help import leaves


@pytest.mark.parametrize(("game", "other"), [("grid", "classic"), ("classic", "grid")])
def test_every_word_of_the_manual_is_on_its_page(rig, game, other):
    rig.begin(game, seed=1).keys("f1")
    for _, title, paragraphs in (leaf for leaf in leaves() if leaf[0] != other):
        words = " ".join(part for part in paragraphs if not part.startswith(">")).replace("|", " ").split()
        assert set(words + title.split()) <= set(rig.text.split())
        assert not rig.text.splitlines()[22].strip()
        rig.keys("n")


def test_about_names_the_version_and_the_authors(rig):
    rig.press("About")
    assert all(word in rig.text for word in (__version__, "Slaminko", "Houser"))


def test_the_port_protocol_and_pins_are_chosen_on_screen(rig):
    rig.press("Controls", "Serial port")
    rig.act(*rig.route("/dev/ttyS0"))
    assert rig.host.devices.setup.port == ""  # passing over a port does not choose it
    rig.press("/dev/ttyUSB0", "Protocol", "Firmata's pins", "Up")
    rig.act(*rig.route("Fire"), LEFT)
    rig.press("Done", "Capture pointer")
    rig.act(*rig.route("Pointer speed"), RIGHT)
    setup = rig.host.devices.setup
    assert (setup.port, setup.protocol, setup.pins) == ("/dev/ttyUSB0", "firmata", (7, 3, 4, 5, 2))
    assert (setup.speed, setup.capture) == (4, True)


def test_a_click_on_an_arrow_turns_a_value_by_one(rig):
    rig.press("Play cribbage")
    row = rig.control("Game length").box
    rig.act(Point(8 * rig.text.splitlines()[row.y].index("◄") + 4, 8 * row.y + 4), Click(True))
    assert (rig.club.settings("classic").target, rig.club.settings("classic").marks) == (120, (90, 60))


def test_the_device_test_is_live_and_its_buttons_do_not_close_it(rig):
    rig.press("Controls", "Test")
    rig.host.devices.reading = lambda: Reading(("Retronic",), direction=(-1, 0), buttons=frozenset(["fire", "right"]))
    rig.wait(0.1)
    rig.act(Command.FIRE, Command.CANCEL, Point(12, 34))
    assert all(word in rig.text for word in ("[◄]", "[Fire]", "[Right]", " Left ", "Retronic", "x  12   y  34"))
    rig.press("Done")
    assert rig.scene == "Controls"


def test_the_lesson_follows_the_stick(rig):
    rig.press("Controls", "Teach a stick")
    assert "Push UP" in rig.text
    devices = rig.host.devices
    devices.configure(replace(devices.setup, taught={"Odd": "b0 up"}))
    devices.teach(False)
    rig.wait(0.1)
    assert (rig.scene, "is learned" in rig.text) == ("Controls", True)


def test_a_notice_stays_long_enough_to_be_read_and_then_goes(rig):
    rig.act(Notice("Retronic was unplugged."), RIGHT)
    assert "unplugged" in rig.text
    rig.wait(13)
    assert "unplugged" not in rig.text
    assert rig.stage.deadline() is None


def test_each_look_changes_the_picture(rig):
    rig.begin("classic", seed=1).press("Table menu")
    below_the_menu = slice(100, None)
    for name, ways in (("Colour", 7), ("Shading", 4), ("Four colours", 2), ("Letters", 2)):
        pictures = set()
        for _ in range(ways):
            rig.press(name)
            pictures.add(pixels.colours(rig.page)[below_the_menu].tobytes())
        assert len(pictures) == ways
