"""Each player's peg has a shape as well as a colour."""

from retro_crib.c64 import art, stamps
from retro_crib.c64.art import Picture
from retro_crib.c64.geometry import COLUMNS, Box
from retro_crib.c64.palette import BLACK, BLUE, LIGHT_BLUE, LIGHT_RED
from retro_crib.scenes.context.seats import Seat
from retro_crib.scenes.ui.page import Page

PEG_PAINTS = (LIGHT_BLUE, LIGHT_RED)  # The blue side's and the red side's.
_SIGNS = {"round": "●", "diamond": "◆"}


def peg_shape(seat: Seat) -> str:
    return "round" if seat.colour == BLUE else "diamond"


def peg_paint(seat: Seat) -> int:
    return PEG_PAINTS[seat.colour != BLUE]


def peg_sign(seat: Seat) -> str:
    """Return the character that stands for this seat's peg in the screen's text."""
    return _SIGNS[peg_shape(seat)]


def peg_head(seat: Seat) -> Picture:
    """Return the head of a seat's peg, which is 8 pixels square."""
    return art.pictures()[f"plate-{peg_shape(seat)}"]


def draw_peg(page: Page, x: int, y: int, seat: Seat) -> None:
    """Draw the head of a seat's peg from this pixel. It takes no sprite, and so needs a plain ground."""
    page.paint(x, y, peg_head(seat), peg_paint(seat))


def _draw_outline(page: Page, board: Box, x: int, y: int, outline: Picture) -> None:
    """A sprite's pixels are too wide for an outline, so it is drawn in the cells that can take black."""
    for part in stamps.stamp(outline, x % 8, y % 8, BLACK, None):
        box = Box(x // 8 + part.dx, y // 8 + part.dy)
        if not board.rect.overlaps(box.rect):
            continue
        cell = box.y * COLUMNS + box.x
        others = {page.inks[cell], page.papers[cell]} - {BLACK}
        if len(others) == 1:
            paper = others.pop()
            inked = page.glyphs[cell] if page.papers[cell] == paper else page.glyphs[cell] ^ art.SOLID
            page.fill(box, paper, inked | part.covered, BLACK)


def stand_peg(page: Page, board: Box, hole: tuple[int, int], seat: Seat, kind: str = "front") -> None:
    """Show a seat's "front" or "back" peg from above, as a sprite, with its middle on a hole in this board."""
    name = f"front-{peg_shape(seat)}" if kind == "front" else "back-peg"
    picture = art.pictures()[name]
    outline = art.pictures()[f"{name}-outline"]
    x, y = hole
    _draw_outline(page, board, x - len(outline[0]) // 2, y - len(outline) // 2, outline)
    # Its pixels are twice as wide as its picture's, so the picture's width is half of its own.
    page.multicolour_sprite(name, x - len(picture[0]), y - len(picture) // 2, peg_paint(seat))
