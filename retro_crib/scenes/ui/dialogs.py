"""Questions and forms. Each owns the screen."""

from collections.abc import Callable, Sequence
from functools import partial

from retro_crib.c64.geometry import COLUMNS, ROWS, Box
from retro_crib.c64.palette import DARK_GREY
from retro_crib.controls.actions import Step
from retro_crib.scenes.ui.controls import Act, Button, closing, nothing
from retro_crib.scenes.ui.page import Page
from retro_crib.scenes.ui.rows import Row, form_row
from retro_crib.scenes.ui.stage import Scene, Stage
from retro_crib.scenes.ui.text import wrapped


def middle(width: int, height: int) -> Box:
    return Box((COLUMNS - width) // 2, (ROWS - height + 1) // 2, width, height)


class Question(Scene):
    """The first answer has the focus, so it should be the harmless one."""

    def __init__(self, stage: Stage, title: str, text: str, *answers: Button) -> None:
        super().__init__(stage)
        self.title, self.text, self.answers = title, text, answers or (closing(nothing, "OK"),)

    def draw(self, page: Page) -> None:
        box = middle(COLUMNS - 2, min(len(wrapped(self.text, COLUMNS - 6)), 18) + 5)
        page.old_window(box, self.title)
        page.old_prose(Box(box.x + 2, box.y + 2, box.width - 4, box.height - 5), self.text)
        page.old_buttons(box.bottom - 2, *self.buttons())

    def buttons(self) -> list[Button]:
        return [each._replace(press=partial(self.answer, each)) for each in self.answers]

    def answer(self, button: Button) -> None:
        self.close()
        if button.press:
            button.press()

    def cancel(self) -> None:
        self.answer(next((each for each in self.answers if each.key == "esc"), closing(nothing)))


class Confirm(Question):
    """Y says yes, and any other key says no, an arrow too. A stick or a mouse chooses its answer."""

    def __init__(self, stage: Stage, title: str, text: str, act: Act) -> None:
        super().__init__(stage, title, text, closing(nothing, "No"), Button("yes", "Yes", act, "y"))

    def typed(self, key: str) -> bool:
        no, yes = self.answers
        self.answer(yes if key.lower() == "y" else no)
        return True

    def stepped(self, step: Step) -> bool:
        return self.stage.device == "keyboard" and self.typed("")


def draw_form(page: Page, box: Box, rows: Sequence[Row], pitch: int = 2) -> None:
    """Rows from the top of a window's box, and the focused one's note above its last line."""
    for index, row in enumerate(rows):
        form_row(page, Box(box.x + 1, box.y + 2 + pitch * index, box.width - 2), row)
    below = box.y + 4 + pitch * (len(rows) - 1)
    page.old_rule(box.x + 2, below, box.width - 4)
    steering = "Up and down choose a line, and left and right change it."
    advice = page.to_device(keyboard=steering, joystick=steering, mouse="Click a line to change it.")
    note = next((row.note for row in rows if row.id == page.focus), advice)
    page.old_prose(Box(box.x + 2, below + 1, box.width - 4, box.bottom - 3 - below), note, DARK_GREY)


def type_into(rows: Sequence[Row], focus: str, key: str) -> bool:
    """Give a digit to the row that has the focus, if it takes one."""
    typed = next((row.typed for row in rows if row.id == focus), None)
    if typed and key.isdecimal():
        typed(key)
    return typed is not None and key.isdecimal()


class Form(Scene):
    def __init__(self, stage: Stage, title: str, rows: Callable[[], list[Row]]) -> None:
        super().__init__(stage)
        self.title, self.rows = title, rows

    def draw(self, page: Page) -> None:
        rows = self.rows()
        box = middle(COLUMNS - 2, 2 * len(rows) + 9)
        page.old_window(box, self.title)
        draw_form(page, box, rows)
        page.old_buttons(box.bottom - 2, closing(self.close, "Done"))

    def typed(self, key: str) -> bool:
        return type_into(self.rows(), self.focus, key)
