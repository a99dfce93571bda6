"""The statistics, the review and the toss adviser."""

from collections.abc import Iterator

from retro_crib.controls.actions import Command
from tools.assets.shots import NewRig, Shot


def adviser(new: NewRig) -> Iterator[Shot]:
    rig = new()
    rig.press("adviser")
    yield "adviser-empty", rig
    rig.press("5H", "5S", "6C", "7D", "8H", "KS")
    yield "adviser-cards", rig
    rig.press("next", "crib", "mine")
    rig.keys("8", "0")
    rig.press("ok", "theirs")
    rig.keys("1", "1", "5")
    rig.press("ok")
    yield "adviser-score", rig
    rig.press("next")
    yield "adviser-lurch", rig
    rig.press("back", "back", "clear", "5H", "5S", "5C", "5D", "JH", "10H", "next", "crib", "theirs", "0", "ok")
    rig.press("next", "odds", "next", "next", "toss 4")
    yield "adviser-tosses", rig


def looking_back(new: NewRig) -> Iterator[Shot]:
    rig = new().begin("classic", seed=7, level=2)
    rig.keys("i")
    yield "statistics-empty", rig
    rig.act(Command.CANCEL)
    rig.finish_game()
    yield "statistics", rig
    rig.press("rating")
    yield "rating", rig
    rig = new().begin("grid", seed=7, level=2, cube="pre")
    rig.finish_game()
    rig.press("review")
    rig.wait(1)
    yield "review", rig
    rig.press("fair")
    yield "fair-deal", rig
