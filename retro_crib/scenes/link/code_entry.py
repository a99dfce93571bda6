"""Entering the digits that let a guest in."""

from collections.abc import Callable
from string import digits as DECIMAL_DIGITS

from retro_crib.c64.geometry import Box
from retro_crib.link.greeting import DIGITS
from retro_crib.scenes.ui import theme
from retro_crib.scenes.ui.controls import Act, Button, closing
from retro_crib.scenes.ui.keys import draw_field, draw_keypad
from retro_crib.scenes.ui.layers import Backdrop
from retro_crib.scenes.ui.page import Page
from retro_crib.scenes.ui.stage import Scene, Stage


class CodeEntry(Scene):
    backdrop = Backdrop.HIDDEN
    typing = True

    def __init__(
        self,
        stage: Stage,
        then: Callable[[str], object],
        code: str = "",
        leave: Act | None = None,
        length: int = DIGITS,
    ) -> None:
        super().__init__(stage)
        self.length = length
        self.then = then
        self.leave = leave or self.close
        self.digits = code
        self.fault = ""  # What is wrong with the digits.
        self.state = ""  # What the host says meanwhile.
        self.focus = "ok" if code else "1"

    def draw(self, page: Page) -> None:
        page.sheet("Enter the code")
        # The digits stand in threes, as they are read out.
        groups = self.length // 3
        for group in range(groups):
            field = draw_field(page, Box(20 - 5 * groups + 10 * group, 4, 9, 3))
            for place, digit in enumerate(self.digits.ljust(self.length, ".")[3 * group :][:3]):
                page.tall(field.x + 16 + 16 * place, field.y + 4, digit, theme.VALUE)
        news = self.fault or self.state
        ink = theme.HEADING if news else theme.NOTE
        page.write(160, 68, news or "It is on the host's screen.", ink, "^")
        draw_keypad(page, 12, self.enter)
        page.foot(closing(self.leave, "Cancel"), Button("ok", "OK", self.finish))

    def explain(self, state: str) -> None:
        if state != self.state:
            self.state = state
            self.stage.touch()

    def clear(self, fault: str) -> None:
        self.digits = ""
        self.fault = fault
        self.stage.touch()

    def cancel(self) -> None:
        self.leave()

    def typed(self, key: str) -> bool:
        self.enter(key)
        self.focus = "ok"
        return True

    def enter(self, key: str) -> None:
        self.fault = ""
        if key == "backspace":
            self.digits = self.digits[:-1]
        elif len(key) == 1 and key in DECIMAL_DIGITS:
            # A digit after the last one begins the code again.
            self.digits = key if len(self.digits) == self.length else self.digits + key
            if len(self.digits) == self.length:
                self.focus = "ok"

    def finish(self) -> None:
        if len(self.digits) == self.length:
            self.then(self.digits)
        else:
            self.fault = f"A code has {self.length} digits."
