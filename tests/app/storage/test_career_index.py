from concurrent.futures import CancelledError
from datetime import date
from itertools import count
from pathlib import Path

import pytest

from retro_crib.app.storage.career_index import FILE_NAME, DiskCareerIndex
from retro_crib.app.storage.folders import Folders
from retro_crib.app.storage.practice_mistakes import DiskMistakes
from retro_crib.matches import career_games
from retro_crib.matches.career import BestHand, Sums
from retro_crib.players import coach
from retro_crib.practice.progress import Progress
from retro_crib.record.reader import game_of, read
from tools.verify.matches import finish_game, match_of
from tools.verify.rig import Rig, settings_of

SAMPLES = Path(__file__).parents[2] / "samples"
TWENTY_NINE = """retro-crib 1;game classic;date 2026-03-04;deal 2;hand 1 5C 5D 5H JS 2C 3C;hand 2 10C 10D QS QH 4D 6D
cut 5S;1 toss 2C 3C;2 toss 4D 6D;1 play JS;2 play 10C;1 play 5C;1 play 5D;2 play QS;1 play 5H;2 play 10D;2 play QH
1 show;2 show;2 show"""


def never():
    return False


def after(checks):
    calls = count()
    return lambda: next(calls) >= checks


@pytest.fixture
def folders(tmp_path):
    (tmp_path / "matches").mkdir()
    return Folders.under(tmp_path)


@pytest.fixture
def replays(monkeypatch):
    """The lines of each record that is replayed."""
    seen = []
    monkeypatch.setattr(career_games, "read", lambda lines, each: seen.append(lines) or read(lines, each))
    return seen


def index_of(folders):
    return DiskCareerIndex(folders, lambda: sorted(folders.matches.glob("*.crib")))


def keep(folders, **records):
    for name, record in records.items():
        text = record.replace(";", "\n") if isinstance(record, str) else record.text()
        (folders.matches / f"{name}.crib").write_text(text, encoding="utf-8")


def games(folders):
    return index_of(folders).scan(never).games


@pytest.mark.parametrize("game", ["grid", "classic"])
def test_each_game_of_a_match_has_its_result(folders, game):
    keep(folders, a=(record := match_of(settings_of(game, level=3), 5, games=4)))
    found = [(each.winner, each.worth, each.level, each.date) for each in games(folders)]
    assert found == [(result.winner, result.worth, 3, "2026-01-06") for result in record.match.results()]


def test_a_deal_gives_its_best_hand_and_its_parts_though_the_game_goes_on(folders):
    keep(folders, a=TWENTY_NINE)
    [game] = games(folders)
    assert not game.over and game.date == "2026-03-04"
    assert game.best_hands == (BestHand(29, "hand", "5C 5D 5H JS 5S"),)
    assert game.sums == {
        "pone pegging": Sums(5, 0, 1, 0),  # a pair, a go and a fifteen
        "pone hand": Sums(29, 0, 1, 0),
        "dealer pegging": Sums(0, 2, 0, 1),  # a go and the last card
        "dealer hand": Sums(0, 12, 0, 1),
        "dealer crib": Sums(0, 9, 0, 1),
    }


def test_a_deal_that_the_end_cuts_short_is_left_out_of_the_means(folders):
    keep(folders, a=TWENTY_NINE.replace("deal 2", "start 100 0;deal 2").removesuffix(";2 show;2 show"))
    [game] = games(folders)
    assert (game.winner, game.worth, game.best_hands[0].points, game.sums) == (0, 3, 29, {})


def test_a_grid_deal_is_a_best_hand_as_it_was_scored(folders):
    keep(folders, a=(record := match_of(settings_of("grid", cube="pre"), 1)))
    mine, theirs = record.match.scores
    assert [hand[:2] for hand in games(folders)[0].best_hands] == [(mine, f"to {theirs}")]


def test_a_forked_game_counts_once_as_it_first_ended(folders):
    whole = match_of(settings_of("grid"), 1, games=2)
    half = whole.lines[:-15]
    other = next(
        fork for seed in count() if (fork := finish_game(read(half), seed)).match.game.winner != whole.match.game.winner
    )
    keep(folders, a=read(half), b=whole, c=other, d=whole)
    assert [each.winner for each in games(folders)] == [result.winner for result in whole.match.results()]


def test_the_same_cards_played_again_are_a_helped_game_of_their_own(tmp_path):
    rig = Rig(tmp_path, writes=True)
    rig.begin("grid", seed=2).finish_game()
    rig.back_to_table()
    rig.press("Game menu", "fair", "same")
    rig.finish_game()
    assert sorted((each.helped, each.over) for each in games(rig.folders)) == [(False, True), (True, True)]


def test_a_fork_that_takes_a_hint_is_still_the_same_game(folders):
    lines = match_of(settings_of("grid"), 1).lines
    keep(folders, a=";".join([*lines[:-24], "helped", *lines[-24:]]), b=";".join(lines))
    assert [each.helped for each in games(folders)] == [True]


def test_a_game_counts_against_the_lowest_level_that_played_in_it(folders):
    lines = match_of(settings_of("grid", level=4), 1).lines
    keep(folders, a=";".join([*lines[:-9], "level 2", *lines[-9:-5], "level 4", *lines[-5:], "level 1"]))
    assert games(folders)[0].level == 2


def test_unreadable_matches_and_those_with_unknown_cards_are_skipped_and_left_alone(folders):
    unknown = TWENTY_NINE.replace("hand 2 10C 10D QS QH 4D 6D", "").replace("2 toss 4D 6D;", "")
    assert read(unknown.replace(";", "\n").split("\n")).unknown
    keep(folders, a=TWENTY_NINE, b=TWENTY_NINE + ";nonsense", c="", d=unknown, e="retro-crib 1;game grid")
    (folders.matches / "f.crib").write_bytes(bytes(range(256)))
    (folders.matches / "g.crib").mkdir()
    findings = index_of(folders).scan(never)
    assert (len(findings.games), findings.unread, findings.skipped) == (1, 0, 4)
    assert (folders.matches / "b.crib").read_text().endswith("nonsense")


def test_a_damaged_match_counts_and_is_rated_as_far_as_it_can_be_read(folders):
    record = match_of(settings_of("grid"), 1, games=2)
    keep(folders, a=";".join([*record.lines[:-5], "nonsense", *record.lines[-5:]]))
    index = index_of(folders)
    first, second = index.scan(never).games
    assert (first.winner, second.over) == (record.match.past[0].winner, False)
    index.rate([first], never)
    assert index.findings.games[0].loss == coach.mean_loss(game_of(record, 0), 0)


def test_a_damaged_match_is_known_as_one_after_a_restart_and_until_it_is_mended(folders):
    lines = match_of(settings_of("grid"), 1).lines
    keep(folders, a=";".join([*lines, "nonsense"]), b=TWENTY_NINE, c="nonsense")
    index = index_of(folders)
    index.rate([each for each in index.scan(never).games if each.over], never)
    findings = index_of(folders).scan(never)
    assert (findings.counted_in_part, findings.skipped, findings.unread) == (1, 1, 0)
    assert [each.loss is not None for each in findings.games if each.over] == [True]
    keep(folders, a=";".join(lines))
    assert index_of(folders).scan(never).counted_in_part == 0


def test_the_mistakes_of_a_damaged_match_come_back_as_far_as_it_can_be_read(folders, quick_coach):
    record = match_of(settings_of("classic", target=31), 1)
    keep(folders, a=";".join([*record.lines, "nonsense"]))
    mistakes = DiskMistakes(folders, lambda: [folders.matches / "a.crib"])
    mistakes.search(Progress(), date(2026, 12, 25), never)
    assert mistakes.found
    assert mistakes.record_of(mistakes.found[0]).lines == record.lines


def test_the_samples_of_every_format_are_read(folders):
    keep(folders, **{path.stem: read(path.read_text("utf-8").splitlines()) for path in SAMPLES.glob("*finished.crib")})
    assert {each.game for each in games(folders) if each.over} == {"grid", "classic"}


def test_the_index_spares_all_but_the_matches_that_changed(folders, replays):
    keep(folders, **{f"m{seed}": match_of(settings_of("grid"), seed) for seed in range(3)})
    first = games(folders)
    assert games(folders) == first and len(replays) == 3
    keep(folders, m1=match_of(settings_of("grid"), 1, games=2))
    (folders.matches / "m0.crib").unlink()
    assert [each.file for each in games(folders)] == ["m1.crib", "m1.crib", "m2.crib"] and len(replays) == 4


@pytest.mark.parametrize(
    "spoil", [lambda data: b"", lambda data: data[:-9], lambda data: data.replace(b"grid", b"gird")]
)
def test_a_damaged_index_is_made_again(folders, spoil):
    keep(folders, a=match_of(settings_of("grid"), 1))
    first, index = games(folders), folders.cache / FILE_NAME
    index.write_bytes(spoil(index.read_bytes()))
    assert games(folders) == first


def test_it_works_where_no_index_can_be_written(folders):
    folders.cache.write_text("not a folder")
    keep(folders, a=TWENTY_NINE)
    assert len(games(folders)) == 1


def test_a_scan_stops_within_a_long_match_and_keeps_what_it_has_read(folders, replays):
    keep(folders, a=match_of(settings_of("grid"), 1), b=match_of(settings_of("grid"), 2, games=9))
    with pytest.raises(CancelledError):
        (stopped := index_of(folders)).scan(after(6))
    assert (len(stopped.findings.games), stopped.findings.unread) == (1, 1)
    assert len(games(folders)) == 10 and len(replays) == 3


def test_a_rating_is_the_coachs_and_lasts_while_the_match_goes_on(folders):
    keep(folders, a=(record := match_of(settings_of("grid"), 1, games=2)))
    first = index_of(folders)
    with pytest.raises(CancelledError):
        first.rate(first.scan(never).games[::-1], after(20))  # which is within the second game that it rates
    keep(folders, a=match_of(settings_of("grid"), 1, games=3))
    assert [each.loss for each in games(folders)] == [None, coach.mean_loss(game_of(record, 1), 0), None]


def test_a_match_that_has_gone_is_not_rated(folders):
    keep(folders, a=match_of(settings_of("grid"), 1))
    found = (first := index_of(folders)).scan(never).games
    (folders.matches / "a.crib").unlink()
    first.rate(found, never)
    assert first.findings.games[0].loss is None
