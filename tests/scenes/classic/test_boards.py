from itertools import combinations
from math import dist

import pytest

from retro_crib.c64 import pixels
from retro_crib.c64.palette import WHITE
from retro_crib.rules.settings import CHOICES
from retro_crib.scenes.classic.boards import board
from retro_crib.scenes.classic.pegboard import AREA

EACH_BOARD = pytest.mark.parametrize("name", CHOICES["board"])
EACH_LENGTH = pytest.mark.parametrize("target", [31, 61, 121, 361])


def test_the_boards_are_four_shapes():
    shapes = [{cell for track in board(name).tracks for cell in track.cells} for name in CHOICES["board"]]
    assert all(len(one ^ other) >= 8 for one, other in combinations(shapes, 2))


@EACH_BOARD
def test_every_hole_has_its_own_place_on_its_own_track(name):
    blue, red = board(name).tracks
    assert not set(blue.cells) & set(red.cells)
    for track in (blue, red):
        holes = (*track.starts, *track.holes, track.game_hole)
        assert min(dist(one, other) for one, other in combinations(holes, 2)) >= 4
        assert all((x // 8, y // 8) in track.cells and AREA.holds(x, y) for x, y in holes)
        assert len(track.holes) == (60 if name == "traditional" else 120)


@EACH_BOARD
def test_holes_follow_each_other_in_fives(name):
    for track in board(name).tracks:
        gaps = [dist(one, other) for one, other in zip(track.holes, track.holes[1:], strict=False)]
        assert len({gap for index, gap in enumerate(gaps) if index % 5 < 4}) == 1
        assert gaps[0] < min(gaps[4::5]) <= max(gaps[4::5]) <= 56


@EACH_BOARD
@EACH_LENGTH
def test_every_score_has_its_hole_and_lap_and_a_click_chooses_it(name, target):
    for track in board(name).tracks:
        walk = [(lap, hole) for lap in range(7) for hole in track.holes]
        for score in range(1, target + 1):
            last = score == target > len(track.holes)
            lap, (x, y) = (walk[score - 2][0], track.game_hole) if last else walk[score - 1]
            assert (track.lap(score, target), track.hole(score, target)) == (lap, (x, y))
            for before in (score - 1, max(score - 29, 0)):
                assert track.nearest(x + 1, y - 1, before, target) == score


@EACH_BOARD
@EACH_LENGTH
def test_just_the_holes_of_this_length_are_drawn(rig, name, target):
    page = rig.begin("classic", seed=1, board=name, target=target).page
    assert len(page.sprites) >= 4
    page.sprites = ()
    picture = pixels.colours(page)
    for track in board(name).tracks:
        assert [picture[y, x] == WHITE for x, y in track.holes] == [hole < target for hole in range(len(track.holes))]


@EACH_BOARD
def test_neighbouring_pegs_do_not_merge_and_the_lurch_lines_are_drawn(rig, name):
    for start in range(2, 59, 7):
        back, front = rig.begin("classic", seed=1, board=name, start=f"{start} 0").page.sprites[:2]
        small, large = (
            {(peg.x + x, peg.y + y) for y, row in enumerate(peg.shape) for x in range(24) if row >> 23 - x & 1}
            for peg in (back, front)
        )
        assert len(small) >= 4 and min(dist(one, other) for one in small for other in large) >= 2
    marked, plain = (
        pixels.colours(rig.begin("classic", seed=1, board=name, lurch=marks).page) for marks in ("43 0", "0 0")
    )
    assert (marked != plain).sum() > 16
