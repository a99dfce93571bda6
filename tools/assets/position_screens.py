"""The hint's word on board position, and the par holes on each board."""

from collections.abc import Iterator

from retro_crib.rules.settings import CHOICES
from tools.assets.shots import NewRig, Shot
from tools.verify.rig import Rig

# For each board: the game's length, and the score.
_RACES = ((121, "64 60"), (121, "49 62"), (361, "300 311"), (121, "83 88"))


def _with_hint(rig: Rig) -> Rig:
    rig.play_on(lambda: rig.table.is_choosing)
    rig.keys("h")
    return rig


def board_position(new: NewRig) -> Iterator[Shot]:
    for name, (target, start) in zip(CHOICES["board"], _RACES, strict=True):
        rig = _with_hint(new().begin("classic", seed=9, board=name, target=target, start=start))
        yield f"par-{name}", rig
        rig.press("position")
        yield f"par-{name}-why", rig

    rig = new().begin("classic", seed=9, start="80 110")
    rig.play_on(lambda: rig.deal.pile)
    yield "par-in-play", _with_hint(rig)
    rig.press("position")
    yield "par-lurch-why", rig
