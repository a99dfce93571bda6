"""A screen that also lists what can be pressed on it. Pointing, the focus and hot keys all work from that list."""

from collections.abc import Callable
from textwrap import wrap
from typing import NamedTuple

from retro_crib.c64 import art
from retro_crib.c64.font import Font
from retro_crib.c64.palette import BLACK, BLUE, DARK_GREY, GREY, PURPLE, WHITE
from retro_crib.c64.screen import COLUMNS, Box, Screen, Sprite
from retro_crib.controls.actions import Step

Act = Callable[[], object]


class Control(NamedTuple):
    id: str
    box: Box
    press: Act
    key: str = ""
    click: Act | None = None  # where the mouse does something else than fire
    turn: Callable[[int], object] | None = None  # takes left and right
    zone: str = ""  # up and down stay within a zone
    hovers: bool = True  # whether the pointer gives it the focus
    label: str = ""


class Button(NamedTuple):
    id: str
    label: str
    press: Act
    key: str = ""
    click: Act | None = None

    @property
    def width(self) -> int:
        return len(self.key) + len(self.label) + 2


class Page(Screen):
    def __init__(self, font: Font, four_colours: bool = False) -> None:
        super().__init__(font)
        self.four_colours = four_colours
        self.controls: dict[str, Control] = {}
        self.focus = ""
        self.pointer = "arrow"
        self.place = (0.0, 0.0)  # the pointer's

    def offer(self, control: Control) -> bool:
        """Add a control, and say whether it has the focus."""
        self.controls[control.id] = control
        return control.id == self.focus

    def label(self, x: int, y: int, text: str, colour: int, width: int = 0, align: str = "<") -> None:
        """White letters on a bar of colour."""
        self.write(x, y, f"{cut(text, width):{align}{width}}" if width else text, colour, reverse=True)

    def centre(self, y: int, text: str, colour: int = BLACK) -> None:
        self.write((COLUMNS - len(text)) // 2, y, text, colour)

    def prose(self, box: Box, text: str, colour: int = BLACK, *, reverse: bool = False) -> int:
        """Wrap text into a box, and give the row after it."""
        lines = wrapped(text, box.width)[: box.height]
        for row, line in enumerate(lines):
            self.write(box.x, box.y + row, line, colour, reverse=reverse)
        return box.y + len(lines)

    def button(self, x: int, y: int, button: Button, width: int = 0) -> int:
        """A label with its hot key before it. Gives the column after it."""
        box, cap = Box(x, y, width or button.width), key_name(button.key)
        focused = self.offer(Control(button.id, box, button.press, button.key, button.click, label=button.label))
        on_white = not self.glyphs[y * COLUMNS + x]
        self.write(x, y, cap, DARK_GREY, reverse=not on_white)
        self.label(x + len(cap), y, marked(button.label, focused), PURPLE if focused else BLUE, box.width - len(cap))
        return box.right

    def column(self, x: int, y: int, *buttons: Button) -> None:
        """Buttons of one width, one below the other."""
        for row, button in enumerate(buttons, y):
            self.button(x, row, button, max(each.width for each in buttons))

    def buttons(self, y: int, *buttons: Button) -> None:
        """A row of buttons in the middle."""
        x = (COLUMNS + 1 - sum(button.width + 1 for button in buttons)) // 2
        for button in buttons:
            x = self.button(x, y, button) + 1

    def line(self, box: Box, text: str, focused: bool, colour: int = BLACK) -> None:
        """One line of a list, a menu or a form."""
        lit = PURPLE if focused and colour != GREY else colour
        self.write(box.x, box.y, cut(marked(text, focused), box.width).ljust(box.width), lit, reverse=focused)

    def window(self, box: Box, title: str = "", colour: int = BLUE) -> None:
        """A white panel whose outer cells are its frame."""
        self.uncover(box)
        self.fill(box, WHITE, 0)
        inner = box.grown(-1)
        for y in range(inner.y, inner.bottom):
            self.write(box.x, y, "▎", colour)
            self.write(inner.right, y, "🮇", colour)
        self.write(inner.x, inner.bottom, "▂" * inner.width, colour)
        self.put(box.x, inner.bottom, art.glyph("▎") | art.glyph("▂"), colour)
        self.put(inner.right, inner.bottom, art.glyph("🮇") | art.glyph("▂"), colour)
        self.label(box.x, box.y, title, colour, box.width, "^")
        for y in range(box.y + 1, box.bottom):
            self.read_as(box.x, y, " ")
            self.read_as(inner.right, y, " ")
        self.read_as(box.x, inner.bottom, " " * box.width)

    def rule(self, x: int, y: int, width: int) -> None:
        self.write(x, y, "─" * width, GREY)

    def sprite(self, name: str, x: float, y: float, colour: int, *, double: bool = False, mark: str = "#") -> None:
        self.add(Sprite(art.shape(name, mark), round(x), round(y), colour, double, double))

    def ring(self, name: str, box: Box, colour: int) -> None:
        """A sprite of double size round a card."""
        self.sprite(name, 8 * box.x - 4, 8 * box.y - 4, colour, double=True)

    def at(self, x: float, y: float) -> Control | None:
        return next((control for control in reversed(self.controls.values()) if control.box.holds(x, y)), None)

    def beside(self, here: Control, step: Step) -> Control:
        """Where one push takes the focus. It wraps round at the edges."""
        box = here.box
        if step.dy:
            zone = [to for to in self.controls.values() if to.zone == here.zone]
            return min(zone, key=lambda to: (_ahead(to.box.y - box.y, step.dy), _aside(to.box, box)))
        band = [to for to in self.controls.values() if to.box.y < box.bottom and box.y < to.box.bottom]
        return min(band, key=lambda to: (_ahead(to.box.x - box.x, step.dx), abs(to.box.y - box.y)))


def _ahead(distance: int, direction: int) -> tuple[bool, int]:
    """What lies ahead comes first, nearest first; then what lies behind, from the far edge."""
    return distance * direction <= 0, distance * direction


def _aside(one: Box, other: Box) -> int:
    return abs(one.x + one.right - other.x - other.right)


def nothing() -> None:
    """An act for a control that only closes, or only holds the focus."""


def key_name(key: str) -> str:
    return key.capitalize()


def marked(text: str, focused: bool) -> str:
    return f"►{text}" if focused else f" {text}"


def cut(text: str, width: int) -> str:
    return text if len(text) <= width else text[: width - 1] + "…"


def wrapped(text: str, width: int) -> list[str]:
    return [line for paragraph in text.split("\n") for line in wrap(paragraph, width, break_on_hyphens=False) or [""]]


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]
