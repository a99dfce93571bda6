"""A frame as plain bytes: what the host means a guest to show, and what the guest has once it has obeyed."""

from typing import NamedTuple

import numpy as np

from retro_crib.c64.art import SPRITE_HEIGHT, SPRITE_WIDTH
from retro_crib.c64.geometry import HEIGHT, WIDTH
from retro_crib.c64.screen import CELLS, SPRITES, Screen, Sprite

GLYPH_BYTES = 8
ROW_BYTES = SPRITE_WIDTH // 8
SHAPE_BYTES = ROW_BYTES * SPRITE_HEIGHT

# These are the places of a picture's parts. docs/reference/link-protocol.md describes the registers.
GLYPHS = 0
COLOURS = GLYPHS + GLYPH_BYTES * CELLS  # Each cell has 16 times its ink, plus its paper.
SHAPES = COLOURS + CELLS
REGISTERS = SHAPES + SHAPE_BYTES * SPRITES
PLACES = REGISTERS
FAR = PLACES + 2 * SPRITES
SHOWN = FAR + 1
TALL = SHOWN + 1
WIDE = TALL + 1
MULTICOLOUR = WIDE + 1
BORDER = MULTICOLOUR + 1
SHARED = BORDER + 1
POINTING = SHARED + 2
TYPING = POINTING + 1
HOT_SPOT = TYPING + 1
INKS = HOT_SPOT + 2
SIZE = INKS + SPRITES

# The video chip has the screen's first pixel at this place.
LEFT = 24
TOP = 50
_POINTER_SPRITES = 2


class Frame(NamedTuple):
    screen: Screen
    hot_spot: tuple[int, int] | None = None  # It is given if the last two sprites are the pointer.
    typing: bool = False


def paint(frame: Frame) -> bytes:
    screen = frame.screen
    picture = bytearray(_cells(screen).ljust(SIZE, b"\0"))
    picture[BORDER] = screen.border
    picture[SHARED : SHARED + 2] = screen.shared_colours
    picture[TYPING] = frame.typing
    sprites = screen.sprites
    if frame.hot_spot is not None:
        picture[POINTING] = True
        picture[HOT_SPOT : HOT_SPOT + 2] = frame.hot_spot
        # The guest moves the pointer itself, so its place must make no difference to the picture.
        for number in range(_POINTER_SPRITES):
            _paint_sprite(picture, number, sprites[-1 - number]._replace(x=0, y=0))
        sprites = sprites[:-_POINTER_SPRITES]
    # Sprite 0 is in front. Numbering from the back leaves the others as they are when one is added.
    for depth, sprite in enumerate(sprites):
        _paint_sprite(picture, SPRITES - 1 - depth, sprite)
    return bytes(picture)


def _cells(screen: Screen) -> bytes:
    """A glyph and its inverse become one glyph, by taking each cell's last pixel for its paper."""
    glyphs = np.array(screen.glyphs, np.uint64)
    inks = np.frombuffer(screen.inks, np.uint8)
    papers = np.frombuffer(screen.papers, np.uint8)
    inverted = glyphs % np.uint64(2) == 1
    glyphs = np.where(inverted, ~glyphs, glyphs)
    inks, papers = np.where(inverted, papers, inks), np.where(inverted, inks, papers)
    inks = np.where(glyphs == 0, papers, inks)
    return glyphs.astype(">u8").tobytes() + (16 * inks + papers).astype(np.uint8).tobytes()


def _paint_sprite(picture: bytearray, number: int, sprite: Sprite) -> None:
    if sprite.x < -LEFT and sprite.wide:
        # The chip has no place so far to the left, so the part that is off the screen is cut away.
        half = SPRITE_WIDTH // 2
        right_half = tuple(row % 2**half << half for row in sprite.shape)
        sprite = sprite._replace(shape=right_half, x=sprite.x + 2 * half)
    if not (-LEFT <= sprite.x < WIDTH and -TOP <= sprite.y < HEIGHT):
        return
    shape = b"".join(row.to_bytes(ROW_BYTES, "big") for row in sprite.shape)
    start = SHAPES + SHAPE_BYTES * number
    picture[start : start + len(shape)] = shape
    is_far, x = divmod(sprite.x + LEFT, 256)
    picture[PLACES + 2 * number] = x
    picture[PLACES + 2 * number + 1] = sprite.y + TOP
    picture[INKS + number] = sprite.colour
    picture[FAR] |= is_far << number
    picture[SHOWN] |= 1 << number
    picture[TALL] |= sprite.tall << number
    picture[WIDE] |= sprite.wide << number
    picture[MULTICOLOUR] |= sprite.multicolour << number


def shape_of(picture: bytes, number: int) -> bytes | None:
    """Return the bytes of a sprite's shape, or None if that sprite is not shown."""
    start = SHAPES + SHAPE_BYTES * number
    return picture[start : start + SHAPE_BYTES] if picture[SHOWN] >> number & 1 else None


def draw(picture: bytes, screen: Screen, pointer: tuple[float, float]) -> None:
    """Put a picture on a screen. Any bytes of the right length are a picture."""
    screen.glyphs = np.frombuffer(picture, ">u8", CELLS, GLYPHS).tolist()
    colours = np.frombuffer(picture, np.uint8, CELLS, COLOURS)
    screen.inks = bytearray(colours // 16)
    screen.papers = bytearray(colours % 16)
    screen.border = picture[BORDER] % 16
    screen.shared_colours = (picture[SHARED] % 16, picture[SHARED + 1] % 16)
    for number in reversed(range(SPRITES)):
        shape = shape_of(picture, number)
        if shape is None:
            continue
        sprite = _sprite(picture, number, shape)
        if picture[POINTING] and number < _POINTER_SPRITES:
            sprite = sprite._replace(x=int(pointer[0]) - picture[HOT_SPOT], y=int(pointer[1]) - picture[HOT_SPOT + 1])
        screen.add(sprite)


def _sprite(picture: bytes, number: int, shape: bytes) -> Sprite:
    def has(register: int) -> bool:
        return bool(picture[register] >> number & 1)

    return Sprite(
        shape=tuple(int.from_bytes(shape[at : at + ROW_BYTES], "big") for at in range(0, SHAPE_BYTES, ROW_BYTES)),
        x=picture[PLACES + 2 * number] + 256 * has(FAR) - LEFT,
        y=picture[PLACES + 2 * number + 1] - TOP,
        colour=picture[INKS + number] % 16,
        wide=has(WIDE),
        tall=has(TALL),
        multicolour=has(MULTICOLOUR),
    )
