"""Play a deal of each game in a real window, and one over the link, on a virtual X screen. It needs Xvfb and xdotool.

python -m tools.platforms.desktop dist/retro-crib/retro-crib

A windowless twin says where to click, and the window must show, pixel for pixel, what the twin does after each click.
"""

import os
import socket
import struct
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from retro_crib.app.storage.files import read_record
from retro_crib.c64 import pixels
from retro_crib.controls.actions import Click, Point
from tools.verify.rig import Rig

PATIENCE = 90  # seconds, for a loaded machine
WIDTH, HEIGHT, SCALE = 1100, 800, 2
SEED, CODE = 3, "123456"
EXIT = "qyqy"  # the keys that leave a table, and then the title


def show(output: str) -> None:
    for line in output.splitlines():
        if not line.startswith("ALSA lib"):  # Wine, finding no sound card
            print(line, flush=True)


class Desktop:
    def __init__(self, folder: Path, display: str) -> None:
        self.folder, self.display = folder, display
        self.corner, self.output = (0, 0), ""

    def xdotool(self, *words: object) -> None:
        environment = {**os.environ, "DISPLAY": self.display}
        subprocess.run(["xdotool", *map(str, words)], env=environment, check=True, timeout=PATIENCE)

    @contextmanager
    def running(self, command: Sequence[object], environment: Mapping[str, str]) -> Iterator["subprocess.Popen[bytes]"]:
        """The game, in this desktop's folder, which leaves what it wrote in `self.output`."""
        self.xdotool("mousemove", WIDTH - 1, HEIGHT - 1)
        words = [*map(str, command), *([] if "join" in command else ["--fast"]), "--scale", str(SCALE)]
        environment = {**environment, "DISPLAY": self.display, "RETRO_CRIB_HOME": tempfile.mkdtemp(dir=self.folder)}
        streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        with subprocess.Popen(words, env=environment, cwd=self.folder, **streams) as game:
            self.game = game
            os.set_blocking(game.stdout.fileno(), False)
            try:
                yield game
            finally:
                game.kill()
                self.output = (game.stdout.read() or b"").decode(errors="replace")
                show(self.output)

    def until(self, condition: Callable[[], object], what: str) -> None:
        end = time.monotonic() + PATIENCE
        while not condition():
            if time.monotonic() > end or (self.game.poll() is not None and not condition()):
                raise AssertionError(f"The game never got to this:\n{what}")
            time.sleep(0.02)

    def shows(self, twin: Rig) -> bool:
        """Whether the twin's page is anywhere on the screen. Its busiest row is looked for first."""
        data = (self.folder / "Xvfb_screen0").read_bytes()
        header = struct.unpack(">25I", data[:100])
        screen = np.frombuffer(data, np.uint8, offset=header[0] + 12 * header[19]).reshape(HEIGHT, -1, 4)[:, :, 2::-1]
        colours = pixels.colours(twin.page).repeat(SCALE, 0).repeat(SCALE, 1)
        page = pixels.rgb(twin.platform.preferences.palette)[colours].astype(np.uint8)
        row = int((colours[:, 1:] != colours[:, :-1]).sum(axis=1).argmax())
        everything, found = screen.tobytes(), -1
        while (found := everything.find(page[row].tobytes(), found + 1)) >= 0:
            y, x = divmod(found // 3, WIDTH)
            if np.array_equal(screen[y - row :, x:][: page.shape[0], : page.shape[1]], page):
                self.corner = x, y - row
                return True
        return False

    def agree(self, twin: Rig) -> None:
        self.until(lambda: self.shows(twin), twin.text)

    def click(self, twin: Rig, name: str) -> None:
        x, y = twin.centre(name)
        left, top = self.corner
        # Into the pixel's lower half, since pyglet counts rows from one further up on Windows.
        self.xdotool("mousemove", left + x * SCALE, top + y * SCALE + 1, "click", 1, "sleep", 0.03)
        twin.platform.devices.in_hand = "mouse"
        twin.act(Point(x, y), Click(True), Click(False))
        self.agree(twin)

    def close_game(self) -> None:
        self.xdotool("mousemove", *self.corner, "key", "ctrl+q")  # with no window manager, keys follow the pointer
        if status := self.game.wait(PATIENCE):
            raise AssertionError(f"The game ended with status {status}.")

    def play_a_deal(self, program: Sequence[object], game: str, environment: Mapping[str, str]) -> None:
        """By the mouse, and then Ctrl+Q, which must leave the whole deal in the record."""
        twin, record = Rig(self.folder / "twin").begin(game, seed=SEED), f"{game} of Zoë.crib"
        (self.folder / record).unlink(missing_ok=True)  # another program may have played here
        with self.running([*program, "play", "--game", game, "--seed", SEED, "--record", record], environment):
            self.agree(twin)
            twin.finish_deal(lambda name: self.click(twin, name))
            self.close_game()
        if read_record(self.folder / record).match.deal != twin.deal:
            raise AssertionError(f"The record of {game} does not hold the deal that was played.")

    def play_over_the_link(self, program: Sequence[object], environment: Mapping[str, str]) -> None:
        """One copy has the match and no window. Another joins it on 127.0.0.1, plays a deal, and exits it."""
        with socket.create_server(("127.0.0.1", 0)) as free:
            address = "{}:{}".format(*free.getsockname())
        twin = Rig(self.folder / "twin").begin("classic", seed=SEED)
        offer = "--game", "classic", "--seed", SEED, "--no-window", "--listen", address, "--code", CODE
        with (
            self.running([*program, "play", *offer], environment) as host,
            self.running([*program, "join", address, "--code", CODE], environment),
        ):
            self.agree(twin)
            twin.finish_deal(lambda name: self.click(twin, name))
            self.xdotool("key", *EXIT)
            if status := host.wait(PATIENCE):
                raise AssertionError(f"The host ended with status {status}.")
            self.close_game()

    def play_all(self, program: Sequence[object], environment: Mapping[str, str]) -> None:
        for game in ("grid", "classic"):
            self.play_a_deal(program, game, environment)
            print(f"Played a deal of {game}.", flush=True)
        self.play_over_the_link(program, environment)
        print("Played a deal over the link.", flush=True)


@contextmanager
def desktop() -> Iterator[Desktop]:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        read, write = os.pipe()
        screen = "-screen", "0", f"{WIDTH}x{HEIGHT}x24", "-fbdir", folder
        command = ["Xvfb", "-displayfd", str(write), "-nolisten", "tcp", "-noreset", *screen]
        with subprocess.Popen(command, pass_fds=[write], stderr=subprocess.DEVNULL) as server:
            os.close(write)
            try:
                with os.fdopen(read) as pipe:
                    number = pipe.readline().strip()
                yield Desktop(Path(folder), f":{number}")
            finally:
                server.terminate()


if __name__ == "__main__":
    with desktop() as screen:
        screen.play_all([os.path.abspath(sys.argv[1])], {})  # with no PATH, and so no Python
