"""Make the pictures in docs/images, by playing the game with the tests' rig.

python -m tools.assets.screenshots [FOLDER]
"""

import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from retro_crib.c64.pixels import write_png
from retro_crib.controls.actions import Command, Point
from retro_crib.rules.settings import CHOICES
from tools.verify.rig import Rig


def tour(rig: Rig) -> Iterator[str]:
    """Each picture's name, when it is on the screen."""
    yield "title"
    rig.begin("grid", seed=12, target=300, crib="on", cube="pre", level=4).play_on(lambda: rig.deal.placed > 13)
    yield "grid"
    rig.keys("h")
    yield "hint"
    rig.finish_deal()
    rig.press(f"row {max(rig.deal.events[-11:-6], key=lambda event: event.points).line}")
    yield "count"
    rig.begin("classic", seed=7, level=3).play_on(lambda: len(rig.deal.pile) > 2 and rig.deal.scores[0] > 20)
    yield "classic"
    rig.play_on(lambda: rig.deal.shown and len(rig.deal.count.items) > 4)
    rig.keys("c")
    yield "show"
    rig.finish_game()
    yield "statistics"
    rig.keys("r")
    rig.wait(1)
    yield "review"
    rig.act(Command.CANCEL)
    for board, table in zip(CHOICES["board"], ("green", "brown", "blue", "red"), strict=True):
        rig.begin("classic", seed=9, board=board, table=table, shading=75, start="44 67", pegging="manual")
        rig.play_on(lambda: len(rig.table.game.deals) > 1 and len(rig.deal.pile) > 1 and rig.deal.due)
        rig.act(Point(170, 44))
        yield f"board-{board}"


def main(folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as home:
        for name in tour(rig := Rig(Path(home))):
            with (folder / f"{name}.png").open("wb") as file:
                write_png(file, rig.page, scale=2)


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parents[2] / "docs/images")
