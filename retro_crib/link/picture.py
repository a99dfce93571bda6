"""A screen as the bytes that a guest holds, laid out for a C64's video chip."""

from collections import Counter
from collections.abc import Iterable
from typing import Generic, NamedTuple, TypeVar

from retro_crib.c64.art import SPRITE_HEIGHT, Glyph, Shape
from retro_crib.c64.screen import COLUMNS, GLYPHS, HEIGHT, ROWS, SPRITES, WIDTH, Screen, Sprite

T = TypeVar("T")

CELLS, SHAPES = COLUMNS * ROWS, 16
CHARSET, CODES, COLOURS, SHAPE_BYTES, PLACES = 0x0000, 0x0800, 0x0C00, 0x1000, 0x1400
FAR, SHOWN, TALL, WIDE, BORDER, BACKGROUND, POINTING, TYPING, SPOT_X, SPOT_Y, INKS = range(0x1410, 0x141B)
SLOTS = INKS + SPRITES
SIZE = SLOTS + SPRITES
LEFT, TOP = 24, 50  # where the video chip has the screen's first pixel
_POINTER = 2  # sprites


class Frame(NamedTuple):
    screen: Screen
    hot_spot: tuple[int, int] | None = None  # if its last two sprites are the pointer, which the guest moves itself
    typing: bool = False


class _Slots(Generic[T]):
    """Numbers that stay with a shape for as long as there is room, so that it is sent only once."""

    def __init__(self, count: int) -> None:
        self.count = count
        self.numbers: dict[T, int] = {}
        self._returns = Counter[T]()  # how often each has come on the screen
        self._before: dict[T, None] = {}

    def take(self, shapes: Iterable[T]) -> list[T]:
        """Give each of these a number, and say which had none. Those that seldom come back make way."""
        numbers, wanted = self.numbers, dict.fromkeys(shapes)
        self._returns.update(shape for shape in wanted if shape not in self._before)
        self._before = wanted
        new = [shape for shape in wanted if shape not in numbers]
        free = list(range(len(numbers), self.count))[: len(new)]
        idle = sorted((shape for shape in numbers if shape not in wanted), key=self._returns.__getitem__)
        free += (numbers.pop(shape) for shape in idle[: len(new) - len(free)])
        numbers.update(zip(new, sorted(free), strict=True))
        return new


class Painter:
    """Turns frames into pictures that differ as little as may be."""

    def __init__(self) -> None:
        self._memory = bytearray(SIZE)
        self._glyphs, self._shapes = _Slots[Glyph](GLYPHS), _Slots[Shape](SHAPES)

    def paint(self, frame: Frame) -> bytes:
        memory, screen, codes = self._memory, frame.screen, self._glyphs.numbers
        for glyph in self._glyphs.take(screen.glyphs):
            self._put(CHARSET + 8 * codes[glyph], glyph.to_bytes(8, "big"))
        self._put(CODES, bytes(map(codes.__getitem__, screen.glyphs)))
        self._put(COLOURS, screen.colours)
        memory[BORDER], memory[BACKGROUND], memory[TYPING] = screen.border, screen.background, frame.typing
        memory[POINTING] = frame.hot_spot is not None
        self._put(SPOT_X, bytes(frame.hot_spot or (0, 0)))
        self._paint_sprites(screen.sprites, frame.hot_spot is not None)
        return bytes(memory)

    def _paint_sprites(self, sprites: tuple[Sprite, ...], pointing: bool) -> None:
        """Sprite 0 is in front, so they are numbered down from 7, and the pointer has 1 and 0."""
        memory, slots = self._memory, self._shapes.numbers
        for shape in self._shapes.take(sprite.shape for sprite in sprites):
            self._put(
                SHAPE_BYTES + 64 * slots[shape], b"".join(row.to_bytes(3, "big") for row in shape).ljust(64, b"\0")
            )
        numbered = dict(zip(reversed(range(SPRITES)), sprites[:-_POINTER] if pointing else sprites, strict=False))
        if pointing:
            numbered |= {1: sprites[-2]._replace(x=0, y=0), 0: sprites[-1]._replace(x=0, y=0)}
        self._put(FAR, bytes(4))
        for number, sprite in numbered.items():
            if -LEFT <= sprite.x < WIDTH and -TOP <= sprite.y < HEIGHT:
                far, x = divmod(sprite.x + LEFT, 256)
                self._put(PLACES + 2 * number, bytes((x, sprite.y + TOP)))
                memory[INKS + number], memory[SLOTS + number] = sprite.colour, slots[sprite.shape]
                for address, bit in ((FAR, far), (SHOWN, 1), (TALL, sprite.tall), (WIDE, sprite.wide)):
                    memory[address] |= bit << number

    def _put(self, address: int, data: bytes | bytearray) -> None:
        self._memory[address : address + len(data)] = data


def draw(picture: bytes, screen: Screen, pointer: tuple[float, float]) -> None:
    """Whatever the bytes are, they are a picture."""
    charset = [int.from_bytes(picture[at : at + 8], "big") for at in range(CHARSET, CHARSET + 8 * GLYPHS, 8)]
    screen.glyphs = [charset[code] for code in picture[CODES:][:CELLS]]
    screen.colours = bytearray(colour % 16 for colour in picture[COLOURS:][:CELLS])
    screen.border, screen.background = picture[BORDER] % 16, picture[BACKGROUND] % 16
    for number in reversed(range(SPRITES)):
        far, shown, tall, wide = (bool(picture[address] >> number & 1) for address in (FAR, SHOWN, TALL, WIDE))
        x, y = picture[PLACES + 2 * number] + 256 * far - LEFT, picture[PLACES + 2 * number + 1] - TOP
        if picture[POINTING] and number < _POINTER:
            x, y = int(pointer[0]) - picture[SPOT_X], int(pointer[1]) - picture[SPOT_Y]
        if shown:
            start = SHAPE_BYTES + 64 * (picture[SLOTS + number] % SHAPES)
            shape = tuple(int.from_bytes(picture[start + 3 * row :][:3], "big") for row in range(SPRITE_HEIGHT))
            screen.add(Sprite(shape, x, y, picture[INKS + number] % 16, wide, tall))
