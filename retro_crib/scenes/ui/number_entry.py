"""Entering a number, by keys or from figures on the screen."""

from collections.abc import Callable, Sequence

from retro_crib.c64.geometry import Box
from retro_crib.scenes.ui import theme
from retro_crib.scenes.ui.controls import Button, closing
from retro_crib.scenes.ui.dialogs import draw_answers, middle
from retro_crib.scenes.ui.keys import draw_field, draw_keypad
from retro_crib.scenes.ui.page import Page
from retro_crib.scenes.ui.rows import Row
from retro_crib.scenes.ui.stage import Scene, Stage

Change = Callable[[int], object]
_MOST_DIGITS = 3


def number(stage: Stage, row: Row, value: int, allowed: range, usual: Sequence[int], change: Change) -> Row:
    """The arrows go from one usual value to the next. A press or a digit asks for any other."""

    def turn(by: int) -> None:
        ahead = [each for each in usual if (each - value) * by > 0 and each in allowed]
        change(min(ahead, key=lambda each: abs(each - value), default=value))

    def ask(digit: str = "") -> None:
        stage.push(NumberEntry(stage, row.label, value, allowed, change, digit))

    return row._replace(press=ask, value=str(value or "None"), turn=turn, typed=ask)


class NumberEntry(Scene):
    typing = True

    def __init__(self, stage: Stage, title: str, value: int, allowed: range, change: Change, digits: str = "") -> None:
        super().__init__(stage)
        self.title = title
        self.value = value
        self.allowed = allowed
        self.change = change
        self.digits = digits
        self.refused = False
        self.focus = "ok"

    @property
    def shown(self) -> int:
        return int(self.digits) if self.digits else self.value

    def draw(self, page: Page) -> None:
        box = middle(27, 23)
        page.panel(box, self.title)
        field = draw_field(page, Box(15, box.y + 4, 9, 3))
        centre = field.middle[0]
        page.figure(centre, field.y + 5, self.shown, theme.VALUE, "^")
        limits = f"{self.allowed[0]} to {self.allowed[-1]}"
        if self.refused:
            page.write(centre, field.bottom + 8, f"It must be {limits}", theme.HEADING, "^")
        else:
            page.write(centre, field.bottom + 8, f"From {limits}", theme.NOTE, "^")
        draw_keypad(page, box.y + 11, self.enter)
        draw_answers(page, box, closing(self.close, "Cancel"), Button("ok", "OK", self.finish))

    def typed(self, key: str) -> bool:
        self.enter(key)
        self.focus = "ok"
        return True

    def enter(self, key: str) -> None:
        if key == "backspace":
            self.digits = str(self.shown)[:-1] or "0"
        elif key.isdecimal():
            self.digits = key if self.refused else (self.digits + key)[-_MOST_DIGITS:]
        self.refused = False

    def finish(self) -> None:
        if self.shown in self.allowed:
            self.close()
            self.change(self.shown)
        else:
            self.refused = True
            self.platform.sound("error")
