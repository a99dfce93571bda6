"""The commands that turn a guest's picture into the next one."""

from collections.abc import Iterator

import numpy as np

from retro_crib.link.greeting import DIGITS, SECRET_BYTES, Key, is_code
from retro_crib.link.picture import SIZE

# The low six bits of these three hold the length of a run, less one.
WRITE, COPY, SKIP = 0x00, 0x40, 0x80
AT, SHOW, SOUND, KEY = 0xC0, 0xC1, 0xC2, 0xC3
LONGEST = 64  # The most bytes in one run.
FURTHEST = 256  # How far back a copy can reach.
_SHORTEST_COPY = 3  # A shorter run is cheaper to write.
_OPERAND_BYTES = {COPY: 1, SKIP: 0, AT: 2, SHOW: 0, SOUND: 1, KEY: SECRET_BYTES + DIGITS}

# The numbers are a part of the protocol, so a new sound goes at the end.
SOUNDS = (
    *("deal", "place", "peg", "die", "count", "error", "win", "lose"),
    *("tune/win", "tune/loss", "tune/lurch", "tune/lurched", "tune/twenty-nine", "tune/title"),
    "",  # This ends any tune.
    *(f"{voice}/{word}" for voice in ("female", "male") for word in ("go", *range(1, 32))),
)


def play_sound(name: str) -> bytes:
    return bytes((SOUND, SOUNDS.index(name)))


def give_key(key: Key) -> bytes:
    return bytes((KEY,)) + bytes.fromhex(key.secret) + key.code.encode()


def _earlier_run(new: bytes, at: int) -> tuple[int, int]:
    """Find the longest run from here that has come before. Return its length, and how far back it begins."""
    length = distance = 0
    earliest = max(at - FURTHEST, 0)
    for trial in range(_SHORTEST_COPY, min(LONGEST, SIZE - at) + 1):
        found = new.rfind(new[at : at + trial], earliest, at + trial - 1)
        if found < 0:
            break
        length = trial
        distance = at - found
    return length, distance


def _writes(data: bytes) -> Iterator[bytes]:
    for first in range(0, len(data), LONGEST):
        run = data[first : first + LONGEST]
        yield bytes((WRITE + len(run) - 1,)) + run


def _move(start: int | None, end: int) -> bytes:
    if start is not None and end - start <= LONGEST:
        return bytes((SKIP + end - start - 1,))
    return bytes((AT,)) + end.to_bytes(2, "little")


def changes(old: bytes, new: bytes) -> Iterator[bytes]:
    """Yield the commands that turn one picture into the other, one at a time."""
    places = np.flatnonzero(np.frombuffer(old, np.uint8) != np.frombuffer(new, np.uint8)).tolist()
    if not places:
        return
    yield _move(None, places[0])
    # The bytes from `start` up to `end` are still to be written.
    start = end = places[0]
    for place in places:
        if place < end:
            continue
        if place - end >= _SHORTEST_COPY - 1:
            yield from _writes(new[start:end])
            yield _move(end, place)
            start = place
        length, distance = _earlier_run(new, place)
        changed = sum(old[each] != new[each] for each in range(place, place + length))
        if changed >= _SHORTEST_COPY:
            yield from _writes(new[start:place])
            yield bytes((COPY + length - 1, distance - 1))
            start = end = place + length
        else:
            end = place + 1
    yield from _writes(new[start:end])


class Canvas:
    """A guest's picture. A command that is cut short, is unknown or reaches outside the picture ends its packet."""

    def __init__(self) -> None:
        self.shown: bytes | None = None
        self.sounds: list[str] = []  # Those of the last packet.
        self.key: Key | None = None
        self._memory = bytearray(SIZE)
        self._at = 0

    def obey(self, commands: bytes) -> None:
        self.sounds = []
        index = 0
        while index < len(commands):
            first = commands[index]
            kind = first if first >= AT else first & AT
            length = 0 if first >= AT else first % LONGEST + 1
            size = length if kind == WRITE else _OPERAND_BYTES.get(kind)
            if size is None:
                return
            operand = commands[index + 1 : index + 1 + size]
            if len(operand) < size or not self._fits(kind, length, operand):
                return
            self._obey(kind, length, operand)
            index += 1 + size

    def _fits(self, kind: int, length: int, operand: bytes) -> bool:
        if kind == COPY and operand[0] >= self._at:
            return False
        return length == 0 or self._at + length <= SIZE

    def _obey(self, kind: int, length: int, operand: bytes) -> None:
        at = self._at
        self._at += length
        if kind == WRITE:
            self._memory[at : at + length] = operand
        elif kind == COPY:
            # A copy may overlap what it writes, which repeats the pattern.
            pattern = self._memory[at - operand[0] - 1 : at]
            self._memory[at : at + length] = (pattern * length)[:length]
        elif kind == AT:
            self._at = int.from_bytes(operand, "little")
        elif kind == SHOW:
            self.shown = bytes(self._memory)
        elif kind == SOUND and operand[0] < len(SOUNDS):
            self.sounds.append(SOUNDS[operand[0]])
        elif kind == KEY:
            code = operand[SECRET_BYTES:].decode("latin-1")
            self.key = Key(code if is_code(code) else "", operand[:SECRET_BYTES].hex())
