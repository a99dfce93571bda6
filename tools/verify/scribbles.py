"""Screens of anything at all, within the machine's limits."""

from random import Random

from retro_crib.c64.font import face
from retro_crib.c64.geometry import HEIGHT, WIDTH
from retro_crib.c64.screen import CELLS, SPRITES, Screen, Sprite


def scribble(seed: int) -> Screen:
    dice = Random(seed)
    screen = Screen(face(), dice.randrange(16))
    # Screens draw on one stock of glyphs, so that some come back.
    numbers = dice.sample(range(3000), dice.choice((1, 30, 300, CELLS)))
    glyphs = [Random(number).getrandbits(64) if number % 50 else 0 for number in numbers]
    run = dice.choice((1, 1, 7, 200))
    screen.glyphs = [glyphs[cell // run % len(glyphs)] for cell in range(CELLS)]
    for colours in (screen.inks, screen.papers):
        run = dice.choice((1, 7, 200))
        runs = dice.choices(range(16), k=CELLS)
        colours[:] = [runs[cell // run] for cell in range(CELLS)]
    screen.shared_colours = (dice.randrange(16), dice.randrange(16))
    for _ in range(dice.randint(0, SPRITES)):
        screen.add(_sprite(dice))
    return screen


def _sprite(dice: Random) -> Sprite:
    return Sprite(
        shape=tuple(dice.getrandbits(24) for _ in range(dice.choice((1, 10, 21)))),
        x=dice.choice((dice.randint(-50, 0), dice.randint(0, WIDTH + 9))),
        y=dice.randint(-60, HEIGHT + 9),
        colour=dice.randrange(16),
        wide=dice.random() < 0.5,
        tall=dice.random() < 0.5,
        multicolour=dice.random() < 0.5,
    )
