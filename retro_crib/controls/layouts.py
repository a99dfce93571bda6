"""Makes the letter keys work under a keyboard layout that has no Latin letters, such as Russian or Greek.

There a key stands for the letter that a US keyboard has in its place. Only the key's symbol changes, so a text field
still gets what was typed. A layout with Latin letters of its own, such as AZERTY or Dvorak, keeps them.

Windows needs no help: it gives the keys of such a layout the codes of A to Z, and pyglet goes by those codes.
"""

import ctypes
import sys
import unicodedata
from functools import cache
from importlib import import_module
from string import ascii_lowercase
from typing import Any

from retro_crib.controls import pyglet_private

LATIN_SYMBOLS = {ord(letter) for letter in ascii_lowercase}

# X11 numbers the keys of each row from left to right.
X11_LETTER_AT = {
    **dict(enumerate("qwertyuiop", start=24)),
    **dict(enumerate("asdfghjkl", start=38)),
    **dict(enumerate("zxcvbnm", start=52)),
}
X11_KEYCODES = range(8, 256)
X11_LAYOUT_BITS = 0x6000  # These bits of a key event's state say which of the loaded layouts is active.


def install() -> None:
    """Have pyglet's windows report such keys as Latin letters. This does nothing until pyglet has made a window."""
    if "pyglet.window.xlib" in sys.modules:
        _install_on_x11()
    if "pyglet.window.cocoa" in sys.modules:
        _install_on_macos()


@cache
def _install_on_x11() -> None:
    pyglet_private.override_x11_symbols(_x11_letter)


@cache
def _install_on_macos() -> None:
    pyglet_private.override_macos_symbols(_macos_letter)


def _x11_letter(event: Any) -> str | None:  # noqa: ANN401
    """Return the letter that the key of this XKeyEvent stands for by its place, or None if it keeps its own symbol."""
    letter = X11_LETTER_AT.get(event.keycode)
    if letter is None or _x11_plain_symbol(event, event.keycode) in LATIN_SYMBOLS:
        return None
    # AZERTY has a comma in the place of M, and its own M elsewhere. Greek has a semicolon in the place of Q, and no Q.
    is_elsewhere = any(_x11_plain_symbol(event, keycode) == ord(letter) for keycode in X11_KEYCODES)
    return None if is_elsewhere else letter


def _x11_plain_symbol(event: Any, keycode: int) -> int:  # noqa: ANN401
    """Return the symbol that a key gives with no modifier, in the layout that was active for this event."""
    xlib = import_module("pyglet.libs.x11.xlib")
    question = xlib.XKeyEvent.from_buffer_copy(event)
    question.keycode = keycode
    question.state = event.state & X11_LAYOUT_BITS
    symbol = xlib.KeySym()
    text = ctypes.create_string_buffer(16)
    xlib.XLookupString(question, text, len(text), ctypes.byref(symbol), None)
    return int(symbol.value)


def _macos_letter(keycode: int, text: str) -> str | None:
    """Return the letter that a key stands for by its place, or None if it keeps its own symbol.

    pyglet cannot ask macOS for the rest of the layout, so this goes by the one key's text.
    """
    if not text or not _is_of_another_script(text[0]):
        return None
    places = import_module("pyglet.libs.darwin.quartzkey")
    for letter in ascii_lowercase:
        if getattr(places, f"QZ_{letter}") == keycode:
            return letter
    return None


def _is_of_another_script(char: str) -> bool:
    # Thai and Hindi write many of their vowels as marks.
    is_letter_or_mark = unicodedata.category(char).startswith(("L", "M"))
    return is_letter_or_mark and not unicodedata.name(char, "").startswith("LATIN")
