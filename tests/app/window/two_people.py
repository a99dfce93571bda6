"""Whole games by two people in the real window. test_two_people.py runs this file under umockdev."""

import time
from contextlib import closing

import numpy as np
import pytest

from retro_crib.c64 import pixels
from retro_crib.controls.actions import DOWN, LEFT, RIGHT, UP, Command, From
from retro_crib.controls.setup import Reading
from tests.app.window.test_window import desktop  # noqa: F401 - a fixture
from tests.controls.usb import fake_usb
from tests.controls.usb.fake_usb import X, Y, button
from tools.verify.rig import settings_of, wanted

PUSHES = {UP: {Y: 0}, DOWN: {Y: 255}, LEFT: {X: 0}, RIGHT: {X: 255}, Command.FIRE: {button(0): 1}}
KEYS = {UP: "Up", DOWN: "Down", LEFT: "Left", RIGHT: "Right", Command.FIRE: "Return"}
REST = {X: 128, Y: 128, button(0): 0}


def shows(desktop, page, seconds):  # noqa: F811
    picture = pixels.rgb("colodore")[pixels.colours(page)].repeat(desktop.scale, 0).repeat(desktop.scale, 1)
    end = time.monotonic() + seconds
    while not (same := np.array_equal(desktop.picture(), picture)) and time.monotonic() < end:
        time.sleep(0.01)
    return same


@pytest.mark.parametrize("devices", ["two sticks", "one keyboard"])
@pytest.mark.parametrize(("key", "game", "target"), [("1", "grid", "single"), ("2", "classic", 31)])
def test_a_whole_game(desktop, tmp_path, key, game, target, devices):  # noqa: F811
    def push(seat, action):
        twin.platform.devices.in_hand = "joystick" if sticks else "keyboard"
        twin.act(From(sources[seat]), action)
        if not sticks:
            desktop.xdotool("key", KEYS[action])
            return desktop.agree()
        for _ in range(5):  # a window that was held up may take a push and its release for one bounce
            for packet, seconds in ((PUSHES[action], 0.06), (REST, 0.14)):
                sticks[seat].send(packet)
                time.sleep(seconds)
            if shows(desktop, twin.page, 10):
                return
        raise AssertionError(twin.text)

    with closing(fake_usb.Testbed(tmp_path)) as usb:
        names = ("Left stick", "Right stick") if devices == "two sticks" else ()
        sticks, sources = [usb.plug(name) for name in names], [f"{name} 1" for name in names] or ["keyboard"] * 2
        twin = desktop.twin
        twin.platform.devices.reading = lambda: Reading(sources=("keyboard", *sources))
        twin.library.defaults.by_game = {game: settings_of(game, target=target, opponent="person")}
        twin.stage.prefer(first_name="Ann", second_name="Bob")
        desktop.environment["UMOCKDEV_DIR"] = str(usb.root)
        desktop.launch("play", "--opponent", "person", "--names", "Ann", "Bob", "--seed", "seed0", "--target", target)
        desktop.agree()
        for name in (key, "p", "p"):
            desktop.key(name)
        if sticks:
            for seat in (0, 1):
                push(seat, Command.FIRE)
            push(1 - twin.deal.turn, Command.FIRE)
            assert (twin.deal.last, twin.table.curtain.is_lifted) == (None, False)
        while not twin.game.over:
            for name in wanted(twin.table):
                seat = twin.table.cursor.seat
                for action in (*twin.route(name), Command.FIRE):
                    push(seat, action)
        assert max(twin.deal.scores) > 0
