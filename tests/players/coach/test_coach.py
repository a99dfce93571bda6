from dataclasses import replace
from functools import cache
from itertools import pairwise
from statistics import fmean, stdev

import pytest

from retro_crib.players import choose, coach
from retro_crib.players.advice import option_for
from retro_crib.players.grid.luck import luck
from retro_crib.players.wording import STRIP
from retro_crib.rules.cards import DECK, parse_cards, without
from retro_crib.rules.errors import Illegal
from retro_crib.rules.match import Match
from retro_crib.rules.moves import Move
from retro_crib.rules.settings import Settings
from retro_crib.rules.views import GridView
from tests.rules.table import classic, settled
from tools.bench import coach as bench_coach

GAMES = {
    "grid": Settings("grid"),
    "crib": Settings("grid", 100, start=(90, 90), crib=True, cube="post"),
    "look-ahead": Settings("grid", 100, start=(90, 90), crib=True, cube="pre", look_ahead=True),
    "classic": Settings.of("classic").set("target", "31"),
}


@cache
def played(name, levels, seed="coach"):
    return bench_coach.played(GAMES[name], seed, levels)


@cache
def reviewed(name):
    game = played(name, (1, 3 if GAMES[name].look_ahead else 4))
    return game, coach.review(game)


@pytest.mark.parametrize("name", GAMES)
def test_a_hint_ranks_every_legal_move_and_explains_it_in_one_line(name):
    for verdict in reviewed(name)[1].verdicts[::3]:
        view = verdict.before.view(verdict.seat)
        options = coach.rank(view)
        assert sorted(option.move for option in options) == sorted(view.moves())
        losses = [option.loss for option in options]
        assert losses == sorted(losses)
        assert losses[0] == 0
        assert all(0 <= option.win <= 1 for option in options)
        for option in options[:: 1 + len(options) // 8]:
            assert STRIP.holds(coach.reason(view, option.move, room=STRIP))


@pytest.mark.parametrize("name", ["grid", "crib", "classic"])
def test_expert_loses_nothing_and_the_beginner_something(name):
    game, review = reviewed(name)
    assert review.loss[1] == 0 < review.loss[0]
    assert all(verdict.move == verdict.best for verdict in review.verdicts if verdict.seat == 1)
    assert coach.mean_loss(game, 0) == review.loss[0]


@pytest.mark.parametrize("name", GAMES)
def test_luck_and_skill_add_up_to_the_margin(name):
    game, review = reviewed(name)
    for seat in (0, 1):
        assert review.luck[seat] + review.skill[seat] == pytest.approx(
            game.deal.scores[seat] - game.deal.scores[1 - seat]
        )


@pytest.mark.parametrize(("name", "games"), [("grid", 4), ("classic", 12)])
def test_the_levels_are_rated_in_order(name, games):
    losses = [
        fmean(coach.mean_loss(played(name, (level, 2), f"rated-{n}"), 0) for n in range(games)) for level in (1, 2, 3)
    ]
    assert losses[0] > losses[1] > losses[2] > 0


@pytest.mark.parametrize("name", ["grid", "classic"])
def test_taking_luck_out_shrinks_the_spread(name):
    games = [played(name, (3, 3), f"luck-{n}") for n in range(12)]
    margins = [game.deal.scores[0] - game.deal.scores[1] for game in games]
    lucks = [sum(coach.luck(name, deal) for deal in game.deals) for game in games]
    assert stdev(margin - lucky for margin, lucky in zip(margins, lucks, strict=True)) < 0.8 * stdev(margins)


def test_the_luck_of_a_card_is_zero_on_average():
    deal = Match(replace(GAMES["grid"], seed="fair")).dealt(1).deal
    lucks = [luck(replace(deal, hands=((card,), ())))[-1] for card in without(DECK, deal.grid)]
    assert fmean(lucks) == pytest.approx(0, abs=1e-4)
    assert max(lucks) > 0.2


def test_a_hint_knows_nothing_of_the_other_hand():
    views = [
        settled(classic("5H 4H 6H 9S", dealer, "2D", crib="KH 2C 3D QC")).deal.view(0)
        for dealer in ("7C 8D 8S 7H", "JC QD KS 10H")
    ]
    assert views[0] == views[1]
    assert coach.rank(views[0])[0].move == choose(views[1], 4)


def test_a_reason_names_what_a_move_makes_or_misses():
    placed = dict(zip((5, 6, 12), parse_cards("4H 5C KS"), strict=True))
    view = GridView(rows=True, dealer=True, hand=parse_cards("6D"), grid=tuple(map(placed.get, range(25))))
    options = coach.rank(view)
    assert coach.reason(view, options[0].move).startswith("it scores 5 in row 2 with a fifteen and a run")
    assert coach.reason(view, Move.parse("place 6D 5 5")).startswith("it misses 5 points in row 2")
    with pytest.raises(Illegal):
        coach.reason(view, Move.parse("place 6D 3 3"))


@pytest.mark.parametrize(("name", "losses"), [("grid", (1.13, 0.67, 0.31, 0)), ("classic", (0.37, 0.26, 0.12, 0))])
def test_each_levels_measured_loss_earns_its_own_word(name, losses):
    assert [coach.rating(name, loss)[1] for loss in losses] == ["beginner", "intermediate", "advanced", "expert"]


def test_grades_and_ratings_worsen_with_the_loss():
    for name in ("grid", "classic"):
        view = played(name, (1, 4)).deal.view(0)
        assert list(dict.fromkeys(coach.grade(view, loss / 10) for loss in range(50))) == ["", *coach.GRADES]
        marks, words = zip(*(coach.rating(name, loss / 100) for loss in range(1000)), strict=True)
        assert list(marks) == sorted(marks, reverse=True)
        assert (marks[0], marks[-1]) == (100, 0)
        assert len(set(words)) == 5
        assert max(map(len, words)) <= 12


def test_a_toss_is_one_choice_however_it_was_typed():
    start = "game classic;deal 2;hand 1 5H 4H 6H 9S KH 2C;hand 2 7C 8D 8S 7H 3D QC;cut JD;"
    tosses = ("1 toss KH 2C;2 toss 3D QC", "2 toss QC 3D;1 toss 2C KH", "1 toss 2C;2 toss 3D;1 toss KH;2 toss QC")
    reviews = [coach.review(settled(start + text).game) for text in tosses]
    assert [len(review.verdicts) for review in reviews] == [2, 2, 2]
    assert reviews[0].loss == reviews[1].loss == reviews[2].loss


def test_a_game_with_no_choice_yet_has_no_loss():
    game = Match(replace(GAMES["grid"], seed="new")).dealt(0).game
    assert coach.mean_loss(game, 0) is None
    assert coach.review(game).verdicts == ()


def test_progress_runs_to_the_end_and_can_abandon_the_review():
    game, steps = played("classic", (1, 4)), []
    coach.review(game, lambda *step: steps.append(step))
    assert steps == [(done, len(steps) - 1) for done in range(len(steps))]

    def abandon(done, _):
        if done:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        coach.review(game, abandon)


@pytest.mark.parametrize("name", ["crib", "classic"])
def test_a_seats_chance_changes_only_at_its_own_moves_and_at_a_new_deal(name):
    review = reviewed(name)[1]
    for before, verdict in pairwise(review.verdicts):
        waiting = 1 - verdict.seat
        assert verdict.deal != before.deal or verdict.chances[waiting] == before.chances[waiting]
        assert verdict.chances[verdict.seat] == option_for(verdict.move, coach.rank(verdict.view)).win
    first, second = review.verdicts[0], next(each for each in review.verdicts if each.seat != review.verdicts[0].seat)
    assert first.chances[second.seat] == coach.rank(second.view)[0].win
    assert review.chances(1) == [verdict.chances[1] for verdict in review.verdicts]


def test_a_seats_chance_knows_nothing_of_the_other_hand():
    start = "game classic;start 105 110;deal 2;hand 1 5H 4H 6H 9S KH 2C;cut 2D;"
    moves = ";1 toss KH 2C;2 toss 3D QC;1 play 4H;2 play 7C;1 play 9S"
    rich, poor = (
        coach.review(settled(f"{start}hand 2 7C 3D QC {rest}{moves}").game) for rest in ("8D 8S 7H", "AS 10D KS")
    )
    assert rich.chances(0) == poor.chances(0)
    assert rich.chances(1) != poor.chances(1)
