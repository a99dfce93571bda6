"""Build the stand-alone app for this system with PyInstaller, try its commands, and pack it into an archive.

python tools/run.py app [FOLDER]
"""

import argparse
import configparser
import os
import platform
import shutil
import struct
import subprocess
import sys
import tempfile
from pathlib import Path

from retro_crib import __version__
from retro_crib.app.cli import COMMANDS
from retro_crib.app.window import icon

ROOT = Path(__file__).resolve().parents[2]
SAMPLE = ROOT / "tests/samples/classic-mid-deal.crib"
SYSTEM = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)
LARGEST_ZIP = 60_000_000
LAUNCHER = """\
import multiprocessing
import sys

multiprocessing.freeze_support()  # the arena's workers are this program too

if sys.argv[1:] == ["--try-online"]:  # No command loads these packages without a window.
    import retro_crib.link.online.attempt

    raise SystemExit

from retro_crib.app.cli import main

raise SystemExit(main())
"""


def listed(section: str, option: str) -> list[str]:
    """The lines of an option in setup.cfg."""
    (setup := configparser.ConfigParser(interpolation=None)).read(ROOT / "setup.cfg", "utf-8")
    return setup[section][option].strip().splitlines()


def gather(folder: Path) -> None:
    """Lay the package out as it is when installed, with the launcher and the icons beside it."""
    shutil.copytree(ROOT / "retro_crib", folder / "retro_crib", ignore=shutil.ignore_patterns("__pycache__"))
    (folder / "launcher.py").write_text(LAUNCHER)
    (folder / "icon.ico").write_bytes(icon.ico())
    png = icon.png()  # ic07 is macOS's name for a picture of 128 x 128
    (folder / "icon.icns").write_bytes(struct.pack(">4sI4sI", b"icns", len(png) + 16, b"ic07", len(png) + 8) + png)
    (folder / "needs.txt").write_text(
        "\n".join(listed("options", "install_requires") + listed("options.extras_require", "online"))
    )
    shutil.copy(ROOT / "LICENSE", folder / "LICENSE.txt")
    shutil.copy(Path(__file__).with_name("app.spec"), folder)


def build(out: Path, hooks: list[Path]) -> Path:
    with tempfile.TemporaryDirectory() as folder:
        gather(Path(folder))
        # conda's Python keeps its libraries here, where PyInstaller looks only if they are on the path.
        path = os.pathsep.join([str(Path(sys.base_prefix, "Library/bin")), os.environ.get("PATH", "")])
        command = [sys.executable, "-m", "PyInstaller", "--noconfirm", "--log-level=ERROR", f"--distpath={out}"]
        hook_paths = [str(hook.resolve()) for hook in hooks]
        subprocess.run(
            [*command, "app.spec", "--", *hook_paths], cwd=folder, env={**os.environ, "PATH": path}, check=True
        )
    return out / ("Retro Crib.app" if SYSTEM == "macos" else "retro-crib")


def try_commands(app: Path) -> None:
    """With no Python on the path. Between them they load every command, the glyphs, both players and a worker."""
    program = app / ("Contents/MacOS/retro-crib" if SYSTEM == "macos" else "retro-crib")
    trials = [[name, "--help"] for name in COMMANDS]
    trials += [["screen", str(SAMPLE)], ["c64", "crib.d64"], ["--try-online"]]
    trials += [["arena", "1", "4", "--game", game, "--pairs", "2", "--jobs", "2"] for game in ("grid", "classic")]
    with tempfile.TemporaryDirectory() as home:
        environment = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
        environment |= {"PATH": "", "RETRO_CRIB_HOME": home}
        for words in trials:
            run = subprocess.run([program, *words], cwd=home, env=environment, capture_output=True)
            if run.returncode:
                sys.exit(f"The app failed at `{' '.join(words)}`:\n{run.stderr.decode(errors='replace')}")


def pack(app: Path) -> Path:
    """A zip file would lose the links and the modes that Linux and macOS need."""
    name = app.with_name(f"retro-crib-{__version__}-{SYSTEM}-{platform.machine().lower()}")
    return Path(shutil.make_archive(str(name), "zip" if SYSTEM == "windows" else "gztar", app.parent, app.name))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=ROOT / "dist", help="where to put it (default: dist)")
    parser.add_argument("--hook", type=Path, action="append", default=[], help="a script for the app to run first")
    args = parser.parse_args()
    try_commands(app := build(args.folder.resolve(), args.hook))
    size = (archive := pack(app)).stat().st_size
    print(f"{archive}: {size / 1e6:.1f} MB")
    if SYSTEM == "windows" and size >= LARGEST_ZIP:
        sys.exit(f"That is over the limit of {LARGEST_ZIP // 10**6} MB.")


if __name__ == "__main__":
    main()
