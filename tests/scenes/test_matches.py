"""Matches that end, and matches without help, as they are played at the table."""

import pytest

from retro_crib.app.storage.career_index import DiskCareerIndex
from retro_crib.matches.career_games import games_in
from retro_crib.matches.career_summary import CareerSummary
from retro_crib.matches.store import OpenMatch
from retro_crib.record.reader import read
from retro_crib.scenes.menus.adviser import Adviser, Step
from retro_crib.scenes.table.ending import Ending, MatchEnding
from retro_crib.scenes.table.scorecard import ScorecardScreen
from tools.verify.rig import Rig, settings_of
from tools.verify.scripted_matches import match_with_results
from tools.verify.two_friends import TwoFriends

pytestmark = pytest.mark.usefixtures("quick_coach")


def play_to_scorecard(rig):
    rig.play_on(lambda: rig.scene is ScorecardScreen)


def found_games(rig):
    return rig.career.scan(lambda: False)


@pytest.mark.parametrize(
    ("game", "options"),
    [("grid", {}), ("classic", {"target": 31}), ("classic", {"target": 31, "opponent": "person"})],
)
def test_a_best_of_three_is_played_to_its_end_and_then_again(rig, game, options):
    rig.begin(game, match="best-of-3", **options)
    first = rig.record
    play_to_scorecard(rig)
    while not first.match.over:
        assert "First to 2 games." in rig.words
        rig.press(f"Game {first.match.finished + 1}")
        play_to_scorecard(rig)
    assert f"{rig.table.seats[first.match.scorecard.winner].does('win')} the best of 3." in rig.words
    lines = list(first.lines)
    rig.press("Table", "next")
    assert rig.scene is ScorecardScreen
    rig.press("Rematch")
    assert first.lines == lines
    assert (rig.match.settings.match, rig.match.finished, rig.match.settings.target) == (
        "best-of-3",
        0,
        options.get("target"),
    )


def test_the_last_game_has_its_ending_and_then_the_match_has_its_own(tmp_path):
    rig = Rig(tmp_path, fast=False).begin("classic", match="best-of-3", start="120 0", seed=1)
    rig.play_on(lambda: rig.scene is Ending)
    rig.press("next")
    assert rig.scene is MatchEnding
    assert "CHAMPION!" in rig.words
    rig.press("next")
    assert rig.scene is ScorecardScreen


def test_the_options_begin_a_club_card_whatever_length_was_played_last(rig):
    rig.library.defaults.by_game = {"classic": settings_of("classic", target=61)}
    rig.press("classic", *["match"] * 4)
    assert "Club card" in rig.words
    rig.press("target")
    assert rig.stage.notices.texts == ["A club card is played to 121, with one skunk line, at 91."]
    assert rig.stage.top.pending.consistent().target == 121
    rig.press("match")
    assert rig.stage.top.pending.consistent().target == 61


def test_a_club_cards_length_cannot_be_changed_at_the_table(rig):
    rig.begin("classic", match="club")
    lines = list(rig.record.lines)
    rig.press("Options menu", "length", "target", "lurch", "double lurch")
    rig.keys("6", "1")
    assert rig.record.lines == lines


@pytest.mark.parametrize(("results", "way_on"), [((1, -1, -1), "Rematch"), ((1, -1), "Game 3")])
def test_continue_comes_back_to_the_match_as_it_stood(tmp_path, results, way_on):
    record = match_with_results(settings_of("grid", match="best-of-3"), results)
    Rig(tmp_path, writes=True).sit(OpenMatch(record)).stage.home()
    rig = Rig(tmp_path, writes=True)
    rig.press("continue")
    if not record.match.over:
        rig.press("Scorecard")
    assert rig.offers(way_on)
    assert rig.record.match.scorecard == record.match.scorecard


def test_the_list_of_matches_says_how_each_stands(tmp_path):
    rig = Rig(tmp_path, writes=True)
    for results in ((1, -1, -1), (1,)):
        rig.store.keep(OpenMatch(match_with_results(settings_of("grid", match="best-of-3"), results)))
    rig.press("open")
    rig.wait(1)
    assert "You 1, Pip 2 finished" in rig.words
    assert "You 1, Pip 0 game 2" in rig.words


def test_a_friend_sees_the_scorecard_and_is_seated_for_the_rematch(tmp_path):
    friends = TwoFriends(tmp_path)
    friends.host.library.defaults.by_game = {
        "classic": settings_of("classic", target=31, lurch="31 0", pace="brisk", match="best-of-3")
    }
    friends.invite().enter().finish_game()
    first = friends.host.record
    for _ in range(20):
        for seat, stage in enumerate((friends.host.stage, friends.far)):
            if not isinstance(stage.top, ScorecardScreen):
                friends.play(seat)
        friends.wait(0.5)
    assert "the best of 3." in friends.far.page().text()
    assert "next" not in friends.far.page().controls
    [copy] = friends.copies
    assert read(copy.read_text().splitlines()).match.scorecard == first.match.scorecard
    friends.host.press("Rematch")
    friends.wait(2)
    assert friends.host.record is not first
    assert friends.is_seated
    assert [table.cursor.scoreboard.scorecard.entries for table in friends.tables] == [(), ()]
    assert friends.tables[1].cursor.settings.match == "best-of-3"
    [game] = [game for game in found_games(friends.host).games if game.over]
    assert (game.names, game.ended.kind) == (("Ann", "Jo"), "best-of-3")


def test_only_finished_matches_are_in_the_record_and_help_in_any_game_sets_one_apart(tmp_path):
    rig = Rig(tmp_path, writes=True)
    won = match_with_results(settings_of("grid", match="best-of-3", level=3), (1, -1, 1))
    won.lines.insert(won.starts[1].line, "level 2")
    won.lines.insert(won.starts[2].line + 1, "level 3")
    helped = match_with_results(settings_of("grid", match="best-of-5"), (-1, -1, -1))
    helped.lines.insert(helped.starts[0].line + 1, "helped")
    unfinished = match_with_results(settings_of("grid", match="best-of-7", level=4), (1,))
    for record in (won, won, helped, unfinished):
        rig.store.keep(OpenMatch(record))
    findings = found_games(rig)
    summary = CareerSummary(findings, "grid", helped=False)
    assert [(each.match.points, each.match.level) for each in summary.matches] == [((2, 1), 2)]
    assert CareerSummary(findings, "grid", helped=True).matches_won_and_lost("best-of-5") == (0, 1)
    assert DiskCareerIndex(rig.folders, rig.store.earlier).scan(lambda: False) == findings
    rig.career.rate = lambda games, stopped: None  # That is slow, and no part of this page.
    rig.press("record", "next")
    assert "Best of 3 Won 1 of 1 Best of 5 Not played" in rig.words
    assert "Won 2-1 Bruno Best of 3" in rig.words


def test_a_name_that_comes_after_the_first_deal_is_kept_and_the_key_is_not_changed():
    record = match_with_results(settings_of("grid", ("Ann", ""), opponent="person"), (1,))
    named = list(record.lines)
    named[record.starts[0].line + 4 : record.starts[0].line + 4] = ["name 2 Jo", "name 1 Annie"]
    [without], [with_name] = (games_in(each, "", "", None, lambda: None) for each in (record.lines, named))
    assert (without.played.names, with_name.played.names) == (("Ann", ""), ("Ann", "Jo"))
    assert with_name.played.key == without.played.key


def test_the_options_turn_the_coach_off_against_the_computer(rig):
    rig.press("classic", "coach")
    rig.sit(rig.library.begin(rig.stage.top.pending.set("tutor", "on")).opened)
    assert "coach off" in rig.record.lines
    assert not rig.offers("hint")
    assert not rig.table.coaching.is_tutoring
    rig.keys("h")
    assert rig.stage.top is rig.table
    assert not rig.game.helped


@pytest.mark.parametrize("restarted", [False, True])
@pytest.mark.parametrize(
    ("game", "coach", "finished", "step"),
    [
        ("classic", "off", False, Step.BARRED),
        ("classic", "off", True, Step.CARDS),
        ("classic", "on", False, Step.CARDS),
        ("grid", "off", False, Step.CARDS),
    ],
)
def test_the_titles_adviser_is_shut_only_while_it_could_help(tmp_path, restarted, game, coach, finished, step):
    rig = Rig(tmp_path, writes=True).begin(game, coach=coach, start="118 118")
    if finished:
        rig.finish_game()
    rig.stage.home()
    if restarted:
        rig = Rig(tmp_path, writes=True)
    rig.press("adviser")
    assert (rig.scene, rig.stage.top.step) == (Adviser, step)
