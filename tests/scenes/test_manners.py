"""The title, its demonstration, the guide, the endings, and coming to rest."""

import pytest

from retro_crib.c64 import pixels
from retro_crib.controls.actions import RIGHT, Command
from retro_crib.scenes.classic.table import ClassicTable
from retro_crib.scenes.grid.demo import Demo
from retro_crib.scenes.grid.table import GridTable
from retro_crib.scenes.menus.title import Title
from retro_crib.scenes.table.aside import Aside
from retro_crib.scenes.table.ending import TwentyNine
from tools.assets import screens
from tools.assets.shots import BEST_HAND, typed, until
from tools.verify.rig import Rig, wanted


@pytest.fixture
def rig(tmp_path):
    return Rig(tmp_path, fast=False, writes=True)


def test_the_title_moves_plays_its_tune_teaches_and_comes_to_rest(rig):
    before = rig.page.look()
    rig.wait(0.5)
    assert (rig.page.look() != before, rig.tunes) == (True, ["tune/title"])
    until(rig, lambda: "Each ROW" in rig.text)
    until(rig, lambda: rig.scene is Title).wait(2)
    assert (rig.stage.deadline(), rig.store.earlier()) == (None, [])


def test_c_continues_from_the_title_and_from_the_demonstration(rig):
    rig.begin("classic", seed=1).keys("q", "y")
    until(rig, lambda: rig.scene is Demo).keys("c")
    assert (rig.scene, rig.tunes[-1]) == (ClassicTable, "")


def test_music_is_turned_off_apart_from_the_effects(rig):
    rig.keys("m")
    assert (rig.tunes[-1], rig.platform.preferences.music, rig.platform.preferences.sound) == ("", False, True)


@pytest.mark.parametrize("game", ["grid", "classic"])
def test_the_first_game_offers_a_guided_deal_and_no_later_one_does(rig, game):
    rig.press(game, "play", "keyboard", "guide")
    tips = 0
    while rig.deal.turn is not None or rig.table.script or rig.scene is Aside:
        tips += rig.scene is Aside
        rig.wait(0.5) if rig.stage.top.script else rig.press(*wanted(rig.table))
    assert 4 <= tips <= 5
    rig.stage.home()
    rig.stage.touch()
    rig.press(game, "play", "keyboard")
    rig.wait(20)
    assert rig.stage.top is rig.table


def test_the_guide_can_be_skipped_at_any_tip(rig):
    rig.press("grid", "play", "keyboard", "guide")
    until(rig, lambda: rig.scene is Aside).act(Command.CANCEL)
    rig.play_on(lambda: rig.scene is Aside or rig.deal.placed > 20)
    assert rig.scene is GridTable


@pytest.mark.parametrize("game", ["grid", "classic"])
def test_a_waiting_table_shimmers_and_is_at_rest_within_two_seconds(rig, game):
    until(rig.begin(game, seed=1), lambda: not rig.table.script).act(RIGHT)
    colours = set()
    for _ in range(20):
        colours.add(tuple(sprite.colour for sprite in rig.page.sprites))
        rig.wait(0.1)
    assert (len(colours) > 2, rig.stage.deadline()) == (True, None)


def test_each_ending_has_its_own_words_and_tune_and_stops(tmp_path):
    endings = {
        (rig.words.split(" You ")[0], rig.tunes[-1], rig.stage.deadline())
        for _, rig in screens.every_screen(tmp_path, screens.endings)
    }
    assert endings == {
        ("YOU WIN!", "tune/win", None),
        ("PIP WINS", "tune/loss", None),
        ("A LURCH! YOU WIN A skunk counts as two games.", "tune/lurch", None),
        ("YOU ARE LURCHED A double skunk counts as three.", "tune/lurched", None),
    }


def test_a_29_has_its_own_and_the_game_goes_on_after_it(rig):
    typed(rig, BEST_HAND.format("") + "paused").press("next")
    until(rig, lambda: rig.scene is TwentyNine).keys("n")
    assert rig.tunes[-1] == "tune/twenty-nine"
    assert "You peg 29" in until(rig, lambda: not rig.table.script).text


@pytest.mark.parametrize("game", ["grid", "classic"])
def test_each_level_has_a_face_of_its_own(tmp_path, game):
    pages = [Rig(tmp_path).begin(game, seed=1, level=level).page for level in (1, 2, 3, 4)]
    x = 8 * (26 if game == "grid" else 1)
    assert len({pixels.colours(page)[8:36, x : x + 24].tobytes() for page in pages}) == 4
