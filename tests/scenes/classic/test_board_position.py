"""The par holes on the boards, and the hint's word on whether to play on or play off."""

from math import dist

import numpy as np
import pytest

from retro_crib.c64 import pixels
from retro_crib.c64.palette import BLACK
from retro_crib.controls.actions import Command
from retro_crib.players.classic.position import par_holes
from retro_crib.scenes.classic.boards import AREA, board
from retro_crib.scenes.classic.hint import Ranking
from retro_crib.scenes.classic.woodwork import DARK_WOOD, PAR_INK, woodwork
from tests.scenes.classic.test_boards import EACH_BOARD, is_written


@EACH_BOARD
@pytest.mark.parametrize("target", [31, 61, 121, 200, 361])
def test_each_par_hole_is_painted_and_numbered_on_its_lap_and_no_hole_is_lost(name, target):
    shape = board(name)
    lap_of = shape.tracks[0].lap
    holes = par_holes(target)
    for lap in {lap_of(hole, target) for hole in holes}:
        wood = woodwork(shape, target, (target - 30, target - 60), (lap, lap), 0, holes)
        assert not wood.picture.clashes
        picture = pixels.colours(wood.picture)
        on_screen = np.roll(picture, (AREA.rect.y, AREA.rect.x), (0, 1))
        rows, columns = np.nonzero(picture == PAR_INK)
        for hole in holes:
            is_on_lap = lap_of(hole, target) == lap
            if is_on_lap or hole > 99:  # Two figures may be part of another tag.
                assert is_written(on_screen, str(hole), BLACK, PAR_INK) == is_on_lap, hole
            places = [track.place(hole, target).point for track in shape.tracks]
            assert (
                not is_on_lap or min(dist(at, place) for at in zip(columns, rows, strict=True) for place in places) < 3
            )
        others = [place.point for track in shape.tracks for place in track.places[:target]]
        assert all((picture[y - 1 : y + 1, x - 1 : x + 1] == DARK_WOOD).all() for x, y in others)


def shows_par(rig):
    return is_written(pixels.colours(rig.page), "42", BLACK, PAR_INK)


def test_the_board_marks_par_from_the_hint_until_the_move_and_the_hint_says_why(rig):
    rig.begin("classic", seed=9, start="83 88").play_on(lambda: rig.table.is_choosing)
    assert not shows_par(rig)
    rig.keys("h")
    best = rig.page.focus
    assert best.startswith("toss") and "Play on" in rig.words and shows_par(rig)
    rig.press("position")
    assert "3 short of par." in rig.words and shows_par(rig)
    rig.act(Command.CANCEL)
    assert rig.scene is Ranking and rig.page.focus == "position"
    rig.press(best)
    assert shows_par(rig)
    rig.press("toss")
    assert not shows_par(rig)
