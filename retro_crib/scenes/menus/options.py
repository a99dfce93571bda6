"""Before a match: its options, and then the control device."""

from dataclasses import replace
from functools import partial

from retro_crib.c64.palette import BLACK, BLUE, DARK_GREY, PURPLE
from retro_crib.c64.screen import WHOLE, Box
from retro_crib.controls.setup import DEVICES
from retro_crib.rules.settings import Settings
from retro_crib.scenes.club import club as games
from retro_crib.scenes.menus import choices
from retro_crib.scenes.menus.controls import Controls
from retro_crib.scenes.menus.help import Manual
from retro_crib.scenes.pieces import cards
from retro_crib.scenes.ui.dialogs import draw_form
from retro_crib.scenes.ui.page import Control, Page
from retro_crib.scenes.ui.stage import Scene, Stage

_DEVICES = ("1351 mouse", "Joystick in port 2", "Keyboard")


class Options(Scene):
    def __init__(self, stage: Stage, game: str) -> None:
        super().__init__(stage)
        self.game, self.focus = game, "Play"
        self.wished = self.host.preferences.of(game)

    def change(self, wished: Settings) -> None:
        choices.remember(self.stage, self.wished.consistent(), wished.consistent())
        self.wished = wished

    def draw(self, page: Page) -> None:
        setting = partial(choices.setting, self.stage, self.wished, settings := self.wished.consistent(), self.change)
        items = [*map(setting, choices.RULES[self.game])]
        if self.game == "classic":
            items = [*choices.lengths(settings, self.change), *items, setting("board")]
        cards.baize(page, WHOLE, settings)
        page.window(box := Box(1, 2, 38, 21), f"{games.TITLES[self.game]} options")
        draw_form(page, box, items, 2 if self.game == "grid" else 1)
        page.buttons(
            box.bottom - 2,
            ("Back", self.close, ""),
            ("Play", self.stage.opener(DeviceChoice, settings), "p"),
            ("How to play", self.stage.opener(Manual, self.game), "f1"),
        )


class DeviceChoice(Scene):
    def __init__(self, stage: Stage, settings: Settings) -> None:
        super().__init__(stage)
        self.settings, self.focus = settings, self.host.devices.setup.device

    def draw(self, page: Page) -> None:
        cards.baize(page, WHOLE, self.settings)
        page.window(box := Box(1, 2, 38, 21), "Control device")
        for index, (device, title) in enumerate(zip(DEVICES, _DEVICES, strict=True)):
            row = Box(4, box.y + 2 + 5 * index, 32, 3)
            lit = page.offer(Control(device, row, partial(self.choose, device), str(index + 1)))
            page.picture(row.x + 1, row.y, device, PURPLE if lit else BLUE)
            text = f"{'►' if lit else ' '}({index + 1}) {title}"
            page.write(row.x + 6, row.y + 1, text.ljust(26), PURPLE if lit else BLACK, reverse=lit)
            page.write(row.x + 11, row.y + 2, self._news(device), DARK_GREY)
        page.buttons(box.bottom - 2, ("Back", self.close, ""), ("Controls", self.stage.opener(Controls), "j"))

    def _news(self, device: str) -> str:
        reading = self.host.devices.reading()
        if device == "joystick":
            return "Connected" if reading.sticks or reading.adapter else "None found"
        return "Or any mouse" if device == "mouse" else "Always works"

    def choose(self, device: str) -> None:
        devices = self.host.devices
        devices.configure(replace(devices.setup, device=device))
        if self._news(device) == "None found":
            self.stage.notify("No joystick is connected. The arrow keys and Return stand in for it.")
        games.begin(self.stage, self.settings)
        self.stage.pointing = device == "mouse"
