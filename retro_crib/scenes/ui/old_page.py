"""The drawing calls of the screens that still have one ink on white. Delete each with its last caller."""

# mypy: ignore-errors
from retro_crib.c64 import art, lettering
from retro_crib.c64.art import SOLID, Picture
from retro_crib.c64.font import nearest
from retro_crib.c64.geometry import COLUMNS, ROWS, Box
from retro_crib.c64.palette import BLACK, BLUE, CYAN, DARK_GREY, GREY, LIGHT_BLUE, LIGHT_GREY, PURPLE, WHITE
from retro_crib.c64.screen import Screen
from retro_crib.scenes.ui.controls import Button, Control, key_name
from retro_crib.scenes.ui.text import wrapped


class OldPage(Screen):
    def old_put(self, x: int, y: int, glyph: int, colour: int, char: str = " ") -> None:
        if 0 <= x < COLUMNS and 0 <= y < ROWS:
            self._clear(y * COLUMNS + x, WHITE)
            self._mark(y * COLUMNS + x, glyph, colour)
            self._chars[y * COLUMNS + x] = char

    def old_colour_at(self, x: int, y: int) -> int:
        cell = y * COLUMNS + x
        return self.inks[cell] if self.inks[cell] != WHITE else self.papers[cell]

    def old_tint(self, box: Box, colour: int) -> None:
        self.recolour(box, bytes(WHITE if each == WHITE else colour for each in range(16)))

    def old_punch(self, x: int, y: int, holes: int) -> None:
        self._mark(y * COLUMNS + x, holes, WHITE)

    def old_read_as(self, x: int, y: int, text: str) -> None:
        self.read_as(8 * x, 8 * y, text)

    def old_fill(self, box: Box, colour: int, glyph: int = SOLID) -> None:
        self.fill(box, colour, SOLID ^ glyph, WHITE) if glyph else self.fill(box, WHITE)

    def old_write(self, x: int, y: int, text: str, colour: int, *, reverse: bool = False) -> None:
        for offset, char in enumerate(text):
            char = char if char in self.font else nearest(self.font, char)
            self.old_put(x + offset, y, self.font[char] ^ (SOLID if reverse else 0), colour, char)

    def old_picture(self, x: int, y: int, name: str, colour: int) -> None:
        self.paint(8 * x, 8 * y, art.pictures()[name], colour, WHITE)

    def old_stencil(self, box: Box, picture: Picture, colour: int, *, reverse: bool = False, align: str = "^") -> None:
        for down, row in enumerate(lettering.framed(picture, box.width, box.height, align)):
            for across, glyph in enumerate(row):
                self.old_put(box.x + across, box.y + down, glyph ^ (SOLID if reverse else 0), colour)

    def old_label(self, x: int, y: int, text: str, colour: int, width: int = 0, align: str = "<") -> None:
        """White letters on a bar of colour."""
        self.old_write(x, y, f"{text:{align}{width or ''}}", colour, reverse=True)

    def old_lettered(
        self, box: Box, picture: Picture, text: str, colour: int, *, reverse: bool = True, align: str = "^"
    ) -> None:
        """A picture that spells this text."""
        self.old_stencil(box, picture, colour, reverse=reverse, align=align)
        self.old_read_as(box.x, box.y, f"{text:{align}{box.width}}")

    def old_tall(self, x: int, y: int, text: str, colour: int, *, reverse: bool = True) -> None:
        self.old_lettered(Box(x, y, len(text), 2), lettering.tall(self.font, text), text, colour, reverse=reverse)

    def old_figure(self, box: Box, value: int, colour: int, *, reverse: bool = True, align: str = ">") -> None:
        self.old_lettered(box, lettering.figures("large", str(value)), str(value), colour, reverse=reverse, align=align)

    def old_cycled(self, colour: int) -> int:
        """A colour that shimmers for a moment, and comes to rest."""
        if self.beat is None:
            return colour
        self.cycling = True
        return (colour, colour, WHITE, CYAN, LIGHT_BLUE, CYAN, WHITE)[self.beat % 7]

    def old_centre(self, y: int, text: str, colour: int = BLACK) -> None:
        self.old_write((COLUMNS - len(text)) // 2, y, text, colour)

    def old_prose(self, box: Box, text: str, colour: int = BLACK, *, reverse: bool = False) -> int:
        """Wrap text into a box, and give the row after it."""
        lines = wrapped(text, box.width)[: box.height]
        for row, line in enumerate(lines):
            self.old_write(box.x, box.y + row, line, colour, reverse=reverse)
        return box.y + len(lines)

    def old_button(self, x: int, y: int, button: "Button", width: int = 0, align: str = "^") -> int:
        """Gives the column after it. A stick is not shown the hot key."""
        box = Box(x, y, width or button.width)
        key = "" if self.device == "joystick" or button.press is None else key_name(button.key)
        text = f"{f'{key} {button.label}'.lstrip():{align}{box.width - 2}}"
        if button.press is None and self.old_colour_at(x, y) != WHITE:
            thin = {char: glyph & glyph << 1 for char, glyph in self.font.items()}
            self.old_lettered(box, lettering.plain(thin, text), text, DARK_GREY)
        elif button.press is None:
            self.old_label(x, y, f" {text} ", LIGHT_GREY)
        else:
            focused = self.offer(Control(button.id, box, button.press, button.key, button.click, label=button.label))
            self.old_label(x, y, f"▸{text}◂" if focused else f" {text} ", PURPLE if focused else DARK_GREY)
            if key:
                self.old_tint(Box(x, y, text.index(key) + len(key) + 1), LIGHT_BLUE if focused else GREY)
        return box.right

    def old_buttons(self, y: int, *buttons: "Button", x: int | None = None) -> None:
        """A row of buttons, in the middle unless `x` is given."""
        if x is None:
            x = (COLUMNS + 1 - sum(button.width + 1 for button in buttons)) // 2
        for button in buttons:
            x = self.old_button(x, y, button) + 1

    def old_line(self, box: Box, text: str, focused: bool, colour: int = BLACK) -> None:
        """One line of a list, a menu or a form."""
        lit = PURPLE if focused and colour != GREY else colour
        self.old_write(box.x, box.y, f"{'▸' if focused else ' '}{text}".ljust(box.width), lit, reverse=focused)

    def old_window(self, box: Box, title: str = "", colour: int = BLUE) -> None:
        """A white panel under a title."""
        self.uncover(box)
        self.old_fill(box, WHITE, 0)
        if title:
            self.old_label(box.x, box.y, title, colour, box.width, "^")

    def old_rule(self, x: int, y: int, width: int) -> None:
        self.old_write(x, y, "─" * width, GREY)

    def old_ring(self, name: str, box: Box, colour: int) -> None:
        """A sprite of double size round a card."""
        self.sprite(name, 8 * box.x - 4, 8 * box.y - 4, colour, double=True)
