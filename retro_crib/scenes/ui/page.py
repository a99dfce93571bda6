"""A screen that also lists what can be pressed on it, and draws the widgets in the one style that they all share.

Places are in pixels, unless they are a `Box` or are called a column or a row.
docs/internals/screen.md has the rules of the look.
"""

import re

from retro_crib.c64 import art, lettering
from retro_crib.c64.art import Picture
from retro_crib.c64.font import Font, glyphs
from retro_crib.c64.geometry import COLUMNS, ROWS, WHOLE, Box, Rect
from retro_crib.c64.screen import Screen, Sprite
from retro_crib.scenes.ui import theme
from retro_crib.scenes.ui.controls import Button, Control, key_name
from retro_crib.scenes.ui.text import wrapped

LINE = 12  # Lines of prose are this many pixels apart.
FOOT_ROW = ROWS - 2  # The buttons of a whole screen, and a table's next step, stand on this row and the last.
_CAPITALS = re.compile(r"\b([A-Z]{2,}(?:-[A-Z]+)?)\b")
_C64_KEYS = {"Esc": "RUN/STOP", "Tab": "CTRL"}
_BOUNCE = (0, 1, 2, 2, 1, 0, 0)  # A cursor is so many pixels from its place at each beat.
_SHEET_ROOM = Box(2, 4, COLUMNS - 4, 18)


def _left(x: int, width: int, align: str) -> int:
    """Return where something of this width begins, if `x` is its left, its middle or its right."""
    return x - {"<": 0, "^": width // 2, ">": width}[align]


def prose_height(text: str, columns: int) -> int:
    """Return the pixels that `Page.prose` needs for this text."""
    return LINE * len(wrapped(text, columns)) - (LINE - 8)


def prose_lines(height: int) -> int:
    """Return how many lines of prose fit in so many pixels. The last needs no gap under it."""
    return (height + LINE - 8) // LINE


class Page(Screen):
    """Pointing, the focus and the hot keys all work from its list of controls."""

    def __init__(self, font: Font, four_colours: bool = False) -> None:
        super().__init__(font, theme.FRAME)
        self.four_colours = four_colours
        self.controls: dict[str, Control] = {}
        self.focus = ""
        self.pointer = "arrow"  # The name of the pointer's picture.
        self.hot_spot: tuple[int, int] | None = None  # It is set if the last two sprites are the pointer.
        self.pointer_position = (0.0, 0.0)
        self.device = "keyboard"  # This is the device in the player's hand.
        self.is_c64 = False  # Whether the keys that it names must be a C64's.
        self.beat: int | None = None  # It counts up for a moment after anything has happened.
        self.is_animated = False  # Whether the page will look different at the next beat.

    def offer(self, control: Control) -> bool:
        """Add a control, and say whether it has the focus."""
        self.controls[control.id] = control
        return control.id == self.focus

    def at(self, x: float, y: float) -> Control | None:
        return next((control for control in reversed(self.controls.values()) if control.rect.holds(x, y)), None)

    def to_device(self, *, keyboard: str, joystick: str, mouse: str) -> str:
        """Choose the words for the device in the player's hand."""
        return {"keyboard": self.with_own_keys(keyboard), "joystick": joystick, "mouse": mouse}[self.device]

    def with_own_keys(self, text: str) -> str:
        """Change the names of the keys that a C64 lacks, if the player is at one."""
        return re.sub(r"\b(Esc|Tab)\b", lambda key: _C64_KEYS[key[0]], text) if self.is_c64 else text

    def bounce(self) -> int:
        """Return the pixels by which a cursor bobs. It does so for a moment after anything happens, and then rests."""
        if self.beat is None:
            return 0
        self.is_animated = True
        return _BOUNCE[self.beat % len(_BOUNCE)]

    # Text.

    def write(self, x: int, y: int, text: str, ink: int = theme.TEXT, align: str = "<") -> None:
        """Write one line. An `align` of "^" or ">" makes `x` its middle or its right."""
        self.letters(_left(x, 8 * len(text), align), y, text, ink)

    def write_high(self, x: int, y: int, text: str, ink: int, align: str = "<") -> None:
        """Write one line, a pixel higher if the top line of its letters is blank, to keep clear of what is below."""
        top_lines = (glyph >> 56 for glyph in glyphs(self.font, text))
        has_room = not any(top_lines)
        self.write(x, y - 1 if has_room else y, text, ink, align)

    def lettered(self, x: int, y: int, picture: Picture, text: str, ink: int) -> None:
        """Draw a picture that spells this text."""
        self.paint(x, y, picture, ink)
        self.read_as(x, y + len(picture) // 2 - 4, text)

    def tall(self, x: int, y: int, text: str, ink: int = theme.TEXT, align: str = "<") -> None:
        """Write one line in letters 16 pixels high."""
        if text:
            left = _left(x, 8 * len(text), align) // 8 * 8
            self.lettered(left, y, lettering.tall(self.font, text), text, ink)

    def figure(self, x: int, y: int, value: int, ink: int = theme.TEXT, align: str = ">") -> None:
        """Write a number in the large figures, which are 13 pixels high and 12 apart."""
        picture = lettering.figures("large", str(value))
        self.lettered(_left(x, len(picture[0]), align), y, picture, str(value), ink)

    def prose(self, rect: Rect, text: str, ink: int = theme.TEXT, align: str = "<", marked: int | None = None) -> int:
        """Wrap text into a rectangle, and return where a next line would begin. Words in capitals may be `marked`."""
        lines = wrapped(text, rect.width // 8)[: prose_lines(rect.height)]
        x = {"<": rect.x, "^": rect.middle[0], ">": rect.right}[align]
        for number, line in enumerate(lines):
            left = _left(x, 8 * len(line), align)
            parts = [line] if marked is None else _CAPITALS.split(line)
            for index, part in enumerate(parts):
                is_capitals = index % 2 == 1  # The split puts them at every other place.
                self.write(left, rect.y + LINE * number, part, marked if marked and is_capitals else ink)
                left += 8 * len(part)
        return rect.y + LINE * len(lines)

    # Widgets.

    def button(self, column: int, row: int, button: Button, width: int = 0) -> int:
        """Draw a button, two rows high, and return the column after it. A stick is not shown the hot key."""
        box = Box(column, row, width or button.width, 2)
        has_focus = False
        if button.press:
            control = Control(button.id, box, button.press, button.key, button.click, label=button.label)
            has_focus = self.offer(control)
        key = key_name(button.key) if button.press and self.device != "joystick" else ""
        text = f"{key} {button.label}".lstrip()
        left = 8 * (box.x + (box.width - len(text)) // 2)
        top = 8 * row + 4
        self.rect(box.rect, theme.FOCUS if has_focus else theme.BUTTON, 5)
        self._write_key(left, top, key, theme.KEY_IN_FOCUS if has_focus else theme.KEY)
        ink = theme.TEXT_IN_FOCUS if has_focus else theme.TEXT
        label_left = left + 8 * (len(text) - len(button.label))
        self.write(label_left, top, button.label, ink if button.press else theme.DISABLED)
        if has_focus:
            self.read_as(8 * box.x, top, "▸")
            self.read_as(8 * box.right - 8, top, "◂")
        return box.right

    def _write_key(self, x: int, y: int, key: str, ink: int) -> None:
        if self.is_c64 and key == "Esc":
            # The legend is in two lines, as on the key itself, and so takes no more room.
            self.lettered(x, y - 2, art.pictures()["run-stop"], "R/S", ink)
        else:
            self.write(x, y, key, ink)

    def buttons(self, row: int, *buttons: Button, left: int | None = None, right: int | None = None) -> None:
        """Draw buttons side by side: from a column, up to one, or else in the middle."""
        width = sum(button.width + 1 for button in buttons) - 1
        if left is None:
            left = (COLUMNS - width) // 2 if right is None else right - width
        for button in buttons:
            left = self.button(left, row, button) + 1

    def foot(self, *buttons: Button) -> None:
        """Draw a sheet's buttons. The last is the way on, at the right, and the others begin at the left."""
        *others, onward = buttons
        self.buttons(FOOT_ROW, *others, left=0)
        self.buttons(FOOT_ROW, onward, right=COLUMNS)

    def bar(self, box: Box, has_focus: bool) -> int:
        """Mark a line of a list, two rows high, if it has the focus. Return the colour for its text."""
        if not has_focus:
            return theme.TEXT
        self.rect(box.rect, theme.FOCUS, 5)
        self.read_as(8 * box.x, 8 * box.y + 4, "▸")
        return theme.TEXT_IN_FOCUS

    def rule(self, x: int, y: int, width: int, colour: int = theme.RULE) -> None:
        self.rect(Rect(x, y, width, 1), colour)

    def sheet(self, title: str) -> Rect:
        """Cover the screen with a panel, between a heading and a foot for its buttons. Return the room inside."""
        self.sprites = ()
        self.fill(WHOLE, theme.FRAME)
        self.tall(8 * COLUMNS // 2, 0, title, theme.HEADING, "^")
        inside = Box(0, 2, COLUMNS, FOOT_ROW - 2).rect.grown(0, -4)
        self.rect(inside, theme.PANEL, 6)
        return _SHEET_ROOM.rect

    def panel(self, box: Box, title: str = "") -> None:
        """Lay a framed panel over what is there. A title takes three rows at its top, and the frame one cell."""
        self.uncover(box)
        self.fill(box, theme.WOOD)
        # The wood is darker at the right and below, as if lit from the top left.
        self.rect(Rect(box.rect.right - 2, box.rect.y, 2, box.rect.height), theme.FRAME)
        self.rect(Rect(box.rect.x, box.rect.bottom - 2, box.rect.width, 2), theme.FRAME)
        head = 3 if title else 1
        self.fill(Box(box.x + 1, box.y + head, box.width - 2, box.height - head - 1), theme.PANEL)
        self.tall(box.rect.middle[0], box.rect.y + 4, title, theme.HEADING, "^")

    def dim(self) -> None:
        """Darken all that has been drawn, so that a menu or a dialog stands out over it."""
        self.recolour(WHOLE, theme.DIM)
        self.border = theme.DIM[self.border]
        self.sprites = tuple(sprite._replace(colour=theme.DIM[sprite.colour]) for sprite in self.sprites)
        first, second = self.shared_colours
        self.shared_colours = theme.DIM[first], theme.DIM[second]
        self.forget_text()

    # Sprites.

    def sprite(self, name: str, x: float, y: float, colour: int, *, double: bool = False, mark: str = "#") -> None:
        """Show the pixels of a picture that bear this mark as a sprite of one colour."""
        self.add(Sprite(art.shape(name, mark), round(x), round(y), colour, double, double))

    def multicolour_sprite(self, name: str, x: float, y: float, colour: int, *, double: bool = False) -> None:
        self.add(Sprite(art.multicolour_shape(name), round(x), round(y), colour, double, double, multicolour=True))
