"""A guest's actions, in four bytes each."""

from collections.abc import Iterator
from struct import Struct

from retro_crib.controls.actions import DOWN, LEFT, RIGHT, UP, Action, Click, Command, Key, Point, Step

MOST = 8  # One packet holds this many events at most.
_EVENT = Struct("<BHB")
LARGEST = MOST * _EVENT.size
_PRESS, _LETTER, _POINT = 1, 2, 3
_DEVICES = ("keyboard", "joystick", "mouse")
_LAST_CHARACTER = 0x10FFFF

# The order is a part of the protocol.
_PRESSES: tuple[Action, ...] = (
    *(UP, DOWN, LEFT, RIGHT, Step(-1, -1), Step(1, -1), Step(-1, 1), Step(1, 1)),
    *(Command.FIRE, Command.CANCEL, Command.MENU, Click(True), Click(False), Key("backspace"), Key("tab")),
    *(Key(f"f{number}") for number in range(1, 11)),
)


def encode(device: str, action: Action) -> bytes:
    """Return nothing for an action that stays with the guest."""
    device_bits = 16 * _DEVICES.index(device)
    if action in _PRESSES:
        return _EVENT.pack(device_bits + _PRESS, _PRESSES.index(action), 0)
    if isinstance(action, Key) and len(action.name) == 1:
        high, low = divmod(ord(action.name), 65536)
        return _EVENT.pack(device_bits + _LETTER, low, high)
    if isinstance(action, Point):
        return _EVENT.pack(device_bits + _POINT, int(action.x), int(action.y))
    return b""


def actions(body: bytes) -> Iterator[tuple[str, Action]]:
    """Yield each action with its device. An event that means nothing is passed over."""
    whole_events = body[: len(body) - len(body) % _EVENT.size]
    for first, value, last in _EVENT.iter_unpack(whole_events):
        device, kind = divmod(first, 16)
        action = _decode(kind, value, last)
        if action is not None and device < len(_DEVICES):
            yield _DEVICES[device], action


def _decode(kind: int, value: int, last: int) -> Action | None:
    if kind == _PRESS and value < len(_PRESSES):
        return _PRESSES[value]
    if kind == _POINT:
        return Point(value, last)
    letter = value + 65536 * last
    if kind == _LETTER and letter <= _LAST_CHARACTER and chr(letter).isprintable():
        return Key(chr(letter))
    return None
