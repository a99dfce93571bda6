"""The par holes on the boards, and the hint's word on whether to play on or play off."""

import pytest

from retro_crib.c64 import pixels
from retro_crib.c64.palette import BLACK
from retro_crib.controls.actions import Command
from retro_crib.players.classic.position import par_holes
from retro_crib.scenes.classic.board_parts import AREA, DARK_WOOD
from retro_crib.scenes.classic.boards import board
from retro_crib.scenes.classic.hint import Ranking
from retro_crib.scenes.classic.signs import PAR_INK
from tests.scenes.classic.test_boards import EACH_BOARD, bare, is_drilled, is_written


@EACH_BOARD
@pytest.mark.parametrize("target", [31, 61, 121, 200, 361])
def test_each_par_hole_is_slotted_and_tagged_on_its_lap_and_no_hole_is_lost(name, target):
    shape = board(name)
    holes = par_holes(target)
    for score in range(1, target, len(shape.road)):
        picture = bare(name, target, score, (target - 30, target - 60), holes)
        for hole in holes:
            is_shown = score <= hole < score + len(shape.road)
            if is_shown or hole > 99:  # Two figures may be part of another tag.
                assert is_written(picture, str(hole), shape.ground, PAR_INK) == is_shown, hole
            x, y = shape.road[(hole - 1) % len(shape.road)].point
            assert not is_shown or picture[AREA.rect.y + y, AREA.rect.x + x] == BLACK, hole
        assert all(is_drilled(picture, track, hole) for track in shape.tracks for hole in range(1, min(target, 120)))


def shows_par(rig):
    return is_written(pixels.colours(rig.page), "42", DARK_WOOD, PAR_INK)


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
