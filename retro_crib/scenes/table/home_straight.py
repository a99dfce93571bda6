"""A strip of pegboard for an ending. It shows the last points of a game, with the winner's peg on the finish."""

from retro_crib.c64 import art, lettering
from retro_crib.c64.geometry import Box, Rect
from retro_crib.c64.palette import BLACK, WHITE, YELLOW
from retro_crib.scenes.context.seats import Seats
from retro_crib.scenes.pieces.pegs import stand_peg
from retro_crib.scenes.ui import theme
from retro_crib.scenes.ui.page import Page

_MOST_HOLES = 60
_BETWEEN_FIVES = 2  # So many more pixels part one group of holes from the next.


def _pitch(best: int) -> int:
    """A short game has its holes farther apart, to fill the strip."""
    return 8 if best <= 30 else 6 if best <= 40 else 4


def place_of(box: Box, score: int, best: int) -> int:
    """Return the pixel across the screen at which a peg stands. One that is too far behind waits off the lanes."""
    if score >= best:
        return box.rect.right - 8
    if score < max(best - _MOST_HOLES, 1):
        return box.rect.x + 5
    fives_ahead = (best - 2) // 5 - (score - 1) // 5
    return box.rect.right - 28 - _pitch(best) * (best - 1 - score) - _BETWEEN_FIVES * fives_ahead


def _draw_numbers(page: Page, box: Box, holes: dict[int, int], skunk: int) -> None:
    """Each ends over its hole. The skunk line's name comes first, and no number is put beside it."""
    labels = {score: str(score) for score in holes if score % 10 == 0 and score != skunk}
    if skunk in holes:
        labels = {skunk: f"SKUNK|{skunk}", **labels}
    taken: list[Rect] = []
    for score, text in labels.items():
        figures = lettering.figures("tiny", text)
        width = len(figures[0])
        place = Rect(holes[score] + 2 - width, box.rect.y + 2, width, len(figures))
        if place.x > box.rect.x and not any(place.grown(2).overlaps(other) for other in taken):
            page.paint(place.x, place.y, figures, WHITE if score == skunk else YELLOW)
            taken.append(place.grown(8, 0) if score == skunk else place)


def draw_home_straight(page: Page, box: Box, seats: Seats, scores: tuple[int, int], skunk: int = 0) -> None:
    """Fill a box of three rows, and half of the row below.

    The scores are by seat. `skunk` is the highest score that is lurched, if any is.
    """
    rect = box.rect
    best = max(scores)
    page.rect(rect._replace(height=rect.height + 4), theme.WOOD_SHADED, 4)
    road = Box(box.x, box.y + 1, box.width, 2)
    page.fill(road, theme.WOOD)
    lanes = road.rect.bottom - 4, road.rect.y + 4
    holes = {score: place_of(box, score, best) for score in range(max(best - _MOST_HOLES, 1), best)}
    for score, x in holes.items():
        for y in lanes:
            page.rect(Rect(x - 1, y - 1, 2, 2), BLACK)
        if score % 5 == 0 and score + 1 in holes:
            page.rect(road.rect._replace(x=(x + holes[score + 1]) // 2 - 1, width=2), BLACK)
    _draw_numbers(page, box, holes, skunk)
    for y in (road.rect.y, road.rect.y + 8):
        page.paint(rect.right - 24, y, art.pictures()["board-chequers"])
    for seat, y in reversed(list(zip(seats.sides, lanes, strict=True))):
        stand_peg(page, box, (place_of(box, scores[seat], best), y), seats[seat])
