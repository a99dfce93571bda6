"""Draws the program's icon, which is the five of hearts on the green table."""

import io
import struct

from retro_crib.c64 import pixels
from retro_crib.c64.font import face
from retro_crib.c64.geometry import WHOLE
from retro_crib.c64.palette import GREEN
from retro_crib.rules.cards import Card
from retro_crib.scenes.pieces import cards
from retro_crib.scenes.ui.page import Page

SIZE = 128  # pixels to a side
_DRAWN_SIZE = 32  # The icon is drawn at this size, and then enlarged.
# These pixels of the page are left out, which centres the card.
_LEFT = 4
_TOP = 2


def icon() -> pixels.Pixels:
    """Return the icon as rows of red, green and blue."""
    page = Page(face())
    page.fill(WHOLE, GREEN)
    cards.card(page, cards.MEDIUM, cards.Laid(Card.parse("5H"), 1, 1))
    colours = pixels.colours(page)[_TOP : _TOP + _DRAWN_SIZE, _LEFT : _LEFT + _DRAWN_SIZE]
    small: pixels.Pixels = pixels.rgb("colodore")[colours]
    scale = SIZE // _DRAWN_SIZE
    return small.repeat(scale, axis=0).repeat(scale, axis=1)


def png() -> bytes:
    from png import Writer

    opaque = b"\xff"  # Windows requires an alpha channel.
    rows = (b"".join(pixel.tobytes() + opaque for pixel in row) for row in icon())
    file = io.BytesIO()
    Writer(SIZE, SIZE, greyscale=False, alpha=True).write(file, rows)
    return file.getvalue()


def ico() -> bytes:
    """Return Windows' icon file, which has a header, an entry for its one picture, and then the picture."""
    picture = png()
    # The header has a reserved word, the file's type and the number of pictures.
    header = struct.pack("<3H", 0, 1, 1)
    # An entry has the width, the height, the size of the palette, a reserved byte, the planes, the bits in a pixel,
    # and the picture's length and offset.
    entry = struct.Struct("<4B2H2I")
    offset = len(header) + entry.size
    return header + entry.pack(SIZE, SIZE, 0, 0, 1, 32, len(picture), offset) + picture
