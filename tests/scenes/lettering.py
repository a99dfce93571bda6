"""A page that remembers its words, and can tell which of them have been damaged."""

import re

from retro_crib.c64.screen import COLUMNS, ROWS
from retro_crib.scenes.ui.page import Page, wrapped

_WORD = re.compile(r"[^\s─▒·]+")


class Proofread(Page):
    """Words may be painted over whole, as by a dialog. They may not be cut, or written over by other words."""

    def __init__(self, *details):
        super().__init__(*details)
        self.words, self.faults = [], []

    def _cells(self, x, y, length):
        return self.glyphs[y * COLUMNS + x : y * COLUMNS + x + length]

    def _note(self, x, y, width, text):
        if x < 0 or x + width > COLUMNS or not 0 <= y < ROWS:
            self.faults.append(f"{text!r} runs off the screen")
        self.words.append((x, y, text, self._cells(x, y, width)))

    def write(self, x, y, text, colour, *, reverse=False):
        for left, top, word, glyphs in self.words:
            crossed = text and top == y and left < x + len(text) and x < left + len(glyphs)
            if crossed and word not in text and self._cells(left, top, len(glyphs)) == glyphs and y > 0:
                self.faults.append(f"{text.strip()!r} is written over {word!r}")
        super().write(x, y, text, colour, reverse=reverse)
        self.faults += [f"the font has no {char!r}" for char in text if char not in self.font]
        for word in _WORD.finditer(text):
            self._note(x + word.start(), y, len(word[0]), word[0])

    def lettered(self, box, picture, text, colour, **how):
        super().lettered(box, picture, text, colour, **how)
        if text.isalpha() and box.height > 1:
            self._note(box.x, box.y, box.width, text)

    def fill(self, box, *how):
        def covered(x, y, word, glyphs):
            return box.y <= y < box.bottom and box.x <= x and x + len(glyphs) <= box.right

        super().fill(box, *how)
        self.words = [word for word in self.words if not covered(*word)]

    def prose(self, box, text, *how, **more):
        if len(wrapped(text, box.width)) > box.height:
            self.faults.append(f"{text!r} does not fit its box")
        return super().prose(box, text, *how, **more)

    def damage(self):
        spoilt = [word for x, y, word, glyphs in self.words if y > 0 and self._cells(x, y, len(glyphs)) != glyphs]
        return self.faults + [f"{word!r} is partly covered" for word in spoilt]
