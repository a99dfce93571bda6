"""A strip of pegboard for an ending. It shows the last points of a game, with the winner's peg on the finish."""

from retro_crib.c64 import art, lettering
from retro_crib.c64.geometry import Box, Rect
from retro_crib.c64.palette import BLACK, YELLOW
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


def draw_home_straight(page: Page, box: Box, seats: Seats, scores: tuple[int, int]) -> None:
    """Fill a box of three rows, and half of the row below. The scores are by seat."""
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
        if score % 10 == 0:
            figures = lettering.figures("tiny", str(score))
            page.paint(x + 2 - len(figures[0]), rect.y + 2, figures, YELLOW)
    for y in (road.rect.y, road.rect.y + 8):
        page.paint(rect.right - 24, y, art.pictures()["board-chequers"])
    for seat, y in reversed(list(zip(seats.sides, lanes, strict=True))):
        stand_peg(page, box, (place_of(box, scores[seat], best), y), seats[seat])
