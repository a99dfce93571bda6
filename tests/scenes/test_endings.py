"""The picture of an ending: who stands where, and the strip of pegboard."""

import numpy as np
import pytest

from retro_crib.c64 import art, pixels
from retro_crib.c64.font import face
from retro_crib.c64.geometry import COLUMNS, WIDTH, Box
from retro_crib.c64.palette import BLACK, BLUE, RED, WHITE
from retro_crib.scenes.context.seats import Occupant, Seat, Seats
from retro_crib.scenes.table.home_straight import draw_home_straight, place_of
from retro_crib.scenes.table.podium import draw_podium
from retro_crib.scenes.ui.page import Page

WALL = Box(0, 5, COLUMNS, 8)
STRIP = Box(1, 14, COLUMNS - 2, 3)
YOU = Seat("You", BLUE, Occupant.LOCAL)
PAIRS = [Seats((YOU, Seat("It", RED, Occupant.COMPUTER, level)), 0) for level in (1, 2, 3, 4)]
PAIRS += [Seats((Seat(name, BLUE, Occupant.LOCAL), Seat("Player 2", RED, Occupant.LOCAL)), 0) for name in ("Wu", "?")]


def column_of(page, name):
    """Return the column at which the top of a picture stands near the top of the wall, or None."""
    rows = art.pictures()[name][:12]
    marks = np.array([[0 if mark == "-" else int(mark, 16) for mark in row] for row in rows])
    picture = pixels.colours(page)
    for y in range(WALL.rect.y, WALL.rect.y + 9):
        for x in range(0, WIDTH, 8):
            if np.array_equal(picture[y : y + len(rows), x : x + len(rows[0])], marks):
                return x // 8
    return None


@pytest.mark.parametrize("seats", PAIRS)
@pytest.mark.parametrize("winner", [0, 1])
def test_the_cloud_is_over_the_loser_and_the_cup_is_with_the_winner(seats, winner):
    for skunks in (0, 1, 2):
        page = Page(face())
        draw_podium(page, WALL, seats, winner, skunks, 0)
        assert not page.clashes
        cloud = column_of(page, "ending-cloud")
        assert (cloud > COLUMNS // 2) == (winner == 0)
        assert skunks == 2 or abs(column_of(page, "trophy") - cloud) > 12


@pytest.mark.parametrize("best", [0, 1, 12, 30, 31, 40, 41, 60, 61, 121, 361, 523])
def test_each_score_has_its_own_hole_on_the_strip_and_the_best_has_the_finish(best):
    shown = range(max(best - 60, 1), best)
    places = [place_of(STRIP, score, best) for score in (-1, *shown, best)]
    assert STRIP.rect.x < places[0] and places[-1] < STRIP.rect.right
    assert min(np.diff(places)) >= 4
    page = Page(face())
    draw_home_straight(page, STRIP, PAIRS[0], (best // 2, best))
    assert [peg.x + (peg.rect.width + 1) // 2 for peg in page.sprites] == [places[-1], place_of(STRIP, best // 2, best)]
    assert not page.clashes
    page.sprites = ()
    lane = pixels.colours(page)[STRIP.rect.bottom - 4]
    assert all(lane[x] == BLACK != lane[x + 1] for x in places[1:-1] if abs(x - place_of(STRIP, best // 2, best)) > 6)


@pytest.mark.parametrize("best", [61, 121, 361])
def test_the_skunk_line_is_named_over_its_hole_wherever_it_is(best):
    for skunk in range(best - 50, best):
        page = Page(face())
        draw_home_straight(page, STRIP, PAIRS[0], (0, best), skunk)
        page.sprites = ()
        _, named_at = np.nonzero(pixels.colours(page)[STRIP.rect.y : STRIP.rect.y + 8] == WHITE)
        assert named_at.max() == place_of(STRIP, skunk, best) + 1
        assert not page.clashes
