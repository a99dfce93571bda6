"""An action is something that a player does, whatever the device. Scenes see nothing else of the controls."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum


class Command(Enum):
    FIRE = "fire"  # Return, Space, or a short press of a stick's button
    CANCEL = "cancel"  # Esc or the right button, which open the menu where there is nothing to cancel
    MENU = "menu"  # a stick's button, held


@dataclass(frozen=True)
class Step:
    """The player pushes once in a direction. Each part is -1, 0 or 1, and y grows downward."""

    dx: int
    dy: int


@dataclass(frozen=True)
class Key:
    """The player types a character, or presses backspace, tab or one of f1 to f12.

    A space is a character only in a text field.
    """

    name: str


@dataclass(frozen=True)
class Point:
    """The pointer is at this pixel of the 320 x 200 text screen, or beyond it, in the border."""

    x: float
    y: float


@dataclass(frozen=True)
class Nudge:
    """The pointer moves by this many pixels of the text screen."""

    dx: float
    dy: float


@dataclass(frozen=True)
class Click:
    """The left button goes down or comes up, where the pointer is."""

    down: bool


@dataclass(frozen=True)
class Notice:
    """The player should be told this about a device, such as that it was unplugged."""

    text: str


@dataclass(frozen=True)
class From:
    """The actions that follow come from this device. It is sent only while two people share the screen."""

    source: str


Action = From | Command | Step | Key | Point | Nudge | Click | Notice
Emit = Callable[[Action], None]

UP = Step(0, -1)
DOWN = Step(0, 1)
LEFT = Step(-1, 0)
RIGHT = Step(1, 0)
