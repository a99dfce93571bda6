"""The bytes that the link sends to a C64, whose packets hold 240, and the time that each end needs.

python -m tools.bench.link          the bytes, and the host's time
python -m tools.bench.link --vice   the C64's time too
"""

import argparse
import tempfile
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import median

from retro_crib.controls.actions import Command
from retro_crib.link.connection import Connection
from retro_crib.link.encoder import Encoder
from retro_crib.link.guest import Guest
from retro_crib.link.picture import Frame, paint
from retro_crib.link.terminal.program import program
from retro_crib.scenes.ui.page import Page
from tools.assets.screens import every_screen
from tools.verify.fake_network import End
from tools.verify.far_ends import Host, seconds_to_draw
from tools.verify.rig import Rig, wanted
from tools.verify.vice import Vice

ROOM = 240
SEEDS = range(10)
GAMES = ("grid", "classic")


class Meter:
    def __init__(self) -> None:
        self.end = End(near := End())
        self.connection = Connection(self.end, 0)
        self.guest = Guest(lambda: near, "", 0, ROOM)

    def send(self, page: Page, now: float = 0) -> int:
        """The bytes from the host, with all their framing."""
        self.end.sent.clear()
        while True:
            self.guest.update(now)
            self.connection.hear(now)
            self.connection.show(lambda: Frame(page, page.hot_spot), now)
            if not (self.end.arrived or self.end.other.arrived):
                return len(self.end.sent)


def moves(home: Path, game: str) -> Iterator[int]:
    """From the player's press to the table at rest again, with the computer's reply, its sounds and no animation."""
    for seed in SEEDS:
        rig = Rig(home).begin(game, seed=seed, level=1)
        meter = Meter()
        rig.platform.sound = meter.connection.sound
        meter.send(rig.page)
        while not rig.game.over:
            *picks, last = wanted(rig.table)
            rig.press(*picks)
            rig.act(*rig.route(last))
            meter.send(rig.page)
            rig.press(last)
            yield meter.send(rig.page)


def menus(home: Path) -> Iterator[int]:
    """Opening the menu over each table, and closing it."""
    for game in GAMES:
        rig = Rig(home).begin(game, seed=1)
        meter = Meter()
        meter.send(rig.page)
        for action in (Command.MENU, Command.CANCEL):
            rig.act(action)
            yield meter.send(rig.page)


def milliseconds_to_encode(page: Page) -> float:
    start = time.process_time()
    Encoder().encode(paint(Frame(page, page.hot_spot)))
    return 1000 * (time.process_time() - start)


def c64_times(folder: Path, pages: list[Page]) -> None:
    """The screens come one after another, down a SwiftLink at 38400 baud."""
    file = folder / "crib.prg"
    file.write_bytes(program("swiftlink", direct=True))
    after_last_byte = []
    in_all = []
    with Vice(file, host := Host(), exact=True) as c64:
        c64.until(lambda: host.delivered)
        for page in pages:
            start = c64.now
            after_last_byte.append(1000 * seconds_to_draw(c64, host, page))
            in_all.append(1000 * (c64.now - start))
    tell("C64, ms from the last byte", after_last_byte)
    tell("C64, ms from the first", in_all)


def tell(title: str, values: Sequence[float]) -> None:
    print(f"{title:<28}median {median(values):6.0f}   most {max(values):6.0f}   of {len(values)}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure what the link costs.")
    parser.add_argument("--vice", action="store_true", help="time the C64's drawing too")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for game in GAMES:
            tell(f"A move in {game}", [*moves(folder, game)])
        tell("A menu opens or closes", [*menus(folder)])
        pages = [rig.page for _, rig in every_screen(folder)]
        tell("Host, ms for a whole screen", [*map(milliseconds_to_encode, pages)])
        tell("A whole screen", [Meter().send(page) for page in pages])
        if args.vice:
            c64_times(folder, pages)


if __name__ == "__main__":
    main()
