"""A page that remembers its words, and can tell which of them have been damaged."""

import re

import numpy as np

from retro_crib.c64 import lettering, pixels
from retro_crib.c64.geometry import COLUMNS, HEIGHT, WIDTH, Rect
from retro_crib.scenes.ui.page import Page, prose_height

_WORD = re.compile(r"[^\s─▒·]+")
_LEAST_GAP = 2  # So many blank pixels part a word from any above it, even under a descender.


class Proofread(Page):
    """Words may be painted over whole, as by a dialog. They may not be cut, recoloured or touched by anything."""

    def __init__(self, *details):
        super().__init__(*details)
        self.words = []
        self.grounds = {}
        self.faults = []

    def _note(self, x, y, picture, text, ink):
        marks = np.array([[mark == "#" for mark in row] for row in picture])
        rows, columns = np.nonzero(marks)
        if not len(rows):
            return
        marks = marks[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1]
        rect = Rect(x + int(columns.min()), y + int(rows.min()), marks.shape[1], marks.shape[0])
        if rect.x < 0 or rect.y < 0 or rect.right > WIDTH or rect.bottom > HEIGHT:
            self.faults.append(f"{text!r} runs off the screen")
            return
        cell = rect.y // 8 * COLUMNS + (rect.x + int(np.argmax(marks[0]))) // 8
        self.grounds[rect] = self.inks[cell] if self.papers[cell] == ink else self.papers[cell]
        for other, _, word, _ in self.words:
            # Words on different grounds have an edge between them as well, and a club or a spade fills its cell.
            is_excused = self.grounds[other] != self.grounds[rect] or set("♣♠") & set(text + word)
            gap = 1 if is_excused else _LEAST_GAP
            if rect.grown(0, gap).overlaps(other) and (other, word) != (rect, text):
                self.faults.append(f"{text!r} touches {word!r}")
        self.words.append((rect, marks, text, ink))

    def _cover(self, area):
        def is_covered(rect):
            return area.holds(rect.x, rect.y) and area.holds(rect.right - 1, rect.bottom - 1)

        self.words = [word for word in self.words if not is_covered(word[0])]

    def letters(self, x, y, text, ink):
        super().letters(x, y, text, ink)
        self.faults += [f"the font has no {char!r}" for char in text if char not in self.font]
        for word in _WORD.finditer(text):
            self._note(x // 8 * 8 + 8 * word.start(), y, lettering.plain(self.font, word[0]), word[0], ink)

    def lettered(self, x, y, picture, text, ink):
        super().lettered(x, y, picture, text, ink)
        self._note(x, y, picture, text, ink)

    def fill(self, box, *how, **more):
        super().fill(box, *how, **more)
        self._cover(box.rect)

    def rect(self, rect, *how, **more):
        super().rect(rect, *how, **more)
        self._cover(rect)

    def forget_text(self):
        super().forget_text()
        self.words = []

    def prose(self, rect, text, *how, **more):
        if prose_height(text, rect.width // 8) > rect.height:
            self.faults.append(f"{text!r} does not fit its box")
        return super().prose(rect, text, *how, **more)

    def damage(self):
        sprites, self.sprites = self.sprites, ()
        picture = pixels.colours(self)
        self.sprites = sprites
        spoilt = [
            f"{word!r} is partly covered, or has lost its colour"
            for rect, marks, word, ink in self.words
            if not np.array_equal(picture[rect.y : rect.bottom, rect.x : rect.right] == ink, marks)
        ]
        return self.faults + spoilt
