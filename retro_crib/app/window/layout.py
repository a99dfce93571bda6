"""Works out where the text screen lies in a window."""

from typing import NamedTuple

from retro_crib.c64.geometry import HEIGHT, WIDTH

MARGIN = 8
LEAST = (WIDTH + 2 * MARGIN, HEIGHT + 2 * MARGIN)  # the smallest window


class Layout(NamedTuple):
    """Holds the text screen's place in the window's pixels, counted from the bottom left corner.

    >>> Layout.fit(1920, 1080)
    Layout(left=160, bottom=40, width=1600, height=1000)
    """

    left: int
    bottom: int
    width: int
    height: int

    @staticmethod
    def fit(width: int, height: int, margin: int = MARGIN) -> "Layout":
        """Centre the screen in a window of this size, at the largest whole scale that leaves a margin."""
        largest = min(width // (WIDTH + 2 * margin), height // (HEIGHT + 2 * margin))
        scale = max(largest, 1)
        left = (width - WIDTH * scale) // 2
        bottom = (height - HEIGHT * scale) // 2
        return Layout(left, bottom, WIDTH * scale, HEIGHT * scale)

    @staticmethod
    def full_screen(width: int, height: int, stretched: bool) -> "Layout":
        """Use the whole of a display. It needs no margin, since no other window can be beside the game.

        >>> Layout.full_screen(640, 480, stretched=False)
        Layout(left=0, bottom=40, width=640, height=400)
        """
        return Layout(0, 0, max(width, 1), max(height, 1)) if stretched else Layout.fit(width, height, margin=0)

    @property
    def scale(self) -> int:
        """The fewest rows of the window that a row of the text screen takes."""
        return self.height // HEIGHT

    def on_screen(self, x: float, y: float) -> tuple[float, float]:
        """Convert a point in the window, where y grows upward, to one on the text screen, where y grows downward."""
        from_left = (x - self.left) * WIDTH / self.width
        from_bottom = (y - self.bottom + 0.5) * HEIGHT / self.height  # The half keeps the lowest row on the screen.
        return from_left, HEIGHT - from_bottom

    def is_scanline(self, y: int) -> bool:
        """Tell whether a row of the window is in the lowest third of a row of the text screen, or of the border."""
        dark_rows = max(self.scale // 3, 1)
        return self.on_screen(0, y)[1] // 1 != self.on_screen(0, y - dark_rows)[1] // 1
