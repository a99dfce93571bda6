"""The bytes that the link sends to a C64, whose packets hold 240.

python -m tools.bench.link
"""

import tempfile
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from retro_crib.link.connection import Connection
from retro_crib.link.guest import Guest
from retro_crib.link.picture import Frame
from retro_crib.scenes.ui.page import Page
from tools.assets.screens import every_screen
from tools.verify.fake_network import End
from tools.verify.rig import Rig, wanted

ROOM = 240
SEEDS = range(10)


class Meter:
    def __init__(self) -> None:
        self.end = End(near := End())
        self.connection, self.guest = Connection(self.end, 0), Guest(lambda: near, "", 0, ROOM)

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
        rig, meter = Rig(home).begin(game, seed=seed, level=1), Meter()
        rig.platform.sound = meter.connection.sound
        meter.send(rig.page)
        while not rig.game.over:
            *picks, last = wanted(rig.table)
            rig.press(*picks)
            rig.act(*rig.route(last))
            meter.send(rig.page)
            rig.press(last)
            yield meter.send(rig.page)


def tell(title: str, sizes: list[int]) -> None:
    print(f"{title:<28}median {median(sizes):6.0f}   most {max(sizes):6}   of {len(sizes)}", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        for game in ("grid", "classic"):
            tell(f"A move in {game}", [*moves(Path(folder), game)])
        tell("A whole screen", [Meter().send(rig.page) for _, rig in every_screen(Path(folder))])
