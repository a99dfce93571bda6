import re
from concurrent.futures import CancelledError, Future
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from retro_crib.controls.actions import Command
from retro_crib.matches.career import BestHand, Findings, PlayedGame, Sums, standing
from retro_crib.matches.career_summary import RUNS, CareerSummary
from retro_crib.matches.store import OpenMatch
from retro_crib.players import coach
from retro_crib.rules.games import GAMES, GameRules
from retro_crib.scenes.career.career import Career
from tests.scenes.review.test_figures import miscount_a_game
from tests.scenes.test_catalogue import HighDeal
from tools.verify.matches import match_of
from tools.verify.rig import Rig, settings_of

WIN = PlayedGame("", "", "classic", "2026-01-01", 1, ("", ""), False, True, 0, 1, (), {}, 0.0)


@pytest.fixture
def rig(tmp_path):
    return Rig(tmp_path, writes=True)


def opened(rig, *games):
    rig.career.findings = Findings(games)
    rig.career.scan = lambda stopped: rig.career.findings
    rig.press("Your record")
    return rig


def test_a_game_that_is_played_is_in_the_record_with_its_rating(rig):
    rig.begin("grid", seed=2, level=2).finish_game()
    game = rig.game
    rig.back_to_table()
    rig.press("Game menu", "Your record")
    assert f"Beginner Intermediate Not played Won {int(game.winner == 0)} of 1" in rig.words
    rig.keys("n")
    assert f"to {game.deal.scores[1]}" in rig.words and "2026-12-25" in rig.words
    rig.keys("n")
    assert "Lately: {1} {0} ".format(*coach.rating("grid", coach.mean_loss(game, 0))) in rig.words


@pytest.mark.parametrize(
    ("damaged", "unreadable", "news"),
    [
        (1, 0, "1 damaged match counted in part"),
        (0, 2, "2 unreadable matches left out"),
        (2, 1, "1 match left out, 2 counted in part"),
        (10, 10, "10 matches left out, 10 cut short"),
    ],
)
def test_the_first_page_says_what_it_could_not_count(rig, damaged, unreadable, news):
    texts = [match_of(settings_of("grid"), 1).text() + "nonsense\n"] * damaged + ["nonsense\n"] * unreadable
    rig.folders.matches.mkdir(parents=True, exist_ok=True)
    for number, text in enumerate(texts):
        (rig.folders.matches / f"{number}.crib").write_text(text)
    rig.press("Your record")
    assert news in rig.words


def test_the_rating_counts_miscounts(rig):
    miscount_a_game(rig)
    review = coach.review(rig.game)
    assert review.losses(0).in_counting
    rig.press("Game menu", "Your record")
    assert [game.loss for game in rig.career.findings.games] == [review.loss[0]]


def test_levels_lurches_and_helped_games_are_told_apart(rig):
    loss = WIN._replace(winner=1)
    games = WIN, WIN._replace(worth=2), WIN._replace(worth=3), loss, loss._replace(level=4, worth=2)
    opened(rig, WIN._replace(game="grid"), *games, WIN._replace(level=3, helped=True), WIN._replace(over=False))
    assert "Pip 75% Bruno Beginner Intermediate Won 3 of 4 Not played" in rig.words
    assert "Rusty Hoot 0% Advanced Expert Not played Won 0 of 1" in rig.words
    assert "By a lurch: won 2, lost 1 Of them, double: won 1, lost 0" in rig.words
    rig.keys("h")
    assert "with help" in rig.words and "Rusty 100% Hoot Advanced Expert Won 1 of 1 Not played" in rig.words
    rig.keys("h", "g")
    assert "+CRIB+ 1 of 5 Pip 100% Bruno Beginner Intermediate Won 1 of 1" in rig.words


@settings(max_examples=20)
@given(st.lists(st.tuples(st.integers(1, 4), st.integers(0, 1), st.integers(1, 3)), min_size=1, max_size=40))
def test_the_games_against_each_opponent_add_up_to_all_that_were_played(tmp_path_factory, ends):
    games = [WIN._replace(level=level, winner=winner, worth=worth) for level, winner, worth in ends]
    text = opened(Rig(tmp_path_factory.mktemp("home")), *games).text
    standings = [(int(won), int(played)) for won, played in re.findall(r"Won (\d+) of (\d+)", text)]
    assert sum(played for _, played in standings) == len(games)
    assert sum(won for won, _ in standings) == sum(game.winner == 0 for game in games)
    assert re.findall(r"\d+%", text) == [f"{won / played:.0%}" for won, played in standings]
    lurches = re.search(r"By a lurch: won (\d+), lost (\d+)", text).groups()
    assert sum(map(int, lurches)) == sum(game.worth > 1 for game in games)


def test_the_best_hands_come_first_with_their_dates(rig):
    hands = {"2026-01-01": BestHand(12, "crib", "2C 2D 2H 2S KS"), "2026-01-02": BestHand(20, "hand", "3C 3D 3H 3S 9S")}
    opened(rig, *(WIN._replace(date=date, best_hands=(hand,)) for date, hand in hands.items())).keys("n")
    assert rig.words.index("2026-01-02") < rig.words.index("12 crib 2♣ 2♦ 2♥ 2♠ K♠ 2026-01-01")


def test_the_means_are_over_deals_and_stand_beside_the_experts(rig):
    sums = {"dealer hand": Sums(30, 99, 3, 2)}, {"dealer hand": Sums(6, 99, 1, 2)}
    opened(rig, *(WIN._replace(sums=each) for each in sums)).keys("n", "n", "n")
    assert "You As dealer Experts - Pegging 3.5 9.0 Hand 8.0 - Crib 4.7" in rig.words


def test_a_long_record_is_rated_by_a_sample_that_always_has_the_last_games():
    games = [WIN._replace(key=str(number), loss=None) for number in range(10 * RUNS)]
    wanted = CareerSummary(Findings(games), "classic", False).unrated()
    assert wanted[:5] == games[:-6:-1] and len(wanted) == 3 * RUNS + 2
    assert {int(each.key) // 10 for each in wanted[: 4 + RUNS]} == set(range(RUNS))
    games = [each._replace(loss=0.0) if each in wanted else each for each in games]
    newest = WIN._replace(key="new", loss=None)
    assert CareerSummary(Findings(games), "classic", False).unrated() == []
    assert CareerSummary(Findings([*games, newest]), "classic", False).unrated()[0] == newest


@pytest.mark.parametrize(
    "leave", [lambda rig: rig.act(Command.CANCEL), lambda rig: rig.stage.home(), lambda rig: rig.stage.exit()]
)
def test_it_opens_before_the_worker_begins_and_leaving_stops_the_worker(rig, leave):
    rig.store.keep(OpenMatch(match_of(settings_of("grid"), 1)))
    jobs = []
    rig.platform.work = lambda job: jobs.append(job) or Future()
    rig.press("Your record")
    assert "Reading your matches" in rig.text and "Nothing yet" not in rig.text
    leave(rig)
    with pytest.raises(CancelledError):
        jobs[0]()


def test_two_people_have_a_standing_of_their_own_in_either_seat(rig):
    wins = {"ann": 0, "bob": 0}
    for seed, names in enumerate([("Ann", "Bob"), ("BOB", "ann"), ("Ann", "Cy"), ("Ann", "Bob")]):
        record = match_of(replace(settings_of("classic", opponent="person", start="90 90"), names=names), seed, games=3)
        rig.store.keep(OpenMatch(record))
        for result in record.match.results() if "Cy" not in names else ():
            wins[names[result.winner].lower()] += 1
    games = rig.career.scan(lambda: False).games
    assert standing(games, "classic", ("Bob", "Ann")).won == (wins["bob"], wins["ann"])
    assert standing(games, "grid", ("Bob", "Ann")).won == standing(games, "classic", ("Bob", "Cy")).won == (0, 0)
    rig.press("Your record")
    for _ in range(4):
        assert "Nothing yet" in rig.text
        rig.keys("n")
    assert f"Ann Bob {wins['ann']} Games won {wins['bob']} " in rig.words and " Cy " in rig.words


@pytest.mark.parametrize("then", [(), (WIN._replace(over=False, winner=None),)], ids=["alone", "another begun"])
def test_a_first_game_that_was_helped_is_shown(rig, then):
    opened(rig, WIN._replace(helped=True), *then)
    assert "with help" in rig.words and "Pip 100%" in rig.words
    rig.keys("g", "g")
    assert "Pip 100%" in rig.words
    rig.keys("h")
    for _ in range(4):
        assert "Only with help so far" in rig.text and "Nothing yet" not in rig.text
        rig.keys("n")


def test_a_third_game_with_no_coach_has_every_page(rig, monkeypatch):
    def begin(pack, dealer, rules, scores):
        return HighDeal(pack=pack, dealer=dealer, hands=pack.hands, start=scores)

    rules = GameRules("High Card, and a long title too", begin, lambda rules: 3, None, {"single": None}, ())
    monkeypatch.setitem(GAMES, "high", rules)
    record = match_of(settings_of("high"), 1)
    mine, theirs = record.match.scores
    rig.store.keep(OpenMatch(record))
    rig.stage.push(Career(rig.stage, rig.career, list(GAMES)))
    rig.wait(1)
    expected = [
        f"Won {int(mine > theirs)} of 1",
        f"to {theirs}",
        "This game has no coach",
        f"{mine}.0 Points",
        "When two people play",
    ]
    for words in expected:
        assert words in rig.words and "High Card" in rig.words
        rig.keys("n")
    rig.keys("g", "g")
    assert "G High Car" in rig.words
