"""A guest's actions, in four bytes each."""

from collections.abc import Iterator
from struct import Struct

from retro_crib.controls.actions import DOWN, LEFT, RIGHT, UP, Action, Click, Command, Key, Point, Step

MOST = 8  # in one packet
_EVENT = Struct("<BHB")
LARGEST = MOST * _EVENT.size
_PRESS, _LETTER, _POINT = 1, 2, 3
_DEVICES = ("keyboard", "joystick", "mouse")

# The numbers are a part of the protocol.
_PRESSES: tuple[Action, ...] = (
    *(UP, DOWN, LEFT, RIGHT, Step(-1, -1), Step(1, -1), Step(-1, 1), Step(1, 1)),
    *(Command.FIRE, Command.CANCEL, Command.MENU, Click(True), Click(False), Key("backspace"), Key("tab")),
    *(Key(f"f{number}") for number in range(1, 11)),
)


def event(device: str, action: Action) -> bytes:
    """Nothing, for an action that stays with the guest."""
    high = 16 * _DEVICES.index(device)
    match action:
        case _ if action in _PRESSES:
            return _EVENT.pack(high + _PRESS, _PRESSES.index(action), 0)
        case Key(name) if len(name) == 1:
            return _EVENT.pack(high + _LETTER, ord(name) % 65536, ord(name) // 65536)
        case Point(x, y):
            return _EVENT.pack(high + _POINT, int(x), int(y))
    return b""


def actions(body: bytes) -> Iterator[tuple[str, Action]]:
    """Each with its device. An event that means nothing is passed over."""
    for first, value, last in _EVENT.iter_unpack(body[: len(body) - len(body) % _EVENT.size]):
        (device, kind), letter = divmod(first, 16), value + 65536 * last
        if device >= len(_DEVICES):
            continue
        if kind == _PRESS and value < len(_PRESSES):
            yield _DEVICES[device], _PRESSES[value]
        elif kind == _LETTER and letter < 0x110000 and chr(letter).isprintable():
            yield _DEVICES[device], Key(chr(letter))
        elif kind == _POINT:
            yield _DEVICES[device], Point(value, last)
