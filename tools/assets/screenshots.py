"""Make the pictures and the animation in docs/images, or a contact sheet of every screen.

pip install -e .[pictures]
python -m tools.assets.screenshots
python -m tools.assets.screenshots --sheet FOLDER [--palette pepto] [--letters serif] [--tour classic]
"""

import argparse
import tempfile
from collections.abc import Iterator
from pathlib import Path

from PIL import Image, ImageDraw

from retro_crib.c64 import pixels
from retro_crib.c64.font import faces
from retro_crib.c64.palette import PALETTES
from retro_crib.controls.actions import Command
from tools.assets.screens import TOURS, every_screen
from tools.verify.rig import Rig, wanted

IMAGES = Path(__file__).parents[2] / "docs/images"
_FRAME = 0.06  # seconds
_ACROSS = 6


def picture(rig: Rig, scale: int, palette: str = "colodore") -> Image.Image:
    image = Image.fromarray(pixels.frame(rig.page).repeat(scale, 0).repeat(scale, 1))
    image.putpalette(PALETTES[palette])
    return image


def film(rig: Rig) -> Iterator[Image.Image]:
    """A few moves of each game, by pushes and fire, at the real pace."""

    def watch(seconds: float) -> Iterator[Image.Image]:
        for _ in range(round(seconds / _FRAME)):
            rig.wait(_FRAME)
            yield picture(rig, 2)

    def play(presses: int) -> Iterator[Image.Image]:
        rig.platform.fast = False
        for _ in range(presses):
            yield from watch(0.8)
            for name in wanted(rig.table, level=3):
                for action in (*rig.route(name), Command.FIRE):
                    yield from watch(0.3)
                    rig.act(action)
            while rig.table.script:
                yield from watch(_FRAME)
        yield from watch(1.5)
        rig.platform.fast = True

    rig.begin("grid", seed=12, level=4).play_on(lambda: rig.deal.placed > 12)
    yield from play(3)
    rig.begin("classic", seed=7, level=2, pace="brisk", start="44 53").play_on(lambda: rig.deal.pile)
    yield from play(3)


def docs(home: Path) -> None:
    for name, rig in every_screen(home):
        if (path := IMAGES / f"{name}.png").exists():
            picture(rig, 2).save(path)
    first, *rest = film(Rig(home))
    first.save(IMAGES / "play.gif", save_all=True, append_images=rest, duration=1000 * _FRAME, loop=0)


def sheet(home: Path, folder: Path, palette: str, letters: str, tours: list[str]) -> None:
    """Each screen at full size, and all of them in sheet.png."""
    folder.mkdir(parents=True, exist_ok=True)
    small = {}
    for name, rig in every_screen(home, *(tour for tour in TOURS if tour.__name__ in tours)):
        rig.stage.prefer(letters=letters)
        rig.stage.touch()
        picture(rig, 3, palette).save(folder / f"{name}.png")
        print(f"{name}: {len(set(rig.page.glyphs))} glyphs, {len(rig.page.clashes)} cells that lost a colour")
        small[name] = picture(rig, 1, palette)
    width, height = pixels.FRAME
    whole = Image.new("RGB", (_ACROSS * width, (len(small) + _ACROSS - 1) // _ACROSS * height))
    for index, (name, image) in enumerate(small.items()):
        x, y = index % _ACROSS * width, index // _ACROSS * height
        whole.paste(image, (x, y))
        ImageDraw.Draw(whole).text((x + pixels.SIDE, y + 18), name)
    whole.save(folder / "sheet.png")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sheet", type=Path, metavar="FOLDER")
    parser.add_argument("--palette", choices=PALETTES, default="colodore")
    parser.add_argument("--letters", choices=faces(), default="round")
    parser.add_argument("--tour", action="append", default=[], choices=[tour.__name__ for tour in TOURS])
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        if args.sheet:
            sheet(Path(scratch), args.sheet, args.palette, args.letters, args.tour)
        else:
            docs(Path(scratch))
