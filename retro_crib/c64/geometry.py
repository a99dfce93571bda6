"""The size of the screen, and rectangles on it."""

from typing import NamedTuple

COLUMNS = 40
ROWS = 25
WIDTH = 8 * COLUMNS
HEIGHT = 8 * ROWS


class Rect(NamedTuple):
    """A rectangle of pixels."""

    x: int
    y: int
    width: int
    height: int

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    @property
    def middle(self) -> tuple[int, int]:
        return self.x + self.width // 2, self.y + self.height // 2

    @property
    def rect(self) -> "Rect":
        return self

    def grown(self, across: int, down: int | None = None) -> "Rect":
        """Return it with so many more pixels on each side. A negative number shrinks it."""
        down = across if down is None else down
        return Rect(self.x - across, self.y - down, self.width + 2 * across, self.height + 2 * down)

    def moved(self, dx: int, dy: int) -> "Rect":
        return Rect(self.x + dx, self.y + dy, self.width, self.height)

    def holds(self, x: float, y: float) -> bool:
        return self.x <= x < self.right and self.y <= y < self.bottom

    def overlaps(self, other: "Rect") -> bool:
        return self.x < other.right and other.x < self.right and self.y < other.bottom and other.y < self.bottom


class Box(NamedTuple):
    """A rectangle of cells."""

    x: int
    y: int
    width: int = 1
    height: int = 1

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    @property
    def rect(self) -> Rect:
        return Rect(8 * self.x, 8 * self.y, 8 * self.width, 8 * self.height)

    def grown(self, by: int) -> "Box":
        return Box(self.x - by, self.y - by, self.width + 2 * by, self.height + 2 * by)

    def moved(self, dx: int, dy: int) -> "Box":
        return Box(self.x + dx, self.y + dy, self.width, self.height)


WHOLE = Box(0, 0, COLUMNS, ROWS)
