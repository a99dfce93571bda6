"""Questions and forms. Each lies over the dimmed table, and takes every press."""

from collections.abc import Callable, Sequence
from functools import partial

from retro_crib.c64 import art
from retro_crib.c64.geometry import COLUMNS, ROWS, Box, Rect
from retro_crib.controls.actions import Step
from retro_crib.scenes.ui import theme
from retro_crib.scenes.ui.controls import Act, Button, closing, nothing
from retro_crib.scenes.ui.page import Page, prose_height, prose_lines
from retro_crib.scenes.ui.rows import ROW_HEIGHT, Row, draw_rows, focused_note
from retro_crib.scenes.ui.stage import Scene, Stage
from retro_crib.scenes.ui.text import abridged, cut, wrapped

NOTE_ROWS = 5  # A form's rule, and two lines of its note.
_WIDTH = COLUMNS - 2
_TEXT_WIDTH = _WIDTH - 4
_HEAD_ROWS = 4  # A panel's title, and a blank row under it.
_BUTTON_ROWS = 3  # A line of buttons, and a blank row under it.
_PICTURE_COLUMNS = 5  # A question's picture, and a blank column after it.


def middle(width: int, height: int) -> Box:
    return Box((COLUMNS - width) // 2, (ROWS - height + 1) // 2, width, height)


def draw_answers(page: Page, box: Box, *buttons: Button) -> None:
    """Draw one line of buttons at the foot of a panel."""
    page.buttons(box.bottom - 1 - _BUTTON_ROWS, *buttons)


def _in_lines(buttons: list[Button]) -> list[list[Button]]:
    """If the buttons do not fit side by side, the first, which is the harmless one, goes below the others."""
    if sum(button.width + 1 for button in buttons) - 1 <= _TEXT_WIDTH:
        return [buttons]
    return [buttons[1:], buttons[:1]]


def draw_question(page: Page, title: str, text: str, buttons: list[Button], picture: str = "") -> None:
    """Draw a panel that is as high as its text needs. The picture, of 4 x 4 cells, gives way to a long text."""
    lines_of_buttons = _in_lines(buttons)
    other_rows = _HEAD_ROWS + 1 + _BUTTON_ROWS * len(lines_of_buttons) + 1
    most_lines = prose_lines(8 * (ROWS - other_rows))
    if len(wrapped(text, _TEXT_WIDTH - _PICTURE_COLUMNS)) > most_lines:
        picture = ""
    indent = _PICTURE_COLUMNS if picture else 0
    columns = _TEXT_WIDTH - indent
    text = abridged(text, columns, most_lines)
    height = prose_height(text, columns)
    text_rows = max((height + 7) // 8, indent - 1)
    box = middle(_WIDTH, other_rows + text_rows)
    page.panel(box, cut(title, _WIDTH - 2))
    room = Box(box.x + 2, box.y + _HEAD_ROWS, _TEXT_WIDTH, text_rows).rect
    if picture:
        page.paint(room.x, room.y, art.pictures()[picture])
    top = room.y + (room.height - height) // 8 * 4  # This centres the text, to the nearest half of a row above.
    page.prose(Rect(room.x + 8 * indent, top, 8 * columns, height), text)
    row = box.y + _HEAD_ROWS + text_rows + 1
    # They are drawn from the lowest line up, so that the first button is the first control, and has the focus.
    for number, line in reversed(list(enumerate(lines_of_buttons))):
        page.buttons(row + _BUTTON_ROWS * number, *line)


class Question(Scene):
    """The first answer has the focus, so it should be the harmless one."""

    def __init__(self, stage: Stage, title: str, text: str, *answers: Button, picture: str = "") -> None:
        super().__init__(stage)
        self.title = title
        self.text = text
        self.answers = answers or (closing(nothing, "OK"),)
        self.picture = picture

    def draw(self, page: Page) -> None:
        draw_question(page, self.title, self.text, self.buttons(), self.picture)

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

    def __init__(self, stage: Stage, title: str, text: str, act: Act, picture: str = "") -> None:
        super().__init__(stage, title, text, closing(nothing, "No"), Button("yes", "Yes", act, "y"), picture=picture)

    def typed(self, key: str) -> bool:
        no, yes = self.answers
        self.answer(yes if key.lower() == "y" else no)
        return True

    def stepped(self, step: Step) -> bool:
        return self.stage.device == "keyboard" and self.typed("")


def draw_note(page: Page, box: Box, rows: Sequence[Row], otherwise: str = "") -> None:
    """Draw a rule, and under it the note of the row that has the focus. The box is `NOTE_ROWS` high or more."""
    steering = "Up and down choose a line, and left and right change it."
    advice = page.to_device(keyboard=steering, joystick=steering, mouse="Click a line to change it.")
    rect = box.rect.grown(-8, 0)
    page.rule(rect.x, rect.y + 7, rect.width)
    note = focused_note(page, rows, otherwise or advice)
    page.prose(Rect(rect.x, rect.y + 16, rect.width, rect.height - 16), note, theme.NOTE)


def draw_form(page: Page, box: Box, rows: Sequence[Row]) -> None:
    """Draw rows from the top of this part of a panel, and the focused one's note below them."""
    draw_rows(page, box, rows)
    used = ROW_HEIGHT * len(rows)
    draw_note(page, Box(box.x, box.y + used, box.width, box.height - used), rows)


def type_into(rows: Sequence[Row], focus: str, key: str) -> bool:
    """Give a digit to the row that has the focus, and say whether it took it."""
    typed = next((row.typed for row in rows if row.id == focus), None)
    if typed is None or not key.isdecimal():
        return False
    typed(key)
    return True


class Form(Scene):
    def __init__(self, stage: Stage, title: str, rows: Callable[[], list[Row]]) -> None:
        super().__init__(stage)
        self.title = title
        self.rows = rows

    def draw(self, page: Page) -> None:
        rows = self.rows()
        form_rows = ROW_HEIGHT * len(rows) + NOTE_ROWS
        box = middle(COLUMNS, _HEAD_ROWS + form_rows + _BUTTON_ROWS + 2)
        page.panel(box, self.title)
        draw_form(page, Box(box.x + 2, box.y + _HEAD_ROWS, box.width - 4, form_rows), rows)
        draw_answers(page, box, closing(self.close, "Done"))

    def typed(self, key: str) -> bool:
        return type_into(self.rows(), self.focus, key)
