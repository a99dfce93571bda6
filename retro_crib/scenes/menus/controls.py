"""Setting up, teaching and testing the devices."""

from dataclasses import replace
from functools import partial
from typing import Any

from retro_crib.c64.palette import BLACK, BLUE, DARK_GREY, GREEN, GREY, PURPLE, RED
from retro_crib.c64.screen import WHOLE, Box
from retro_crib.controls.setup import DEVICES, PROTOCOLS, SPEEDS, Reading, Setup
from retro_crib.scenes.ui.dialogs import Confirm, Form, draw_form, middle
from retro_crib.scenes.ui.page import Button, Control, Page, closing, cut, nothing
from retro_crib.scenes.ui.rows import Row, bar, choice
from retro_crib.scenes.ui.stage import Scene, Script, Stage

_ADAPTERS = {"": "serial adapter", "mouse": "serial mouse", "joystick": "serial joystick"}
_PINS = ("Up", "Down", "Left", "Right", "Fire")
_LAST_PIN = 69  # a Mega's
_GLANCE = 1 / 30  # seconds between looks at the devices
_NOTES = {
    "device": "What you play with. The keyboard always works as well.",
    "port": "Where a serial adapter is plugged in. USB devices need no port.",
    "protocol": "What the serial adapter speaks.",
    "pins": "The board's pins for up, down, left, right and fire.",
    "speed": "For a serial mouse, or a captured pointer.",
    "capture": "Keeps the pointer from sliding out of the window.",
    "teach": "For a USB joystick that the game does not understand.",
    "test": "See the stick, buttons and pointer.",
}


def _status(reading: Reading) -> str:
    found = list(reading.sticks)
    if reading.adapter:
        found.append(_ADAPTERS[reading.adapter_holds])
    if reading.keypad:
        found.append("keys that act as a stick")
    return reading.fault or (f"Connected: {', '.join(found)}." if found else "No stick or adapter is connected.")


def configure(stage: Stage, setup: Setup) -> None:
    """Change the set-up, but ask first if that may cut off an adapter that is working."""
    devices, before = stage.platform.devices, stage.platform.devices.setup
    rewired = (setup.port, setup.protocol, setup.pins) != (before.port, before.protocol, before.pins)
    recast = setup.device != before.device and stage.device != "keyboard"
    reading = devices.reading()
    if (reading.adapter and (rewired or recast)) or (reading.keypad and recast):
        text = "The adapter is working now. After this change it may not, and only the keyboard could undo it. Go on?"
        stage.push(Confirm(stage, "Controls", text, partial(devices.configure, setup)))
    else:
        devices.configure(setup)


class Controls(Scene):
    def set(self, **changes: Any) -> None:  # noqa: ANN401 - each part of the set-up has a type of its own
        configure(self.stage, replace(self.platform.devices.setup, **changes))

    def rows(self) -> list[Row]:
        stage, setup = self.stage, self.platform.devices.setup
        pins = Row(
            "pins", "Firmata's pins", stage.opener(Form, "Firmata's pins", self.pins), ",".join(map(str, setup.pins))
        )
        rows = [
            choice("device", "Device", DEVICES, setup.device, lambda to: self.set(device=to)),
            Row("port", "Serial port", stage.opener(PortChoice), setup.port.rpartition("/")[2] or "None"),
            choice("protocol", "Protocol", PROTOCOLS, setup.protocol, lambda to: self.set(protocol=to), str),
            bar(pins, stage, "" if setup.protocol == "firmata" else "Only the firmata protocol has pins."),
            choice("speed", "Pointer speed", SPEEDS, setup.speed, lambda to: self.set(speed=to)),
            choice("capture", "Capture pointer", (False, True), setup.capture, lambda to: self.set(capture=to)),
            Row("teach", "Teach a stick", stage.opener(Calibration)),
            Row("test", "Test", stage.opener(DeviceTest)),
        ]
        return [row._replace(note=row.note or _NOTES[row.id]) for row in rows]

    def pins(self) -> list[Row]:
        pins = self.platform.devices.setup.pins

        def row(index: int, name: str) -> Row:
            free = [pin for pin in range(2, _LAST_PIN + 1) if pin == pins[index] or pin not in pins]
            return choice(
                name, name, free, pins[index], lambda to: self.set(pins=(*pins[:index], to, *pins[index + 1 :]))
            )

        return [row(index, name) for index, name in enumerate(_PINS)]

    def draw(self, page: Page) -> None:
        page.window(WHOLE, "Controls")
        draw_form(page, WHOLE._replace(height=17), self.rows(), 1)
        page.rule(2, 15, 36)
        reading = self.platform.devices.reading()
        page.prose(Box(2, 16, 36, 6), _status(reading), RED if reading.fault else BLUE)
        page.buttons(23, closing(self.close, "Done"))


class PortChoice(Scene):
    """A list, and not a value that turns, because passing over a port must not open it."""

    ROWS = 10

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self.ports: list[tuple[str, str]] = []
        self.first = 0
        self.run(self._looking())

    def _looking(self) -> Script:
        port, found = self.platform.devices.setup.port, (yield from self.work(self.platform.devices.ports))
        self.ports = [(port, dict(found).get(port, ""))] if port else []  # the one in use, even if it is not listed
        self.ports += [each for each in found if each[0] != port]
        self.first, self.focus = 0, port or "none"

    def draw(self, page: Page) -> None:
        rows = [Row("none", "None", partial(self.choose, ""), note="USB devices need no serial port.")]
        for path, note in self.ports[self.first :][: self.ROWS]:
            rows.append(Row(path, cut(path, 34), partial(self.choose, path), note=cut(note or path, 60)))
        page.window(box := middle(38, len(rows) + 10), "Serial port")
        draw_form(page, box, rows, 1)
        buttons = [closing(self.close, "Cancel"), Button("look", "Look again", lambda: self.run(self._looking()))]
        if len(self.ports) > self.ROWS:
            buttons.append(Button("more", "More", self.more))
        page.buttons(box.bottom - 2, *buttons)

    def more(self) -> None:
        self.first = self.first + self.ROWS if self.first + self.ROWS < len(self.ports) else 0

    def choose(self, port: str) -> None:
        self.close()
        configure(self.stage, replace(self.platform.devices.setup, port=port))


class Calibration(Scene):
    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self.platform.devices.teach(True)
        self.run(self._watching())

    def _watching(self) -> Script:
        before = self.platform.devices.setup.taught
        while self.platform.devices.reading().lesson:
            yield _GLANCE
        if self.platform.devices.setup.taught != before:
            self.stage.notify("The stick is learned, and will be remembered.")
        self.close()

    def draw(self, page: Page) -> None:
        page.window(box := middle(32, 11), "Teach a stick")
        lesson = self.platform.devices.reading().lesson
        page.picture(box.x + 3, box.y + 3, "joystick", BLUE)
        page.write(box.x + 9, box.y + 3, "Press FIRE" if lesson == "fire" else f"Push {lesson.upper()}", PURPLE)
        page.write(box.x + 9, box.y + 5, "and let go.", BLACK)
        page.buttons(box.bottom - 2, closing(self.close, "Cancel"))

    def left(self) -> None:
        self.platform.devices.teach(False)


class DeviceTest(Scene):
    """Fire and the left button are under test, so it takes a push down to reach Done."""

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self.run(self._watching())

    def _watching(self) -> Script:
        while True:
            yield _GLANCE

    def draw(self, page: Page) -> None:
        reading = self.platform.devices.reading()
        page.window(WHOLE, "Device test")
        page.offer(Control("lamps", Box(1, 1, 38, 20), nothing))
        page.write(4, 2, "Stick", BLACK)
        for dy, row in enumerate(("·▲·", "◄●►", "·▼·"), -1):
            for dx, sign in enumerate(row, -1):
                self._lamp(page, Box(6 + 3 * dx, 7 + 3 * dy, 3, 3), sign, reading.direction == (dx, dy))
        page.write(15, 2, "Buttons", BLACK)
        for index, name in enumerate(("fire", "left", "right")):
            self._lamp(page, Box(15 + 8 * index, 4, 7, 3), name.capitalize(), name in reading.buttons)
        page.write(15, 9, "Pointer", BLACK)
        page.write(15, 11, "x {:3.0f}   y {:3.0f}".format(*self.stage.pointer), BLUE)
        page.write(2, 14, cut(f"In use: {reading.in_use or 'no stick has fired yet'}", 36), BLACK)
        page.prose(Box(2, 16, 36, 5), _status(reading), RED if reading.fault else BLUE)
        page.centre(21, "Choose Done to leave.", DARK_GREY)
        page.buttons(23, closing(self.close, "Done"))

    def _lamp(self, page: Page, box: Box, text: str, lit: bool) -> None:
        page.fill(box, GREEN if lit else GREY)
        page.label(box.x, box.y + 1, f"▸{text}◂" if lit else text, GREEN if lit else GREY, box.width, "^")

    def cancel(self) -> None:
        """The right button and a held fire are under test too."""
        if not self.platform.devices.reading().buttons:
            self.close()
