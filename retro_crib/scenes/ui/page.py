"""A screen that also lists what can be pressed on it. Pointing, the focus and hot keys all work from that list."""

from collections.abc import Callable
from textwrap import wrap
from typing import NamedTuple

from retro_crib.c64 import art, lettering
from retro_crib.c64.art import Picture
from retro_crib.c64.font import Font
from retro_crib.c64.palette import BLACK, BLUE, CYAN, DARK_GREY, GREY, LIGHT_BLUE, LIGHT_GREY, PURPLE, WHITE
from retro_crib.c64.screen import COLUMNS, Box, Screen, Sprite
from retro_crib.controls.actions import Step

Act = Callable[[], object]
POINTER = "pointer"  # the zone of the controls that the focus passes over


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
    press: Act | None  # None while it cannot be used
    key: str = ""
    click: Act | None = None

    @property
    def text(self) -> str:
        return f"{key_name(self.key)} {self.label}".lstrip()

    @property
    def width(self) -> int:
        return len(self.text) + 2


class Page(Screen):
    def __init__(self, font: Font, four_colours: bool = False) -> None:
        super().__init__(font)
        self.four_colours = four_colours
        self.controls: dict[str, Control] = {}
        self.focus = ""
        self.pointer = "arrow"
        self.hot_spot: tuple[int, int] | None = None  # the pointer's, if the last two sprites are that
        self.place = (0.0, 0.0)  # the pointer's
        self.device = "keyboard"  # the one in the player's hand
        self.beat: int | None = None  # counts up for a moment after anything has happened
        self.cycling = False  # whether it will look different at the next beat
        self.seams: tuple[int, ...] = ()  # the rows at which a notice may end without slicing anything

    def offer(self, control: Control) -> bool:
        """Add a control, and say whether it has the focus."""
        self.controls[control.id] = control
        return control.id == self.focus

    def label(self, x: int, y: int, text: str, colour: int, width: int = 0, align: str = "<") -> None:
        """White letters on a bar of colour."""
        self.write(x, y, f"{text:{align}{width or ''}}", colour, reverse=True)

    def lettered(
        self, box: Box, picture: Picture, text: str, colour: int, *, reverse: bool = True, align: str = "^"
    ) -> None:
        """A picture that spells this text."""
        self.stencil(box, picture, colour, reverse=reverse, align=align)
        self.read_as(box.x, box.y, f"{text:{align}{box.width}}")

    def tall(self, x: int, y: int, text: str, colour: int, *, reverse: bool = True) -> None:
        self.lettered(Box(x, y, len(text), 2), lettering.tall(self.font, text), text, colour, reverse=reverse)

    def figure(self, box: Box, value: int, colour: int, *, reverse: bool = True, align: str = ">") -> None:
        self.lettered(box, lettering.figures("large", str(value)), str(value), colour, reverse=reverse, align=align)

    def to_device(self, *, keyboard: str, joystick: str, mouse: str) -> str:
        """The words for the device in the player's hand."""
        return {"keyboard": keyboard, "joystick": joystick, "mouse": mouse}[self.device]

    def cycled(self, colour: int) -> int:
        """A colour that shimmers for a moment, and comes to rest."""
        if self.beat is None:
            return colour
        self.cycling = True
        return (colour, colour, WHITE, CYAN, LIGHT_BLUE, CYAN, WHITE)[self.beat % 7]

    def centre(self, y: int, text: str, colour: int = BLACK) -> None:
        self.write((COLUMNS - len(text)) // 2, y, text, colour)

    def prose(self, box: Box, text: str, colour: int = BLACK, *, reverse: bool = False) -> int:
        """Wrap text into a box, and give the row after it."""
        lines = wrapped(text, box.width)[: box.height]
        for row, line in enumerate(lines):
            self.write(box.x, box.y + row, line, colour, reverse=reverse)
        return box.y + len(lines)

    def button(self, x: int, y: int, button: Button, width: int = 0, align: str = "^") -> int:
        """Gives the column after it. A stick is not shown the hot key."""
        box = Box(x, y, width or button.width)
        key = "" if self.device == "joystick" or button.press is None else key_name(button.key)
        text = f"{f'{key} {button.label}'.lstrip():{align}{box.width - 2}}"
        if button.press is None and self.glyphs[y * COLUMNS + x]:
            thin = {char: glyph & glyph << 1 for char, glyph in self.font.items()}
            self.lettered(box, lettering.plain(thin, text), text, DARK_GREY)
        elif button.press is None:
            self.label(x, y, f" {text} ", LIGHT_GREY)
        else:
            focused = self.offer(Control(button.id, box, button.press, button.key, button.click, label=button.label))
            self.label(x, y, f"▸{text}◂" if focused else f" {text} ", PURPLE if focused else DARK_GREY)
            if key:
                self.tint(Box(x, y, text.index(key) + len(key) + 1), LIGHT_BLUE if focused else GREY)
        return box.right

    def buttons(self, y: int, *buttons: Button, x: int | None = None) -> None:
        """A row of buttons, in the middle unless `x` is given."""
        if x is None:
            x = (COLUMNS + 1 - sum(button.width + 1 for button in buttons)) // 2
        for button in buttons:
            x = self.button(x, y, button) + 1

    def line(self, box: Box, text: str, focused: bool, colour: int = BLACK) -> None:
        """One line of a list, a menu or a form."""
        lit = PURPLE if focused and colour != GREY else colour
        self.write(box.x, box.y, f"{'▸' if focused else ' '}{text}".ljust(box.width), lit, reverse=focused)

    def window(self, box: Box, title: str = "", colour: int = BLUE) -> None:
        """A white panel under a title."""
        self.uncover(box)
        self.fill(box, WHITE, 0)
        if title:
            self.label(box.x, box.y, title, colour, box.width, "^")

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
        level = [to for to in self.controls.values() if to.box.y < box.bottom and box.y < to.box.bottom]
        band = [to for to in level if to.zone != POINTER] or [here]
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


def closing(act: Act, label: str = "Close") -> Button:
    """The button that does what Esc does."""
    return Button("close", label, act, "esc")


def fitting(width: int, *forms: str) -> str:
    """The first of these that is short enough."""
    return next((form for form in forms if len(form) <= width), forms[-1])


def cut(text: str, width: int) -> str:
    return text if len(text) <= width else text[: width - 1] + "…"


def wrapped(text: str, width: int) -> list[str]:
    return [line for paragraph in text.split("\n") for line in wrap(paragraph, width, break_on_hyphens=False) or [""]]


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]
