"""The title, its demonstration, the guide, the endings, and coming to rest."""

import pytest

from retro_crib.c64 import pixels
from retro_crib.controls.actions import DOWN, RIGHT, Command
from retro_crib.scenes.catalogue import CATALOGUE
from retro_crib.scenes.classic.table import ClassicTable
from retro_crib.scenes.grid.demo import Demo
from retro_crib.scenes.grid.table import GridTable
from retro_crib.scenes.menus.title import More, Title
from retro_crib.scenes.table.aside import Aside
from retro_crib.scenes.table.ending import Ending, TwentyNine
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


def test_down_goes_down_the_title_on_a_first_launch(rig):
    visited = []
    for _ in range(6):
        visited.append(rig.page.focus)
        rig.act(DOWN)
    assert visited == ["grid", "classic", "screens", "practice", "more", "grid"]


@pytest.mark.parametrize(
    ("name", "key"),
    [
        ("open", "f3"),
        ("record", "R"),
        ("adviser", "t"),
        ("help", "f1"),
        ("controls", "j"),
        ("about", "i"),
        ("exit", "q"),
    ],
)
def test_the_keys_of_the_entries_under_more_work_from_the_title(rig, name, key):
    rig.press("more", name)
    opened = [type(scene) for scene in rig.stage.scenes]
    rig.stage.home()
    rig.keys(key)
    assert len(opened) == 2
    assert [type(scene) for scene in rig.stage.scenes] == opened


def test_more_stays_open_while_the_music_is_switched(rig):
    rig.press("more", "music")
    assert rig.scene is More
    assert "Music is off" in rig.text


@pytest.mark.parametrize("extra_games", [1, 2])
def test_the_title_has_room_for_more_entries_each_with_its_own_key(tmp_path, extra_games):
    added = {f"game {number}": CATALOGUE["grid"]._replace(label="Play high card") for number in range(extra_games)}
    page = Rig(tmp_path, catalogue={**CATALOGUE, **added}).page
    keys = [control.key for control in page.controls.values()]
    assert len(set(keys)) == len(keys) == 5 + extra_games
    assert page.text().count("Play high card") == extra_games
    assert not page.clashes
    assert "More" in page.text()
    assert "Slaminko" in page.text()


def test_the_title_keeps_its_colours_and_few_glyphs_while_it_moves(rig):
    for _ in range(20):
        assert not rig.page.clashes
        assert len(set(rig.page.glyphs)) <= 345
        rig.wait(0.4)


def test_c_continues_from_the_title_and_from_the_demonstration(rig):
    rig.begin("classic", seed=1).keys("q", "y")
    until(rig, lambda: rig.scene is Demo).keys("c")
    assert (rig.scene, rig.tunes[-1]) == (ClassicTable, "")


def test_music_is_turned_off_apart_from_the_effects(rig):
    rig.keys("m")
    assert (rig.tunes[-1], rig.platform.preferences.music, rig.platform.preferences.sound) == ("", False, True)


@pytest.mark.parametrize("game", ["grid", "classic"])
def test_the_first_game_offers_a_guided_deal_and_no_later_one_does(rig, game):
    rig.stage.prefer(device_asked=True)
    rig.press(game, "play", "guide")
    tips = 0
    while rig.deal.turn is not None or rig.table.script or rig.scene is Aside:
        tips += rig.scene is Aside
        rig.wait(0.5) if rig.stage.top.script else rig.press(*wanted(rig.table))
    assert 4 <= tips <= 5
    rig.stage.home()
    rig.stage.touch()
    rig.press(game, "play")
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
    cursors = set()
    for _ in range(20):
        cursors.add(rig.page.sprites)
        rig.wait(0.1)
    assert (len(cursors) > 2, rig.stage.deadline()) == (True, None)


def test_each_ending_has_its_own_words_and_tune_and_stops(tmp_path):
    expected = {
        "ending-win": ("YOU WIN! You 121 Rusty 116 The margin is 5 points.", "win"),
        "ending-loss": ("BRUNO WINS You 95 Bruno 121 The margin is 26 points.", "loss"),
        "ending-lurch": ("A LURCH! You 121 Hoot 76 A skunk counts as 2 games.", "lurch"),
        "ending-lurched": ("LURCHED! You 30 Pip 121 A double skunk counts as 3.", "lurched"),
        "ending-two-people": ("VICTORY! Wilhelm… 361 Maximil… 356 Wilhelm wins by 5 points.", "win"),
        "ending-double-lurch": ("A LURCH! You 121 Bruno 36 A double skunk counts as 3.", "lurch"),
        "ending-draw": ("A DRAW You 30 Pip 30 The scores are level.", "loss"),
        "ending-29": ("PERFECT 29! Wilhelm's hand is unbeatable.", "twenty-nine"),
    }
    for name, rig in screens.every_screen(tmp_path, screens.endings):
        words, tune = expected.pop(name)
        assert rig.words.startswith(words)
        assert rig.tunes[-1] == f"tune/{tune}"
        assert rig.stage.deadline() is None
        assert not rig.page.clashes
    assert not expected


@pytest.mark.parametrize("name", ["Wilhelmina", "Maxwell", "R2-D2"])
def test_a_computer_whose_name_the_sign_cannot_spell_is_named_below_it(rig, name):
    typed(rig, BEST_HAND.format(f"name 2 {name};start 95 120").split("1 play")[0])
    rig.play_on(lambda: rig.scene is Ending)
    assert rig.words.startswith("YOU LOSE") and f"121 {name[:2]}" in rig.words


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
