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

_MIME_TYPE = "application/x-retro-crib"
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
_MIME_INFO = f"""\
<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="{_MIME_TYPE}">
    <comment>Retro Crib match</comment>
    <sub-class-of type="text/plain"/>
    <icon name="retro-crib"/>
    <glob pattern="*.crib"/>
  </mime-type>
</mime-info>
"""
_ESCAPES = str.maketrans({"\\": r"\\", "\n": r"\n", "\r": r"\r", "\t": r"\t", "%": "%%"})

# These are for Windows.
_CLASS = "RetroCrib.Match"
CLASSES = r"Software\Classes"
_ASSOCIATIONS_CHANGED = 0x08000000  # SHCNE_ASSOCCHANGED


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--remove", action="store_true", help="undo what this command did")


def run(args: argparse.Namespace) -> int:
    if sys.platform == "darwin":
        raise CribError("this command is for Linux and Windows; docs/reference/commands.md has the steps for macOS")
    elif sys.platform == "win32":
        _on_windows(args.remove)
    else:
        _on_linux(args.remove)
    return 0


def _is_app() -> bool:
    """Tell whether this is the stand-alone app, and not a package that Python runs."""
    return hasattr(sys, "frozen")


def _module_arguments() -> str:
    """Return what must follow the executable's path to start the game."""
    return "" if _is_app() else " -m retro_crib"


def _write(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    write_whole(path, data)
    print("wrote", printable(str(path)))


def _remove(path: Path) -> None:
    path.unlink(missing_ok=True)
    print("removed", printable(str(path)))


def _quote_for_launcher(path: str) -> str:
    """Quote a path as the Desktop Entry Specification requires: once as an argument, and again as a value."""
    as_argument = re.sub(r'(["`$\\])', r"\\\1", path)
    as_value = as_argument.translate(_ESCAPES)
    # A launcher has no escape for other control characters, or for bytes that are not UTF-8.
    if re.search("[\0-\x1f\x7f\ud800-\udfff]", as_value):
        raise CribError(f"a launcher cannot hold the path {quoted(path)}; move the game to a plainer one")
    return f'"{as_value}"'


def _on_linux(remove: bool) -> None:
    import platformdirs

    from retro_crib.app.window import icon

    share = platformdirs.user_data_path()
    launcher_path = share / "applications/retro-crib.desktop"
    mime_path = share / "mime/packages/retro-crib.xml"
    icon_path = share / "icons/hicolor/128x128/apps/retro-crib.png"
    if remove:
        for path in (launcher_path, mime_path, icon_path):
            _remove(path)
    else:
        program = _quote_for_launcher(sys.executable) + _module_arguments()
        _write(launcher_path, _LAUNCHER.format(program=program, type=_MIME_TYPE).encode())
        _write(mime_path, _MIME_INFO.encode())
        _write(icon_path, icon.png())
    _update_database("update-mime-database", share / "mime")
    _update_database("update-desktop-database", share / "applications")


def _update_database(tool: str, folder: Path) -> None:
    if not shutil.which(tool):
        print(f"{tool} is not installed, so the desktop may not notice")
    elif folder.is_dir():
        subprocess.run([tool, str(folder)], check=False, capture_output=True)


if sys.platform == "win32":
    import winreg

    def _on_windows(remove: bool) -> None:
        from retro_crib.app.storage.folders import folders
        from retro_crib.app.window import icon

        icon_path = folders().settings.with_name("retro-crib.ico")
        if remove:
            _remove(icon_path)
        else:
            _write(icon_path, icon.ico())
        with winreg.CreateKey(winreg.HKEY_CURRENT_USER, CLASSES) as classes:
            _unregister(classes)
            if not remove:
                _register(classes, icon_path)
        ctypes.windll.shell32.SHChangeNotify(_ASSOCIATIONS_CHANGED, 0, None, None)
        print(".crib files", "no longer open" if remove else "now open", "with Retro Crib")

    def _register(classes: winreg.HKEYType, icon_path: Path) -> None:
        """Have .crib files open with the executable that shows no console, and note what opened them before."""
        executable = Path(sys.executable).with_name("Retro Crib.exe" if _is_app() else "pythonw.exe")
        escaped = str(executable).replace("%", "%%")
        values = {
            _CLASS: "Retro Crib match",
            rf"{_CLASS}\Before": _read(classes, ".crib"),
            rf"{_CLASS}\DefaultIcon": str(icon_path),
            rf"{_CLASS}\shell\open\command": f'"{escaped}"{_module_arguments()} play "%1"',
            ".crib": _CLASS,
        }
        for key, value in values.items():
            winreg.SetValue(classes, key, winreg.REG_SZ, value)

    def _unregister(classes: winreg.HKEYType) -> None:
        """Give .crib files back to the program that had them. A program that has taken them since keeps them."""
        if _read(classes, ".crib") == _CLASS:
            earlier_class = _read(classes, rf"{_CLASS}\Before")
            winreg.SetValue(classes, ".crib", winreg.REG_SZ, earlier_class)
            with winreg.OpenKey(classes, ".crib") as extension:
                subkeys, values, _ = winreg.QueryInfoKey(extension)
            # The one value is the empty one that was just set, so no other program uses the key.
            if not earlier_class and subkeys == 0 and values == 1:
                winreg.DeleteKey(classes, ".crib")
        for key in (r"\shell\open\command", r"\shell\open", r"\shell", r"\DefaultIcon", r"\Before", ""):
            with suppress(FileNotFoundError):
                winreg.DeleteKey(classes, _CLASS + key)

    def _read(classes: winreg.HKEYType, key: str) -> str:
        try:
            return winreg.QueryValue(classes, key)
        except FileNotFoundError:
            return ""
