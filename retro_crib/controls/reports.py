"""These are the messages of a stick or a serial adapter, before they are given any meaning."""

from enum import Enum
from typing import Literal, NamedTuple

Button = Literal["fire", "left", "right"]
Direction = tuple[int, int]  # x grows to the right, and y downward.
REST: Direction = (0, 0)

UNPLUGGED = "{} was unplugged. Plug it in again to go on with it; the keyboard still works."


class Report(NamedTuple):
    """Says what is held, and how far a mouse has moved since the last report, in its own counts."""

    direction: Direction = REST
    buttons: frozenset[Button] = frozenset()
    dx: int = 0
    dy: int = 0

    def without_motion(self) -> "Report":
        return Report(self.direction, self.buttons)


class Status(Enum):
    OPEN = "open"
    WORKING = "working"  # It is sending packets that make sense.
    WILD = "wild"  # Its switches change faster than a hand could move them.
    GONE = "gone"


class Problem(NamedTuple):
    """Says why a device cannot be used, and what to do about it. `{}` in the text stands for its port."""

    text: str

    def about(self, port: str) -> str:
        return self.text.replace("{}", port)


Message = Report | Status | Problem  # After WILD, GONE or a problem, nothing is held.


def direction_of(up: object, down: object, left: object, right: object) -> Direction:
    """Return the direction that four switches give. Opposites cancel."""
    return bool(right) - bool(left), bool(down) - bool(up)


def pressed(fire: object = False, left: object = False, right: object = False) -> frozenset[Button]:
    """Return the names of the buttons whose arguments are true."""
    buttons: dict[Button, object] = {"fire": fire, "left": left, "right": right}
    return frozenset(name for name, down in buttons.items() if down)


def label(name: str, width: int = 32) -> str:
    """Return a device's name or path in short, plain ASCII, which is safe on the screen and in a terminal.

    >>> label("  Retro\\x1b[2J   stick ")
    'Retro?[2J stick'
    """
    single_spaced = " ".join(name.split())
    plain = "".join(char if " " <= char <= "~" else "?" for char in single_spaced)
    if len(plain) <= width:
        return plain
    half = (width - 2) // 2
    return f"{plain[:half]}..{plain[-half:]}"
