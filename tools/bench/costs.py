"""What the game costs, beside a bare pyglet window in the same run. It needs Linux and a display.

xvfb-run -s "-screen 0 1920x1080x24" python -m tools.bench.costs [launch idle memory keys link serial floods long]
"""

import compileall
import json
import os
import random
import re
import subprocess
import sys
import tempfile
import threading
import time
import tty
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from statistics import median

from retro_crib.app.application import Application
from retro_crib.app.storage.folders import folders
from retro_crib.app.storage.settings_file import Remembered
from retro_crib.matches.store import OpenMatch
from retro_crib.record.record import Record
from retro_crib.rules.settings import Settings
from retro_crib.scenes.link import hosting

PROBE = Path(__file__).with_name("probe.py")
TABLE = ("--game", "grid", "--level", "4", "--seed", "1", "--fast")


def probe(which: str, measure: str, *flags: str, adapter: int | None = None) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as home:
        environment = {**os.environ, "RETRO_CRIB_HOME": home, "ADAPTER": str(adapter)}
        command, start = [sys.executable, str(PROBE), which, measure, *flags], time.monotonic()
        result = json.loads(subprocess.check_output(command, env=environment, pass_fds=[adapter] if adapter else []))
    return {**result, "launch": 1000 * (result.get("frame", start) - start)}


def row(title: str, ours: float, bare: float, unit: str) -> None:
    print(f"{title:<52}{ours:9.1f} {unit:<3}  bare {bare:7.1f}  x {ours / bare:5.2f}  {ours - bare:+9.1f}", flush=True)


@contextmanager
def port() -> Iterator[tuple[int, tuple[str, ...]]]:
    ours, theirs = os.openpty()
    tty.setraw(theirs)
    yield ours, ("--device", "mouse", "--port", os.ttyname(theirs))


def launch() -> None:
    runs = [(probe("game", "launch")["launch"], probe("bare", "launch")["launch"]) for _ in range(101)]
    row("Launch to first frame, median of 101", *map(median, zip(*runs, strict=True)), "ms")


def idle() -> None:
    def stream() -> None:
        while not stop.wait(0.004):
            os.write(adapter, b":00808000\n")

    bare, stop = probe("bare", "idle")["percent"], threading.Event()
    row("Processor while waiting", probe("game", "idle", *TABLE)["percent"], bare, "%")
    with port() as (adapter, flags):
        threading.Thread(target=stream, daemon=True).start()
        row("The same, with an adapter streaming", probe("game", "idle", *TABLE, *flags)["percent"], bare, "%")
        stop.set()


def memory() -> None:
    bare = probe("bare", "idle")["megabytes"]
    row("Memory", probe("game", "idle", *TABLE)["megabytes"], bare, "MB")
    row("Memory after 1,000 deals", probe("game", "deals", "--fast")["megabytes"], bare, "MB")


def keys() -> None:
    bare = probe("bare", "keys")["p99"]
    row("Key press to finished frame, 99th percentile", probe("game", "keys", *TABLE)["p99"], bare, "ms")
    row("The same, while Expert thinks", probe("game", "thinking", *TABLE)["p99"], bare, "ms")


def link() -> None:
    """The host has no window, and its guest is the player's own screen."""
    with tempfile.TemporaryDirectory() as home:
        command = [sys.executable, "-m", "retro_crib", *TABLE, "--listen", "127.0.0.1:0", "--no-window"]
        environment = {**os.environ, "RETRO_CRIB_HOME": home}
        with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as host:
            address, code = re.findall(r"at (\S+), with the code (\d+)", host.stdout.readline())[0]
            far = probe("game", "keys", "join", address, "--code", code)["p99"]
            host.terminate()
    near = probe("game", "keys", *TABLE)["p99"]
    print(f"{'A guest: key to finished frame, 99th percentile':<52}{far:9.1f} ms   local {near:6.1f}", flush=True)


def serial() -> None:
    with port() as (adapter, flags):
        delay = probe("game", "serial", *TABLE, *flags, adapter=adapter)["p99"]
    print(f"{'Serial frame to composed screen, 99th percentile':<52}{delay:9.1f} ms")


def floods() -> None:
    for kind, title in ("mouse", "A mouse"), ("serial", "A serial 1351"), ("wild", "The same, clicking at random"):
        with port() as (adapter, flags):
            found = probe("game", f"flood {kind}", *TABLE, *(() if kind == "mouse" else flags), adapter=adapter)
        title = f"{title}, at {found['rate']:.0f} Hz: worst key"
        print(f"{title:<52}{found['worst']:9.1f} ms   memory {found['growth']:+.1f} MB", flush=True)


def _match(count: int) -> Record:
    """Classic games to 121, by random moves, with one more deal to play on in."""
    record, dice = Record.new(Settings.of("classic")), random.Random(count)
    while len(record.match.past) < count or not record.match.game:
        if record.match.game:
            while (seat := record.match.deal.turn) is not None:
                record.play(seat, dice.choice(record.match.deal.moves()))
        if not record.match.open_game:
            record.change(record.match.settings.set("seed", f"{count}-{len(record.starts)}"))
        record.deal()
    return record


def _milliseconds(job: Callable[[], object], runs: int = 5) -> float:
    times = []
    for _ in range(runs):
        start = time.monotonic()
        job()
        times.append(1000 * (time.monotonic() - start))
    return median(times)


def _use(count: int, home: Path, bare: float) -> None:
    os.environ["RETRO_CRIB_HOME"] = str(home)
    application = Application(folders(), Remembered(), Remembered())
    application.platform.fast = True
    application.store.keep(OpenMatch(_match(count)))
    [path] = application.store.earlier()
    replay = partial(
        subprocess.run, [sys.executable, "-m", "retro_crib", "replay", path], stdout=subprocess.DEVNULL, check=True
    )
    row(f"Replay of {count:,} games, against the bare launch", _milliseconds(replay, 3), bare, "ms")

    def resume() -> None:
        hosting.sit(application.context, application.library.open(path))
        application.stage.page()

    def move() -> None:
        session = application.library.current
        session.play(session.match.deal.turn, session.match.deal.moves()[0])
        application.stage.top.follow()
        application.stage.touch()
        application.stage.page()

    # Listing comes first: a match that is waiting to be written is described from memory.
    jobs = {"list": lambda: application.store.describe(path), "continue": resume, "move": move}
    print("   ", ", ".join(f"{name} {_milliseconds(job):.0f} ms" for name, job in jobs.items()), flush=True)
    application.close()


def long() -> None:
    bare = median(probe("bare", "launch")["launch"] for _ in range(5))
    for count in (0, 100, 1000):
        with tempfile.TemporaryDirectory() as home:
            _use(count, Path(home), bare)


if __name__ == "__main__":
    compileall.compile_dir(Path(__file__).parents[2] / "retro_crib", quiet=1)  # as an installed copy is, like numpy
    for name in sys.argv[1:] or ("launch", "idle", "memory", "keys", "link", "serial", "floods", "long"):
        globals()[name]()
