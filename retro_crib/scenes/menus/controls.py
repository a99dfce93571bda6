"""These screens set up, calibrate and test the devices."""

from dataclasses import replace
from functools import partial
from typing import Any

from retro_crib.c64 import art
from retro_crib.c64.geometry import Box, Rect
from retro_crib.c64.palette import LIGHT_GREEN
from retro_crib.controls.setup import DEVICES, PROTOCOLS, SPEEDS, Reading, Setup
from retro_crib.scenes.ui import theme
from retro_crib.scenes.ui.controls import Button, Control, closing, nothing
from retro_crib.scenes.ui.dialogs import NOTE_ROWS, Confirm, Form, draw_answers, draw_note, middle
from retro_crib.scenes.ui.page import LINE, Page
from retro_crib.scenes.ui.rows import ROW_HEIGHT, Pager, Row, bar, choice, draw_rows, focused_note
from retro_crib.scenes.ui.stage import Backdrop, Scene, Script, Stage
from retro_crib.scenes.ui.text import abridged, cut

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
}
_BUTTON_NOTES = {
    "teach": "This is for a USB joystick that the game does not understand.",
    "test": "See the stick, buttons and pointer.",
}
_ARROWS = {"up": ("▲", 0, -1), "down": ("▼", 0, 1), "left": ("◄", -1, 0), "right": ("►", 1, 0), "fire": ("●", 0, 0)}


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


def _draw_status(page: Page, rect: Rect, reading: Reading) -> None:
    lines = (rect.height + 4) // LINE
    ink = theme.HEADING if reading.fault else theme.VALUE
    page.prose(rect, abridged(_status(reading), rect.width // 8, lines), ink)


def _draw_lamp(page: Page, box: Box, text: str, is_lit: bool) -> None:
    """A lamp is three rows high."""
    rect = box.rect
    page.rect(rect.grown(-1), LIGHT_GREEN if is_lit else theme.WELL, 5)
    page.write(rect.middle[0], rect.y + 8, text, theme.WELL if is_lit else theme.DISABLED, "^")
    if is_lit:
        left = (rect.middle[0] - 4 * len(text)) // 8 * 8
        page.read_as(left - 8, rect.y + 8, f"▸{text}◂")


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
        stage.push(Confirm(stage, "Controls", text, partial(devices.configure, setup), "icon-warning"))
    else:
        devices.configure(setup)


class Controls(Scene):
    """Shows the set-up as a form, above a line on what is connected."""

    backdrop = Backdrop.HIDDEN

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
        rows = self.rows()
        reading = self.platform.devices.reading()
        page.sheet("Controls")
        for index, device in enumerate(DEVICES):
            ink = theme.TEXT if device == self.platform.devices.setup.device else theme.DISABLED
            page.paint(12, 28 + 32 * index, art.pictures()[f"small-{device}"], ink)
        draw_rows(page, Box(5, 3, 34, 12), rows)
        page.rule(16, 123, 288)
        if reading.fault:
            _draw_status(page, Rect(16, 128, 288, 44), reading)
        else:
            note = focused_note(page, rows, _BUTTON_NOTES.get(page.focus, ""))
            page.prose(Rect(16, 128, 288, 20), note, theme.NOTE)
            _draw_status(page, Rect(16, 156, 288, 20), reading)
        page.foot(
            Button("teach", "Teach a stick", self.stage.opener(Calibration)),
            Button("test", "Test", self.stage.opener(DeviceTest)),
            closing(self.close, "Done"),
        )


class PortChoice(Scene):
    """Lists the serial ports. They are not a value that turns, because passing over a port must not open it."""

    MOST_SHOWN = 5

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self.ports: list[tuple[str, str]] = []
        self.pager = Pager()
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
        self.focus = chosen or "none"

    def draw(self, page: Page) -> None:
        rows = [Row("none", "None", partial(self.choose, ""), note="USB devices need no serial port.")]
        for path, description in self.ports:
            rows.append(Row(path, cut(path, 34), partial(self.choose, path), note=abridged(description or path, 34, 2)))
        list_rows = ROW_HEIGHT * min(len(rows), self.MOST_SHOWN)
        box = middle(40, list_rows + NOTE_ROWS + 9)
        ports = Box(2, box.y + 4, 36, list_rows)
        page.panel(box, "Serial port")
        draw_note(page, Box(2, ports.bottom, 36, NOTE_ROWS), rows, "Choose the port that the adapter is plugged into.")
        self.pager.draw(page, ports, rows)
        draw_answers(page, box, closing(self.close, "Cancel"), Button("look", "Look again", self.look_for_ports))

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
        prompt = self.platform.devices.reading().calibration
        box = middle(38, 19)
        page.panel(box, "Teach a stick")
        well = Box(3, box.y + 4, 12, 9).rect
        page.rect(well, theme.WELL, 5)
        page.paint(well.x + 8, well.y + 8, art.pictures()["big-joystick"])
        for name, (sign, dx, dy) in _ARROWS.items():
            _draw_lamp(page, Box(19 + 3 * dx, box.y + 7 + 3 * dy, 3, 3), sign, name == prompt)
        page.tall(208, well.y + 16, "Press FIRE" if prompt == "fire" else f"Push {prompt.upper()}", theme.HEADING)
        page.write(208, well.y + 40, "and let go.")
        draw_answers(page, box, closing(self.close, "Cancel"))

    def left(self) -> None:
        self.platform.devices.teach(False)


class DeviceTest(Scene):
    """Shows the devices live. Fire and the left button are under test, so the focus does not begin on Done."""

    backdrop = Backdrop.HIDDEN

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self.run(self._keep_redrawing())

    def _keep_redrawing(self) -> Script:
        while True:
            yield _REFRESH_SECONDS

    def draw(self, page: Page) -> None:
        reading = self.platform.devices.reading()
        page.sheet("Device test")
        page.offer(Control("lamps", Box(1, 3, 38, 19), nothing))
        for dy, row in enumerate(("·▲·", "◄●►", "·▼·"), -1):
            for dx, sign in enumerate(row, -1):
                _draw_lamp(page, Box(5 + 3 * dx, 7 + 3 * dy, 3, 3), sign, reading.direction == (dx, dy))
        page.paint(104, 32, art.pictures()["small-joystick"], theme.NOTE)
        _draw_lamp(page, Box(18, 4, 8, 3), "Fire", "fire" in reading.buttons)
        page.paint(104, 64, art.pictures()["small-mouse"], theme.NOTE)
        _draw_lamp(page, Box(18, 8, 8, 3), "Left", "left" in reading.buttons)
        _draw_lamp(page, Box(27, 8, 9, 3), "Right", "right" in reading.buttons)
        x, y = self.stage.pointer
        page.write(152, 96, f"x {x:3.0f}   y {y:3.0f}", theme.VALUE)
        page.rule(16, 115, 288)
        page.write(16, 124, cut(f"In use: {reading.in_use or 'no stick has fired yet'}", 36))
        _draw_status(page, Rect(16, 140, 288, 32), reading)
        page.write(8, 188, "Choose Done to leave.", theme.NOTE)
        page.foot(closing(self.close, "Done"))

    def cancel(self) -> None:
        """Close, unless the cause is the right button or a held fire, which are under test too."""
        if not self.platform.devices.reading().buttons:
            self.close()
