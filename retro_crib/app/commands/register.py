"""`retro-crib register`: tell a Linux desktop about the game and its files."""

import argparse
import io
import re
import shutil
import subprocess
import sys
from pathlib import Path

from retro_crib.app.storage.files import write_whole
from retro_crib.app.terminal import printable
from retro_crib.rules.errors import CribError

SUMMARY = "add a launcher to a Linux desktop, and have it open .crib files"
EXAMPLE = "retro-crib register"

_TYPE = "application/x-retro-crib"
_LAUNCHER = """\
[Desktop Entry]
Type=Application
Name=Retro Crib
Comment=Cribbage on a Commodore 64 screen
Exec={python} -m retro_crib play %f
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


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--remove", action="store_true", help="take them away again")


def _quoted(path: str) -> str:
    """As the Desktop Entry Specification wants a word of Exec: escaped once for the word, and again for the file."""
    return '"' + re.sub(r'(["`$\\])', r"\\\1", path).replace("\\", "\\\\").replace("%", "%%") + '"'


def _icon() -> bytes:
    import png

    from retro_crib.app.window.icon import SIZE, icon

    png.Writer(SIZE, SIZE, greyscale=False).write(file := io.BytesIO(), (row.tobytes() for row in icon()))
    return file.getvalue()


def run(args: argparse.Namespace) -> int:
    import platformdirs

    if sys.platform in ("win32", "darwin"):
        raise CribError("this command is for Linux; docs/files.md has the steps for macOS and Windows")
    share = Path(platformdirs.user_data_dir())
    contents = {
        share / "applications/retro-crib.desktop": _LAUNCHER.format(
            python=_quoted(sys.executable), type=_TYPE
        ).encode(),
        share / "mime/packages/retro-crib.xml": _MIME.encode(),
        share / "icons/hicolor/128x128/apps/retro-crib.png": _icon(),
    }
    for path, data in contents.items():
        if args.remove:
            path.unlink(missing_ok=True)
        else:
            path.parent.mkdir(parents=True, exist_ok=True)
            write_whole(path, data)
        print("removed" if args.remove else "wrote", printable(str(path)))
    for tool, folder in (("update-mime-database", share / "mime"), ("update-desktop-database", share / "applications")):
        if not shutil.which(tool):
            print(f"{tool} is not installed, so the desktop may not notice")
        elif folder.is_dir():
            subprocess.run([tool, str(folder)], check=False, capture_output=True)
    return 0
