"""Entering a name, by keys or from letters on the screen."""

from functools import partial

from retro_crib.c64.geometry import Box
from retro_crib.scenes.ui import theme
from retro_crib.scenes.ui.controls import Button, closing
from retro_crib.scenes.ui.keys import Cap, draw_field, draw_keys
from retro_crib.scenes.ui.layers import Backdrop
from retro_crib.scenes.ui.page import Page
from retro_crib.scenes.ui.stage import Scene, Stage

_FIELD = Box(2, 4, 36, 3)
_MOST_SHOWN = _FIELD.width - 3  # This leaves a margin at each side, and a cell for the cursor.


class NameEntry(Scene):
    """A subclass says what may be typed, and what becomes of it."""

    backdrop = Backdrop.HIDDEN
    typing = True
    title = ""
    verb = "OK"
    longest = 60
    barred = ""  # The letters that a name may not hold.
    keys = ("abcdefghij", "klmnopqrst", "uvwxyz-_.+", "0123456789")

    def __init__(self, stage: Stage, name: str) -> None:
        super().__init__(stage)
        self.name = name
        self.is_suggestion = bool(name)  # The first letter replaces a name that was suggested.
        self.capitals = False
        self.fault = ""
        self.focus = "ok"

    def finish(self) -> None:
        raise NotImplementedError

    def advice(self) -> str:
        """Return the line that stands under the name while there is no fault."""
        return ""

    def other_buttons(self) -> list[Button]:
        return []

    def draw(self, page: Page) -> None:
        page.sheet(self.title)
        field = draw_field(page, _FIELD)
        shown = self.name[-_MOST_SHOWN:]
        if self.is_suggestion:
            page.tall(field.x + 8, field.y + 4, shown, theme.VALUE)
        else:
            page.tall(field.x + 8, field.y + 4, f"{shown}_")
        ink = theme.HEADING if self.fault else theme.NOTE
        page.write(field.middle[0], field.bottom + 8, self.fault or self.advice(), ink, "^")
        draw_keys(page, 11, self._caps())
        page.foot(closing(self.close, "Cancel"), *self.other_buttons(), Button("ok", self.verb, self.finish))

    def _caps(self) -> list[list[Cap]]:
        def cap(letter: str) -> Cap:
            shown = letter.upper() if self.capitals else letter
            return Cap(letter, shown, partial(self.enter, shown))

        lowest = [
            Cap("shift", "Shift", self.shift, 9),
            Cap("space", "Space", partial(self.enter, " "), 13),
            Cap("delete", "Delete", partial(self.enter, "backspace"), 8),
        ]
        return [*([cap(letter) for letter in letters] for letters in self.keys), lowest]

    def shift(self) -> None:
        self.capitals = not self.capitals

    def typed(self, key: str) -> bool:
        if len(key) > 1 and key != "backspace":
            return False
        self.enter(key)
        self.focus = "ok"
        return True

    def enter(self, key: str) -> None:
        self.fault = ""
        if key == "backspace":
            self.name = self.name[:-1]
            self.is_suggestion = False
        elif key in self.barred:
            self.fault = f"A name cannot hold {key}"
        elif key.isprintable():
            self.name = key if self.is_suggestion else (self.name + key)[: self.longest]
            self.is_suggestion = False
