"""Whole games by one device on a serial adapter: bytes on a pseudo-terminal, through pyserial, to the scenes."""

from contextlib import suppress
from queue import Empty, SimpleQueue
from unittest.mock import patch

import pytest

from retro_crib.controls.actions import DOWN, LEFT, RIGHT, UP
from retro_crib.controls.manager import DeviceManager
from retro_crib.controls.setup import Setup
from retro_crib.controls.usb.input import UsbInput
from retro_crib.scenes.review.statistics import Statistics
from tests.controls.rig import PATIENCE, Wire, frame, pot
from tools.verify.rig import Rig, settings_of

PINS = {UP: 1, DOWN: 2, LEFT: 4, RIGHT: 8}
FIRE = 16


class Player(Rig):
    def __init__(self, home, wire, device):
        super().__init__(home)
        self.wire, self.wakes, self.counts = wire, SimpleQueue(), [0, 0]
        self.devices = self.platform.devices = DeviceManager(
            Setup(device, wire.path), lambda: self.wakes.put(1), lambda: self.time
        )
        with patch.object(UsbInput, "start"):  # A stick that is plugged into this computer must not take part.
            self.devices.start()
        self.mouse = device == "mouse"
        self.hear(lambda reading: reading.adapter, self.frame())

    def frame(self, pins=0):
        return frame(pins, *map(pot, self.counts)) if self.mouse else frame(pins)

    def hear(self, condition, repeated=b""):
        """An adapter repeats its frame for ever, so this does until the game has heard it."""
        for _ in range(PATIENCE * 50):
            self.act(*self.devices.poll())
            if condition(self.devices.reading()):
                return
            if repeated:
                self.wire.send(repeated)
            with suppress(Empty):
                self.wakes.get(timeout=0.02)
        raise AssertionError(self.devices.reading())

    def hold(self, pins, seconds=0.15):
        for closed in (pins, 0):
            self.hear(
                lambda now, closed=closed: bool(closed) == bool(now.buttons or any(now.direction)), self.frame(closed)
            )
            for _ in range(3):
                self.time += seconds / 3
                self.act(*self.devices.poll())

    def use(self, name):
        if self.mouse:
            goal = self.centre(name)
            while (here := self.stage.pointer) != goal:
                dx, dy = (int(max(min(to - now, 20), -20)) for now, to in zip(here, goal, strict=True))
                self.counts = [self.counts[0] + dx, self.counts[1] - dy]
                self.hear(lambda _, here=here: self.stage.pointer != here, self.frame())
        else:
            for step in self.route(name):
                self.hold(PINS[step])
        self.hold(FIRE)
        if "Double-click" in self.text:
            self.hold(FIRE)

    def open_menu(self):
        self.hold(PINS[UP]) if self.mouse else self.hold(FIRE, 1)  # a 1351's right button is on the up pin


@pytest.mark.parametrize("game", ["Play +CRIB+", "Play cribbage"])
@pytest.mark.parametrize("device", ["joystick", "mouse"])
def test_from_the_title_through_a_whole_game_and_out_again(tmp_path, device, game):
    with Wire(tmp_path / "port").plug() as wire:
        player = Player(tmp_path, wire, device)
        player.library.defaults.by_game = {"classic": settings_of("classic", target=31, pegging="manual")}
        for name in (game, "Play", device) if game == "Play +CRIB+" else (game, "Play"):
            player.use(name)
        player.play_on(lambda: len(player.record.lines) > 14, player.use)
        before = player.record.text()
        wire.unplug()
        player.hear(lambda reading: not reading.adapter)
        assert "unplugged" in player.text
        wire.plug()
        player.hear(lambda reading: reading.adapter, player.frame())
        assert player.record.text() == before
        player.finish_game(player.use)
        if player.scene is Statistics:
            player.use("Next")
        player.open_menu()
        player.use("Exit")
        assert player.platform.closing
        player.devices.close()
