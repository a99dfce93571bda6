"""A screen as the bytes that a guest holds, laid out for a C64's video chip."""

from collections import Counter
from collections.abc import Iterable
from typing import Generic, NamedTuple, TypeVar

from retro_crib.c64.art import SPRITE_HEIGHT, Shape
from retro_crib.c64.geometry import COLUMNS, HEIGHT, ROWS, WIDTH
from retro_crib.c64.screen import SPRITES, Screen, Sprite

T = TypeVar("T")

CELLS, SHAPES = COLUMNS * ROWS, 16
BITMAP, COLOURS, SHAPE_BYTES, PLACES = 0x0000, 0x2000, 0x2400, 0x2800
FAR, SHOWN, TALL, WIDE, MULTICOLOUR, BORDER, SHARED, POINTING, TYPING, SPOT_X, SPOT_Y, INKS = range(0x2810, 0x281C)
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
        self._shapes = _Slots[Shape](SHAPES)

    def paint(self, frame: Frame) -> bytes:
        memory, screen = self._memory, frame.screen
        self._put(BITMAP, b"".join(glyph.to_bytes(8, "big") for glyph in screen.glyphs))
        self._put(COLOURS, bytes(16 * ink + paper for ink, paper in zip(screen.inks, screen.papers, strict=True)))
        memory[BORDER], memory[TYPING] = screen.border, frame.typing
        memory[SHARED] = 16 * screen.shared_colours[0] + screen.shared_colours[1]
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
        self._put(FAR, bytes(5))
        for number, sprite in numbered.items():
            if -LEFT <= sprite.x < WIDTH and -TOP <= sprite.y < HEIGHT:
                far, x = divmod(sprite.x + LEFT, 256)
                self._put(PLACES + 2 * number, bytes((x, sprite.y + TOP)))
                memory[INKS + number], memory[SLOTS + number] = sprite.colour, slots[sprite.shape]
                for address, bit in (
                    (FAR, far),
                    (SHOWN, 1),
                    (TALL, sprite.tall),
                    (WIDE, sprite.wide),
                    (MULTICOLOUR, sprite.multicolour),
                ):
                    memory[address] |= bit << number

    def _put(self, address: int, data: bytes | bytearray) -> None:
        self._memory[address : address + len(data)] = data


def draw(picture: bytes, screen: Screen, pointer: tuple[float, float]) -> None:
    """Whatever the bytes are, they are a picture."""
    screen.glyphs = [int.from_bytes(picture[at : at + 8], "big") for at in range(BITMAP, BITMAP + 8 * CELLS, 8)]
    screen.inks = bytearray(colours // 16 for colours in picture[COLOURS:][:CELLS])
    screen.papers = bytearray(colours % 16 for colours in picture[COLOURS:][:CELLS])
    screen.border = picture[BORDER] % 16
    screen.shared_colours = divmod(picture[SHARED], 16)
    for number in reversed(range(SPRITES)):
        far, shown, tall, wide = (bool(picture[address] >> number & 1) for address in (FAR, SHOWN, TALL, WIDE))
        x, y = picture[PLACES + 2 * number] + 256 * far - LEFT, picture[PLACES + 2 * number + 1] - TOP
        if picture[POINTING] and number < _POINTER:
            x, y = int(pointer[0]) - picture[SPOT_X], int(pointer[1]) - picture[SPOT_Y]
        if shown:
            start = SHAPE_BYTES + 64 * (picture[SLOTS + number] % SHAPES)
            shape = tuple(int.from_bytes(picture[start + 3 * row :][:3], "big") for row in range(SPRITE_HEIGHT))
            screen.add(
                Sprite(shape, x, y, picture[INKS + number] % 16, wide, tall, bool(picture[MULTICOLOUR] >> number & 1))
            )
