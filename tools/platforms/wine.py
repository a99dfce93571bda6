"""Windows Python under Wine: run the checks, play in the window, and build and play the stand-alone app.

python tools/run.py wine [check] [play] [app] [ARGUMENTS of pytest]

It works on a copy of the files that git tracks, in ~/.cache/retro-crib-wine.
docs/reference/platforms.md lists what it needs.
"""

import io
import os
import shlex
import shutil
import subprocess
import sys
import tarfile
import time
import tty
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from threading import Timer

import platformdirs

from retro_crib.controls.actions import Key
from retro_crib.link.guest import Guest
from retro_crib.link.lines import Ends, Threaded
from tools.platforms.bundle import ROOT, SAMPLE, listed
from tools.platforms.desktop import CODE, EXIT, PATIENCE, Desktop, desktop, show
from tools.verify.rig import Rig

HOME = platformdirs.user_cache_path("retro-crib-wine")
DRIVE = HOME / "prefix/drive_c"
GAME = DRIVE / "retro-crib"
PYTHON = r"C:\Python311\python.exe"
LINKER = "x86_64-w64-mingw32-ld"
PROGRAMS = ("wine", "micromamba", LINKER, "Xvfb", "xdotool", "git")
# A Linux pip does not see the needs that only Windows has.
WHEELS = ("colorama", "pefile", "pypiwin32", "pywin32", "pywin32-ctypes")
SHIM = Path(__file__).with_name("wine_shim.py")
ENVIRONMENT = {
    "PATH": os.environ.get("PATH", ""),
    "HOME": str(HOME),
    "LC_ALL": "C.UTF-8",
    "WINEPREFIX": str(HOME / "prefix"),
    "WINEDEBUG": "-all",
    # After a crash, the debugger would wait for a click.
    "WINEDLLOVERRIDES": "mscoree,mshtml=;winemenubuilder.exe,winedbg.exe=d;ucrtbase=n,b",
    "PIP_NO_INDEX": "1",
    "PIP_FIND_LINKS": (HOME / "wheels").as_uri().replace("///", "///Z:/"),
    "PYTHONPATH": f"Z:{HOME / 'shim'}",
}


def run(*words: object, **options: object) -> None:
    subprocess.run(list(map(str, words)), check=True, stdin=subprocess.DEVNULL, **options)


def start(screen: Desktop, *words: object) -> "subprocess.Popen[bytes]":
    """With its output in a pipe: Python under Wine cannot start with a file in that place."""
    streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    return subprocess.Popen(
        ["wine", *map(str, words)], cwd=GAME, env={**ENVIRONMENT, "DISPLAY": screen.display}, **streams
    )


def windows(screen: Desktop, *words: object) -> None:
    with start(screen, *words) as child:
        for line in child.stdout:
            show(line.decode(errors="replace"))
    if child.returncode:
        raise subprocess.CalledProcessError(child.returncode, child.args)


def start_wine(screen: Desktop) -> None:
    """Wine's services keep the output of whatever starts them, so they are started here, with none."""
    environment = {**ENVIRONMENT, "DISPLAY": screen.display}
    for command in ["wineserver", "--persistent"], ["wineboot"]:
        subprocess.run(command, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)


def stop_wine() -> None:
    """Every program in our prefix, and no other."""
    for flag in "--kill", "--wait":
        subprocess.run(["wineserver", flag], env=ENVIRONMENT)


def set_up(screen: Desktop) -> None:
    (HOME / "prefix").mkdir(parents=True, exist_ok=True)
    start_wine(screen)
    if not (DRIVE / "Python311").exists():
        create = "create", "-qy", "-r", HOME / "mamba", "--platform", "win-64", "-p", DRIVE / "Python311"
        run(
            "micromamba",
            *create,
            "-c",
            "conda-forge",
            "python=3.11",
            "pip",
            env={**os.environ, "CONDA_OVERRIDE_WIN": "10"},
        )
        shutil.rmtree(DRIVE / "Python311/lib", ignore_errors=True)  # made beside Lib, which Wine could take it for
    # numpy needs Microsoft's C library, and not Wine 8's. It comes with this Python, and an app takes the system's.
    shutil.copy(DRIVE / "Python311/ucrtbase.dll", scratch := DRIVE / "ucrtbase.dll")
    scratch.replace(DRIVE / "windows/system32/ucrtbase.dll")  # in one step, since Wine's services have it open
    wanted = [*listed("options", "install_requires"), *WHEELS]
    wanted += [name for extra in ("online", "check", "app") for name in listed("options.extras_require", extra)]
    # An extra names the project itself in order to include another, and the project is not to be downloaded.
    wanted = [name for name in wanted if not name.startswith("retro-crib")]
    target = "--platform", "win_amd64", "--python-version", "3.11", "--only-binary=:all:"
    run(sys.executable, "-m", "pip", "download", "-qq", "-d", HOME / "wheels", *target, *wanted)
    (HOME / "shim").mkdir(exist_ok=True)
    shutil.copy(SHIM, HOME / "shim")
    (HOME / "shim/sitecustomize.py").write_text("import wine_shim\n")
    # Programs in Rust, such as ruff, take random numbers from a library that Wine 8 lacks. It has the older one.
    (exports := HOME / "shim/random.def").write_text("EXPORTS\nProcessPrng = advapi32.SystemFunction036\n")
    run(LINKER, "--shared", "--entry=0", exports, "-o", DRIVE / "windows/system32/bcryptprimitives.dll")


def copy_sources() -> None:
    """With the line ends that git gives them on Windows."""
    GAME.mkdir(exist_ok=True)
    for path in GAME.iterdir():
        if path.name not in (".venv", ".mypy_cache"):
            shutil.rmtree(path) if path.is_dir() else path.unlink()
    commit = subprocess.check_output(["git", "stash", "create"], cwd=ROOT, text=True).strip() or "HEAD"
    archive = subprocess.check_output(["git", "-c", "core.autocrlf=true", "archive", commit], cwd=ROOT)
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(GAME, filter="data")
    # Python loads only the first sitecustomize on its path. The tests put their own first, so that one loads the shim.
    with open(GAME / "tools/verify/loopback_only/sitecustomize.py", "a", newline="\r\n") as guard:
        print('__import__("wine_shim")', file=guard)


def com9() -> int:
    """The far end of COM9, which Wine is told is a pseudo-terminal."""
    ours, theirs = os.openpty()
    tty.setraw(theirs)
    (port := HOME / "prefix/dosdevices/com9").unlink(missing_ok=True)
    port.symlink_to(os.ttyname(theirs))
    return ours


def read_a_stick(screen: Desktop) -> None:
    ours = com9()
    with start(screen, PYTHON, "tools/run.py", "devices", "--watch", "--json", "--port", "COM9") as watcher:
        (watchdog := Timer(PATIENCE, stop_wine)).start()
        lines = [watcher.stdout.readline()]
        os.write(ours, b":04FFFFFE\n")
        lines.append(watcher.stdout.readline())
        watchdog.cancel()
        stop_wine()
    start_wine(screen)
    if lines != [b'{"event": "connected"}\r\n', b'{"event": "direction", "x": -1, "y": 0}\r\n']:
        raise AssertionError(f"A stick pushed left was read as {lines}")
    print("Read a stick on a COM port.", flush=True)


def offer_a_screen(screen: Desktop, program: Sequence[object]) -> None:
    """On COM9, to a guest that waits for a picture and then presses Exit."""

    def has_ended() -> bool:
        guest.update(time.monotonic())
        while guest.picture and keys:
            guest.act("keyboard", Key(keys.pop(0)))
        return host.poll() is not None

    ours, keys = com9(), list(EXIT)
    line = Threaded(lambda: Ends(partial(os.read, ours, 999), partial(os.write, ours), lambda: 0), lambda: 0, 1e6)
    offer = "play", "--game", "grid", "--no-window", "--link-port", "COM9", "--code", CODE
    with screen.running([*program, *offer], ENVIRONMENT) as host:
        screen.until(lambda: b"Offering" in host.stdout.readline(), "an offer on COM9")
        guest = Guest(lambda: line, CODE, time.monotonic(), baud=38400)
        screen.until(has_ended, "Exit, pressed on COM9")
        if status := host.wait(PATIENCE):
            raise AssertionError(f"The host on COM9 ended with status {status}.")
    print("Offered a screen on a COM port.", flush=True)


def registered(key: str) -> str | None:
    """The default value of one of this user's classes."""
    query = ["wine", "reg", "query", rf"HKCU\Software\Classes\{key}", "/ve"]
    found = subprocess.run(query, env=ENVIRONMENT, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    return None if found.returncode else found.stdout.partition("REG_SZ")[2].strip()


def register(screen: Desktop, program: str, environment: dict[str, str]) -> None:
    """Wine 8's shell overlooks a user's own classes, so the command is looked up here as a double click would."""
    windows(screen, program, "register")
    command = registered(rf"{(kind := registered('.crib'))}\shell\open\command") or ""
    shutil.copy(SAMPLE, screen.folder / "Sunday match.crib")
    words = [word.replace("%1", "Sunday match.crib") for word in shlex.split(command)]
    with screen.running([shutil.which("wine"), "start", "/wait", *words], environment):
        screen.agree(Rig(screen.folder / "twin").resume(SAMPLE.read_text("utf-8")))
        screen.close_game()
    windows(screen, program, "register", "--remove")
    if (registered(".crib"), registered(kind)) != (None, None):
        raise AssertionError("`register --remove` left a key in the registry.")
    print("Opened a match by the registered command, and removed that.", flush=True)


def check(screen: Desktop, arguments: list[str]) -> None:
    windows(screen, PYTHON, "tools/run.py", "check", *arguments)


def play(screen: Desktop, _arguments: list[str]) -> None:
    windows(screen, PYTHON, "tools/run.py", "--version")  # which installs it
    screen.play_all(program := [shutil.which("wine"), PYTHON, r"C:\retro-crib\tools\run.py"], ENVIRONMENT)
    read_a_stick(screen)
    offer_a_screen(screen, program)


def app(screen: Desktop, _arguments: list[str]) -> None:
    """An app ignores PYTHONPATH, so the shim is built in. `start` gives it no console, as a double click does."""
    windows(screen, PYTHON, "tools/run.py", "app", r"C:\app", "--hook", r"tools\platforms\wine_shim.py")
    without_python = {name: value for name, value in ENVIRONMENT.items() if name != "PYTHONPATH"}
    screen.play_all([shutil.which("wine"), "start", "/wait", r"C:\app\retro-crib\Retro Crib.exe"], without_python)
    register(screen, r"C:\app\retro-crib\retro-crib.exe", without_python)


def main(arguments: list[str]) -> int:
    if missing := [program for program in PROGRAMS if not shutil.which(program)]:
        sys.exit(f"This needs {', '.join(missing)}; see docs/reference/platforms.md.")
    steps = {step.__name__: step for step in (check, play, app)}
    chosen, failed = [name for name in steps if name in arguments] or list(steps), []
    with desktop() as screen:
        try:
            set_up(screen)
            copy_sources()
            for name in chosen:
                began = time.monotonic()
                try:
                    steps[name](screen, [word for word in arguments if word not in steps])
                except (subprocess.SubprocessError, AssertionError) as error:
                    print(error)
                    failed.append(name)
                    stop_wine()  # with whatever the step has left running
                    start_wine(screen)
                print(
                    f"{name}: {'FAILED' if name in failed else 'passed'} in {time.monotonic() - began:.0f} s",
                    flush=True,
                )
        finally:
            stop_wine()
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
