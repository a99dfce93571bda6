"""`retro-crib register`: tell the desktop about the game and its files, for this user alone."""

import argparse
import ctypes
import re
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from retro_crib.app.storage.files import write_whole
from retro_crib.app.terminal import printable
from retro_crib.rules.errors import CribError, quoted

SUMMARY = "have Linux or Windows open .crib files with the game, and add a launcher on Linux"
EXAMPLE = "retro-crib register"

_TYPE = "application/x-retro-crib"
_LAUNCHER = """\
[Desktop Entry]
Type=Application
Name=Retro Crib
Comment=Cribbage on a Commodore 64 screen
Exec={program} play %f
Icon=retro-crib
Categories=Game;CardGame;
MimeType={type};
"""
_MIME = f"""\
<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="{_TYPE}">
    <comment>Retro Crib match</comment>
    <sub-class-of type="text/plain"/>
    <icon name="retro-crib"/>
    <glob pattern="*.crib"/>
  </mime-type>
</mime-info>
"""
_ESCAPES = str.maketrans({"\\": r"\\", "\n": r"\n", "\r": r"\r", "\t": r"\t", "%": "%%"})

_CLASS = "RetroCrib.Match"
CLASSES = r"Software\Classes"
_ASSOCIATIONS_CHANGED = 0x08000000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--remove", action="store_true", help="undo it")


def run(args: argparse.Namespace) -> int:
    if sys.platform == "darwin":
        raise CribError("this command is for Linux and Windows; docs/files.md has the steps for macOS")
    elif sys.platform == "win32":
        _on_windows(args.remove)
    else:
        _on_linux(args.remove)
    return 0


def _is_app() -> bool:
    return hasattr(sys, "frozen")


def _put(path: Path, data: bytes, remove: bool) -> None:
    if remove:
        path.unlink(missing_ok=True)
    else:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, data)
    print("removed" if remove else "wrote", printable(str(path)))


def _exec_word(path: str) -> str:
    """As the Desktop Entry Specification wants it: escaped once for the word, and again for the file."""
    word = re.sub(r'(["`$\\])', r"\\\1", path).translate(_ESCAPES)
    if re.search("[\0-\x1f\x7f\ud800-\udfff]", word):
        raise CribError(f"a launcher cannot hold the path {quoted(path)}; move the game to a plainer one")
    return f'"{word}"'


def _on_linux(remove: bool) -> None:
    import platformdirs

    from retro_crib.app.window import icon

    share = platformdirs.user_data_path()
    program = "" if remove else _exec_word(sys.executable) + ("" if _is_app() else " -m retro_crib")
    _put(share / "applications/retro-crib.desktop", _LAUNCHER.format(program=program, type=_TYPE).encode(), remove)
    _put(share / "mime/packages/retro-crib.xml", _MIME.encode(), remove)
    _put(share / "icons/hicolor/128x128/apps/retro-crib.png", icon.png(), remove)
    for tool, folder in (("update-mime-database", share / "mime"), ("update-desktop-database", share / "applications")):
        if not shutil.which(tool):
            print(f"{tool} is not installed, so the desktop may not notice")
        elif folder.is_dir():
            subprocess.run([tool, str(folder)], check=False, capture_output=True)


if sys.platform == "win32":
    import winreg

    def _on_windows(remove: bool) -> None:
        from retro_crib.app.storage.folders import folders
        from retro_crib.app.window import icon

        _put(picture := folders().settings.with_name("retro-crib.ico"), icon.ico(), remove)
        with winreg.CreateKey(winreg.HKEY_CURRENT_USER, CLASSES) as classes:
            _untie(classes)
            if not remove:
                _tie(classes, picture)
        ctypes.windll.shell32.SHChangeNotify(_ASSOCIATIONS_CHANGED, 0, None, None)
        print(".crib files", "no longer open" if remove else "now open", "with Retro Crib")

    def _tie(classes: winreg.HKEYType, picture: Path) -> None:
        """To the program that opens no console."""
        program = Path(sys.executable).with_name("Retro Crib.exe" if _is_app() else "pythonw.exe")
        command = '"{}"{} play "%1"'.format(str(program).replace("%", "%%"), "" if _is_app() else " -m retro_crib")
        for key, value in {
            _CLASS: "Retro Crib match",
            rf"{_CLASS}\Before": _read(classes, ".crib"),
            rf"{_CLASS}\DefaultIcon": str(picture),
            rf"{_CLASS}\shell\open\command": command,
            ".crib": _CLASS,
        }.items():
            winreg.SetValue(classes, key, winreg.REG_SZ, value)

    def _untie(classes: winreg.HKEYType) -> None:
        """Give the ending back to the program that had it. One that has taken it since keeps it."""
        if _read(classes, ".crib") == _CLASS:
            winreg.SetValue(classes, ".crib", winreg.REG_SZ, before := _read(classes, rf"{_CLASS}\Before"))
            with winreg.OpenKey(classes, ".crib") as ending:
                is_bare = not before and winreg.QueryInfoKey(ending)[:2] == (0, 1)
            if is_bare:
                winreg.DeleteKey(classes, ".crib")
        for key in (r"\shell\open\command", r"\shell\open", r"\shell", r"\DefaultIcon", r"\Before", ""):
            with suppress(FileNotFoundError):
                winreg.DeleteKey(classes, _CLASS + key)

    def _read(classes: winreg.HKEYType, key: str) -> str:
        try:
            return winreg.QueryValue(classes, key)
        except FileNotFoundError:
            return ""
