"""A guest's store of glyphs or of sprites' shapes, as the host keeps track of it."""

from collections.abc import Iterable
from itertools import islice
from typing import Generic, TypeVar

T = TypeVar("T")


class Slots(Generic[T]):
    """A thing keeps its number for as long as there is room, so that it is sent only once."""

    def __init__(self, count: int) -> None:
        self.numbers: dict[T, int] = {}  # The one that has gone unused for longest comes first.
        self._count = count

    def take(self, things: Iterable[T]) -> dict[int, T]:
        """Give each of these a number. Return those that had none, by their new numbers."""
        numbers = self.numbers
        unused = range(len(numbers), self._count)
        new = []
        for thing in dict.fromkeys(things):
            if thing in numbers:
                numbers[thing] = numbers.pop(thing)
            else:
                new.append(thing)
        free = list(unused[: len(new)])
        free += [numbers.pop(oldest) for oldest in list(islice(numbers, len(new) - len(free)))]
        # The numbers rise in the order of the things, since a new glyph's is sent as a step up from the last.
        given = dict(zip(sorted(free), new, strict=True))
        numbers.update((thing, number) for number, thing in given.items())
        return given
