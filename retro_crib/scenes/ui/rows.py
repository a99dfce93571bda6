"""Lines of menus and forms: an act, or a value that turns."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

from retro_crib.c64.geometry import Box
from retro_crib.c64.palette import BLACK, BLUE, GREY, PURPLE
from retro_crib.scenes.ui.controls import Act, Control
from retro_crib.scenes.ui.page import Page
from retro_crib.scenes.ui.stage import Stage
from retro_crib.scenes.ui.text import cut

T = TypeVar("T")
_ROOM = 16  # for a value


class Row(NamedTuple):
    id: str
    label: str
    press: Act
    value: str = ""
    turn: Callable[[int], object] | None = None
    note: str = ""  # what it does, or why it is barred
    barred: bool = False
    key: str = ""
    typed: Callable[[str], object] | None = None  # takes a digit


def word(value: object) -> str:
    return ("On" if value else "Off") if isinstance(value, bool) else str(value).capitalize()


def choice(
    id: str, label: str, values: Sequence[T], value: T, change: Callable[[T], object], show: Callable[[T], str] = word
) -> Row:
    def turn(by: int) -> None:
        change(values[((values.index(value) if value in values else 0) + by) % len(values)])

    return Row(id, label, partial(turn, 1), show(value), turn)


def bar(row: Row, stage: Stage, why: str) -> Row:
    """The row, greyed out if there is a reason."""

    def refuse(by: int = 0) -> None:
        stage.platform.sound("error")
        stage.notify(why)

    return row._replace(press=refuse, turn=row.turn and refuse, note=why, barred=True) if why else row


def form_row(page: Page, box: Box, row: Row) -> None:
    """A label at the left, and at the right its value between two arrows that can be clicked."""
    left = box.right - _ROOM - 3

    def click() -> None:
        x = int(page.place[0] // 8)
        if row.turn and abs(x - left) <= 1:
            row.turn(-1)
        elif row.turn and x > left + _ROOM - 1:
            row.turn(1)
        else:
            row.press()

    focused = page.offer(Control(row.id, box, row.press, row.key, click, row.turn, label=row.label))
    page.old_line(box, row.label, focused, GREY if row.barred else BLACK)
    if row.value:
        value = f"{cut(row.value, _ROOM - 2):^{_ROOM}}"
        text = f"◄{value}►" if row.turn and not row.barred else f" {value} "
        page.old_write(left, box.y, text, value_colour(row, focused), reverse=focused)


def value_colour(row: Row, focused: bool) -> int:
    if row.barred:
        return GREY
    return PURPLE if focused else BLUE
