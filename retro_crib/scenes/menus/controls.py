"""The Controls screen, where the devices are set up."""

from dataclasses import replace
from functools import partial
from typing import Any

from retro_crib.c64 import art
from retro_crib.c64.geometry import Box, Rect
from retro_crib.controls.setup import DEVICES, PROTOCOLS, SPEEDS, Setup
from retro_crib.scenes.menus.device_change import configure
from retro_crib.scenes.menus.device_lamps import draw_status
from retro_crib.scenes.menus.device_report import offer_report
from retro_crib.scenes.menus.device_test import Calibration, DeviceTest
from retro_crib.scenes.menus.find_adapter import TITLE, PortChoice, short_name
from retro_crib.scenes.ui import theme
from retro_crib.scenes.ui.controls import Button, closing
from retro_crib.scenes.ui.dialogs import Form
from retro_crib.scenes.ui.layers import Backdrop
from retro_crib.scenes.ui.page import Page
from retro_crib.scenes.ui.rows import Row, choice, draw_rows, focused_note
from retro_crib.scenes.ui.stage import Scene

_PINS = ("Up", "Down", "Left", "Right", "Fire")
_LAST_PIN = 69  # An Arduino Mega has no more.
_NOTES = {
    "device": "Choose what you play with. The keyboard always works as well.",
    "port": "Set up an Arduino or a PC mouse. Never put a 1351 in a serial port.",
    "protocol": "Choose how the adapter talks. Our Arduino adapter uses db9.",
    "pins": "Choose the board's pins for up, down, left, right and fire.",
    "capture": "Keep the pointer from sliding out of the window.",
    "speed": "Set the speed of an adapter's mouse, or of a captured pointer.",
}
_BUTTON_NOTES = {
    "teach": "Teach the game an odd USB stick, or give a pad a Back button.",
    "test": "See what your stick or mouse is sending.",
    "report": "If a device misbehaves, this writes a file that shows how.",
}


def _rows_that_apply(setup: Setup) -> dict[str, bool]:
    has_port = setup.port != ""
    is_mouse = setup.device == "mouse"
    speaks_as_mouse = {"db9": is_mouse, "firmata": False}.get(setup.protocol, True)
    return {
        "device": True,
        "port": True,
        "protocol": has_port,
        "pins": has_port and setup.protocol == "firmata",
        "capture": is_mouse or setup.capture,
        "speed": setup.capture or (has_port and speaks_as_mouse),
    }


class Controls(Scene):
    """Shows the set-up as a form, above a line on what is connected."""

    backdrop = Backdrop.HIDDEN

    def change(self, **changes: Any) -> None:  # noqa: ANN401 - each part of the set-up has a type of its own
        configure(self.stage, replace(self.platform.devices.setup, **changes))

    def rows(self) -> list[Row]:
        stage = self.stage
        setup = self.platform.devices.setup
        open_pins = stage.opener(Form, "Firmata's pins", self.pin_rows)
        rows = [
            choice("device", "Device", DEVICES, setup.device, lambda value: self.change(device=value)),
            Row("port", TITLE, stage.opener(PortChoice), short_name(setup.port) or "None yet"),
            choice("protocol", "Protocol", PROTOCOLS, setup.protocol, lambda value: self.change(protocol=value), str),
            Row("pins", "Firmata's pins", open_pins, ",".join(str(pin) for pin in setup.pins)),
            choice("capture", "Capture pointer", (False, True), setup.capture, lambda on: self.change(capture=on)),
            choice("speed", "Pointer speed", SPEEDS, setup.speed, lambda value: self.change(speed=value)),
        ]
        applies = _rows_that_apply(setup)
        # The row in focus stays, so that turning it off does not pull it from under the player's finger.
        return [row._replace(note=_NOTES[row.id]) for row in rows if applies[row.id] or row.id == self.focus]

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
            draw_status(page, Rect(16, 128, 288, 44), reading)
        else:
            note = focused_note(page, rows, _BUTTON_NOTES.get(page.focus, ""))
            page.prose(Rect(16, 128, 288, 20), note, theme.NOTE)
            draw_status(page, Rect(16, 156, 288, 20), reading)
        page.foot(
            Button("teach", "Teach", self.stage.opener(Calibration)),
            Button("test", "Test", self.stage.opener(DeviceTest)),
            Button("report", "Report", partial(offer_report, self.stage)),
            closing(self.close, "Done"),
        )
