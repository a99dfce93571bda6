"""What a player can do, whatever the device. Scenes see nothing else of the controls."""

from dataclasses import dataclass
from enum import Enum


class Command(Enum):
    FIRE = "fire"  # Return, Space, or a short press of a stick's button
    CANCEL = "cancel"  # Esc or the right button; opens the menu where there is nothing to cancel
    MENU = "menu"  # a stick's button, held


@dataclass(frozen=True)
class Step:
    """One push in a direction. Each part is -1, 0 or 1; y grows downward."""

    dx: int
    dy: int


@dataclass(frozen=True)
class Key:
    """One typed character, or a named key: backspace, tab, f1 to f12. Only in a text field is a space a character."""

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
    """News of a device that the player should see, such as its being unplugged."""

    text: str


@dataclass(frozen=True)
class From:
    """While two people share the screen: the actions that follow come from this device."""

    source: str


Action = From | Command | Step | Key | Point | Nudge | Click | Notice

UP, DOWN, LEFT, RIGHT = Step(0, -1), Step(0, 1), Step(-1, 0), Step(1, 0)
