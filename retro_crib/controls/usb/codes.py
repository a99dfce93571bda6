"""Holds Linux's numbers for keys and axes, and decides which of them make a joystick."""

from typing import Literal

Role = Literal["up", "down", "left", "right", "fire", "back"]

D_PAD: dict[int, Role] = {0x220: "up", 0x221: "down", 0x222: "left", 0x223: "right"}
STICK_BUTTONS = {*range(0x120, 0x140), *range(0x2C0, 0x2E8)}
PLAIN_BUTTONS = set(range(0x100, 0x10A))  # Some adapters have these, but so do most things with media keys.
KEYBOARD_KEYS = set(range(0x100))
LETTERS = {*range(16, 26), *range(30, 39), *range(44, 51)}
POINTING = {0x110, 0x140, 0x145, 0x14A, 0x14B}  # a mouse's left button, a pen, a finger, a touch, a stylus's button
X_AND_Y = {0, 1}
HAT = {16, 17}


def is_stick(keys: set[int], axes: set[int], relative_axes: set[int]) -> bool:
    """Tell whether a device with these keys and axes is a stick. docs/reference/devices.md has the rule as a table."""
    if keys & (LETTERS | POINTING):
        return False
    steers = axes.issuperset(X_AND_Y) or axes.issuperset(HAT) or keys.issuperset(D_PAD)
    if steers and keys & STICK_BUTTONS:
        return True  # Such a game pad may also have a few media keys, such as Back.
    if keys & KEYBOARD_KEYS or relative_axes:
        return False
    if steers:
        return bool(keys & PLAIN_BUTTONS)
    # Four of its buttons can be calibrated as directions, and one as fire.
    return len(keys & STICK_BUTTONS) >= 5


def role_of(button: int | None) -> Role | None:
    """Return what a button does on a stick that is not calibrated. On other systems than Linux, `button` is None."""
    if button is None or button in STICK_BUTTONS or button in PLAIN_BUTTONS:
        return "fire"
    return D_PAD.get(button)
