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
from retro_crib.scenes.menus.two_people import Players
from retro_crib.scenes.pieces import cards
from retro_crib.scenes.ui.dialogs import Question, draw_form, type_into
from retro_crib.scenes.ui.page import Button, Control, Page, closing
from retro_crib.scenes.ui.rows import Row

_DEVICES = {"mouse": "Mouse or 1351", "joystick": "Joystick in port 2", "keyboard": "Keyboard"}
_PANEL = Box(1, 1, 38, 23)


class Options(ClubScene):
    def __init__(self, club: Club, game: str, offering: bool = False) -> None:
        super().__init__(club)
        self.game, self.offering, self.focus = game, offering, "play"
        self.wished = club.settings(game).set("opponent", "person") if offering else club.settings(game)

    def change(self, wished: Settings) -> None:
        self.club.remember(self.wished.consistent(), wished.consistent())
        self.wished = wished

    def rows(self) -> list[Row]:
        settings, names = self.wished.consistent(), self.club.catalogue[self.game].options
        names += () if self.offering else ("opponent",)
        rows = choices.lengths(self.stage, settings, self.change) if settings.has("lurch") else []
        return rows + [choices.setting(self.stage, self.wished, settings, self.change, name) for name in names]

    def draw(self, page: Page) -> None:
        rows, settings = self.rows(), self.wished.consistent()
        cards.baize(page, WHOLE, settings)
        page.window(_PANEL, f"{GAMES[self.game].title} options")
        draw_form(page, _PANEL, rows, 2 if len(rows) <= 7 else 1)
        page.buttons(
            _PANEL.bottom - 2,
            closing(self.close, "Back"),
            Button("play", "Play", partial(self.play, settings), "p"),
            Button("help", "Rules", self.stage.opener(Manual, self.game), "f1"),
        )

    def play(self, settings: Settings) -> None:
        if settings.two_people:
            self.stage.push(
                Players(self.club, settings, self.offering or bool(self.club.offer and not self.platform.afar))
            )
        elif self.platform.afar:
            _begin(self.club, settings)
        else:
            self.stage.push(DeviceChoice(self.club, settings))

    def typed(self, key: str) -> bool:
        return type_into(self.rows(), self.focus, key)


class DeviceChoice(ClubScene):
    def __init__(self, club: Club, settings: Settings) -> None:
        super().__init__(club)
        self.settings, self.focus = settings, self.stage.device

    def draw(self, page: Page) -> None:
        cards.baize(page, WHOLE, self.settings)
        page.window(_PANEL, "What will you play with?")
        for index, device in enumerate(DEVICES):
            row = Box(4, _PANEL.y + 3 + 5 * index, 32, 4)
            lit = page.offer(Control(device, row, partial(self.choose, device), str(index + 1)))
            page.picture(row.x, row.y, device, PURPLE if lit else BLUE)
            page.line(Box(row.x + 5, row.y, 27), f"({index + 1}) {_DEVICES[device]}", lit)
            page.write(row.x + 10, row.y + 2, self._news(device), DARK_GREY)
        controls = Button("controls", "Controls", self.stage.opener(Controls), "j")
        page.buttons(_PANEL.bottom - 2, closing(self.close, "Back"), controls)

    def _news(self, device: str) -> str:
        reading = self.platform.devices.reading()
        serial = reading.adapter and reading.adapter_holds == device
        if device == "joystick" and not (reading.sticks or serial):
            if reading.keypad:
                return "Keys act as one"
            return "Adapter connected" if reading.adapter and not reading.adapter_holds else "None found"
        if device == "mouse" and not serial:
            return "Any mouse will do"
        return "Always works" if device == "keyboard" else "Connected"

    def choose(self, device: str) -> None:
        devices, reading = self.platform.devices, self.platform.devices.reading()
        cuts_off = (reading.adapter or reading.keypad) and self.stage.device not in (device, "keyboard")
        if not cuts_off:
            devices.configure(replace(devices.setup, device=device))
        if self._news(device) == "None found":
            self.stage.notify("No joystick is connected. The arrow keys and Return stand in for it.")
        self.stage.pointing = device == "mouse"
        _begin(self.club, self.settings)


def _begin(club: Club, settings: Settings) -> None:
    """The first time, with the offer of a guide."""
    stage, game = club.stage, settings.game
    if stage.platform.fast or game in (offered := stage.platform.preferences.guided.split()):
        club.begin(settings)
        return
    stage.prefer(guided=" ".join([*offered, game]))
    guide = Button("guide", "Guide me", partial(club.begin, settings, guided=True), "g")
    text = "The first deal can come with a few tips, each just when you need it.\n\nThe Help menu has them too."
    skip = closing(partial(club.begin, settings), "Just play")
    stage.push(Question(stage, f"New to {GAMES[game].title}?", text, guide, skip))
