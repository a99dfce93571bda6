"""Key presses and typed text, turned into actions.

The symbols are pyglet's, which are X11's on every system. Importing its table would need a display.
"""

from collections.abc import Callable
from dataclasses import dataclass
from math import inf
from string import ascii_lowercase, digits

from retro_crib.controls.actions import DOWN, LEFT, RIGHT, UP, Action, Command, Key
from retro_crib.controls.debounce import PAUSE, REPEAT, Emit, Stick
from retro_crib.controls.reports import Report, direction_of, pressed

SHIFT, CONTROL, CAPS_LOCK, WINDOWS, COMMAND = 1, 2, 8, 32, 64
ALT = 4 | 128  # or Option
SHORTCUT = ALT | CONTROL | WINDOWS | COMMAND
SPACE, BACKSPACE, TAB, ESCAPE, F1, KEYPAD_0 = 0x20, 0xFF08, 0xFF09, 0xFF1B, 0xFFBE, 0xFFB0
ENTER_KEYS = (0xFF0D, 0xFF8D)
MODIFIER_KEYS = range(0xFFE1, 0xFFF1)
ALT_KEYS, COMMAND_KEYS = {0xFFE9, 0xFFEA}, {0xFFED, 0xFFEE}
FUNCTION_KEYS = range(0xFF00, 0x10000)  # all that are not letters, digits or signs, and the keypad
WITHOUT_NUM_LOCK = {0xFF9C: 1, 0xFF99: 2, 0xFF9B: 3, 0xFF96: 4, 0xFF9D: 5, 0xFF98: 6, 0xFF95: 7, 0xFF97: 8, 0xFF9A: 9}
ARROWS = {0xFF51: LEFT, 0xFF52: UP, 0xFF53: RIGHT, 0xFF54: DOWN}
KEYPAD_ARROWS = {0xFF96: LEFT, 0xFF97: UP, 0xFF98: RIGHT, 0xFF99: DOWN}

REPEATING: dict[int, Action] = {**ARROWS, **KEYPAD_ARROWS, BACKSPACE: Key("backspace")}
SINGLE: dict[int, Action] = {
    **dict.fromkeys((*ENTER_KEYS, SPACE), Command.FIRE),
    **{F1 + index: Key(f"f{index + 1}") for index in range(12)},
    ESCAPE: Command.CANCEL,
    TAB: Key("tab"),
}
SHORTCUTS = {ord("s"): Key("f2"), ord("o"): Key("f3")}  # laptops hide the function keys behind Fn
CHARACTERS = {ord(char): char for char in ascii_lowercase + digits} | {KEYPAD_0 + n: str(n) for n in range(10)}
STICK_LETTERS = {"w": 8, "a": 4, "s": 2, "d": 6, "e": 5}
STICK_KEYS = {  # each one's place on the keypad
    **{KEYPAD_0 + place: place for place in range(1, 10)},
    **{ord(letter): place for letter, place in STICK_LETTERS.items()},
    **WITHOUT_NUM_LOCK,
}


@dataclass
class _Press:
    """The last key down, which is the only one that the system repeats."""

    symbol: int
    char: str = ""  # the letter or digit that its symbol stands for
    shifted: bool = False
    is_stick: bool = False
    text: str = ""  # what it typed, once that is known
    spent: bool = False  # whether it has had its effect

    def could_type(self, char: str) -> bool:
        if self.text:
            return char.lower() == self.text.lower()
        own = CHARACTERS.get(self.symbol)
        return own is None or own == char.lower() or not (char.isascii() and char.isalnum())


class Keyboard:
    """A press arrives as a symbol and as text, in either order (macOS sends the text first), or as only one of them.

    So each half waits for the other until the next `tick`.
    """

    def __init__(self, emit: Emit, ask_to_close: Callable[[], object]) -> None:
        self.typing = False
        self.joystick = False
        self._emit, self._ask_to_close = emit, ask_to_close
        self._stick = Stick(emit)
        self._places: set[int] = set()
        self._held: set[int] = set()
        self._press: _Press | None = None
        self._early_text = ""
        self.steering = False  # a stick that sends keys, and has opened a text field, must be able to leave it
        self._repeating, self._repeat_at = 0, inf

    @property
    def deadline(self) -> float:
        return min(self._repeat_at, self._stick.deadline)

    @property
    def report(self) -> Report:
        """The keys that stand for a stick."""
        places = self._places
        direction = direction_of(places & {7, 8, 9}, places & {1, 2, 3}, places & {1, 4, 7}, places & {3, 6, 9})
        return Report(direction, pressed(fire=5 in places))

    def down(self, symbol: int, modifiers: int, now: float) -> None:
        if symbol in self._held:
            return
        if symbol in COMMAND_KEYS:  # while it is held, macOS tells of no key that comes up
            self.let_go()
        self._held.add(symbol)
        if symbol in MODIFIER_KEYS:
            return
        self._strike(symbol, modifiers, now)
        if modifiers & COMMAND:
            self.up(symbol, now)

    def _strike(self, symbol: int, modifiers: int, now: float) -> None:
        press = _Press(symbol, shifted=bool(modifiers & SHIFT))
        writes = symbol in CHARACTERS or (symbol != SPACE and symbol not in FUNCTION_KEYS)
        text = ""
        if writes and press.could_type(self._early_text):
            text, self._early_text = self._early_text, ""
        self.flush()
        self._press = press if writes else None
        self._repeat_at = inf
        self.steering = symbol in STICK_KEYS and self._keys_are_stick and not modifiers & SHORTCUT
        if self.steering:
            press.is_stick = True
            self._places.add(STICK_KEYS[symbol])
            self._move_stick(now)
        elif symbol in REPEATING:
            self._repeating, self._repeat_at = symbol, now + PAUSE
            self._emit(REPEATING[symbol])
        elif symbol == SPACE and self.typing:
            self._emit(Key(" "))
        elif symbol in SINGLE:
            self._emit(Key("f11") if symbol in ENTER_KEYS and modifiers & ALT else SINGLE[symbol])
        elif modifiers & (CONTROL | COMMAND) and not (modifiers & ALT or self._held & ALT_KEYS):  # AltGr is Ctrl+Alt
            if symbol in SHORTCUTS:
                self._emit(SHORTCUTS[symbol])
            elif symbol == ord("q"):
                self._ask_to_close()
        elif not modifiers & SHORTCUT and not self.typing:
            char = CHARACTERS.get(symbol, "")
            capital = press.shifted != bool(modifiers & CAPS_LOCK)
            press.char = char.upper() if capital else char
        self.text(text)

    def up(self, symbol: int, now: float) -> None:
        self.flush()
        if self._press and symbol == self._press.symbol:
            self._press = None
        elif self._press and symbol not in self._held:
            # Letting go of Shift first renames the key. pyglet then thinks it is still down, and sends only text.
            self._press = _Press(self._press.symbol)
        self._held.discard(symbol)
        if symbol == self._repeating:
            self._repeat_at = inf
        if STICK_KEYS.get(symbol) in self._places:
            self._places.remove(STICK_KEYS[symbol])
            self._move_stick(now)

    def text(self, text: str) -> None:
        for char in text:
            if char.isspace() or not char.isprintable():
                continue
            press = self._press
            if press is None or not press.could_type(char):
                self.flush()
                self._early_text = char
                continue
            if not press.is_stick and (self.typing or not press.spent):
                # Unshifted, a French 1 types & and a Russian Q types its own letter: there the symbol is the hot key.
                by_symbol = press.char and not (self.typing or press.shifted or char.lower() == press.char.lower())
                self._type(press.char if by_symbol else char)
            press.text, press.spent = char, True

    def tick(self, now: float) -> None:
        self.flush()
        self._stick.tick(now)
        if now >= self._repeat_at:
            self._repeat_at = now + REPEAT
            self._emit(REPEATING[self._repeating])

    def let_go(self) -> None:
        self.flush()
        self._held.clear()
        self._places.clear()
        self._press, self._repeat_at = None, inf
        self._stick = Stick(self._emit)

    @property
    def _keys_are_stick(self) -> bool:
        return self.joystick and (self.steering or not self.typing)

    def _move_stick(self, now: float) -> None:
        self._stick.set(self.report.direction, bool(self.report.buttons), now)

    def flush(self) -> None:
        if self._press and self._press.char and not self._press.spent:
            self._press.spent = True
            self._type(self._press.char)
        if self._early_text:
            self._type(self._early_text)
            self._early_text = ""

    def _type(self, char: str) -> None:
        if not (self._keys_are_stick and char.lower() in STICK_LETTERS):
            self._emit(Key(char))
