"""Make a virtual environment in .venv, and play, check or build the project in it. It needs nothing but Python.

python tools/run.py [ARGUMENTS of retro-crib]
python tools/run.py check [ARGUMENTS of pytest]
python tools/run.py app [FOLDER]
python tools/run.py wine [check] [play] [app]
"""

import hashlib
import os
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
HOME = ROOT / ".venv"
BIN = HOME / ("Scripts" if sys.platform == "win32" else "bin")
PYTHON = str(BIN / "python")
WORKERS = (os.cpu_count() or 1) + 1  # Many tests wait for a window or a server, and leave a core idle meanwhile.
SYSTEMS = ("linux", "win32", "darwin")  # mypy reads only the branches of the system that it is told of


def install(extras: str) -> None:
    """Install again only if setup.cfg has changed, or the folder has moved."""
    stamp = HOME / f"installed{extras}"
    wanted = hashlib.sha256((ROOT / "setup.cfg").read_bytes() + os.fsencode(ROOT)).hexdigest()
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print(f"Installing into {HOME} ...", file=sys.stderr)
    try:
        venv.create(HOME, with_pip=True, symlinks=sys.platform != "win32")
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"Python could not make a virtual environment ({error}). On Debian or Ubuntu, install python3-venv.")
    if subprocess.call(
        [PYTHON, "-m", "pip", "install", "-q", "--disable-pip-version-check", "-e", f".{extras}"], cwd=ROOT
    ):
        sys.exit("The installation failed; pip's message is above.")
    stamp.write_text(wanted)


def check(arguments: list[str]) -> int:
    install("[check]")
    commands = (
        [PYTHON, "-m", "ruff", "check"],
        [PYTHON, "-m", "ruff", "format", "--check"],
        *([PYTHON, "-m", "mypy", "--strict", f"--platform={to}", f"--cache-dir=.mypy_cache/{to}"] for to in SYSTEMS),
        [str(BIN / "lint-imports")],
        [PYTHON, "-m", "pytest", "-n", str(WORKERS), "--dist", "worksteal", *arguments],
    )
    return max([abs(subprocess.call(command, cwd=ROOT)) for command in commands])


def tool(name: str, arguments: list[str]) -> int:
    path = os.pathsep.join(filter(None, [str(ROOT), os.environ.get("PYTHONPATH")]))
    return subprocess.call(
        [PYTHON, "-m", f"tools.platforms.{name}", *arguments], env={**os.environ, "PYTHONPATH": path}
    )


def play(arguments: list[str]) -> int:
    """Ctrl+C and `kill` are for the game to answer. `call` would kill it a moment after a Ctrl+C, while it saves."""
    command = [PYTHON, "-m", "retro_crib", *arguments]
    if sys.platform != "win32":
        os.execv(PYTHON, command)
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 10):  # noqa: UP036 - this script may be given any Python
        sys.exit("Retro Crib needs Python 3.10 or later.")
    if arguments[:1] == ["check"]:
        return check(arguments[1:])
    if arguments[:1] == ["app"]:
        install("[app]")
        return tool("bundle", arguments[1:])
    install("[online]")
    if arguments[:1] == ["wine"]:
        return tool("wine", arguments[1:])
    return play(arguments)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
