"""Where the pegs and their score tags go, so that none of them hides another. Places count from the board's corner."""

from collections.abc import Sequence
from functools import lru_cache
from math import dist, hypot
from typing import NamedTuple

from retro_crib.c64 import lettering
from retro_crib.c64.geometry import Box, Rect
from retro_crib.scenes.classic.boards import Board
from retro_crib.scenes.classic.streets import Place
from retro_crib.scenes.classic.woodwork import WHOLE_BOARD, Woodwork, cells_of

Pegs = tuple[int, int]  # The scores that the back peg and the front peg stand on.

# These are the widths and heights of the sprites.
_FRONT = (12, 11)
_BACK = (6, 6)
_AIM = (8, 8)
_FARTHEST_LEAN = 12
_LEANS = [
    (x, y) for x in range(-_FARTHEST_LEAN, _FARTHEST_LEAN + 1) for y in range(-_FARTHEST_LEAN, _FARTHEST_LEAN + 1)
]


class Tag(NamedTuple):
    """A score, written beside its peg."""

    score: int
    box: Box
    left: int  # The pixel at which its figures begin.


class SidePlaces(NamedTuple):
    front: Rect
    back: Rect | None  # It is None while that peg is in the hand.
    aim: Rect | None  # The ring round the hole that the peg in the hand is aimed at.
    tag: Tag | None


class Layout(NamedTuple):
    sides: tuple[SidePlaces, ...]
    hidden: tuple[Box, ...]  # The cells of the labels that would be partly covered, and are better left out.


def _centred(place: Place, size: tuple[int, int]) -> Rect:
    x, y = place.point
    width, height = size
    return Rect(x - width // 2, y - height // 2, width, height)


def _stand(place: Place, size: tuple[int, int], others: Sequence[Rect], towards: Place) -> Rect:
    """Stand a peg in its hole. A crowded one leans as little as it can, for choice `towards` a place a pixel away."""
    upright = _centred(place, size)

    def is_clear(rect: Rect) -> bool:
        return not any(rect.overlaps(other) for other in others)

    def strain(lean: tuple[int, int]) -> float:
        along = lean[0] * (towards.x - place.x) + lean[1] * (towards.y - place.y)
        return hypot(*lean) - along / 2

    if is_clear(upright):
        return upright
    return next(upright.moved(*lean) for lean in sorted(_LEANS, key=strain) if is_clear(upright.moved(*lean)))


def _figures_left(box: Box, score: int, sprites: Sequence[Rect]) -> int | None:
    """Return where a score can begin in a tag with no peg over it: in the middle, or else at one end."""
    rect = box.rect
    width = len(lettering.figures("tiny", str(score))[0])
    for left in (rect.x + (rect.width - width + 1) // 2, rect.x + 1, rect.right - width - 1):
        room = Rect(left - 1, rect.y + 1, width + 2, 6)
        if not any(room.overlaps(sprite) for sprite in sprites):
            return left
    return None


def _tag(wood: Woodwork, score: int, peg: Rect, sprites: Sequence[Rect], taken: Sequence[Box]) -> Tag | None:
    """Find the best cells for a score: near its peg, level with it, and over nothing that matters."""
    x, y = peg.middle
    labelled = {cell for label in wood.labels for cell in cells_of(label)}

    def cost(box: Box) -> float:
        """Weigh all that is wrong with a place, as so many pixels farther from the peg."""
        rect = box.rect
        cells = cells_of(rect)
        away = dist(rect.middle, (x, y)) + abs(rect.middle[1] - y) / 2
        hidden = 9 * len(cells & wood.drilled) + 7 * len(cells & wood.marked) + len(cells & labelled)
        strangers = sum(rect.overlaps(sprite) for sprite in sprites if sprite != peg)
        return away + hidden + 6 * strangers

    rows = range(max(y // 8 - 3, 0), min(y // 8 + 4, WHOLE_BOARD.height))
    columns = range(max(x // 8 - 4, 0), min(x // 8 + 4, WHOLE_BOARD.width - 1))
    for box in sorted((Box(column, row, 2, 1) for row in rows for column in columns), key=cost):
        left = _figures_left(box, score, sprites)
        if left is not None and not any(box.rect.overlaps(other.rect) for other in taken):
            return Tag(score, box, left)
    return None


@lru_cache(maxsize=64)
def lay_out(
    shape: Board, wood: Woodwork, target: int, pegs: tuple[Pegs, Pegs], aims: tuple[int | None, int | None]
) -> Layout:
    """The pegs and the aims are by side. A side that aims has its back peg in the hand."""
    standing: list[Rect] = []
    for track, (_, front) in zip(shape.tracks, pegs, strict=True):
        # The front pegs lean apart a little, so that they can stand abreast.
        lean = 2 * track.outward if 0 < front < target else 0
        place = track.place(front, target).moved(right=lean)
        standing.append(_stand(place, _FRONT, standing, place.moved(right=track.outward)))
    backs: list[Rect | None] = [None, None]
    rings: list[Rect | None] = [None, None]
    for side, track in enumerate(shape.tracks):
        aim = aims[side]
        if aim is None:
            place = track.place(pegs[side][0], target)
            standing.append(_stand(place, _BACK, standing, place.moved(forward=-1)))
            backs[side] = standing[-1]
        else:
            rings[side] = _centred(track.place(aim, target), _AIM)
    sprites = standing + [ring for ring in rings if ring]

    sides = []
    tagged: list[Box] = []
    for side, aim in enumerate(aims):
        score = min(pegs[side][1] if aim is None else aim, target)
        tag = _tag(wood, score, rings[side] or standing[side], sprites, tagged) if score > 0 else None
        if tag:
            tagged.append(tag.box)
        sides.append(SidePlaces(standing[side], backs[side], rings[side], tag))

    covers = sprites + [box.rect for box in tagged]
    covered = [label for label in wood.labels if any(label.overlaps(cover) for cover in covers)]
    return Layout(tuple(sides), tuple(Box(*cell) for label in covered for cell in cells_of(label)))
