"""Where the pegs and their score tags go. Places count from the board's corner."""

from collections.abc import Sequence
from functools import lru_cache
from math import dist
from typing import NamedTuple

from retro_crib.c64.geometry import Box, Rect
from retro_crib.scenes.classic.board_parts import Board, Track
from retro_crib.scenes.classic.streets import Place
from retro_crib.scenes.classic.woodwork import WHOLE_BOARD, Cell, Woodwork, cells_of, road_cells

Pegs = tuple[int, int]  # The scores that the back peg and the front peg stand on.

# These are the widths and heights of the sprites.
_SIZES = {"front": (10, 13), "low": (10, 8), "back": (6, 4), "aim": (8, 8)}
_ROAD_IN_A_CELL = 36  # A cell with fewer pixels of road than this has only its edge.
_ADRIFT = 10  # A tag that does not touch its peg is as bad as one so many pixels farther off.
_JUST_PASSED = 12  # A tag may hide so many holes behind its peg at little cost.


class Piece(NamedTuple):
    """A peg, or the ring round the hole that a peg in the hand is aimed at."""

    kind: str
    side: int
    rect: Rect


class Tag(NamedTuple):
    """A score, written beside its peg."""

    side: int
    score: int
    box: Box


class Layout(NamedTuple):
    pieces: tuple[Piece, ...]  # They are listed from back to front.
    tags: tuple[Tag, ...]
    hidden: frozenset[Cell]  # The cells of the labels that would be partly covered, and are better left out.


def _stand(kind: str, side: int, place: Place) -> Piece:
    """Stand a peg with its foot in a hole."""
    width, height = _SIZES[kind]
    top = place.y - height // 2 if kind == "aim" else place.y + 2 - height
    return Piece(kind, side, Rect(place.x - width // 2, top, width, height))


def _kind_of_front(place: Place, other: Place) -> str:
    """At the top of the board, a tall peg would reach the menu bar, or hide a low one just behind it."""
    width, height = _SIZES["front"]
    would_hide = other.y < place.y < height and abs(other.x - place.x) < width
    return "low" if place.y < height - 4 or would_hide else "front"


def _tag_box(shape: Board, wood: Woodwork, score: int, hole: int, peg: Rect, taken: Sequence[Rect]) -> Box | None:
    """Find the best cells for a score: near its peg, level with it, and over nothing that matters."""
    x, y = peg.middle
    labelled = {cell for label in wood.labels for cell in cells_of(label)}
    road = road_cells(shape)

    def cost(box: Box) -> float:
        """Weigh all that is wrong with a place, as so many pixels farther from the peg."""
        cells = cells_of(box.rect)
        away = dist(box.rect.middle, (x, y)) + abs(box.rect.middle[1] - y) / 4
        if not box.rect.grown(2, 4).overlaps(peg):
            away += _ADRIFT
        hidden = 0.0
        for cell in cells & road.keys():
            is_just_passed = 0 <= hole - road[cell].hole <= _JUST_PASSED
            hidden += (7 if is_just_passed else 10) * min(road[cell].glyph.bit_count() / _ROAD_IN_A_CELL, 1)
        return away + hidden + 12 * len(cells & wood.marked) + len(cells & labelled) / 2

    rows = range(max(y // 8 - 4, 0), min(y // 8 + 5, WHOLE_BOARD.height))
    columns = range(max(x // 8 - 4, 0), min(x // 8 + 4, WHOLE_BOARD.width - 1))
    boxes = [Box(column, row, 2, 1) for row in rows for column in columns]
    # Two figures keep clear of the ends of their tag, so a peg's outline may lie over those.
    spare = 2 if score < 100 else 0
    free = [box for box in boxes if not any(box.rect.grown(-spare, -1).overlaps(other) for other in taken)]
    return min(free, key=cost, default=None)


def _hole_in_lap(track: Track, score: int, target: int) -> int:
    return score - track.lap(score, target) * len(track.places)


@lru_cache(maxsize=64)
def lay_out(
    shape: Board, wood: Woodwork, target: int, pegs: tuple[Pegs, Pegs], aims: tuple[int | None, int | None]
) -> Layout:
    """The pegs and the aims are by side. A side that aims has its back peg in the hand."""
    places = [track.place(front, target) for track, (_, front) in zip(shape.tracks, pegs, strict=True)]
    backs = []
    fronts = []
    rings = []
    tagged = []
    for side, (track, (back, front), aim) in enumerate(zip(shape.tracks, pegs, aims, strict=True)):
        fronts.append(_stand(_kind_of_front(places[side], places[1 - side]), side, places[side]))
        if aim is None:
            backs.append(_stand("back", side, track.place(back, target)))
            tagged.append((fronts[-1], min(front, target)))
        else:
            rings.append(_stand("aim", side, track.place(aim, target)))
            tagged.append((rings[-1], min(aim, target)))
    pieces = (*backs, *sorted(fronts, key=lambda peg: peg.rect.bottom), *rings)

    covers = [piece.rect for piece in pieces]
    tags = []
    for piece, score in tagged:
        hole = _hole_in_lap(shape.tracks[piece.side], score, target)
        if score > 0 and (box := _tag_box(shape, wood, score, hole, piece.rect, covers)):
            tags.append(Tag(piece.side, score, box))
            covers.append(box.rect)
    covered = [label for label in wood.labels if any(label.grown(0, 1).overlaps(cover) for cover in covers)]
    return Layout(pieces, tuple(tags), frozenset(cell for label in covered for cell in cells_of(label)))
