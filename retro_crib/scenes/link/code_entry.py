"""Entering the six digits that let a guest in."""

from collections.abc import Callable

from retro_crib.c64.palette import BLUE, DARK_GREY, RED
from retro_crib.link.door import DIGITS
from retro_crib.scenes.ui.dialogs import middle
from retro_crib.scenes.ui.number_entry import keypad
from retro_crib.scenes.ui.page import Act, Button, Page, closing
from retro_crib.scenes.ui.stage import Scene, Stage


class CodeEntry(Scene):
    typing = True

    def __init__(self, stage: Stage, then: Callable[[str], object], code: str = "", leave: Act | None = None) -> None:
        super().__init__(stage)
        self.then, self.digits, self.leave = then, code, leave or self.close
        self.fault, self.focus = "", "ok" if code else "1"

    def draw(self, page: Page) -> None:
        page.window(box := middle(34, 18), "Retro Crib: the code")
        page.tall(14, box.y + 2, " ".join(self.digits.ljust(DIGITS, "_")), BLUE, reverse=False)
        page.centre(box.y + 5, self.fault or "It is on the host's screen.", RED if self.fault else DARK_GREY)
        keypad(page, box.y + 8, self.enter)
        page.buttons(box.bottom - 2, Button("ok", "OK", self.finish), closing(self.leave, "Cancel"))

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
        elif key in tuple("0123456789"):
            self.digits = key if len(self.digits) == DIGITS else self.digits + key
            self.focus = "ok" if len(self.digits) == DIGITS else self.focus

    def finish(self) -> None:
        if len(self.digits) == DIGITS:
            self.then(self.digits)
        else:
            self.fault = "A code has six digits."
