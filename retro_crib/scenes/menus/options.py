"""Before a match: its options, and then the control device."""

from dataclasses import replace
from functools import partial

from retro_crib.c64.geometry import WHOLE, Box
from retro_crib.c64.palette import BLUE, DARK_GREY, PURPLE
from retro_crib.controls.setup import DEVICES
from retro_crib.matches.access import Right
from retro_crib.rules.games import GAMES
from retro_crib.rules.settings import Settings
from retro_crib.scenes.context.context import Arrival, Context, ContextScene
from retro_crib.scenes.link import hosting
from retro_crib.scenes.link.server import server_of
from retro_crib.scenes.menus import choices
from retro_crib.scenes.menus.controls import Controls
from retro_crib.scenes.menus.help import Manual
from retro_crib.scenes.menus.two_people import Players
from retro_crib.scenes.pieces import old_cards as cards
from retro_crib.scenes.ui.controls import Button, Control, closing
from retro_crib.scenes.ui.dialogs import NOTE_ROWS, Question, draw_note, type_into
from retro_crib.scenes.ui.page import Page
from retro_crib.scenes.ui.rows import Pager, Row

_DEVICES = {"mouse": "Mouse or 1351", "joystick": "Joystick in port 2", "keyboard": "Keyboard"}
_PANEL = Box(1, 1, 38, 23)


class Options(ContextScene):
    def __init__(self, context: Context, game: str, offering: bool = False) -> None:
        super().__init__(context)
        self.game = game
        self.offering = offering  # Whether seat 2 is to be offered to another screen.
        self.focus = "play"
        self.pager = Pager()
        self.pending = context.library.defaults.of(game)
        if offering:
            self.pending = self.pending.set("opponent", "person")

    def change(self, pending: Settings) -> None:
        self.context.library.defaults.remember(self.pending.consistent(), pending.consistent())
        self.pending = pending

    def rows(self) -> list[Row]:
        settings, names = self.pending.consistent(), self.context.catalogue[self.game].options
        names += () if self.offering else ("opponent",)
        rows = choices.lengths(self.stage, settings, self.change) if settings.has("lurch") else []
        return rows + [choices.setting(self.stage, self.pending, settings, self.change, name) for name in names]

    def draw(self, page: Page) -> None:
        rows, settings = self.rows(), self.pending.consistent()
        page.sheet(f"{GAMES[self.game].title} options")
        draw_note(page, Box(1, 17, 38, NOTE_ROWS), rows)
        self.pager.draw(page, Box(1, 3, 38, 14), rows)
        page.foot(
            closing(self.close, "Back"),
            Button("help", "Rules", self.stage.opener(Manual, self.game), "f1"),
            Button("play", "Play", partial(self.play, settings), "p"),
        )

    def play(self, settings: Settings) -> None:
        if settings.two_people:
            server = server_of(self.context)
            is_expected = server is not None and server.awaits_match
            self.stage.push(Players(self.context, settings, self.offering or is_expected))
        elif self.context.allows(Right.SET_UP_COMPUTER):
            self.stage.push(DeviceChoice(self.context, settings))
        else:
            _begin(self.context, settings)

    def typed(self, key: str) -> bool:
        return type_into(self.rows(), self.focus, key)


class DeviceChoice(ContextScene):
    def __init__(self, context: Context, settings: Settings) -> None:
        super().__init__(context)
        self.settings, self.focus = settings, self.stage.device

    def draw(self, page: Page) -> None:
        cards.baize(page, WHOLE, self.settings)
        page.old_window(_PANEL, "What will you play with?")
        for index, device in enumerate(DEVICES):
            row = Box(4, _PANEL.y + 3 + 5 * index, 32, 4)
            lit = page.offer(Control(device, row, partial(self.choose, device), str(index + 1)))
            page.old_picture(row.x, row.y, device, PURPLE if lit else BLUE)
            page.old_line(Box(row.x + 5, row.y, 27), f"({index + 1}) {_DEVICES[device]}", lit)
            page.old_write(row.x + 10, row.y + 2, self._news(device), DARK_GREY)
        controls = Button("controls", "Controls", self.stage.opener(Controls), "j")
        page.old_buttons(_PANEL.bottom - 2, closing(self.close, "Back"), controls)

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
        _begin(self.context, self.settings)


def _begin(context: Context, settings: Settings) -> None:
    """Begin a match against the computer. The first one of each game comes with the offer of a guide."""

    def begin(arrival: Arrival) -> None:
        hosting.sit(context, context.library.begin(settings), arrival)

    stage = context.stage
    guided_games = stage.platform.preferences.guided.split()
    if stage.platform.fast or settings.game in guided_games:
        begin(Arrival.DEALING)
        return
    stage.prefer(guided=" ".join([*guided_games, settings.game]))
    text = "The first deal can come with a few tips, each just when you need it.\n\nThe Help menu has them too."
    guide = Button("guide", "Guide me", partial(begin, Arrival.GUIDED), "g")
    skip = closing(partial(begin, Arrival.DEALING), "Just play")
    stage.push(Question(stage, f"New to {GAMES[settings.game].title}?", text, guide, skip))
