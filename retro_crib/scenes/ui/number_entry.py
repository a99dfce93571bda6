"""Entering a number, by keys or from figures on the screen."""

from collections.abc import Callable, Sequence
from functools import partial

from retro_crib.c64.geometry import Box
from retro_crib.c64.palette import BLUE, DARK_GREY, RED
from retro_crib.scenes.ui.controls import Button, closing
from retro_crib.scenes.ui.dialogs import middle
from retro_crib.scenes.ui.page import Page
from retro_crib.scenes.ui.rows import Row
from retro_crib.scenes.ui.stage import Scene, Stage

Change = Callable[[int], object]


def number(stage: Stage, row: Row, value: int, allowed: range, usual: Sequence[int], change: Change) -> Row:
    """The arrows go from one usual value to the next. A press or a digit asks for any other."""

    def turn(by: int) -> None:
        ahead = [each for each in usual if (each - value) * by > 0 and each in allowed]
        change(min(ahead, key=lambda each: abs(each - value), default=value))

    def ask(digit: str = "") -> None:
        stage.push(NumberEntry(stage, row.label, value, allowed, change, digit))

    return row._replace(press=ask, value=str(value or "None"), turn=turn, typed=ask)


def keypad(page: Page, y: int, enter: Callable[[str], object]) -> None:
    for row, digits in enumerate(("12345", "67890")):
        page.old_buttons(y + 2 * row, *(Button(digit, digit, partial(enter, digit)) for digit in digits))
    page.old_buttons(y + 4, Button("delete", "Delete", partial(enter, "backspace")))


class NumberEntry(Scene):
    typing = True

    def __init__(self, stage: Stage, title: str, value: int, allowed: range, change: Change, digits: str = "") -> None:
        super().__init__(stage)
        self.title, self.value, self.allowed, self.change = title, value, allowed, change
        self.digits, self.refused, self.focus = digits, False, "ok"

    @property
    def shown(self) -> int:
        return int(self.digits) if self.digits else self.value

    def draw(self, page: Page) -> None:
        page.old_window(box := middle(28, 17), self.title)
        page.old_figure(Box(box.x, box.y + 2, box.width, 2), self.shown, BLUE, reverse=False, align="^")
        page.old_centre(box.y + 5, f"From {self.allowed[0]} to {self.allowed[-1]}", RED if self.refused else DARK_GREY)
        keypad(page, box.y + 7, self.enter)
        page.old_buttons(box.bottom - 2, Button("ok", "OK", self.finish), closing(self.close, "Cancel"))

    def typed(self, key: str) -> bool:
        self.enter(key)
        self.focus = "ok"
        return True

    def enter(self, key: str) -> None:
        if key == "backspace":
            self.digits = str(self.shown)[:-1] or "0"
        elif key.isdecimal():
            self.digits = key if self.refused else (self.digits + key)[-3:]
        self.refused = False

    def finish(self) -> None:
        if self.shown in self.allowed:
            self.close()
            self.change(self.shown)
        else:
            self.refused = True
            self.platform.sound("error")
