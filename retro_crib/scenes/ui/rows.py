"""Lines of menus and forms: an act, or a value that turns."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

from retro_crib.c64.geometry import Box, Rect
from retro_crib.scenes.ui import theme
from retro_crib.scenes.ui.controls import POINTER, Act, Control
from retro_crib.scenes.ui.page import Page
from retro_crib.scenes.ui.stage import Stage
from retro_crib.scenes.ui.text import cut

T = TypeVar("T")
ROW_HEIGHT = 2


class Row(NamedTuple):
    id: str
    label: str
    press: Act
    value: str = ""
    turn: Callable[[int], object] | None = None
    note: str = ""  # It says what the row does, or why it is barred.
    barred: bool = False
    key: str = ""
    typed: Callable[[str], object] | None = None  # It takes a digit.
    room: int = 14  # A form has so many letters for its value.
    submenu: Callable[[], list["Row"]] | None = None  # In a menu, choosing the row shows these in its place.


def word(value: object) -> str:
    if isinstance(value, bool):
        return "On" if value else "Off"
    return str(value).capitalize()


def choice(
    id: str, label: str, values: Sequence[T], value: T, change: Callable[[T], object], show: Callable[[T], str] = word
) -> Row:
    """Return a row that turns through these values, and wraps round."""

    def turn(by: int) -> None:
        index = values.index(value) if value in values else 0
        change(values[(index + by) % len(values)])

    return Row(id, label, partial(turn, 1), show(value), turn)


def greyed_out(row: Row, stage: Stage, why: str) -> Row:
    """Return the row so that it refuses each press, and says why. If `why` is empty, the row stays as it is."""

    def refuse(by: int = 0) -> None:
        stage.platform.sound("error")
        stage.notify(why)

    if not why:
        return row
    return row._replace(press=refuse, turn=row.turn and refuse, note=why, barred=True)


def focused_note(page: Page, rows: Sequence[Row], otherwise: str = "") -> str:
    return next((row.note for row in rows if row.id == page.focus and row.note), otherwise)


def ink_of(row: Row, has_focus: bool, usual: int) -> int:
    """Return the colour for a part of a row that is otherwise written in `usual`."""
    if row.barred:
        return theme.DISABLED if has_focus else theme.BARRED
    return theme.TEXT_IN_FOCUS if has_focus else usual


def form_row(page: Page, box: Box, row: Row) -> None:
    """Draw a label at the left, and at the right its value between two arrows that can be clicked."""
    right_arrow = box.right - 2
    left_arrow = right_arrow - row.room - 1

    def click() -> None:
        column = int(page.pointer_position[0] // 8)
        if row.turn and abs(column - left_arrow) <= 1:
            row.turn(-1)
        elif row.turn and abs(column - right_arrow) <= 1:
            row.turn(1)
        else:
            row.press()

    has_focus = page.offer(Control(row.id, box, row.press, row.key, click, row.turn, label=row.label))
    page.bar(box, has_focus)
    y = box.rect.y + 4
    page.write(box.rect.x + 8, y, row.label, ink_of(row, has_focus, theme.TEXT))
    value = cut(row.value, row.room)
    page.write(4 * (left_arrow + right_arrow + 1), y, value, ink_of(row, has_focus, theme.VALUE), "^")
    if row.turn and not row.barred:
        arrow_ink = theme.KEY_IN_FOCUS if has_focus else theme.RULE
        page.write(8 * left_arrow, y, "◄", arrow_ink)
        page.write(8 * right_arrow, y, "►", arrow_ink)


def draw_rows(page: Page, box: Box, rows: Sequence[Row]) -> None:
    for index, row in enumerate(rows):
        form_row(page, Box(box.x, box.y + ROW_HEIGHT * index, box.width, ROW_HEIGHT), row)


class Pager:
    """It shows a long form a screenful at a time. Moving the focus past the last row in view turns to the next."""

    def __init__(self) -> None:
        self._first = 0

    def draw(self, page: Page, box: Box, rows: Sequence[Row]) -> None:
        """Draw the rows that fit. If there are more, a sign that can be clicked takes the two rows below the box."""
        room = box.height // ROW_HEIGHT
        ids = [row.id for row in rows]
        # A mouse turns by the sign, and leaves the focus behind.
        if page.focus in ids and page.device != "mouse":
            self._first = ids.index(page.focus) // room * room
        if self._first >= len(rows):
            self._first = 0
        above = rows[: self._first]
        below = rows[self._first + room :]
        _offer_unseen(page, box.rect.moved(0, -len(above)), above)
        draw_rows(page, box, rows[self._first : self._first + room])
        _offer_unseen(page, box.rect.moved(0, box.rect.height), below)
        if below:
            self._draw_sign(page, box, f"▼ {len(below)} more", self._first + room)
        elif above:
            self._draw_sign(page, box, f"▲ {len(above)} more", 0)

    def _draw_sign(self, page: Page, box: Box, text: str, first: int) -> None:
        sign = Box(box.right - len(text) - 2, box.bottom, len(text) + 2, ROW_HEIGHT)
        page.offer(Control("more rows", sign, partial(self._turn_to, first), zone=POINTER, hovers=False))
        page.fill(sign, theme.PANEL)
        page.write(sign.rect.x + 8, sign.rect.y + 4, text, theme.KEY)

    def _turn_to(self, first: int) -> None:
        self._first = first


def _offer_unseen(page: Page, rect: Rect, rows: Sequence[Row]) -> None:
    """Rows that are out of view have no height. A push can reach them in their order, and a click cannot."""
    for y, row in enumerate(rows, rect.y):
        page.offer(Control(row.id, Rect(rect.x, y, rect.width, 0), row.press, row.key, turn=row.turn, label=row.label))
