"""A screen as the video chip would show it."""

from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray

from retro_crib.c64.art import SPRITE_WIDTH
from retro_crib.c64.geometry import COLUMNS, HEIGHT, ROWS, WIDTH
from retro_crib.c64.palette import PALETTES
from retro_crib.c64.screen import Screen, Sprite

Pixels = NDArray[np.uint8]

# These are the widths of a PAL frame's border.
SIDE = 32
ABOVE = 35
BELOW = 37
FRAME = (WIDTH + 2 * SIDE, HEIGHT + ABOVE + BELOW)


def _spread(colours: bytearray) -> Pixels:
    """Turn a colour for each cell into one for each pixel."""
    return np.frombuffer(colours, np.uint8).reshape(ROWS, COLUMNS).repeat(8, 1).repeat(8, 0)


def _draw_sprite(pixels: Pixels, sprite: Sprite, shared_colours: tuple[int, int]) -> None:
    # Each pixel gets a pair of bits, as in a multicolour sprite: 0 is clear, and 2 is the sprite's own colour.
    rows = np.array(sprite.shape)[:, None]
    places = np.arange(SPRITE_WIDTH)[::-1]
    if sprite.multicolour:
        even_places = places // 2 * 2
        pairs = (rows >> even_places) & 3
    else:
        pairs = ((rows >> places) & 1) * 2
    pairs = pairs.repeat(1 + sprite.tall, 0).repeat(1 + sprite.wide, 1)
    by_pair = np.array([0, shared_colours[0], sprite.colour, shared_colours[1]], np.uint8)
    down, across = np.nonzero(pairs)
    colours = by_pair[pairs[down, across]]
    down += sprite.y
    across += sprite.x
    shown = (down >= 0) & (down < HEIGHT) & (across >= 0) & (across < WIDTH)
    pixels[down[shown], across[shown]] = colours[shown]


def colours(screen: Screen) -> Pixels:
    """Return the colour number of each of the 320 x 200 pixels."""
    glyph_rows = np.array(screen.glyphs, ">u8").view(np.uint8).reshape(ROWS, COLUMNS, 8)
    bits = np.unpackbits(glyph_rows.transpose(0, 2, 1).reshape(HEIGHT, COLUMNS), axis=1)
    papers = _spread(screen.papers)
    # This takes the ink where a bit is set, and otherwise the paper.
    pixels: Pixels = papers ^ bits * (papers ^ _spread(screen.inks))
    for sprite in screen.sprites:
        _draw_sprite(pixels, sprite, screen.shared_colours)
    return pixels


def frame(screen: Screen) -> Pixels:
    return np.pad(colours(screen), ((ABOVE, BELOW), (SIDE, SIDE)), constant_values=screen.border)


def rgb(palette: str) -> Pixels:
    return np.frombuffer(PALETTES[palette], np.uint8).reshape(16, 3)


def rgba(pixels: Pixels, palette: str) -> bytes:
    table = np.full((16, 4), 255, np.uint8)
    table[:, :3] = rgb(palette)
    return table.view(np.uint32).ravel().take(pixels).tobytes()


def write_png(file: BinaryIO, screen: Screen, palette: str = "colodore", scale: int = 1) -> None:
    import png

    pixels = rgb(palette)[frame(screen)].repeat(scale, 0).repeat(scale, 1)
    height, width, _ = pixels.shape
    png.Writer(width, height, greyscale=False).write(file, (row.tobytes() for row in pixels))
