"""What can be pressed on a page, and where a push takes the focus."""

from collections.abc import Callable, Collection
from typing import NamedTuple

from retro_crib.c64.geometry import Box, Rect
from retro_crib.controls.actions import Step

Act = Callable[[], object]
POINTER = "pointer"  # The zone of the controls that the focus passes over.


class Control(NamedTuple):
    id: str
    box: Box | Rect
    press: Act
    key: str = ""
    click: Act | None = None  # It is for a control where the mouse does something else than fire.
    turn: Callable[[int], object] | None = None  # It takes left and right.
    zone: str = ""  # Up and down stay within a zone.
    hovers: bool = True  # Whether the pointer gives it the focus.
    label: str = ""

    @property
    def rect(self) -> Rect:
        return self.box.rect


class Button(NamedTuple):
    id: str
    label: str
    press: Act | None  # It is None while the button cannot be used.
    key: str = ""
    click: Act | None = None

    @property
    def text(self) -> str:
        return f"{key_name(self.key)} {self.label}".lstrip()

    @property
    def width(self) -> int:
        """Its width in cells."""
        return len(self.text) + 2


def nothing() -> None:
    """This is the act of a control that only closes, or only holds the focus."""


def key_name(key: str) -> str:
    return key.capitalize()


def closing(act: Act, label: str = "Close") -> Button:
    """Return the button that does what Esc does."""
    return Button("close", label, act, "esc")


def beside(controls: Collection[Control], here: Control, step: Step) -> Control:
    """Return the control that one push takes the focus to. It wraps round at the edges."""
    start = here.rect

    def vertically(control: Control) -> tuple[tuple[bool, int], int]:
        return _ahead(control.rect.y - start.y, step.dy), abs(control.rect.middle[0] - start.middle[0])

    def horizontally(control: Control) -> tuple[tuple[bool, int], int]:
        return _ahead(control.rect.x - start.x, step.dx), abs(control.rect.y - start.y)

    if step.dy:
        return min((control for control in controls if control.zone == here.zone), key=vertically)
    level = [control for control in controls if control.rect.y < start.bottom and start.y < control.rect.bottom]
    return min([control for control in level if control.zone != POINTER] or [here], key=horizontally)


def _ahead(distance: int, direction: int) -> tuple[bool, int]:
    """What lies ahead sorts first, the nearest first. Then comes what lies behind, from the far edge."""
    return distance * direction <= 0, distance * direction
