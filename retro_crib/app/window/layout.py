"""Works out where the text screen lies in a window."""

from typing import NamedTuple

from retro_crib.c64.geometry import HEIGHT, WIDTH

MARGIN = 8
LEAST = (WIDTH + 2 * MARGIN, HEIGHT + 2 * MARGIN)  # the smallest window


class Layout(NamedTuple):
    """Holds the text screen's scale, and its distance in the window's pixels from the bottom left corner.

    >>> Layout.fit(1920, 1080)
    Layout(scale=5, left=160, bottom=40)
    """

    scale: int
    left: int
    bottom: int

    @staticmethod
    def fit(width: int, height: int) -> "Layout":
        """Centre the screen in a window of this size, at the largest whole scale that leaves a margin."""
        largest = min(width // LEAST[0], height // LEAST[1])
        scale = max(largest, 1)
        left = (width - WIDTH * scale) // 2
        bottom = (height - HEIGHT * scale) // 2
        return Layout(scale, left, bottom)

    def on_screen(self, x: float, y: float) -> tuple[float, float]:
        """Convert a point in the window, where y grows upward, to one on the text screen, where y grows downward."""
        from_left = (x - self.left) / self.scale
        from_bottom = (y - self.bottom + 0.5) / self.scale  # The half keeps the lowest row of pixels on the screen.
        return from_left, HEIGHT - from_bottom
