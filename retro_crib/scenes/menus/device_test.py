"""These screens test the devices, and teach the game a stick."""

from retro_crib.c64 import art
from retro_crib.c64.geometry import Box, Rect
from retro_crib.scenes.menus.device_lamps import REFRESH_SECONDS, LampScene, draw_lamp, draw_status
from retro_crib.scenes.ui import theme
from retro_crib.scenes.ui.controls import closing
from retro_crib.scenes.ui.layers import Backdrop
from retro_crib.scenes.ui.page import FOOT_ROW, Page
from retro_crib.scenes.ui.stage import Scene, Script, Stage
from retro_crib.scenes.ui.text import cut

_ARROWS = {"up": ("▲", 0, -1), "down": ("▼", 0, 1), "left": ("◄", -1, 0), "right": ("►", 1, 0), "fire": ("●", 0, 0)}
_HOW_TO_TEACH = "Use the USB stick or pad that you want to teach."
_HOW_TO_TEACH_BACK = "Any second button can be Back. If there is none, press fire again."


class Calibration(Scene):
    """Shows each prompt of a stick's calibration, and closes when that is over."""

    backdrop = Backdrop.HIDDEN

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self.platform.devices.teach(True)
        self.run(self._wait_for_end())

    def _wait_for_end(self) -> Script:
        before = self.platform.devices.setup.taught
        while self.platform.devices.reading().calibration:
            yield REFRESH_SECONDS
        if self.platform.devices.setup.taught != before:
            self.stage.notify("The stick is learned, and will be remembered.")
        self.close()

    def draw(self, page: Page) -> None:
        prompt = self.platform.devices.reading().calibration
        page.sheet("Teach a stick")
        well = Box(2, 5, 12, 9).rect
        page.rect(well, theme.WELL, 5)
        page.paint(well.x + 8, well.y + 8, art.pictures()["big-joystick"])
        for name, (sign, dx, dy) in _ARROWS.items():
            draw_lamp(page, Box(18 + 3 * dx, 8 + 3 * dy, 3, 3), sign, name == prompt)
        verb = "Press" if prompt in ("fire", "back") else "Push"
        page.tall(208, well.y + 16, f"{verb} {prompt.upper()}", theme.HEADING)
        page.write(208, well.y + 40, "and let go.")
        page.rule(16, 131, 288)
        page.prose(Rect(16, 144, 288, 20), _HOW_TO_TEACH_BACK if prompt == "back" else _HOW_TO_TEACH, theme.NOTE)
        page.buttons(FOOT_ROW, closing(self.close, "Cancel"), left=0)

    def left(self) -> None:
        self.platform.devices.teach(False)


class DeviceTest(LampScene):
    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self.run(self._keep_redrawing())

    def _keep_redrawing(self) -> Script:
        while True:
            yield REFRESH_SECONDS

    def draw(self, page: Page) -> None:
        reading = self.platform.devices.reading()
        room = self.draw_lamps(page, "Device test")
        page.write(room.x, room.y, cut(f"In use: {reading.in_use or 'no stick has fired yet'}", 36))
        draw_status(page, Rect(room.x, room.y + 16, room.width, 32), reading)
        page.write(8, 188, "Choose Done to leave.", theme.NOTE)
        page.foot(closing(self.close, "Done"))
