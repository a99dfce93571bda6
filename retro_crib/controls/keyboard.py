"""Turns key presses and typed text into actions."""

from collections.abc import Callable
from math import inf

from retro_crib.controls import keys
from retro_crib.controls.actions import Emit, Key
from retro_crib.controls.debounce import PAUSE, REPEAT, Stick
from retro_crib.controls.keystrokes import Keystrokes, Press
from retro_crib.controls.reports import Report, direction_of, pressed


class _KeyStick:
    """Makes a stick of the keypad and W A S D E, which some joystick adapters send."""

    def __init__(self, emit: Emit) -> None:
        self.stick = Stick(emit)
        self._digits: set[int] = set()  # the keys that are held, as digits of the keypad

    @property
    def report(self) -> Report:
        direction = direction_of(
            up=self._digits & {7, 8, 9},
            down=self._digits & {1, 2, 3},
            left=self._digits & {1, 4, 7},
            right=self._digits & {3, 6, 9},
        )
        return Report(direction, pressed(fire=5 in self._digits))

    def down(self, symbol: int, now: float) -> None:
        self._digits.add(keys.STICK_KEYS[symbol])
        self._move(now)

    def up(self, symbol: int, now: float) -> None:
        if keys.STICK_KEYS.get(symbol) in self._digits:
            self._digits.remove(keys.STICK_KEYS[symbol])
            self._move(now)

    def _move(self, now: float) -> None:
        report = self.report
        self.stick.set(report.direction, "fire" in report.buttons, now)


class _Repeater:
    """Repeats a held arrow or Backspace at the pace of a stick, whatever the system's own pace is."""

    def __init__(self, emit: Emit) -> None:
        self.deadline = inf
        self._emit = emit
        self._symbol = 0

    def down(self, symbol: int, now: float) -> None:
        self._symbol = symbol
        self.deadline = now + PAUSE
        self._emit(keys.REPEATING_ACTIONS[symbol])

    def up(self, symbol: int) -> None:
        if symbol == self._symbol:
            self.stop()

    def stop(self) -> None:
        self.deadline = inf

    def tick(self, now: float) -> None:
        if now >= self.deadline:
            self.deadline = now + REPEAT
            self._emit(keys.REPEATING_ACTIONS[self._symbol])


class Keyboard:
    """Decides what each key is: a part of a stick, a command, a shortcut or a character."""

    def __init__(self, emit: Emit, ask_to_close: Callable[[], object]) -> None:
        self.joystick_chosen = False
        self.steering = False  # whether the last key that was pressed stood for a stick
        self._emit = emit
        self._ask_to_close = ask_to_close
        self._held: set[int] = set()
        self._key_stick = _KeyStick(emit)
        self._repeater = _Repeater(emit)
        self._keystrokes = Keystrokes(self._emit_char)

    @property
    def in_text_field(self) -> bool:
        return self._keystrokes.in_text_field

    @in_text_field.setter
    def in_text_field(self, in_text_field: bool) -> None:
        self._keystrokes.in_text_field = in_text_field

    @property
    def deadline(self) -> float:
        return min(self._repeater.deadline, self._key_stick.stick.deadline)

    @property
    def report(self) -> Report:
        """The state of the keys that stand for a stick."""
        return self._key_stick.report

    def down(self, symbol: int, modifiers: int, now: float) -> None:
        if symbol in self._held:
            return
        # While Cmd is held, macOS reports no key that comes up. So every key counts as released at once.
        if symbol in keys.COMMAND_KEYS:
            self.release_all()
        self._held.add(symbol)
        if symbol in keys.MODIFIER_KEYS:
            return
        self._press(symbol, modifiers, now)
        if modifiers & keys.COMMAND:
            self.up(symbol, now)

    def up(self, symbol: int, now: float) -> None:
        self._keystrokes.key_up(symbol, was_held=symbol in self._held)
        self._held.discard(symbol)
        self._repeater.up(symbol)
        self._key_stick.up(symbol, now)

    def text(self, text: str) -> None:
        self._keystrokes.text(text)

    def flush(self) -> None:
        """Emit a key that is still waiting for its text, or text that is still waiting for its key."""
        self._keystrokes.flush()

    def tick(self, now: float) -> None:
        self.flush()
        self._key_stick.stick.tick(now)
        self._repeater.tick(now)

    def release_all(self) -> None:
        self._keystrokes.release_all()
        self._held.clear()
        self._repeater.stop()
        self._key_stick = _KeyStick(self._emit)

    def _press(self, symbol: int, modifiers: int, now: float) -> None:
        press = Press(symbol, shifted=bool(modifiers & keys.SHIFT))
        early_text = self._keystrokes.claim_early_text(press)
        self._keystrokes.key_down(press)
        self._repeater.stop()
        is_plain = not modifiers & keys.SHORTCUT_MODIFIERS
        self.steering = is_plain and symbol in keys.STICK_KEYS and self._keys_are_stick
        if self.steering:
            press.steers = True
            self._key_stick.down(symbol, now)
        elif symbol in keys.REPEATING_ACTIONS:
            self._repeater.down(symbol, now)
        elif symbol == keys.SPACE and self.in_text_field:
            self._emit(Key(" "))
        elif symbol in keys.ENTER_KEYS and modifiers & keys.ALT:
            self._emit(Key("f11"))
        elif symbol in keys.SINGLE_ACTIONS:
            self._emit(keys.SINGLE_ACTIONS[symbol])
        elif self._is_shortcut(modifiers):
            self._run_shortcut(symbol)
        elif is_plain and not self.in_text_field:
            char = keys.CHARACTERS.get(symbol, "")
            is_capital = press.shifted != bool(modifiers & keys.CAPS_LOCK)
            press.hot_key = char.upper() if is_capital else char
        self._keystrokes.text(early_text)

    def _is_shortcut(self, modifiers: int) -> bool:
        # Windows reports AltGr as Ctrl with Alt, and that only types.
        if modifiers & keys.ALT or self._held & keys.ALT_KEYS:
            return False
        return bool(modifiers & (keys.CONTROL | keys.COMMAND))

    def _run_shortcut(self, symbol: int) -> None:
        if symbol in keys.SHORTCUTS:
            self._emit(keys.SHORTCUTS[symbol])
        elif symbol == ord("q"):
            self._ask_to_close()

    @property
    def _keys_are_stick(self) -> bool:
        # A stick that sends keys goes on steering in a text field that it opened, or it could never leave it.
        return self.joystick_chosen and (self.steering or not self.in_text_field)

    def _emit_char(self, char: str) -> None:
        if self._keys_are_stick and char.lower() in keys.STICK_LETTERS:
            return
        self._emit(Key(char))
