"""The statistics, the review and the toss adviser."""

from collections.abc import Iterator

from retro_crib.controls.actions import Command
from retro_crib.matches.store import OpenMatch
from tools.assets.shots import NewRig, Shot
from tools.verify.matches import match_of
from tools.verify.rig import settings_of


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
    rig.press("next")
    rig.play_on(lambda: len(rig.game.deals) == 6)
    rig.keys("i")
    yield "statistics-match", rig
    rig.press("more")
    yield "statistics-more", rig
    rig.press("rating")
    yield "rating", rig
    rig = new().begin("grid", seed=7, level=2, cube="pre")
    rig.finish_game()
    rig.press("review")
    rig.wait(1)
    yield "review", rig
    rig.press("fair")
    yield "fair-deal", rig
    rig.press("close", "mistakes")
    yield "mistakes", rig
    rig.press("close", "close")
    rig.keys("i")
    yield "statistics-grid", rig
    yield from _miscounted(new)
    yield from _long_match(new)


def _miscounted(new: NewRig) -> Iterator[Shot]:
    """Show a game in which the player claims nothing in the show."""
    rig = new().begin("classic", seed=1, level=3, start="60 60", pegging="manual", muggins="on")
    rig.play_on(lambda: rig.game.over, lambda name: rig.press(name) if name != "+5" or not rig.deal.shown else None)
    rig.back_to_table()
    rig.keys("i")
    rig.press("more")
    yield "statistics-muggins", rig
    rig.press("close")
    rig.press("review")
    rig.wait(1)
    yield "review-muggins", rig
    rig.press("mistakes")
    yield "mistakes-muggins", rig
    rig.press("close", "fair")
    yield "fair-deal-classic", rig


def _long_match(new: NewRig) -> Iterator[Shot]:
    settings = settings_of("grid", ("Maximilian", "Wilhelmina"), opponent="person", target=500, start="200 100")
    rig = new().sit(OpenMatch(match_of(settings, 1, games=3)))
    rig.back_to_table()
    rig.keys("i")
    yield "statistics-crowded", rig
    rig.press("more")
    yield "statistics-crowded-more", rig
