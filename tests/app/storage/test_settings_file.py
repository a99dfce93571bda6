import errno
import os
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from retro_crib.app.storage import settings_file as preferences
from retro_crib.app.storage.settings_file import Remembered
from retro_crib.controls.setup import Setup
from retro_crib.scenes.ui.platform import Preferences
from tools.verify.rig import settings_of

SAMPLE = Path(__file__).parents[2] / "samples/settings-1.ini"
TEXT = SAMPLE.read_text("utf-8")
HELD = Remembered(
    Preferences("pepto", "serif", four_colours=True, scanlines=True, sound=False, folder="/home/zoë/100% crib"),
    Setup("joystick", "/dev/ttyUSB0", "firmata", (8, 9, 10, 11, 12), 4, True, {"Odd = stick": "b0 up"}),
    {
        "grid": settings_of(
            "grid", target=300, level=3, crib="on", cube="pre", look_ahead="on", table="blue", shading=75, tutor="on"
        ),
        "classic": settings_of(
            "classic",
            target=61,
            level=4,
            lurch="45 0",
            pegging="manual",
            muggins="on",
            board="snake",
            voice="female",
            table="red",
            shading=100,
            quick_peg="on",
            one_click="on",
        ),
    },
)


def listening_nowhere(remembered):
    return remembered._replace(preferences=replace(remembered.preferences, listen=""))


@pytest.fixture
def path(tmp_path):
    return tmp_path / "settings.ini"


def test_the_sample_of_format_1_opens_whole():
    assert preferences.load(SAMPLE) == (HELD, "")


@pytest.mark.parametrize(
    "data",
    [
        *(TEXT.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "utf-16-le", "cp1252")),
        TEXT.replace("\n", "\r\n").encode(),
        TEXT.replace("\n", "\r").encode(),
        TEXT.replace("\n", "  # a note\n\t").encode(),
        TEXT.replace("palette = pepto", 'Palette:\t"PEPTO"').replace("[grid]", "[ Grid ]").encode(),
        TEXT.replace("speed = 4", "speed = 1\n    speed 4 ; faster").replace("[taught]", "[taught]\n[taught]").encode(),
        TEXT.replace("look-ahead = on", "Look_Ahead\xa0=\xa0ON").replace("8 9 10", "8, 9,10").encode(),
    ],
)
def test_the_file_is_read_as_people_save_it(path, data):
    path.write_bytes(data)
    assert preferences.load(path) == (HELD, "")


@given(st.text(min_size=1), st.text())
def test_any_name_of_a_stick_or_a_folder_comes_back(tmp_path_factory, name, folder):
    remembered = Remembered(Preferences(folder=folder), Setup(port=folder, taught={name: "b0 up"}))
    (path := tmp_path_factory.getbasetemp() / "names.ini").write_bytes(preferences.text(remembered).encode())
    assert preferences.load(path) == (remembered, "")


def test_the_file_is_written_with_the_lines_of_the_sample():
    assert set(preferences.text(HELD).splitlines()) >= set(TEXT.splitlines())


def test_comments_stay_with_their_lines_when_the_file_is_rewritten(path):
    path.write_text(
        "# Zoë's own\n[grid] ; the quick one\n# Gran finds 4 too hard.\n  Level: 2  # for now\n"
        "[taught]\n# broken\nOld: 1 = b0 up\n[window]\nfolder = /a#b\n; sound = off\n",
        "cp1252",
    )
    before, _ = preferences.load(path)
    after = before._replace(setup=Setup(), games={**before.games, "grid": settings_of("grid", level=3)})
    preferences.save(path, after, before)
    text = path.read_text("utf-8")
    assert "# Zoë's own\n[grid]  ; the quick one\n" in text
    assert "# Gran finds 4 too hard.\nlevel = 3  # for now\n" in text
    assert text.endswith("# broken\n; sound = off\n")
    assert preferences.load(path) == (after, "")
    preferences.save(path, after, after)
    assert path.read_text("utf-8") == text


def test_no_file_means_defaults_and_no_complaint(path):
    assert preferences.load(path) == (Remembered(), "")


def test_a_bad_line_costs_that_setting_alone(path):
    path.write_text(TEXT.replace("speed = 4", "speed = 40"), "utf-8")
    remembered, damage = preferences.load(path)
    assert remembered == listening_nowhere(HELD._replace(setup=replace(HELD.setup, speed=3)))
    assert "line 17" in damage


@pytest.mark.parametrize("line", ["= 5", "[grid", "what is this", "level = 9", "folder = /"])
def test_a_line_that_means_nothing_is_named_and_the_rest_are_read(path, line):
    path.write_text(TEXT.replace("[taught]", f"{line}\n[taught]"), "utf-8")
    assert preferences.load(path) == (listening_nowhere(HELD), "settings.ini is damaged at line 21. Defaults stand in.")


@pytest.mark.parametrize("data", [b"", bytes(500), bytes(range(256)), b"x" * 2_000_000, b"format = x\n"])
def test_damaged_settings_fall_back_say_so_and_are_kept(path, data):
    path.write_bytes(data)
    remembered, damage = preferences.load(path)
    assert (remembered, "settings.ini" in damage) == (listening_nowhere(Remembered()), True)
    preferences.save(path, HELD)
    preferences.save(path, Remembered())
    assert path.with_name("settings-damaged-1.ini").read_bytes() == data
    assert preferences.load(path.with_suffix(".bak")) == (HELD, "")


def test_settings_from_a_newer_version_are_used_left_alone_and_not_called_damaged(path):
    path.write_text(newer := TEXT.replace("format = 1", "format = 2") + "[later]\nhologram = on\n", "utf-8")
    remembered, news = preferences.load(path)
    assert (remembered, "newer" in news, "damaged" in news) == (listening_nowhere(HELD), True, False)
    preferences.save(path, Remembered(), HELD)
    assert (path.read_text("utf-8"), list(path.parent.glob("settings*"))) == (newer, [path])


def test_two_copies_keep_each_others_changes(path):
    def changed(looks, setup, **classic):
        games = {**HELD.games, "classic": replace(HELD.games["classic"], **classic)}
        return Remembered(replace(HELD.preferences, **looks), replace(HELD.setup, **setup), games)

    preferences.save(path, HELD)
    preferences.save(path, changed({"sound": True}, {"speed": 1, "taught": {"One": "b1 up"}}, level=1), HELD)
    taught = {**HELD.setup.taught, "Two": "b2 up"}
    preferences.save(path, changed({"scanlines": False}, {"port": "", "taught": taught}, board="spiral"), HELD)
    setup = {"speed": 1, "port": "", "taught": {"One": "b1 up", "Two": "b2 up"}}
    assert preferences.load(path) == (changed({"sound": True, "scanlines": False}, setup, level=1, board="spiral"), "")


MISSPELT = [
    "[window]\nlisen = 127.0.0.1:6464\n",
    "[window]\nlisten 127.0.0.1:6464\n",
    "[windows]\nlisten = 127.0.0.1:6464\n",
    "[controls]\nlisten = 127.0.0.1:6464\n",
    "listen = 127.0.0.1:6464\n",
]


@pytest.mark.parametrize("edited_while_running", [False, True])
@pytest.mark.parametrize("text", MISSPELT)
def test_a_misspelt_listen_line_means_no_address_even_after_a_rewrite(path, text, edited_while_running):
    path.write_text(text)
    loaded, _ = preferences.load(path)
    assert loaded.preferences.listen == ""
    before = Remembered() if edited_while_running else loaded
    for palette in ("pepto", "colodore"):
        after = before._replace(preferences=replace(before.preferences, palette=palette))
        preferences.save(path, after, before)
        assert preferences.load(path) == (listening_nowhere(after), "")
        before = after


def test_settings_that_cannot_be_read_mean_no_address(path):
    path.mkdir()
    remembered, notice = preferences.load(path)
    assert (remembered.preferences.listen, "cannot be read" in notice) == ("", True)


def test_a_full_disk_does_not_take_the_damaged_file_away_and_leave_none(path, monkeypatch):
    def full(handle):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    path.write_text(MISSPELT[0])
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError):
        preferences.save(path, preferences.load(path)[0])
    assert preferences.load(path)[0].preferences.listen == ""


def test_a_sound_listen_line_outlasts_damage_elsewhere(path):
    path.write_text("[window]\nlisten = 127.0.0.1:7000\nsound = loud\n")
    remembered, _ = preferences.load(path)
    preferences.save(path, remembered, remembered)
    assert preferences.load(path)[0].preferences.listen == "127.0.0.1:7000"


def test_the_offered_line_is_read(path):
    path.write_text("[window]\noffered = 127.0.0.1:7000 123456\n")
    assert preferences.load(path) == (Remembered(Preferences(offered="127.0.0.1:7000 123456")), "")
