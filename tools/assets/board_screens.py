"""The pegboards."""

from collections.abc import Iterator
from dataclasses import replace

from retro_crib.controls.actions import Click, Point
from retro_crib.rules.settings import CHOICES
from tools.assets.shots import NewRig, Shot
from tools.verify.rig import Rig

_TABLES = ("green", "blue", "purple", "grey")


def _about_to_peg(new: NewRig, **options: object) -> Rig:
    """Play a game with manual pegging until the player has points to peg in the second deal."""
    rig = new().begin("classic", seed=9, start="44 67", pegging="manual", **options)
    rig.play_on(lambda: len(rig.game.deals) > 1 and rig.offers("done") and not rig.deal.shown)
    return rig


def boards(new: NewRig) -> Iterator[Shot]:
    for level, (name, table) in enumerate(zip(CHOICES["board"], _TABLES, strict=True), 1):
        rig = _about_to_peg(new, board=name, table=table, level=level)
        rig.act(Point(170, 44), Click(False))
        yield f"board-{name}", rig

    rig = new().begin("classic", seed=2, target=361, start="330 299", shading=50, level=4)
    rig.platform.preferences = replace(rig.platform.preferences, four_colours=True, letters="serif")
    rig.play_on(lambda: len(rig.deal.pile) > 4 or rig.deal.shown)
    yield "classic-361", rig
