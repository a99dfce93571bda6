"""Entering a file's name, by keys or from letters on the screen."""

import re
from collections.abc import Callable
from functools import partial

from retro_crib.c64.palette import BLACK, BLUE, DARK_GREY, PURPLE, RED
from retro_crib.c64.screen import Box
from retro_crib.scenes.ui.dialogs import middle
from retro_crib.scenes.ui.page import Button, Control, Page
from retro_crib.scenes.ui.stage import Scene, Stage

LONGEST, _SHOWN = 60, 28
_KEYS = ("abcdefghij", "klmnopqrst", "uvwxyz-_.+", "0123456789")
_BARRED = '/\\:*?"<>|'  # on one system or another; without them a name cannot leave its folder
_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d) *(\..*)?", re.IGNORECASE)  # Windows keeps these names


class NameEntry(Scene):
    overlay = typing = True

    def __init__(self, stage: Stage, name: str, then: Callable[[str], object]) -> None:
        super().__init__(stage)
        self.name, self.then, self.focus = name, then, "save"
        self.offered = True  # the first letter replaces the name that was offered
        self.fault = ""

    def draw(self, page: Page) -> None:
        page.window(box := middle(38, 19), "Name the match")
        cursor, colour = ("", BLUE) if self.offered else ("_", BLACK)
        page.label(3, box.y + 2, self.name[-_SHOWN:] + cursor, colour, 29)
        page.write(32, box.y + 2, ".crib", DARK_GREY)
        page.write(3, box.y + 3, self.fault, RED)
        for row, letters in enumerate(_KEYS):
            for column, letter in enumerate(letters):
                key = Box(5 + 3 * column, box.y + 5 + 2 * row, 3)
                lit = page.offer(Control(letter, key, partial(self.enter, letter)))
                page.write(key.x, key.y, f"[{letter}]" if lit else f" {letter} ", PURPLE if lit else BLACK, reverse=lit)
        space, delete = partial(self.enter, " "), partial(self.enter, "backspace")
        page.buttons(box.y + 13, Button("space", "Space", space), Button("delete", "Delete", delete))
        page.buttons(box.bottom - 2, Button("save", "Save", self.finish), Button("cancel", "Cancel", self.close))

    def typed(self, key: str) -> bool:
        self.enter(key)
        self.focus = "save"
        return True

    def enter(self, key: str) -> None:
        self.fault = ""
        if key == "backspace":
            self.name, self.offered = self.name[:-1], False
        elif key in _BARRED:
            self.fault = f"A name cannot hold {key}"
        elif len(key) == 1 and key.isprintable():
            self.name, self.offered = key if self.offered else (self.name + key)[:LONGEST], False

    def finish(self) -> None:
        name = re.sub(r"\.crib$", "", self.name.strip(), flags=re.IGNORECASE).strip(". ")
        if not name or _DEVICE.fullmatch(name):
            self.fault = "Choose another name." if name else "The match needs a name."
        else:
            self.then(f"{name}.crib")
