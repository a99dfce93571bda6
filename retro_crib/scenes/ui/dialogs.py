"""Questions and forms."""

from collections.abc import Callable
from functools import partial

from retro_crib.c64.palette import DARK_GREY
from retro_crib.c64.screen import COLUMNS, ROWS, Box
from retro_crib.scenes.ui.page import Act, Button, Page, nothing, wrapped
from retro_crib.scenes.ui.rows import Row, form_row
from retro_crib.scenes.ui.stage import Scene, Stage

_ADVICE = "Up and down choose a line, and left and right change it."


def middle(width: int, height: int) -> Box:
    return Box((COLUMNS - width) // 2, (ROWS - height + 1) // 2, width, height)


class Question(Scene):
    """The first answer has the focus, so it should be the harmless one."""

    overlay = True

    def __init__(self, stage: Stage, title: str, text: str, *answers: Button) -> None:
        super().__init__(stage)
        self.title, self.text, self.answers = title, text, answers or (Button("ok", "OK", nothing),)

    def draw(self, page: Page) -> None:
        box = middle(COLUMNS - 2, min(len(wrapped(self.text, COLUMNS - 6)), 16) + 5)
        page.window(box, self.title)
        page.prose(Box(box.x + 2, box.y + 2, box.width - 4, box.height - 5), self.text)
        page.buttons(box.bottom - 2, *(each._replace(press=partial(self.answer, each)) for each in self.answers))

    def answer(self, button: Button) -> None:
        self.close()
        button.press()


class Confirm(Question):
    """Y says yes, and any other key says no."""

    def __init__(self, stage: Stage, title: str, text: str, act: Act) -> None:
        super().__init__(stage, title, text, Button("no", "No", nothing, "n"), Button("yes", "Yes", act, "y"))

    def typed(self, key: str) -> bool:
        no, yes = self.answers
        self.answer(yes if key.lower() == "y" else no)
        return True


def draw_form(page: Page, box: Box, rows: list[Row], pitch: int = 2) -> None:
    """Rows from the top of a window's box, and the focused one's note above its last line."""
    for index, row in enumerate(rows):
        form_row(page, Box(box.x + 1, box.y + 2 + pitch * index, box.width - 2), row)
    below = box.y + 3 + pitch * (len(rows) - 1)
    page.rule(box.x + 1, below, box.width - 2)
    note = next((row.note for row in rows if row.id == page.focus), _ADVICE)
    page.prose(Box(box.x + 2, below + 1, box.width - 4, box.bottom - 3 - below), note, DARK_GREY)


class Form(Scene):
    overlay = True

    def __init__(self, stage: Stage, title: str, rows: Callable[[], list[Row]]) -> None:
        super().__init__(stage)
        self.title, self.rows = title, rows

    def draw(self, page: Page) -> None:
        rows = self.rows()
        box = middle(COLUMNS, 2 * len(rows) + 8)
        page.window(box, self.title)
        draw_form(page, box, rows)
        page.buttons(box.bottom - 2, Button("done", "Done", self.close))
