"""Find my adapter: the player points to a port, and the game works out the rest."""

from dataclasses import replace
from functools import partial

from retro_crib.c64.geometry import Box, Rect
from retro_crib.controls.setup import Search, Setup
from retro_crib.scenes.menus.device_change import configure
from retro_crib.scenes.menus.device_lamps import REFRESH_SECONDS, LampScene, draw_status
from retro_crib.scenes.ui import theme
from retro_crib.scenes.ui.controls import Button, closing
from retro_crib.scenes.ui.dialogs import NOTE_ROWS, draw_note, draw_question
from retro_crib.scenes.ui.layers import Backdrop
from retro_crib.scenes.ui.page import FOOT_ROW, Page
from retro_crib.scenes.ui.rows import Pager, Row
from retro_crib.scenes.ui.stage import Scene, Script, Stage
from retro_crib.scenes.ui.text import abridged, cut

TITLE = "Find my adapter"
_LOOKING_SECONDS = 0.5
_PORTS = Box(1, 9, 38, 8)
_LISTENING_FOR = {
    "db9": "the db9 sketch",
    "firmata": "Firmata",
    "microsoft": "a Microsoft mouse",
    "mousesystems": "a Mouse Systems mouse",
}


def short_name(port: str) -> str:
    return port.split("/")[-1]


class PortChoice(Scene):
    """Waits for a port to appear or to be chosen. Opening a port resets many boards, so no other is touched."""

    backdrop = Backdrop.HIDDEN

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self.ports: dict[str, str] = {}  # the description of each
        self.pager = Pager()
        self.focus = "close"  # One press too many must not open a port.
        self.returned()

    def returned(self) -> None:
        """A port that appeared while something covered this screen was not asked for."""
        self.run(self._wait_for_a_new_port())

    def _wait_for_a_new_port(self) -> Script:
        has_looked = False
        while True:
            found = yield from self.work(self.platform.devices.ports)
            # A list that failed is not an empty one, after which every port would seem new.
            if found is not None:
                new = [path for path, _ in found if path not in self.ports]
                if new and has_looked:
                    self.choose(new[0])
                    return
                self.ports = dict(found)
                has_looked = True
            yield _LOOKING_SECONDS

    def rows(self) -> list[Row]:
        chosen = self.platform.devices.setup.port
        # The port in use comes first, even if the system does not list it.
        ports = {chosen: "", **self.ports} if chosen else self.ports
        rows = []
        for path, description in ports.items():
            label = f"{short_name(path)}  {description}".rstrip()
            rows.append(Row(path, cut(label, 36), partial(self.choose, path), note=abridged(path, 36, 2)))
        return rows

    def draw(self, page: Page) -> None:
        rows = self.rows()
        page.sheet(TITLE)
        page.tall(16, 28, "Plug in your adapter now.", theme.HEADING)
        advice = "Or choose its port from this list:" if rows else "The game is watching for it."
        page.prose(Rect(16, 52, 288, 8), advice)
        note = "Never plug a 1351 or a C64 stick into a serial port. Use an adapter."
        draw_note(page, Box(1, _PORTS.bottom, 38, NOTE_ROWS), rows, note)
        self.pager.draw(page, _PORTS, rows)
        buttons = [closing(self.close, "Back")]
        if self.platform.devices.setup.port:
            buttons.append(Button("none", "Use no adapter", self.forget))
        page.buttons(FOOT_ROW, *buttons, left=0)

    def choose(self, port: str) -> None:
        self.close()
        self.stage.push(AdapterSearch(self.stage, port))

    def forget(self) -> None:
        self.close()
        configure(self.stage, replace(self.platform.devices.setup, port="", adapter=""))


class AdapterSearch(Scene):
    """Shows which protocol is being listened for, or why none was heard."""

    def __init__(self, stage: Stage, port: str) -> None:
        super().__init__(stage)
        self.search = Search(port)
        self.begin()

    def begin(self) -> None:
        self.search = Search(self.search.port, listens_for="db9")
        self.platform.devices.find(self.search.port)
        self.run(self._wait_for_end())

    def _wait_for_end(self) -> Script:
        devices = self.platform.devices
        while not (self.search.protocol or self.search.problem):
            yield REFRESH_SECONDS
            self.search = devices.reading().search or self.search
        if self.search.problem:
            devices.find("")  # The adapter that was in use comes back, for it may be all that the player has.
            return
        setup = self._on_this_port()
        setup = replace(setup, protocol=self.search.protocol, device=self.search.holds or setup.device)
        configure(self.stage, setup, self.stage.opener(AdapterFound))
        self.close()

    def _on_this_port(self) -> Setup:
        return replace(self.platform.devices.setup, port=self.search.port, adapter=self.search.adapter)

    def set_by_hand(self) -> None:
        """Take the port all the same. The Controls screen then offers its protocol."""
        self.close()
        configure(self.stage, replace(self._on_this_port(), protocol=Setup().protocol))

    def draw(self, page: Page) -> None:
        if self.search.problem:
            again = Button("again", "Try again", self.begin)
            by_hand = Button("by hand", "Set by hand", self.set_by_hand)
            draw_question(page, TITLE, self.search.problem, [closing(self.close, "Back"), again, by_hand])
            return
        # The lines are always as many, so that the panel keeps its size.
        listening = f"Listening on {cut(short_name(self.search.port), 20)}"
        text = f"{listening}\nfor {_LISTENING_FOR[self.search.listens_for]}…\n\nIf it is a mouse, keep it moving."
        draw_question(page, TITLE, text, [closing(self.close, "Cancel")])

    def left(self) -> None:
        self.platform.devices.find("")


class AdapterFound(LampScene):
    """Shows the device moving. A stick at rest looks like an empty port, so this is where it is first seen."""

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self.run(self._follow_what_is_plugged_in())

    def _follow_what_is_plugged_in(self) -> Script:
        devices = self.platform.devices
        while True:
            holds = devices.reading().adapter_holds
            if holds not in ("", devices.setup.device):
                devices.configure(replace(devices.setup, device=holds))
            yield REFRESH_SECONDS

    def draw(self, page: Page) -> None:
        setup = self.platform.devices.setup
        reading = self.platform.devices.reading()
        room = self.draw_lamps(page, "Adapter found")
        page.foot(closing(self.close, "Done"))
        if reading.fault:
            draw_status(page, room, reading)
            return
        page.write(room.x, room.y, cut(f"{short_name(setup.port)} speaks {setup.protocol}.", 36))
        if reading.adapter_holds:
            mouse = "a Commodore mouse" if setup.protocol == "db9" else "a mouse"
            news = f"It has {mouse if reading.adapter_holds == 'mouse' else 'a joystick'}."
            page.write(room.x, room.y + 16, news, theme.VALUE)
        else:
            page.write(room.x, room.y + 16, "Push the stick, or move the mouse.", theme.HEADING)
        page.write(room.x, room.y + 32, "The game will remember it.", theme.NOTE)
