"""These screens set up, calibrate and test the devices."""

from dataclasses import replace
from functools import partial
from typing import Any

from retro_crib.c64.geometry import WHOLE, Box
from retro_crib.c64.palette import BLACK, BLUE, DARK_GREY, GREEN, GREY, PURPLE, RED
from retro_crib.controls.setup import DEVICES, PROTOCOLS, SPEEDS, Reading, Setup
from retro_crib.scenes.ui.controls import Button, Control, closing, nothing
from retro_crib.scenes.ui.dialogs import Confirm, Form, draw_form, middle
from retro_crib.scenes.ui.page import Page
from retro_crib.scenes.ui.rows import Row, bar, choice, draw_rows
from retro_crib.scenes.ui.stage import Scene, Script, Stage
from retro_crib.scenes.ui.text import cut

_ADAPTERS = {"": "serial adapter", "mouse": "serial mouse", "joystick": "serial joystick"}
_PINS = ("Up", "Down", "Left", "Right", "Fire")
_LAST_PIN = 69  # An Arduino Mega has no more.
_REFRESH_SECONDS = 1 / 30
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
    """Return a sentence on the fault, if there is one, and otherwise on what is connected."""
    if reading.fault:
        return reading.fault
    found = list(reading.sticks)
    if reading.adapter:
        found.append(_ADAPTERS[reading.adapter_holds])
    if reading.keypad:
        found.append("keys that act as a stick")
    return f"Connected: {', '.join(found)}." if found else "No stick or adapter is connected."


def configure(stage: Stage, setup: Setup) -> None:
    """Change the set-up, but ask first if that may cut off an adapter that is working."""
    devices = stage.platform.devices
    reading = devices.reading()
    changes_wiring = not setup.has_same_wiring(devices.setup)
    # Someone who is at the keyboard can always change the device back.
    risks_device = setup.device != devices.setup.device and stage.device != "keyboard"
    risks_adapter = reading.adapter and (changes_wiring or risks_device)
    risks_keypad = reading.keypad and risks_device
    if risks_adapter or risks_keypad:
        text = "The adapter is working now. After this change it may not, and only the keyboard could undo it. Go on?"
        stage.push(Confirm(stage, "Controls", text, partial(devices.configure, setup)))
    else:
        devices.configure(setup)


class Controls(Scene):
    """Shows the set-up as a form, above a line on what is connected."""

    def change(self, **changes: Any) -> None:  # noqa: ANN401 - each part of the set-up has a type of its own
        configure(self.stage, replace(self.platform.devices.setup, **changes))

    def rows(self) -> list[Row]:
        stage = self.stage
        setup = self.platform.devices.setup
        port_name = setup.port.split("/")[-1] or "None"
        open_pins = stage.opener(Form, "Firmata's pins", self.pin_rows)
        pins = Row("pins", "Firmata's pins", open_pins, ",".join(str(pin) for pin in setup.pins))
        why_no_pins = "" if setup.protocol == "firmata" else "Only the firmata protocol has pins."
        rows = [
            choice("device", "Device", DEVICES, setup.device, lambda value: self.change(device=value)),
            Row("port", "Serial port", stage.opener(PortChoice), port_name),
            choice("protocol", "Protocol", PROTOCOLS, setup.protocol, lambda value: self.change(protocol=value), str),
            bar(pins, stage, why_no_pins),
            choice("speed", "Pointer speed", SPEEDS, setup.speed, lambda value: self.change(speed=value)),
            choice("capture", "Capture pointer", (False, True), setup.capture, lambda on: self.change(capture=on)),
            Row("teach", "Teach a stick", stage.opener(Calibration)),
            Row("test", "Test", stage.opener(DeviceTest)),
        ]
        return [row._replace(note=row.note or _NOTES[row.id]) for row in rows]

    def pin_rows(self) -> list[Row]:
        pins = self.platform.devices.setup.pins
        rows = []
        for index, name in enumerate(_PINS):
            current = pins[index]
            choices = [pin for pin in range(2, _LAST_PIN + 1) if pin == current or pin not in pins]
            rows.append(choice(name, name, choices, current, partial(self._change_pin, index)))
        return rows

    def _change_pin(self, index: int, pin: int) -> None:
        pins = list(self.platform.devices.setup.pins)
        pins[index] = pin
        self.change(pins=tuple(pins))

    def draw(self, page: Page) -> None:
        page.sheet("Controls")
        draw_rows(page, Box(1, 3, 38, 16), self.rows())
        page.prose(Box(2, 19, 36, 3).rect, _status(self.platform.devices.reading()))
        page.foot(closing(self.close, "Done"))


class PortChoice(Scene):
    """Lists the serial ports. They are not a value that turns, because passing over a port must not open it."""

    ROWS = 10

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self.ports: list[tuple[str, str]] = []
        self.first_shown = 0
        self.look_for_ports()

    def look_for_ports(self) -> None:
        self.run(self._list_ports())

    def _list_ports(self) -> Script:
        chosen = self.platform.devices.setup.port
        found = yield from self.work(self.platform.devices.ports)
        self.ports = [(path, description) for path, description in found if path != chosen]
        if chosen:
            # The port in use comes first, even if the system does not list it.
            self.ports.insert(0, (chosen, dict(found).get(chosen, "")))
        self.first_shown = 0
        self.focus = chosen or "none"

    def draw(self, page: Page) -> None:
        rows = [Row("none", "None", partial(self.choose, ""), note="USB devices need no serial port.")]
        for path, description in self.ports[self.first_shown : self.first_shown + self.ROWS]:
            rows.append(Row(path, cut(path, 34), partial(self.choose, path), note=cut(description or path, 60)))
        box = middle(38, len(rows) + 10)
        page.old_window(box, "Serial port")
        draw_form(page, box, rows)
        buttons = [closing(self.close, "Cancel"), Button("look", "Look again", self.look_for_ports)]
        if len(self.ports) > self.ROWS:
            buttons.append(Button("more", "More", self.show_more))
        page.old_buttons(box.bottom - 2, *buttons)

    def show_more(self) -> None:
        self.first_shown += self.ROWS
        if self.first_shown >= len(self.ports):
            self.first_shown = 0

    def choose(self, port: str) -> None:
        self.close()
        configure(self.stage, replace(self.platform.devices.setup, port=port))


class Calibration(Scene):
    """Shows each prompt of a stick's calibration, and closes when that is over."""

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self.platform.devices.teach(True)
        self.run(self._wait_for_end())

    def _wait_for_end(self) -> Script:
        before = self.platform.devices.setup.taught
        while self.platform.devices.reading().calibration:
            yield _REFRESH_SECONDS
        if self.platform.devices.setup.taught != before:
            self.stage.notify("The stick is learned, and will be remembered.")
        self.close()

    def draw(self, page: Page) -> None:
        box = middle(32, 11)
        page.old_window(box, "Teach a stick")
        prompt = self.platform.devices.reading().calibration
        page.old_picture(box.x + 3, box.y + 3, "joystick", BLUE)
        page.old_write(box.x + 9, box.y + 3, "Press FIRE" if prompt == "fire" else f"Push {prompt.upper()}", PURPLE)
        page.old_write(box.x + 9, box.y + 5, "and let go.", BLACK)
        page.old_buttons(box.bottom - 2, closing(self.close, "Cancel"))

    def left(self) -> None:
        self.platform.devices.teach(False)


class DeviceTest(Scene):
    """Shows the devices live. Fire and the left button are under test, so the focus does not begin on Done."""

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self.run(self._keep_redrawing())

    def _keep_redrawing(self) -> Script:
        while True:
            yield _REFRESH_SECONDS

    def draw(self, page: Page) -> None:
        reading = self.platform.devices.reading()
        page.old_window(WHOLE, "Device test")
        page.offer(Control("lamps", Box(1, 1, 38, 20), nothing))
        page.old_write(4, 2, "Stick", BLACK)
        for dy, row in enumerate(("·▲·", "◄●►", "·▼·"), -1):
            for dx, sign in enumerate(row, -1):
                self._lamp(page, Box(6 + 3 * dx, 7 + 3 * dy, 3, 3), sign, reading.direction == (dx, dy))
        page.old_write(15, 2, "Buttons", BLACK)
        for index, name in enumerate(("fire", "left", "right")):
            self._lamp(page, Box(15 + 8 * index, 4, 7, 3), name.capitalize(), name in reading.buttons)
        page.old_write(15, 9, "Pointer", BLACK)
        x, y = self.stage.pointer
        page.old_write(15, 11, f"x {x:3.0f}   y {y:3.0f}", BLUE)
        page.old_write(2, 14, cut(f"In use: {reading.in_use or 'no stick has fired yet'}", 36), BLACK)
        page.old_prose(Box(2, 16, 36, 5), _status(reading), RED if reading.fault else BLUE)
        page.old_centre(21, "Choose Done to leave.", DARK_GREY)
        page.old_buttons(23, closing(self.close, "Done"))

    def _lamp(self, page: Page, box: Box, text: str, lit: bool) -> None:
        colour = GREEN if lit else GREY
        label = f"▸{text}◂" if lit else text
        page.old_fill(box, colour)
        page.old_label(box.x, box.y + 1, label, colour, box.width, "^")

    def cancel(self) -> None:
        """Close, unless the cause is the right button or a held fire, which are under test too."""
        if not self.platform.devices.reading().buttons:
            self.close()
