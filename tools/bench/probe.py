"""One window, the game's or a bare one, with a thread beside it that takes one measure and prints it as JSON."""

import json
import os
import sys
import threading
import time
from collections.abc import Callable
from queue import SimpleQueue
from typing import Any

SCALE = 3
IDLE = 5  # seconds
PRESSES = 600
ARROWS = (0xFF51, 0xFF53)

frames: SimpleQueue[float] = SimpleQueue()  # when each was finished
pages: SimpleQueue[float] = SimpleQueue()  # when each was composed
answers: SimpleQueue[float] = SimpleQueue()  # when a key amid a flood had been answered
found: dict[str, Any] = {}


def finished() -> None:
    import pyglet

    pyglet.gl.glFinish()
    frames.put(time.monotonic())


def bare(measure: str) -> None:
    """The least that a program with numpy and one picture can do."""
    import numpy as np
    import pyglet

    window = found["window"] = pyglet.window.Window(384 * SCALE, 272 * SCALE, vsync=False)
    pixels = np.arange(384 * 272 * 4).astype(np.uint8).tobytes()
    picture = pyglet.image.ImageData(384, 272, "RGBA", pixels).get_texture()

    def draw(*_: object) -> None:
        window.clear()
        picture.blit(0, 0, 0, window.width, window.height)
        window.flip()
        finished()

    window.on_key_press = draw
    draw()
    if measure == "idle":
        pyglet.clock.schedule_interval(draw, 1 / 60)
    pyglet.app.run(None)


def game(flags: list[str]) -> None:
    from retro_crib.app import cli, launch

    launch.begin()  # The command does this before it imports the window.
    from retro_crib.app.window import window

    draw = window.Window._draw

    def timed(self: window.Window) -> None:
        found.update(window=self.window, application=self.application)
        shown = self.shown
        self.application.stage.page()
        composed = time.monotonic()
        draw(self)
        if self.shown is not shown:
            pages.put(composed)
            finished()
        if found.pop("pressed", False):
            answers.put(time.monotonic())

    window.Window._draw = timed
    cli.main(flags)


def megabytes() -> float:
    with open("/proc/self/statm") as file:
        return int(file.read().split()[1]) * os.sysconf("SC_PAGESIZE") / 1e6


def idle() -> dict[str, float]:
    time.sleep(3)
    before = time.process_time()
    time.sleep(IDLE)
    return {"percent": 100 * (time.process_time() - before) / IDLE, "megabytes": megabytes()}


def delays(send: Callable[[int], None], ends: SimpleQueue[float], presses: int = PRESSES) -> dict[str, float]:
    time.sleep(3)
    times = []
    for number in range(presses):
        while not ends.empty():
            ends.get()
        start = time.monotonic()
        send(number)
        times.append(1000 * (ends.get(timeout=20) - start))
        time.sleep(0.025)
    return {"p99": sorted(times)[presses * 99 // 100 - 1]}


def post(event: str, *details: object) -> None:
    import pyglet

    pyglet.app.platform_event_loop.post_event(found["window"], event, *details)


def keys(presses: int = PRESSES) -> dict[str, float]:
    def press(number: int) -> None:
        post("on_key_press", ARROWS[number % 2], 0)
        post("on_key_release", ARROWS[number % 2], 0)

    return delays(press, frames, presses)


def seated() -> dict[str, float]:
    """From a guest's first frame, when its code has just been given, to the host's picture. Then its keys."""
    start = time.monotonic()
    while found["application"].stage.top.guest.picture is None:
        time.sleep(0.005)
    return {"seated": 1000 * (time.monotonic() - start), **keys(100)}


def thinking() -> dict[str, float]:
    """Expert plays both games against itself all the while."""
    from retro_crib.players import choose
    from retro_crib.record.record import Record
    from retro_crib.rules.settings import Settings

    def think() -> None:
        while True:
            for name in ("grid", "classic"):
                (record := Record.new(Settings.of(name))).deal()
                while (seat := (deal := record.match.deal).turn) is not None:
                    record.play(seat, deal.implied or choose(deal.view(seat), 4))

    found["application"].platform.work(think)
    return keys()


def serial() -> dict[str, float]:
    """A 1351 that goes to and fro, on the pseudo-terminal that the benchmark has handed down."""

    def send(number: int) -> None:
        x = 128 + 8 * (number % 2)
        os.write(int(os.environ["ADAPTER"]), b":00%02X80%02X\n" % (x, -(x + 128) % 256))

    post("on_activate")
    for number in range(60):
        send(number)
        time.sleep(0.03)
    return delays(send, pages)


def flood(kind: str) -> dict[str, float]:
    """The worst of five floods, from the key to the end of the frame after it. A first one warms the caches."""
    import subprocess

    from retro_crib.controls.actions import Key

    stage, runs = found["application"].stage, []
    act = stage.act

    def noting(action: object) -> None:
        found["pressed"] = found.get("pressed") or action == Key("f12")
        act(action)

    stage.act = noting
    time.sleep(3)
    post("on_activate")
    for _ in range(6):
        command = [sys.executable, os.path.join(os.path.dirname(__file__), "flood.py"), kind]
        sent, rate = subprocess.check_output(command, pass_fds=[int(os.environ["ADAPTER"])]).split()
        runs.append((1000 * (answers.get(timeout=20) - float(sent)), float(rate), megabytes()))
        time.sleep(1)
    times, rates, sizes = zip(*runs, strict=True)
    return {"worst": max(times[1:]), "rate": min(rates[1:]), "growth": sizes[-1] - sizes[0]}


def deals() -> dict[str, float]:
    """Half of each game, at a table that draws and saves every step. Expert plays the last deal of each."""
    from dataclasses import replace

    from retro_crib.controls.actions import Command
    from retro_crib.rules.settings import Settings
    from retro_crib.scenes.link import hosting

    stage, done = found["application"].stage, threading.Event()

    def player() -> Any:  # noqa: ANN401 - a generator
        for name in ("grid", "classic"):
            context = found["application"].context
            session = context.library.begin(Settings.of(name))
            hosting.sit(context, session)
            table = stage.top
            dealt = 0
            while dealt < 500:
                yield
                pack = session.match.deal.pack
                if stage.top is table and table.is_choosing and not getattr(table, "waits_for_continue", False):
                    table.attempt(table.view.own.moves()[0])
                elif not table.script:
                    stage.act(Command.FIRE)
                if session.match.deal.pack != pack:
                    dealt += 1
                    if dealt == 499:
                        table.cursor.change(replace(table.cursor.settings, level=4))
        done.set()

    steps = player()
    found["window"].register_event_type("on_step")
    found["window"].on_step = lambda: next(steps, None)
    while not done.wait(0.002):
        post("on_step")
    return {"megabytes": megabytes()}


def report(measure: str) -> None:
    first = frames.get()
    try:
        name, *details = measure.split()
        print(json.dumps({"frame": first} if name == "launch" else globals()[name](*details)), flush=True)
    except Exception as error:
        print(repr(error), file=sys.stderr)
    os._exit(0)


if __name__ == "__main__":
    which, measure, *flags = sys.argv[1:]
    threading.Thread(target=report, args=[measure]).start()
    bare(measure) if which == "bare" else game([*flags, "--scale", str(SCALE)])
