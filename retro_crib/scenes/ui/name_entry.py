"""Entering a name, by keys or from letters on the screen."""

from functools import partial

from retro_crib.c64.geometry import WHOLE, Box
from retro_crib.c64.palette import BLACK, BLUE, PURPLE, RED
from retro_crib.scenes.ui.controls import Button, Control, closing
from retro_crib.scenes.ui.page import Page
from retro_crib.scenes.ui.stage import Scene, Stage

_BOX = Box(2, 2, 36, 3)


class NameEntry(Scene):
    """A subclass says what may be typed, and what becomes of it."""

    typing = True
    title, verb, longest, barred = "", "OK", 60, ""
    keys = ("abcdefghij", "klmnopqrst", "uvwxyz-_.+", "0123456789")

    def __init__(self, stage: Stage, name: str) -> None:
        super().__init__(stage)
        self.name, self.focus = name, "ok"
        self.offered = bool(name)  # the first letter replaces the name that was offered
        self.capitals = False
        self.fault = ""

    def finish(self) -> None:
        raise NotImplementedError

    def draw(self, page: Page) -> None:
        page.old_window(WHOLE, self.title)
        page.old_fill(_BOX, BLACK)
        shown = self.name[5 - _BOX.width :]
        page.old_label(_BOX.x + 1, _BOX.y + 1, shown if self.offered else f"{shown}_", BLUE if self.offered else BLACK)
        page.old_write(2, 8, self.fault, RED)
        for row, letters in enumerate(self.keys):
            for column, letter in enumerate(letters):
                key, char = Box(5 + 3 * column, 10 + 2 * row, 3), letter.upper() if self.capitals else letter
                lit = page.offer(Control(letter, key, partial(self.enter, char)))
                page.old_write(key.x, key.y, f"▸{char}◂" if lit else f" {char} ", PURPLE if lit else BLACK, reverse=lit)
        page.old_buttons(
            19,
            Button("shift", "Shift", self.shift),
            Button("space", "Space", partial(self.enter, " ")),
            Button("delete", "Delete", partial(self.enter, "backspace")),
        )
        page.old_buttons(23, *self.buttons())

    def buttons(self) -> list[Button]:
        return [Button("ok", self.verb, self.finish), closing(self.close, "Cancel")]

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
            self.name, self.offered = self.name[:-1], False
        elif key in self.barred:
            self.fault = f"A name cannot hold {key}"
        elif key.isprintable():
            self.name, self.offered = key if self.offered else (self.name + key)[: self.longest], False
