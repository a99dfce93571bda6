"""The program's icon: the best card in cribbage, on the table."""

import io
import struct

from retro_crib.c64 import pixels
from retro_crib.c64.font import face
from retro_crib.c64.palette import GREEN
from retro_crib.c64.screen import Box
from retro_crib.rules.cards import Card
from retro_crib.scenes.pieces import cards
from retro_crib.scenes.ui.page import Page

SIZE = 128


def icon() -> pixels.Pixels:
    """Rows of red, green and blue."""
    page = Page(face())
    page.fill(Box(0, 0, 5, 5), GREEN)
    cards.card(page, Box(1, 1, 3, 3), Card.parse("5H"))
    small: pixels.Pixels = pixels.rgb("colodore")[pixels.colours(page)[4:36, 4:36]]
    return small.repeat(SIZE // 32, 0).repeat(SIZE // 32, 1)


def png() -> bytes:
    from png import Writer

    rows = (b"".join(pixel.tobytes() + b"\xff" for pixel in row) for row in icon())  # Windows wants an alpha channel
    Writer(SIZE, SIZE, greyscale=False, alpha=True).write(file := io.BytesIO(), rows)
    return file.getvalue()


def ico() -> bytes:
    """Windows' icon file: a list of one picture, and then the picture."""
    picture, header = png(), struct.Struct("<3H4B2H2I")
    return header.pack(0, 1, 1, SIZE, SIZE, 0, 0, 1, 32, len(picture), header.size) + picture
