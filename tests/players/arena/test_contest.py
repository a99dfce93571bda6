import shlex
import subprocess
import sys

import pytest

from retro_crib.players.arena.contest import Contest, play_pairs
from retro_crib.players.arena.engines import Forfeit
from retro_crib.players.arena.standings import estimate
from retro_crib.players.arena.workers import play_in_parallel
from retro_crib.record.reader import read
from retro_crib.rules.settings import Settings

SHORT = Settings("classic", 31, level=3, seed="arena")


def python(*words):
    return "cmd:" + (subprocess.list2cmdline if sys.platform == "win32" else shlex.join)([sys.executable, *words])


def replying(text):
    return python("-c", f"input(); print({text!r}, flush=True); input()")


def results(pairs):
    return sorted((pair.number, [game[:3] for game in pair.games]) for pair in pairs)


def test_a_pair_is_the_same_cards_from_both_seats():
    (pair,) = play_pairs(Contest(SHORT, ("3", "random"), records=True), [7])
    games = [read(outcome.record.splitlines()).match.game for outcome in pair.games]
    assert games[0].deals[0].pack == games[1].deals[0].pack
    assert games[0].settings.seed == "arena-7"
    assert "# seat 1: 3" in pair.games[0].record and "# seat 2: 3" in pair.games[1].record
    for seat, (game, outcome) in enumerate(zip(games, pair.games, strict=True)):
        assert outcome.win == (game.winner == seat)
        assert outcome.margin == game.deal.scores[seat] - game.deal.scores[1 - seat]


@pytest.mark.parametrize("settings", [SHORT, Settings("grid", seed="arena")])
def test_a_player_is_level_with_itself(settings):
    for pair in play_pairs(Contest(settings, ("greedy", "greedy")), range(3)):
        assert sum(game.win for game in pair.games) == 1
        assert sum(game.margin for game in pair.games) == 0


def test_the_games_do_not_depend_on_the_number_of_jobs():
    contest = Contest(SHORT, ("2", "random"))
    assert results(play_in_parallel(contest, 5, 2)) == results(play_in_parallel(contest, 5, 1))


def test_our_engine_as_an_outside_program_plays_the_same_games():
    outside = Contest(SHORT, (python("-m", "retro_crib", "engine"), "1"), timeout=120)
    assert results(play_pairs(outside, range(2))) == results(play_pairs(Contest(SHORT, ("3", "1")), range(2)))


@pytest.mark.parametrize(
    ("player", "cause"),
    [
        (python("-c", "input(); exit('out of cards')"), "died with exit status 1 (out of cards)"),
        (replying('{"move": "go"}'), "made an illegal move, 'go'"),
        (replying('{"move": "dance"}'), "gave a reply that cannot be read"),
        (replying("hello"), "gave a reply that cannot be read: 'hello'"),
        (replying("{}"), "replied with no move"),
        (replying('{"error": "too hard"}'), "refused a request: too hard"),
        ("cmd:./no-such-engine", "cannot be started"),
        ("cmd: ", "names no program"),
    ],
    ids=range(8),
)
def test_a_faulty_program_is_named_with_its_fault(player, cause):
    with pytest.raises(Forfeit) as fault:
        list(play_pairs(Contest(SHORT, ("1", player), timeout=120), [1]))
    assert str(fault.value).startswith(f"{player} {cause}")


def test_a_program_that_hangs_is_reported_with_the_request():
    with pytest.raises(Forfeit, match='hung: no reply within 0.2 s; the request was {"game": "classic"'):
        list(play_pairs(Contest(SHORT, (python("-c", "import time; time.sleep(600)"), "1"), timeout=0.2), [1]))


def test_a_fault_in_a_worker_reaches_the_caller():
    with pytest.raises(Forfeit, match="illegal move"):
        list(play_in_parallel(Contest(SHORT, ("1", replying('{"move": "go"}')), timeout=120), 4, 2))


def test_the_interval_is_students_over_the_pairs():
    assert estimate([2], [2]) == (1, None)
    assert estimate([0, 2], [2, 2]) == pytest.approx((0.5, 12.706 * 0.5))
    assert estimate([0, 2] * 5, [2] * 10) == pytest.approx((0.5, 2.262 * 0.5 / 3), abs=1e-3)
