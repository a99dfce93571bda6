"""Each player's peg has a shape as well as a colour."""

from retro_crib.c64 import art
from retro_crib.c64.palette import BLUE, LIGHT_BLUE, LIGHT_RED
from retro_crib.scenes.context.seats import Seat
from retro_crib.scenes.ui.page import Page

LANE_PAINTS = (LIGHT_BLUE, LIGHT_RED)  # The blue side's and the red side's, on a board.
_SIGNS = {"round": "●", "diamond": "◆"}


def peg_shape(seat: Seat) -> str:
    return "round" if seat.colour == BLUE else "diamond"


def peg_sign(seat: Seat) -> str:
    """Return the character that stands for this seat's peg in the screen's text."""
    return _SIGNS[peg_shape(seat)]


def draw_peg(page: Page, x: int, y: int, seat: Seat) -> None:
    """Draw the head of a seat's peg, 8 pixels square, from this pixel. It takes no sprite, and wants a plain ground."""
    page.paint(x, y, art.pictures()[f"plate-{peg_shape(seat)}"], seat.ink)


def stand_peg(page: Page, x: int, y: int, seat: Seat, kind: str = "front") -> None:
    """Show a seat's "front", "low", "back" or "race" peg as a sprite, with its middle at this pixel."""
    name = f"{kind}-{peg_shape(seat)}"
    picture = art.pictures()[name]
    # A peg of the race stands on bare wood. The others stand on a light lane, and have a white rim round a dark core.
    colour = seat.ink if kind == "race" else seat.colour
    # Its pixels are twice as wide as its picture's, so the picture's width is half of its own.
    page.multicolour_sprite(name, x - len(picture[0]), y - len(picture) // 2, colour)
