"""The pegboards."""

from collections.abc import Iterator
from dataclasses import replace

from retro_crib.controls.actions import Click, Point
from retro_crib.rules.settings import CHOICES
from tools.assets.shots import NewRig, Shot


def boards(new: NewRig) -> Iterator[Shot]:
    for level, (board, table) in enumerate(zip(CHOICES["board"], ("green", "blue", "purple", "grey"), strict=True), 1):
        rig = new().begin("classic", seed=9, board=board, table=table, start="44 67", pegging="manual", level=level)
        rig.play_on(lambda rig=rig: len(rig.game.deals) > 1 and rig.offers("done") and not rig.deal.shown)
        rig.act(Point(170, 44), Click(False))
        yield f"board-{board}", rig
    rig = new().begin("classic", seed=2, target=361, start="330 299", shading=50, level=4)
    rig.platform.preferences = replace(rig.platform.preferences, four_colours=True, letters="serif")
    rig.play_on(lambda: len(rig.deal.pile) > 4 or rig.deal.shown)
    yield "classic-361", rig
