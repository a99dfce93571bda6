"""Pairs each key press with the text that it typed, so that a keystroke gives exactly one character.

The system sends a keystroke as a key symbol and as text, in either order (macOS sends the text first), or as only one
of the two. So each half waits for the other until the next `flush`.
"""

from collections.abc import Callable
from dataclasses import dataclass

from retro_crib.controls import keys


@dataclass
class Press:
    """Describes the key that went down last, which is the only one that the system repeats."""

    symbol: int
    shifted: bool = False
    hot_key: str = ""  # the letter or digit that the symbol stands for, outside a text field
    steers: bool = False  # whether the key stands for a stick, and so types nothing
    text: str = ""  # what it typed, once that is known
    delivered: bool = False  # whether it has given its character

    def could_type(self, char: str) -> bool:
        if self.text:
            return char.lower() == self.text.lower()
        own_char = keys.CHARACTERS.get(self.symbol)
        if own_char is None or own_char == char.lower():
            return True
        # A letter key may type a sign or a foreign letter, but not another key's letter or digit.
        return not (char.isascii() and char.isalnum())

    def hot_key_for(self, char: str) -> str:
        """Return what this press means outside a text field, given that it typed `char`."""
        if not self.hot_key or char.lower() == self.hot_key.lower():
            return char
        if self.shifted and self.hot_key.isdigit():
            return char  # Shift with a digit is a sign.
        # A French 1 types &, and a Russian Q types й or Й. The player means the key, and not its text.
        return self.hot_key


class Keystrokes:
    """Calls `deliver` with one character for each keystroke. In a text field, a held key also repeats."""

    def __init__(self, deliver: Callable[[str], None]) -> None:
        self.in_text_field = False
        self._deliver = deliver
        self._press: Press | None = None
        self._early_char = ""  # text that has come before its key

    def claim_early_text(self, press: Press) -> str:
        """Take back the text that is waiting for its key, if this press could have typed it."""
        if not keys.can_type(press.symbol) or not press.could_type(self._early_char):
            return ""
        char = self._early_char
        self._early_char = ""
        return char

    def key_down(self, press: Press) -> None:
        self.flush()
        self._press = press if keys.can_type(press.symbol) else None

    def key_up(self, symbol: int, was_held: bool) -> None:
        self.flush()
        if self._press is None:
            return
        if symbol == self._press.symbol:
            self._press = None
        elif not was_held:
            # When Shift is let go first, the key comes up under another symbol. pyglet then thinks that it is still
            # down, and sends only text for its next press.
            self._press = Press(self._press.symbol)

    def text(self, text: str) -> None:
        for char in text:
            if char.isprintable() and not char.isspace():
                self._on_char(char)

    def flush(self) -> None:
        """Deliver each half of a keystroke that is still waiting for the other."""
        press = self._press
        if press and press.hot_key and not press.delivered:
            press.delivered = True
            self._deliver(press.hot_key)
        if self._early_char:
            self._deliver(self._early_char)
            self._early_char = ""

    def release_all(self) -> None:
        self.flush()
        self._press = None

    def _on_char(self, char: str) -> None:
        press = self._press
        if press is None or not press.could_type(char):
            self.flush()
            self._early_char = char
            return
        if not press.steers:
            if self.in_text_field:
                self._deliver(char)
            elif not press.delivered:
                self._deliver(press.hot_key_for(char))
        press.text = char
        press.delivered = True
