"""The matches that end: their option, their scorecards, their endings and their place in the record."""

from collections.abc import Iterator

from retro_crib.matches.store import OpenMatch
from retro_crib.record.record import Record
from retro_crib.scenes.table.ending import MatchEnding
from tools.assets.shots import NewRig, Shot
from tools.verify.rig import Rig, settings_of
from tools.verify.scripted_matches import match_with_results

_LONG_NAMES = ("Wilhelmina", "Maximilian")
_CLUB_NIGHT = (1, -1, 2, 1, -2, -1, 1, 2, -1)


def _opened(rig: Rig, record: Record) -> Rig:
    return rig.sit(OpenMatch(record))


def _scorecards(new: NewRig) -> Iterator[Shot]:
    people = settings_of("classic", _LONG_NAMES, opponent="person", match="best-of-7")
    between_games = {
        "club": match_with_results(settings_of("classic", level=4, match="club"), _CLUB_NIGHT[:4]),
        "best-of-3": match_with_results(settings_of("grid", level=2, match="best-of-3"), (-1,)),
        "best-of-5": match_with_results(settings_of("classic", level=3, match="best-of-5"), (2, -1)),
        "two-people": match_with_results(people, (1, -1, -2, 1, 1)),
        "draws": match_with_results(settings_of("grid", match="best-of-7"), (0, 1, 0, -1, 0, 1, -1, 1)),
    }
    for name, record in between_games.items():
        rig = _opened(new(), record)
        rig.press("next")
        yield f"scorecard-{name}", rig
    rig = new().begin("classic", match="club")
    rig.press("menu 1", "scorecard")
    yield "scorecard-blank", rig


def _finished(new: NewRig) -> Iterator[Shot]:
    people = settings_of("classic", _LONG_NAMES, opponent="person", match="club")
    finished = {
        "won": match_with_results(settings_of("classic", level=4, match="club"), _CLUB_NIGHT),
        "lost": match_with_results(settings_of("classic", level=3, match="best-of-5"), (1, -2, -1)),
        "two-people": match_with_results(people, (2, 2, -1, -1, 1, -1, -1, 1, -1)),
    }
    for name, record in finished.items():
        rig = _opened(new(fast=False), record)
        yield f"scorecard-result-{name}", rig
        rig.stage.push(MatchEnding(rig.stage, rig.table.seats, record.match.scorecard))
        rig.wait(5)
        yield f"match-ending-{name}", rig

    rig = new(writes=True)
    rig.store.keep(OpenMatch(match_with_results(settings_of("grid", match="best-of-3"), (1,))))
    for record in finished.values():
        rig.store.keep(OpenMatch(record))
    rig.press("open")
    rig.wait(1)
    yield "match-list", rig
    rig.press("close", "record")
    rig.stage.top.show("classic", False)
    rig.wait(1)
    rig.press("next")
    yield "record-matches", rig
    rig.press("back", "back")
    yield "record-matches-of-people", rig


def matches(new: NewRig) -> Iterator[Shot]:
    rig = new()
    rig.press("classic", "match")
    yield "options-match", rig
    rig = new().begin("classic", coach="off")
    rig.stage.home()
    rig.press("adviser")
    yield "adviser-barred", rig
    yield from _scorecards(new)
    yield from _finished(new)
