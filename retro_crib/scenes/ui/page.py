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
    name: str
    box: Box
    press: Act
    key: str = ""
    click: Act | None = None  # where the mouse does something else than fire
    turn: Callable[[int], object] | None = None  # takes left and right
    zone: str = ""  # up and down stay within a zone
    hovers: bool = True  # whether the pointer gives it the focus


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
        self.controls[control.name] = control
        return control.name == self.focus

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

    def button(self, x: int, y: int, text: str, press: Act, key: str = "", click: Act | None = None) -> int:
        """A label with its hot key before it. Gives the column after it."""
        cap = key_name(key)
        focused = self.offer(Control(text, Box(x, y, button_width(text, key)), press, key, click))
        self.write(x, y, cap, DARK_GREY, reverse=bool(self.glyphs[y * COLUMNS + x]))  # plain on a white panel
        self.label(x + len(cap), y, f"►{text} " if focused else f" {text} ", PURPLE if focused else BLUE)
        return x + button_width(text, key)

    def column(self, x: int, y: int, *column: tuple[str, Act, str]) -> None:
        """Buttons of one width, one below the other."""
        right = x + max(button_width(text, key) for text, _, key in column)
        for row, (text, press, key) in enumerate(column, y):
            end = self.button(x, row, text, press, key)
            self.label(end, row, " " * (right - end), PURPLE if text == self.focus else BLUE)
            self.controls[text] = self.controls[text]._replace(box=Box(x, row, right - x))

    def buttons(self, y: int, *row: tuple[str, Act, str]) -> None:
        """A row of buttons in the middle, each as its label, its act and its key."""
        x = (COLUMNS + 1 - sum(button_width(text, key) + 1 for text, _, key in row)) // 2
        for text, press, key in row:
            x = self.button(x, y, text, press, key) + 1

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
        if step.dy:
            zone = [control for control in self.controls.values() if control.zone == here.zone]
            return min(zone, key=lambda to: (((to.box.y - here.box.y) * step.dy - 1) % 100, _aside(to.box, here.box)))
        band = [to for to in self.controls.values() if to.box.y < here.box.bottom and here.box.y < to.box.bottom]
        return min(band, key=lambda to: (((to.box.x - here.box.x) * step.dx - 1) % 100, abs(to.box.y - here.box.y)))


def _aside(one: Box, other: Box) -> int:
    return abs(one.x + one.right - other.x - other.right)


def key_name(key: str) -> str:
    return key.capitalize()


def button_width(text: str, key: str) -> int:
    return len(key) + len(text) + 2


def cut(text: str, width: int) -> str:
    return text if len(text) <= width else text[: width - 1] + "…"


def wrapped(text: str, width: int) -> list[str]:
    return [line for paragraph in text.split("\n") for line in wrap(paragraph, width, break_on_hyphens=False) or [""]]


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]
