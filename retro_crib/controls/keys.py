"""pyglet's numbers for keys and modifiers, and what each key means in the game.

pyglet uses X11's key symbols on every system. They are repeated here because importing its table needs a display.
"""

import sys
from string import ascii_lowercase, digits

from retro_crib.controls.actions import DOWN, LEFT, RIGHT, UP, Action, Command, Key

# These are the bits of an event's modifiers.
SHIFT = 1
CONTROL = 2
ALT = 4 | 128  # The second bit is a Mac's Option.
CAPS_LOCK = 8
WINDOWS = 32
COMMAND = 64
SHORTCUT_MODIFIERS = ALT | CONTROL | WINDOWS | COMMAND

# These are key symbols. The symbol of a letter or a digit is its ASCII code, in lower case.
SPACE = 0x20
BACKSPACE = 0xFF08
TAB = 0xFF09
ESCAPE = 0xFF1B
KEYPAD_0 = 0xFFB0
KEYPAD_CENTRE = 0xFF9D  # 5, with Num Lock off
WINDOWS_CLEAR = 0x0C << 32  # pyglet has no name for VK_CLEAR, and so makes this "user key" of it.
F1 = 0xFFBE
ENTER_KEYS = {0xFF0D, 0xFF8D}
ALT_KEYS = {0xFFE9, 0xFFEA}
COMMAND_KEYS = {0xFFED, 0xFFEE}
MODIFIER_KEYS = range(0xFFE1, 0xFFF1)
SPECIAL_KEYS = range(0xFF00, 0x10000)  # the keypad, and every key that is not a letter, a digit or a sign
ARROWS = {0xFF51: LEFT, 0xFF52: UP, 0xFF53: RIGHT, 0xFF54: DOWN}
KEYPAD_ARROWS = {0xFF96: LEFT, 0xFF97: UP, 0xFF98: RIGHT, 0xFF99: DOWN}
KEYPAD_WITHOUT_NUM_LOCK = {
    0xFF9C: 1,
    0xFF99: 2,
    0xFF9B: 3,
    0xFF96: 4,
    KEYPAD_CENTRE: 5,
    0xFF98: 6,
    0xFF95: 7,
    0xFF97: 8,
    0xFF9A: 9,
}

REPEATING_ACTIONS: dict[int, Action] = {**ARROWS, **KEYPAD_ARROWS, BACKSPACE: Key("backspace")}
SINGLE_ACTIONS: dict[int, Action] = {
    **dict.fromkeys(ENTER_KEYS, Command.FIRE),
    **{F1 + index: Key(f"f{index + 1}") for index in range(12)},
    SPACE: Command.FIRE,
    ESCAPE: Command.CANCEL,
    TAB: Key("tab"),
}
# Ctrl or Cmd with these letters saves and opens, because laptops hide the function keys behind Fn.
SHORTCUTS = {ord("s"): Key("f2"), ord("o"): Key("f3")}
CHARACTERS = {
    **{ord(char): char for char in ascii_lowercase + digits},
    **{KEYPAD_0 + digit: str(digit) for digit in range(10)},
}

# Each key that can stand for a stick is known by a digit of the keypad: 8 is up, 4 is left, and 5 is fire.
STICK_LETTERS = {"w": 8, "a": 4, "s": 2, "d": 6, "e": 5}
STICK_KEYS = {
    **{KEYPAD_0 + digit: digit for digit in range(1, 10)},
    **{ord(letter): digit for letter, digit in STICK_LETTERS.items()},
    **KEYPAD_WITHOUT_NUM_LOCK,
}


def usual_symbol(symbol: int | None) -> int:
    """Return the symbol by which the tables here know a key."""
    # On Linux the same number stands for an accented letter in the place of the digit 3.
    if symbol == WINDOWS_CLEAR and sys.platform == "win32":
        return KEYPAD_CENTRE
    return symbol or 0  # On macOS, keys such as é and § have no symbol.


def can_type(symbol: int) -> bool:
    """Tell whether the system may send text for this key. Space does not count, since its symbol is enough."""
    if symbol in CHARACTERS:
        return True
    return symbol != SPACE and symbol not in SPECIAL_KEYS
