from concurrent.futures import Future

import pytest

from retro_crib.controls.actions import Command
from retro_crib.scenes.classic.table import ClassicTable
from retro_crib.scenes.grid.table import GridTable
from retro_crib.scenes.grid.tally import tally_of
from retro_crib.scenes.menus import files
from retro_crib.scenes.menus.files import SaveAs
from retro_crib.scenes.ui.dialogs import Confirm
from retro_crib.scenes.ui.platform import at_once
from tools.verify.rig import Rig


@pytest.fixture
def rig(tmp_path):
    return Rig(tmp_path, writes=True).begin("classic", seed=1)


def save_as(rig, name):
    rig.press("File menu", "Save As…")
    rig.keys(*name)
    rig.act(Command.FIRE)


def test_a_name_can_be_entered_by_joystick_in_another_folder(rig, tmp_path):
    (tmp_path / "Café club").mkdir()
    rig.keys("f2")
    rig.press("folder", str(tmp_path / "Café club"), "here", "a", "x", "Delete", "Space", "7", "Save")
    assert (tmp_path / "Café club/a 7.crib").read_text() == rig.record.text()
    assert (rig.scene, rig.platform.preferences.folder) == (ClassicTable, str(tmp_path / "Café club"))


def test_a_name_can_be_typed_at_once(rig, tmp_path):
    rig.keys("f2", *"sunday at home")
    rig.act(Command.FIRE)
    assert (tmp_path / "sunday at home.crib").exists()


def test_a_named_file_changes_only_on_save(rig, tmp_path):
    save_as(rig, "sunday")
    before = (tmp_path / "sunday.crib").read_text()
    rig.finish_deal()
    assert (tmp_path / "sunday.crib").read_text() == before
    rig.keys("f2")
    assert (tmp_path / "sunday.crib").read_text() == rig.record.text()


@pytest.mark.parametrize("answer", ["n", "y"])
def test_overwriting_asks_first(rig, tmp_path, answer):
    (tmp_path / "old.crib").write_text(old := "retro-crib 1\ngame grid\n")
    save_as(rig, "old.CRIB")
    assert "Replace it?" in " ".join(rig.text.split())
    rig.keys(answer)
    assert ((tmp_path / "old.crib").read_text() == old) == (answer == "n")


def test_saving_over_what_another_copy_saved_asks_first(rig, tmp_path):
    save_as(rig, "sunday")
    (tmp_path / "sunday.crib").write_text("retro-crib 1\ngame grid\n")
    rig.keys("f2")
    assert rig.scene is Confirm


@pytest.mark.parametrize("name", ["../out", "/etc/x", "..\\out", "C:x", "..", " ", "NUL", "a\0b"])
def test_a_name_cannot_leave_its_folder(tmp_path, name):
    (home := tmp_path / "home").mkdir()
    rig = Rig(home).begin("grid", seed=1)
    save_as(rig, name)
    assert [path.parent for path in tmp_path.rglob("*.crib")] == ([] if rig.scene is SaveAs else [home])
    assert (rig.scene is SaveAs) == (name in ("..", " ", "NUL"))


def test_the_list_shows_each_matchs_game_opponent_score_and_date(rig, tmp_path):
    rig.finish_deal()
    save_as(rig, "sunday")
    (tmp_path / "broken.crib").write_text("what?")
    rig.wait(20)
    rig.keys("f3", "tab")
    assert "sunday 2026-12-25 You {}, Pip {} Cribbage".format(*rig.deal.scores) in rig.words
    assert "broken Damaged" in rig.words
    rig.keys("tab")
    assert "Cribbage 2026-12-25 You {}, Pip {}".format(*rig.deal.scores) in rig.words


@pytest.mark.parametrize("named", [{}, {"cube": "pre"}, {"cube": "post"}, {"line_scores": "off"}])
def test_the_list_gives_the_points_that_a_grid_table_shows_in_the_middle_of_a_deal(rig, named):
    rig.begin("grid", seed=1, **named).play_on(lambda: rig.deal.placed > 16)
    tally = tally_of(rig.table.view, None, line_scores="line_scores" not in named)
    assert bool(tally.total(0)) == ("line_scores" not in named)
    rig.keys("f3")
    assert f"You {tally.total(0)}, Pip {tally.total(1)}" in rig.words


def test_a_long_list_has_pages(rig, tmp_path):
    for number in range(20):
        (tmp_path / f"m{number:02}.crib").write_text("retro-crib 1\ngame grid\n")
    rig.keys("f3", "tab", "b")
    assert "6/6" in rig.text
    rig.press(str(tmp_path / "m19.crib"))
    assert rig.scene is GridTable


def test_neither_quitting_nor_a_new_match_discards_one(rig):
    rig.finish_deal()
    first = rig.text
    rig.keys("q", "y", "c")
    assert rig.text == first
    rig.press("File menu", "New Match", "Play")
    rig.keys("f3")
    rig.press(str(rig.store.earlier()[1]))
    assert rig.text == first


def test_a_damaged_file_is_offered_up_to_the_bad_line_and_never_overwritten(rig, tmp_path):
    rig.finish_deal()
    lines = rig.record.lines
    (path := tmp_path / "torn.crib").write_text(text := "\n".join([*lines[:-6], "1 pl", *lines[-6:]]))
    files.load(rig.context, path)
    rig.stage.tick()
    assert f"line {len(lines) - 5}" in rig.text
    rig.press("Play on")
    assert rig.record.lines[: len(lines) - 6] == lines[:-6]
    save_as(rig, "torn")
    assert "never overwritten" in " ".join(rig.text.split())
    assert path.read_text() == text


def test_saving_a_typed_record_keeps_its_comments(rig, tmp_path):
    (path := tmp_path / "club.crib").write_bytes(
        "# Zoë's game\r\nRetro-Crib 1\r\ngame: grid # 5 x 5\r\n".encode("cp1252")
    )
    files.load(rig.context, path)
    rig.stage.tick()
    rig.finish_deal()
    rig.keys("f2")
    assert path.read_text("cp1252").startswith("# Zoë's game\nRetro-Crib 1\ngame: grid # 5 x 5\nseed")


def test_a_fault_of_the_disk_is_told_and_play_goes_on(rig, tmp_path):
    rig.library.current.opened.file = tmp_path / "gone/sunday.crib"
    rig.keys("f2")
    assert "Save failed" in rig.text
    assert "No such file or directory" in " ".join(rig.text.split())
    rig.act(Command.FIRE)
    rig.finish_deal()


def test_opening_a_saved_file_again_adds_no_autosave(rig, tmp_path):
    save_as(rig, "sunday")
    for _ in range(3):
        files.load(rig.context, tmp_path / "sunday.crib")
        rig.stage.tick()
    assert (len(rig.store.earlier()), rig.library.current.opened.file.name) == (1, "sunday.crib")


def test_a_match_that_is_continued_keeps_its_name_and_its_running_record(tmp_path):
    rig = Rig(tmp_path, writes=True)
    rig.store.mirror = tmp_path / "log.crib"
    save_as(rig.begin("grid", seed=1), "sunday")
    rig.keys("q", "y", "c")
    rig.finish_deal()
    rig.keys("f2")
    assert {(tmp_path / name).read_text() for name in ("log.crib", "sunday.crib")} == {rig.record.text()}


def test_closing_with_a_disk_that_fails_says_where_the_moves_will_go(tmp_path):
    rig = Rig(tmp_path, writes=True)
    rig.folders.matches.write_text("in the way")
    rig.begin("grid", seed=1).press("File menu", "Exit")
    assert "the moves go to a rescue file, which the next start offers" in rig.words


def test_taking_a_folder_before_it_has_been_listed_keeps_the_one_there_was(rig, tmp_path):
    rig.keys("f2", *"sunday")
    rig.platform.work = lambda job: Future()
    rig.press("folder", "here")
    rig.platform.work = at_once
    rig.press("ok")
    assert (tmp_path / "sunday.crib").exists()


def test_a_page_that_is_turned_meanwhile_does_not_call_off_a_change_of_folder(rig, tmp_path):
    for number in range(6):
        (tmp_path / f"club {number}").mkdir()
    rig.keys("f2", "tab")
    listing = Future()
    rig.platform.work = lambda job: listing
    rig.press(str(tmp_path / "club 0"))
    rig.keys("n")
    listing.set_result((tmp_path / "club 0", [], []))
    rig.stage.tick()
    assert rig.stage.top.folder == tmp_path / "club 0"
