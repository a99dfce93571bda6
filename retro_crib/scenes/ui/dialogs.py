"""Questions and forms."""

from collections.abc import Callable
from functools import partial

from retro_crib.c64.palette import DARK_GREY
from retro_crib.c64.screen import COLUMNS, ROWS, Box
from retro_crib.scenes.ui.page import Act, Page, wrapped
from retro_crib.scenes.ui.rows import Row, form_row
from retro_crib.scenes.ui.stage import Scene, Stage

Answer = tuple[str, Act | None, str]  # a label, an act and a hot key
_ADVICE = "Up and down choose a line, and left and right change it."


def middle(width: int, height: int) -> Box:
    return Box((COLUMNS - width) // 2, (ROWS - height + 1) // 2, width, height)


class Question(Scene):
    """The first answer has the focus, so it should be the harmless one."""

    overlay = True

    def __init__(self, stage: Stage, title: str, text: str, *answers: Answer) -> None:
        super().__init__(stage)
        self.title, self.text, self.answers = title, text, answers or (("OK", None, ""),)

    def draw(self, page: Page) -> None:
        box = middle(COLUMNS - 2, min(len(wrapped(self.text, COLUMNS - 6)), 16) + 5)
        page.window(box, self.title)
        page.prose(Box(box.x + 2, box.y + 2, box.width - 4, box.height - 5), self.text)
        page.buttons(box.bottom - 2, *((text, partial(self.answer, act), key) for text, act, key in self.answers))

    def answer(self, act: Act | None) -> None:
        self.close()
        if act:
            act()


class Confirm(Question):
    """Y says yes, and any other key says no."""

    def __init__(self, stage: Stage, title: str, text: str, act: Act) -> None:
        super().__init__(stage, title, text, ("No", None, "n"), ("Yes", act, "y"))

    def typed(self, key: str) -> bool:
        self.answer(self.answers[key.lower() == "y"][1])
        return True


def draw_form(page: Page, box: Box, items: list[Row], pitch: int = 2) -> None:
    """Items from the top of a window's box, and the focused one's note above its last line."""
    for row, item in enumerate(items):
        form_row(page, Box(box.x + 1, box.y + 2 + pitch * row, box.width - 2), item)
    below = box.y + 3 + pitch * (len(items) - 1)
    page.rule(box.x + 1, below, box.width - 2)
    note = next((item.note for item in items if item.label == page.focus), _ADVICE)
    page.prose(Box(box.x + 2, below + 1, box.width - 4, box.bottom - 3 - below), note, DARK_GREY)


class Form(Scene):
    overlay = True

    def __init__(self, stage: Stage, title: str, items: Callable[[], list[Row]]) -> None:
        super().__init__(stage)
        self.title, self.items = title, items

    def draw(self, page: Page) -> None:
        items = self.items()
        box = middle(COLUMNS, 2 * len(items) + 8)
        page.window(box, self.title)
        draw_form(page, box, items)
        page.buttons(box.bottom - 2, ("Done", self.close, ""))
