import sys
import uuid

import pytest

from retro_crib.app.cli import main
from retro_crib.app.commands import register

linux = pytest.mark.skipif(sys.platform != "linux", reason="needs a Linux desktop's folders")


@pytest.fixture
def launcher(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    return tmp_path / "applications/retro-crib.desktop"


@linux
def test_a_line_break_in_the_path_adds_no_line(launcher, monkeypatch):
    monkeypatch.setattr(sys, "executable", "/games\nName=Other\r\t/python")
    assert main(["register"]) == 0
    lines = launcher.read_text().splitlines()
    assert len(lines) == 8
    assert r'Exec="/games\nName=Other\r\t/python" -m retro_crib play %f' in lines


@linux
@pytest.mark.parametrize("odd", ["\x1b", "\udcff"], ids=["a control character", "no UTF-8"])
def test_a_path_that_a_launcher_cannot_hold_is_refused(launcher, monkeypatch, capsys, odd):
    monkeypatch.setattr(sys, "executable", f"/games{odd}/python")
    assert (main(["register"]), launcher.exists(), main(["register", "--remove"])) == (2, False, 0)
    assert "cannot hold the path" in capsys.readouterr().err


@linux
def test_the_stand_alone_app_launches_itself(launcher, monkeypatch):
    monkeypatch.setattr(sys, "executable", "/opt/retro-crib")
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    assert main(["register"]) == 0
    assert 'Exec="/opt/retro-crib" play %f\n' in launcher.read_text()


if sys.platform == "win32":
    import winreg

    @pytest.fixture
    def classes(monkeypatch):
        """A key of the test's own, so that the tester's .crib files are left alone."""
        monkeypatch.setattr(register, "CLASSES", name := rf"Software\retro-crib-test-{uuid.uuid4()}")
        with winreg.CreateKey(winreg.HKEY_CURRENT_USER, name) as key:
            yield key
            while winreg.QueryInfoKey(key)[0]:
                winreg.DeleteKey(key, winreg.EnumKey(key, 0))
        winreg.DeleteKey(winreg.HKEY_CURRENT_USER, name)

    @pytest.mark.parametrize(
        ("is_app", "command"),
        [
            (False, r'"C:\100%% fun\pythonw.exe" -m retro_crib play "%1"'),
            (True, r'"C:\100%% fun\Retro Crib.exe" play "%1"'),
        ],
    )
    def test_crib_files_are_tied_to_the_game_and_nothing_is_left_after(classes, own_home, monkeypatch, is_app, command):
        monkeypatch.setattr(sys, "executable", r"C:\100% fun\any.exe")
        monkeypatch.setattr(register, "_is_app", lambda: is_app)
        assert main(["register"]) == 0
        assert winreg.QueryValue(classes, winreg.QueryValue(classes, ".crib") + r"\shell\open\command") == command
        assert main(["register", "--remove"]) == main(["register", "--remove"]) == 0
        assert (winreg.QueryInfoKey(classes)[0], list(own_home.iterdir())) == (0, [])

    def test_another_program_gets_the_ending_back_or_keeps_it(classes):
        winreg.SetValue(classes, ".crib", winreg.REG_SZ, "Earlier")
        assert main(["register"]) == main(["register"]) == main(["register", "--remove"]) == 0
        assert winreg.QueryValue(classes, ".crib") == "Earlier"
        main(["register"])
        winreg.SetValue(classes, ".crib", winreg.REG_SZ, "Later")
        main(["register", "--remove"])
        assert winreg.QueryValue(classes, ".crib") == "Later"
