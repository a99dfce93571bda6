"""Linux's numbers for keys and axes, and which of them make a joystick."""

from typing import Literal

Role = Literal["up", "down", "left", "right", "fire"]

D_PAD: dict[int, Role] = {0x220: "up", 0x221: "down", 0x222: "left", 0x223: "right"}
STICK_BUTTONS = {*range(0x120, 0x140), *range(0x2C0, 0x2E8)}
PLAIN_BUTTONS = set(range(0x100, 0x10A))  # on some adapters, but also on nearly anything with media keys
KEYS = set(range(0x100))
LETTERS = {*range(16, 26), *range(30, 39), *range(44, 51)}
POINTING = {0x110, 0x140, 0x145, 0x14A, 0x14B}  # a mouse's left button, a pen, a finger, a touch, a stylus's button
X_AND_Y, HAT = {0, 1}, {16, 17}


def is_stick(keys: set[int], axes: set[int], relative_axes: set[int]) -> bool:
    """A game pad may have a few media keys, such as Back, if it has a stick's buttons and a way to steer."""
    if keys & (LETTERS | POINTING):
        return False
    steers = any(way <= has for way, has in ((X_AND_Y, axes), (HAT, axes), (set(D_PAD), keys)))
    if steers and keys & STICK_BUTTONS:
        return True
    if keys & KEYS or relative_axes:
        return False
    return bool(keys & PLAIN_BUTTONS) if steers else len(keys & STICK_BUTTONS) >= 5  # four of them can be taught


def role_of(button: int | None) -> Role | None:
    """What a button does until the stick is taught. On other systems it has no number."""
    if button is None or button in STICK_BUTTONS or button in PLAIN_BUTTONS:
        return "fire"
    return D_PAD.get(button)
