"""What a stick or a serial adapter says, before it is given any meaning."""

from enum import Enum
from typing import Literal, NamedTuple

Button = Literal["fire", "left", "right"]
Direction = tuple[int, int]  # x grows to the right, y downward
REST: Direction = (0, 0)


class Report(NamedTuple):
    """What is held now, and how far a mouse has moved since the last report, in its own counts."""

    direction: Direction = REST
    buttons: frozenset[Button] = frozenset()
    dx: int = 0
    dy: int = 0


class Status(Enum):
    OPEN = "open"
    SPEAKING = "speaking"
    GONE = "gone"


class Problem(NamedTuple):
    """Why a device cannot be used, and the cure. `{}` in the text stands for its port."""

    text: str

    def about(self, port: str) -> str:
        return self.text.replace("{}", port)


Message = Report | Status | Problem  # after GONE or a problem, nothing is held


def direction_of(up: object, down: object, left: object, right: object) -> Direction:
    """The direction of four switches. Opposites cancel."""
    return bool(right) - bool(left), bool(down) - bool(up)


def pressed(fire: object = False, left: object = False, right: object = False) -> frozenset[Button]:
    buttons: dict[Button, object] = {"fire": fire, "left": left, "right": right}
    return frozenset(name for name, down in buttons.items() if down)


def label(name: str, width: int = 32) -> str:
    """A device's name or path in short, plain ASCII, which is safe on the screen and in a terminal.

    >>> label("  Retro\\x1b[2J   stick ")
    'Retro?[2J stick'
    """
    plain = "".join(char if " " <= char <= "~" else "?" for char in " ".join(name.split()))
    half = (width - 2) // 2
    return plain if len(plain) <= width else f"{plain[:half]}..{plain[-half:]}"
