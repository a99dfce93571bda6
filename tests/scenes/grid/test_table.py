from pathlib import Path

import pytest

from retro_crib.controls.actions import DOWN, LEFT, RIGHT, UP, Click, Command, Point
from retro_crib.rules.reader import read
from retro_crib.scenes.grid.table import CELLS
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
    assert "(1) 1351 mouse" in rig.text
    rig.keys("2")
    assert (rig.scene, rig.host.devices.setup.device) == ("GridTable", "joystick")
    assert "No joystick is connected" in rig.text


def test_options_depend_on_each_other_and_are_remembered(rig):
    rig.press("Play +CRIB+", "Crib")
    assert "A single deal has no crib." in rig.text
    rig.press("Length", "Crib", "Look-ahead")
    assert (rig.club.settings("grid").target, rig.club.settings("grid").crib) == (100, True)
    rig.act(*rig.route("Level"), LEFT)
    assert (rig.club.settings("grid").level, rig.club.settings("grid").look_ahead) == (4, False)
    rig.act(*rig.route("Length"), LEFT)
    assert not rig.club.settings("grid").crib


def test_the_screen_of_a_new_deal(rig):
    assert (
        rig.resume(OPENING).text.splitlines()
        == (SCREENS / "grid-opening.txt").read_text("utf-8").replace("|", "").splitlines()
    )


def test_a_row_and_a_column_digit_place_the_card_at_once(rig):
    rig.resume(OPENING).keys("2")
    assert "Row 2. Which column" in rig.text
    rig.keys("5")
    assert "1 place 5H 2 5" in rig.table.record.lines
    assert rig.deal.placed == 2
    assert rig.text.count("*") == 1  # the computer's last move
    assert rig.deal.grid[CELLS[rig.page.focus]] is None


def test_mistakes_and_stray_keys_cost_no_turn(rig):
    rig.resume(OPENING).keys("3", "3")
    assert "Row 3, column 3 holds the J♦." in rig.text
    rig.keys("9", "x", "é", "f7", "backspace", "tab", "1", "7", "0")
    rig.act(Point(-50, 900), Click(True), Click(False))
    assert (rig.deal.last, rig.scene) == (None, "GridTable")
    rig.keys("t", "t", "t")
    assert "You have tossed your two cards." in rig.text
    assert (rig.deal.turn, rig.deal.placed, str(rig.table.in_hand)) == (0, 0, "6H")
    assert "5♥ 4♥" in rig.text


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
    rig, places, faces = Rig(tmp_path, fast=False).begin("grid", seed=3, cube="pre"), set(), set()
    while rig.table.script:
        rig.wait(0.02)
        places.add(rig.table.flight)
        faces.add(rig.text.splitlines()[6][37:39])
    assert len(places) > 20
    assert len(faces) == 7
    assert {"deal", "die"} <= set(rig.sounds)
    assert rig.text.count("×2") == 2 * (rig.deal.die < 6)


def test_a_die_rolled_afterwards_is_not_shown_before(rig):
    rig.begin("grid", seed=3, cube="post").play_on(lambda: rig.deal.placed >= 22)
    assert f"d{rig.deal.pack.die}" not in rig.text
    rig.finish_deal()
    assert f"d{rig.deal.pack.die}" in rig.text


def test_the_computers_tosses_stay_face_down_until_the_count(rig):
    rig.begin("grid", seed=4, target=100, crib="on", look_ahead="on").play_on(lambda: rig.deal.placed > 20)
    assert "## ##" in rig.text.splitlines()[18]
    rig.finish_deal()
    assert "##" not in rig.text


def test_look_ahead_chooses_the_card_too(rig):
    rig.begin("grid", seed=4, look_ahead="on").keys("tab", "tab")
    third = sorted(rig.deal.hands[0])[2]
    rig.act(Command.FIRE)
    assert third in rig.deal.grid
    rig.click(str(last := max(rig.deal.hands[0])))
    rig.act(Command.FIRE)
    assert last in rig.deal.grid


def test_each_score_is_shown_and_can_be_explained(rig):
    rig.resume(OPENING).finish_deal()
    lines = rig.text.splitlines()
    for event in rig.deal.events[1:]:
        if event.line:
            shown = lines[23][4 * event.line - 2 :][:2] if event.seat else lines[4 * event.line][22:24]
            assert int(shown) == event.points
        rig.press(f"{event.kind} {event.line}")
        assert ["Total", str(event.points)] in [line[2:38].split() for line in rig.text.splitlines()]
        rig.act(Command.CANCEL)
    assert [int(line.split()[-1]) for line in lines[1:3]] == list(rig.deal.scores)


@pytest.mark.parametrize("way", ["press", "click"])
@pytest.mark.parametrize("look_ahead", ["off", "on"])
def test_a_whole_game_and_then_another(rig, way, look_ahead):
    rig.begin("grid", seed=5, target=100, crib="on", cube="pre", look_ahead=look_ahead).finish_game(getattr(rig, way))
    assert ("You win!", "C64 wins")[rig.table.game.winner] in rig.text
    assert rig.sounds[-1] == ("win", "lose")[rig.table.game.winner]
    getattr(rig, way)("Play again")
    match = read(rig.table.record.text().splitlines()).match
    assert (len(match.past), match.game.settings.seed, match.game.settings.date) == (1, "seed0", "2026-12-25")


@pytest.mark.parametrize(("answer", "scene"), [("y", "Title"), ("Y", "Title"), ("n", "GridTable"), ("1", "GridTable")])
def test_q_then_y_quits_and_any_other_key_resumes(rig, answer, scene):
    rig.resume(OPENING).keys("Q", answer)
    assert rig.scene == scene


def test_escape_never_closes_the_window(rig):
    rig.resume(OPENING).act(*[Command.CANCEL] * 5, UP, DOWN, RIGHT, Command.CANCEL)
    rig.keys("q", "y")
    rig.act(*[Command.CANCEL] * 3)
    assert (rig.scene, rig.host.closing) == ("Title", False)


def test_expert_is_skipped_while_a_deal_has_look_ahead(rig):
    rig.begin("grid", seed=4, look_ahead="on", level=3).press("Options menu", "Level")
    assert (rig.table.settings.level, "No Expert" in rig.text) == (3, True)
    rig.press("Level")
    assert (rig.table.settings.level, rig.table.settings.look_ahead) == (1, True)


def test_passing_single_deal_in_the_menu_keeps_the_crib(rig):
    rig.resume(OPENING).press("Options menu", "Length", "Length", "Length")
    assert (rig.table.settings.target, rig.table.settings.crib) == (100, True)


@pytest.mark.parametrize("cube", ["pre", "post"])
def test_nothing_is_doubled_until_the_die_has_landed(tmp_path, cube):
    rig = Rig(tmp_path, fast=False).begin("grid", seed=2, target=100, crib="on", cube=cube)
    while rig.deal.turn is not None or rig.table.script:
        assert "×2" not in rig.text or not (rig.table.rolling or rig.table.undealt)
        rig.wait(0.2) if rig.table.script else rig.press(*wanted(rig.table))
    assert "crib×2" in rig.text
