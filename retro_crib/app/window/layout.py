"""Where the text screen lies in a window."""

from typing import NamedTuple

from retro_crib.c64.screen import HEIGHT, WIDTH

MARGIN = 8
LEAST = (WIDTH + 2 * MARGIN, HEIGHT + 2 * MARGIN)


class Layout(NamedTuple):
    """In the window's own pixels, from its bottom left corner.

    >>> Layout.fit(1920, 1080)
    Layout(scale=5, left=160, bottom=40)
    """

    scale: int
    left: int
    bottom: int

    @staticmethod
    def fit(width: int, height: int) -> "Layout":
        scale = max(min(width // LEAST[0], height // LEAST[1]), 1)
        return Layout(scale, (width - WIDTH * scale) // 2, (height - HEIGHT * scale) // 2)

    def on_screen(self, x: float, y: float) -> tuple[float, float]:
        return (x - self.left) / self.scale, HEIGHT - (y - self.bottom + 0.5) / self.scale
