from itertools import product

import pytest

from retro_crib.record.reader import RecordError
from retro_crib.rules.cards import DECK, parse_cards, spell, without
from retro_crib.rules.moves import Move
from tests.rules.table import scored, typed

# The first two rows are the manual's examples. The crib, if there is one, is 2S 4S 8C QS with the cut.
GRID = """5H 4H 6H 9S KH
          7H 8D 8S 7C 9D
          AC 2C 3S JS KD
          QC QD 10C 10D AD
          2D 3D 4C 6C KC"""
ROWS, COLUMNS = [13, 24, 8, 4, 7], [4, 7, 2, 5, 6]
SPARE = ("2S 4S", "8C QS")


def cells(grid=GRID):
    return list(parse_cards(grid))


def deal(grid=None, settings="", die=1, dealer=2, spare=SPARE, moves=24):
    """The text of a deal that fills the grid cell by cell."""
    grid, order = grid or cells(), [cell for cell in range(25) if cell != 12]
    seats = [3 - dealer, dealer] * 12
    lines = [f"game grid;{settings};deal {dealer};cut {grid[12]};die {die}"]
    for seat in (1, 2):
        held = spell(grid[cell] for cell, owner in zip(order, seats, strict=True) if owner == seat)
        lines.append(f"hand {seat} {held} {spare[seat - 1] if 'crib on' in settings else ''}")
    turns = [
        f"{seat} place {grid[cell]} {cell // 5 + 1} {cell % 5 + 1}" for cell, seat in zip(order, seats, strict=True)
    ]
    return ";".join([*lines, *turns[:moves], ""])


def points(match, kind):
    return [event.points for event in match.deal.events if event.kind == kind]


@pytest.mark.parametrize("dealer", [1, 2])
def test_rows_are_seat_ones_and_columns_seat_twos(dealer):
    match = typed(deal(dealer=dealer)).match
    assert (points(match, "row"), points(match, "column")) == (ROWS, COLUMNS)
    assert (match.scores, match.game.winner, match.tally()) == ((sum(ROWS), sum(COLUMNS)), 0, (1, 0))


def test_nothing_scores_until_the_grid_is_full():
    match = typed(deal(moves=23)).match
    assert (match.scores, match.deal.turn, len(match.deal.moves())) == ((0, 0), 1, 1)


def test_knobs_counts_only_in_the_cuts_row_and_column():
    for cell in set(range(25)) - {12}:
        grid = cells()
        grid[13], grid[cell] = grid[cell], grid[13]
        events = typed(deal(grid)).match.deal.events
        found = [(event.kind, event.line) for event in events for item in event.items if item.kind == "knobs"]
        assert found == [("row", 3)] * (cell // 5 == 2) + [("column", 3)] * (cell % 5 == 2)


@pytest.mark.parametrize(("dealer", "die"), list(product((1, 2), (3, 6))))
def test_knees_goes_to_the_dealer_once_and_is_neither_knobs_nor_doubled(dealer, die):
    grid = cells()
    grid[12], grid[13] = grid[13], grid[12]
    settings = "target 100;crib on;cube pre"
    assert scored(typed(deal(grid, settings, die, dealer, moves=0)).match) == [(dealer, "knees", 2)]
    match = typed(deal(grid, settings, die, dealer)).match
    assert points(match, "knees") == [2]
    assert [item.kind for event in match.deal.events for item in event.items if "kn" in item.kind] == ["knees"]


@pytest.mark.parametrize(("cube", "die", "crib"), list(product(("off", "pre", "post"), range(1, 7), ("on", "off"))))
def test_the_die_doubles_its_row_and_column_or_the_crib(cube, die, crib):
    settings = f"target 300;cube {cube};crib {crib}"
    factors = [2 if cube != "off" and face == die else 1 for face in range(1, 7)]
    match = typed(deal(settings=settings, die=die)).match
    assert points(match, "row") == [worth * factor for worth, factor in zip(ROWS, factors, strict=False)]
    assert points(match, "column") == [worth * factor for worth, factor in zip(COLUMNS, factors, strict=False)]
    assert points(match, "crib") == [7 * factors[5]] * (crib == "on")
    unfinished = typed(deal(settings=settings, die=die, moves=23)).match.deal
    assert unfinished.view(0).die == (die if cube == "pre" else None)


@pytest.mark.parametrize(
    ("spare", "kinds"),
    [
        (("2H 8H", "10H QH"), {"fifteen"}),
        (("2S 6S", "10S QS"), {"fifteen", "flush"}),
        (("2H 8H", "10H JS"), {"fifteen", "knobs"}),
    ],
)
def test_the_crib_needs_five_for_a_flush_and_scores_knobs(spare, kinds):
    grid = cells(GRID.replace("JS", "JD"))
    crib = typed(deal(grid, "target 100;crib on", dealer=1, spare=spare)).match.deal.events[-1]
    assert (crib.seat, crib.kind, {item.kind for item in crib.items}) == (0, "crib", kinds)


def test_a_toss_turns_up_the_next_card_and_keeps_the_turn():
    text = deal(settings="target 100;crib on", moves=0)
    now = typed(text + "1 toss 5H").match.deal
    assert (now.turn, spell(now.view(0).hand), now.view(1).their_tosses, now.view(1).tossed) == (0, "6H", 1, ())
    assert {move.verb for move in now.moves()} == {"toss", "place"}
    assert {move.verb for move in now.play(0, Move.parse("toss 6H")).moves()} == {"place"}


def test_leftover_cards_may_be_tossed_in_writing():
    text = deal(settings="target 100;crib on")
    assert typed(text + "1 toss 2S 4S;2 toss 8C;2 toss QS").match.scores == typed(text).match.scores


def test_with_look_ahead_the_cut_waits_for_both_tosses():
    text = deal(settings="target 100;crib on;look-ahead on", moves=0)
    waiting = typed(text + "2 toss 8C QS").match.deal
    assert (waiting.view(0).grid, len(waiting.view(0).hand), len(waiting.moves())) == ((None,) * 25, 14, 91)
    ready = waiting.play(0, Move.parse("toss 5H 4S"))
    assert (str(ready.view(0).grid[12]), ready.turn, len(ready.moves())) == ("3S", 0, 12 * 24)


@pytest.mark.parametrize(
    ("settings", "moves", "cause"),
    [
        ("", "1 place 5H 3 3", "already holds 3S"),
        ("", "1 place 5H 1 1;2 place 4H 1 1", "already holds 5H"),
        ("", "2 place 4H 1 1", "seat 1's turn"),
        ("", "1 place 6H 1 1", "turned up 5H, not 6H"),
        ("", "1 toss 5H", "no crib"),
        ("", "1 go", "no move 'go'"),
        ("look-ahead on", "1 place 4H 1 1", "does not hold 4H"),
        ("target 100;crib on", "1 toss 5H;1 toss 6H;1 toss KH", "only two"),
        ("target 100;crib on", "1 toss 6H", "turned up 5H"),
        ("target 100;crib on", "2 toss 4H", "seat 1's turn"),
        ("target 100;crib on;look-ahead on", "1 toss 5H 6H;1 place KH 1 1", "must toss"),
        ("target 100;crib on;look-ahead on", "1 toss 5H 6H;2 toss 8C QS;1 toss KH", "only two"),
    ],
)
def test_illegal_moves(settings, moves, cause):
    with pytest.raises(RecordError, match=f"not legal: .*{cause}"):
        typed(deal(settings=settings, moves=0) + moves)


@pytest.mark.parametrize(
    ("target", "scores", "over", "winner"),
    [
        ("100", (99, 99), False, None),
        ("100", (100, 99), True, 0),
        ("100", (100, 101), True, 1),
        ("100", (105, 105), False, None),
        ("300", (299, 100), False, None),
        ("500", (100, 500), True, 1),
        ("single", (70, 70), True, None),
    ],
)
def test_a_game_ends_only_after_a_whole_deal(target, scores, over, winner):
    match = typed(deal(settings=f"target {target};start {scores[0] - sum(ROWS)} {scores[1] - sum(COLUMNS)}")).match
    assert (match.scores, match.game.over, match.game.winner) == (scores, over, winner)
    assert sum(match.tally()) == (winner is not None)


def test_knees_does_not_end_a_game():
    jack = without(DECK[40:44], tuple(cells()))[0]
    match = typed(deal(cells(GRID.replace("3S", str(jack))), "target 100;start 0 99", moves=0)).match
    assert (match.scores, match.game.over) == ((0, 101), False)
