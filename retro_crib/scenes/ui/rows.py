"""Lines of menus and forms: an act, or a value that turns."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

from retro_crib.c64.palette import BLACK, BLUE, GREY, PURPLE
from retro_crib.c64.screen import Box
from retro_crib.scenes.ui.page import Act, Control, Page, cut
from retro_crib.scenes.ui.stage import Stage

T = TypeVar("T")
_ROOM = 14  # for a value


class Row(NamedTuple):
    label: str
    press: Act
    value: str = ""
    turn: Callable[[int], object] | None = None
    note: str = ""  # what it does, or why it is barred
    barred: bool = False
    key: str = ""


def word(value: object) -> str:
    return ("Off", "On")[value] if isinstance(value, bool) else str(value).capitalize()


def choice(
    label: str, values: Sequence[T], value: T, change: Callable[[T], object], show: Callable[[T], str] = word
) -> Row:
    def turn(by: int) -> None:
        change(values[((values.index(value) if value in values else 0) + by) % len(values)])

    return Row(label, partial(turn, 1), show(value), turn)


def number(label: str, value: int, low: int, high: int, change: Callable[[int], object]) -> Row:
    """Left and right go by ones. A press goes on to the next street: 31, 61, 91 and so on."""
    street = next((hole for hole in range(31, high + 1, 30) if hole > value), low)
    return Row(label, partial(change, street), str(value), lambda by: change(min(max(value + by, low), high)))


def bar(item: Row, stage: Stage, why: str) -> Row:
    """The item, greyed out if there is a reason."""

    def refuse(by: int = 0) -> None:
        stage.host.sound("error")
        stage.notify(why)

    return item._replace(press=refuse, turn=item.turn and refuse, note=why, barred=True) if why else item


def form_row(page: Page, box: Box, item: Row) -> None:
    """A label at the left, and at the right its value between two arrows that can be clicked."""
    left = box.right - _ROOM - 2

    def click() -> None:
        by = {left: -1, box.right - 1: 1}.get(int(page.place[0] // 8))
        item.turn(by) if item.turn and by else item.press()

    focused = page.offer(Control(item.label, box, item.press, item.key, click, item.turn))
    colour = GREY if item.barred else PURPLE if focused else BLACK
    page.write(
        box.x, box.y, cut(f"{'►' if focused else ' '}{item.label}", box.width).ljust(box.width), colour, reverse=focused
    )
    if item.value:
        value = f"{cut(item.value, _ROOM):^{_ROOM}}"
        text = f"◄{value}►" if item.turn and not item.barred else f" {value} "
        page.write(left, box.y, text, BLUE if colour == BLACK else colour, reverse=focused)
