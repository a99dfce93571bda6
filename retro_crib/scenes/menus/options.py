"""Before a match: its options, and then the control device."""

from dataclasses import replace
from functools import partial

from retro_crib.c64.palette import BLUE, DARK_GREY, PURPLE
from retro_crib.c64.screen import WHOLE, Box
from retro_crib.controls.setup import DEVICES
from retro_crib.rules.games import GAMES
from retro_crib.rules.settings import Settings
from retro_crib.scenes.club.club import Club, ClubScene
from retro_crib.scenes.menus import choices
from retro_crib.scenes.menus.controls import Controls
from retro_crib.scenes.menus.help import Manual
from retro_crib.scenes.pieces import cards
from retro_crib.scenes.ui.dialogs import draw_form
from retro_crib.scenes.ui.page import Button, Control, Page

_DEVICES = ("1351 mouse", "Joystick in port 2", "Keyboard")
_PANEL = Box(1, 2, 38, 21)


class Options(ClubScene):
    def __init__(self, club: Club, game: str) -> None:
        super().__init__(club)
        self.game, self.focus = game, "play"
        self.wished = club.settings(game)

    def change(self, wished: Settings) -> None:
        self.club.remember(self.wished.consistent(), wished.consistent())
        self.wished = wished

    def draw(self, page: Page) -> None:
        settings, names = self.wished.consistent(), self.club.catalogue[self.game].options
        rows = choices.lengths(settings, self.change) if settings.has("lurch") else []
        rows += [choices.setting(self.stage, self.wished, settings, self.change, name) for name in names]
        cards.baize(page, WHOLE, settings)
        page.window(_PANEL, f"{GAMES[self.game].title} options")
        draw_form(page, _PANEL, rows, 2 if len(rows) <= 5 else 1)
        page.buttons(
            _PANEL.bottom - 2,
            Button("back", "Back", self.close),
            Button("play", "Play", self.club.opener(DeviceChoice, settings), "p"),
            Button("help", "How to play", self.stage.opener(Manual, self.game), "f1"),
        )


class DeviceChoice(ClubScene):
    def __init__(self, club: Club, settings: Settings) -> None:
        super().__init__(club)
        self.settings, self.focus = settings, self.host.devices.setup.device

    def draw(self, page: Page) -> None:
        cards.baize(page, WHOLE, self.settings)
        page.window(box := _PANEL, "Control device")
        for index, (device, title) in enumerate(zip(DEVICES, _DEVICES, strict=True)):
            row = Box(4, box.y + 2 + 5 * index, 32, 3)
            lit = page.offer(Control(device, row, partial(self.choose, device), str(index + 1)))
            page.picture(row.x + 1, row.y, device, PURPLE if lit else BLUE)
            page.line(Box(row.x + 6, row.y + 1, 26), f"({index + 1}) {title}", lit)
            page.write(row.x + 11, row.y + 2, self._news(device), DARK_GREY)
        page.buttons(
            box.bottom - 2,
            Button("back", "Back", self.close),
            Button("controls", "Controls", self.stage.opener(Controls), "j"),
        )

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
        self.club.begin(self.settings)
        self.stage.pointing = device == "mouse"
