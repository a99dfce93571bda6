"""Draws what the devices are doing, for each screen that shows them live."""

from retro_crib.c64 import art
from retro_crib.c64.geometry import Box, Rect
from retro_crib.c64.palette import LIGHT_GREEN
from retro_crib.controls.setup import Reading
from retro_crib.scenes.ui import theme
from retro_crib.scenes.ui.controls import Control, nothing
from retro_crib.scenes.ui.layers import Backdrop
from retro_crib.scenes.ui.page import LINE, Page
from retro_crib.scenes.ui.stage import Scene
from retro_crib.scenes.ui.text import abridged

REFRESH_SECONDS = 1 / 30
_ADAPTERS = {"": "serial adapter", "mouse": "serial mouse", "joystick": "serial joystick"}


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


def draw_status(page: Page, rect: Rect, reading: Reading) -> None:
    lines = (rect.height + 4) // LINE
    ink = theme.HEADING if reading.fault else theme.VALUE
    page.prose(rect, abridged(_status(reading), rect.width // 8, lines), ink)


def draw_lamp(page: Page, box: Box, text: str, is_lit: bool) -> None:
    """A lamp is three rows high."""
    rect = box.rect
    page.rect(rect.grown(-1), LIGHT_GREEN if is_lit else theme.WELL, 5)
    page.write(rect.middle[0], rect.y + 8, text, theme.WELL if is_lit else theme.DISABLED, "^")
    if is_lit:
        left = (rect.middle[0] - 4 * len(text)) // 8 * 8
        page.read_as(left - 8, rect.y + 8, f"▸{text}◂")


class LampScene(Scene):
    """Shows the devices live. Their buttons are under test, so the focus begins where fire does nothing."""

    backdrop = Backdrop.HIDDEN

    def draw_lamps(self, page: Page, title: str) -> Rect:
        """Draw a sheet with a lamp for each switch, and return the room below them."""
        reading = self.platform.devices.reading()
        page.sheet(title)
        page.offer(Control("lamps", Box(1, 3, 38, 19), nothing))
        for dy, row in enumerate(("·▲·", "◄●►", "·▼·"), -1):
            for dx, sign in enumerate(row, -1):
                draw_lamp(page, Box(5 + 3 * dx, 7 + 3 * dy, 3, 3), sign, reading.direction == (dx, dy))
        # A stick's second button arrives as a right button.
        is_right = "right" in reading.buttons
        is_stick = self.platform.devices.in_hand == "joystick"
        page.paint(104, 32, art.pictures()["small-joystick"], theme.NOTE)
        draw_lamp(page, Box(18, 4, 8, 3), "Fire", "fire" in reading.buttons)
        draw_lamp(page, Box(27, 4, 8, 3), "Back", is_right and is_stick)
        page.paint(104, 64, art.pictures()["small-mouse"], theme.NOTE)
        draw_lamp(page, Box(18, 8, 8, 3), "Left", "left" in reading.buttons)
        draw_lamp(page, Box(27, 8, 9, 3), "Right", is_right and not is_stick)
        x, y = self.stage.pointer
        page.write(152, 96, f"x {x:3.0f}   y {y:3.0f}", theme.VALUE)
        page.rule(16, 115, 288)
        return Rect(16, 124, 288, 48)

    def cancel(self) -> None:
        """Close, unless the cause is the right button or a held fire, which are under test too."""
        if not self.platform.devices.reading().buttons:
            self.close()
