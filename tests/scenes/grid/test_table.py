from pathlib import Path

import pytest

from retro_crib.controls.actions import DOWN, LEFT, RIGHT, UP, Click, Command, Point
from retro_crib.record.reader import read
from retro_crib.scenes.grid import layout
from retro_crib.scenes.grid.chooser import CELLS
from retro_crib.scenes.grid.table import GridTable
from retro_crib.scenes.menus.title import Title
from retro_crib.scenes.pieces.cards import named
from retro_crib.scenes.table.table import Activity
from tests.scenes.grid.reading import gain, plate, tab
from tools.assets.shots import until
from tools.verify.rig import Rig, wanted

SCREENS = Path(__file__).parents[1] / "screens"
OPENING = """
retro-crib 1
game grid
target 300
crib on
seed 1
deal 2
hand 1 5H 4H 6H 9S KH 2C 3C 4C 5C 6C 7C 8C 9C 10C
cut JD
"""


def test_from_the_title_through_options_and_device_to_play(rig):
    rig.press("Play +CRIB+")
    assert all(word in rig.text for word in ("Single deal", "Crib", "Doubling cube", "1 Beginner", "Look-ahead"))
    rig.press("Play")
    assert "1 Mouse" in rig.text
    rig.keys("2")
    assert (rig.scene, rig.platform.devices.setup.device) == (GridTable, "joystick")
    assert "No joystick" in rig.words


def test_options_depend_on_each_other_and_are_remembered(rig):
    rig.press("Play +CRIB+", "Crib")
    assert "A single deal has no crib." in rig.text
    rig.press("Length", "Crib", "Look-ahead")
    assert (rig.library.defaults.of("grid").target, rig.library.defaults.of("grid").crib) == (100, True)
    rig.act(*rig.route("Level"), LEFT)
    assert (rig.library.defaults.of("grid").level, rig.library.defaults.of("grid").look_ahead) == (4, False)
    rig.act(*rig.route("Length"), LEFT)
    assert not rig.library.defaults.of("grid").crib


def test_the_screen_of_a_new_deal(rig):
    assert (
        rig.resume(OPENING).text.splitlines()
        == (SCREENS / "grid-opening.txt").read_text("utf-8").replace("|", "").splitlines()
    )


def test_a_row_and_a_column_digit_place_the_card_at_once(rig):
    rig.resume(OPENING).keys("2")
    assert "Row 2. Which column" in rig.text
    rig.keys("5")
    assert "1 place 5H 2 5" in rig.record.lines
    assert rig.deal.placed == 2
    assert rig.text.count("*") == 1  # the computer's last move
    assert rig.deal.grid[CELLS[rig.page.focus]] is None


def test_mistakes_and_stray_keys_cost_no_turn(rig):
    rig.resume(OPENING).keys("3", "3")
    assert "Row 3, column 3 holds J♦." in rig.text
    rig.keys("9", "x", "é", "f7", "backspace", "tab", "1", "7", "0")
    rig.act(Point(-50, 900), Click(True), Click(False))
    assert (rig.deal.last, rig.scene) == (None, GridTable)
    rig.keys("t", "t", "t")
    assert "You have tossed your two." in rig.text
    assert (rig.deal.turn, rig.deal.placed, str(rig.table.card_in_hand)) == (0, 0, "6H")
    assert "5♥4♥" in rig.text


def test_keys_during_the_computers_turn_place_nothing(tmp_path):
    rig = Rig(tmp_path, fast=False).resume(OPENING)
    rig.keys("1", "1")
    for _ in range(8):
        rig.wait(0.1)
        rig.keys("5", "5", "t")
        rig.act(Command.FIRE)
    rig.wait(5)
    assert (rig.deal.placed, rig.deal.tossed[0]) == (2, ())


def test_cards_travel_and_the_die_rolls_with_sound(tmp_path):
    rig = Rig(tmp_path, fast=False).begin("grid", seed=3, cube="pre")
    places = set()
    faces = set()
    while rig.table.script:
        rig.wait(0.02)
        places.add(rig.table.animator.flight)
        faces.add(rig.text.splitlines()[21][21:23])
    assert len(places) > 20
    assert len(faces) == 7
    assert {"deal", "die"} <= set(rig.sounds)
    assert rig.text.count("×2") == 2 * (rig.deal.die < 6)  # The row and the column each have a tag.


def test_a_die_rolled_afterwards_is_not_shown_before(rig):
    rig.begin("grid", seed=3, cube="post").play_on(lambda: rig.deal.placed >= 22)
    assert f"d{rig.deal.pack.die}" not in rig.text
    rig.finish_deal()
    assert f"d{rig.deal.pack.die}" in rig.text


def test_the_computers_tosses_stay_face_down_until_the_count(rig):
    rig.begin("grid", seed=4, target=100, crib="on", look_ahead="on").play_on(lambda: rig.deal.placed > 20)
    assert "####" in rig.text
    rig.finish_deal()
    assert "##" not in rig.text


def test_look_ahead_chooses_the_card_too(rig):
    rig.begin("grid", seed=4, look_ahead="on").keys("tab", "tab")
    third = sorted(rig.deal.hands[0])[2]
    rig.act(Command.FIRE)
    assert third in rig.deal.grid
    last = max(rig.deal.hands[0])
    rig.click(str(last))
    rig.act(Command.FIRE)
    assert last in rig.deal.grid


def test_each_score_is_shown_and_can_be_explained(rig):
    rig.resume(OPENING).finish_deal()
    for event in rig.deal.events[1:]:
        if event.line:
            assert tab(rig, event.seat, event.line - 1) == event.points
        rig.press(f"{event.kind} {event.line}")
        assert ["Total", str(event.points)] in [line[2:38].split() for line in rig.text.splitlines()]
        rig.act(Command.CANCEL)
    assert [plate(rig, seat).total for seat in (0, 1)] == list(rig.deal.scores)


@pytest.mark.parametrize("way", ["press", "click"])
@pytest.mark.parametrize("look_ahead", ["off", "on"])
def test_a_whole_game_and_then_another(rig, way, look_ahead):
    rig.begin("grid", seed=5, target=100, crib="on", cube="pre", look_ahead=look_ahead).finish_game(getattr(rig, way))
    assert ("win by", "wins by")[rig.game.winner] in rig.text
    assert rig.sounds[-1] == ("win", "lose")[rig.game.winner]
    getattr(rig, way)("Play again")
    match = read(rig.record.text().splitlines()).match
    assert (len(match.past), match.game.settings.seed, match.game.settings.date) == (1, "seed0", "2026-12-25")


@pytest.mark.parametrize(("answer", "scene"), [("y", Title), ("Y", Title), ("n", GridTable), ("1", GridTable)])
def test_q_then_y_quits_and_any_other_key_resumes(rig, answer, scene):
    rig.resume(OPENING).keys("Q", answer)
    assert rig.scene == scene


def test_escape_never_closes_the_window(rig):
    rig.resume(OPENING).act(*[Command.CANCEL] * 5, UP, DOWN, RIGHT, Command.CANCEL)
    rig.keys("q", "y")
    rig.act(*[Command.CANCEL] * 3)
    assert (rig.scene, rig.platform.closing) == (Title, False)


def test_expert_is_skipped_while_a_deal_has_look_ahead(rig):
    rig.begin("grid", seed=4, look_ahead="on", level=3).press("Options menu", "Level")
    assert (rig.table.cursor.settings.level, "No Expert" in rig.text) == (3, True)
    rig.press("Level")
    assert (rig.table.cursor.settings.level, rig.table.cursor.settings.look_ahead) == (1, True)


def test_passing_single_deal_in_the_menu_keeps_the_crib(rig):
    rig.resume(OPENING).press("Options menu", "Length", "Length", "Length")
    assert (rig.table.cursor.settings.target, rig.table.cursor.settings.crib) == (100, True)


@pytest.mark.parametrize("cube", ["pre", "post"])
def test_nothing_is_doubled_until_the_die_has_landed(tmp_path, cube):
    rig = Rig(tmp_path, fast=False).begin("grid", seed=2, target=100, crib="on", cube=cube)
    doubled = False
    while rig.deal.turn is not None or rig.table.script:
        assert "×2" not in rig.text or not (rig.table.motion.rolling_face or rig.table.activity is Activity.DEALING)
        doubled = doubled or any("×2" in line[layout.PANEL.x :] for line in rig.text.splitlines())
        rig.wait(0.2) if rig.table.script else rig.press(*wanted(rig.table))
    assert doubled


def test_lines_and_totals_show_what_they_score_so_far_and_the_cursor_what_it_would_add(rig):
    rig.resume(OPENING + "hand 2 AS AD AH AC 2S 2D 2H 3S 3D 3H 4S 4D 7D 8D\n1 place 5H 3 1\n2 place AS 1 2")
    rig.act(*rig.route("row 3, column 2"))
    assert (tab(rig, 0, 2), plate(rig, 0).total) == (2, 2)  # The five and the jack make fifteen.
    assert plate(rig, 1) == (2, [0, 2])  # These are the columns and his knees.
    assert (gain(rig, 0, 2), gain(rig, 1, 1)) == (None, None)
    rig.keys("3", "2")
    rig.act(*rig.route("row 3, column 5"))
    assert gain(rig, 0, 2) == 5  # 4 5 6 is a run and a fifteen.


def test_line_scores_can_be_turned_off(rig):
    rig.begin("grid", seed=12, line_scores="off").play_on(lambda: rig.deal.placed > 20)
    assert (rig.text.count("◄"), rig.text.count("▲"), "+" in rig.text) == (5, 5, False)


def test_each_move_and_toss_of_the_computers_is_told(rig):
    rig.begin("grid", seed=12, target=100, crib="on", level=4)
    tosses = 0
    while rig.deal.placed < 22:
        before = len(rig.deal.tossed[1])
        rig.press(*wanted(rig.table))
        seat, move = rig.deal.last
        if seat == 1 and rig.deal.turn is not None:
            line = " ".join(rig.text.splitlines()[23:])
            tossed = len(rig.deal.tossed[1]) - before
            assert named(move.cards) in line and ("toss" in line.lower()) == (tossed > 0)
            tosses += tossed
    assert tosses


@pytest.mark.parametrize("row", range(1, 6))
def test_a_toss_is_one_push_from_any_row_or_a_click_on_the_crib(rig, row):
    rig.resume(OPENING)
    rig.act(*rig.route(f"row {row}, column 5"), RIGHT, Command.FIRE)
    rig.click("crib")
    assert len(rig.deal.tossed[0]) == 2


def test_each_line_is_counted_in_turn_and_a_press_hurries_it(tmp_path):
    def count(press):
        rig = Rig(tmp_path).begin("grid", seed=12, target=100)
        rig.play_on(lambda: rig.deal.placed >= 22)
        rig.platform.fast = False
        lit = []
        rig.press(*wanted(rig.table))
        until(rig, lambda: rig.table.motion.counting)
        began = rig.time
        press(rig)
        while rig.table.script:
            lit.append(rig.table.motion.counting)
            rig.wait(0.02)
        return rig.time - began, {event.line for event in lit if event}

    slow, lines = count(lambda rig: None)
    assert lines == {1, 2, 3, 4, 5}
    for press in (lambda rig: rig.act(Command.FIRE), lambda rig: rig.keys("x"), lambda rig: rig.click("anywhere")):
        assert count(press)[0] < slow / 5


def test_cells_show_their_numbers_at_first_and_then_only_to_a_player_who_types_them(rig):
    rig.begin("grid", seed=12)
    assert "5,1" in rig.text
    rig.play_on(lambda: rig.deal.placed > 3)
    assert "5,1" not in rig.text
    rig.keys("1")
    rig.act(Command.CANCEL)
    assert "5,1" in rig.text


@pytest.mark.parametrize(("coach", "focus"), [("on", "hint"), ("off", "row 5, column 1")])
def test_a_push_right_from_the_last_cell_comes_to_hint_or_else_wraps_round(rig, coach, focus):
    rig.begin("grid", seed=1, coach=coach)
    rig.act(*rig.route("row 5, column 5"), RIGHT)
    assert rig.page.focus == focus


def test_a_click_on_hint_shows_it_although_a_row_has_been_typed(rig, quick_coach):
    rig.resume(OPENING).keys("2")
    rig.click("hint")
    assert "Which column" not in rig.text and "1st" in rig.text
