"""The question of what the player will play with."""

from dataclasses import replace
from functools import partial

from retro_crib.c64 import art
from retro_crib.c64.geometry import Box, Rect
from retro_crib.controls.setup import DEVICES, Reading
from retro_crib.scenes.menus.controls import Controls
from retro_crib.scenes.ui import theme
from retro_crib.scenes.ui.controls import Act, Button, closing
from retro_crib.scenes.ui.layers import Backdrop
from retro_crib.scenes.ui.page import Page
from retro_crib.scenes.ui.platform import Preferences
from retro_crib.scenes.ui.stage import Scene, Stage

_KINDS = {"mouse": "or a 1351", "joystick": "in port 2", "keyboard": "arrow keys"}
_NONE_FOUND = "None found"
_TILE_COLUMNS = 12


def is_due(preferences: Preferences, game: str) -> bool:
    """The manual of +CRIB+ has this question, so it comes before the first game of that, and never again."""
    # A settings file from before `device_asked` shows by its guide that the game has been played.
    return game == "grid" and not preferences.device_asked and game not in preferences.guided.split()


def state_of(device: str, reading: Reading) -> str:
    """Say in a few words whether this device is there."""
    is_in_adapter = reading.adapter and reading.adapter_holds == device
    if device == "keyboard":
        return "Always works"
    if device == "mouse":
        return "Connected" if is_in_adapter else "Any will do"
    if reading.sticks or is_in_adapter:
        return "Connected"
    if reading.keypad:
        return "Sends keys"
    return "Has adapter" if reading.adapter and not reading.adapter_holds else _NONE_FOUND


class DeviceChoice(Scene):
    backdrop = Backdrop.HIDDEN

    def __init__(self, stage: Stage, then: Act) -> None:
        super().__init__(stage)
        self.then = then
        self.focus = stage.device

    def draw(self, page: Page) -> None:
        page.sheet("What will you play with?")
        for index, device in enumerate(DEVICES):
            self._draw_tile(page, Box(1 + 13 * index, 4, _TILE_COLUMNS, 12), device, str(index + 1))
        page.write(160, 168, "You can change it under Controls.", theme.NOTE, "^")
        page.foot(closing(self.close, "Back"), Button("controls", "Controls", self.stage.opener(Controls), "j"))

    def _draw_tile(self, page: Page, box: Box, device: str, key: str) -> None:
        picture = box._replace(height=9).rect
        page.rect(picture, theme.WELL, 2)
        if page.focus == device:
            page.outline(picture.grown(3), theme.FOCUS, 4, 2)
        page.paint(picture.x + 8, picture.y + 8, art.pictures()[f"big-{device}"])
        button = Button(device, device.capitalize(), partial(self.choose, device), key)
        page.button(box.x, box.bottom - 2, button, box.width)
        # The picture can be clicked as well as the button.
        page.offer(page.controls[device]._replace(box=box))
        words = Rect(picture.x, box.rect.bottom + 8, picture.width, 8)
        page.write(words.middle[0], words.y, _KINDS[device], theme.NOTE, "^")
        state = state_of(device, self.platform.devices.reading())
        ink = theme.WARNING if state == _NONE_FOUND else theme.VALUE
        page.prose(Rect(words.x, words.y + 16, words.width, 20), state, ink, "^")

    def choose(self, device: str) -> None:
        devices = self.platform.devices
        reading = devices.reading()
        cuts_off = (reading.adapter or reading.keypad) and self.stage.device not in (device, "keyboard")
        if not cuts_off:
            devices.configure(replace(devices.setup, device=device))
        if state_of(device, devices.reading()) == _NONE_FOUND:
            self.stage.notify("No joystick is connected. The arrow keys and Return stand in for it.")
        self.stage.prefer(device_asked=True)
        self.stage.pointing = device == "mouse"
        self.then()
