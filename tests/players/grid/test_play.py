from dataclasses import replace
from itertools import pairwise, product
from statistics import fmean

import numpy as np
import pytest

from retro_crib.players import choose
from retro_crib.players.arena.contest import Contest, play_pairs
from retro_crib.players.grid import winning
from retro_crib.players.grid.boards import Boards
from retro_crib.players.grid.crib import their_toss_bias
from retro_crib.players.grid.levels import LEVELS
from retro_crib.players.grid.plan import hand_values
from retro_crib.players.grid.search import EXPERT, move_forecasts, move_values
from retro_crib.rules.cards import DECK, Card, parse_cards, without
from retro_crib.rules.counting import count_line, total
from retro_crib.rules.settings import Settings
from retro_crib.rules.views import CENTRE, COLUMN_CELLS, ROW_CELLS, GridView
from tests.rules.table import random_record
from tools.bench.grid import FAR, exact, played

EMPTY_ROW = "-- -- -- -- --"


def view_of(hand, rows, **more):
    grid = tuple(None if word == "--" else Card.parse(word) for word in " ".join(rows).split())
    return GridView(**{"rows": True, "dealer": False, "target": 500, **more}, hand=parse_cards(hand), grid=grid)


def ending(seed, empty, **options):
    deal = list(random_record(Settings("grid", seed=seed, **options)).match.deal.history())[-1 - empty]
    return replace(deal.view(deal.turn), target=500)


def worths(view):
    return move_values(view, EXPERT, move_forecasts(view, EXPERT))


def margin(first, second, pairs):
    contest = Contest(replace(FAR, seed="order"), (first, second), one_deal=True)
    return fmean(game.margin for pair in play_pairs(contest, range(pairs)) for game in pair.games)


@pytest.mark.parametrize(("lower", "higher"), list(pairwise("1234")))
def test_the_levels_are_in_order(lower, higher):
    assert margin(higher, lower, 25) > 1


def test_level_1_plays_a_plain_deal_as_greedy_does():
    assert margin("1", "greedy", 3) == 0


@pytest.mark.parametrize(
    ("crib", "look_ahead", "cube"), [(True, False, "post"), (True, True, "pre"), (False, False, "off")]
)
def test_every_player_plays_legally_under_the_options(crib, look_ahead, cube):
    settings = replace(FAR, seed="legal", crib=crib, look_ahead=look_ahead, cube=cube)
    for names in (("1", "random"), ("2", "greedy"), ("3", "average"), ("4", "1")):
        assert played(settings, [LEVELS[name] for name in names]).deal.turn is None


@pytest.mark.parametrize("level", [1, 2, 3, 4])
def test_a_move_depends_on_the_view_alone(level):
    views = [ending("alone", empty) for empty in (22, 13, 6, 3)]
    moves = [choose(view, level) for view in views]
    assert [choose(replace(view), level) for view in views[::-1]] == moves[::-1]


def test_the_seats_are_alike():
    for empty in (19, 10, 4):
        view = ending("alike", empty, cube="pre")
        turned = replace(
            view, rows=not view.rows, grid=tuple(view.grid[cell] for line in COLUMN_CELLS for cell in line)
        )
        assert sorted(worths(view)) == pytest.approx(sorted(worths(turned)), abs=1e-3)


@pytest.mark.parametrize(("seed", "empty"), [*product("abcd", (2, 3)), ("e", 4)])
def test_the_last_cells_are_solved_exactly(seed, empty):
    view = ending(seed, empty, cube="pre")
    margins = np.array(list(exact(view).values()))
    assert worths(view) - worths(view).max() == pytest.approx(margins - margins.max(), abs=1e-6)


@pytest.mark.parametrize("seed", "abc")
def test_with_look_ahead_the_last_cells_are_solved_for_the_card_kept(seed):
    view = ending(seed, 3, look_ahead=True)

    def answered(view, move, card):
        grid = (*view.grid[: move.cell], *move.cards, *view.grid[move.cell + 1 :])
        return replace(view, grid=grid, hand=(card,), rows=not view.rows)

    def margin_of(view, move):
        grid = answered(view, move, None).grid
        rows, columns = (
            sum(total(count_line([grid[cell] for cell in line], grid[CENTRE])) for line in lines)
            for lines in (ROW_CELLS, COLUMN_CELLS)
        )
        return rows - columns if view.rows else columns - rows

    def final(move):
        (held,), ends = without(view.hand, move.cards), []
        for card in without(DECK, view.grid + view.hand):
            theirs = answered(view, move, card)
            lasts = [answered(theirs, reply, held) for reply in theirs.moves()]
            ends.append(min(margin_of(last, *last.moves()) for last in lasts))
        return fmean(ends)

    margins = np.array([final(move) for move in view.moves()])
    assert worths(view) - worths(view).max() == pytest.approx(margins - margins.max(), abs=1e-6)


@pytest.mark.parametrize("level", [1, 2, 3, 4])
def test_every_level_takes_a_fourth_five(level):
    view = view_of("5S", ["5H 5C 5D KD --", EMPTY_ROW, "-- -- 9D -- --", "-- -- -- 2C --", EMPTY_ROW])
    assert str(choose(view, level)) == "place 5S 1 5"


@pytest.mark.parametrize(("die", "row"), [(1, 0), (5, 4)])
def test_it_plays_for_the_doubled_line(die, row):
    rows = ["KH QC -- -- --", EMPTY_ROW, "-- -- 9D -- --", EMPTY_ROW, "KC QH -- -- --"]
    assert choose(view_of("5S", rows, cube="pre", die=die), 4).cell // 5 == row


def test_it_tosses_by_whose_crib_it_is():
    hand, rows = "5H 5C KD 9S AC 2D 3H 7C 8D QS 10H 4S 6C KS", [EMPTY_ROW] * 5
    tossed = [
        choose(view_of(hand, rows, crib=True, look_ahead=True, dealer=dealer), 2).cards for dealer in (True, False)
    ]
    assert [card.rank for card in tossed[0]] == [5, 5]
    assert 5 not in [card.rank for card in tossed[1]]


def test_with_look_ahead_cards_that_go_together_are_worth_keeping():
    view = view_of("", ["KH -- -- -- --", EMPTY_ROW, "-- -- 9D -- --", "-- -- -- 2C --", "-- QS -- -- --"])
    hands = np.array([parse_cards(cards) for cards in ("5H 5C 5D 5S JH 10H", "AC 3D 7S 8H JC 10D")])
    together, apart = hand_values(Boards.of(view).take(np.zeros(2, int)), hands)
    assert together > apart + 2


@pytest.mark.parametrize("target", [None, 100])
def test_near_the_end_it_is_bold_when_behind_and_safe_when_ahead(target):
    view = view_of("5S", [EMPTY_ROW] * 5, target=target, scores=(90, 90) if target else (0, 0))
    (safe_behind, bold_behind), (safe_ahead, bold_ahead) = winning.utility(
        view, np.array([[[-5, 50, 4], [-6, 50, 30]], [[5, 50, 4], [6, 50, 30]]])
    )
    assert bold_behind > safe_behind
    assert safe_ahead > bold_ahead


def test_it_gives_up_points_for_a_better_chance_of_winning():
    gave_up = 0
    for seed, lead in product("abcdef", range(-24, 25, 3)):
        far = ending(seed, 2)
        near = replace(far, target=100, scores=(74 + lead, 74))
        chances = move_values(near, EXPERT, move_forecasts(near, EXPERT), winning.win_chance)
        for_points, to_win = (chances[far.moves().index(choose(view, 4))] for view in (far, near))
        assert to_win > for_points - 0.002
        gave_up += to_win > for_points + 0.01
    assert gave_up


def test_the_pone_expects_fives_in_the_crib_and_the_dealer_expects_none():
    rows = [EMPTY_ROW, EMPTY_ROW, "-- -- KC -- --", EMPTY_ROW, EMPTY_ROW]
    pone, dealer = (view_of("10D", rows, crib=True, dealer=deals) for deals in (False, True))
    assert their_toss_bias(pone, pone.hand) > their_toss_bias(pone, ()) > 0 > their_toss_bias(dealer, ())
