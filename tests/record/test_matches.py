"""The settings `match` and `coach` in a record."""

import json
from dataclasses import replace

import pytest

from retro_crib.app.cli import main
from retro_crib.record.reader import RecordError, game_of, read
from retro_crib.rules.errors import Illegal
from retro_crib.rules.stakes import Stakes
from tools.verify.rig import settings_of
from tools.verify.scripted_matches import match_with_results

# Seat 2 deals, and wins at once with his heels if it starts from 119.
HEELS = "deal 2;hand 1 AC 2C 3C 4C 5C 6C;hand 2 AD 2D 3D 4D 5D 6D;cut JS;1 toss AC 2C;2 toss AD 2D;2 turn"
BEGUN = HEELS.split(";1 toss")[0]


def lines(text, game="classic"):
    return f"retro-crib 1;game {game};{text}".split(";")


def replayed(tmp_path, capsys, text, *flags):
    path = tmp_path / "match.crib"
    path.write_text(text, encoding="utf-8")
    assert main(["replay", str(path), *flags]) == 0
    return capsys.readouterr().out


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (f"match club;target 61;{HEELS}", 4, "played to 121, not to 61"),
        (f"target 61;match club;{HEELS}", 4, "played to 121, not to 61"),
        ("match club;lurch 100 50", 4, "one lurch mark, at 91"),
        (f"match club;{BEGUN};target 61", 8, "played to 121"),
        (f"match club;{BEGUN};lurch 0 0", 8, "one lurch mark"),
        (f"{BEGUN};match best-of-3", 7, "began as open, and 'match' cannot change"),
        (f"match best-of-3;start 90 119;{HEELS};deal 1", 12, "best-of-3 match ended with game 1"),
    ],
)
def test_what_contradicts_the_match_is_refused_at_its_line(text, line, cause):
    with pytest.raises(RecordError, match=f"line {line}: not legal: .*{cause}"):
        read(lines(text))


def test_the_kind_of_match_may_be_said_again():
    assert read(lines(f"match club;{BEGUN};match club")).match.scorecard.is_club


def test_the_grid_game_has_no_club_card():
    with pytest.raises(RecordError, match="line 3: not legal: a club card is for the classic game"):
        read(lines("match club", "grid"))


def test_a_club_card_has_no_double_skunk():
    match = read(lines(f"match club;lurch 91 61;start 10 119;{HEELS}")).match
    assert (match.tally(), match.scorecard.points) == ((0, 2), (0, 3))


def test_a_best_of_counts_lurches_as_its_marks_say():
    assert not read(lines(f"match best-of-3;lurch 0 0;start 10 119;{HEELS}")).match.over
    assert read(lines(f"match best-of-3;lurch 115 0;start 110 119;{HEELS}")).match.over


def test_a_finished_match_deals_no_more_and_its_record_is_left_alone():
    record = read(lines(f"match best-of-3;start 90 119;{HEELS}"))
    before = list(record.lines)
    with pytest.raises(Illegal, match="ended with game 1"):
        record.deal()
    assert record.lines == before


def test_each_game_is_seen_with_its_own_stakes_however_it_is_read():
    record = match_with_results(settings_of("classic", match="best-of-3"), (1, -1, 1))
    again = read(record.text().splitlines())
    one_up = Stakes((1, 1, 1), (1, 3, 3))
    second = game_of(again, 1).deals[-1]
    assert (second.view(0).stakes, second.view(1).stakes) == (one_up, one_up.for_other_side())
    from_cache = read(again.lines, known=(again.starts, again.match.past))
    assert from_cache.match.deal.view(0).stakes == Stakes((1, 1, 1), (1, 1, 1))
    assert from_cache.match.scorecard == record.match.scorecard


def test_replay_reports_a_club_card(tmp_path, capsys):
    record = match_with_results(settings_of("classic", ("Ann", "Bo"), match="club"), (1, -1, 2, 1, -2, -1, 1, 2, -1))
    spread = sum(result.scores[0] - result.scores[1] for result in record.match.results())
    report = json.loads(replayed(tmp_path, capsys, record.text(), "--json"))
    assert report["match"] == {
        "games": [7, 5],
        "natural": [5, 4],
        "over": True,
        "winner": 1,
        "points": [12, 9],
        "spread": spread,
    }
    assert report["winner"] == 2  # That is the last game's.
    assert replayed(tmp_path, capsys, record.text()).splitlines()[-2:] == [
        f"Club card after 9 of 9 games: 12 to 9 in game points, and a spread of {spread:+} for Ann.",
        "The club card goes to Ann.",
    ]


@pytest.mark.parametrize(
    ("kind", "winner", "last_line"),
    [
        ("best-of-3", 2, "The best of 3 goes to seat 2."),
        ("best-of-5", None, "The best of 5 is still open: 3 games win it."),
        ("open", None, "Match: 0 to 2 in games, 0 to 1 natural."),
    ],
)
def test_replay_says_whether_the_match_is_over(tmp_path, capsys, kind, winner, last_line):
    text = "\n".join(lines(f"match {kind};start 90 119;{HEELS}"))
    report = json.loads(replayed(tmp_path, capsys, text, "--json"))
    assert report["match"] == {"games": [0, 2], "natural": [0, 1], "over": bool(winner), "winner": winner}
    assert replayed(tmp_path, capsys, text).splitlines()[-1] == last_line


@pytest.mark.parametrize("name", ["Coach", "Guest", "Match"])
def test_a_seat_may_have_the_name_of_a_later_keyword(name):
    named = HEELS.replace("2 toss", f"{name}: toss").replace("2 turn", f"{name} turn")
    match = read(lines(f"name 2 {name};match best-of-5;coach off;start 100 119;{named}")).match
    assert (match.game.winner, match.settings.match, match.settings.coach) == (1, "best-of-5", False)


def test_a_title_that_names_a_kind_of_match_is_still_a_title():
    assert read(["Match: best of 3", *lines(BEGUN)]).match.settings.match == "open"


def test_the_coach_stays_off_until_the_game_ends():
    assert not read(lines(BEGUN)).match.bars_help
    assert not read(lines(f"opponent person;{BEGUN}")).match.bars_help
    assert read(lines(f"coach off;{BEGUN};coach on")).match.bars_help
    assert read(lines(f"{BEGUN};coach off;coach on")).match.bars_help
    record = read(lines(f"coach off;start 100 119;{HEELS}"))
    assert not record.match.bars_help
    record.change(replace(record.match.settings, coach=True))
    record.deal()
    assert record.match.has_coach


@pytest.mark.parametrize("command", ["advise", "review --spoilers"])
def test_no_command_helps_with_a_game_in_play_without_the_coach(tmp_path, capsys, command):
    path = tmp_path / "match.crib"
    path.write_text("\n".join(lines("coach off;seed 1;deal 1")))
    assert main([*command.split(), str(path)]) == 2
    printed = capsys.readouterr()
    assert "the coach is off" in printed.err
    assert not printed.out
