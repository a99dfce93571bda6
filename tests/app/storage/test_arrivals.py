"""The career counts only what was played here."""

import shutil
from pathlib import Path

import pytest

from retro_crib.app.storage import arrivals
from retro_crib.matches.arrival import Arrival
from retro_crib.matches.store import OpenMatch
from retro_crib.players import coach
from retro_crib.record.reader import read
from tests.app.storage.test_career_index import TWENTY_NINE, games, index_of, never
from tools.verify.matches import finish_game, match_of
from tools.verify.rig import Rig, settings_of

SAMPLE = Path(__file__).parents[2] / "samples/match-1.arrival"
FIRST_DEAL = TWENTY_NINE.replace("deal 2", "seed 1;deal 2").replace(";", "\n").split("\n")


@pytest.fixture
def rig(tmp_path):
    return Rig(tmp_path / "home", writes=True)


@pytest.fixture
def arrive(rig, tmp_path):
    """Open some lines as a file, and autosave the match as a table would."""

    def arrive(lines):
        (path := tmp_path / "theirs.crib").write_text("\n".join([*lines, ""]), "utf-8")
        match = rig.store.open(path)
        match.record.resume()
        rig.store.keep(match)
        return match

    return arrive


def finish(store, match):
    finish_game(match.record, "here")
    store.keep(match)


def counted(rig):
    """The career's games, which are the same from the index and without it."""
    found = games(rig.folders)
    assert games(rig.folders) == found
    shutil.rmtree(rig.folders.cache)
    assert games(rig.folders) == found
    return found


def half_played(games=3):
    return match_of(settings_of("grid"), 1, games=games).lines[:-12]


def test_the_sample_of_format_1_is_read_and_is_what_is_written(tmp_path):
    assert arrivals.load(SAMPLE.with_suffix(".crib")) == Arrival(game=1, steps=12)
    arrivals.save(tmp_path / "match.crib", Arrival(game=1, steps=12))
    assert (tmp_path / "match.arrival").read_text() == SAMPLE.read_text()


@pytest.mark.parametrize("game", ["grid", "classic"])
@pytest.mark.parametrize("opponent", ["computer", "person"])
def test_merely_opening_a_match_adds_nothing_wherever_it_stops(rig, tmp_path, game, opponent):
    """The table may finish the game by itself, with the computer's moves and the steps that have no choice."""
    lines = match_of(settings_of(game, opponent=opponent, **({"target": 61} if game == "classic" else {})), 1, 2).lines
    for missing in (0, 1, 2, 3, 9):
        (path := tmp_path / f"{missing}.crib").write_text("\n".join(lines[: len(lines) - missing]))
        rig.sit(rig.store.open(path)).wait(30)
    assert len(rig.store.earlier()) == 5 and counted(rig) == []


def test_a_game_that_is_finished_here_counts_but_those_before_it_do_not(rig, arrive):
    match = arrive(half_played())
    finish(rig.store, match)
    winners = [match.record.match.game.winner]
    match.record.deal()
    finish(rig.store, match)
    assert [game.winner for game in counted(rig)] == [*winners, match.record.match.game.winner]


def test_the_hands_that_came_with_the_file_are_not_the_players(rig, arrive):
    match = arrive(FIRST_DEAL)
    finish(rig.store, match)
    [game] = counted(rig)
    shows = [event for deal in match.record.match.game.deals[1:] for event in deal.events if event.seat == 0]
    assert game.over and game.best_hands[0].points == max(event.points for event in shows)
    assert game.sums["pone hand"].own_points <= sum(event.points for event in shows if event.kind == "hand")


def test_only_the_moves_that_were_made_here_are_rated(rig, arrive):
    match = arrive(half_played())
    finish(rig.store, match)
    index = index_of(rig.folders)
    index.rate(index.scan(never).games, never)
    verdicts = coach.review(match.record.match.game).verdicts
    own = [each.loss for each in verdicts if each.seat == 0 and len(list(each.before.history())) > 12]
    assert index.findings.games[0].loss == pytest.approx(sum(own) / len(own))


@pytest.mark.parametrize("played_on", [False, True], ids=["the same as its autosave", "behind its autosave"])
def test_the_players_own_file_counts_once_and_whole(rig, tmp_path, played_on):
    own = OpenMatch(read(FIRST_DEAL))
    rig.store.keep(own)
    rig.store.save(own, tmp_path / "own.crib", replace=False)
    if played_on:
        own.record.deal()
        rig.store.keep(own)
    reopened = rig.store.open(tmp_path / "own.crib")
    finish(rig.store, reopened)
    [game] = counted(rig)
    elsewhere = Rig(tmp_path / "elsewhere", writes=True)
    elsewhere.store.keep(OpenMatch(reopened.record))
    assert game.best_hands[0].points == 29 and game._replace(file="") == counted(elsewhere)[0]._replace(file="")
    assert len(rig.store.earlier()) == 1 + played_on


def test_the_players_own_game_that_someone_else_finished_is_no_win(rig, arrive):
    rig.store.keep(OpenMatch(read(FIRST_DEAL)))
    arrive(finish_game(read(FIRST_DEAL), "there").lines)
    assert [(game.over, game.best_hands[0].points) for game in counted(rig)] == [(False, 29)]


def continued(rig, path):
    return rig.store.resume()


def opened_again(rig, path):
    return rig.store.open(path.parents[2] / "theirs.crib")


def forked(rig, path):
    match = rig.store.resume()
    path.write_text(path.read_text() + "# Another copy has written here.\n")
    return match


def salvaged(rig, path):
    path.write_text(path.read_text() + "nonsense\n")
    return rig.store.open(path)


def saved_among_the_autosaves(rig, path):
    rig.store.save(rig.store.resume(), path.with_name("named.crib"), replace=False)
    return rig.store.open(path.with_name("named.crib"))


def with_a_damaged_note(rig, path):
    arrivals.note_of(path).write_text("retro-crib arrival 2\n")
    return rig.store.resume()


@pytest.mark.parametrize(
    "way", [continued, opened_again, forked, salvaged, saved_among_the_autosaves, with_a_damaged_note]
)
def test_a_match_stays_someone_elses_however_a_later_run_goes_on_with_it(rig, arrive, way):
    arrive(half_played())
    later = Rig(rig.folders.saves, writes=True)
    finish(later.store, way(later, rig.store.latest()))
    assert [game.over for game in counted(rig)] == [True]


def test_what_can_be_read_of_someone_elses_damaged_file_is_theirs(rig, tmp_path):
    (path := tmp_path / "damaged.crib").write_text("\n".join([*half_played(), "nonsense"]))
    rig.store.keep(rig.store.open(path))
    assert counted(rig) == []


def test_what_can_be_read_of_the_players_damaged_autosave_is_theirs(rig):
    rig.store.keep(OpenMatch(read(half_played())))
    rig.store.keep(salvaged(rig, rig.store.latest()))
    assert len(counted(rig)) == 3


def test_deleting_the_note_claims_the_whole_match(rig, arrive):
    arrive(half_played())
    assert games(rig.folders) == []
    arrivals.note_of(rig.store.latest()).unlink()
    assert len(games(rig.folders)) == 3
