"""The orders that turn a guest's picture into the next one."""

from collections.abc import Iterator

import numpy as np

from retro_crib.link.picture import SIZE

WRITE, COPY, SKIP = 0x00, 0x40, 0x80  # each with one less than its length
AT, SHOW, SOUND = 0xC0, 0xC1, 0xC2
LONGEST, FURTHEST = 64, 256
_WORTH = 3  # a shorter run is cheaper to write

# The numbers are a part of the protocol, so a new sound goes at the end.
SOUNDS = (
    *("deal", "place", "peg", "die", "count", "error", "win", "lose"),
    *("tune/win", "tune/loss", "tune/lurch", "tune/lurched", "tune/twenty-nine", "tune/title"),
    "",  # the tune ends
    *(f"{voice}/{word}" for voice in ("female", "male") for word in ("go", *range(1, 32))),
)


def _repeat(new: bytes, at: int) -> tuple[int, int]:
    """The length of the longest run from here that has come before, and how far back."""
    length, back, first = _WORTH - 1, 0, max(at - FURTHEST, 0)
    while length < min(LONGEST, SIZE - at) and (found := new.rfind(new[at : at + length + 1], first, at + length)) >= 0:
        length, back = length + 1, at - found
    return length if back else 0, back


def changes(old: bytes, new: bytes) -> Iterator[bytes]:
    """One order at a time."""
    places = np.flatnonzero(np.frombuffer(old, np.uint8) != np.frombuffer(new, np.uint8)).tolist()
    at, start = -SIZE, 0  # the bytes from `start` up to `at` are still to be written

    def written() -> Iterator[bytes]:
        for first in range(start, at, LONGEST):
            run = new[first : min(first + LONGEST, at)]
            yield bytes((WRITE + len(run) - 1,)) + run

    for place in places:
        if place < at:
            continue
        if place - at >= _WORTH - 1:
            yield from written()
            yield bytes((SKIP + place - at - 1,) if place - at <= LONGEST else (AT, place % 256, place // 256))
            start = place
        length, back = _repeat(new, at := place)
        if sum(old[each] != new[each] for each in range(at, at + length)) >= _WORTH:
            yield from written()
            yield bytes((COPY + length - 1, back - 1))
            start = at = at + length
        else:
            at += 1
    yield from written()


class Canvas:
    """A guest's picture. An order that reaches outside it ends its packet."""

    def __init__(self) -> None:
        self.shown: bytes | None = None
        self.sounds: list[str] = []  # of the last packet
        self._memory, self._at = bytearray(SIZE), 0

    def obey(self, orders: bytes) -> None:
        memory, index, self.sounds = self._memory, 0, []
        while index < len(orders):
            order, at = orders[index], self._at
            kind, length = (order, 0) if order >= AT else (order & AT, order % LONGEST + 1)
            takes = {WRITE: length, COPY: 1, AT: 2, SOUND: 1}.get(kind, 0)
            given, index = orders[index + 1 : index + 1 + takes], index + 1 + takes
            if (
                len(given) < takes
                or kind > SOUND
                or (length and at + length > SIZE)
                or (kind == COPY and given[0] >= at)
            ):
                return
            self._at = int.from_bytes(given, "little") if kind == AT else at + length
            if kind == WRITE:
                memory[at : at + length] = given
            elif kind == COPY:
                memory[at : at + length] = (memory[at - given[0] - 1 : at] * length)[:length]
            elif kind == SHOW:
                self.shown = bytes(memory)
            elif kind == SOUND:
                self.sounds += SOUNDS[given[0] :][:1]
